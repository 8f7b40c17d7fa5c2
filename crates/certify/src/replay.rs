//! Reads a certificate line by line. Of a puzzle's notation it uses only the names of questions and outcomes.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::document::Value;
use oddball_base::limits::PATH_STEPS;
use oddball_base::meter::Meter;
use oddball_base::text::quote;
use oddball_rules::{Amount, Forks, Notation, Situation};
use serde::de::DeserializeOwned;

use crate::format::{By, Claim, Line, MOST_CASES, Scale, VERSION, read_cases};
use crate::proof::Flaw;
use crate::{Game, Lemma, Measure, Proof, Rule, State};

/// Lines count from 1.
pub enum Rejection {
    Unreadable(usize, String),
    /// The first line that does not hold.
    Fails(usize, String),
    /// The puzzle could not be worked out, or the job is too large.
    Trouble(Diagnostic),
}

/// A certificate that holds.
pub struct Checked<'r> {
    pub claim: Claim,
    pub at_least: Amount,
    pub proof: Proof<'r>,
    /// The line of each lemma.
    pub lines: Vec<usize>,
}

/// `scope` says which questions the rules list, if not all.
pub fn check<'r>(
    puzzle: &'r dyn Notation,
    scope: Option<&str>,
    text: &str,
    meter: &Meter,
) -> Result<Checked<'r>, Rejection> {
    let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let (first, top) = lines.next().unwrap_or(("", 1));
    let claim: Claim = parse(first, top)?;
    if claim.certificate != VERSION {
        return Err(Rejection::Unreadable(top, "this version of the format is not known".to_owned()));
    }
    let scale = Scale::new(puzzle, claim.objective);
    let figure = |figure: &serde_json::Value, number| {
        scale.read(figure).ok_or_else(|| {
            Rejection::Unreadable(number, "`at_least` is no figure that this puzzle can have".to_owned())
        })
    };
    let (at_least, proof) = (figure(&claim.at_least, top)?, Proof::new(Game::new(puzzle, claim.objective)));
    let misfit = match () {
        () if claim.scope.as_deref() != scope => Some("its `scope` is not that of this puzzle"),
        () if claim.objective == Measure::Mean && puzzle.forks() == Forks::ByChoice => {
            Some("this puzzle has no mean")
        }
        () if puzzle.cases() == 0 => Some("this puzzle has no case"),
        () => None,
    };
    misfit.map_or(Ok(()), |why| Err(Rejection::Fails(top, why.to_owned())))?;

    let hold = |proof: &Proof, lemma: &Lemma, number| {
        let why = match proof.flaw(lemma, meter).map_err(Rejection::Trouble)? {
            None => return Ok(()),
            Some(Flaw::Misused(why)) => why.to_owned(),
            Some(Flaw::Weak(bound, question)) => {
                let question =
                    question.map(|question| format!(" for {}", quote(puzzle.show_question(&question))));
                format!("its rule shows only {}{}", scale.show(bound), question.unwrap_or_default())
            }
        };
        Err(Rejection::Fails(number, why))
    };
    let (mut checked, mut cases) = (Checked { claim: claim.clone(), at_least, proof, lines: Vec::new() }, 0);
    for (text, number) in lines {
        let (line, fails): (Line, _) = (parse(text, number)?, |why| Rejection::Fails(number, why));
        let (at_least, state) =
            (figure(&line.at_least, number)?, state(puzzle, &checked.proof.game, &line).map_err(fails)?);
        cases += state.cases.len();
        if cases > MOST_CASES {
            return Err(Rejection::Unreadable(
                number,
                "the lines name more than 2^28 cases together".to_owned(),
            ));
        }
        let rule = match (line.by, line.of.and_then(|of| checked.lines.binary_search(&of).ok())) {
            (By::Counting, _) => Rule::Counting,
            (By::Subset, Some(lemma)) => Rule::Subset(lemma),
            (By::Subset, None) => return Err(fails("`of` is not the number of an earlier step".to_owned())),
            (By::Closed, _) => Rule::Closed,
            (By::Questions, _) => Rule::Questions(line.symmetries),
        };
        let lemma = Lemma { state, at_least, rule };
        if !matches!(lemma.rule, Rule::Closed) {
            hold(&checked.proof, &lemma, number)?;
        }
        checked.proof.add(lemma);
        checked.lines.push(number);
    }
    let lemmas = checked.proof.lemmas.iter().zip(&checked.lines);
    for (lemma, &number) in lemmas.filter(|(lemma, _)| matches!(lemma.rule, Rule::Closed)) {
        hold(&checked.proof, lemma, number)?;
    }
    let shown = checked.proof.known(&checked.proof.game.start(claim.limit)).0;
    if shown < at_least {
        return Err(Rejection::Fails(
            top,
            format!("for the whole puzzle, the steps show only {}", scale.show(shown)),
        ));
    }
    Ok(checked)
}

fn parse<T: DeserializeOwned>(text: &str, number: usize) -> Result<T, Rejection> {
    // Serde's own place would count from this line.
    let why = |error: serde_json::Error| error.to_string().split(" at line ").take(1).join("");
    serde_json::from_str(text).map_err(|error| Rejection::Unreadable(number, why(error)))
}

/// The state of a line, if play can come to it: each case must be able to show each outcome of the path. If they move,
/// they must be just the states that the path leads to.
fn state(puzzle: &dyn Notation, game: &Game, line: &Line) -> Result<State, String> {
    let (cases, mut path) = (read_cases(&line.cases, puzzle.cases(), puzzle.states())?, Vec::new());
    let mut left = if puzzle.moves() { game.start(None).cases } else { cases.clone() };
    for (asked, shown) in &line.path {
        let unreached = || format!("its cases cannot come by {}", quote(format!("{asked}: {shown}")));
        let question = puzzle.question(&Value::typed(asked)).map_err(|_| unreached())?;
        let outcome =
            puzzle.outcomes(Some(&question), shown).ok().and_then(|all| all.into_iter().exactly_one().ok());
        let outcome =
            outcome.filter(|&outcome| Some(outcome) != puzzle.hit() && path.len() < PATH_STEPS as usize);
        let (step, mut seen) = ((question, outcome.ok_or_else(unreached)?), Vec::new());
        puzzle
            .observe(Situation { cases: &left, path: &path }, &step.0, &mut seen)
            .map_err(|_| unreached())?;
        let showing = seen.iter().filter(|shown| shown.0 == step.1).map(|shown| shown.1);
        left = game.moved(showing, &step).map_err(|_| unreached())?;
        if !puzzle.moves() && left != cases {
            return Err(unreached());
        }
        path.push(step);
    }
    (left == cases)
        .then_some(State { cases, path, within: line.within })
        .ok_or("its path leads to other cases".to_owned())
}
