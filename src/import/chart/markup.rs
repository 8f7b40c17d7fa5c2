//! The text that a label in HTML shows.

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
            Some((name, after)) if BREAKS.contains(&&*name) => ["\n", after],
            Some((name, after)) if STYLES.contains(&&*name) => [if name == "td" { " " } else { "" }, after],
            _ => ["<", piece],
        });
    }
    text
}

/// The lines of a text, with entities such as `&lt;` decoded.
pub fn decoded_lines(text: &str) -> impl Iterator<Item = impl AsRef<str>> {
    text.lines().map(html_escape::decode_html_entities)
}
