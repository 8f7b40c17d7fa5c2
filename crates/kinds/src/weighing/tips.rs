//! The shorthand that the symmetry of the scales allows: `same way`, `other way` and `mirror`.

use oddball_rules::{Answer, Image, Outcome, RelativeKey, Step};

use super::answer::Accusation;
use super::{BALANCE, LEFT, Odd, RIGHT};

pub fn opposite(outcome: Outcome) -> Outcome {
    LEFT + RIGHT - outcome
}

fn last_tip(path: &[Step]) -> Option<Outcome> {
    path.iter().map(|step| step.1).rfind(|&outcome| outcome != BALANCE)
}

const SAME_WAY: RelativeKey = RelativeKey {
    name: "same way",
    outcomes: &[LEFT, RIGHT],
    resolve: last_tip,
    unresolved: "no tip comes before this one, so `same way` and `other way` match nothing: write `left` and `right`",
};

pub const WAYS: &[RelativeKey] =
    &[SAME_WAY, RelativeKey { name: "other way", resolve: |path| last_tip(path).map(opposite), ..SAME_WAY }];

/// Left and right change places, and so do heavy and light.
pub fn mirror(is_direction_known: bool) -> Image {
    let turn = |answer: &Answer| {
        Answer::new(
            answer
                .get::<Accusation>()
                .map(|ball| ball, |odd| if odd == Odd::Heavy { Odd::Light } else { Odd::Heavy }),
        )
    };
    Image {
        keyword: "mirror",
        outcome: opposite,
        answer: turn,
        branches: "the `left` or the `right` branch",
        needs: is_direction_known.then_some("a weighing puzzle with `odd: either`"),
    }
}
