//! Each specialised search beside the plain one, on a puzzle that is small enough for that to have a chance.

use std::io;
use std::path::Path;
use std::time::Instant;

use itertools::Itertools;
use oddball_base::source::Source;
use oddball_base::yaml;
use oddball_kinds::KINDS;
use oddball_rules::Settings;
use oddball_rules::strategy::{Action, Strategy};
use oddball_search::{FillResult, Gap, Meter, Objective, Task, USUAL_MEMORY, fill, plain};

const SECONDS: u64 = 10;

/// Six random readings, each a range of this width, and two classes that follow from three of them.
fn table(rows: u32, width: u32) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let line = |row| {
        let cells = (0..6).map(|_| rng.u32(..1000)).collect_vec();
        let shown = cells.iter().map(|cell| format!("{cell}..{}", cell + width)).join(",");
        format!("\\nr{row},{shown},c{}", u32::from(cells[0] + cells[1] > 2 * cells[2]))
    };
    let lines = (0..rows).map(line).join("");
    format!("table, answer: class, readings: all, csv: \"name,a,b,c,d,e,f,class{lines}\"")
}

/// The seconds to a proved optimum, and its value.
fn solve(settings: &str, objective: Objective, is_plain: bool) -> Option<(f64, u128)> {
    let source = Source::new("", &format!("{{kind: {settings}}}"));
    let (document, no_files) = (yaml::read(&source).unwrap(), |_: &Path| Err(io::ErrorKind::NotFound.into()));
    let kind = KINDS.iter().find(|kind| settings.starts_with(kind.name)).unwrap();
    let settings =
        &mut Settings::new(document.as_map().unwrap(), kind.settings, &source, Path::new(""), &no_files);
    let (puzzle, start) = (&*(kind.read)(settings).unwrap(), Instant::now());
    let stop = || start.elapsed().as_secs() >= SECONDS;
    let (strategy, meter) = (Strategy::of(Action::Todo), &Meter::new(&stop, 1));
    let searcher =
        if is_plain { plain(puzzle, USUAL_MEMORY, meter) } else { puzzle.searcher(USUAL_MEMORY, meter) };
    let gaps = [Gap { node: strategy.root, cases: (0..puzzle.cases()).collect(), path: Vec::new() }];
    let (result, bounds) =
        fill(&Task { objective, ..Task::new(puzzle, &*searcher.unwrap(), &gaps, meter) }, strategy);
    matches!(result, FillResult::Found { optimal: true, .. })
        .then(|| (start.elapsed().as_secs_f64(), bounds.lower_bound))
}

fn main() {
    use Objective::{Mean, Worst};
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let median = "custom, hidden: {rank: 'permutations(range(7))'}, answer: rank.index(3),
        questions: {less: {with: {a: 'range(7)', b: 'range(a)'}, outcome: 'rank[a] < rank[b]'}}";
    let lying = "custom, hidden: {x: 1..24}, questions: {below: {with: {y: 2..24}, outcome: x < y}}, lies: 1";
    let rows = [
        ("guessing", "mastermind, colors: 5".to_owned(), Mean),
        ("hurkle", "hurkle, size: 40".to_owned(), Mean),
        ("one-odd", "weighing, balls: 12".to_owned(), Mean),
        ("direction", "weighing, balls: 12, identify: direction".to_owned(), Mean),
        ("several-odd", "weighing, balls: 11, count: 2, odd: light".to_owned(), Worst),
        ("tabulated", median.to_owned(), Worst),
        ("lies", lying.to_owned(), Worst),
        ("rows", table(150, 0), Worst),
        ("odds", table(14, 100) + ", costs: {a: 2, b: 3}", Mean),
    ];
    for (name, settings, objective) in rows.iter().filter(|row| row.0.contains(&filter)) {
        let [own, plain] = [false, true].map(|is_plain| solve(settings, *objective, is_plain));
        assert!(own.zip(plain).is_none_or(|(own, plain)| own.1 == plain.1), "{name}: the optima differ");
        let show = |found: Option<(f64, _)>| {
            found.map_or(format!("over {SECONDS} s"), |it| format!("{:.4} s", it.0))
        };
        println!("{name:12} {:>10}, plain {}", show(own), show(plain));
    }
}
