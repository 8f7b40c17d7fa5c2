//! A page for a browser, with its styles, its script and its data inside it.

use itertools::Itertools;
use oddball_base::text::printable;

use super::escape;

pub struct Page<'a> {
    pub title: &'a str,
    pub style: &'a str,
    /// Markup.
    pub body: &'a str,
    pub script: Option<Script<'a>>,
}

pub struct Script<'a> {
    /// In order of dependence. They share one scope, so their imports are dropped.
    pub modules: &'a [&'a str],
    /// JSON.
    pub data: &'a str,
}

impl Page<'_> {
    pub fn filled(&self) -> String {
        let (Self { style, body, .. }, title) = (self, escape(&printable(self.title)));
        let policy = if self.script.is_some() { "; script-src 'unsafe-inline'" } else { "" };
        let script = self.script.as_ref().map(Script::markup).unwrap_or_default();
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'{policy}">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
{body}{script}</body>
</html>
"#
        )
    }
}

impl Script<'_> {
    fn markup(&self) -> String {
        // Without a `<`, no text can close the element that holds it.
        let data = crate::report::inert(self.data).replace('<', "\\u003c");
        let lines = self.modules.iter().flat_map(|module| module.lines());
        let code = lines.filter(|line| !line.starts_with("import ")).join("\n");
        format!(
            r#"{}<script id="data" type="application/json">{data}</script>
<script type="module">{code}</script>
"#,
            include_str!("outdated.html")
        )
    }
}
