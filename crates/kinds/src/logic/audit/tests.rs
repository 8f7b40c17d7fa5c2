//! Wherever the solver is stopped, nothing false is claimed.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use oddball_base::source::Source;
use oddball_base::yaml;
use oddball_rules::{Rules, Settings};
use serde_json::Value;

use super::{Audit, Subject};
use crate::Kind;
use crate::logic::Logic;

/// Clues for one solution, none, and several.
const CLUES: [&str; 3] =
    ["A is p, B is q, x(A) < x(B), C is 1, C is r", "A is p, B is 2, p is 2", "A is p, p is not 2"];

/// Runs `job` on a puzzle whose time ends at the first look at the clock, then at the second, and so on,
/// until it ends in time. That result comes last.
fn at_every_stop<T>(clues: &str, job: impl Fn(&mut Settings) -> T) -> Vec<T> {
    let text = format!("{{categories: {{name: A-C, x: 1-3, y: p-r}}, clues: [{clues}]}}");
    let (source, mut results) = (Source::new("test", &text), Vec::new());
    let document = yaml::read(&source).unwrap();
    loop {
        let (looks, allowed) = (AtomicU32::new(0), results.len() as u32);
        let stop = || looks.fetch_add(1, Relaxed) >= allowed;
        let no_files = |_: &Path| Err(std::io::ErrorKind::NotFound.into());
        let mut settings =
            Settings::new(document.as_map().unwrap(), Logic::SETTINGS, &source, Path::new(""), &no_files);
        settings.stop = &stop;
        results.push(job(&mut settings));
        if looks.load(Relaxed) <= allowed {
            return results;
        }
    }
}

#[test]
fn a_stopped_audit_says_only_what_the_whole_one_does() {
    for clues in CLUES {
        let audits = at_every_stop(clues, |settings| {
            let audit =
                Audit::new(Subject::read("logic", settings).unwrap(), Some("B is q"), settings.stop).unwrap();
            assert_eq!(audit.render("", false).contains("Stopped early"), audit.stopped);
            (audit.has_one_solution(), serde_json::from_str::<Value>(&audit.to_json("", true)).unwrap())
        });
        let (verdict, whole) = audits.last().unwrap();
        assert!(audits[0].0.is_none() && verdict.is_some() && whole["complete"] == true);
        for (known, part) in &audits {
            assert!(known.is_none() || known == verdict, "{part}");
            assert!(part["complete"] == false || part == whole, "{part}");
            for key in ["solutions", "forced", "excluded", "redundant"] {
                let all = whole[key].as_array().unwrap();
                assert!(part[key].as_array().unwrap().iter().all(|item| all.contains(item)), "{part}");
            }
            for key in ["/conflict", "/suggested", "/why/forced", "/why/clues"] {
                let claim =
                    part.pointer(key).filter(|claim| !claim.is_null() && **claim != Value::Array(vec![]));
                assert!(claim.is_none() || claim == whole.pointer(key), "{part}");
            }
        }
    }
}

#[test]
fn a_stopped_reader_never_gives_fewer_cases() {
    for (clues, cases) in CLUES.into_iter().zip([1, 0, 8]) {
        let read = at_every_stop(clues, |settings| {
            Logic::read(settings).map(|logic| logic.cases()).map_err(|error| error.is_stop())
        });
        assert_eq!((read[0], read[read.len() - 1]), (Err(true), Ok(cases)));
        assert!(read.iter().all(|result| [Err(true), Ok(cases)].contains(result)), "{read:?}");
    }
}
