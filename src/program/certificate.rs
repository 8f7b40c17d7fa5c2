//! Certificates: writing one for what `solve` has found, and replaying one.

use std::cmp::Ordering;
use std::fmt;

use oddball_base::diagnostic::{Code, Diagnostic, Error, broken_law};
use oddball_base::source::{Source, Stop};
use oddball_base::text::{counted, printable};
use oddball_certify::format::{Claim, MOST_BYTES, Scale};
use oddball_certify::{Checked, Measure, NEVER, Rejection};
use oddball_rules::Amount;
use oddball_search::proof::Prover;
use oddball_search::{Meter, Objective, confined};
use serde_json::json;

use super::{Program, Solution, Status};
use crate::explain::argument::beyond;
use crate::report::{aligned, inert};

/// The work allowed for a replay: 2 × 10^10 outcomes.
const REPLAY: u64 = 1_000_000_000_000;

/// The result of [`certify`](Program::certify). It displays as `oddball certify` prints it.
#[derive(Clone, Debug)]
pub struct Certified {
    file: String,
    name: String,
    puzzle: String,
    /// What holds, or the line that does not and why.
    outcome: Result<Upheld, (usize, String)>,
}

#[derive(Clone, Debug)]
struct Upheld {
    claim: Claim,
    words: String,
    steps: usize,
    /// Whether the file's strategy meets the bound, and that in words.
    meets: (bool, String),
}

impl Program {
    /// The certificate for a solution that is optimal or impossible: an argument about the whole puzzle, which
    /// [`certify`](Self::certify) checks without the search. It has been checked once already.
    ///
    /// ```
    /// let program = oddball::Program::parse("puzzle: {kind: weighing, balls: 13}")?;
    /// let solution = program.solve(&Default::default(), || false)?;
    /// let certificate = program.certificate(&solution, || false)?;
    /// assert!(program.certify("thirteen", &certificate, || false)?.holds());
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn certificate(&self, solution: &Solution, stop: impl Fn() -> bool + Sync) -> Result<String, Error> {
        self.refuse_certificate(Some(solution.objective))?;
        let (puzzle, limit) = (&*self.puzzle, self.file.limit);
        let undecided = |why: &str| Error::from(Diagnostic::new(Code::Stopped, why));
        let measure = if solution.objective == Objective::Mean { Measure::Mean } else { Measure::Worst };
        // A claim that needs no limit is the stronger, so that is tried first.
        let (measure, at_least, limits) = match (solution.status, solution.exact_bound) {
            (Status::BestFound | Status::Unknown, _) => {
                return Err(undecided("the search was stopped before it had a claim"));
            }
            (_, Some(bound)) => (measure, bound, vec![None].into_iter().chain(limit.map(Some)).collect()),
            (_, None) => {
                let (limit, at_least) = beyond(puzzle, limit);
                (Measure::Worst, at_least, vec![limit])
            }
        };
        for limit in limits {
            if let Some(text) = self.argue(measure, at_least, limit, &stop)? {
                return Ok(text);
            }
        }
        Err(match solution.kept || solution.status == Status::Impossible && self.is_written() {
            true => undecided("the bound holds only with what is written; `--fresh` solves the whole puzzle"),
            false => broken_law("the search and its certificate disagree").into(),
        })
    }

    /// It would cover only trees that are never wrong.
    #[doc(hidden)]
    pub fn refuse_certificate(&self, objective: Option<Objective>) -> Result<(), Error> {
        let may_err = self.may_err() || matches!(objective, Some(Objective::Errors | Objective::Risk));
        let error = || {
            Diagnostic::new(Code::BadPuzzle, "there is no certificate for odds, penalties or errors")
                .hint("drop `--certificate`")
        };
        Error::unless(Vec::from_iter(may_err.then(error)), ())
    }

    fn is_written(&self) -> bool {
        !matches!(self.strategy.graph[self.strategy.root].action, oddball_rules::strategy::Action::Todo)
    }

    /// `None` if the claim is false.
    fn argue(
        &self,
        measure: Measure,
        at_least: Amount,
        limit: Option<u32>,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        let meter = Meter::new(stop, 1);
        let mut prover = Prover::new(&*self.puzzle, measure, &meter);
        let start = prover.proof.game.start(limit);
        if start.cases.is_empty() {
            return Err(Diagnostic::new(Code::Stopped, "the puzzle has no case").into());
        }
        if !prover.prove(&start, at_least).map_err(|error| self.placed(error))? {
            return Ok(None);
        }
        let text = inert(&prover.certificate(at_least, limit)?).into_owned();
        drop(prover);
        match self.replay("the certificate", &text, stop)? {
            Ok(_) => Ok(Some(text)),
            Err((line, why)) => {
                Err(broken_law(&format!("line {line} of the certificate fails: {why}")).into())
            }
        }
    }

    /// Replays a certificate against the puzzle. It is an error only if that cannot be read, or is too large.
    pub fn certify(
        &self,
        name: &str,
        certificate: &str,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Certified, Error> {
        let upheld = |checked: Checked| {
            let (words, meets) = (self.claim_in_words(&checked), self.meets(&checked));
            Upheld { words, meets, steps: checked.lines.len(), claim: checked.claim }
        };
        let outcome = self.replay(name, certificate, &stop)?.map(upheld);
        Ok(Certified {
            file: self.name().to_owned(),
            name: name.to_owned(),
            puzzle: self.puzzle.describe(),
            outcome,
        })
    }

    pub(super) fn replay(
        &self,
        name: &str,
        text: &str,
        stop: &Stop,
    ) -> Result<Result<Checked<'_>, (usize, String)>, Error> {
        self.refuse_doubts()?;
        self.refuse_odds()?;
        let too_large = |what| Diagnostic::too_large(what, "no certificate that `solve` writes is so large");
        if text.len() > MOST_BYTES {
            return Err(too_large("the certificate has more than 1 GB").into());
        }
        let meter = Meter::new(stop, 1).rationed(REPLAY);
        match oddball_certify::check(&*self.puzzle, self.puzzle.scope(), text, &meter) {
            Ok(checked) => Ok(Ok(checked)),
            Err(Rejection::Fails(line, why)) => Ok(Err((line, why))),
            Err(Rejection::Trouble(_)) if meter.has_run_out() && !stop() => {
                Err(too_large("replaying the certificate takes more than 2 × 10^10 outcomes").into())
            }
            Err(Rejection::Trouble(error)) => Err(self.placed(error)),
            Err(Rejection::Unreadable(line, why)) => {
                let source = Source::new(name, text);
                let start: usize = source.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
                let error = Diagnostic::new(Code::Syntax, format!("this is no line of a certificate: {why}"));
                Err(error
                    .at(source.line_range(start).into())
                    .hint("`oddball solve --certificate OUT` writes one")
                    .within(&source)
                    .into())
            }
        }
    }

    pub(super) fn claim_in_words(&self, Checked { claim, at_least, .. }: &Checked) -> String {
        let scale = Scale::new(&*self.puzzle, claim.objective);
        let within = self.within(claim.limit);
        let what = match *at_least {
            NEVER => "solves every case".to_owned(),
            at_least => format!(
                "has a lower {} than {}",
                self.measure_in_words(claim.objective),
                scale.show(at_least)
            ),
        };
        format!("no strategy{within} {what}{}", confined(claim.scope.as_deref()))
    }

    /// ` within 3 weighings`, or nothing.
    pub(super) fn within(&self, limit: Option<u32>) -> String {
        limit.map(|limit| format!(" within {}", counted(limit, self.puzzle.step()))).unwrap_or_default()
    }

    fn measure_in_words(&self, measure: Measure) -> &'static str {
        let has_costs = self.puzzle.cost_unit().is_some();
        match measure {
            Measure::Worst => Objective::Worst.in_words(has_costs),
            Measure::Mean if Scale::new(&*self.puzzle, measure).is_total => "total",
            Measure::Mean => Objective::Mean.in_words(has_costs),
        }
    }

    fn meets(&self, Checked { claim, at_least, .. }: &Checked) -> (bool, String) {
        let limit = self.file.limit;
        let run = self.run(&self.strategy).ok().filter(|run| self.stale.is_none() && run.proves(limit));
        let Some(run) = run else {
            let is_ruled_out = claim.objective == Measure::Worst
                && *at_least >= beyond(&*self.puzzle, limit).1
                && claim.limit.is_none_or(|claimed| limit.is_some_and(|own| own <= claimed));
            let lack = if self.is_written() { "is not proved" } else { "is not written" };
            return match limit.filter(|_| is_ruled_out && claim.scope.is_none()) {
                Some(limit) => (false, format!("{lack}, and none can keep to its limit of {limit}")),
                None => (false, lack.to_owned()),
            };
        };
        if !run.proves(claim.limit) {
            return (false, "takes more steps than the claim is about".to_owned());
        }
        let value = run.paid(&*self.puzzle)[usize::from(claim.objective == Measure::Mean)];
        let figure = format!(
            "its {} is {}",
            self.measure_in_words(claim.objective),
            Scale::new(&*self.puzzle, claim.objective).show(value)
        );
        match value.cmp(at_least) {
            Ordering::Equal => match claim.limit.filter(|&claimed| limit.is_none_or(|own| own > claimed)) {
                // The file allows longer strategies, of which the claim says nothing.
                Some(claimed) => (
                    false,
                    format!(
                        "meets the bound, but one of more than {} may do better",
                        counted(claimed, self.puzzle.step())
                    ),
                ),
                None => {
                    (true, format!("meets the bound, so it is optimal{}", confined(claim.scope.as_deref())))
                }
            },
            Ordering::Less => (true, format!("does better, with questions outside the scope: {figure}")),
            Ordering::Greater => (false, format!("does not meet the bound: {figure}")),
        }
    }
}

impl Certified {
    /// Whether every step holds, and the claim follows.
    pub fn holds(&self) -> bool {
        self.outcome.is_ok()
    }

    #[doc(hidden)]
    pub fn claim(&self) -> String {
        match &self.outcome {
            Ok(Upheld { words, .. }) => format!("certified: {words}"),
            Err((line, why)) => format!("rejected: line {line} of {} does not hold: {why}", self.name),
        }
    }

    /// How the file's own strategy stands to a claim that holds.
    #[doc(hidden)]
    pub fn yours(&self) -> Option<String> {
        Some(format!("the strategy in {} {}", self.file, self.outcome.as_ref().ok()?.meets.1))
    }

    /// The one-line object that `oddball certify --json` prints.
    pub fn to_json(&self) -> String {
        let mut object = json!({"file": self.file, "certificate": self.name, "verdict": if self.holds() { "certified" } else { "rejected" }});
        match &self.outcome {
            Ok(Upheld { claim, steps, meets, .. }) => {
                (object["objective"], object["at_least"]) = (json!(claim.objective), claim.at_least.clone());
                (object["limit"], object["steps"], object["meets"]) =
                    (json!(claim.limit), json!(steps), json!(meets.0));
                claim.scope.iter().for_each(|scope| object["scope"] = json!(scope));
            }
            Err((line, why)) => (object["line"], object["reason"]) = (json!(line), json!(why)),
        }
        inert(&object.to_string()).into_owned()
    }
}

impl fmt::Display for Certified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = vec![("puzzle", self.puzzle.clone())];
        let steps = self.outcome.iter().map(|upheld| counted(upheld.steps, "step"));
        rows.extend(steps.map(|steps| ("checked", format!("{steps} of {}", self.name))));
        rows.extend(self.yours().map(|words| ("yours", words)));
        writeln!(f, "{}{}", printable(&self.claim()), aligned(&rows))
    }
}
