//! Tokens to a tree, with a function for each of Python's ranks of precedence, the loosest first.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Span;
use oddball_base::text::{counted, quote};

use crate::advice::{unexpected, unknown_function};
use crate::datum::Datum;
use crate::lex::{Sort, Token, mistake};
use crate::syntax::{
    Comprehension, Expr, FUNCTIONS, Function, Loop, METHODS, Node, Operator, Relation, Signature,
};

const DEEPEST: usize = 64;

type Parsed = Result<Expr, Diagnostic>;

/// `tokens` close with the end. A whole expression may also be `A..B`.
pub fn parse(tokens: &[Token]) -> Parsed {
    let mut parser = Parser { tokens, at: 0, depth: 0 };
    let mut expr = parser.sequence("")?;
    if parser.eat("..") {
        let last = parser.expression()?;
        let (start, one) = (expr.span, Expr::int(1, last.span));
        let stop = parser.since(last.span, Node::Arithmetic(last.into(), vec![(Operator::Add, one)]));
        expr = parser.since(start, Node::Call(Function::Range, vec![expr, stop]));
    }
    if parser.peek().sort == Sort::End {
        Ok(expr)
    } else {
        Err(unexpected(parser.peek(), "an operator or the end"))
    }
}

struct Parser<'t> {
    tokens: &'t [Token<'t>],
    at: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> Token<'t> {
        self.tokens[self.at]
    }

    /// The end is the symbol that has no text.
    fn sees(&self, symbol: &str) -> bool {
        matches!(self.peek().sort, Sort::Symbol | Sort::End) && self.peek().text == symbol
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let seen = self.sees(symbol);
        self.at += usize::from(seen);
        seen
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Diagnostic> {
        if self.eat(symbol) { Ok(()) } else { Err(unexpected(self.peek(), &quote(symbol))) }
    }

    fn since(&self, start: Span, node: Node) -> Expr {
        Expr::new(node, Span { end: self.tokens[self.at - 1].span.end.max(start.end), ..start })
    }

    fn deepen(&mut self) -> Result<(), Diagnostic> {
        self.depth += 1;
        if self.depth <= DEEPEST {
            return Ok(());
        }
        let what = format!("the expression is nested more than {DEEPEST} deep");
        Err(Diagnostic::too_large(what, "name its parts under `let`").at(self.peek().span))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        let depth = self.depth;
        self.deepen()?;
        parse(self).inspect(|_| self.depth = depth)
    }

    /// What stands before `close`: one expression, several with commas, or a comprehension.
    fn sequence(&mut self, close: &str) -> Parsed {
        let (start, mut items) = (self.peek().span, Vec::new());
        while !self.sees(close) || close.is_empty() && items.is_empty() {
            let item = self.expression()?;
            if items.is_empty() && !close.is_empty() && self.sees("for") {
                return self.comprehension(item, close == ")");
            }
            let goes_on = self.eat(",");
            if items.is_empty() && !goes_on && close != "]" {
                return Ok(item);
            }
            items.push(item);
            if !goes_on {
                break;
            }
        }
        Ok(self.since(start, Node::List(items)))
    }

    fn comprehension(&mut self, element: Expr, is_lazy: bool) -> Parsed {
        let (depth, mut loops) = (self.depth, Vec::new());
        while self.eat("for") {
            self.deepen()?;
            let target = self.targets()?;
            self.expect("in")?;
            let (source, mut conditions) = (self.disjunction()?, Vec::new());
            while self.eat("if") {
                conditions.push(self.disjunction()?);
            }
            loops.push(Loop { target, source, conditions, steps: 1 });
        }
        self.depth = depth;
        Ok(self.since(element.span, Node::Comprehension(Comprehension { element, loops, is_lazy }.into())))
    }

    fn targets(&mut self) -> Parsed {
        let (start, mut targets) = (self.peek().span, vec![self.target()?]);
        if !self.sees(",") {
            return Ok(targets.remove(0));
        }
        while self.eat(",") && !self.sees("in") && !self.sees(")") {
            targets.push(self.target()?);
        }
        Ok(self.since(start, Node::List(targets)))
    }

    fn target(&mut self) -> Parsed {
        let token = self.peek();
        if self.eat("(") {
            let targets = self.nested(Self::targets)?;
            return self.expect(")").map(|()| targets);
        }
        if token.sort != Sort::Word {
            return Err(unexpected(self.peek(), "a name"));
        }
        self.at += 1;
        Ok(Expr::new(Node::Word(token.text.into()), token.span))
    }

    fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            let value = parser.disjunction()?;
            if !parser.eat("if") {
                return Ok(value);
            }
            let condition = parser.disjunction()?;
            parser.expect("else")?;
            let other = parser.expression()?;
            Ok(parser.since(value.span, Node::If([condition, value, other].into())))
        })
    }

    fn disjunction(&mut self) -> Parsed {
        self.logic("or", |parser| parser.logic("and", Self::negation))
    }

    fn logic(&mut self, word: &str, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let first = operand(self)?;
        if !self.sees(word) {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.since(operands[0].span, Node::Logic { stops_at: word == "or", operands }))
    }

    fn negation(&mut self) -> Parsed {
        use Relation::*;
        let start = self.peek().span;
        if self.eat("not") {
            return self.nested(Self::negation).map(|operand| self.since(start, Node::Not(operand.into())));
        }
        let relations = [("==", Equal), ("!=", Unequal), ("<", Less), ("<=", AtMost), (">", Greater)];
        let relations = [&relations[..], &[(">=", AtLeast), ("in", In), ("not", NotIn)]].concat();
        self.chain(&relations, Self::sum, Node::Comparison)
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::term, Node::Arithmetic)
    }

    fn term(&mut self) -> Parsed {
        use Operator::*;
        let operators = [("*", Multiply), ("/", Divide), ("//", FloorDivide), ("%", Remainder)];
        self.chain(&operators, Self::factor, Node::Arithmetic)
    }

    fn chain<T: Copy>(
        &mut self,
        links: &[(&str, T)],
        operand: fn(&mut Self) -> Parsed,
        node: fn(Box<Expr>, Vec<(T, Expr)>) -> Node,
    ) -> Parsed {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(&(symbol, link)) = links.iter().find(|(symbol, _)| self.eat(symbol)) {
            if symbol == "not" {
                self.expect("in")?;
            }
            rest.push((link, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.since(first.span, node(first.into(), rest)) })
    }

    /// `-x` is `0 - x`.
    fn factor(&mut self) -> Parsed {
        let start = self.peek().span;
        let (left, operator) = match () {
            () if self.eat("-") => (Expr::int(0, start), Operator::Subtract),
            () if self.eat("+") => (Expr::int(0, start), Operator::Add),
            () => match self.primary()? {
                base if self.eat("**") => (base, Operator::Power),
                primary => return Ok(primary),
            },
        };
        let right = self.nested(Self::factor)?;
        Ok(self.since(start, Node::Arithmetic(left.into(), vec![(operator, right)])))
    }

    fn primary(&mut self) -> Parsed {
        let (depth, start, mut expr) = (self.depth, self.peek().span, self.atom()?);
        loop {
            let node = match () {
                () if self.eat("[") => self.subscript(expr)?,
                () if self.eat(".") => self.call(METHODS, Some(expr))?,
                () => break,
            };
            expr = self.since(start, node);
            self.deepen()?;
        }
        self.depth = depth;
        Ok(expr)
    }

    fn subscript(&mut self, list: Expr) -> Result<Node, Diagnostic> {
        let mut bounds = [None, None, None];
        let mut colons = 0;
        loop {
            if !self.sees(":") && (colons == 0 || !self.sees("]")) {
                bounds[colons] = Some(self.expression()?);
            }
            if colons == 2 || !self.eat(":") {
                break;
            }
            colons += 1;
        }
        self.expect("]")?;
        Ok(match bounds {
            [Some(index), ..] if colons == 0 => Node::Index([list, index].into()),
            bounds => Node::Slice(list.into(), bounds.into()),
        })
    }

    fn atom(&mut self) -> Parsed {
        let token = self.peek();
        let node = match (token.sort, token.text) {
            (Sort::Word, _) if self.tokens[self.at + 1].text == "(" => {
                return self.call(FUNCTIONS, None).map(|call| self.since(token.span, call));
            }
            (Sort::Word, word) => Node::Word(word.into()),
            (Sort::Number, _) => Node::Literal(token.number()?),
            (Sort::Quoted, name) => Node::Literal(Datum::Name(name.into())),
            (_, word @ ("True" | "False")) => Node::Literal(Datum::Bool(word == "True")),
            (_, open @ ("(" | "[")) => {
                self.at += 1;
                let close = if open == "(" { ")" } else { "]" };
                let inner = self.sequence(close)?;
                self.expect(close)?;
                return Ok(if matches!(inner.node, Node::Word(_)) {
                    inner
                } else {
                    self.since(token.span, inner.node)
                });
            }
            _ => return Err(unexpected(self.peek(), "a value")),
        };
        self.at += 1;
        Ok(Expr::new(node, token.span))
    }

    fn call(&mut self, known: &[Signature], object: Option<Expr>) -> Result<Node, Diagnostic> {
        let Token { text: name, span, .. } = self.peek();
        let Some(&(_, function, least, most)) = known.iter().find(|signature| signature.0 == name) else {
            return Err(unknown_function(self.peek(), known, object.is_some()));
        };
        self.at += 1;
        self.expect("(")?;
        let (mut arguments, mut repeat) = (Vec::new(), None);
        while !self.sees(")") && repeat.is_none() {
            let is_repeat = self.peek().text == "repeat" && self.tokens[self.at + 1].text == "=";
            if is_repeat && function == Function::Product {
                self.at += 2;
                repeat = Some(self.expression()?);
            } else {
                let argument = self.expression()?;
                if arguments.is_empty() && self.sees("for") {
                    arguments.push(self.comprehension(argument, true)?);
                    break;
                }
                arguments.push(argument);
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        if !(least..=most).contains(&arguments.len()) {
            let bound = if arguments.len() < least { ("at least", least) } else { ("at most", most) };
            let (takes, given) = (counted(bound.1, "argument"), arguments.len());
            return Err(mistake(span, format!("`{name}` takes {} {takes}, and has {given}", bound.0))
                .hint("it is called as in Python; a list goes in brackets"));
        }
        let repeat = (function == Function::Product).then(|| repeat.unwrap_or(Expr::int(1, span)));
        Ok(Node::Call(function, object.into_iter().chain(arguments).chain(repeat).collect()))
    }
}
