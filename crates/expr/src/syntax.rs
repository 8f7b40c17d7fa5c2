//! The tree of an expression.

use std::sync::Arc;

use oddball_base::source::Span;

use crate::datum::Datum;
use crate::heap::Value;

/// A set of the puzzle's variables, by their slots.
pub type Variables = u128;

#[derive(Clone)]
pub struct Expr {
    pub node: Node,
    pub span: Span,
    /// The steps that one evaluation takes, loops and lists aside.
    pub steps: u32,
}

#[derive(Clone)]
pub enum Node {
    /// These two are as parsed. Compiling replaces them by the next three.
    Literal(Datum),
    Word(Box<str>),
    Constant(Value),
    Slot(usize),
    Kept(Arc<Kept>),
    List(Vec<Expr>),
    Not(Box<Expr>),
    /// `and` stops at the first operand that is false, and `or` at the first that is true.
    Logic {
        stops_at: bool,
        operands: Vec<Expr>,
    },
    /// Operators of one rank, from left to right. So a long sum makes no deep tree.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    /// The condition, and the values if it holds and if not.
    If(Box<[Expr; 3]>),
    Index(Box<[Expr; 2]>),
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    /// A method's object is its first argument, and `product`'s last is how often to repeat.
    Call(Function, Vec<Expr>),
    Comprehension(Box<Comprehension>),
}

/// An expression whose value is kept from its first use until one of its variables changes.
pub struct Kept {
    pub number: usize,
    pub variables: Variables,
    pub expr: Expr,
}

#[derive(Clone)]
pub struct Comprehension {
    pub element: Expr,
    pub loops: Vec<Loop>,
    /// Without square brackets, `any` and `all` evaluate only as many elements as they need.
    pub is_lazy: bool,
}

#[derive(Clone)]
pub struct Loop {
    /// A name, or a list of targets.
    pub target: Expr,
    pub source: Expr,
    pub conditions: Vec<Expr>,
    /// The steps of one round, up to the start of the next loop or with the element.
    pub steps: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Function {
    Abs,
    Min,
    Max,
    Sum,
    Len,
    Any,
    All,
    Sorted,
    Range,
    Zip,
    Enumerate,
    Isqrt,
    Product,
    Permutations,
    Combinations,
    Sign,
    Subsets,
    Count,
    Index,
}

impl Function {
    /// What `sum`, `any` or `all` gives for no items.
    pub fn start(self) -> Value {
        if self == Self::Sum { Value::Int(0) } else { (self == Self::All).into() }
    }
}

/// A name, with the least and the most arguments.
pub type Signature = (&'static str, Function, usize, usize);

pub const FUNCTIONS: &[Signature] = &[
    ("abs", Function::Abs, 1, 1),
    ("min", Function::Min, 1, usize::MAX),
    ("max", Function::Max, 1, usize::MAX),
    ("sum", Function::Sum, 1, 2),
    ("len", Function::Len, 1, 1),
    ("any", Function::Any, 1, 1),
    ("all", Function::All, 1, 1),
    ("sorted", Function::Sorted, 1, 1),
    ("range", Function::Range, 1, 3),
    ("zip", Function::Zip, 0, usize::MAX),
    ("enumerate", Function::Enumerate, 1, 2),
    ("isqrt", Function::Isqrt, 1, 1),
    ("product", Function::Product, 0, usize::MAX),
    ("permutations", Function::Permutations, 1, 2),
    ("combinations", Function::Combinations, 2, 2),
    ("sign", Function::Sign, 1, 1),
    ("subsets", Function::Subsets, 1, 1),
];
pub const METHODS: &[Signature] = &[("count", Function::Count, 1, 1), ("index", Function::Index, 1, 1)];

impl Expr {
    pub fn new(node: Node, span: Span) -> Self {
        Self { node, span, steps: 1 }
    }

    pub fn int(value: i64, span: Span) -> Self {
        Self::new(Node::Literal(Datum::Int(value)), span)
    }

    /// The node, whether or not its value is kept.
    pub fn inner(&self) -> &Node {
        match &self.node {
            Node::Kept(kept) => kept.expr.inner(),
            node => node,
        }
    }

    /// Whether its form shows that it never gives `True` or `False`, nor a list of just one, which is spelt alike.
    pub fn is_no_condition(&self) -> bool {
        use Function::{All, Any, Combinations, Max, Min, Permutations, Product, Sorted, Zip};
        let is_list = |operand: &Self| {
            matches!(operand.inner(), Node::List(_) | Node::Comprehension(_) | Node::Slice(..))
        };
        match self.inner() {
            Node::Call(function, _) => !matches!(
                function,
                Any | All | Min | Max | Sorted | Zip | Product | Permutations | Combinations
            ),
            Node::Arithmetic(first, rest) => !is_list(first) && !rest.iter().any(|(_, next)| is_list(next)),
            Node::List(items) => items.len() != 1,
            _ => false,
        }
    }

    pub fn is_all_subsets(&self) -> bool {
        matches!(self.inner(), Node::Call(Function::Subsets, _))
    }

    /// Whether it has one value throughout the puzzle.
    pub fn is_constant(&self) -> bool {
        matches!(&self.node, Node::Constant(_))
            || matches!(&self.node, Node::Kept(kept) if kept.variables == 0)
    }

    /// Whether its form shows that it gives only `True` or `False`. It gives up on the most tangled.
    pub fn is_condition(&self) -> bool {
        let mut pending = vec![self];
        for _ in 0..100_000 {
            let Some(expr) = pending.pop() else { return true };
            match expr.inner() {
                Node::Not(_) | Node::Comparison(..) | Node::Constant(Value::Bool(_)) => {}
                Node::Call(Function::Any | Function::All, _) => {}
                Node::Logic { operands, .. } if pending.len() < 100_000 => pending.extend(operands),
                Node::If(parts) => pending.extend(&parts[1..]),
                _ => break,
            }
        }
        false
    }
}

impl Node {
    /// The operands, but for those of a comprehension, which have scopes of their own.
    pub fn operands(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::List(operands) | Self::Logic { operands, .. } | Self::Call(_, operands) => {
                operands.iter_mut().collect()
            }
            Self::Not(operand) => vec![operand],
            Self::Arithmetic(first, rest) => {
                [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, next)| next)).collect()
            }
            Self::Comparison(first, rest) => {
                [&mut **first].into_iter().chain(rest.iter_mut().map(|(_, next)| next)).collect()
            }
            Self::If(parts) => parts.iter_mut().collect(),
            Self::Index(parts) => parts.iter_mut().collect(),
            Self::Slice(list, bounds) => {
                [&mut **list].into_iter().chain(bounds.iter_mut().flatten()).collect()
            }
            _ => Vec::new(),
        }
    }
}
