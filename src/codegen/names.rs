//! Identifiers for users' names.

use itertools::Itertools;
use oddball_base::text::Names;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Signs that are often all that tells two names apart. The longer of two that start alike comes first.
const SIGNS: [(&str, &str); 6] =
    [("<=", " le "), (">=", " ge "), ("<", " lt "), (">", " gt "), ("=", " eq "), ("+", " plus ")];

/// The first `most` letters and digits of a name, as words in lower-case ASCII. There may be none.
pub fn words(name: &str, most: usize) -> Vec<String> {
    // A letter of another script goes by its code point, which does not change as other names come and go.
    let ascii = |c: char| match c {
        c if c.is_alphanumeric() && !c.is_ascii() => format!(" u{:x} ", u32::from(c)),
        c => c.to_string(),
    };
    let plain: String = name.nfkd().filter(|&c| !is_combining_mark(c)).map(ascii).collect();
    let plain = plain.strip_prefix('-').map_or(plain.clone(), |rest| format!("minus {rest}"));
    let plain = plain.strip_suffix('-').map_or(plain.clone(), |rest| format!("{rest} minus"));
    let spelt = SIGNS.iter().fold(plain, |text, (sign, word)| text.replace(sign, word));
    let words = spelt.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut room = most;
    let cut = |word: &str| {
        let kept = &word[..word.len().min(room)];
        room -= kept.len();
        (!kept.is_empty()).then(|| kept.to_ascii_lowercase())
    };
    words.map_while(cut).collect()
}

/// A different identifier for each name, which `spell` makes of its words. Names that would share one are
/// numbered in their own order, not the tree's, so that a new tree cannot quietly exchange two identifiers.
pub fn identifiers(names: &Names, spell: impl Fn(&[String]) -> String) -> Vec<String> {
    const MOST_LETTERS: usize = 40;
    let or_else = |words: Vec<String>| if words.is_empty() { vec!["unnamed".to_owned()] } else { words };
    let words = names.iter().map(|name| or_else(words(name, MOST_LETTERS))).collect_vec();
    let mut identifiers = words.iter().map(|words| spell(words)).collect_vec();
    let mut taken: FxHashSet<_> = identifiers.iter().cloned().collect();
    let mut counts = FxHashMap::<String, u32>::default();
    for index in (0..identifiers.len()).sorted_by_key(|&index| names.name(index as u32)) {
        let count = counts.entry(identifiers[index].clone()).or_default();
        *count += 1;
        while *count > 1 {
            identifiers[index] = spell(&[&words[index][..], &[count.to_string()]].concat());
            if taken.insert(identifiers[index].clone()) {
                break;
            }
            *count += 1;
        }
    }
    identifiers
}

#[test]
fn names_that_look_alike_get_different_identifiers_in_any_order() {
    let names = ["a-b", "a b 2", "a b", "é", "e", "", "🙂", "日本", "-1", "1", "A+", "A-", "x <= 1.5"];
    let expected = "a_b_3 a_b_2 a_b e_2 e unnamed unnamed_2 u65e5_u672c minus_1 1 a_plus a_minus x_le_1_5";
    let spell = |words: &[String]| words.join("_");
    assert_eq!(identifiers(&names.iter().collect(), spell).join(" "), expected);
    assert_eq!(identifiers(&names.iter().rev().collect(), spell).iter().rev().join(" "), expected);
}
