//! An answer, and how it is read: from `3L` to `balls 4 and 5 are light`.

use itertools::Itertools;
use oddball_base::text::{closest, keyword, plain_dashes, quote};
use smallvec::SmallVec;

use super::{Ball, Identify, Odd, Weighing};

/// Words that make an answer a sentence and add nothing to it.
const FILLERS: [&str; 10] = ["ball", "balls", "coin", "coins", "the", "odd", "it", "is", "are", "and"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Accusation(pub(super) Charge);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Charge {
    /// The balls said to be odd, sorted, each with its direction if that is stated. No ball means `none`.
    Balls(SmallVec<[(Ball, Option<Odd>); 2]>),
    /// Some ball is odd in this direction.
    Direction(Odd),
}

impl Accusation {
    pub(super) fn of(balls: impl IntoIterator<Item = (Ball, Option<Odd>)>) -> Self {
        Self(Charge::Balls(itertools::sorted(balls).collect()))
    }

    /// The same answer with other balls or directions.
    pub(super) fn map(&self, rename: impl Fn(Ball) -> Ball, turn: impl Fn(Odd) -> Odd) -> Self {
        match &self.0 {
            Charge::Balls(balls) => Self::of(balls.iter().map(|&(ball, odd)| (rename(ball), odd.map(&turn)))),
            Charge::Direction(odd) => Self(Charge::Direction(turn(*odd))),
        }
    }
}

impl Odd {
    pub fn word(self) -> &'static str {
        if self == Self::Heavy { "heavy" } else { "light" }
    }

    fn read(word: &str) -> Option<Self> {
        match keyword(word).trim_end_matches('.') {
            "heavy" | "heavier" | "h" => Some(Self::Heavy),
            "light" | "lighter" | "l" => Some(Self::Light),
            _ => None,
        }
    }
}

impl Weighing {
    /// One word of an answer: a ball, perhaps with a sign or a suffix.
    fn accused(&self, word: &str) -> Option<(Ball, Option<Odd>)> {
        let signed = |sign, odd| Some((self.balls.find(word.strip_prefix(sign)?)?, Some(odd)));
        let suffixed = || {
            let (name, suffix) = word.split_at_checked(word.len() - 1).filter(|_| self.count == 1)?;
            Some((self.balls.find(name)?, Some(Odd::read(suffix)?)))
        };
        let bare = self.balls.find(word).map(|ball| (ball, None));
        bare.or_else(|| signed('+', Odd::Heavy)).or_else(|| signed('-', Odd::Light)).or_else(suffixed)
    }

    /// The words of a clause that say something. A ball may have a filler for its name.
    fn telling<'t>(&self, clause: &'t str) -> impl Iterator<Item = &'t str> {
        clause
            .split_whitespace()
            .filter(|word| !FILLERS.contains(&&*keyword(word)) || self.accused(word).is_some())
    }

    /// An error is a message and a hint.
    pub(super) fn read_answer(&self, text: &str) -> Result<Accusation, (String, String)> {
        let text = plain_dashes(text);
        if let Ok(word) = self.telling(&text).exactly_one() {
            match Odd::read(word).filter(|_| self.accused(word).is_none()) {
                _ if keyword(word) == "none" => return Ok(Accusation::of([])),
                Some(odd) if self.identify == Identify::Direction => {
                    return Ok(Accusation(Charge::Direction(odd)));
                }
                Some(_) => {
                    let hint = "name it, as in `3 heavy`, or set `identify: direction` to ask only which way it differs";
                    return Err((format!("{} does not say which ball is odd", quote(&text)), hint.into()));
                }
                None => {}
            }
        }
        let unclear = || {
            let hint = match self.identify {
                Identify::Direction => "write `heavy`, `light` or `none`",
                _ => "write a ball and its direction, as in `3 heavy`",
            };
            (format!("{} is not an answer", quote(&text)), hint.to_owned())
        };
        let mut accused: Vec<(Ball, Option<Odd>)> = Vec::new();
        for clause in text.split(',') {
            // A direction goes with the balls after it if the clause starts with one, else with those before.
            let (start, mut leading, mut waiting) = (accused.len(), None, false);
            for word in self.telling(clause) {
                match (self.accused(word), Odd::read(word)) {
                    (Some((ball, odd)), _) if odd.is_none() || leading.is_none() => {
                        accused.push((ball, odd.or(leading)));
                        waiting = false;
                    }
                    (None, Some(odd)) if !waiting && (accused.len() == start || leading.is_some()) => {
                        (leading, waiting) = (Some(odd), true)
                    }
                    (None, Some(odd)) if accused.last().is_some_and(|last| last.1.is_none()) => {
                        accused
                            .iter_mut()
                            .rev()
                            .take_while(|ball| ball.1.is_none())
                            .for_each(|ball| ball.1 = Some(odd));
                    }
                    (None, None) => {
                        let direction = closest(word, ["heavy", "light", "none"])
                            .map(|word| format!("did you mean `{word}`?"));
                        return Err((
                            format!("there is no ball {}", quote(word)),
                            direction.unwrap_or_else(|| self.balls.hint(word)),
                        ));
                    }
                    _ => return Err(unclear()),
                }
            }
            if waiting || accused.len() == start {
                return Err(unclear());
            }
        }
        accused.sort_unstable();
        match accused.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err((
                format!("ball {} is named twice", quote(self.balls.name(pair[0].0))),
                "name each ball once".into(),
            )),
            None => Ok(Accusation::of(accused)),
        }
    }
}
