//! Turns the YAML parser's complaints into what went wrong and what to type.

use super::scan;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::text::is_fence;

pub fn explain(source: &Source, complaint: &str, offset: usize, overflowed: bool) -> Diagnostic {
    // A complaint about the end of the file belongs on its last line of text.
    let offset = source.text.floor_char_boundary(offset.min(source.text.trim_end().len().saturating_sub(1)));
    let here = character_at(source, offset);
    if overflowed {
        return super::too_many_values().at(here);
    }
    if complaint.contains("repetition limit") {
        let what = "aliases of aliases are followed more than 100 times for each value in the file";
        let way_round = "share a subtree with `nodes` and `goto NAME`, which copy nothing";
        let alias = scan::marks(&source.text, 0).filter(|mark| mark.symbol == b'*').last();
        return Diagnostic::too_large(what, way_round)
            .at(alias.map_or(here, |mark| (mark.at..mark.end).into()));
    }
    if complaint.contains("recursion limit") {
        let error = super::too_deep().at(here);
        let has_alias = scan::marks(&source.text, 0).any(|mark| mark.symbol == b'*');
        return if has_alias {
            error.note("an alias inside its own anchor nests without end")
        } else {
            error
        };
    }
    if complaint.contains("control characters") {
        let at = source.text.find(|c: char| c.is_control() && !matches!(c, '\n' | '\t')).unwrap_or(offset);
        return Diagnostic::new(Code::Syntax, "the file holds a control character, so it is not plain text")
            .at(character_at(source, at))
            .hint("save it as UTF-8 text");
    }
    let line = source.line_range(offset);
    let (before, after) = (&source.text[line.start..offset], &source.text[offset..line.end]);
    let (span, (message, hint)) = match unclosed(source, complaint, line.start) {
        Some(at) if !after.starts_with(['>', '|']) => {
            (character_at(source, at), ("this bracket is never closed", "add the `}` or `]` that closes it"))
        }
        _ => (here, diagnose(complaint, before, after)),
    };
    Diagnostic::new(Code::Syntax, message).at(span).hint(hint)
}

fn character_at(source: &Source, offset: usize) -> Span {
    (offset..source.text.ceil_char_boundary(offset + 1)).into()
}

/// The innermost bracket that is still open at the end of the file, if it opens no later than `line`.
fn unclosed(source: &Source, complaint: &str, line: usize) -> Option<usize> {
    let mut open = Vec::new();
    for mark in scan::marks(&source.text, 0) {
        match mark.symbol {
            b'[' | b'{' => open.push(mark.at),
            b']' | b'}' => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().filter(|&at| complaint.contains("flow") && at <= source.line_range(line).end)
}

/// `before` and `after` are the parts of the line on each side of the place where the parser stopped.
fn diagnose(complaint: &str, before: &str, after: &str) -> (&'static str, &'static str) {
    let line = format!("{before}{after}");
    let said = |words: &str| complaint.contains(words);
    let at_line_start = before.trim().is_empty();
    match () {
        () if line.trim_start_matches(' ').starts_with('\t')
            || said("tab character")
            || after.starts_with('\t') =>
        {
            ("this line is indented with a tab", "YAML allows no tabs there: indent with spaces")
        }
        () if after.starts_with(['>', '|']) || said("block scalar") => (
            "YAML reads a bare `>` or `|` as the start of a block of text",
            "put it in quotes, as in `\">\":`, or write the outcome as a word, such as `left`",
        ),
        () if is_fence(&line) => {
            ("this line is Markdown's fence around code", "remove it, and the other one")
        }
        () if said("unexpected ':'") => (
            "inside brackets, a `:` needs a space and a value after it",
            "write the value, as in `left: todo`, or put text that holds a `:` in quotes",
        ),
        () if said("mapping keys are not allowed") || after.starts_with('?') => {
            ("YAML reads `?` as the start of a key", "put text that starts with `?` in quotes")
        }
        () if said("invalid Unicode character") => (
            "this escape is half of a character, or none",
            "type the character itself, or both halves, as in `\\ud83d\\ude00`",
        ),
        () if line.contains(['“', '”', '‘']) => {
            ("curly quotes do not quote in YAML", "type straight quotes, `\"`, in their place")
        }
        () if before.trim_end().ends_with(']') && !after.starts_with([',', ']', '}']) => (
            "text follows a list in brackets",
            "drop the brackets, as in `1 2 vs 3 4`, or put the whole value in quotes",
        ),
        () if said("quoted scalar") && (said("escape") || said("hexadecimal")) => (
            "a backslash starts an escape between double quotes",
            "use single quotes, or forward slashes in a path",
        ),
        () if said("quoted scalar") => ("a quote is never closed", "add the closing quote"),
        () if said("unknown anchor") || said("scanning an alias") => {
            ("this `*` names no anchor above it", "define `&name` first, or put the text in quotes")
        }
        () if said("without a tag") || said("tag") => ("YAML reads `!` as a tag", "put the text in quotes"),
        () if said("cannot start any token") || said("scanning an anchor") || said("directive") => {
            ("YAML allows no text to start with this character", "put the text in quotes")
        }
        () if said("mapping values are not allowed") && !before.contains(": ") => (
            "this key is indented deeper than the line above, or that line lacks its `: `",
            "line the key up with its siblings, and put a space after every `:`",
        ),
        () if said("mapping values are not allowed") => {
            ("a second `: ` stands on this line", "put the value in quotes, or start a new, indented line")
        }
        () if said("could not find expected ':'") => {
            ("a line here or just above is not `key: value`", "put `: `, with the space, after each key")
        }
        () if said("flow") => (
            "a comma or a closing bracket is missing here",
            "put commas between items, and quotes around odd text",
        ),
        () if at_line_start => (
            "this line does not line up with any above it",
            "indent the keys of one mapping by the same number of spaces",
        ),
        () => ("unexpected text follows a value", "put the whole value in quotes, or remove what is extra"),
    }
}
