//! A short document of headed lists, as text, as Markdown, or as a page with a bar for each row.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::printable;
use unicode_width::UnicodeWidthStr;

use super::page::Page;
use super::{escape, markdown};

#[doc(hidden)]
pub struct Brief {
    pub title: String,
    pub lines: Vec<String>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub heading: &'static str,
    /// What the bars show.
    pub bars: &'static str,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// Empty for a plain sentence.
    pub name: String,
    pub text: String,
    pub bar: Option<f64>,
}

impl Brief {
    pub fn text(&self) -> String {
        let mut out =
            [&self.title].into_iter().chain(&self.lines).map(|line| printable(line) + "\n").join("");
        for Section { heading, rows, .. } in &self.sections {
            let widest = rows.iter().map(|row| printable(&row.name).width()).max().unwrap_or(0).min(30);
            let _ = write!(out, "\n{heading}\n");
            for Row { name, text, .. } in rows {
                let name = printable(name);
                let gap = if name.is_empty() { 0 } else { 2 + widest.saturating_sub(name.width()) };
                let _ = writeln!(out, "  {name}{:gap$}{}", "", printable(text));
            }
        }
        out
    }

    pub fn markdown(&self) -> String {
        let safe = |text: &str| markdown::escape(&printable(text));
        let mut out =
            format!("# {}\n\n{}\n", safe(&self.title), self.lines.iter().map(|line| safe(line)).join("\n"));
        for Section { heading, rows, .. } in &self.sections {
            let _ = write!(out, "\n## {heading}\n\n");
            for Row { name, text, .. } in rows {
                let name = if name.is_empty() { String::new() } else { format!("**{}**: ", safe(name)) };
                let _ = writeln!(out, "- {name}{}", safe(text));
            }
        }
        out
    }

    pub fn html(&self) -> String {
        let safe = |text: &str| escape(&printable(text));
        let mut body = format!("<h1>{}</h1>\n", safe(&self.title));
        body.extend(self.lines.iter().map(|line| format!("<p>{}</p>\n", safe(line))));
        for Section { heading, bars, rows } in &self.sections {
            let longest = rows.iter().filter_map(|row| row.bar).fold(f64::MIN_POSITIVE, f64::max);
            let _ = writeln!(body, "<h2>{heading}</h2>");
            body.extend(
                (!bars.is_empty()).then(|| format!("<p class=\"legend\">The bars show {bars}.</p>\n")),
            );
            body.extend(rows.iter().map(|Row { name, text, bar }| match bar {
                Some(length) => format!(
                    "<div class=\"row\"><b>{}</b><span class=\"plot\"><i style=\"width:{:.1}%\"></i></span><span>{}</span></div>\n",
                    safe(name),
                    100.0 * length / longest,
                    safe(text)
                ),
                None => format!("<p>{}</p>\n", safe(text)),
            }));
        }
        Page { title: &self.title, style: include_str!("brief.css"), body: &body, script: None }.filled()
    }
}
