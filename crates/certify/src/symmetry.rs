//! Questions that a symmetry of a state turns into each other have the same value there.

use itertools::Itertools;
use oddball_rules::{Case, Situation};
use rustc_hash::FxHashMap;

use crate::{Game, State, Survey};

/// For each split, the first that the symmetries lead to; or what is wrong with one. A symmetry lists the image
/// of each case of the state, in order.
pub fn orbits(
    game: &Game,
    state: &State,
    survey: &Survey,
    symmetries: &[Vec<Case>],
) -> Result<Vec<usize>, &'static str> {
    let (rules, splits) = (game.rules, &survey.splits);
    if symmetries.is_empty() {
        return Ok((0..splits.len()).collect());
    }
    if !survey.is_whole || rules.shares_answers() {
        return Err("this puzzle allows no symmetry");
    }
    let places: FxHashMap<_, _> = splits.iter().map(|split| split.pattern(|case| case)).zip(0..).collect();
    let look = |case| {
        (rules.weight(Situation { cases: &[case], path: &[] }), std::mem::discriminant(&rules.ending(case)))
    };
    let mut moves = Vec::new();
    for images in symmetries {
        if !images.iter().sorted_unstable().eq(&state.cases) {
            return Err("a symmetry is not a permutation of the cases");
        }
        let pairs = state.cases.iter().copied().zip(images.iter().copied());
        let classes = pairs.clone().map(|(case, image)| (rules.class(case), rules.class(image))).unique();
        if !classes.map(|classes| classes.0).all_unique()
            || pairs.clone().any(|(case, image)| look(case) != look(image))
        {
            return Err("a symmetry changes the answers or the weights");
        }
        let image: FxHashMap<_, _> = pairs.collect();
        let moved = splits.iter().map(|split| places.get(&split.pattern(|case| image[&case])).copied());
        moves.push(moved.collect::<Option<Vec<usize>>>().ok_or("a symmetry turns a question into none")?);
    }
    let mut orbits = vec![None; splits.len()];
    for first in 0..splits.len() {
        let mut pending = vec![first];
        while let Some(split) = pending.pop() {
            if orbits[split].is_none() {
                orbits[split] = Some(first);
                pending.extend(moves.iter().map(|moved| moved[split]));
            }
        }
    }
    Ok(orbits.into_iter().flatten().collect())
}
