//! One self-contained page for identifying in any order. `model.js` describes the data that it is given.

use oddball_base::text::printable;
use oddball_rules::characters::Matrix;
use serde_json::json;

use super::page::Page;

pub fn page(title: &str, matrix: &Matrix) -> String {
    let modules =
        [include_str!("../explorer/elements.js"), include_str!("model.js"), include_str!("main.js")];
    let (style, data) =
        (concat!(include_str!("../theme.css"), include_str!("style.css")), json!(matrix).to_string());
    Page {
        title: &printable(title),
        markup: include_str!("page.html"),
        style,
        modules: &modules,
        data: &data,
    }
    .filled()
}
