//! `oddball compile`.

use std::path::PathBuf;

use clap::ValueEnum;
use oddball::Program;
use oddball::front::{Language, inert};

use super::input::{self, Overrides};
use super::output::{Destination, remark};
use super::render::remark_if_named_as_a_picture;
use super::reservation::Reservation;
use super::{Exit, ExitStatus};

/// Write the explicit strategy, with rules, plans, mirrors and deductions worked out, as YAML or code
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball compile hurkle.yaml -o explicit.yaml\n  oddball compile hurkle.yaml --format json\n  oddball compile kettle.yaml -o kettle.c"
)]
pub struct Compile {
    /// The strategy file
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// By default taken from the end of OUT's name, and otherwise `yaml`
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A strategy file
    Yaml,
    /// The DAG as nodes and edges
    Json,
    /// One line of questions for each case that is solved
    Paths,
    /// A module with `decide(ask)`
    #[value(alias = "py")]
    Python,
    /// An ES module with `decide(ask)`
    #[value(aliases = ["javascript", "mjs"])]
    Js,
    /// C99: enums, constant tables and a step function
    #[value(alias = "h")]
    C,
    /// The same in Rust, for `no_std`
    #[value(alias = "rs")]
    Rust,
}

impl Compile {
    pub fn run(self) -> Exit {
        let (destination, file) = (&self.destination, &self.file);
        let by_name = destination.extension().and_then(|extension| Format::from_str(&extension, true).ok());
        // `paths` is the name of no sort of file.
        let by_name = by_name.filter(|&format| format != Format::Paths);
        let format = self.format.or(by_name).unwrap_or(Format::Yaml);
        let replaceable = (format == Format::Yaml).then_some(file.as_path());
        let (program, out) =
            destination.reserve(replaceable, &input::read, |read| self.overrides.loader(read).load(file))?;
        let text = match format {
            Format::Yaml => program.explicit(&destination.folder(), destination.is(file))?,
            Format::Json => format!("{}\n", inert(&program.dag()?.to_json())),
            Format::Paths => program.paths()?,
            Format::Python => return Self::write_code(&out, &program, Language::Python),
            Format::Js => return Self::write_code(&out, &program, Language::JavaScript),
            Format::C => return Self::write_code(&out, &program, Language::C),
            Format::Rust => return Self::write_code(&out, &program, Language::Rust),
        };
        out.write(text)?;
        remark_if_named_as_a_picture(destination);
        Ok(ExitStatus::Success)
    }

    fn write_code(out: &Reservation, program: &Program, language: Language) -> Exit {
        let Some(code) = program.code(language)? else {
            remark(&program.check().render(true));
            remark("note: nothing was written, as only a proved strategy is compiled to code\n");
            return Ok(ExitStatus::Refuted);
        };
        out.write(code).map(|()| ExitStatus::Success)
    }
}
