//! A statement with its text, as a question or an answer.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::statement::Statement;

#[derive(Clone)]
pub struct Claim(pub Arc<ClaimInner>);

pub struct ClaimInner {
    pub text: String,
    pub statement: Statement,
    /// Whether all the cases in which it holds share one answer.
    pub decisive: OnceLock<bool>,
}

impl Claim {
    pub fn new(text: String, statement: Statement) -> Self {
        Self(Arc::new(ClaimInner { text, statement, decisive: OnceLock::new() }))
    }
}

impl PartialEq for Claim {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}

impl Eq for Claim {}

impl Hash for Claim {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.text.hash(state);
    }
}
