//! Values as they are written in terms: `3`, `1/2`, `yes`, `red`, `2 1`, `(1 2) (3 4)`.

use itertools::Itertools;
use oddball_base::text::{Names, plain_dashes, quote, uncurled};
use oddball_expr::Datum;

const DEEPEST: usize = 64;
const MOST_ITEMS: usize = 100_000;
/// Of a name that is typed without quotes.
const MOST_WORDS: usize = 8;

pub struct Spelling {
    /// The names that the puzzle's text has. They win over `yes` and `no`, and are found in any letter case.
    pub names: Names,
}

/// `yes` and `no` as people write them.
pub fn truth(word: &str) -> Option<bool> {
    let is = |words: [&str; 2]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    is(["yes", "true"]).then_some(true).or(is(["no", "false"]).then_some(false))
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",()[]".contains(c)
}

impl Spelling {
    /// The items of `text`, which spaces or commas part.
    pub fn items(&self, text: &str) -> Result<Vec<Datum>, String> {
        let (mut rest, mut items, mut outer, mut count) = (uncurled(text.trim()), Vec::new(), Vec::new(), 0);
        if rest.contains(is_gap)
            && let Some(name) = self.long_name(rest)
        {
            return Ok(vec![name]);
        }
        while let Some(first) = rest.chars().next() {
            let (before, mut length) = (items.len(), first.len_utf8());
            match first {
                '(' | '[' if outer.len() == DEEPEST => return Err("the brackets are nested too deep".into()),
                '(' | '[' => outer.push(std::mem::take(&mut items)),
                ')' | ']' => {
                    let around = outer.pop().ok_or("a bracket closes that was never opened")?;
                    let list = Datum::List(std::mem::replace(&mut items, around).into());
                    items.push(list);
                }
                '\'' | '"' => length = quoted(rest, first, &mut items)?,
                _ if is_gap(first) => {}
                _ => length = self.words(rest, &mut items)?,
            }
            count += if is_gap(first) { usize::from("([".contains(first)) } else { items.len() - before };
            if count > MOST_ITEMS {
                return Err("there are more than 100,000 items".into());
            }
            rest = &rest[length..];
        }
        if outer.is_empty() { Ok(items) } else { Err("a bracket is never closed".into()) }
    }

    /// A value that stands alone.
    pub fn value(&self, text: &str) -> Result<Datum, String> {
        match self.items(text)? {
            items if items.is_empty() => Err("write `()` for the empty list".into()),
            items => Ok(Datum::List(items.into()).unwrapped().clone()),
        }
    }

    /// Reads one word, or the several of a name, and gives their length.
    fn words(&self, text: &str, items: &mut Vec<Datum>) -> Result<usize, String> {
        let gaps = text.char_indices().filter(|&(_, c)| is_gap(c)).chain([(text.len(), ')')]);
        let ends =
            gaps.take_while_inclusive(|&(_, c)| c == ' ').take(MOST_WORDS).map(|(at, _)| at).collect_vec();
        let long = ends[1..].iter().rev().find_map(|&end| Some((self.long_name(&text[..end])?, end)));
        if let Some((name, end)) = long {
            items.push(name);
            return Ok(end);
        }
        let word = &text[..ends[0]];
        let plain = plain_dashes(word);
        let run = plain
            .split_once("..")
            .and_then(|(low, high)| Some(low.parse::<i64>().ok()?..=high.parse().ok()?));
        match (self.names.find(word), Datum::number(&plain), run) {
            // `007` may be a name, but `7` is always the number.
            (name, Some(number), _) if name.is_none() || self.item(&number) == word => items.push(number),
            (Some(_), ..) if word == "True" || word == "False" => items.push(Datum::Bool(word == "True")),
            (Some(name), ..) => items.push(Datum::Name(self.names.name(name).into())),
            (_, _, Some(run)) if run.is_empty() => return Err(format!("{} runs backward", quote(word))),
            (_, _, Some(run)) => items.extend(run.take(MOST_ITEMS + 1).map(Datum::Int)),
            _ => items.push(truth(word).map_or_else(|| Datum::Name(word.into()), Datum::Bool)),
        }
        Ok(word.len())
    }

    /// The name that several words are, unless each is a value too.
    fn long_name(&self, text: &str) -> Option<Datum> {
        let name = self.names.name(self.names.find(text)?);
        let is_value =
            |word: &str| word.is_empty() || self.names.find(word).is_some() || Datum::number(word).is_some();
        (name.contains(is_gap) && !name.split(is_gap).all(is_value)).then(|| Datum::Name(name.into()))
    }

    /// The other way to read what was typed, where the puzzle has names such as `'7'`.
    pub fn as_names(&self, datum: &Datum) -> Datum {
        match datum {
            Datum::List(items) => Datum::List(items.iter().map(|item| self.as_names(item)).collect()),
            Datum::Int(int) if self.names.find_exact(&int.to_string()).is_some() => {
                Datum::Name(int.to_string().into())
            }
            _ => datum.clone(),
        }
    }

    /// The first name in `datum` that the puzzle's text lacks.
    pub fn stranger<'d>(&self, datum: &'d Datum) -> Option<&'d str> {
        match datum {
            Datum::Name(name) if self.names.find_exact(name).is_none() => Some(name),
            Datum::List(items) => items.iter().find_map(|item| self.stranger(item)),
            _ => None,
        }
    }

    /// A value that stands alone, where a list needs no brackets.
    pub fn show(&self, datum: &Datum) -> String {
        match datum {
            Datum::List(items) if !items.is_empty() => self.row(items),
            _ => self.row(std::slice::from_ref(datum)),
        }
    }

    pub fn row(&self, items: &[Datum]) -> String {
        match items {
            [Datum::Name(name)] if self.reads_back(name) => name.to_string(),
            _ => items.iter().map(|item| self.item(item)).join(" "),
        }
    }

    fn item(&self, datum: &Datum) -> String {
        match datum {
            Datum::Int(int) => int.to_string(),
            Datum::Ratio(number) => number.to_string(),
            &Datum::Bool(holds) => {
                let [word, other] = if holds { ["yes", "True"] } else { ["no", "False"] };
                if self.names.find(word).is_some() { other } else { word }.to_owned()
            }
            Datum::Name(name) if !name.contains(is_gap) && self.reads_back(name) => name.to_string(),
            Datum::Name(name) => format!("'{}'", name.replace('\'', "''")),
            Datum::List(items) => format!("({})", items.iter().map(|item| self.item(item)).join(" ")),
        }
    }

    fn reads_back(&self, name: &str) -> bool {
        matches!(self.items(name).as_deref(), Ok([Datum::Name(read)]) if **read == *name)
    }
}

/// Reads a name in quotes, within which a quote is doubled, and gives its length.
fn quoted(text: &str, mark: char, items: &mut Vec<Datum>) -> Result<usize, String> {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(inner) = rest.strip_prefix(mark) {
        let part;
        (part, rest) = inner.split_once(mark).ok_or("a quote is never closed")?;
        parts.push(part);
    }
    items.push(Datum::Name(parts.join(&mark.to_string()).into()));
    Ok(text.len() - rest.len())
}
