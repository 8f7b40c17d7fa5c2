//! Questions, outcomes, answers and cases as text.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::lock;
use oddball_base::text::{closest, counted, keyword, quote, some_of, suggest, uncurled};
use oddball_rules::{Answer, Case, Notation, Outcome, Question, Rules, Vocabulary};
use oddball_search::Meter;

use super::cases::Catalogue;
use super::outcomes::HIT;
use super::questions::Asked;
use super::{Custom, times};
use crate::Kind;

/// A term, which YAML may have taken for a list.
pub fn term(value: &Value, code: Code, what: &str) -> Result<String, Diagnostic> {
    let Some(items) = value.as_list() else {
        return value.text(code, what).map(|text| uncurled(text).to_owned());
    };
    let items: Vec<String> = items.iter().map(|item| term(item, code, what)).try_collect()?;
    Ok(format!("({})", items.join(", ")))
}

impl Custom {
    /// The family whose name `text` starts with, and the rest. If there is only one, the name may be left out.
    fn family_of<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let longest = self.names.iter().map(str::len).max().unwrap_or(0);
        let gaps = text.match_indices([' ', '(', '[', ',']).map(|(at, _)| at).chain([text.len()]);
        let ends = gaps.take_while(|&end| end <= 2 * longest).collect_vec();
        let named = ends
            .into_iter()
            .rev()
            .find_map(|end| Some((self.names.find(&text[..end])? as usize, &text[end..])));
        named.or_else(|| {
            let items = self.spelling.items(text).ok().filter(|_| self.families.len() == 1)?;
            self.spelling.stranger(items.first()?).is_none().then_some((0, text))
        })
    }

    fn find(&self, catalogue: &Catalogue, text: &str) -> Result<u32, String> {
        let (datum, machine) = (self.spelling.value(text)?, &mut lock(&self.machine));
        catalogue
            .find(machine, &datum)
            .or_else(|| catalogue.find(machine, &self.spelling.as_names(&datum)))
            .ok_or_else(|| {
                let near =
                    self.spelling.stranger(&datum).and_then(|name| closest(name, self.spelling.names.iter()));
                let some = (0..catalogue.len().min(3))
                    .map(|number| quote(self.spelling.show(&catalogue.datum(machine, number))));
                near.map_or_else(
                    || format!("write one such as {}", some_of(some, 3)),
                    |near| format!("did you mean {}?", quote(near)),
                )
            })
    }

    fn outcome(&self, asked: &Asked, text: &str) -> Result<Outcome, String> {
        let (outcomes, machine) = (&self.families[asked.family].outcomes, &mut *lock(&self.machine));
        let read = outcomes.read(text, machine, &self.spelling);
        let is_key = matches!(&*keyword(text), "else" | "note") || text.contains('|');
        if read.is_ok() || is_key || outcomes.branching().is_some() {
            return read;
        }
        // It may be a name that is put together from others, and that no case has shown yet.
        let (cases, meter) = ((0..self.states()).collect_vec(), Meter::of_work(u64::MAX));
        let _ = self.evaluate(asked, &cases, machine.start(), &meter, &mut |_, _| {});
        outcomes.read(text, machine, &self.spelling)
    }
}

impl Notation for Custom {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn describe(&self) -> String {
        let hidden = some_of(self.cases.hidden.variables.iter().map(|variable| &variable.name), 6);
        let answers = match self.cases.answers().len() {
            _ if self.shares_answers() => ", with any right answer".to_owned(),
            answers if answers < self.cases() => format!(" with {}", counted(answers, "answer")),
            _ => String::new(),
        };
        let cases = format!("{} of {hidden}{answers}", counted(self.cases(), "case"));
        let with = [
            (self.has_priors(), "priors"),
            (self.cost_unit.is_some(), "costs"),
            (self.has_odds, "odds"),
            (self.penalty.is_some(), "penalties"),
        ];
        let with = with.iter().filter(|(has, _)| *has).map(|(_, what)| what).join(" and ");
        let hit = self
            .families
            .iter()
            .find(|family| family.outcomes.can_hit())
            .map(|family| family.outcomes.show(HIT, &self.spelling));
        let moved = self.families.iter().flat_map(|family| &family.then).map(|moved| &moved.name).unique();
        let moved = self.moves.as_ref().map(|moves| {
            format!(
                "{} may then change{}",
                some_of(moved, 6),
                if moves.has_choice { ", as an opponent chooses" } else { "" }
            )
        });
        let lives =
            self.lives.iter().map(|life| format!("ask no more after {} {}", life.name, times(life.count)));
        [cases, format!("ask {}", some_of(self.names.iter(), 6))]
            .into_iter()
            .chain((!with.is_empty()).then(|| format!("with {with}")))
            .chain(moved)
            .chain(hit.map(|hit| format!("end on {hit}")))
            .chain(lives)
            .join("; ")
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        let text = term(value, Code::BadQuestion, "a question")?;
        let bad = |hint: String| {
            value.error(Code::BadQuestion, format!("{} is not a question", quote(&text))).hint(hint)
        };
        let first = text.split([' ', '(', '[']).next().unwrap_or_default();
        let (number, rest) = self.family_of(&text).ok_or_else(|| bad(suggest(first, self.names.iter())))?;
        let (family, machine) = (&self.families[number], &mut *lock(&self.machine));
        match family.choose(&self.spelling.items(rest).map_err(bad)?, machine, &self.spelling)? {
            Ok(choice) => {
                let asked = self.priced(number, choice, machine)?;
                Ok(Question::new(Asked { written: Some(text.trim().into()), ..asked }))
            }
            Err(misfit) => Err(bad(family.explain(misfit, machine, &self.spelling))),
        }
    }

    fn outcomes(&self, question: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        let Some(question) = question else { return Ok(Vec::new()) };
        // An outcome that is spelt like a key of a node is written after `is`.
        let after_is = |hint| match text.strip_prefix("is ") {
            Some(rest) => self.outcome(question.get(), rest.trim().trim_matches('\'')),
            None => Err(hint),
        };
        self.outcome(question.get(), text).or_else(after_is).map(|outcome| vec![outcome])
    }

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        let text = term(value, Code::BadAnswer, "an answer")?;
        self.find(self.cases.answers(), &text).map(Answer::from).map_err(|hint| {
            let error = value.error(Code::BadAnswer, format!("no case has the answer {}", quote(&text)));
            let asks = self.family_of(&text).is_some_and(|(_, rest)| rest.len() < text.len());
            error.hint(if asks { "to ask a question, write `ask:` before it".to_owned() } else { hint })
        })
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        self.find(&self.cases.all, text).map_err(|hint| format!("{} is not a case; {hint}", quote(text)))
    }

    fn owns(&self, word: &str) -> bool {
        match self.hit {
            Some(_) => self.question(&Value::typed(word)).is_ok(),
            None => self.find(self.cases.answers(), word).is_ok(),
        }
    }

    fn show_question(&self, question: &Question) -> String {
        let Asked { family, arguments, .. } = question.get();
        self.families[*family].show(arguments, &self.spelling)
    }

    fn label_question(&self, question: &Question) -> String {
        question.get::<Asked>().written.as_deref().map_or_else(|| self.show_question(question), str::to_owned)
    }

    /// A run of numbers is named by its ends.
    fn label_cases(&self, cases: &[Case]) -> Option<String> {
        let numbers = cases.iter().map(|&case| self.show_case(case).parse::<i64>().ok());
        match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(run @ [low, _, .., high]) if run.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) => {
                Some(format!("{low} to {high}"))
            }
            _ => (cases.len() <= 6).then(|| self.show_cases(cases)),
        }
    }

    fn show_outcome(&self, question: &Question, outcome: Outcome) -> String {
        self.families[question.get::<Asked>().family].outcomes.show(outcome, &self.spelling)
    }

    fn show_answer(&self, answer: &Answer) -> Vec<String> {
        vec![self.spelling.show(&self.cases.answers().datum(&lock(&self.machine), answer.number()))]
    }

    fn show_case(&self, case: Case) -> String {
        self.spelling.show(&self.cases.all.datum(&lock(&self.machine), case))
    }
}
