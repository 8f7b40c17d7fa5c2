//! The kinds, the search and the verifier, held to each other and to brute force.

mod forking;
mod keys;
mod laws;
mod rules_alone;
mod toy;
