//! What no real file shows quickly, on a toy puzzle: each limit at its very edge, and the unfolded tree.

use super::*;

/// A number below this one. A question names a binary digit, and only the number's half need be found.
struct Digits(u32);

impl Puzzle for Digits {
    type Question = u32;
    type Answer = u32;

    fn cases(&self) -> u32 {
        self.0
    }

    fn outcome(&self, digit: &u32, case: Case) -> Outcome {
        case >> digit & 1
    }

    fn class(&self, case: Case) -> u32 {
        case / 2
    }

    fn ending(&self, case: Case) -> Ending<Self> {
        Ending::Name(self.class(case))
    }

    fn judge(&self, &half: &u32, case: Case) -> Judgement {
        (half == self.class(case)).into()
    }

    fn branching(&self) -> u32 {
        2
    }
}

const AMPLE: Limits = Limits { steps: 100, outcomes: 1000, nodes: 100 };

/// Runs a rule over 16 numbers, which asks for the digits 1 to 3 and books 10 outcomes for each choice.
fn refusal(limits: Limits) -> Option<String> {
    let next_digit: Adviser<Digits> = &|_, _, situation, work| {
        *work += 10;
        Ok(Some(situation.path.len() as u32 + 1))
    };
    refusal_with(next_digit, limits)
}

fn refusal_with(advise: Adviser<Digits>, limits: Limits) -> Option<String> {
    let run = verify_within(&Digits(16), &Strategy::of(Action::Rule(Rule::Parts)), advise, limits);
    run.err().map(|error| error.message().to_owned())
}

#[test]
fn the_longest_path_may_just_reach_its_limit() {
    assert_eq!(refusal(Limits { steps: 3, ..AMPLE }), None);
    assert!(refusal(Limits { steps: 2, ..AMPLE }).unwrap().contains("steps"));
}

#[test]
fn the_work_of_the_rule_and_of_the_questions_may_just_reach_its_limit() {
    let outcomes = 7 * 10 + 3 * 16;
    assert_eq!(refusal(Limits { outcomes, ..AMPLE }), None);
    for outcomes in [outcomes - 1, outcomes - 5] {
        assert!(refusal(Limits { outcomes, ..AMPLE }).unwrap().contains("outcomes"));
    }
}

#[test]
fn the_nodes_may_just_reach_their_limit() {
    assert_eq!(refusal(Limits { nodes: 15, ..AMPLE }), None);
    for nodes in [14, 12] {
        assert!(refusal(Limits { nodes, ..AMPLE }).unwrap().contains("nodes"));
    }
}

#[test]
fn a_rule_is_not_started_on_more_answers_than_there_may_be_nodes() {
    let stuck: Adviser<Digits> = &|_, _, _, _| Ok(None);
    assert!(refusal_with(stuck, Limits { nodes: 7, ..AMPLE }).unwrap().contains("nodes"));
    assert_eq!([8, 9, 16].map(|nodes| refusal_with(stuck, Limits { nodes, ..AMPLE })), [None, None, None]);
}

#[test]
fn unfolding_works_rules_out_and_turns_a_missing_branch_into_a_gap() {
    let mut strategy = Strategy::of(Action::Ask(2));
    strategy.grow(strategy.root, On::Outcome(0), Action::Rule(Rule::Parts));
    let run = verify(&Digits(8), &strategy, &|_, _, _, _| Ok(Some(1))).unwrap();
    let tree = run.unfolded(&strategy);
    let actions: Vec<_> = tree.graph.node_weights().map(|node| &node.action).collect();
    assert!(matches!(
        actions[..],
        [Action::Ask(2), Action::Ask(1), Action::Todo, Action::Deduce, Action::Deduce]
    ));
}
