//! The names of the balls.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::text::{Names, closest, fold, plain_dashes, quote, shorten};
use oddball_rules::keywords::is_keyword;
use oddball_rules::{Settings, whole_number};

use super::Ball;

pub struct Balls {
    suspects: Group,
    spares: Group,
}

/// Numbered balls are not listed, as there may be millions.
enum Group {
    Numbered(Range<u64>),
    Named(Names),
}

const RESERVED: [&str; 9] = ["none", "heavy", "heavier", "light", "lighter", "vs", "against", "goto", "rule"];

impl Group {
    fn len(&self) -> u32 {
        match self {
            Self::Numbered(numbers) => (numbers.end - numbers.start) as u32,
            Self::Named(names) => names.len(),
        }
    }

    fn name(&self, index: u32) -> Cow<'_, str> {
        match self {
            Self::Numbered(numbers) => (numbers.start + u64::from(index)).to_string().into(),
            Self::Named(names) => names.name(index).into(),
        }
    }

    fn find(&self, name: &str, exactly: bool) -> Option<u32> {
        match self {
            Self::Numbered(numbers) => {
                number(name).filter(|n| numbers.contains(n)).map(|n| (n - numbers.start) as u32)
            }
            Self::Named(names) if exactly => names.find_exact(name),
            Self::Named(names) => names.find(name),
        }
    }

    /// A count is numbered from `first`.
    fn read(value: &Value, first: u64, least: u64) -> Result<Self, Diagnostic> {
        let numbered = |first: u64, count: u64| match first.checked_add(count) {
            Some(end) if count <= limits::CASES => Ok(Self::Numbered(first..end)),
            _ => Err(Diagnostic::too_large("the puzzle has more than 16,777,216 balls", "use fewer balls")
                .at(value.span)),
        };
        let Some(text) = value.as_text().map(plain_dashes) else {
            return Self::list(value, least);
        };
        match text
            .split_once("..")
            .or_else(|| text.split_once('-'))
            .map(|(low, high)| (low.trim(), high.trim()))
        {
            None => numbered(
                first,
                whole_number(value, least)
                    .map_err(|error| error.hint("or a range, or a list such as `[a, b, c]`"))?,
            ),
            Some((low, high)) => match (number(low).zip(number(high)), letters(low, high)) {
                (Some((low, high)), _) if low <= high => numbered(low, (high - low).saturating_add(1)),
                (_, Some(letters)) => Ok(Self::Named(letters.collect())),
                _ => Err(value
                    .error(Code::BadPuzzle, format!("{} is not a range", quote(&text)))
                    .hint("write one such as `0-11` or `A-L`")),
            },
        }
    }

    fn list(value: &Value, least: u64) -> Result<Self, Diagnostic> {
        let mut names = Names::default();
        for (item, index) in value.items().iter().zip(0..) {
            let name = item.text(Code::BadPuzzle, "a name")?;
            let problem = match () {
                () if name.is_empty() => "is empty",
                () if is_keyword(name) || RESERVED.contains(&&*fold(name)) || fold(name) == "vs." => {
                    "is a keyword"
                }
                () if plain_dashes(name).contains(|c: char| c.is_whitespace() || ",+|/-[]".contains(c))
                    || name.contains("..") =>
                {
                    "holds a separator"
                }
                () if names.intern(name) != index => "is given twice",
                () => continue,
            };
            let error = item.error(Code::BadPuzzle, format!("the name {} {problem}", quote(name)));
            return Err(error.hint("give each ball a name of its own, made of letters and digits"));
        }
        if u64::from(names.len()) < least {
            return Err(value
                .error(Code::BadPuzzle, "the list has no balls")
                .hint("write a count, such as 12"));
        }
        Ok(Self::Named(names))
    }
}

impl Balls {
    /// Any errors are left in `settings`.
    pub fn read(settings: &mut Settings) -> Self {
        settings.require("balls", "12");
        let suspects =
            settings.read("balls", |value| Group::read(value, 1, 1)).unwrap_or(Group::Numbered(0..0));
        let next = match &suspects {
            Group::Numbered(numbers) => numbers.end,
            Group::Named(names) => {
                names.iter().filter_map(number).max().unwrap_or(names.len().into()).saturating_add(1)
            }
        };
        let spares = settings.read("spares", |value| {
            let spares = Group::read(value, next, 0)?;
            match (0..spares.len())
                .map(|index| spares.name(index))
                .find(|name| suspects.find(name, true).is_some())
            {
                Some(name) => Err(value
                    .error(Code::BadPuzzle, format!("{} is both a ball and a spare", quote(name)))
                    .hint("give the spares names of their own")),
                None => Ok(spares),
            }
        });
        Self { suspects, spares: spares.unwrap_or(Group::Numbered(0..0)) }
    }

    /// How many balls may be odd.
    pub fn suspects(&self) -> u32 {
        self.suspects.len()
    }

    pub fn all(&self) -> u32 {
        self.suspects.len() + self.spares.len()
    }

    pub fn name(&self, ball: Ball) -> Cow<'_, str> {
        match ball.checked_sub(self.suspects()) {
            Some(spare) => self.spares.name(spare),
            None => self.suspects.name(ball),
        }
    }

    pub fn find(&self, name: &str) -> Option<Ball> {
        let both = |exactly| {
            (
                self.suspects.find(name, exactly),
                self.spares.find(name, exactly).map(|spare| self.suspects() + spare),
            )
        };
        let ((suspect, spare), loosely) = (both(true), || both(false));
        suspect.or(spare).or_else(|| loosely().0.xor(loosely().1))
    }

    pub fn are_single_characters(&self) -> bool {
        (0..self.all()).all(|ball| self.name(ball).chars().count() == 1)
    }

    /// The balls from `low` to `high`: by number or letter if the ends are such, and otherwise as listed.
    pub fn between(&self, low: &str, high: &str) -> Result<Vec<Ball>, String> {
        let find = |name: &str| self.find(name).ok_or_else(|| name.to_owned());
        let (first, last) = (find(low)?, find(high)?);
        match (number(low).zip(number(high)), letters(&self.name(first), &self.name(last))) {
            (Some((low, high)), _) => (low..=high).map(|number| find(&number.to_string())).collect(),
            (_, Some(letters)) => letters.map(|letter| find(&letter)).collect(),
            _ => Ok((first..=last).collect()),
        }
    }

    /// Apart by spaces, with numbered balls as a range.
    fn all_names(&self) -> String {
        let names = |group: &Group| match group {
            Group::Numbered(numbers) if group.len() > 2 => format!("{}-{}", numbers.start, numbers.end - 1),
            _ => (0..group.len()).map(|index| group.name(index)).join(" "),
        };
        format!("{} {}", names(&self.suspects), names(&self.spares)).trim_end().to_owned()
    }

    pub fn hint(&self, typed: &str) -> String {
        let names = (0..self.all().min(1000)).map(|ball| self.name(ball)).collect_vec();
        match closest(typed, names.iter().map(|name| &**name)).filter(|_| number(typed).is_none()) {
            Some(name) => format!("did you mean {}?", quote(name)),
            None => format!("the balls are {}", shorten(&self.all_names(), 200)),
        }
    }

    /// Names apart by spaces; where there are more than `most`, with runs of numbers as ranges.
    pub fn list(&self, balls: &[Ball], most: usize) -> String {
        let names = balls.iter().map(|&ball| self.name(ball)).collect_vec();
        let follows = |a: &Cow<str>, b: &Cow<str>| {
            balls.len() > most && number(a).is_some_and(|a| a.checked_add(1) == number(b))
        };
        let run = |run: &[Cow<str>]| match run {
            [first, _, .., last] => format!("{first}-{last}"),
            _ => run.join(" "),
        };
        names.chunk_by(follows).map(run).join(" ")
    }
}

/// `007` is a name, not a number.
fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| text == "0" || !text.starts_with(['0', '+']))
}

fn letters(low: &str, high: &str) -> Option<impl Iterator<Item = String> + use<>> {
    let (low, high) = (low.chars().exactly_one().ok()?, high.chars().exactly_one().ok()?);
    (low <= high && (low..=high).all(char::is_alphabetic)).then(|| (low..=high).map(String::from))
}
