//! A numbered key as floras print it: each couplet has opposing leads, which end in a further couplet or in taxa.

#[cfg(feature = "print")]
pub mod paper;
pub mod text;

use itertools::Itertools;
use oddball_base::diagnostic::Code;
use oddball_base::text::{capitalised, printable};
use oddball_rules::characters::Characters;
use oddball_rules::strategy::Action;
use oddball_rules::{Ending, Outcome, Situation};
use rustc_hash::FxHashMap;

use super::Caption;
use crate::explain::Evidence;
use crate::verify::VisitId;

#[doc(hidden)]
pub struct Key {
    pub caption: Caption,
    /// Numbered from 1. A key that asks nothing has one, whose only lead says nothing.
    couplets: Vec<Couplet>,
}

struct Couplet {
    /// The numbers of those that lead to it.
    from: Vec<usize>,
    leads: Vec<Lead>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Lead {
    statement: String,
    to: Target,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Target {
    Couplet(usize),
    /// With whether that is wrong for some case.
    Taxa(Vec<String>, bool),
    Unfinished,
}

impl Key {
    /// Outcomes that lead to the same are one lead, and couplets that are the same are one.
    pub fn new(evidence: Evidence, characters: &dyn Characters, caption: Caption, confirm: usize) -> Self {
        let run = evidence.run;
        let faults = run.failures.iter().map(|failure| (failure.visit, failure.code)).into_group_map();
        let (mut targets, mut numbers) = (vec![Target::Unfinished; run.visits.len()], FxHashMap::default());
        for id in run.ids().rev() {
            let Some(question) = run[id].question.as_ref().filter(|_| !run[id].children.is_empty()) else {
                targets[id as usize] = ending(evidence, id, faults.get(&id).map_or(&[], Vec::as_slice));
                continue;
            };
            let branches =
                run[id].children.clone().map(|child| (&targets[child as usize], run[child].outcome));
            let groups = branches.into_group_map().into_iter().sorted_unstable_by_key(|group| group.1[0]);
            let (ends, groups): (Vec<&Target>, Vec<Vec<Outcome>>) = groups.unzip();
            if let [only] = ends[..] {
                targets[id as usize] = only.clone();
                continue;
            }
            let at = Situation { cases: run.cases(id), path: &run.path(id) };
            let leads = characters.leads(at, question, &groups, confirm).into_iter().zip(ends);
            let leads =
                leads.map(|(words, to)| Lead { statement: sentence(&words), to: to.clone() }).collect_vec();
            let next = numbers.len();
            targets[id as usize] = Target::Couplet(*numbers.entry(leads).or_insert(next));
        }
        let couplets = match targets.swap_remove(0) {
            Target::Couplet(root) => {
                numbered(numbers.into_iter().map(|(leads, number)| (number, leads)).collect(), root)
            }
            to => vec![Couplet { from: Vec::new(), leads: vec![Lead { statement: String::new(), to }] }],
        };
        Self { caption, couplets }
    }

    /// Each lead, with its label and its couplet's number. The first of a couplet says where that is reached from.
    fn leads(&self) -> impl Iterator<Item = (usize, String, &[usize], &Lead)> {
        self.couplets.iter().zip(1..).flat_map(|(couplet, number)| {
            couplet.leads.iter().enumerate().map(move |(place, lead)| {
                let letter = char::from(b'a' + (place % 26) as u8).to_string().repeat(1 + place / 26);
                (number, format!("{number}{letter}"), if place == 0 { &couplet.from[..] } else { &[] }, lead)
            })
        })
    }
}

fn ending(Evidence { puzzle, strategy, run, .. }: Evidence, id: VisitId, faults: &[Code]) -> Target {
    let answer = match (run.leaf(id), &strategy.graph[run[id].node].action, puzzle.ending_of(run.cases(id))) {
        _ if run[id].stranded => return Target::Unfinished,
        (Some(leaf), ..) => leaf.answer.clone(),
        (_, Action::Answer(answer), _) => answer.clone(),
        (.., Ending::Name(answer)) if faults.is_empty() => answer,
        _ => return Target::Unfinished,
    };
    Target::Taxa(
        puzzle.show_answer(&answer).iter().map(|name| printable(name).into()).collect(),
        !faults.is_empty(),
    )
}

fn sentence(clauses: &[String]) -> String {
    let text = printable(&clauses.join("; ")).into_owned();
    // A word such as `pH` keeps its letters.
    let is_plain =
        text.split(' ').next().is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase() || c == ':'));
    if is_plain { capitalised(&text) } else { text }
}

/// In the order in which they are met, but each after all that lead to it.
fn numbered(mut unnumbered: FxHashMap<usize, Vec<Lead>>, root: usize) -> Vec<Couplet> {
    let onward = |lead: &Lead| if let Target::Couplet(next) = lead.to { Some(next) } else { None };
    let mut waiting = unnumbered.values().flatten().filter_map(onward).counts();
    let (mut couplets, mut pending) = (Vec::new(), vec![root]);
    let (mut numbers, mut parents) = (FxHashMap::default(), FxHashMap::<usize, Vec<usize>>::default());
    while let Some(own) = pending.pop() {
        let (leads, number) = (unnumbered.remove(&own).unwrap_or_default(), couplets.len() + 1);
        for next in leads.iter().rev().filter_map(onward) {
            parents.entry(next).or_default().push(number);
            waiting.entry(next).and_modify(|left| *left -= 1);
            pending.extend((waiting[&next] == 0).then_some(next));
        }
        numbers.insert(own, number);
        couplets.push(Couplet { from: parents.remove(&own).unwrap_or_default(), leads });
    }
    for lead in couplets.iter_mut().flat_map(|couplet| &mut couplet.leads) {
        if let Target::Couplet(next) = &mut lead.to {
            *next = numbers[next];
        }
    }
    couplets
}

/// ` (1)`, where those lead to a couplet.
fn reached_from(numbers: &[usize]) -> String {
    if numbers.is_empty() { String::new() } else { format!(" ({})", numbers.iter().join(", ")) }
}

impl Target {
    /// `couplet` and `taxon` mark those up.
    fn show(&self, couplet: impl Fn(usize) -> String, taxon: impl Fn(&str) -> String) -> String {
        match self {
            Self::Couplet(number) => couplet(*number),
            Self::Taxa(names, is_wrong) => {
                // A name must not pass for the number of a couplet.
                let name = |name: &String| {
                    taxon(&if name.parse::<u64>().is_ok() { format!("“{name}”") } else { name.clone() })
                };
                format!("{}{}", if *is_wrong { "✗ " } else { "" }, names.iter().map(name).join(", "))
            }
            Self::Unfinished => "? todo".into(),
        }
    }

    fn plain(&self) -> String {
        self.show(|number| number.to_string(), str::to_owned)
    }
}
