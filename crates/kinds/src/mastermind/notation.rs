//! Codes and scores as text.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{counted, fold, keyword, quote};
use oddball_rules::{Board, Case, Mark, Notation, Outcome, Piece, Question, Vocabulary};

use super::Mastermind;
use crate::Kind;

impl Mastermind {
    /// Whether some color is a word, so that the pegs of a code must be parted.
    fn has_words(&self) -> bool {
        self.colors.iter().any(|color| color.chars().nth(1).is_some())
    }

    /// A word may be shortened, for as long as that leaves one.
    fn color(&self, symbol: &str) -> Option<u8> {
        let shortened = || {
            self.colors.iter().positions(|color| fold(color).starts_with(&fold(symbol))).exactly_one().ok()
        };
        self.colors
            .find(symbol)
            .map(|color| color as u8)
            .or_else(|| shortened().filter(|_| self.has_words()).map(|color| color as u8))
    }

    fn read_code(&self, text: &str) -> Result<u32, (String, String)> {
        let mut symbols =
            text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect_vec();
        if !self.has_words()
            || matches!(symbols[..], [word] if self.colors.find(word).is_none() && word.chars().count() == self.pegs)
        {
            symbols = symbols.into_iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
        }
        let unknown = |symbol| {
            (
                format!("there is no color {}", quote(symbol)),
                format!("the colors are {}", self.colors.iter().join(" ")),
            )
        };
        let code: Vec<u8> = symbols
            .into_iter()
            .map(|symbol| self.color(symbol).ok_or_else(|| unknown(symbol)))
            .try_collect()?;
        match () {
            () if code.len() != self.pegs => Err((
                format!("{} has {}, not {}", quote(text), counted(code.len(), "peg"), self.pegs),
                format!("write a code such as `{}`", self.show_case(0)),
            )),
            () if !self.repeats && !code.iter().all_unique() => Err((
                format!("{} repeats a color", quote(text)),
                "with `repeats: false`, a guess may not either".into(),
            )),
            () => Ok(self.number(&code)),
        }
    }
}

impl Notation for Mastermind {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn describe(&self) -> String {
        let (pegs, colors) = (counted(self.pegs, "peg"), counted(self.colors.len(), "color"));
        let repeats = if self.repeats { "with" } else { "without" };
        format!(
            "Mastermind with {pegs} of {colors}, {repeats} repeats; 1b2w means 1 in place and 2 misplaced"
        )
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        let symbols: Vec<&str> =
            value.items().iter().map(|item| item.text(Code::BadQuestion, "a code")).try_collect()?;
        self.read_code(&symbols.join(" "))
            .map(Question::from)
            .map_err(|(message, hint)| value.error(Code::BadQuestion, message).hint(hint))
    }

    fn outcomes(&self, _: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        let words = keyword(text);
        let lettered = |first, second| words.strip_suffix(second)?.split_once(first);
        let pair = lettered('b', 'w')
            .or_else(|| lettered('a', 'b'))
            .or_else(|| words.split_once(','))
            .or_else(|| words.split_once(' '))
            .or_else(|| {
                words.split_at_checked(1).filter(|_| words.len() == 2 && words.parse::<u8>().is_ok())
            });
        let count = |text: &str| text.trim().parse::<u8>().ok().map(usize::from);
        let score = if words == "found" {
            Some((self.pegs, 0))
        } else {
            pair.and_then(|(placed, misplaced)| count(placed).zip(count(misplaced)))
                .or_else(|| pegs_in(&words))
        };
        let score = score.filter(|(placed, misplaced)| placed + misplaced <= self.pegs);
        let hint = || {
            format!(
                "write the pegs in place and the pegs misplaced, at most {} in all, as in `1b0w`",
                self.pegs
            )
        };
        score.map(|(placed, misplaced)| vec![self.score(placed, misplaced)]).ok_or_else(hint)
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        self.read_code(text).map_err(|(message, hint)| format!("{message}; {hint}"))
    }

    fn owns(&self, word: &str) -> bool {
        self.read_code(word).is_ok()
    }

    fn show_question(&self, guess: &Question) -> String {
        self.show_case(guess.number())
    }

    fn show_outcome(&self, _: &Question, outcome: Outcome) -> String {
        let (placed, misplaced) = self.unscore(outcome);
        format!("{placed}b{misplaced}w")
    }

    fn show_case(&self, case: Case) -> String {
        self.code(case).iter().map(|&color| self.colors.name(color.into())).join(if self.has_words() {
            " "
        } else {
            ""
        })
    }

    fn board(&self) -> Board {
        Board::Pegs { colors: self.colors.iter().map(str::to_owned).collect() }
    }

    fn question_piece(&self, guess: &Question) -> Option<Piece> {
        Some(Piece::Pegs(self.code(guess.number()).to_vec()))
    }

    fn marks(&self, outcome: Outcome) -> Vec<Mark> {
        let (placed, misplaced) = self.unscore(outcome);
        [vec![Mark::Black; placed], vec![Mark::White; misplaced]].concat()
    }
}

/// The black and the white pegs, where they are counted in any order, as in `1w1b` or `1b`; or laid out, as in
/// `bbw`. `0` has none.
fn pegs_in(words: &str) -> Option<(usize, usize)> {
    let words = words.replace([' ', ','], "");
    if words.bytes().all(|peg| b"bw".contains(&peg)) {
        return (!words.is_empty()).then(|| (words.matches('b').count(), words.matches('w').count()));
    }
    let mut counts = [None; 2];
    for part in words.split_inclusive(['b', 'w']).filter(|_| !["0", "none"].contains(&&*words)) {
        let (count, colour) =
            part.strip_suffix('b').map(|it| (it, 0)).or(part.strip_suffix('w').map(|it| (it, 1)))?;
        counts[colour].replace(count.parse::<u8>().ok()?).is_none().then_some(())?;
    }
    counts.map(|count| usize::from(count.unwrap_or(0))).into_iter().collect_tuple()
}

#[test]
fn pegs_are_counted_or_laid_out() {
    let read = ["1b", "2w", "1w1b", "bw", "w b b", "0"].map(|words| pegs_in(words).unwrap());
    assert_eq!(read, [(1, 0), (0, 2), (1, 1), (1, 1), (2, 1), (0, 0)]);
    assert_eq!(["", "1", "1b1b", "b2", "bx"].map(pegs_in), [None; 5]);
}
