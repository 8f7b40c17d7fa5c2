//! States and the moves between them, solved from the ends backward, the cheapest first: Dijkstra's algorithm, as Knuth
//! extended it to moves with several outcomes. A state that is never reached that way cannot be won, however long one plays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use oddball_rules::Amount;

use crate::{Limits, Total};

/// There may be ten million moves, so they are kept small.
#[derive(Default)]
pub struct Graph {
    moves: Vec<Move>,
    /// The unfinished parts of each move in turn.
    parts: Vec<u32>,
    /// Each question with a price that it has somewhere.
    pub choices: Vec<(u32, Amount)>,
    /// For each state, if there are odds.
    pub weights: Vec<Amount>,
}

struct Move {
    state: u32,
    choice: u32,
    /// Where its parts end.
    end: u32,
}

/// Its first question, and its figures.
#[derive(Clone, Copy)]
pub struct Tree {
    pub question: u32,
    pub steps: u32,
    pub cost: Amount,
    pub value: Total,
}

impl Tree {
    pub fn fits(&self, limits: Limits) -> bool {
        self.steps <= limits.steps && self.cost <= limits.cost
    }
}

impl Graph {
    pub fn add(&mut self, state: u32, choice: u32, parts: &[u32]) {
        if !parts.contains(&state) {
            self.parts.extend(parts);
            self.moves.push(Move { state, choice, end: self.parts.len() as u32 });
        }
    }

    pub fn bytes(&self) -> usize {
        20 * self.moves.len() + 8 * self.parts.len()
    }

    fn parts(&self, number: usize) -> &[u32] {
        let start = number.checked_sub(1).map_or(0, |before| self.moves[before].end);
        &self.parts[start as usize..self.moves[number].end as usize]
    }

    fn tree(&self, number: usize, best: &[Option<Tree>]) -> Tree {
        let Move { state, choice, .. } = self.moves[number];
        let (question, cost) = self.choices[choice as usize];
        let top = Tree {
            question,
            steps: 1,
            cost,
            value: self.weights.get(state as usize).map_or(0, |weight| cost * weight),
        };
        self.parts(number).iter().filter_map(|&part| best[part as usize]).fold(top, |tree, below| Tree {
            steps: tree.steps.max(1 + below.steps),
            cost: tree.cost.max(cost + below.cost),
            value: tree.value + below.value,
            question,
        })
    }

    /// For each of so many states, a tree whose `score` is least.
    pub fn solve(&self, states: usize, score: fn(&Tree) -> Amount) -> Vec<Option<Tree>> {
        // The moves that lead to a state are `leading[starts[state]..starts[state + 1]]`.
        let (mut starts, mut leading) = (vec![0u32; states + 1], vec![0; self.parts.len()]);
        self.parts.iter().for_each(|&part| starts[part as usize] += 1);
        (0..states).for_each(|state| starts[state + 1] += starts[state]);
        for number in 0..self.moves.len() {
            for &part in self.parts(number) {
                starts[part as usize] -= 1;
                leading[starts[part as usize] as usize] = number as u32;
            }
        }
        let (mut best, mut is_done, mut queue) =
            (vec![None::<Tree>; states], vec![false; states], BinaryHeap::new());
        let rank = |tree: &Tree| (score(tree), tree.steps, tree.question);
        let offer =
            |number: usize, best: &mut [Option<Tree>], is_done: &[bool], queue: &mut BinaryHeap<_>| {
                let state = self.moves[number].state as usize;
                if !is_done[state] && self.parts(number).iter().all(|&part| is_done[part as usize]) {
                    let tree = self.tree(number, best);
                    if best[state].is_none_or(|known| rank(&tree) < rank(&known)) {
                        best[state] = Some(tree);
                        queue.push(Reverse((score(&tree), tree.steps, state as u32)));
                    }
                }
            };
        (0..self.moves.len()).for_each(|number| offer(number, &mut best, &is_done, &mut queue));
        while let Some(Reverse((.., state))) = queue.pop() {
            if !std::mem::replace(&mut is_done[state as usize], true) {
                let leading = &leading[starts[state as usize] as usize..starts[state as usize + 1] as usize];
                leading.iter().for_each(|&number| offer(number as usize, &mut best, &is_done, &mut queue));
            }
        }
        best
    }
}
