//! `lives`: outcomes after which nothing more may be asked.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_base::source::Span;
use oddball_base::text::{quote, some_of};
use oddball_expr::{Evaluated, Machine};
use oddball_rules::{Outcome, Rules};
use oddball_search::Meter;

use super::Custom;

/// The outcomes that are evaluated in search of one.
const MOST_TRIES: usize = 1 << 22;
const MOST_QUESTIONS: usize = 1 << 14;

/// An outcome after which, once it has come up `count` times, nothing may be asked.
pub struct Life {
    pub name: String,
    pub count: u32,
    pub span: Span,
}

impl Custom {
    /// An error for each life that no question can take, so that it would forbid nothing. Where there are too many
    /// questions to try, only the form of an outcome has been checked.
    pub(super) fn idle_lives(&self, meter: &Meter) -> Evaluated<Vec<Diagnostic>> {
        let (machine, mut errors) = (&mut *lock(&self.machine), Vec::new());
        for (life, Life { name, span, .. }) in self.lives.iter().enumerate() {
            match self.shown_instead(life, machine, meter) {
                Ok(Some(shown)) => errors.push(
                    Diagnostic::new(
                        Code::BadPuzzle,
                        format!("no question ever shows the outcome {}", quote(name)),
                    )
                    .at(*span)
                    .hint(format!("the outcomes that come up are {}", some_of(shown.iter().map(quote), 8))),
                ),
                Err(stopped) if stopped.code() == Code::Stopped => return Err(stopped),
                // A failure is reported by whatever needs that question.
                _ => {}
            }
        }
        Ok(errors)
    }

    /// The outcomes that do come up, if it is sure that the one which takes this life does not.
    fn shown_instead(
        &self,
        life: usize,
        machine: &mut Machine,
        meter: &Meter,
    ) -> Evaluated<Option<Vec<String>>> {
        let (cases, mut shown, mut tries) = ((0..self.states()).collect_vec(), Vec::new(), 0);
        for (number, family) in self.families.iter().enumerate() {
            let Some(fatal) = family.fatal[life] else { continue };
            if family.outcomes.are_by_chance() {
                return Ok(None);
            }
            let mut seen = std::collections::BTreeSet::<Outcome>::new();
            for choice in family.choices(MOST_QUESTIONS, machine, &self.spelling, meter)? {
                tries += cases.len();
                if tries > MOST_TRIES {
                    return Ok(None);
                }
                let asked = self.priced(number, choice, machine)?;
                self.evaluate(&asked, &cases, machine, meter, &mut |_, outcome| _ = seen.insert(outcome))?;
                if seen.contains(&fatal) {
                    return Ok(None);
                }
            }
            shown.extend(seen.iter().take(9).map(|&outcome| family.outcomes.show(outcome, &self.spelling)));
        }
        Ok(Some(shown.into_iter().unique().collect()))
    }
}
