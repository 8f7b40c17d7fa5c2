//! `oddball play`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use oddball::front::source::Source;
use oddball::front::text::printable;
use oddball::front::{Mode, Turn};

use oddball::SolveOptions;

use super::input::{self, Overrides, any_seed};
use super::output::show;
use super::spreadsheet::TableFlags;
use super::{Exit, ExitStatus};

/// For a table. Someone is waiting.
const SEARCH_TIME: Duration = Duration::from_secs(5);

/// Follow a strategy step by step, or play the puzzle yourself
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  oddball play twelve-balls.yaml\n  oddball play hurkle.yaml --hide")]
pub struct Play {
    /// The strategy file; or a table, for which one is found first
    file: PathBuf,
    /// Hold a secret, for you to find
    #[arg(long)]
    hide: bool,
    /// Like --hide, but answer as unhelpfully as is consistent
    #[arg(long)]
    adversary: bool,
    /// Chooses the secret
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    table: TableFlags,
}

impl Play {
    pub fn run(self) -> Exit {
        let mode = match self {
            Self { adversary: true, .. } => Mode::Adversary,
            Self { hide: true, .. } => Mode::Hide(self.seed.unwrap_or_else(any_seed)),
            _ => Mode::Guide,
        };
        let read = input::keeping(&self.file);
        let mut program = self.table.open(&self.file, &self.overrides, &read, &|| false, |loader| loader)?;
        if matches!(mode, Mode::Guide) && self.table.take(&self.file, &read) {
            let start = Instant::now();
            let solution = program.solve(&SolveOptions::default(), || start.elapsed() > SEARCH_TIME)?;
            let Some(solved) = program.following(&solution)? else {
                show(&solution.render())?;
                return Ok(solution.status().into());
            };
            program = solved;
        }
        let Some(mut game) = program.game(mode)? else {
            show(&program.check().render(true))?;
            return Ok(ExitStatus::Refuted);
        };
        let say =
            |lines: Vec<String>| lines.iter().try_for_each(|line| show(&format!("{}\n", printable(line))));
        say(game.introduction())?;
        loop {
            match game.turn() {
                Turn::Prompt(prompt) => show(&format!("{} > ", printable(&prompt)))?,
                Turn::Over { lines, won } => {
                    return say(lines).map(|()| if won { ExitStatus::Success } else { ExitStatus::Refuted });
                }
            }
            let line = read_line();
            // A terminal has echoed the line already.
            if !io::stdin().is_terminal() || line.is_none() {
                say(vec![line.clone().unwrap_or_default()])?;
            }
            match line.as_deref() {
                None | Some("quit" | "exit") => return Ok(ExitStatus::Success),
                Some("") => {}
                Some(line) => say(game.reply(line))?,
            }
        }
    }
}

/// `None` at the end of the input.
fn read_line() -> Option<String> {
    const LONGEST: u64 = 1 << 20;
    let mut bytes = Vec::new();
    io::stdin().lock().take(LONGEST).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
    Some(Source::decode("", &bytes).text.trim().to_owned())
}
