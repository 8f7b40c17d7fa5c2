use super::Weighing;
use crate::diagnostic::Diagnostic;
use crate::search::{Ballot, Searchable};
impl Searchable for Weighing {
    fn nominate(&self, _: &mut Ballot<Self>) -> Result<(), Diagnostic> {
        Ok(())
    }
}
