//! What our own pictures add to the text of a box.

use itertools::Itertools;

/// Before a text that is right, wrong, a gap, or folded.
pub const SIGNS: [&str; 4] = ["✓ ", "✗ ", "? ", "+ "];
/// Where a strategy has no branch.
pub const NO_BRANCH: &str = "? no branch";

pub fn unsigned(text: &str) -> &str {
    SIGNS.iter().find_map(|sign| text.strip_prefix(sign)).unwrap_or(text)
}

/// A `todo`, or an answer that a worksheet leaves out.
pub fn is_gap(line: &str) -> bool {
    line == "? todo" || line.len() > 3 && line.chars().all(|c| c == '_')
}

/// Whether a line holds only what was worked out, such as `(12 cases, 30%, cost 2, wrong for 1)`.
pub fn is_figures(line: &str) -> bool {
    const FORMS: &str = "N case|N cases|N%|under N%|over N%|cost N|cost N to N|wrong|undetermined|\
                         over the limit|not allowed|folded|folded; ✗ some fail";
    line.trim_matches(['(', ')']).split(", ").all(|part| {
        let is_number = |c: char| c.is_ascii_digit() || c == ',' || c == '.';
        let form: String = part
            .chars()
            .map(|c| if is_number(c) { 'N' } else { c })
            .dedup_by(|&a, &b| (a, b) == ('N', 'N'))
            .collect();
        FORMS.split('|').any(|known| known == form.trim_end_matches(" for N"))
    })
}
