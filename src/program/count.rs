//! `count`: how many strategies there are, and some of them.

use std::fmt;
use std::path::Path;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::source::Stop;
use oddball_base::text::{counted, grouped, plural, printable};
use oddball_rules::Situation;
use oddball_rules::strategy::{Action, Strategy};
use oddball_search::count::{BigUint, Counter};
use oddball_search::{Gap, Grower, Meter, confined};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::Program;
use super::gaps::{gaps, is_keepable};
use crate::dag::Sharing;
use crate::fuzz::fingerprint;
use crate::report::{aligned, inert};
use crate::verify::Run;
use crate::{explain, write};

/// What to count.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Keep nothing of the written strategy.
    pub fresh: bool,
    /// How many of the strategies to write out, as unlike each other as can be found.
    pub list: usize,
    /// The folder in which those will be saved: paths in them lead from there.
    pub folder: std::path::PathBuf,
}

/// The result of [`count`](Program::count). It displays as `oddball count` prints it.
#[derive(Clone, Debug)]
pub struct Count {
    number: BigUint,
    is_exact: bool,
    /// `None` if none was given, and no strategy exists.
    limit: Option<u32>,
    openings: Vec<(String, BigUint)>,
    listed: Vec<String>,
    file: String,
    puzzle: String,
    step: &'static str,
    scope: Option<&'static str>,
    is_kept: bool,
}

impl Program {
    /// Counts the strategies that keep what is written and the limit. Without a limit, it counts those with the least
    /// worst case. Two are the same if they form the same groups of cases.
    ///
    /// ```
    /// let program = oddball::Program::parse("puzzle: {kind: weighing, balls: 12}")?;
    /// let count = program.count(&Default::default(), || false)?;
    /// assert_eq!((count.strategies().as_deref(), count.limit()), (Some("21732480000"), Some(3)));
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn count(&self, options: &CountOptions, stop: impl Fn() -> bool + Sync) -> Result<Count, Error> {
        self.refuse_doubts()?;
        self.refuse_odds()?;
        if !options.fresh {
            self.refuse_stale()?;
        }
        self.counted(options, &stop).map_err(|error| error.within(&self.file.source))
    }

    fn counted(&self, options: &CountOptions, stop: &Stop) -> Result<Count, Error> {
        let (puzzle, meter, nothing) = (&*self.puzzle, &Meter::new(stop, 1), Strategy::of(Action::Todo));
        let mut counter = Counter::new(puzzle, meter)?;
        let strategy = if options.fresh { &nothing } else { &self.strategy };
        let run = crate::run::run(puzzle, strategy, stop)?;
        let gaps = gaps(&run);
        let limit = match self.file.limit {
            None if is_keepable(&run, None) => least_limit(&mut counter, &run, &gaps, meter)?,
            limit => limit,
        };
        let is_kept = run[0].question.is_some();
        let (mut number, mut openings, mut listed) = (BigUint::ZERO, Vec::new(), Vec::new());
        if let Some(limit) = limit.filter(|_| is_keepable(&run, limit)) {
            let each = |gap: &Gap| counter.count(&gap.cases, limit - gap.path.len() as u32, meter);
            number = gaps.iter().map(each).product::<Result<_, _>>()?;
            let cases = &run.sorted_cases(0);
            openings = match &run[0].question {
                _ if number == BigUint::ZERO || !counter.is_exact() => Vec::new(),
                Some(written) => vec![(written.clone(), number.clone())],
                None if puzzle.settled(Situation { cases, path: &[] }) => Vec::new(),
                None => {
                    let sum = counter.sum(cases, limit, meter)?;
                    counter.openings(cases, &sum, meter)
                }
            };
            let mut draw = |rng: &mut Rng| {
                let mut grower = Grower::new(puzzle, run.unfolded(strategy), &gaps);
                let mut next = |at: Situation| {
                    counter.draw(at.cases, limit - at.path.len() as u32, rng, meter).ok_or(()).map(Some)
                };
                gaps.iter().try_for_each(|gap| grower.grow(gap.node, &mut next)).ok()?;
                (number != BigUint::ZERO && !stop()).then_some(grower.strategy)
            };
            listed = self.unlike(&mut draw, options.list, limit, &options.folder)?;
        }
        Ok(Count {
            number,
            is_exact: counter.is_exact(),
            limit,
            openings: openings
                .into_iter()
                .map(|(question, each)| (puzzle.show_question(&question), each))
                .collect(),
            listed,
            file: self.name().to_owned(),
            puzzle: puzzle.describe(),
            step: puzzle.step(),
            scope: puzzle.scope(),
            is_kept,
        })
    }

    /// Files with so many different strategies. Of several draws, each is the one with the fewest groups that earlier
    /// ones have.
    fn unlike(
        &self,
        draw: &mut dyn FnMut(&mut Rng) -> Option<Strategy>,
        wanted: usize,
        limit: u32,
        folder: &Path,
    ) -> Result<Vec<String>, Error> {
        const DRAWS: usize = 8;
        // Where there are hardly more strategies than are wanted, the last ones take many draws to find.
        let patience = 20 * wanted + 100;
        let (rng, mut taken, mut files) = (&mut Rng::with_seed(0), fingerprint::Taken::default(), Vec::new());
        let mut misses = 0;
        while files.len() < wanted && misses < patience {
            let drawn = (0..DRAWS)
                .map_while(|_| draw(rng))
                .map(|strategy| self.run(&strategy).map(|run| (strategy, run)));
            let drawn: Vec<(Strategy, Run)> = drawn.try_collect()?;
            if drawn.is_empty() {
                break;
            }
            let rated = drawn.iter().filter_map(|own| Some((taken.likeness(&own.1)?, own)));
            let Some((_, (strategy, run))) = rated.min_by_key(|rated| rated.0) else {
                misses += DRAWS;
                continue;
            };
            taken.add(run);
            let tree = write::strategy(&self.dag_of(strategy, run, Sharing::Merged));
            let text =
                oddball_base::yaml::escape_controls(&(self.file.header(folder) + &tree)).unwrap_or_default();
            self.read_back(
                "the result",
                &text,
                folder,
                &explain::figures(&*self.puzzle, run, self.file.limit),
            )?;
            Error::unless(Vec::from_iter((!run.proves(Some(limit))).then(unproved)), ())?;
            files.push(text);
            misses = 0;
        }
        Ok(files)
    }
}

fn unproved() -> Diagnostic {
    oddball_base::diagnostic::broken_law("the count and the check disagree")
}

/// The least limit within which the written part ends and every gap can be filled, if there is one.
fn least_limit(
    counter: &mut Counter,
    run: &Run,
    gaps: &[Gap],
    meter: &Meter,
) -> Result<Option<u32>, Diagnostic> {
    let mut limit = run.visits.iter().map(|visit| visit.steps_at_end()).max().unwrap_or(0);
    for gap in gaps {
        let at = Situation { cases: &gap.cases, path: &gap.path };
        let Some(steps) = counter.least_steps(at, meter)? else { return Ok(None) };
        limit = limit.max(gap.path.len() as u32 + steps);
    }
    Ok(Some(limit))
}

impl Count {
    /// The number, in digits; `None` if the count was stopped.
    pub fn strategies(&self) -> Option<String> {
        self.is_exact.then(|| self.at_least())
    }

    /// How many had been found, in digits.
    pub fn at_least(&self) -> String {
        self.number.to_string()
    }

    /// The most steps that a case was allowed; `None` if no limit was given and no strategy exists.
    pub fn limit(&self) -> Option<u32> {
        self.limit
    }

    /// The strategies that were asked for, each as a complete file.
    pub fn listed(&self) -> &[String] {
        &self.listed
    }

    #[doc(hidden)]
    pub fn claim(&self) -> String {
        let is_one = self.number == 1u32.into();
        let (noun, take) = if is_one { ("strategy", "takes") } else { ("strategies", "take") };
        let kept = if self.is_kept {
            format!(" that keep{} what is written", if is_one { "s" } else { "" })
        } else {
            String::new()
        };
        let within = self
            .limit
            .map_or("exist".to_owned(), |limit| format!("{take} at most {}", counted(limit, self.step)));
        let lead = if self.is_exact { "" } else { "stopped early: at least " };
        format!("{lead}{} {noun}{kept} {within}{}", grouped(&self.number), printable(&confined(self.scope)))
    }

    /// Each first question, with the strategies that open with it.
    #[doc(hidden)]
    pub fn openings(&self) -> impl Iterator<Item = (&str, String)> {
        self.openings.iter().map(|(question, each)| (&**question, grouped(each)))
    }

    /// The one-line object that `oddball count --json` prints.
    pub fn to_json(&self) -> String {
        let mut object = json!({"file": self.file});
        object[if self.is_exact { "strategies" } else { "at_least" }] = json!(self.at_least());
        let opening = |(question, each): &(String, BigUint)| json!({"question": question, "strategies": each.to_string()});
        (object["limit"], object["openings"]) =
            (json!(self.limit), self.openings.iter().map(opening).collect());
        self.scope.inspect(|scope| object["scope"] = json!(scope));
        inert(&object.to_string()).into_owned()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 12;
        let mut rows = vec![("puzzle", self.puzzle.clone())];
        let shown = &self.openings[..self.openings.len().min(SHOWN)];
        let width = shown.iter().map(|(question, _)| question.width()).max().unwrap_or(0);
        for ((question, each), place) in shown.iter().zip(0..).filter(|_| !self.is_kept) {
            let gap = " ".repeat(width - question.width());
            rows.push((if place == 0 { "first" } else { "" }, format!("{question}{gap}  {}", grouped(each))));
        }
        let more = self.openings.len() - shown.len();
        rows.extend((more > 0).then(|| ("", format!("and {} more, listed by `--json`", grouped(more)))));
        let note = match self.is_kept {
            _ if !self.is_exact => "`--time` allows longer".to_owned(),
            true => "`--fresh` counts all strategies".to_owned(),
            false => format!("first {} that differ only by a symmetry are shown once", plural(self.step)),
        };
        rows.extend((self.is_kept || !self.is_exact || !shown.is_empty()).then_some(("note", note)));
        writeln!(f, "{}{}", self.claim(), aligned(&rows))
    }
}
