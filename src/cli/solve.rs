//! `oddball solve`.

use std::path::PathBuf;
use std::sync::Arc;

use num_traits::CheckedDiv;
use oddball::front::number::Number;
use oddball::front::source::ReadFile;
use oddball::front::text::printable;
use oddball::front::{Incumbent, Shard, is_prunable, number};
use oddball::{Code, Error, Program, Solution, SolveOptions, Status};

use super::deadline::Deadline;
use super::input::{self, Overrides};
use super::journal::Directory;
use super::output::{Destination, complain, misuse, remark, show};
use super::render::{encode, picture_of, remark_if_named_as_a_picture};
use super::reservation::Reservation;
use super::search::Search;
use super::spreadsheet::TableFlags;
use super::{Exit, ExitStatus};

/// Fill every gap of a strategy optimally, or say why that cannot be done
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball solve puzzle.yaml -o best.yaml\n  oddball solve faults.csv --weight prior --cost 'strip down=240'"
)]
pub struct Solve {
    /// A strategy file, whose strategy may be partial or absent; or a table: CSV, a workbook or Markdown
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// Keep nothing of the written strategy
    #[arg(long)]
    fresh: bool,
    /// Find the fewest questions, or the cheapest, to ask in one batch; implies --fresh
    #[arg(long)]
    fixed: bool,
    /// List and plot the least expected cost against the error rate; OUT is then a picture of that
    #[arg(long, conflicts_with_all = ["fixed", "beat", "journal", "certificate", "minimize"])]
    front: bool,
    /// First delete the branches and answers that name something which the puzzle no longer has
    #[arg(long)]
    prune: bool,
    /// Seek only strategies strictly better than this, such as 3.5 or 7920/2315
    #[arg(long, value_name = "VALUE", value_parser = value_to_beat)]
    beat: Option<Number>,
    /// Record each first question in this folder as it is settled, and skip those recorded there
    #[arg(long, value_name = "DIR", conflicts_with = "fixed")]
    journal: Option<PathBuf>,
    /// Settle only the Kth of every N first questions, into the journal
    #[arg(long, value_name = "K/N", requires = "journal", value_parser = shard)]
    shard: Option<Shard>,
    /// Also write why nothing is better, for `oddball certify` to check
    #[arg(long, value_name = "OUT", conflicts_with_all = ["fixed", "shard"])]
    certificate: Option<PathBuf>,
    /// Print one line of JSON; the strategy then goes to OUT only
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    table: TableFlags,
}

fn value_to_beat(text: &str) -> Result<Number, &'static str> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let read = |text: &str| number::decimal(text.trim()).filter(|number| *number.numer() >= 0);
    let value = read(above).zip(read(below)).and_then(|(above, below)| above.checked_div(&below));
    value.ok_or("write a number that is not negative, such as 3.5, or a fraction, such as 7920/2315")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let read = |(own, count): (&str, &str)| {
        Some(Shard {
            index: own.trim().parse::<usize>().ok()?.checked_sub(1)?,
            count: count.trim().parse().ok()?,
        })
    };
    let shard = text.split_once('/').and_then(read).filter(|shard| shard.index < shard.count);
    shard.ok_or("write K/N with K from 1 to N, such as 3/8")
}

impl Solve {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || self.solve())
    }

    fn load(&self, read: &ReadFile, deadline: &Deadline) -> Result<Program, Error> {
        let loaded =
            self.table.open(&self.file, &self.overrides, read, &|| deadline.has_passed(), |loader| {
                if self.fresh || self.fixed || self.front { loader.without_strategy() } else { loader }
                    .pruning(self.prune)
            });
        let hint = "if the puzzle has changed, `--prune` deletes what it no longer has";
        let advised = |error| if is_prunable(&error) && !self.prune { error.hint(hint) } else { error };
        loaded.map_err(|errors| Error(errors.0.into_iter().map(advised).collect()))
    }

    fn solve(&self) -> Exit {
        let journal = self.journal.clone().map(|path| Arc::new(Directory::new(path)));
        let mut options = self.search.options();
        options.beat = self.beat;
        options.journal = journal.clone().map(|journal| journal as _);
        options.shard = self.shard;
        options.fresh = self.fresh;
        options.fixed = self.fixed;
        options.output = self.destination.path().map(PathBuf::from);
        let deadline = self.search.deadline();
        let read = input::keeping(&self.file);
        let is_table = self.table.take(&self.file, &read);
        if self.front {
            return self.front(&read, &deadline);
        }
        let proof = Destination { out: self.certificate.clone() };
        if proof.out.is_some()
            && (proof.path().is_none()
                || proof.path().map(std::path::absolute).and_then(Result::ok)
                    == self.destination.path().map(std::path::absolute).and_then(Result::ok)
                || proof.path().is_some_and(|path| self.destination.is(path)))
        {
            return Err(misuse("the certificate needs a file of its own", "write `--certificate why.jsonl`"));
        }
        let ((program, out), proof_out) = proof.reserve(None, &read, |read| {
            self.destination
                .reserve((!is_table).then_some(&self.file), read, |read| self.load(read, &deadline))
        })?;
        if proof.out.is_some() {
            program.refuse_certificate(self.search.objective())?;
        }
        let found = self.search.solve(&program, &options, &deadline)?;
        // A strategy file is copied into the result, where any other is only named.
        if let Some(changed) = out.changed_inputs().find(|path| is_table || *path != self.file) {
            let message =
                format!("`{}` was changed during the search, which used its old contents", changed.display());
            let trouble = misuse(message, "run the command again");
            return Err(self.rescued(&out, &found, trouble));
        }
        let mut solution = self.save(&program, found, &options, &out)?;
        if solution.report.file == program.name() {
            // A table's flags were loaded under a name that is no path.
            solution.report.file = self.file.display().to_string();
        }
        match self.destination.path() {
            _ if self.json => show(&(solution.to_json() + "\n"))?,
            Some(_) => show(&solution.render())?,
            None => remark(&solution.render()),
        }
        // A record that was lost costs nothing once there is a verdict.
        let is_settled = matches!(solution.status(), Status::Optimal | Status::Impossible);
        if let Some(Err(error)) = journal.filter(|_| !is_settled).map(|journal| journal.close()) {
            return Ok(complain(&error));
        }
        if proof.out.is_some() {
            let spinner = super::progress::bar(None).with_message("writing the certificate");
            let certificate = program.certificate(&solution, || deadline.has_passed());
            spinner.finish_and_clear();
            match certificate {
                Ok(text) => proof_out.write(text)?,
                Err(error) if error.is_stop() || error.0[0].code() == Code::TooLarge => {
                    let longer = if deadline.has_passed() { "; `--time` allows longer" } else { "" };
                    remark(&format!("no certificate was written: {}{longer}\n", error.0[0].message()));
                    return Ok(ExitStatus::Undecided);
                }
                Err(error) => return Ok(complain(&error)),
            }
        }
        Ok(solution.status().into())
    }

    fn front(&self, read: &ReadFile, deadline: &Deadline) -> Exit {
        let picture = picture_of("the curve", &self.destination)?;
        let (program, out) = self.destination.reserve(None, read, |read| self.load(read, deadline))?;
        let front = program.front(|| deadline.has_passed())?;
        show(&if self.json { front.to_json() + "\n" } else { front.to_string() })?;
        if let Some(drawing) = front.drawing().filter(|_| self.destination.out.is_some()) {
            out.write(encode(drawing, picture, &front.claim())?)?;
        }
        Ok(front.status().into())
    }

    /// Writes the better of what was `found` and what OUT holds, and returns it.
    fn save(
        &self,
        program: &Program,
        found: Solution,
        options: &SolveOptions,
        out: &Reservation,
    ) -> Result<Solution, Error> {
        let name =
            format!("`{}`", printable(&self.destination.path().unwrap_or(&self.file).to_string_lossy()));
        let solution = match out.saved().and_then(|saved| program.incumbent(&saved, &found, options)) {
            None => found,
            Some(Incumbent::Stands(better)) => {
                remark(&format!(
                    "note: the search found nothing as good as {name}, which is left as it is\n"
                ));
                return Ok(better);
            }
            Some(Incumbent::Rewritten(better)) => {
                remark(&format!(
                    "note: the search found nothing as good as the strategy in {name}, which is kept\n"
                ));
                better
            }
            Some(Incumbent::Unasked) => {
                let message =
                    format!("{name} holds a better strategy of another form, so it is left as it is");
                return Err(self.rescued(out, &found, misuse(message, "give `-o` another name")));
            }
        };
        if let Some(text) = solution.yaml().filter(|_| !self.json || self.destination.path().is_some()) {
            out.write(text).map_err(|trouble| out.set_aside(&solution, trouble))?;
            remark_if_named_as_a_picture(&self.destination);
        }
        Ok(solution)
    }

    /// `trouble`, once the strategy that it keeps from OUT is safe.
    fn rescued(&self, out: &Reservation, solution: &Solution, trouble: Error) -> Error {
        match solution.yaml() {
            Some(text) if self.destination.path().is_none() && !self.json => {
                out.write(text).err().unwrap_or(trouble)
            }
            _ => out.set_aside(solution, trouble),
        }
    }
}
