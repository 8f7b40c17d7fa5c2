//! `fuzz`: breeds variants of the strategy, and puts them into words.

use std::path::Path;

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Stop;
use oddball_base::text::printable;
use oddball_base::yaml;
use oddball_search::Meter;
use proptest::strategy::Strategy;

use super::Program;
use super::rewrite::Filled;
use crate::dag::Sharing;
use crate::explain::{self, Evidence};
use crate::fuzz::{self, Alternative, Breeder, Census, Edit, Summary, Variant};
use crate::report::Report;
use crate::write;

/// What `oddball fuzz` is asked.
#[doc(hidden)]
pub struct Campaign<'a> {
    pub tries: u64,
    pub seed: u64,
    /// The folder from which the paths in the alternatives must lead.
    pub folder: &'a Path,
    /// Whether they are to replace the file, and so keep as much of its text as they can.
    pub in_place: bool,
    pub stop: &'a Stop<'a>,
    /// Hears how many have been tried.
    pub progress: &'a dyn Fn(u64),
}

impl Program {
    fn breeder<'a>(&'a self, seed: u64, stop: &'a Stop) -> Result<Breeder<'a>, Error> {
        self.refuse_doubts()?;
        self.refuse_stale()?;
        self.refuse_odds()?;
        let breeder =
            Breeder::new(&*self.puzzle, &self.strategy, self.file.limit, &self.file.source, seed, stop);
        breeder.map_err(|error| self.placed(error))
    }

    #[doc(hidden)]
    pub fn campaign(&self, campaign: &Campaign) -> Result<Summary, Error> {
        let header = self.file.header(campaign.folder);
        let written = campaign.in_place.then(|| self.run(&self.strategy)).transpose()?;
        let describe = |variant: &Variant| {
            let alternative = self.alternative(variant, &header);
            let edited =
                written.as_ref().map(|run| Filled::varied(self, run, &variant.strategy, &variant.run));
            let text = edited.and_then(|edited| edited.write_as_it_is(campaign.folder));
            Alternative { text: text.unwrap_or(alternative.text), ..alternative }
        };
        Ok(fuzz::campaign(
            &self.breeder(campaign.seed, campaign.stop)?,
            (campaign.tries, campaign.seed),
            &describe,
            campaign.progress,
        )?)
    }

    /// A proptest generator of strategies a few edits away from this one. A failure shrinks to fewer edits.
    ///
    /// ```
    /// use oddball::proptest::prelude::*;
    /// use oddball::{Program, Verdict};
    ///
    /// let program = Program::parse("{puzzle: {kind: weighing, balls: 12}, limit: 3}")?;
    /// let alternatives = program.alternatives()?;
    /// proptest!(|(alternative in &alternatives)| {
    ///     // Whatever works takes all three weighings for every case.
    ///     let report = alternative.report();
    ///     prop_assert!(report.verdict() != Verdict::Proved || report.total() == 72);
    /// });
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn alternatives(&self) -> Result<impl Strategy<Value = Alternative> + '_, Error> {
        let (breeder, header) = (self.breeder(0, &|| false)?, self.file.header(Path::new(".")));
        let breed = move |edits: Vec<Edit>| Some(self.alternative(&breeder.breed(&edits).ok()?, &header));
        Ok(fuzz::edits().prop_filter_map("too large", breed))
    }

    /// A proptest generator of all the strategies that [`count`](Self::count) counts afresh, each as likely as any
    /// other. A failure shrinks toward this strategy. It fails where there are none, or they cannot be counted.
    ///
    /// ```
    /// use oddball::proptest::prelude::*;
    ///
    /// let program = oddball::Program::parse("{puzzle: {kind: hurkle, size: 7}, limit: 3, strategy: rule halve}")?;
    /// let strategies = program.strategies()?;
    /// proptest!(|(strategy in &strategies)| prop_assert_eq!(strategy.report().worst(), 3));
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn strategies(&self) -> Result<impl Strategy<Value = Alternative> + '_, Error> {
        let (mut breeder, header) = (self.breeder(0, &|| false)?, self.file.header(Path::new(".")));
        if breeder.census.is_none() {
            let census = Census::new(&*self.puzzle, self.file.limit, &Meter::of_work(u64::MAX))?;
            let error = Diagnostic::new(
                Code::BadPuzzle,
                "there is no strategy to draw, or there are too many to count",
            );
            breeder.census = Some(census.ok_or(error.hint("`oddball count --fresh` says which"))?);
        }
        let draw = move |(seed, wanted): (u64, Vec<bool>)| {
            Some(self.alternative(&breeder.redrawn(seed, &wanted).ok()?, &header))
        };
        Ok(fuzz::redrawings().prop_filter_map("too large", draw))
    }

    fn alternative(&self, Variant { strategy, run, story, .. }: &Variant, header: &str) -> Alternative {
        let failures = explain::failures(&Evidence { strategy, ..self.evidence(run) })
            .into_iter()
            .map(|(finding, _)| finding);
        let findings = failures.chain(self.findings.iter().filter(|finding| finding.is_error()).cloned());
        // An alternative is filed under the code of its first failure, so a finding of that code leads.
        let first = run.failures.first().map(|failure| failure.code);
        let (leading, others): (Vec<_>, Vec<_>) = findings.partition(|finding| Some(finding.code()) == first);
        let findings = [leading, others].concat();
        let report =
            Report { file: self.file.source.name.clone(), findings, checked: Some(self.checked(run)) };
        let comments: String = story.iter().map(|edit| format!("# Edit {}\n", printable(edit))).collect();
        let dag = self.dag_of(strategy, run, Sharing::Tree);
        let text = format!("{comments}{header}{}", write::strategy(&dag));
        Alternative { edits: story.clone(), text: yaml::escape_controls(&text).unwrap_or(text), report }
    }
}
