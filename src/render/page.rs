//! A page for a browser, with its styles, its script and its data inside it.

use itertools::Itertools;

use super::escape;

pub struct Page<'a> {
    pub title: &'a str,
    /// With `@title@`, `@style@`, `@data@` and `@script@` where those go.
    pub markup: &'a str,
    pub style: &'a str,
    /// In order of dependence. They share one scope, so their imports are dropped.
    pub modules: &'a [&'a str],
    /// JSON.
    pub data: &'a str,
}

impl Page<'_> {
    pub fn filled(&self) -> String {
        // Without a `<`, no text can close the element that holds it.
        let data = crate::report::inert(self.data).replace('<', "\\u003c");
        let lines = self.modules.iter().flat_map(|module| module.lines());
        let (script, title) =
            (lines.filter(|line| !line.starts_with("import ")).join("\n"), escape(self.title));
        let filled = self.markup.split('@').map(|piece| match piece {
            "title" => &title,
            "style" => self.style,
            "data" => &data,
            "script" => &script,
            markup => markup,
        });
        filled.collect()
    }
}
