//! The checker accepts every true value, and none that is higher. These certificates owe nothing to the search.

mod toy;

use std::collections::HashSet;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::meter::Meter;
use oddball_certify::format::{Scale, line, read_cases, write_cases};
use oddball_certify::{Measure, NEVER, Rejection, check};
use oddball_rules::{Amount, Rules, Situation};
use serde_json::{Value, json};
use toy::{Brute, Toy};

/// The first line that fails and why; negative if it cannot be read.
fn verdict(toy: &Toy, lines: &[Value]) -> Option<(i64, String)> {
    match check(toy, None, &lines.iter().map(line).join(""), &Meter::of_work(u64::MAX)).err()? {
        Rejection::Fails(line, why) => Some((line as i64, why)),
        Rejection::Unreadable(line, why) => Some((-(line as i64), why)),
        Rejection::Trouble(error) => Some((0, error.message().to_owned())),
    }
}

/// The same for some steps, under a claim that says nothing.
fn failing(toy: &Toy, objective: &str, steps: &[Value]) -> Option<i64> {
    verdict(toy, &[&[json!({"certificate": 1, "objective": objective, "at_least": 0})], steps].concat())
        .map(|verdict| verdict.0)
}

/// A step for each state that play can reach, each after those that follow it, with its true value.
fn all_steps(
    brute: &mut Brute,
    at: Situation,
    within: Option<u32>,
    met: &mut HashSet<String>,
    steps: &mut Vec<(Value, Amount)>,
) {
    let toy = brute.toy;
    if !met.insert(format!("{:?}", (at.cases, toy.history(at), within))) {
        return;
    }
    for question in (0..toy.outcomes.len() as u32).filter(|_| within != Some(0)) {
        for (cases, path) in toy.parts(at, question) {
            all_steps(
                brute,
                Situation { cases: &cases, path: &path },
                within.map(|steps| steps - 1),
                met,
                steps,
            );
        }
    }
    let path = at
        .path
        .iter()
        .map(|(question, outcome)| [question.number(), *outcome].map(|number| number.to_string()))
        .collect_vec();
    let step = json!({"cases": write_cases(at.cases, toy.cases()), "path": path, "within": within, "by": "questions"});
    steps.push((step, brute.value(at, within.unwrap_or(16)).unwrap_or(NEVER)));
}

#[test]
fn each_true_value_is_accepted_and_no_rule_gives_more() {
    let mut finite = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (toy, limit) = (Toy::random(rng), rng.bool().then(|| rng.u32(..4)));
        let measure = if toy.lies == 0 && rng.bool() { Measure::Mean } else { Measure::Worst };
        let (scale, mut steps) = (Scale::new(&toy, measure), Vec::new());
        let mut brute = Brute { toy: &toy, is_mean: measure == Measure::Mean, known: Default::default() };
        all_steps(
            &mut brute,
            Situation { cases: &Vec::from_iter(0..toy.cases()), path: &[] },
            limit,
            &mut HashSet::new(),
            &mut steps,
        );
        steps.push((
            json!({"certificate": 1, "objective": measure, "limit": limit}),
            steps[steps.len() - 1].1,
        ));
        steps.rotate_right(1);
        let mut lines = steps.iter().map(|step| step.0.clone()).collect_vec();
        lines.iter_mut().zip(&steps).for_each(|(line, step)| line["at_least"] = scale.write(step.1));
        assert_eq!(verdict(&toy, &lines), None, "{toy:?}");

        let places = (0..steps.len()).filter(|&place| steps[place].1 < NEVER);
        for place in rng.choose_multiple(places, 8) {
            let mut forged = if place == 0 { lines.clone() } else { lines[..=place].to_vec() };
            forged[place]["at_least"] = scale.write(steps[place].1 + 1);
            for by in ["questions", "counting", "subset", "subset", "subset"] {
                if place > 0 {
                    (forged[place]["by"], forged[place]["of"]) = (json!(by), json!(rng.usize(..place + 3)));
                }
                assert_eq!(
                    verdict(&toy, &forged).map(|verdict| verdict.0),
                    Some(place as i64 + 1),
                    "{toy:?}\n{}",
                    forged[place]
                );
            }
            finite += 1;
        }
    }
    assert!(finite > 1000, "{finite}");
}

#[test]
fn counting_gives_the_known_bounds() {
    let (halves, thirds) = (Toy::of(&["00001111"]), Toy::of(&["0001112222"]));
    let game = Toy { hits: true, ..Toy::of(&["01111222"]) };
    let weighed = |weights: &[Amount], toy: &Toy| Toy { weights: Some(weights.to_vec()), ..toy.clone() };
    let costly = Toy { costs: Some(vec![5, 3, 1]), ..Toy::of(&["00001111", "00110011", "00000000"]) };
    for (toy, objective, bound) in [
        (halves.clone(), "worst", "3"),
        (thirds.clone(), "worst", "3"),
        (thirds.clone(), "mean", "22"),
        (Toy::of(&["00011122222"]), "mean", "25"),
        (weighed(&[1, 1, 2, 4, 8, 16, 32, 64], &halves), "mean", "254/128"),
        (game.clone(), "worst", "4"),
        (game.clone(), "mean", "21"),
        (weighed(&[9, 1, 1, 1, 1, 1, 1, 1], &game), "mean", "29/16"),
        (Toy { hits: true, ..Toy::of(&["00111222"]) }, "worst", "3"),
        (costly.clone(), "worst", "4.5"),
        (costly.clone(), "mean", "4.5"),
        (Toy { lives: Some(9), ..costly }, "worst", "0"),
        (Toy { lives: Some(9), ..halves.clone() }, "worst", "3"),
        (Toy { lies: 1, ..Toy::of(&["0000000011111111"]) }, "worst", "7"),
        (Toy { lies: 2, ..Toy::of(&["012"]) }, "worst", "5"),
        (Toy { lies: 1, ..thirds }, "worst", "5"),
        (Toy { shares_answers: true, ..halves.clone() }, "worst", "1"),
        (Toy { shares_answers: true, ..halves }, "mean", "8"),
    ] {
        let scale = Scale::new(&toy, serde_json::from_value(json!(objective)).unwrap());
        let bound = scale.read(&json!(bound)).unwrap();
        let step = |bound| [json!({"cases": "all", "at_least": scale.write(bound), "by": "counting"})];
        assert_eq!(
            [bound, bound + 1].map(|bound| failing(&toy, objective, &step(bound))),
            [None, Some(2)],
            "{toy:?}"
        );
    }
    let never = |toy: &Toy, within: Option<u32>| {
        failing(
            toy,
            "worst",
            &[json!({"cases": "all", "within": within, "at_least": null, "by": "counting"})],
        )
    };
    assert_eq!(
        [never(&Toy::of(&["00"]), None), never(&game, Some(3)), never(&game, Some(4))],
        [None, None, Some(2)]
    );
}

#[test]
fn a_subset_passes_its_bound_on_only_in_an_equal_state() {
    let toy = Toy::of(&["0011", "0101"]);
    let part = json!({"cases": "0-2", "at_least": 2, "by": "counting"});
    let whole = |cases, within: Option<u32>, of| json!({"cases": cases, "within": within, "at_least": 2, "by": "subset", "of": of});
    let tried = |toy: &Toy, step| failing(toy, "worst", &[part.clone(), step]);
    assert_eq!(tried(&toy, whole("all", None, 2)), None);
    for step in
        [whole("1-3", None, 2), whole("all", Some(9), 2), whole("all", None, 3), whole("all", None, 1)]
    {
        assert_eq!(tried(&toy, step), Some(3));
    }
    let steps = [
        json!({"cases": "0-1", "at_least": 1, "by": "counting"}),
        json!({"cases": "all", "at_least": 1, "by": "subset", "of": 2}),
    ];
    assert_eq!(failing(&Toy { shares_answers: true, ..toy }, "worst", &steps), Some(3));
}

#[test]
fn a_symmetry_spares_questions_only_if_it_is_one() {
    // Each case has a question that singles it out, so four are needed. Only the first is argued.
    let five = Toy::of(&["10000", "01000", "00100", "00010", "00001"]);
    let tried = |toy: &Toy, symmetries: Value| {
        let steps = [
            json!({"cases": "1-4", "at_least": 3, "by": "questions"}),
            json!({"cases": "all", "at_least": 4, "by": "questions", "symmetries": symmetries}),
        ];
        verdict(
            toy,
            &[&[json!({"certificate": 1, "objective": "worst", "at_least": 4})], &steps[..]].concat(),
        )
        .map(|verdict| verdict.1)
    };
    let turn = json!([[1, 2, 3, 4, 0]]);
    assert_eq!(
        [tried(&five, turn.clone()), tried(&five, json!([[1, 0, 2, 3, 4], [0, 2, 3, 4, 1]]))],
        [None, None]
    );
    let with = |question: Vec<u32>| Toy {
        outcomes: [five.outcomes.clone(), vec![question]].concat(),
        ..five.clone()
    };
    for (toy, symmetries, why) in [
        (five.clone(), json!([]), "only 3 for `1`"),
        (five.clone(), json!([[1, 0, 2, 3, 4]]), "only 3 for `2`"),
        (five.clone(), json!([[1, 2, 3, 4, 4]]), "not a permutation"),
        (Toy { weights: Some(vec![2, 1, 1, 1, 1]), ..five.clone() }, turn.clone(), "changes the answers"),
        (Toy { classes: vec![1, 1, 2, 3, 4], ..five.clone() }, turn.clone(), "changes the answers"),
        (Toy { costs: Some(vec![3, 2, 2, 2, 2]), ..five.clone() }, turn.clone(), "into none"),
        (with(vec![1, 0, 0, 0, 0]), json!([[0, 1, 2, 3, 4]]), "only 3"),
        (Toy { lives: Some(9), ..five.clone() }, turn.clone(), "allows no symmetry"),
    ] {
        assert!(tried(&toy, symmetries).is_some_and(|found| found.contains(why)), "{toy:?}: {why}");
    }
    let step = json!({"cases": "all", "at_least": 1, "by": "questions", "symmetries": turn});
    assert_eq!(failing(&Toy { shares_answers: true, ..five }, "worst", &[step]), Some(2));
}

#[test]
fn a_state_that_play_cannot_reach_is_rejected() {
    let toy = Toy { lives: Some(1), ..Toy::of(&["0011", "0101"]) };
    let tried = |cases: &str, path: Value| {
        failing(&toy, "worst", &[json!({"cases": cases, "path": path, "at_least": null, "by": "questions"})])
    };
    assert_eq!(tried("2-3", json!([["0", "1"]])), None);
    for path in [
        json!([["0", "0"]]),
        json!([["1", "1"]]),
        json!([["7", "1"]]),
        json!([["0", "1 0"]]),
        json!(vec![["0", "1"]; 10_001]),
    ] {
        assert_eq!(tried("2-3", path), Some(2));
    }
}

#[test]
fn cases_and_figures_read_back_and_nothing_else_is_read() {
    assert_eq!([write_cases(&[0, 1, 2, 4, 6, 7], 9), write_cases(&[0, 1], 2)], ["0-2 4 6-7", "all"]);
    assert_eq!(read_cases("0-2 4 6-7", 8, 8), Ok(vec![0, 1, 2, 4, 6, 7]));
    assert!(
        ["", "8", "3-8", "2-1", "1 1", "2 1", "0-2 2", "x"]
            .iter()
            .all(|text| read_cases(text, 8, 8).is_err())
    );

    let toy = Toy { costs: Some(vec![1]), ..Toy::of(&["012"]) };
    let [worst, mean] = [Measure::Worst, Measure::Mean].map(|measure| Scale::new(&toy, measure));
    assert_eq!(
        [worst.write(3), mean.write(3), worst.write(1 << 90)],
        [json!(1.5), json!("1/2"), json!((1u128 << 89).to_string())]
    );
    assert_eq!(
        (worst.show(3), worst.read(&json!(1.2)), mean.read(&json!("1/2"))),
        ("1.5".to_owned(), Some(3), Some(3))
    );
    assert!(
        [json!(-1), json!("1/0"), json!([]), json!("1e38")].iter().all(|figure| worst.read(figure).is_none())
    );
    let totals = [Toy::of(&["01"]), toy, Toy { weights: Some(vec![1, 1]), ..Toy::of(&["01"]) }];
    assert_eq!(totals.map(|toy| Scale::new(&toy, Measure::Mean).is_total), [true, false, false]);
}

#[test]
fn a_claim_must_fit_the_puzzle() {
    let (toy, claim) = (Toy::of(&["01"]), json!({"certificate": 1, "objective": "mean", "at_least": 0}));
    let with = |field: &str, value: Value| {
        let mut claim = claim.clone();
        claim[field] = value;
        verdict(&toy, &[claim]).map(|verdict| verdict.0)
    };
    assert_eq!(
        [with("limit", json!(3)), with("scope", json!("some")), with("at_least", json!(1))],
        [None, Some(1), Some(1)]
    );
    assert_eq!(
        [with("certificate", json!(2)), with("other", json!(2)), with("at_least", json!("x"))],
        [Some(-1); 3]
    );
    assert_eq!(
        [Toy { lies: 1, ..toy.clone() }, Toy::default()].map(|toy| failing(&toy, "mean", &[])),
        [Some(1); 2]
    );
    let spaced = check(&toy, None, &format!("\n{claim}\n\n{{}}"), &Meter::of_work(0));
    assert!(matches!(spaced, Err(Rejection::Unreadable(4, why)) if why == "missing field `cases`"));
}

#[test]
fn only_the_first_merge_of_a_huffman_tree_is_short() {
    let step = |total| [json!({"cases": "all", "at_least": total, "by": "counting"})];
    assert_eq!(
        [6, 7].map(|total| failing(&Toy::of(&["0122", "0001"]), "mean", &step(total))),
        [None, Some(2)]
    );
}

#[test]
fn work_is_booked_and_too_much_is_refused() {
    let text = [
        json!({"certificate": 1, "objective": "worst", "at_least": 1}),
        json!({"cases": "all", "at_least": 1, "by": "counting"}),
    ];
    let holds = |work| {
        check(&Toy::of(&["011", "011"]), None, &text.iter().map(line).join(""), &Meter::of_work(work)).is_ok()
    };
    assert_eq!([649, 650].map(holds), [false, true]);
    let huge = Toy { classes: vec![0; 1 << 24], ..Toy::default() };
    let steps = vec![json!({"cases": "all", "at_least": 0, "by": "counting"}); 17];
    assert_eq!(failing(&huge, "worst", &steps), Some(-18));
}
