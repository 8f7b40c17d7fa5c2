//! Fuzzing, for any kind.

use std::path::Path;

use itertools::Itertools;

use super::compiled::Compiled;
use crate::dag::{Dag, Sharing};
use crate::diagnostic::{Diagnostic, Error};
use crate::explain::{self, Evidence};
use crate::fuzz::{self, Alternative, Breeder, Edit, Summary, Variant};
use crate::kinds::Kind;
use crate::report::Report;
use crate::source::Stop;
use crate::text::printable;
use crate::write;

/// What `oddball fuzz` is asked.
pub struct Campaign<'a> {
    pub tries: u64,
    pub seed: u64,
    /// The folder from which the paths in the alternatives must lead.
    pub folder: &'a Path,
    pub stop: &'a Stop<'a>,
    /// Hears how many have been tried.
    pub progress: &'a dyn Fn(u64),
}

/// Makes an alternative from a list of edits, unless it would be too large.
pub type Breed<'a> = Box<dyn Fn(&[Edit]) -> Option<Alternative> + 'a>;

impl<K: Kind> Compiled<K> {
    fn breeder<'a>(&'a self, seed: u64, stop: &'a Stop) -> Result<Breeder<'a, K>, Diagnostic> {
        let breeder =
            Breeder::new(&self.puzzle, &self.strategy, self.file.limit, &self.file.source, seed, stop);
        breeder.map_err(|error| error.within(&self.file.source))
    }

    pub fn campaign(&self, campaign: &Campaign) -> Result<Summary, Error> {
        let header = self.file.header(campaign.folder);
        let describe = |variant: &Variant<K>| self.alternative(variant, &header);
        Ok(fuzz::campaign(
            &self.breeder(campaign.seed, campaign.stop)?,
            (campaign.tries, campaign.seed),
            &describe,
            campaign.progress,
        )?)
    }

    pub fn breed(&self) -> Result<Breed<'_>, Error> {
        let (breeder, header) = (self.breeder(0, &|| false)?, self.file.header(Path::new(".")));
        Ok(Box::new(move |edits| Some(self.alternative(&breeder.breed(edits).ok()?, &header))))
    }

    fn alternative(&self, Variant { strategy, run, story, .. }: &Variant<K>, header: &str) -> Alternative {
        let failures = explain::failures(&Evidence { strategy, ..self.evidence(run) })
            .into_iter()
            .map(|(finding, _)| finding);
        let findings = failures.chain(self.findings.iter().filter(|finding| finding.is_error()).cloned());
        // An alternative is filed under the code of its first failure, so a finding of that code leads.
        let first = run.failures.first().map(|failure| failure.code);
        let findings = findings.sorted_by_key(|finding| Some(finding.code()) != first).collect();
        let report =
            Report { file: self.file.source.name.clone(), findings, checked: Some(self.checked(run)) };
        let comments: String = story.iter().map(|edit| format!("# Edit {}\n", printable(edit))).collect();
        let dag = Dag::of(&self.puzzle, strategy, run, self.file.limit, Sharing::Tree);
        Alternative {
            edits: story.clone(),
            text: format!("{comments}{header}{}", write::strategy(&dag)),
            report,
        }
    }
}
