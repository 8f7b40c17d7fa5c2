//! Mermaid's flowcharts. A statement is a chain, `A & B --> C -->|yes| D`, or else concerns only the look.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Source;
use oddball_base::text::quote;
use oddball_base::yaml;
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashSet;

use super::drawing::{Drawing, Label};
use super::mermaid_tokens::{SHAPES, WORDLESS, body, label, past_comments, whole_arrow};

pub fn starts(text: &str) -> bool {
    body(text).is_some()
}

pub fn read<'s>(text: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let rest = body(text).unwrap_or(text);
    let mut parser = Parser { rest, drawing, subgraphs: Vec::new(), not_boxes: FxHashSet::default() };
    while !parser.rest.is_empty() {
        parser.statement()?;
    }
    let Parser { subgraphs, drawing, .. } = parser;
    let has_arrows = |&node: &NodeIndex| drawing.graph.neighbors_undirected(node).next().is_some();
    match subgraphs.iter().find_map(|id| Some((id, drawing.find(id).filter(has_arrows)?))) {
        Some((id, node)) => Err(drawing.graph[node]
            .error(Code::BadNode, format!("an arrow touches the whole subgraph {}", quote(id)))
            .hint("draw it to or from one of the subgraph's boxes")),
        None => Ok(()),
    }
}

struct Parser<'s, 'd> {
    rest: &'s str,
    drawing: &'d mut Drawing<'s>,
    subgraphs: Vec<&'s str>,
    /// The ids of arrows and subgraphs, which take settings as a box does.
    not_boxes: FxHashSet<&'s str>,
}

struct Link {
    label: Label,
    /// `~~~` only moves boxes about.
    is_drawn: bool,
    both_ways: bool,
}

impl<'s> Parser<'s, '_> {
    fn statement(&mut self) -> Result<(), Diagnostic> {
        self.rest = past_comments(self.rest);
        let word =
            &self.rest[..self.rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(self.rest.len())];
        let after = &self.rest[word.len()..];
        let argument = after.trim_start_matches([' ', '\t']);
        let is_command = argument.len() < after.len() && !argument.starts_with(['-', '=', '&', '~', '<']);
        let ends = argument.is_empty() || argument.starts_with(['\n', ';']);
        match word {
            "" if after.starts_with("%%") => {
                return Err(self.syntax(
                    "these settings are not closed",
                    "write `%%{init: ... }%%`; for a comment, put a space after `%%`",
                ));
            }
            "end" if argument.starts_with("%%") => self.rest = argument,
            "" | "end" if ends => self.rest = argument.strip_prefix(';').unwrap_or(argument),
            "accTitle" | "accDescr" if argument.starts_with(':') => {
                self.advance(self.rest.find('\n'));
            }
            "accDescr" if argument.starts_with('{') => {
                let unclosed = || self.syntax("this description is not closed", "end it with `}`");
                self.rest = argument.split_once('}').ok_or_else(unclosed)?.1;
            }
            "style" | "classDef" | "class" | "linkStyle" | "click" | "direction" if is_command => {
                self.until_unquoted(&['\n', ';']);
            }
            "subgraph" if is_command || ends => {
                self.rest = argument;
                let id = self.title().split('[').next().unwrap_or_default().trim();
                self.subgraphs.push(id);
                self.not_boxes.insert(id);
            }
            _ => return self.chain(),
        }
        Ok(())
    }

    /// A semicolon in brackets, or at the end of an entity such as `#amp;`, does not end it.
    fn title(&mut self) -> &'s str {
        let (whole, mut brackets) = (self.rest, 0);
        loop {
            let part = self.until_unquoted(&['\n', ';']);
            brackets += part.matches('[').count() as isize - part.matches(']').count() as isize;
            let stem = part.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
            let is_entity = stem.len() < part.len() && stem.ends_with('#');
            if !((brackets > 0 || is_entity) && self.take(";")) {
                return &whole[..whole.len() - self.rest.len()];
            }
        }
    }

    fn chain(&mut self) -> Result<(), Diagnostic> {
        let id = self.next_id();
        if self.not_boxes.contains(id) && self.rest[id.len()..].starts_with("@{") {
            self.rest = &self.rest[id.len() + 2..];
            return self.settings().map(drop);
        }
        let mut tails = self.boxes()?;
        while let Some(link) = self.link()? {
            self.rest = past_comments(self.rest);
            let heads = self.boxes()?;
            for (&tail, &head) in tails.iter().filter(|_| link.is_drawn).cartesian_product(&heads) {
                self.drawing.add_arrow(tail, head, link.label.clone())?;
                if link.both_ways {
                    self.drawing.add_arrow(head, tail, link.label.clone())?;
                }
            }
            tails = heads;
        }
        self.skip_spaces();
        if self.rest.is_empty() || self.rest.starts_with(['\n', ';']) || self.rest.starts_with("%%") {
            return Ok(());
        }
        Err(self
            .syntax("expected an arrow or the end of the line", "write `A[one box] -->|label| B[another]`"))
    }

    fn boxes(&mut self) -> Result<Vec<NodeIndex>, Diagnostic> {
        let mut boxes = vec![self.one_box()?];
        while self.skip_spaces().take("&") {
            boxes.push(self.skip_spaces().one_box()?);
        }
        Ok(boxes)
    }

    fn one_box(&mut self) -> Result<NodeIndex, Diagnostic> {
        let id = self.next_id();
        if id.is_empty() {
            return Err(self.syntax("expected a box", "give it an id, as in `A[Plugged in?]`"));
        }
        self.rest = &self.rest[id.len()..];
        let node = self.drawing.mention(id, self.drawing.span(id))?;
        let mut label = None;
        if let Some(&(open, closers)) = SHAPES.iter().find(|(open, _)| self.rest.starts_with(open)) {
            label = Some(self.enclosed(open, closers)?);
        }
        loop {
            if self.take(":::") {
                self.rest = &self.rest[self.next_id().len()..];
            } else if self.take("@{") {
                label = self.settings()?.or(label);
            } else {
                return label.map_or(Ok(()), |label| self.drawing.set_text(node, label)).map(|()| node);
            }
        }
    }

    /// The id that comes next, which is not consumed.
    fn next_id(&self) -> &'s str {
        let ends = |&(at, c): &(usize, char)| {
            c.is_whitespace()
                || "[](){}<>|;\"@~".contains(c)
                || ["--", "-.", "->", "==", ":::", "%%"].iter().any(|mark| self.rest[at..].starts_with(mark))
        };
        &self.rest[..self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at)]
    }

    /// The text of a shape, or between the bars after an arrow.
    fn enclosed(&mut self, open: &str, closers: &[&str]) -> Result<Label, Diagnostic> {
        let start = self.rest;
        self.take(open);
        let label = match self.quoted()? {
            Some(label) => label,
            None => {
                let mark =
                    self.rest.find(['[', ']', '(', ')', '{', '}', '|', '"']).unwrap_or(self.rest.len());
                // Some closers start a character before their bracket.
                let closes_at = |at: usize| {
                    self.rest
                        .get(at..)
                        .is_some_and(|rest| closers.iter().any(|closer| rest.starts_with(closer)))
                };
                let (text, rest) =
                    self.rest.split_at(mark.checked_sub(1).filter(|&at| closes_at(at)).unwrap_or(mark));
                self.rest = rest;
                label(text, self.drawing.span(text.trim()))
            }
        };
        self.rest = self.rest.trim_start();
        if closers.iter().any(|closer| self.take(closer)) {
            return Ok(label);
        }
        let message = format!("{} is not closed by {}", quote(open), quote(closers[0]));
        Err(self
            .drawing
            .error(Code::Syntax, message, start)
            .hint("put a text that holds brackets in double quotes"))
    }

    fn quoted(&mut self) -> Result<Option<Label>, Diagnostic> {
        let Some(inside) = self.rest.trim_start().strip_prefix('"') else { return Ok(None) };
        let (text, rest) = inside.split_once('"').ok_or_else(|| {
            self.syntax("this quote is not closed", "close it; inside a text, write a quote as `#quot;`")
        })?;
        self.rest = rest;
        Ok(Some(label(text, self.drawing.span(text))))
    }

    /// What follows `@{` is YAML. Returns the text that it gives the box, if any.
    fn settings(&mut self) -> Result<Option<Label>, Diagnostic> {
        let text = self.until_unquoted(&['}']);
        let span = self.drawing.span(text.trim());
        let unbroken = text.split('"').enumerate().map(|(number, part)| match number % 2 {
            0 => part.to_owned(),
            _ => part.lines().map(str::trim_start).join("<br>"),
        });
        let unbroken = unbroken.collect_vec().join("\"");
        let mapping = if unbroken.contains('\n') { unbroken } else { format!("{{{unbroken}}}") };
        let settings =
            yaml::read(&Source::new("", &mapping)).ok().filter(|_| self.take("}")).ok_or_else(|| {
                let error = Diagnostic::new(Code::Syntax, "these settings cannot be read").at(span);
                error.hint("write `A@{ shape: diamond, label: \"Plugged in?\" }`")
            })?;
        let setting = |key| settings.entry(key)?.value.as_text();
        let is_wordless = setting("shape").is_some_and(|shape| WORDLESS.contains(&shape));
        Ok(if is_wordless { Some("") } else { setting("label") }.map(|text| label(text, span)))
    }

    /// It may stand on the line after its box.
    fn link(&mut self) -> Result<Option<Link>, Diagnostic> {
        let before = self.rest;
        self.rest = past_comments(self.rest);
        let id = self.next_id();
        let is_named = self.rest[id.len()..].starts_with('@') && !self.rest[id.len()..].starts_with("@{");
        if is_named {
            self.rest = &self.rest[id.len() + 1..];
            self.not_boxes.insert(id);
        }
        let start = self.rest;
        let tail = start.chars().next().filter(|c| "<xo".contains(*c));
        self.rest = &start[usize::from(tail.is_some())..];
        let is_drawn = !self.rest.starts_with("~~~");
        let (mut label, head) = if let Some((length, head)) = whole_arrow(self.rest) {
            self.rest = &self.rest[length..];
            (Label::blank(self.drawing.span(&start[..start.len() - self.rest.len()])), head)
        } else if let Some(open) = ["--", "==", "-."].into_iter().find(|open| self.take(open)) {
            self.split_arrow(open, start)?
        } else {
            self.rest = before;
            return Ok(None);
        };
        if self.skip_spaces().rest.starts_with('|') {
            if !label.is_blank() {
                return Err(self.syntax("this arrow has a label already", "keep one of the two"));
            }
            label = self.enclosed("|", &["|"])?;
        }
        let both_ways = matches!((tail, head), (Some('<'), '>') | (Some('x'), 'x') | (Some('o'), 'o'));
        Ok(Some(Link { label, is_drawn, both_ways }))
    }

    /// The label and the head of `-- label -->`, once its first half has been read.
    fn split_arrow(&mut self, open: &str, start: &str) -> Result<(Label, char), Diagnostic> {
        let quoted = self.quoted()?;
        let second = self.rest.find(if open == "-." { ".-" } else { open }).unwrap_or(self.rest.len());
        let mut text = &self.rest[..second];
        if open == "-." {
            text = text.trim_end_matches('.');
            text = text.strip_suffix('-').unwrap_or(text);
        }
        let rest = &self.rest[text.len()..];
        let is_clear = quoted.is_none() || text.trim().is_empty();
        let (length, head) = whole_arrow(rest).filter(|_| is_clear).ok_or_else(|| {
            self.drawing
                .error(Code::Syntax, "this arrow has no end", start)
                .hint("write `-->` or `-- label -->`")
        })?;
        self.rest = &rest[length..];
        Ok((quoted.unwrap_or_else(|| label(text, self.drawing.span(text.trim()))), head))
    }

    fn take(&mut self, mark: &str) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn skip_spaces(&mut self) -> &mut Self {
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self
    }

    fn until_unquoted(&mut self, ends: &[char]) -> &'s str {
        let mut quoted = false;
        self.advance(self.rest.find(|c| {
            quoted ^= c == '"';
            // A stray quote must not swallow the statements after it.
            ends.contains(&c) && (!quoted || c == '\n')
        }))
    }

    fn advance(&mut self, to: Option<usize>) -> &'s str {
        let (passed, rest) = self.rest.split_at(to.unwrap_or(self.rest.len()));
        self.rest = rest;
        passed
    }

    fn syntax(&self, message: &str, hint: &str) -> Diagnostic {
        self.drawing.error(Code::Syntax, message, self.rest).hint(hint)
    }
}
