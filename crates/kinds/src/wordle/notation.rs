//! Words and their marks as text.

use std::borrow::Cow;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{counted, quote};
use oddball_rules::{Board, Case, Mark, Notation, Outcome, Piece, Question, Rules, Vocabulary};

use super::lists::Casing;
use super::{GREEN, GREY, Wordle, YELLOW, outcome_of};
use crate::Kind;

impl Wordle {
    fn read_word(&self, text: &str) -> Option<u32> {
        let typed = self.casing.letters(text).collect_vec();
        // A keyboard that has only one `i` will do, where that leaves one word.
        let loosely = || {
            let spellings =
                typed.iter().map(|&letter| if "iı".contains(letter) { vec!['i', 'ı'] } else { vec![letter] });
            spellings
                .multi_cartesian_product()
                .take(256)
                .filter_map(|word| self.find(&word))
                .exactly_one()
                .ok()
        };
        self.find(&typed)
            .or_else(|| (self.casing == Casing::Turkish && typed.len() == self.length).then(loosely)?)
    }

    /// A word one letter away, or what to do.
    fn hint(&self, text: &str) -> String {
        let typed = self.casing.letters(text).collect_vec();
        if typed.len() != self.length {
            return format!("a word has {}", counted(self.length, "letter"));
        }
        let near = (0..self.words().min(50_000))
            .find(|&word| self.word(word).iter().zip(&typed).filter(|(a, b)| a != b).count() == 1);
        let near = near
            .map(|word| format!("did you mean {}? Otherwise, ", quote(self.show_question(&word.into()))))
            .unwrap_or_default();
        format!("{near}add it to `guesses`")
    }
}

const SQUARES: [(&str, &str); 10] = [
    (":black_large_square:", "⬛"),
    (":white_large_square:", "⬜"),
    (":large_yellow_square:", "🟨"),
    (":large_green_square:", "🟩"),
    (":large_blue_square:", "🟦"),
    (":large_orange_square:", "🟧"),
    (":yellow_square:", "🟨"),
    (":green_square:", "🟩"),
    (":blue_square:", "🟦"),
    (":orange_square:", "🟧"),
];

impl Notation for Wordle {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn describe(&self) -> String {
        let (answers, words) = (counted(self.cases(), "answer"), counted(self.words(), "allowed word"));
        let mode = if self.hard { " in hard mode" } else { "" };
        let priors = if self.has_priors() { ", with priors," } else { "" };
        format!(
            "Wordle{mode} with {answers}{priors} and {words} of {}; G is green, Y yellow and B grey",
            counted(self.length, "letter")
        )
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        let text = value.text(Code::BadQuestion, "a word")?;
        self.read_word(text).map(Question::from).ok_or_else(|| {
            value
                .error(Code::BadQuestion, format!("{} is not an allowed word", quote(text)))
                .hint(self.hint(text))
        })
    }

    fn outcomes(&self, _: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        if text.eq_ignore_ascii_case("found") {
            return Ok(self.hit().into_iter().collect());
        }
        // Chat programs copy the squares as their names.
        let text = SQUARES.iter().fold(Cow::from(text), |text, (name, square)| {
            if text.contains(':') { text.replace(name, square).into() } else { text }
        });
        // Emoji may carry a variation selector. Orange and blue are the game's high-contrast colours.
        let marks = text.chars().filter(|&c| !matches!(c, ' ' | '\u{fe0e}' | '\u{fe0f}')).map(|c| {
            match c.to_ascii_uppercase() {
                'B' | '0' | '.' | '⬛' | '⬜' => Some(GREY),
                'Y' | '1' | '🟨' | '🟦' => Some(YELLOW),
                'G' | '2' | '🟩' | '🟧' => Some(GREEN),
                _ => None,
            }
        });
        let marks = marks.collect::<Option<Vec<u8>>>().filter(|marks| marks.len() == self.length);
        let hint = || {
            format!(
                "write {}, each `G` or `2` for green, `Y` or `1` for yellow, `B` or `0` for grey",
                counted(self.length, "mark")
            )
        };
        marks.map(|marks| vec![outcome_of(marks)]).ok_or_else(hint)
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        let case = self.read_word(text).and_then(|word| self.secrets.binary_search(&word).ok());
        case.map(|case| case as Case).ok_or_else(|| format!("{} is not one of the answers", quote(text)))
    }

    fn owns(&self, word: &str) -> bool {
        self.read_word(word).is_some()
    }

    fn show_question(&self, guess: &Question) -> String {
        self.word(guess.number()).iter().collect()
    }

    fn show_outcome(&self, _: &Question, outcome: Outcome) -> String {
        self.colors(outcome).iter().map(|&mark| ['B', 'Y', 'G'][usize::from(mark)]).collect()
    }

    fn show_case(&self, case: Case) -> String {
        self.show_question(&self.secrets[case as usize].into())
    }

    fn board(&self) -> Board {
        Board::Tiles
    }

    fn question_piece(&self, guess: &Question) -> Option<Piece> {
        Some(Piece::Letters(self.word(guess.number()).to_vec()))
    }

    fn marks(&self, outcome: Outcome) -> Vec<Mark> {
        self.colors(outcome)
            .iter()
            .map(|&color| [Mark::Grey, Mark::Yellow, Mark::Green][usize::from(color)])
            .collect()
    }
}
