//! Weighings, their outcomes and answers as text.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{counted, keyword, quote, shorten, suggest};
use oddball_rules::{Answer, Board, Case, Image, Notation, Outcome, Piece, Question, Rules, Vocabulary};

use super::{Accusation, BALANCE, Ball, Charge, Identify, LEFT, Odd, Pans, RIGHT, Weighing, pans, tips};
use crate::Kind;

/// Longer lists of balls use ranges.
const SPELT_OUT: usize = 9;

impl Weighing {
    /// The balls under each suspicion, as phrases such as "1 2 heavy".
    fn suspects_by_state(&self, cases: &[Case], words: [&str; 3], spelt_out: usize) -> Vec<String> {
        let suspicions = self.suspicions(cases);
        let phrase = |(state, word): (&[bool; 2], &str)| {
            let balls =
                suspicions.iter().filter(|(_, found)| found == state).map(|&(ball, _)| ball).collect_vec();
            (!balls.is_empty())
                .then(|| format!("{} {word}", shorten(&self.balls.list(&balls, spelt_out), 100)))
        };
        [[true, true], [true, false], [false, true]].iter().zip(words).filter_map(phrase).collect()
    }

    /// The same as they are still possible, and `none` if that is.
    fn suspects(&self, cases: &[Case], spelt_out: usize) -> Vec<String> {
        let mut phrases = self.suspects_by_state(cases, ["heavy or light", "heavy", "light"], spelt_out);
        phrases.extend(cases.contains(&self.odd_cases()).then(|| "none".to_owned()));
        phrases
    }

    fn show_pans(&self, pans: &Question, spelt_out: usize) -> String {
        let pans: &Pans = pans.get();
        [&pans.0.left, &pans.0.right].map(|pan| self.balls.list(pan, spelt_out)).join(" vs ")
    }
}

impl Notation for Weighing {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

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
        words += match self.identify {
            Identify::Direction => "; find which way, not which",
            _ if self.known.is_some() => "",
            Identify::Both => "; find which, and which way",
            Identify::Ball => "; find which, not which way",
        };
        words + "; \"left\" means the left pan is heavier"
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        pans::read(&self.balls, value).map(Question::new)
    }

    fn outcomes(&self, _: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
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

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        let parts: Vec<&str> =
            value.items().iter().map(|item| item.text(Code::BadAnswer, "an answer")).try_collect()?;
        self.read_answer(&parts.join(", "))
            .map(Answer::new)
            .map_err(|(message, hint)| value.error(Code::BadAnswer, message).hint(hint))
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        let mut named = self.read_answer(text).map_err(|(message, hint)| format!("{message}; {hint}"))?;
        if let Charge::Balls(balls) = &mut named.0 {
            balls.iter_mut().for_each(|(_, odd)| *odd = odd.or(self.known));
        }
        (0..self.cases()).find(|&case| self.accusation(case, true) == named).ok_or_else(|| {
            format!(
                "{} is not a case of this puzzle; write one such as {}",
                quote(text),
                quote(self.show_case(0))
            )
        })
    }

    fn image(&self) -> Option<Image> {
        Some(tips::mirror(self.known.is_some()))
    }

    fn show_question(&self, pans: &Question) -> String {
        self.show_pans(pans, SPELT_OUT)
    }

    /// If any pan could need ranges, all have them.
    fn label_question(&self, pans: &Question) -> String {
        self.show_pans(pans, if self.balls.all() as usize / 2 > SPELT_OUT { 0 } else { SPELT_OUT })
    }

    fn show_outcome(&self, _: &Question, outcome: Outcome) -> String {
        ["left", "balance", "right"][outcome as usize].to_owned()
    }

    fn show_answer(&self, answer: &Answer) -> Vec<String> {
        let balls = match &answer.get::<Accusation>().0 {
            Charge::Balls(balls) => balls,
            Charge::Direction(odd) => return vec![odd.word().to_owned()],
        };
        let one = |&(ball, odd): &(Ball, Option<Odd>)| match odd {
            Some(odd) => format!("{} {}", self.balls.name(ball), odd.word()),
            None => self.balls.name(ball).into_owned(),
        };
        // A bare name before a stated direction would take that direction when read back.
        let in_order = balls.iter().sorted_by_key(|(_, odd)| odd.is_none());
        vec![if balls.is_empty() { "none".to_owned() } else { in_order.map(one).join(", ") }]
    }

    fn show_case(&self, case: Case) -> String {
        self.answer_text(&Answer::new(self.accusation(case, true)))
    }

    fn show_step(&self, pans: &Question, outcome: Outcome) -> String {
        self.show_question(pans).replace(" vs ", [" > ", " = ", " < "][outcome as usize])
    }

    fn show_cases(&self, cases: &[Case]) -> String {
        if self.count > 1 {
            return self.list_cases(cases);
        }
        self.suspects(cases, SPELT_OUT).join(", or ")
    }

    fn label_cases(&self, cases: &[Case]) -> Option<String> {
        match self.count {
            1 => Some(self.suspects(cases, 0).join(", ")),
            _ => (cases.len() <= 6).then(|| self.list_cases(cases)),
        }
    }

    fn board(&self) -> Board {
        Board::Scales {
            balls: (0..self.balls.all()).map(|ball| self.balls.name(ball).into_owned()).collect(),
        }
    }

    fn question_piece(&self, pans: &Question) -> Option<Piece> {
        let pans: &Pans = pans.get();
        Some(Piece::Pans([pans.0.left.to_vec(), pans.0.right.to_vec()]))
    }

    fn case_piece(&self, case: Case) -> Option<Piece> {
        let balls = |odd| self.odd_balls(case).filter(|_| self.direction(case) == Some(odd)).collect();
        Some(Piece::Odd { heavy: balls(Odd::Heavy), light: balls(Odd::Light) })
    }

    fn bearing(&self, outcome: Outcome) -> Option<[i8; 2]> {
        Some([[-1, 0], [0, 0], [1, 0]][outcome as usize])
    }

    fn show_ending(&self, cases: &[Case]) -> Option<String> {
        let words = if cases.len() == 1 {
            ["odd", "heavy", "light"]
        } else {
            ["heavy or light?", "heavy?", "light?"]
        };
        let mut phrases = self.suspects_by_state(cases, words, SPELT_OUT);
        let normal = self.cleared(&self.suspicions(cases)).collect_vec();
        phrases.extend(
            (!normal.is_empty()).then(|| format!("{} normal", self.balls.list(&normal, 2 * SPELT_OUT))),
        );
        Some(format!("balls: {}", phrases.join("; ")))
    }
}
