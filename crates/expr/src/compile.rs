//! Gives each name of an expression its meaning, and marks the parts whose values are worth keeping.
//!
//! A `let` name stands for its expression at the place where it is used. It is compiled once and shared, unless it
//! takes a variable from a comprehension around that place.

use std::sync::Arc;

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Span;
use oddball_base::text::{Names, closest, quote, some_of};

use crate::datum::Datum;
use crate::heap::Value;
use crate::lex::mistake;
use crate::machine::Machine;
use crate::syntax::{Comprehension, Expr, FUNCTIONS, Kept, Node, Variables};

const DEEPEST: usize = 200;
const MOST_NODES: usize = 1_000_000;
const MOST_LOCALS: usize = 1000;

pub struct Compiler {
    pub machine: Machine,
    /// The puzzle's variables, by slot.
    pub variables: Names,
    /// Those that change with each evaluation, so that keeping what depends on them does not pay.
    pub hidden: Variables,
    /// Every name in quotes or in a list.
    pub literals: Names,
    pub let_names: Names,
    /// What has a meaning, but hardly the intended one.
    pub slips: Vec<Diagnostic>,
    /// How much text has been parsed.
    pub(super) bytes: usize,
    lets: Vec<Let>,
    known: Variables,
    /// The variables of the comprehensions around. The `let` in hand sees the first `outer` of them last.
    locals: Vec<(Box<str>, usize)>,
    outer: usize,
    nodes: usize,
}

struct Let {
    parsed: Expr,
    shared: Option<(Expr, Uses)>,
    is_open: bool,
    is_used: bool,
}

#[derive(Clone, Copy)]
struct Uses {
    variables: Variables,
    /// The first of the locals.
    local: usize,
    height: usize,
}

impl Uses {
    const NOTHING: Self = Self { variables: 0, local: usize::MAX, height: 0 };

    fn add(&mut self, part: Self) {
        self.variables |= part.variables;
        self.local = self.local.min(part.local);
        self.height = self.height.max(part.height + 1);
    }
}

impl Compiler {
    pub fn new(mut machine: Machine) -> Self {
        machine.start();
        let (variables, literals, let_names) = Default::default();
        let (lets, locals) = Default::default();
        Self {
            machine,
            variables,
            hidden: 0,
            literals,
            let_names,
            slips: Vec::new(),
            bytes: 0,
            lets,
            known: 0,
            locals,
            outer: 0,
            nodes: 0,
        }
    }

    /// Gives the next of `let_names` its expression.
    pub fn define(&mut self, parsed: Expr) {
        self.lets.push(Let { parsed, shared: None, is_open: false, is_used: false });
    }

    /// Compiles an expression in which the `known` variables may stand.
    pub fn compile(&mut self, mut expr: Expr, known: Variables) -> Result<Expr, Diagnostic> {
        (self.known, self.outer) = (known, 0);
        self.locals.clear();
        self.resolve(&mut expr, 0).map(|_| expr)
    }

    /// The mistakes in `let` names that nothing uses.
    pub fn check_unused(&mut self) -> Result<(), Diagnostic> {
        for number in 0..self.lets.len() {
            if !self.lets[number].is_used {
                let name = Node::Word(self.let_names.name(number as u32).into());
                self.compile(Expr::new(name, self.lets[number].parsed.span), Variables::MAX)?;
            }
        }
        Ok(())
    }

    fn resolve(&mut self, expr: &mut Expr, depth: usize) -> Result<Uses, Diagnostic> {
        self.nodes += 1;
        self.check_size(depth, expr.span)?;
        let (mut uses, mut steps) = (Uses::NOTHING, 1);
        match &mut expr.node {
            Node::Word(word) => {
                let word = std::mem::take(word);
                return self.word(&word, expr, depth);
            }
            Node::Literal(datum) => {
                self.note_names(datum);
                let value = self.machine.heap.import(datum).map_err(|error| error.at(expr.span))?;
                self.machine.preserve();
                expr.node = Node::Constant(value);
                return Ok(uses);
            }
            Node::Comprehension(comprehension) => (uses, steps) = self.comprehension(comprehension, depth)?,
            node => {
                for operand in node.operands() {
                    uses.add(self.resolve(operand, depth + 1)?);
                    steps += operand.steps;
                }
            }
        }
        expr.steps = steps;
        let is_lazy = matches!(&expr.node, Node::Comprehension(comprehension) if comprehension.is_lazy);
        let is_used_again = uses.variables & self.hidden == 0 || self.locals.len() > self.outer;
        if uses.local == usize::MAX && is_used_again && !is_lazy {
            self.keep(expr, &mut uses);
        }
        Ok(uses)
    }

    fn check_size(&self, depth: usize, span: Span) -> Result<(), Diagnostic> {
        if depth <= DEEPEST && self.nodes <= MOST_NODES && self.locals.len() <= MOST_LOCALS {
            return Ok(());
        }
        let what = "with its `let` names written out, the expression is too long or too deeply nested";
        Err(Diagnostic::too_large(what, "use a comprehension for what repeats").at(span))
    }

    fn note_names(&mut self, datum: &Datum) {
        match datum {
            Datum::Name(name) => drop(self.literals.intern(name)),
            Datum::List(items) => items.iter().for_each(|item| self.note_names(item)),
            _ => {}
        }
    }

    fn keep(&mut self, expr: &mut Expr, uses: &mut Uses) {
        if !matches!(expr.node, Node::Constant(_) | Node::Slot(_) | Node::Kept(_)) {
            let (number, span) = (self.machine.kept.len(), expr.span);
            let inner = std::mem::replace(expr, Expr::int(0, span));
            self.machine.kept.push(None);
            expr.node = Node::Kept(Arc::new(Kept { number, variables: uses.variables, expr: inner }));
            uses.height += 1;
        }
    }

    fn comprehension(
        &mut self,
        comprehension: &mut Comprehension,
        depth: usize,
    ) -> Result<(Uses, u32), Diagnostic> {
        let (before, mut uses) = (self.locals.len(), Uses::NOTHING);
        let depth = depth + comprehension.loops.len();
        for current in &mut comprehension.loops {
            uses.add(self.resolve(&mut current.source, depth)?);
            current.steps += self.declare(&mut current.target);
            for condition in &mut current.conditions {
                uses.add(self.resolve(condition, depth)?);
                current.steps += condition.steps;
            }
        }
        uses.add(self.resolve(&mut comprehension.element, depth)?);
        self.locals.truncate(before);
        uses.height += comprehension.loops.len();
        uses.local = if uses.local < before { uses.local } else { usize::MAX };
        let mut inner = comprehension.element.steps;
        for current in comprehension.loops.iter_mut().rev() {
            current.steps += std::mem::replace(&mut inner, current.source.steps);
        }
        Ok((uses, 1 + inner))
    }

    /// Gives each name of a loop's target a slot, and counts them.
    fn declare(&mut self, target: &mut Expr) -> u32 {
        let Node::Word(name) = &mut target.node else {
            return target.node.operands().into_iter().map(|target| self.declare(target)).sum();
        };
        self.locals.push((std::mem::take(name), self.machine.slots.len()));
        target.node = Node::Slot(self.machine.slots.len());
        self.machine.slots.push(Value::Int(0));
        1
    }

    fn word(&mut self, word: &str, expr: &mut Expr, depth: usize) -> Result<Uses, Diagnostic> {
        let local = self.locals.iter().rposition(|(name, _)| **name == *word);
        let variable = self.variables.find_exact(word).filter(|slot| self.known >> slot & 1 == 1);
        let is_inner = local.is_some_and(|local| local >= self.outer);
        match (local, variable, self.let_names.find_exact(word)) {
            (_, Some(slot), _) if !is_inner => {
                expr.node = Node::Slot(slot as usize);
                Ok(Uses { variables: 1 << slot, ..Uses::NOTHING })
            }
            (_, _, Some(number)) if !is_inner => self.expand(number as usize, expr, depth),
            (Some(local), ..) => {
                expr.node = Node::Slot(self.locals[local].1);
                Ok(Uses { local, ..Uses::NOTHING })
            }
            _ => Err(self.unknown(word, expr.span)),
        }
    }

    /// Where a loop around has the name of a variable that the `let` uses, either could be meant.
    fn expand(&mut self, number: usize, expr: &mut Expr, depth: usize) -> Result<Uses, Diagnostic> {
        let (span, uses) = (expr.span, self.substitute(number, expr, depth)?);
        let is_used =
            |name| self.variables.find_exact(name).is_some_and(|slot| uses.variables >> slot & 1 == 1);
        if let Some((name, _)) = self.locals.iter().find(|(name, _)| is_used(name))
            && self.slips.is_empty()
        {
            let (user, name) = (quote(self.let_names.name(number as u32)), quote(name));
            let message = format!("{user} uses {name}, which here could be the puzzle's or the loop's");
            self.slips.push(mistake(span, message).hint("rename one of the two"));
        }
        Ok(uses)
    }

    fn substitute(&mut self, number: usize, expr: &mut Expr, depth: usize) -> Result<Uses, Diagnostic> {
        let (span, name) = (expr.span, quote(self.let_names.name(number as u32)));
        let entry = &mut self.lets[number];
        if let Some((shared, uses)) =
            entry.shared.clone().filter(|(_, uses)| uses.variables & !self.known == 0)
        {
            *expr = Expr { span, ..shared };
            return self.check_size(depth + uses.height, span).map(|()| uses);
        }
        if entry.is_open {
            let error = mistake(span, format!("{name} is defined in terms of itself"));
            return Err(error.hint("there is no recursion; use a comprehension"));
        }
        (*expr, entry.is_open, entry.is_used) = (entry.parsed.clone(), true, true);
        let outer = std::mem::replace(&mut self.outer, self.locals.len());
        let resolved = self.resolve(expr, depth + 1);
        (self.outer, self.lets[number].is_open) = (outer, false);
        let mut uses = resolved?;
        if uses.local == usize::MAX {
            self.keep(expr, &mut uses);
            self.lets[number].shared = Some((expr.clone(), uses));
        }
        Ok(uses)
    }

    fn unknown(&self, word: &str, span: Span) -> Diagnostic {
        if let Some(slot) = self.variables.find_exact(word) {
            let hint = match self.hidden >> slot & 1 {
                1 => {
                    "a domain knows only the variables before it, and a question's `with`, `where` and `cost` know nothing hidden"
                }
                _ => "a parameter is known only in its own question, after its place under `with`",
            };
            return mistake(span, format!("{} is not known here", quote(word))).hint(hint);
        }
        let variables = self.variables.iter().zip(0..).filter(|(_, slot)| self.known >> slot & 1 == 1);
        let locals = self.locals.iter().map(|(name, _)| &**name);
        let names = locals.chain(variables.map(|(name, _)| name)).chain(self.let_names.iter());
        let hint = match closest(word, names.clone().chain(["True", "False"])) {
            _ if FUNCTIONS.iter().any(|function| function.0 == word) => {
                format!("call it, as in `{word}(...)`")
            }
            Some(near) => format!("did you mean {}?", quote(near)),
            None if names.clone().next().is_none() => {
                format!("define it under `let`, or write a name as `'{word}'`")
            }
            None => format!(
                "known here: {}; a name as a value goes in quotes, as `'{word}'`",
                some_of(names.map(quote), 12)
            ),
        };
        mistake(span, format!("unknown name {}", quote(word))).hint(hint)
    }
}
