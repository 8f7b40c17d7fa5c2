//! The text that a label in HTML or Markdown shows.

use oddball_base::text::shifted;

const BREAKS: [&str; 6] = ["br", "p", "div", "hr", "tr", "li"];
const STYLES: [&str; 19] = [
    "a", "b", "big", "center", "code", "em", "font", "i", "o", "small", "span", "strong", "sub", "sup",
    "table", "td", "u", "ul", "img",
];

/// With a line break for each tag that makes one, and without those that only style. Any other `<` is text,
/// and so is a tag that strikes text out, which would otherwise count.
pub fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let tag = piece.split_once('>').map(|(tag, after)| {
            let name = tag.strip_prefix('/').unwrap_or(tag).split([' ', '\n', '/']).next();
            (name.unwrap_or_default().to_ascii_lowercase(), after)
        });
        text.extend(match tag {
            Some((name, after))
                if text.ends_with(|c: char| c.is_ascii_digit())
                    && !piece.starts_with('/')
                    && (name == "sup" || name == "sub") =>
            {
                text += &shifted(&html_escape::decode_html_entities(after), name == "sup");
                continue;
            }
            Some((name, after)) if BREAKS.contains(&&*name) => ["\n", after],
            Some((name, after)) if STYLES.contains(&&*name) => [if name == "td" { " " } else { "" }, after],
            _ => ["<", piece],
        });
    }
    text
}

/// Without Markdown's stars, backticks and escapes. The star of `2*3` or `2 * 3` is text.
pub fn without_emphasis(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(c) = characters.next() {
        let (before, after) = (plain.chars().next_back(), characters.peek().copied());
        let is_between = |sort: fn(char) -> bool| before.is_some_and(sort) && after.is_some_and(sort);
        plain.extend(match c {
            '\\' => characters.next_if(char::is_ascii_punctuation).or(Some(c)),
            '*' if is_between(char::is_numeric) || is_between(char::is_whitespace) => Some(c),
            '*' | '`' => None,
            c => Some(c),
        });
    }
    plain
}

/// The lines of a text, with entities such as `&lt;` decoded.
pub fn decoded_lines(text: &str) -> impl Iterator<Item = impl AsRef<str>> {
    // A word joiner is not seen.
    text.lines().map(|line| html_escape::decode_html_entities(line).replace('\u{2060}', ""))
}
