//! `compile` to a programming language.

use std::path::Path;

use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::text::counted;

use super::Program;
use crate::codegen::{self, Language, Origin, Table};
use crate::dag::Sharing;

impl Program {
    /// The strategy as one file of source code, unless it is not proved.
    #[doc(hidden)]
    pub fn code(&self, language: Language) -> Result<Option<String>, Error> {
        let run = self.run(&self.strategy)?;
        if !run.proves(self.file.limit) || self.findings.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }
        let dag = self.dag_of(&self.strategy, &run, Sharing::Merged);
        let table = Table::of(&*self.puzzle, &run, &dag).map_err(|error| self.placed(error))?;
        let checked = self.checked(&run);
        let mut facts = Vec::from_iter(checked.title.clone().map(|title| ("Title", title)));
        facts.push(("Puzzle", checked.puzzle.clone()));
        facts.push(("Cases", checked.outcome()));
        facts.push(("Worst", counted(checked.figures.worst(), checked.step)));
        // Without its folder, so that the code is the same wherever it is made.
        let path = Path::new(self.name());
        let [file, stem] = [path.file_name(), path.file_stem()]
            .map(|name| name.unwrap_or_default().to_string_lossy().into());
        Ok(Some(codegen::generate(language, &table, &Origin { file, stem, facts })))
    }
}
