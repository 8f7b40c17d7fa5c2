//! Follows scripts through generated Rust, as running.rs describes.

mod tree;

use tree::{Outcome, State, Step};

fn follow(replies: &mut Vec<&[&str]>) -> Option<String> {
    let mut ask = |question: &str| {
        let index = replies.iter().position(|reply| reply[0] == question).expect(question);
        replies.remove(index)[1].to_owned()
    };
    let mut state = State::new();
    loop {
        let next = match state.pending() {
            Step::Ask(question) => {
                let reply = ask(question.text());
                state.step(Outcome::ALL.into_iter().find(|outcome| outcome.text() == reply)?)
            }
            #[cfg(measures)]
            Step::Measure(reading) => {
                // A refusal must leave no trace.
                assert_eq!(state.step_reading(f64::NAN), Err(tree::Unexpected));
                state.step_reading(ask(reading.text())[1..].parse().unwrap())
            }
            #[cfg(measures)]
            Step::Done(answer) if !state.fits() => return Some(format!("!{}", answer.text())),
            Step::Done(answer) => return Some(answer.text().into()),
        };
        assert_eq!(next.ok()?, state.pending());
    }
}

fn main() {
    for script in std::io::read_to_string(std::io::stdin()).unwrap().split_terminator('\u{1e}') {
        let fields: Vec<_> = script.split_terminator('\u{1f}').collect();
        let mut replies = fields.chunks(2).collect();
        let ending = follow(&mut replies).unwrap_or("unexpected".into());
        print!("{ending}\u{1f}{}\u{1e}", fields.len() / 2 - replies.len());
    }
}
