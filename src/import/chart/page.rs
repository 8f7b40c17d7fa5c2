//! What a Markdown page shows, and its blocks of code.

use oddball_base::source::offset_in;

/// The lines outside comments. A block of code in a comment is hidden whole, though its arrows look like the
/// comment's end.
pub fn shown_lines(page: &str) -> impl Iterator<Item = &str> {
    let (mut fence, mut in_comment) = (None, false);
    page.lines().filter(move |line| {
        let mut line = line.trim();
        if let (None, Some(rest)) = (fence, line.strip_prefix("<!--")) {
            (line, in_comment) = (rest.trim_start(), true);
        }
        let bare = if in_comment { line.trim_end_matches("-->").trim_end() } else { line };
        fence = fence.map_or_else(|| opening(bare), |fence| (!closes(fence, bare)).then_some(fence));
        match line.split_once("-->").filter(|_| in_comment && fence.is_none()) {
            Some((_, after)) => {
                in_comment = false;
                !after.is_empty()
            }
            None => !in_comment,
        }
    })
}

/// What stands between fences, or between `::: mermaid` and `:::` as some wikis have it.
pub fn code_blocks(page: &str) -> impl Iterator<Item = &str> {
    let mut lines = shown_lines(page).map(str::trim);
    std::iter::from_fn(move || {
        let (first, fence) = lines.find_map(|line| Some((line, opening(line)?)))?;
        let end = lines.find(|line| closes(fence, line)).and_then(|line| offset_in(page, line));
        Some(&page[offset_in(page, first)? + first.len()..end.unwrap_or(page.len())])
    })
}

/// The fence with which a line opens a block.
fn opening(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(line.chars().next()?);
    let opens = line.starts_with("```") && !rest.contains('`')
        || line.starts_with("~~~")
        || line.starts_with(":::") && rest.contains("mermaid");
    opens.then(|| &line[..line.len() - rest.len()])
}

fn closes(fence: &str, line: &str) -> bool {
    line.starts_with(fence) && line.chars().all(|c| fence.starts_with(c))
}
