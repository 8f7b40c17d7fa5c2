//! What the words in a box or on an arrow stand for in a puzzle.
//!
//! People write `Plugged in?` for `plugged in`, and `Weigh 1 vs 2` for `1 vs 2`. So a text is tried as it stands,
//! and then in plainer spellings. Only the puzzle's own notation says whether one of them is a term.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Shape, Value};
use oddball_base::text::{YES_AND_NO, closest, fold, keyword, quote, unadvised};
use oddball_rules::strategy::{Action, On};
use oddball_rules::{Band, Notation, Question};
use rustc_hash::FxHashMap;

use super::drawing::Label;
use super::lists::{parts, pieces};
use super::ours::{is_figures, is_gap, unsigned};
use super::words::{bare, plain, unremarked};

/// No term runs over more lines than this unless it fills its box, and no more words follow a prompt.
const LONGEST: usize = 8;

pub struct Terms<'p> {
    puzzle: &'p dyn Notation,
    prompts: Vec<(String, String)>,
    /// The terms of each prompt, by its bare and folded words.
    prompted: FxHashMap<String, Vec<String>>,
}

/// What a box is, and how many of its lines say so.
type Reading<T> = Option<(T, usize)>;

impl<'p> Terms<'p> {
    pub fn new(puzzle: &'p dyn Notation) -> Self {
        let (prompts, mut prompted) = (puzzle.prompts(), FxHashMap::<_, Vec<_>>::default());
        prompts
            .iter()
            .for_each(|(words, term)| prompted.entry(fold(bare(words))).or_default().push(term.clone()));
        Self { puzzle, prompts, prompted }
    }

    /// Every question that a box may ask. There are several only where prompts are alike.
    pub fn questions(&self, label: &Label) -> Reading<Vec<Question>> {
        by_lines(label, |text| {
            // Bands can be drawn also where they have to be asked as thresholds.
            let measured = |term: &str| self.puzzle.parting(term, &[]).map(|(question, _)| question);
            let asked =
                |term: &str| measured(term).or_else(|| self.puzzle.question(&Value::typed(term)).ok());
            let by_term = self.spellings(text).find_map(|spelling| asked(&spelling));
            let by_prompt = self.terms_of(text).into_iter().filter_map(|term| asked(&term));
            Some(by_term.into_iter().chain(by_prompt).unique().collect_vec())
                .filter(|found| !found.is_empty())
        })
    }

    /// Whether a box only names a set-up of the question in the `next`.
    pub fn sets_up(&self, label: &Label, next: &Label) -> bool {
        let (text, questions) =
            (fold(bare(&label.text())), self.questions(next).into_iter().flat_map(|(all, _)| all));
        let mut setups = questions.flat_map(|question| self.puzzle.setups(&[], &question));
        setups.any(|name| fold(bare(&name)) == text) && self.questions(label).is_none()
    }

    /// Whether a strategy may ask it as it stands, which only bands may not.
    pub fn is_allowed(&self, question: &Question) -> bool {
        let asked = || self.puzzle.question(&Value::typed(&self.puzzle.show_question(question)));
        self.puzzle.gauge(question).is_none() || unadvised(asked).is_ok()
    }

    /// The terms of the prompt that `text` is or starts with, as in `Rail voltage < 5`.
    fn terms_of(&self, text: &str) -> Vec<String> {
        let text = bare(text);
        let gaps = text.rmatch_indices(' ').map(|(at, _)| at).take(LONGEST);
        let mut splits = [text.len()].into_iter().chain(gaps).filter(|_| !self.prompts.is_empty());
        let found = splits.find_map(|at| Some((self.prompted.get(&fold(bare(&text[..at])))?, &text[at..])));
        found
            .into_iter()
            .flat_map(|(terms, rest)| terms.iter().map(move |term| format!("{term}{rest}")))
            .collect()
    }

    /// The answer, the last guess or the keyword that a box holds.
    pub fn ending(&self, label: &Label) -> Reading<Action> {
        let first = label.lines.first()?;
        if is_gap(first) {
            return Some((Action::Todo, 1));
        }
        let last_question = || {
            let (questions, lines) = self.questions(label)?;
            let question = questions.into_iter().exactly_one().ok()?;
            Some((if self.is_allowed(&question) { Action::Ask(question) } else { Action::Todo }, lines))
        };
        // In some puzzles a statement can be both. The sign of a folded box says which.
        let is_repair = || {
            self.questions(label).is_some_and(|(found, _)| found.iter().all(|it| self.puzzle.is_repair(it)))
        };
        let asks =
            !self.puzzle.names() || self.puzzle.hit().is_some() && is_repair() || first.starts_with("+ ");
        let word = |text: &str| match &*keyword(bare(text)) {
            "todo" | "to do" => Some(Action::Todo),
            "deduce" => Some(Action::Deduce),
            "impossible" => Some(Action::Impossible),
            _ => None,
        };
        (asks.then(last_question).flatten())
            .or_else(|| by_lines(label, |text| self.answer(text)))
            .or_else(|| by_lines(label, word))
            .or_else(last_question)
    }

    fn answer(&self, text: &str) -> Option<Action> {
        let one = |text: &str| self.puzzle.answer(&Value::typed(text)).ok();
        let group = || {
            let names = pieces(text, |name| one(name).is_some()).filter(|names| names.len() > 1)?;
            let list = Value {
                shape: Shape::List(names.into_iter().map(Value::typed).collect()),
                ..Value::typed("")
            };
            // Where an answer cannot name several rows, a list would mean `and`.
            self.puzzle.answer(&list).ok().filter(|answer| self.puzzle.show_answer(answer).len() > 1)
        };
        self.spellings(text).find_map(|spelling| one(&spelling)).or_else(group).map(Action::Answer)
    }

    /// `text`, then without what a person adds to a term, and then with what they leave out.
    fn spellings(&self, text: &str) -> impl Iterator<Item = String> {
        let verbs = [self.puzzle.verb(), "ask", "answer"];
        let after_verb = text.split_once([' ', ':']).filter(|(word, _)| verbs.contains(&&*keyword(word)));
        let texts = [Some(text), after_verb.map(|(_, rest)| rest.trim())].into_iter().flatten();
        let forms = texts.flat_map(|text| {
            let (less, bare) = (text.strip_suffix(['?', '.']).unwrap_or(text), bare(text));
            [
                text.into(),
                less.into(),
                bare.into(),
                format!("{bare}?"),
                bare.replace('_', " "),
                bare.replace(' ', "_"),
            ]
        });
        forms.dedup()
    }

    /// Why a box is neither, with the nearest term.
    pub fn complaint(&self, label: &Label, is_last: bool) -> Diagnostic {
        let Some(first) = label.lines.first() else {
            return label
                .error(Code::BadNode, "this box is empty")
                .hint("write a question or an answer in it");
        };
        let text = bare(unsigned(first));
        let after_verb = text.split_once(' ').filter(|(word, _)| keyword(word) == self.puzzle.verb());
        let is_answer = is_last && self.puzzle.names() && !first.ends_with('?');
        let term = self.terms_of(text).into_iter().next().filter(|_| !is_answer);
        let value = Value::typed(term.as_deref().or(after_verb.map(|(_, rest)| rest)).unwrap_or(text));
        let error = match self.questions(label) {
            Some((questions, _)) => {
                let terms =
                    questions.iter().map(|question| quote(self.puzzle.show_question(question))).join(" or ");
                let error = label.error(Code::BadQuestion, format!("{} could be {terms}", label.name()));
                return error.hint("give each question a prompt of its own");
            }
            None if is_answer => self.puzzle.answer(&value).err(),
            None if self.ending(label).is_some() => {
                let error = label
                    .error(Code::BadNode, format!("{} is an answer, yet the chart goes on", label.name()));
                return error.hint("remove the arrows that leave it, or write a question in it");
            }
            None => self.puzzle.question(&value).err(),
        };
        let error =
            error.unwrap_or_else(|| label.error(Code::BadNode, format!("{} is not a term", label.name())));
        match closest(first, self.prompts.iter().map(|(words, _)| &**words))
            .filter(|_| !is_answer && term.is_none())
        {
            Some(prompt) => error.instead(format!("did you mean {}?", quote(prompt))),
            None => error,
        }
        .at(label.span)
    }

    /// The keys that a label lists. Its lines are one text if they can be.
    pub fn keys(&self, question: &Question, label: &Label) -> Result<Vec<String>, Diagnostic> {
        let keyed = |key: &str| self.puzzle.keyed(question.clone(), &[key]);
        let reads = |key: &str| self.selected(&keyed(key), key).is_some();
        let keys =
            |text: &str| pieces(text, reads).map(|keys| keys.into_iter().map(str::to_owned).collect_vec());
        let text = label.text();
        let by_line = || {
            label.lines.iter().map(|line| keys(line)).collect::<Option<Vec<_>>>().map(|keys| keys.concat())
        };
        unadvised(|| keys(&text).or_else(by_line)).ok_or_else(|| {
            let parts = parts(&text).into_iter().map(|part| &text[part]).collect_vec();
            let stranger = unadvised(|| {
                parts.iter().find(|part| !reads(part)).filter(|_| parts.iter().any(|part| reads(part)))
            });
            let key = stranger.copied().unwrap_or(&text);
            let message =
                format!("{} is not an outcome of {}", quote(key), quote(self.puzzle.show_question(question)));
            let hint = self.puzzle.outcomes(Some(&keyed(key)), key).err();
            label.error(Code::BadOutcome, message).hint(hint.unwrap_or_default())
        })
    }

    /// The branches that one key stands for.
    pub fn selected(&self, question: &Question, key: &str) -> Option<Vec<On>> {
        let outcomes = |text: &str| self.puzzle.outcomes(Some(question), text).ok();
        let plain = plain(key);
        let word = keyword(bare(unremarked(&plain)));
        // `N` is `no` only where there is a `yes` too.
        let synonym = || {
            let side = YES_AND_NO.iter().position(|words| words.contains(&&*word))?;
            let only = |words: [&str; 3]| words.into_iter().filter_map(outcomes).dedup().exactly_one().ok();
            only(YES_AND_NO[1 - side]).and(only(YES_AND_NO[side]))
        };
        let found = [key, bare(key), bare(&plain), bare(unremarked(&plain))]
            .into_iter()
            .dedup()
            .find_map(outcomes)
            .or_else(synonym);
        let relative = || self.puzzle.relative_keys().iter().position(|relative| relative.name == word);
        // A band without ends cannot be written as a key.
        let is_all = |outcome| {
            self.puzzle.gauge(question).is_some() && self.puzzle.band(question, outcome) == Band::ALL
        };
        let on = |outcome| if is_all(outcome) { On::Else } else { On::Outcome(outcome) };
        found
            .map(|found| found.into_iter().map(on).collect())
            .or_else(|| relative().map(|number| vec![On::Relative(number as u32)]))
            .or_else(|| matches!(&*word, "else" | "otherwise" | "anything else").then(|| vec![On::Else]))
    }
}

/// Reads as many lines from the top of a box as make a term.
fn by_lines<T>(label: &Label, read: impl Fn(&str) -> Option<T>) -> Reading<T> {
    // Under a term that we have ticked or crossed there are only figures.
    let is_ours =
        label.lines.len() > 1 && label.lines[0].starts_with(['✓', '✗']) && is_figures(&label.lines[1]);
    let all = if is_ours { 1 } else { label.lines.len() };
    let counts = (1..=all).rev().filter(|&count| count == all || count <= LONGEST);
    unadvised(|| {
        let mut texts = counts.map(|count| (label.lines[..count].join(" "), count));
        let as_written = |(text, count): (String, _)| {
            Some(([unsigned(&text), &text].into_iter().dedup().find_map(&read)?, count))
        };
        let in_plain_words = |(text, count): (String, _)| {
            let plain = plain(unsigned(&text));
            let forms = [&plain, unremarked(&plain), unremarked(bare(&plain))];
            Some((forms.into_iter().dedup().filter(|form| *form != text).find_map(&read)?, count))
        };
        texts.clone().find_map(as_written).or_else(|| texts.find_map(in_plain_words))
    })
}
