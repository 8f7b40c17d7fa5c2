//! The sizes beyond which a file is refused as `too-large`. `docs/limits.md` explains them to users.

pub const FILE_BYTES: usize = 32 << 20;
pub const NESTING: usize = 128;
pub const CASES: u64 = 1 << 24;
pub const LIES: u64 = 100;
pub const NODES: usize = 5_000_000;
/// Of cases at nodes, where a case can take several branches.
pub const ARRIVALS: usize = 1 << 27;
pub const PATH_STEPS: u32 = 10_000;
/// Of a flowchart that is imported. It may have as many boxes.
pub const CHART_ARROWS: usize = 200_000;
pub const DOT_NESTING: i32 = 32;
pub const DOT_TOKENS: usize = 3_000_000;
pub const OUTCOMES: u64 = 10_000_000_000;
