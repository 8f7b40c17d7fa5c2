//! The settings that hold expressions, compiled. Nothing is evaluated yet, and mistakes are reported together.

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::{Entry, Fields, Value};
use oddball_base::text::{Names, keyword, quote, suggest};
use oddball_expr::{Compiler, Expr, Machine, Origin, Role, Survey, Variables, is_word};
use oddball_rules::Settings;

use super::domains::{Domains, Variable};
use super::outcomes::Outcomes;
use super::questions::Family;

const MOST_ERRORS: usize = 200;
const QUESTION_KEYS: &[&[&str]] =
    &[&["with"], &["where"], &["cost"], &["outcome"], &["outcomes"], &["odds"], &["then"], &["note"]];

pub struct Compiled {
    pub machine: Machine,
    /// The names that stand as values.
    pub literals: Names,
    pub hidden: Domains,
    pub answer: Option<Expr>,
    pub any_answer: Option<Expr>,
    pub weight: Option<Expr>,
    pub families: Vec<Family>,
}

struct Reader {
    compiler: Compiler,
    errors: Vec<Diagnostic>,
}

/// An entry of `questions`, taken apart.
struct Written<'d> {
    entry: &'d Entry,
    fields: Fields<'d>,
    with: &'d [Entry],
    outcomes: &'d [Entry],
}

pub fn compile(settings: &mut Settings) -> Result<Compiled, Error> {
    settings.require("hidden", "{x: 1..10}");
    settings.require("questions", "{below: {with: {y: 1..10}, outcome: x < y}}");
    let mut reader =
        Reader { compiler: Compiler::new(Machine::new(settings.source.clone())), errors: Vec::new() };

    // Every name is declared first, as a `let` may use any.
    let hidden = reader.some_entries(settings.get("hidden"), "x: 1..10");
    hidden.iter().for_each(|entry| reader.declare(entry));
    let all_hidden = reader.slots(hidden);
    reader.compiler.hidden = all_hidden;
    let questions =
        reader.some_entries(settings.get("questions"), "below: {with: {y: 1..10}, outcome: x < y}");
    let written: Vec<Written> = questions.iter().map(|entry| reader.take_apart(entry)).collect();
    let lets = reader.entries(settings.get("let"), "n: 10");
    lets.iter().for_each(|entry| reader.declare_let(entry));
    reader.check(settings)?;

    for entry in lets {
        let parsed = reader.compiler.parse(&entry.value, Role::Let);
        reader.keep(parsed).into_iter().for_each(|parsed| reader.compiler.define(parsed));
    }
    reader.check(settings)?;

    let hidden = reader.domains(hidden, settings.get("where"));
    let [answer, any_answer, weight] = ["answer", "any answer", "weight"]
        .map(|name| reader.expression(settings.get(name)?, Role::Other, all_hidden));
    let mut families: Vec<_> = written.iter().filter_map(|written| reader.family(written)).collect();
    reader.check(settings)?;
    reader.compiler.check_unused()?;
    let Compiler { mut machine, literals, mut slips, .. } = reader.compiler;
    let is_moved = |slot| families.iter().flat_map(|family| &family.then).any(|moved| moved.slot == slot);
    let is_open_ended =
        hidden.variables.iter().any(|own| is_moved(own.slot) && own.is_only_a_start(&mut machine));
    let mut survey = Survey::new(&machine.heap);
    hidden.survey(&mut survey, Origin::Hidden);
    if weight.is_none() && slips.is_empty() {
        hidden.variables.iter().for_each(|variable| survey.check_repeats(&variable.domain));
    }
    answer.iter().chain(&any_answer).chain(&weight).for_each(|expr| drop(survey.value(expr)));
    for Family { parameters, cost, outcomes, then, .. } in &mut families {
        parameters.survey(&mut survey, Origin::Chosen);
        cost.iter().for_each(|cost| drop(survey.value(cost)));
        outcomes.survey(&mut survey);
        then.iter().for_each(|moved| drop(survey.value(&moved.domain)));
    }
    // A slip in a domain would bring on others wherever its variable is used. And one that is only a start does not
    // say what its variable can hold.
    if slips.is_empty() && !is_open_ended {
        slips = survey.slips();
    }
    slips.into_iter().take(MOST_ERRORS).for_each(|slip| settings.doubt(slip));
    Ok(Compiled { machine, literals, hidden, answer, any_answer, weight, families })
}

/// The entries of a mapping, none of whose keys comes twice.
pub fn entries<'d>(value: &'d Value, example: &str) -> Result<&'d [Entry], Diagnostic> {
    let Some(entries) = value.as_map().or(value.is_empty().then_some(&[])) else {
        let error = value.error(Code::BadPuzzle, "expected a mapping");
        return Err(error.hint(format!("write entries such as `{example}`, indented below it")));
    };
    let mut keys = Names::default();
    for (index, entry) in entries.iter().enumerate() {
        match keys.intern(entry.key.trim()) as usize {
            _ if entry.value.is_empty() => {
                let error = entry.error(Code::BadPuzzle, format!("{} has no value", quote(&entry.key)));
                return Err(error.hint(format!("write it like `{example}`")));
            }
            first if first < index => return Err(entry.repeats(entries[first].key_span)),
            _ => {}
        }
    }
    Ok(entries)
}

impl Reader {
    fn check(&mut self, settings: &mut Settings) -> Result<(), Error> {
        settings.findings.extend(self.errors.drain(..).take(MOST_ERRORS));
        settings.check()
    }

    fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    fn entries<'d>(&mut self, value: Option<&'d Value>, example: &str) -> &'d [Entry] {
        value.and_then(|value| self.keep(entries(value, example))).unwrap_or_default()
    }

    fn some_entries<'d>(&mut self, value: Option<&'d Value>, example: &str) -> &'d [Entry] {
        if let Some(value) =
            value.filter(|value| value.is_empty() || value.as_map().is_some_and(<[_]>::is_empty))
        {
            let error = value.error(Code::BadPuzzle, "this needs at least one entry");
            self.errors.push(error.hint(format!("write one such as `{example}`")));
        }
        self.entries(value, example)
    }

    /// Whether the key of `entry` can be a name, unless it is `taken` already.
    fn is_free(&mut self, entry: &Entry, taken: Variables) -> bool {
        let (name, slot) = (quote(&entry.key), self.compiler.variables.find_exact(&entry.key));
        let (problem, hint) = match slot {
            _ if !is_word(&entry.key) => {
                ("cannot be a name", "use letters, digits and `_`, and none of Python's keywords")
            }
            Some(slot) if taken >> slot & 1 == 1 => {
                ("is already the name of a variable", "rename one of the two")
            }
            _ => return true,
        };
        self.errors.push(entry.error(Code::BadPuzzle, format!("{name} {problem}")).hint(hint));
        false
    }

    /// Parameters of one name share a slot, so that a `let` can serve several questions.
    fn declare(&mut self, entry: &Entry) {
        let variables = &self.compiler.variables;
        if variables.len() == Variables::BITS && variables.find_exact(&entry.key).is_none() {
            let error = Diagnostic::too_large(
                "there are more than 128 variables and parameters",
                "make some one list",
            );
            self.errors.push(error.at(entry.key_span));
        } else if self.is_free(entry, self.compiler.hidden) {
            self.compiler.variables.intern(&entry.key);
        }
    }

    fn declare_let(&mut self, entry: &Entry) {
        if self.is_free(entry, Variables::MAX) {
            self.compiler.let_names.intern(&entry.key);
        }
    }

    fn slots(&self, entries: &[Entry]) -> Variables {
        entries
            .iter()
            .filter_map(|entry| self.compiler.variables.find_exact(&entry.key))
            .fold(0, |all, slot| all | 1 << slot)
    }

    fn take_apart<'d>(&mut self, entry: &'d Entry) -> Written<'d> {
        let before = self.errors.len();
        let own = self.entries(Some(&entry.value), "outcome: x < y");
        let fields = Fields::read(own, QUESTION_KEYS, &mut self.errors);
        let with = self.entries(fields.get("with"), "y: 1..10");
        let outcomes = self.some_entries(fields.get("outcomes").or(fields.get("odds")), "below: x < y");
        with.iter().for_each(|parameter| self.declare(parameter));
        let problem = match (fields.get("outcome"), fields.get("outcomes").or(fields.get("odds"))) {
            _ if fields.get("odds").and(fields.get("outcome").or(fields.get("outcomes"))).is_some() => {
                Some("has both `odds` and outcomes")
            }
            _ if entry.key.trim().is_empty() => Some("has no name"),
            (None, None) => Some("has neither `outcome` nor `outcomes`"),
            (Some(_), Some(_)) => Some("has both `outcome` and `outcomes`"),
            _ => None,
        };
        if let Some(problem) = problem.filter(|_| self.errors.len() == before) {
            let error = entry.error(Code::BadPuzzle, format!("the question {} {problem}", quote(&entry.key)));
            self.errors.push(
                error.hint("give it an expression as `outcome`, or names with conditions as `outcomes`"),
            );
        }
        Written { entry, fields, with, outcomes }
    }

    fn expression(&mut self, value: &Value, role: Role, known: Variables) -> Option<Expr> {
        if self.errors.len() >= MOST_ERRORS {
            return None;
        }
        let compiled =
            self.compiler.parse(value, role).and_then(|parsed| self.compiler.compile(parsed, known));
        self.keep(compiled)
    }

    fn domains(&mut self, entries: &[Entry], condition: Option<&Value>) -> Domains {
        let variable = |(index, entry): (usize, &Entry)| {
            let slot = self.compiler.variables.find_exact(&entry.key)? as usize;
            let domain = self.expression(&entry.value, Role::Domain, self.slots(&entries[..index]))?;
            Some(Variable { name: entry.key.to_string(), slot, domain })
        };
        let variables = entries.iter().enumerate().filter_map(variable).collect();
        let condition =
            condition.and_then(|condition| self.expression(condition, Role::Other, self.slots(entries)));
        Domains { variables, condition }
    }

    fn family(&mut self, Written { entry, fields, with, outcomes }: &Written) -> Option<Family> {
        let (parameters, own) = (self.domains(with, fields.get("where")), self.slots(with));
        let cost = fields.get("cost").and_then(|cost| self.expression(cost, Role::Other, own));
        let known = own | self.compiler.hidden;
        let outcomes = match fields.get("outcome") {
            Some(outcome) => Outcomes::computed(self.expression(outcome, Role::Other, known)?),
            None => {
                let (names, conditions) = (
                    outcomes.iter().map(|entry| entry.key.trim()).collect(),
                    self.conditions(outcomes, known),
                );
                match fields.entry("odds") {
                    Some(odds) => Outcomes::named(names, conditions, odds.key_span).by_chance(),
                    None => Outcomes::named(names, conditions, fields.entry("outcomes")?.key_span),
                }
            }
        };
        let then = self.entries(fields.get("then"), "x: \"[x - 1, x + 1]\"");
        let then = then.iter().filter_map(|entry| self.moved(entry, known)).collect();
        Some(Family {
            then,
            name: entry.key.trim().to_owned(),
            span: entry.key_span,
            parameters,
            cost,
            outcomes,
            fatal: Vec::new(),
        })
    }

    /// An entry of `then`.
    fn moved(&mut self, entry: &Entry, known: Variables) -> Option<Variable> {
        let Compiler { variables, hidden, .. } = &self.compiler;
        let is_hidden = |slot: &u32| hidden >> slot & 1 == 1;
        let Some(slot) = variables.find_exact(&entry.key).filter(is_hidden) else {
            let error =
                entry.error(Code::BadPuzzle, format!("{} is not a hidden variable", quote(&entry.key)));
            let names = (0..variables.len()).filter(is_hidden).map(|slot| variables.name(slot));
            self.errors.push(error.hint(suggest(&entry.key, names)));
            return None;
        };
        let role = if entry.value.as_list().is_some() { Role::Domain } else { Role::Other };
        Some(Variable {
            name: entry.key.to_string(),
            slot: slot as usize,
            domain: self.expression(&entry.value, role, known)?,
        })
    }

    fn conditions(&mut self, outcomes: &[Entry], known: Variables) -> Vec<Expr> {
        let mut conditions = Vec::new();
        for (index, Entry { key, value, .. }) in outcomes.iter().enumerate() {
            match value.as_text().is_some_and(|text| keyword(text) == "else") {
                false if keyword(key) == "else" && value.as_text().is_some_and(is_word) => {
                    let error = value.error(Code::BadPuzzle, "the name of an outcome goes before the colon");
                    self.errors.push(error.hint(format!("write `{}: else`", value.as_untrimmed_text())));
                }
                false => conditions.extend(self.expression(value, Role::Other, known)),
                true if index + 1 == outcomes.len() => {}
                true => {
                    let error = value.error(Code::BadPuzzle, "no outcome after `else` can come up");
                    self.errors.push(error.hint("move it to the end"));
                }
            }
        }
        conditions
    }
}
