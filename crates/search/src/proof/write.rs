//! The lemmas that a claim needs, as the lines of a certificate.

use oddball_base::diagnostic::Diagnostic;
use oddball_certify::format::{By, Claim, Line, MOST_BYTES, Scale, VERSION, line, write_cases};
use oddball_certify::{Lemma, Rule};
use oddball_rules::{Amount, Step};

use super::Prover;

impl Prover<'_> {
    /// For a bound that has been proved for the whole puzzle, within `limit`.
    pub fn certificate(&self, at_least: Amount, limit: Option<u32>) -> Result<String, Diagnostic> {
        let (puzzle, game, lemmas) = (self.puzzle, &self.proof.game, &self.proof.lemmas);
        let mut is_needed: Vec<_> = lemmas.iter().map(|lemma| matches!(lemma.rule, Rule::Closed)).collect();
        self.proof.known(&game.start(limit)).1.into_iter().for_each(|last| is_needed[last] = true);
        for lemma in (0..lemmas.len()).rev() {
            for &ground in &self.grounds[lemma] {
                is_needed[ground] |= is_needed[lemma];
            }
        }
        let (scale, scope) = (Scale::new(puzzle, game.measure), puzzle.scope().map(str::to_owned));
        let claim = Claim {
            certificate: VERSION,
            objective: game.measure,
            at_least: scale.write(at_least),
            limit,
            scope,
        };
        let (mut text, mut numbers) = (line(&claim), vec![0; lemmas.len()]);
        for (place, number) in (0..lemmas.len()).filter(|&place| is_needed[place]).zip(2..) {
            let Lemma { state, at_least, rule } = &lemmas[place];
            let (by, of, symmetries) = match rule {
                Rule::Closed => (By::Closed, None, Vec::new()),
                Rule::Counting => (By::Counting, None, Vec::new()),
                &Rule::Subset(of) => (By::Subset, Some(numbers[of]), Vec::new()),
                Rule::Questions(symmetries) => (By::Questions, None, symmetries.clone()),
            };
            let step = |(question, outcome): &Step| {
                (puzzle.show_question(question), puzzle.show_outcome(question, *outcome))
            };
            let (cases, path) =
                (write_cases(&state.cases, puzzle.cases()), state.path.iter().map(step).collect());
            text += &line(&Line {
                cases,
                path,
                within: state.within,
                at_least: scale.write(*at_least),
                by,
                of,
                symmetries,
            });
            numbers[place] = number;
            if text.len() > MOST_BYTES {
                return Err(Diagnostic::too_large(
                    "the certificate would take more than 1 GB",
                    "make the puzzle smaller",
                ));
            }
        }
        Ok(text)
    }
}
