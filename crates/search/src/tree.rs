//! The trees that the branch and bound finds.

use std::sync::Arc;

use oddball_rules::Outcome;

/// A tree of moves. A part that is absent is settled, or so plain that a probe finds its move again.
pub struct MoveTree<M> {
    pub first: M,
    pub rest: Vec<(Outcome, Arc<MoveTree<M>>)>,
}

/// Without recursion, as a tree can be thousands of moves deep.
impl<M> Drop for MoveTree<M> {
    fn drop(&mut self) {
        let mut orphans = std::mem::take(&mut self.rest);
        while let Some((_, tree)) = orphans.pop() {
            orphans.extend(
                Arc::into_inner(tree).into_iter().flat_map(|mut tree| std::mem::take(&mut tree.rest)),
            );
        }
    }
}
