//! The journal as files, which `docs/proofs.md` describes.
//!
//! Each file is a line of JSON and a line with its checksum. That is seeded with the puzzle, the objective, the
//! limit and the file's name, so a file that is damaged, renamed or from another journal is as good as absent.
//! Questions are kept as they are spelt, so that a record does not depend on how a release numbers them.
//!
//! A bound is only as sound as the search that wrote it, so one from another version is as good as absent too.
//! A tree is checked, whoever found it.

use std::fmt::Debug;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::source::digest;
use oddball_rules::{Amount, Notation, Question, Step};
use oddball_search::{Journal, Objective, Opening};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::file::File;

const HEADER: &str = "oddball-journal";
/// From `build.rs`.
const SEARCH: &str = env!("SEARCH_VERSION");

/// Files that processes share. Each is written whole or not at all.
///
/// `SolveOptions` holds one, and programs may rely on its auto traits.
#[doc(hidden)]
pub trait JournalStore: Debug + Send + Sync + std::panic::RefUnwindSafe {
    fn names(&self) -> Vec<String>;

    fn read(&self, name: &str) -> Option<Vec<u8>>;

    /// Writes a file unless it is there.
    fn create(&self, name: &str, bytes: &[u8]) -> Result<(), Error>;

    /// A failure costs only work, so it is for the folder to report once the search is over.
    fn write(&self, name: &str, bytes: &[u8]);

    /// Hears that a bound is passed over, as another version of the search wrote it.
    fn note_other_version(&self) {}
}

#[derive(Serialize, Deserialize)]
struct Header {
    puzzle: String,
    /// A hash of the puzzle's settings and of the files that they name.
    identity: String,
    objective: String,
    limit: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    after: Vec<String>,
    question: String,
    at_least: Amount,
    /// The first release wrote none.
    #[serde(default)]
    search: String,
}

#[derive(Serialize, Deserialize)]
struct Tree {
    after: Vec<String>,
    questions: Vec<String>,
}

pub struct StoredJournal<'a> {
    folder: &'a dyn JournalStore,
    puzzle: &'a dyn Notation,
    seed: u128,
    /// The files that were there at the start, sorted.
    names: Vec<String>,
}

impl<'a> StoredJournal<'a> {
    /// Starts a journal, or takes up one of the same puzzle, objective and limit.
    pub fn open(
        folder: &'a dyn JournalStore,
        puzzle: &'a dyn Notation,
        file: &File,
        objective: Objective,
    ) -> Result<Self, Error> {
        let (settings, contents) = file.identity();
        let own = Header {
            puzzle: puzzle.describe(),
            identity: format!("{:032x}", digest(contents, settings.as_bytes())),
            objective: if objective == Objective::Mean { "mean" } else { "worst" }.to_owned(),
            limit: file.limit,
        };
        let mut records = Self { folder, puzzle, seed: 0, names: Vec::new() };
        let sealed = records.seal(HEADER, &own);
        folder.create(HEADER, sealed.as_bytes())?;
        match records.read::<Header>(HEADER) {
            Some(found) => own.admit(&found)?,
            None => folder.write(HEADER, sealed.as_bytes()),
        }
        records.seed = digest(0, json(&(own.identity, own.objective, own.limit)).as_bytes());
        records.names = folder.names().into_iter().sorted_unstable().collect();
        Ok(records)
    }

    fn checksum(&self, name: &str, line: &str) -> String {
        format!("{:032x}", digest(digest(self.seed, name.as_bytes()), line.as_bytes()))
    }

    fn seal(&self, name: &str, content: &impl Serialize) -> String {
        let line = json(content);
        format!("{line}\n{}\n", self.checksum(name, &line))
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let text = String::from_utf8(self.folder.read(name)?).ok()?;
        let (line, checksum) = text.trim_start_matches('\u{feff}').trim().lines().collect_tuple()?;
        (checksum == self.checksum(name, line)).then(|| serde_json::from_str(line).ok())?
    }

    /// The questions and outcomes that lead to a gap, in turn.
    fn spelt(&self, gap: &[Step]) -> Vec<String> {
        let spell = |(question, outcome): &Step| {
            [self.puzzle.show_question(question), self.puzzle.show_outcome(question, *outcome)]
        };
        gap.iter().flat_map(spell).collect()
    }

    fn hash(&self, content: &impl Serialize) -> String {
        format!("{:016x}", digest(self.seed, json(content).as_bytes()) as u64)
    }

    /// The name of a first question's record, and the record while nothing is known.
    fn blank(&self, gap: &[Step], opening: &Opening) -> (String, Record) {
        let question = self.puzzle.show_question(&opening.question);
        let record = Record { after: self.spelt(gap), question, at_least: 0, search: SEARCH.to_owned() };
        // Every version gives a question the same name, so that the new bound replaces the old.
        let name = self
            .hash(&serde_json::json!({"after": record.after, "question": record.question, "at_least": 0}));
        (format!("question-{name}"), record)
    }
}

impl Journal for StoredJournal<'_> {
    fn at_least(&self, gap: &[Step], opening: &Opening) -> Amount {
        let (name, wanted) = self.blank(gap, opening);
        let is_wanted = |found: &Record| found.after == wanted.after && found.question == wanted.question;
        let Some(found) = self.read(&name).filter(is_wanted) else { return 0 };
        if found.search != SEARCH {
            self.folder.note_other_version();
            return 0;
        }
        found.at_least
    }

    /// Of two processes that write at once either may win, as both records are true.
    fn record(&self, gap: &[Step], opening: &Opening, at_least: Amount) {
        if at_least > self.at_least(gap, opening) {
            let (name, blank) = self.blank(gap, opening);
            self.folder.write(&name, self.seal(&name, &Record { at_least, ..blank }).as_bytes());
        }
    }

    fn trees(&self, gap: &[Step]) -> Vec<Vec<Question>> {
        let after = self.spelt(gap);
        let prefix = format!("tree-{}-", self.hash(&after));
        let names = &self.names[self.names.partition_point(|name| *name < prefix)..];
        let trees =
            names.iter().take_while(|name| name.starts_with(&prefix)).filter_map(|name| self.read(name));
        let question = |text: &String| self.puzzle.question(&Value::typed(text)).ok();
        trees
            .filter(|tree: &Tree| tree.after == after)
            .filter_map(|tree| tree.questions.iter().map(question).collect())
            .collect()
    }

    fn keep(&self, gap: &[Step], tree: &[Question]) {
        let questions = tree.iter().map(|question| self.puzzle.show_question(question)).collect();
        let tree = Tree { after: self.spelt(gap), questions };
        let name = format!("tree-{}-{}", self.hash(&tree.after), self.hash(&tree.questions));
        if self.read::<Tree>(&name).is_none() {
            self.folder.write(&name, self.seal(&name, &tree).as_bytes());
        }
    }
}

impl Header {
    fn admit(&self, found: &Self) -> Result<(), Diagnostic> {
        let limit = |header: &Self| header.limit.map_or("none".to_owned(), |limit| limit.to_string());
        let difference = if found.identity != self.identity {
            format!("another puzzle ({}): a setting or a file that it names differs", found.puzzle)
        } else if found.objective != self.objective {
            format!("`--minimize {}`, not `{}`", found.objective, self.objective)
        } else if found.limit != self.limit {
            format!("the limit {}, not {}", limit(found), limit(self))
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(Code::Io, format!("the journal is for {difference}")).hint("name a new folder"))
    }
}

fn json(content: &impl Serialize) -> String {
    serde_json::to_string(content).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::Program;
    use crate::SolveOptions;
    use crate::Status;

    impl JournalStore for Mutex<BTreeMap<String, Vec<u8>>> {
        fn names(&self) -> Vec<String> {
            self.lock().unwrap().keys().cloned().collect()
        }

        fn read(&self, name: &str) -> Option<Vec<u8>> {
            self.lock().unwrap().get(name).cloned()
        }

        fn create(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
            self.lock().unwrap().entry(name.to_owned()).or_insert_with(|| bytes.to_vec());
            Ok(())
        }

        fn write(&self, name: &str, bytes: &[u8]) {
            self.lock().unwrap().insert(name.to_owned(), bytes.to_vec());
        }
    }

    /// The search asks whether to stop once for each question that it tries, which counts its work.
    #[test]
    fn work_that_is_recorded_is_not_done_again() {
        let program = Program::parse("puzzle: {kind: mastermind, colors: 5}").unwrap();
        let solve = |journal: &Arc<Mutex<BTreeMap<_, _>>>, most: u64| {
            let (objective, journal) = (Some(Objective::Mean), Some(journal.clone() as _));
            let (options, work) = (
                SolveOptions { objective, journal, threads: Some(1), ..Default::default() },
                AtomicU64::new(0),
            );
            let solution = program.solve(&options, || work.fetch_add(1, Relaxed) >= most).unwrap();
            (solution.status(), solution.report().total(), work.into_inner())
        };
        let (_, _, whole) = solve(&Arc::default(), u64::MAX);
        let journal = Arc::default();
        assert_eq!(solve(&journal, whole * 9 / 10).0, Status::BestFound);
        let [(_, _, rest), (status, total, again)] = [(); 2].map(|()| solve(&journal, u64::MAX));
        assert_eq!((status, total), (Status::Optimal, 2463));
        assert!(again < rest && rest < whole && again < whole / 4, "{whole}, then {rest}, then {again}");
    }

    /// The bounds are false, as after a fault in that version.
    #[test]
    fn only_the_bounds_of_this_version_are_believed() {
        let program = Program::parse("puzzle: {kind: mastermind, colors: 4}").unwrap();
        for (search, status) in
            [(SEARCH, Status::Impossible), ("another", Status::Optimal), ("", Status::Optimal)]
        {
            let folder: Arc<Mutex<BTreeMap<_, _>>> = Arc::default();
            let solve = |beat: i128| {
                let options = SolveOptions {
                    objective: Some(Objective::Mean),
                    beat: Some((beat, 256).into()),
                    journal: Some(folder.clone()),
                    ..Default::default()
                };
                program.solve(&options, || false).unwrap().status()
            };
            assert_eq!(solve(905), Status::Impossible);
            folder.lock().unwrap().retain(|name: &String, _| !name.starts_with("tree-"));
            let records =
                StoredJournal::open(&*folder, &*program.puzzle, &program.file, Objective::Mean).unwrap();
            for name in records.names.iter().filter(|name| *name != HEADER) {
                let record =
                    Record { at_least: 2000, search: search.to_owned(), ..records.read(name).unwrap() };
                folder.write(name, records.seal(name, &record).as_bytes());
            }
            assert_eq!(solve(906), status, "{search}");
        }
    }

    /// A release that spells or orders questions otherwise would leave such trees.
    #[test]
    fn a_kept_tree_of_wrong_questions_changes_no_verdict() {
        let puzzles = [
            (
                "{kind: wordle, answers: [ab, ba, bb, cb, ca, cc], guesses: [dd], hard: true}",
                "ab ba bb cb ca cc dd",
            ),
            (
                "{kind: table, csv: \"n,v,t\\na,1,x\\nb,2,y\\nc,3,x\\nd,4,y\", readings: v}",
                "t v<2 v<3 v<4 v<9",
            ),
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for ((puzzle, questions), objective) in
            puzzles.into_iter().cartesian_product([Objective::Mean, Objective::Worst])
        {
            let program = Program::parse(&format!("puzzle: {puzzle}")).unwrap();
            let questions = questions.split(' ').chain(["no such question"]).collect_vec();
            let solve = |journal: Option<Arc<dyn JournalStore>>| {
                let options = SolveOptions {
                    objective: Some(objective),
                    journal,
                    threads: Some(1),
                    ..Default::default()
                };
                let solution = program.solve(&options, || false).unwrap();
                (solution.status(), solution.lower_bound())
            };
            for _ in 0..200 {
                let folder: Arc<Mutex<BTreeMap<_, _>>> = Arc::default();
                let records =
                    StoredJournal::open(&*folder, &*program.puzzle, &program.file, objective).unwrap();
                let questions =
                    (0..rng.usize(..8)).map(|_| questions[rng.usize(..questions.len())].to_owned());
                let tree = Tree { after: Vec::new(), questions: questions.collect() };
                let name = format!("tree-{}-0", records.hash(&tree.after));
                folder.write(&name, records.seal(&name, &tree).as_bytes());
                assert_eq!(solve(Some(folder.clone())), solve(None), "{:?}", tree.questions);
            }
        }
    }
}
