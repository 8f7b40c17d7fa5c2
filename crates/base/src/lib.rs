//! Users' text for [oddball](https://docs.rs/oddball): its places, its YAML, its exact numbers, and findings about it.
//! Nothing here knows what a puzzle is.

pub mod diagnostic;
pub mod document;
pub mod limits;
pub mod meter;
pub mod number;
pub mod source;
pub mod text;
pub mod yaml;
