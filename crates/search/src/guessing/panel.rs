//! Some cases against some guesses. Unlike a [`Matrix`](crate::Matrix) it lies row by row, in blocks for the
//! processor's vector instructions, and is cut down as the search descends.

use oddball_rules::{Case, Ending, Outcome};
use smallvec::SmallVec;

use super::Guessable;
use super::kernels::{self, BLOCK, Block, Lane};

pub struct Panel<L> {
    /// For each row: its case, which rises with the row, and the column of the guess that hits it.
    pub cases: Vec<Case>,
    pub hits: Vec<u32>,
    /// The guess of each column, rising.
    pub guesses: Vec<u32>,
    /// Row by row. The padding is one outcome throughout, like a guess that tells nothing.
    cells: Vec<Block<L>>,
    blocks: usize,
    /// Whether a cell holds `1 << outcome`, which makes parts far quicker to count.
    pub as_bits: bool,
}

pub type Rows<'s, L> = SmallVec<[&'s [Block<L>]; 32]>;

impl<L: Lane> Panel<L> {
    /// Every guess against `cases`.
    pub fn new(puzzle: &dyn Guessable, cases: Vec<Case>, as_bits: bool) -> Self {
        let (width, blocks) = (puzzle.guesses() as usize, (puzzle.guesses() as usize).div_ceil(BLOCK));
        let mut cells = vec![[L::zero(); BLOCK]; blocks * cases.len()];
        for (row, &case) in cells.chunks_mut(blocks).map(<[_]>::as_flattened_mut).zip(&cases) {
            puzzle.tabulate(case, L::row(row));
            row[width..].fill(L::zero());
            if as_bits {
                kernels::to_bits(row);
            }
        }
        let hit =
            |&case: &Case| if let Ending::Guess(guess) = puzzle.ending(case) { guess.number() } else { 0 };
        Self {
            hits: cases.iter().map(hit).collect(),
            cases,
            guesses: (0..puzzle.guesses()).collect(),
            cells,
            blocks,
            as_bits,
        }
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[Block<L>] {
        &self.cells[row as usize * self.blocks..][..self.blocks]
    }

    pub fn rows(&self, rows: &[u32]) -> Rows<'_, L> {
        rows.iter().map(|&row| self.row(row)).collect()
    }

    #[inline]
    pub fn cell(&self, row: u32, column: u32) -> L {
        self.cells.as_flattened()[row as usize * self.blocks * BLOCK + column as usize]
    }

    #[inline]
    pub fn outcome(&self, row: u32, column: u32) -> Outcome {
        let cell: u32 = self.cell(row, column).into();
        if self.as_bits { cell.trailing_zeros() } else { cell }
    }

    /// See [`kernels::count_parts`].
    pub fn count_parts(&self, rows: &[u32], enough: u32) -> (u32, Vec<Block<L>>) {
        let mut parts = Vec::with_capacity(self.blocks);
        let count = if self.as_bits { kernels::count_bits } else { kernels::count_parts };
        (count(&self.rows(rows), enough, &mut parts), parts)
    }

    /// How many parts one column makes of `rows`; or 0, once more than `slack` rows have repeated an outcome.
    #[inline]
    pub fn parts(&self, rows: &[u32], column: u32, slack: usize) -> usize {
        let cells = rows.iter().map(|&row| self.cell(row, column).into());
        if self.as_bits {
            return cells.fold(0u32, |union, bit| union | bit).count_ones() as usize;
        }
        let (mut seen, mut repeats) = (SmallVec::<[u64; 4]>::from_buf([0; 4]), 0);
        for cell in cells {
            let (word, bit) = (cell as usize / 64, 1 << (cell % 64));
            if word >= seen.len() {
                seen.resize(word + 1, 0);
            }
            repeats += usize::from(seen[word] & bit != 0);
            seen[word] |= bit;
            if repeats > slack {
                return 0;
            }
        }
        rows.len() - repeats
    }

    pub fn column_of(&self, guess: u32) -> u32 {
        let is_in_place = self.guesses.get(guess as usize) == Some(&guess);
        if is_in_place { guess } else { self.guesses.partition_point(|&other| other < guess) as u32 }
    }

    /// A panel of only these rows and columns, which must include the columns that hit the rows.
    pub fn select(&self, rows: &[u32], columns: &[u32]) -> Self {
        let blocks = columns.len().div_ceil(BLOCK);
        let mut cells = vec![[L::zero(); BLOCK]; blocks * rows.len()];
        for (new, &row) in cells.chunks_mut(blocks).zip(rows) {
            let old = self.row(row).as_flattened();
            new.as_flattened_mut()
                .iter_mut()
                .zip(columns)
                .for_each(|(cell, &column)| *cell = old[column as usize]);
        }
        Self {
            cases: rows.iter().map(|&row| self.cases[row as usize]).collect(),
            hits: rows
                .iter()
                .map(|&row| columns.partition_point(|&column| column < self.hits[row as usize]) as u32)
                .collect(),
            guesses: columns.iter().map(|&column| self.guesses[column as usize]).collect(),
            cells,
            blocks,
            as_bits: self.as_bits,
        }
    }

    /// Drops each of `columns` that has the same outcomes on `rows` as an earlier one.
    pub fn drop_repeats(&self, rows: &[u32], columns: &mut Vec<u32>) {
        let rows = self.rows(rows);
        let hashes = kernels::fingerprints(&rows);
        let hashes = hashes.as_flattened();
        let cell = |row: &[Block<L>], column: u32| row.as_flattened()[column as usize];
        // A slot holds only the latest column: a collision lets a repeat through, which does no harm.
        let bits = (4 * columns.len()).next_power_of_two().ilog2().max(1);
        let mut slots = vec![u32::MAX; 1 << bits];
        columns.retain(|&column| {
            let hash = hashes[column as usize];
            let earlier = std::mem::replace(&mut slots[(hash >> (32 - bits)) as usize], column);
            earlier == u32::MAX
                || hashes[earlier as usize] != hash
                || rows.iter().any(|row| cell(row, earlier) != cell(row, column))
        });
    }
}
