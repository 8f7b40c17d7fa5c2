//! Weighings, their outcomes and answers as text.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Accusation, BALANCE, Ball, LEFT, Odd, Pans, RIGHT, Weighing, pans};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Value;
use crate::puzzle::{Board, Case, Notation, Outcome, Puzzle};
use crate::text::{closest, counted, keyword, plain_dashes, quote, shorten, suggest};

/// Longer lists of balls use ranges.
const SPELT_OUT: usize = 9;

impl Odd {
    fn word(self) -> &'static str {
        if self == Self::Heavy { "heavy" } else { "light" }
    }

    fn read(word: &str) -> Option<Self> {
        match &*keyword(word) {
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

    fn read_answer(&self, text: &str) -> Result<Accusation, (String, String)> {
        let text = plain_dashes(text);
        if keyword(&text) == "none" {
            return Ok(Accusation(Default::default()));
        }
        let unclear = || {
            (
                format!("{} is not an answer", quote(&text)),
                "write a ball and its direction, as in `3 heavy`".to_owned(),
            )
        };
        let mut accused: Vec<(Ball, Option<Odd>)> = Vec::new();
        for clause in text.split(',') {
            // A direction goes with the balls after it if the clause starts with one, else with those before.
            let (start, mut leading, mut waiting) = (accused.len(), None, false);
            for word in clause.split_whitespace() {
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
        accused.sort();
        match accused.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err((
                format!("ball {} is named twice", quote(self.balls.name(pair[0].0))),
                "name each ball once".into(),
            )),
            None => Ok(Accusation(accused.into())),
        }
    }

    /// For each ball, whether it is heavy in one of `cases`, and whether light.
    pub(super) fn suspicions(&self, cases: &[Case]) -> BTreeMap<Ball, [bool; 2]> {
        let mut suspicions = BTreeMap::<Ball, [bool; 2]>::new();
        for (balls, odd) in cases.iter().map(|&case| self.odd_balls(case)) {
            balls.into_iter().for_each(|ball| suspicions.entry(ball).or_default()[odd as usize] = true);
        }
        suspicions
    }

    /// The balls under each suspicion, as phrases such as "1 2 heavy".
    fn suspects_by_state(&self, cases: &[Case], words: [&str; 3]) -> Vec<String> {
        let suspicions = self.suspicions(cases);
        let phrase = |(state, word): (&[bool; 2], &str)| {
            let balls =
                suspicions.iter().filter(|(_, found)| *found == state).map(|(&ball, _)| ball).collect_vec();
            (!balls.is_empty())
                .then(|| format!("{} {word}", shorten(&self.balls.list(&balls, SPELT_OUT), 100)))
        };
        [[true, true], [true, false], [false, true]].iter().zip(words).filter_map(phrase).collect()
    }
}

impl Notation for Weighing {
    const VERB: &str = "weigh";
    const STEP: &str = "weighing";

    fn describe(&self) -> String {
        let (suspects, spares) = (self.balls.suspects(), self.balls.all() - self.balls.suspects());
        let how_many = if self.count == 1 { "one".to_owned() } else { self.count.to_string() };
        let mut words = format!(
            "{}, {how_many} {}",
            counted(suspects, "ball"),
            self.known.map_or("heavy or light", Odd::word)
        );
        if self.maybe_none {
            words += " or none odd";
        }
        if spares > 0 {
            words += &format!(", and {}", counted(spares, "spare"));
        }
        if self.known.is_none() {
            words += if self.asks_direction {
                "; find which, and which way"
            } else {
                "; find which, not which way"
            };
        }
        words + "; \"left\" means the left pan is heavier"
    }

    fn question(&self, value: &Value) -> Result<Pans, Diagnostic> {
        pans::read(&self.balls, value)
    }

    fn outcomes(&self, _: Option<&Pans>, text: &str) -> Result<Vec<Outcome>, String> {
        let words = keyword(text);
        let (side, how) = words.split_once(' ').unwrap_or((&words, ""));
        Ok(match (side, how) {
            ("left", "" | "heavy" | "heavier" | "down")
            | ("right", "light" | "lighter" | "up")
            | ("l" | ">", "") => vec![LEFT],
            ("right", "" | "heavy" | "heavier" | "down")
            | ("left", "light" | "lighter" | "up")
            | ("r" | "<", "") => vec![RIGHT],
            ("balance" | "b" | "e" | "=" | "balanced" | "equal" | "even", "") => vec![BALANCE],
            ("tips", "") => vec![LEFT, RIGHT],
            _ => return Err(suggest(text, ["left", "right", "balance", "tips", "same way", "other way"])),
        })
    }

    fn answer(&self, value: &Value) -> Result<Accusation, Diagnostic> {
        let parts: Vec<&str> =
            value.items().iter().map(|item| item.text(Code::BadAnswer, "an answer")).try_collect()?;
        self.read_answer(&parts.join(", "))
            .map_err(|(message, hint)| value.error(Code::BadAnswer, message).hint(hint))
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        let mut named = self.read_answer(text).map_err(|(message, hint)| format!("{message}; {hint}"))?;
        named.0.iter_mut().for_each(|(_, odd)| *odd = odd.or(self.known));
        (0..self.cases()).find(|&case| self.accusation(case, true) == named).ok_or_else(|| {
            format!(
                "{} is not a case of this puzzle; write one such as {}",
                quote(text),
                quote(self.show_case(0))
            )
        })
    }

    fn show_question(&self, pans: &Pans) -> String {
        format!(
            "{} vs {}",
            self.balls.list(&pans.0.left, SPELT_OUT),
            self.balls.list(&pans.0.right, SPELT_OUT)
        )
    }

    fn show_outcome(&self, _: &Pans, outcome: Outcome) -> String {
        ["left", "balance", "right"][outcome as usize].to_owned()
    }

    fn show_answer(&self, answer: &Accusation) -> Vec<String> {
        let one = |&(ball, odd): &(Ball, Option<Odd>)| match odd {
            Some(odd) => format!("{} {}", self.balls.name(ball), odd.word()),
            None => self.balls.name(ball).into_owned(),
        };
        // A bare name before a stated direction would take that direction when read back.
        let in_order = answer.0.iter().sorted_by_key(|(_, odd)| odd.is_none());
        vec![if answer.0.is_empty() { "none".to_owned() } else { in_order.map(one).join(", ") }]
    }

    fn show_case(&self, case: Case) -> String {
        self.answer_text(&self.accusation(case, true))
    }

    fn show_step(&self, pans: &Pans, outcome: Outcome) -> String {
        self.show_question(pans).replace(" vs ", [" > ", " = ", " < "][outcome as usize])
    }

    fn show_cases(&self, cases: &[Case]) -> String {
        if self.count > 1 {
            return self.list_cases(cases);
        }
        let mut phrases = self.suspects_by_state(cases, ["heavy or light", "heavy", "light"]);
        phrases.extend(cases.contains(&self.odd_cases()).then(|| "none".to_owned()));
        phrases.join(", or ")
    }

    fn board(&self) -> Board {
        Board::Scales { balls: self.balls.all_names() }
    }

    fn show_ending(&self, cases: &[Case]) -> Option<String> {
        let words = if cases.len() == 1 {
            ["odd", "heavy", "light"]
        } else {
            ["heavy or light?", "heavy?", "light?"]
        };
        let mut phrases = self.suspects_by_state(cases, words);
        let suspicions = self.suspicions(cases);
        let normal = (0..self.balls.all()).filter(|ball| !suspicions.contains_key(ball)).collect_vec();
        phrases.extend(
            (!normal.is_empty()).then(|| format!("{} normal", self.balls.list(&normal, 2 * SPELT_OUT))),
        );
        Some(format!("balls: {}", phrases.join("; ")))
    }
}
