//! Values, the memory that holds their parts, and the meter of their work.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::limits;
use oddball_base::number::Number;
use rustc_hash::FxHashMap;

use crate::datum::Datum;

/// The most steps that an evaluation can have in hand: about a second.
pub const MOST_STEPS: u64 = 100_000_000;
/// 256 MB.
const MOST_CELLS: u64 = 1 << 24;

pub type Evaluated<T = Value> = Result<T, Diagnostic>;

/// Every payload is one word, so that a value is passed in two registers.
#[derive(Clone, Copy)]
pub enum Value {
    Int(i64),
    /// 0 or 1.
    Bool(i64),
    /// Any other number, as the halves of its numerator and denominator.
    Ratio(Cells),
    /// A cell for each letter.
    Name(Cells),
    List(Cells),
    /// A list of consecutive numbers, which takes no cells: its start is the first number.
    Range(Cells),
}

/// A start and a length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cells(u64);

impl Cells {
    pub fn new(start: usize, len: usize) -> Self {
        Self((start as u64) << 32 | len as u64)
    }

    pub fn start(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn len(self) -> usize {
        self.0 as u32 as usize
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Bool(holds.into())
    }
}

impl Value {
    pub fn is_true(self) -> bool {
        match self {
            Self::Int(int) | Self::Bool(int) => int != 0,
            Self::Ratio(_) => true,
            Self::Name(cells) | Self::List(cells) | Self::Range(cells) => cells.len() > 0,
        }
    }

    /// As in Python, a name is also the sequence of its letters.
    #[inline]
    pub fn len(self) -> Evaluated<usize> {
        match self {
            Self::Name(cells) | Self::List(cells) | Self::Range(cells) => Ok(cells.len()),
            _ => Err(self.is_not("a list")),
        }
    }

    #[inline]
    pub fn int(self) -> Evaluated<i64> {
        if let Self::Int(int) | Self::Bool(int) = self { Ok(int) } else { Err(self.is_not("a whole number")) }
    }

    #[inline]
    pub fn is(self, int: i64) -> bool {
        matches!(self, Self::Int(own) | Self::Bool(own) if own == int)
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::List(_) | Self::Range(_))
    }

    pub fn sort(self) -> &'static str {
        match self {
            Self::Int(_) | Self::Bool(_) => "a number",
            Self::Ratio(_) => "a fraction or a number beyond 2^63",
            Self::Name(_) => "a name",
            Self::List(_) | Self::Range(_) => "a list",
        }
    }

    #[cold]
    pub fn is_not(self, wanted: &str) -> Diagnostic {
        failure(format!("expected {wanted}, found {}", self.sort()))
    }
}

#[cold]
pub fn failure(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadExpression, message)
}

#[derive(Default)]
pub struct Heap {
    pub cells: Vec<Value>,
    /// The items of lists in the making, and the arguments of calls.
    pub stack: Vec<Value>,
    /// The cells are never cut back below this.
    pub floor: usize,
    pub steps_left: u64,
    /// For long lists below the floor, the first place of each hash; and how many items those lists have.
    pub lookups: FxHashMap<Cells, FxHashMap<u32, u32>>,
    pub looked_up: usize,
    /// The value that was flattened last.
    words: Vec<i64>,
}

impl Heap {
    #[inline]
    pub fn pay(&mut self, steps: u64) -> Evaluated<()> {
        #[cold]
        fn refusal() -> Diagnostic {
            let what = "the expression takes more than 100 million steps";
            Diagnostic::too_large(what, "loop over less, or make the puzzle smaller")
        }
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(refusal)?;
        Ok(())
    }

    /// Pays for cells that are about to be filled.
    #[inline]
    pub fn reserve(&mut self, cells: u64) -> Evaluated<()> {
        #[cold]
        fn refusal() -> Diagnostic {
            let what = "the lists would hold more than 16 million values";
            Diagnostic::too_large(what, "make shorter lists, or the puzzle smaller")
        }
        let used = (self.cells.len() + self.stack.len()) as u64;
        if used.saturating_add(cells) > MOST_CELLS { Err(refusal()) } else { self.pay(cells) }
    }

    /// Makes a list of what the stack holds above `base`.
    #[inline]
    pub fn gather(&mut self, base: usize) -> Evaluated {
        let cells = Cells::new(self.cells.len(), self.stack.len() - base);
        self.reserve(cells.len() as u64)?;
        self.cells.extend(self.stack.drain(base..));
        Ok(Value::List(cells))
    }

    /// Makes a list of `len` items.
    #[inline]
    pub fn fill(&mut self, len: usize, item: impl Fn(&Self, usize) -> Value) -> Evaluated<Cells> {
        self.reserve(len as u64)?;
        let cells = Cells::new(self.cells.len(), len);
        (0..len).for_each(|index| self.cells.push(item(self, index)));
        Ok(cells)
    }

    /// `index` is below the length of `list`.
    #[inline]
    pub fn item(&self, list: Value, index: usize) -> Value {
        match list {
            Value::List(cells) => self.cells[cells.start() + index],
            Value::Range(cells) => Value::Int(i64::from(cells.start() as i32) + index as i64),
            Value::Name(cells) => Value::Name(Cells::new(cells.start() + index, 1)),
            number => number,
        }
    }

    pub fn number(&self, value: Value) -> Evaluated<Number> {
        let half = |cells, index| self.item(Value::List(cells), index).int().map(i128::from);
        let whole =
            |cells, index| Ok(half(cells, index)? << 64 | half(cells, index + 1)? & i128::from(u64::MAX));
        match value {
            Value::Int(int) | Value::Bool(int) => Ok(i128::from(int).into()),
            Value::Ratio(cells) => Ok(Number::new_raw(whole(cells, 0)?, whole(cells, 2)?)),
            _ => Err(value.is_not("a number")),
        }
    }

    pub fn store(&mut self, number: Number) -> Evaluated {
        let (above, below) = number.into_raw();
        if let (Ok(int), 1) = (above.try_into(), below) {
            return Ok(Value::Int(int));
        }
        let halves = [above >> 64, above, below >> 64, below];
        self.fill(4, |_, index| Value::Int(halves[index] as i64)).map(Value::Ratio)
    }

    pub fn import(&mut self, datum: &Datum) -> Evaluated {
        match datum {
            &Datum::Int(int) => Ok(Value::Int(int)),
            &Datum::Bool(holds) => Ok(holds.into()),
            Datum::Ratio(number) => self.store(**number),
            Datum::Name(name) => {
                let letters: Vec<u32> = name.chars().map(u32::from).collect();
                self.fill(letters.len(), |_, index| Value::Int(letters[index].into())).map(Value::Name)
            }
            Datum::List(items) => {
                let base = self.stack.len();
                for item in items {
                    self.import(item).map(|item| self.stack.push(item))?;
                }
                self.gather(base)
            }
        }
    }

    pub fn export(&mut self, value: Value) -> Evaluated<Datum> {
        self.flatten(value)?;
        Ok(self.datum(value))
    }

    /// `value` has been flattened, which bounds its size and depth.
    pub fn datum(&self, value: Value) -> Datum {
        match value {
            Value::Int(int) => Datum::Int(int),
            Value::Bool(int) => Datum::Bool(int != 0),
            Value::Ratio(_) => self.number(value).unwrap_or_default().into(),
            Value::Name(cells) => {
                let letter = |index| char::from_u32(self.item(Value::List(cells), index).int().ok()? as u32);
                Datum::Name((0..cells.len()).filter_map(letter).collect())
            }
            Value::List(cells) | Value::Range(cells) => {
                Datum::List((0..cells.len()).map(|index| self.datum(self.item(value, index))).collect())
            }
        }
    }

    /// The value as words, which are the same exactly if the values are equal.
    #[inline]
    pub fn flatten(&mut self, value: Value) -> Evaluated<&[i64]> {
        self.words.clear();
        self.add_words(value, 0).map(|()| &self.words[..])
    }

    /// The four lowest words are marks, which tell what follows.
    fn add_words(&mut self, value: Value, depth: usize) -> Evaluated<()> {
        let (mark, list) = match value {
            Value::Int(int) | Value::Bool(int) => {
                self.words.extend((int < i64::MIN + 4).then_some(i64::MIN));
                self.words.push(int);
                return Ok(());
            }
            Value::Ratio(cells) => (1, Value::List(cells)),
            Value::Name(cells) => (2, Value::List(cells)),
            list => (3, list),
        };
        let len = self.enter(list, depth)?;
        if self.words.len().saturating_add(len) > 100_000 {
            let what = "a case, an answer, an argument or an outcome holds more than 100,000 values";
            return Err(Diagnostic::too_large(what, "make it a shorter list"));
        }
        self.words.extend([i64::MIN + mark, len as i64]);
        (0..len).try_for_each(|index| self.add_words(self.item(list, index), depth + 1))
    }

    /// Pays for a pass over a list that lies `depth` deep in another.
    #[inline]
    pub fn enter(&mut self, list: Value, depth: usize) -> Evaluated<usize> {
        if depth >= limits::NESTING / 2 {
            return Err(Diagnostic::too_large("lists are nested more than 64 deep", "make flatter lists"));
        }
        self.pay(2 * list.len()? as u64).and(list.len())
    }
}
