//! What no real file shows quickly, on a toy puzzle: each limit at its very edge, and the unfolded tree.

use oddball_base::meter::Meter;
use oddball_rules::{Case, Rules, Term, observe_each};

use super::*;

/// Questions at which the toy misbehaves.
const LOSES_A_CASE: u32 = 100;
const FORKS_UNBIDDEN: u32 = 101;
const LAST_OUTCOME: u32 = 102;

/// A number below this one. A question names a binary digit, and only the number's half need be found.
struct Digits(u32);

impl Rules for Digits {
    fn cases(&self) -> u32 {
        self.0
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..u32::BITS).map(Question::from).collect())
    }

    fn observe(&self, at: Situation, digit: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        match digit.number() {
            LOSES_A_CASE => observe_each(Situation { cases: &at.cases[1..], ..at }, seen, |_| 0),
            FORKS_UNBIDDEN => {
                seen.extend(at.cases.iter().flat_map(|&case| [(0, case), (1, case)]));
                Ok(())
            }
            LAST_OUTCOME => observe_each(at, seen, |_| Outcome::MAX),
            digit => observe_each(at, seen, |case| case >> digit & 1),
        }
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn class(&self, case: Case) -> u32 {
        case / 2
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Name(self.class(case).into())
    }

    fn judge(&self, half: &Answer, case: Case) -> Judgement {
        (half.number() == self.class(case)).into()
    }
}

const AMPLE: Quota = Quota { steps: 100, outcomes: 1000, nodes: 100 };

/// Runs a rule over 16 numbers, which asks for the digits 1 to 3 and books 10 outcomes for each choice.
fn refusal(limits: Quota) -> Option<String> {
    let next_digit: Chooser = &|_, situation, work| {
        *work += 10;
        Ok(Some(Term::Number(situation.path.len() as u32 + 1)))
    };
    refusal_with(next_digit, limits)
}

fn refusal_with(choose: Chooser, limits: Quota) -> Option<String> {
    let run = verify_within(&Digits(16), &Strategy::of(Action::Rule(Rule::Parts)), choose, limits);
    run.err().map(|error| error.message().to_owned())
}

#[test]
fn the_longest_path_may_just_reach_its_limit() {
    assert_eq!(refusal(Quota { steps: 3, ..AMPLE }), None);
    assert!(refusal(Quota { steps: 2, ..AMPLE }).unwrap().contains("steps"));
}

#[test]
fn the_work_of_the_rule_and_of_the_questions_may_just_reach_its_limit() {
    let outcomes = 7 * 10 + 3 * 16;
    assert_eq!(refusal(Quota { outcomes, ..AMPLE }), None);
    for outcomes in [outcomes - 1, outcomes - 5] {
        assert!(refusal(Quota { outcomes, ..AMPLE }).unwrap().contains("outcomes"));
    }
}

#[test]
fn the_nodes_may_just_reach_their_limit() {
    assert_eq!(refusal(Quota { nodes: 15, ..AMPLE }), None);
    for nodes in [14, 12] {
        assert!(refusal(Quota { nodes, ..AMPLE }).unwrap().contains("nodes"));
    }
}

#[test]
fn unfolding_works_rules_out_and_turns_a_missing_branch_into_a_gap() {
    let mut strategy = Strategy::of(Action::Ask(2.into()));
    strategy.grow(strategy.root, On::Outcome(0), Action::Rule(Rule::Parts));
    let run = verify(&Digits(8), &strategy, &|_, _, _| Ok(Some(1.into()))).unwrap();
    let tree = run.unfolded(&strategy);
    let actions: Vec<_> = tree.graph.node_weights().map(|node| &node.action).collect();
    assert!(matches!(
        actions[..],
        [
            Action::Ask(Term::Number(2)),
            Action::Ask(Term::Number(1)),
            Action::Todo,
            Action::Deduce,
            Action::Deduce
        ]
    ));
}

#[test]
fn a_kind_is_not_trusted_to_show_each_case_once() {
    let run =
        |question: u32| verify(&Digits(2), &Strategy::of(Action::Ask(question.into())), &|_, _, _| Ok(None));
    assert!(run(LOSES_A_CASE).is_err_and(|error| error.message().contains("no outcome")));
    assert!(run(FORKS_UNBIDDEN).is_err_and(|error| error.message().contains("several outcomes")));
    assert_eq!(run(LAST_OUTCOME).map(|run| run.failed(None)).ok(), Some(2));
}
