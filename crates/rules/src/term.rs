//! A question or an answer of any kind.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The engine only stores and compares terms; what is inside is for the kind that made them. A term stands
/// alone, and is no index into a table of the puzzle's making, so one strategy can be run on several puzzles.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Term {
    /// Takes no memory of its own, which matters in a tree of a million nodes.
    Number(u32),
    Shared(Arc<dyn Opaque>),
    /// Stands where there is no question to give.
    None,
}

impl Term {
    pub fn new(value: impl Opaque) -> Self {
        Self::Shared(Arc::new(value))
    }

    /// What [`new`](Self::new) was given. No input can hand a kind a term of another's.
    pub fn get<T: Opaque>(&self) -> &T {
        let Self::Shared(value) = self else { unreachable!("a kind reads only its own terms") };
        (&**value as &dyn Any).downcast_ref().expect("a kind reads only its own terms")
    }

    #[inline]
    pub fn number(&self) -> u32 {
        let Self::Number(number) = self else { unreachable!("a kind reads only its own terms") };
        *number
    }
}

impl From<u32> for Term {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

/// `Eq` and `Hash` in a form that can be called without knowing the type.
pub trait Opaque: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash + Send + Sync> Opaque for T {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl PartialEq for dyn Opaque {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn Opaque {}

impl Hash for dyn Opaque {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.feed(hasher);
    }
}
