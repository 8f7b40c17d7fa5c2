//! Graphviz's DOT, parsed by `graphviz-rust`.
//!
//! That parser gives no places, recurses without bound, takes some 80 bytes for each character of a string,
//! and lacks parts of the language, such as `a -> {b c}` and names with accents. So it is given an *outline*:
//! a token to a line, in which each id is the number of its own line.

use std::fmt::Write;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::limits;
use oddball_base::text::grouped;

use super::dot_graph::{self, ATTRIBUTES};
use super::dot_tokens::{Sort, Token, tokens};
use super::drawing::{Drawing, too_large};

/// In the outline, a vertex that joins the next to the one before: `a, b` is `a -> AND -> b`. It also leads
/// a statement that starts with a subgraph, for which the parser would otherwise try each reading in turn.
const AND: &str = "AND";

pub fn starts(text: &str) -> bool {
    let mut tokens = tokens(text).skip_while(|token| token.is("strict"));
    tokens.next().is_some_and(|token| token.is("digraph") || token.is("graph"))
        && match tokens.next() {
            Some(name) if name.is_id() => tokens.next().is_some_and(|token| token.is("{")),
            token => token.is_some_and(|token| token.is("{")),
        }
}

pub fn read<'s>(text: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let (outline, tokens) = outline(text, drawing)?;
    let graph = graphviz_rust::parse(&outline).map_err(|message| {
        let line =
            message.split_once("--> ").and_then(|(_, rest)| rest.split(':').next()?.parse::<usize>().ok());
        let token = line.and_then(|line| tokens.get(line.checked_sub(1)?)).or(tokens.last());
        unreadable(drawing, token.map_or(text, |token| token.text))
    })?;
    dot_graph::draw(&graph, &tokens, drawing)
}

fn unreadable(drawing: &Drawing, from: &str) -> Diagnostic {
    let error = drawing.error(Code::Syntax, "the DOT cannot be read from here on", from);
    error
        .hint("write `a -> b [label=\"yes\"]`, put texts in double quotes, and close every quote and bracket")
}

/// The outline, and the token of each of its lines.
fn outline<'s>(text: &'s str, drawing: &Drawing) -> Result<(String, Vec<Token<'s>>), Diagnostic> {
    let (mut outline, mut kept) = (String::new(), Vec::<Token>::new());
    let (mut depth, mut in_list, mut tokens) = (0, false, tokens(text).peekable());
    while let Some(token) = tokens.next() {
        let follows = |back: usize, marks: &[&'static str]| {
            kept.iter().nth_back(back).is_some_and(|token| marks.iter().any(|mark| token.is(mark)))
        };
        let lead = if follows(0, &["->", "--", ","]) { String::new() } else { format!("{AND} -> ") };
        let is_opened =
            depth == 0 || follows(0, &["subgraph"]) || follows(1, &["subgraph"]) && !follows(0, &["{"]);
        let _ = match token.sort {
            Sort::Broken => return Err(unreadable(drawing, token.text)),
            // A port only says where on a box an arrow ends.
            Sort::Mark(":") if tokens.next_if(|port| port.is_id()).is_some() => continue,
            Sort::Mark("," | ";") if in_list => continue,
            Sort::Mark(",") => writeln!(outline, "-> {AND} ->"),
            Sort::Mark("subgraph") => writeln!(outline, "{lead}subgraph"),
            Sort::Mark("{") if !is_opened => writeln!(outline, "{lead}subgraph {{"),
            Sort::Mark(mark) => writeln!(outline, "{mark}"),
            _ if in_list && tokens.peek().is_some_and(|next| next.is("=")) && is_for_the_look(token) => {
                match tokens.nth(1) {
                    Some(value) if value.is_id() => continue,
                    other => return Err(unreadable(drawing, other.unwrap_or(token).text)),
                }
            }
            _ => writeln!(outline, "{}", kept.len()),
        };
        kept.push(token);
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        in_list = token.is("[") || in_list && !token.is("]");
        let excess = match () {
            () if depth > limits::DOT_NESTING => format!("{} levels of subgraphs", limits::DOT_NESTING),
            () if kept.len() > limits::DOT_TOKENS => {
                format!("{} words and marks", grouped(limits::DOT_TOKENS as u64))
            }
            () => continue,
        };
        return Err(too_large(&excess).at(drawing.span(token.text)));
    }
    Ok((outline, kept))
}

fn is_for_the_look(name: Token) -> bool {
    !ATTRIBUTES.contains(&&*name.id())
}
