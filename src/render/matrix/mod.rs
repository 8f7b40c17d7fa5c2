//! One self-contained page for identifying in any order. `model.js` describes the data that it is given.

use oddball_base::text::printable;
use oddball_rules::characters::Matrix;

use super::page::{Page, Script};

pub fn page(title: &str, matrix: &Matrix) -> String {
    let modules =
        [include_str!("../explorer/elements.js"), include_str!("model.js"), include_str!("main.js")];
    let (style, data) = (
        concat!(include_str!("../theme.css"), include_str!("style.css")),
        serde_json::to_string(matrix).unwrap_or_default(),
    );
    let body = &format!(include_str!("body.html"), title = super::escape(&printable(title)));
    Page { title, style, body, script: Some(Script { modules: &modules, data: &data }) }.filled()
}
