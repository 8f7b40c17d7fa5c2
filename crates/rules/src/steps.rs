//! The steps in which a measurement is parted into bands.
//!
//! A picture shows successive thresholds as one question. It keeps their order in a comment, so that the
//! strategy which is read back from it takes as many steps.

use std::fmt;

use itertools::Itertools;
use oddball_base::number;

use crate::Cut;

/// A tree in preorder. A step is its cuts, rising, and is followed by the subtree of each band between them.
/// A leaf has no cuts. As text: `≤4.75 <1 . . .`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Steps(pub Vec<Vec<Cut>>);

impl Steps {
    /// What a comment says before the id of a box, a colon, and its steps.
    pub const LEAD: &str = "oddball: steps of ";

    /// One cut at a time, each the middle one of those that are left.
    pub fn halving(cuts: &[Cut]) -> Self {
        let (mut steps, mut pending) = (Vec::new(), vec![cuts]);
        while let Some(cuts) = pending.pop() {
            let (below, rest) = cuts.split_at(cuts.len() / 2);
            steps.push(rest.iter().take(1).copied().collect());
            pending.extend(rest.get(1..).into_iter().flat_map(|above| [above, below]));
        }
        Self(steps)
    }

    pub fn read(text: &str) -> Option<Self> {
        let cut = |text: &str| match text.strip_prefix('≤') {
            Some(number) => number::decimal(number).map(Cut::Above),
            None => number::decimal(text.strip_prefix('<')?).map(Cut::Below),
        };
        let step = |text: &str| {
            let cuts: Vec<Cut> = text.split(',').filter(|_| text != ".").map(cut).collect::<Option<_>>()?;
            cuts.is_sorted_by(|a, b| a < b).then_some(cuts)
        };
        text.split_whitespace().map(step).collect::<Option<_>>().map(Self)
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cut = |cut: &Cut| {
            let sign = if matches!(cut, Cut::Above(_)) { '≤' } else { '<' };
            format!("{sign}{}", number::show(cut.number().unwrap_or_default()))
        };
        let step =
            |cuts: &Vec<Cut>| if cuts.is_empty() { ".".to_owned() } else { cuts.iter().map(cut).join(",") };
        f.write_str(&self.0.iter().map(step).join(" "))
    }
}
