//! Explores around a strategy. Random trees teach nothing, as next to none of them works; so proptest
//! generates a short list of *edits*, which also shrinks well, and each edited strategy is verified.

mod breeder;
mod campaign;
mod census;
mod changes;
mod drawing;
mod edits;
pub mod fingerprint;
mod places;
mod regrow;
mod repair;
mod summary;

pub use breeder::{Breeder, Variant};
pub use campaign::campaign;
pub use census::Census;
pub use drawing::redrawings;
pub use edits::{Edit, edits};
pub use summary::{Alternative, Summary};
