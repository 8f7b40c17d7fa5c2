//! What a box of a drawing explains, beyond what the formats of text have room for.

use itertools::Itertools;
use oddball_base::text::{printable, some_of};
use oddball_rules::{Board, Notation, Piece};
use unicode_width::UnicodeWidthStr;

use crate::verify::{Run, VisitId};

/// Of the words that name the suspects.
const LONGEST: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Gloss {
    /// The cases that arrive, if that is short to say.
    pub suspects: Option<String>,
    /// Whether it is a guess that ends the game for some case, and not for all.
    pub can_hit: bool,
    /// The first few cases that fail here, and how many do.
    pub failing: (Vec<String>, usize),
    /// What would have kept the limit, if this question loses it.
    pub better: Option<String>,
    /// At the end of a logic puzzle: each entity, with its values.
    pub solution: Vec<(String, String)>,
    /// At the end of a weighing puzzle: whether the odd ball is heavy, if all the cases agree on that.
    pub is_heavy: Option<bool>,
}

impl Gloss {
    pub const NAMED: usize = 3;

    /// Those of each visit. `lost` has the visits that lose the limit, with what would have kept it.
    pub fn of(
        puzzle: &dyn Notation,
        run: &Run,
        limit: Option<u32>,
        lost: Vec<(VisitId, String)>,
    ) -> Vec<Self> {
        let board = puzzle.board();
        let plain = |id: VisitId| {
            let (visit, cases) = (&run[id], run.sorted_cases(id));
            let pieces = || cases.iter().map(|&case| puzzle.case_piece(case));
            let mut gloss = Self::default();
            if !visit.children.is_empty() {
                gloss.suspects = puzzle.label_cases(&cases).filter(|words| words.width() <= LONGEST);
                gloss.can_hit = !visit.solved.is_empty();
            } else if let Board::Scales { .. } = board {
                let is_heavy = |piece| match piece {
                    Some(Piece::Odd { heavy, light }) if heavy.is_empty() != light.is_empty() => {
                        Some(light.is_empty())
                    }
                    _ => None,
                };
                gloss.is_heavy = pieces().map(is_heavy).all_equal_value().ok().flatten();
            } else if let (Board::Chart { categories, values }, Ok(Some(Piece::Values(solution)))) =
                (&board, pieces().exactly_one())
            {
                let name = |&value: &u16| printable(&values[usize::from(value)]).into_owned();
                let row = |row: &[u16]| (name(&row[0]), row[1..].iter().map(name).join(", "));
                gloss.solution = solution.chunks(categories.len()).map(row).collect();
            }
            gloss
        };
        let mut glosses = run.ids().map(plain).collect_vec();
        let late = run.late(limit).collect_vec();
        for failure in run.failures.iter().chain(&late) {
            let cases = run.slice(&failure.cases);
            let names = cases.iter().k_smallest(Self::NAMED).map(|&case| puzzle.show_case(case));
            glosses[failure.visit as usize].add_failing(&(names.collect(), cases.len()));
        }
        lost.into_iter().for_each(|(id, better)| glosses[id as usize].better = Some(better));
        glosses
    }

    fn add_failing(&mut self, (names, count): &(Vec<String>, usize)) {
        let own = &mut self.failing;
        let fresh = names.iter().filter(|name| !own.0.contains(name)).cloned().collect_vec();
        own.1 += count - (names.len() - fresh.len());
        own.0.extend(fresh);
        own.0.truncate(Self::NAMED);
    }

    /// The cases that fail, in words.
    pub fn failures(&self) -> Option<String> {
        let (names, count) = &self.failing;
        let list = if names.iter().any(|name| name.contains(',')) {
            names.join("; ")
        } else {
            some_of(names, Self::NAMED)
        };
        (*count > 0).then(|| if *count > names.len() { list + " and others" } else { list })
    }

    /// Takes in another way to the same node. Only what holds for both stays.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.suspects.take_if(|own| Some(&*own) != other.suspects.as_ref());
        self.is_heavy.take_if(|own| Some(*own) != other.is_heavy);
        self.can_hit |= other.can_hit;
        self.add_failing(&other.failing);
        self.better = self.better.take().or(other.better.clone());
        if self.solution != other.solution {
            self.solution.clear();
        }
    }
}
