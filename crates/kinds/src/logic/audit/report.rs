//! An audit as text and as JSON.

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, Verdict};
use oddball_base::text::{counted, grouped, printable, quote};
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use super::conflict::conflict_finding;
use super::suggest::Suggestion;
use super::{Audit, Mark, Why};
use crate::logic::grid::Item;

/// How many solutions are listed unless all are asked for.
const IN_JSON: usize = 20;
const IN_TEXT: usize = 6;

impl Audit {
    /// The entities and items with this mark.
    fn marked(&self, mark: Mark) -> impl Iterator<Item = (Item, Item)> {
        let grid = &self.clues.grid;
        grid.entities()
            .cartesian_product(grid.attributes())
            .filter(move |&(entity, item)| self.mark(entity, item) == mark)
    }

    /// A solution as rows of names, one for each entity.
    fn rows<'a>(&'a self, solution: &'a [u16]) -> impl Iterator<Item = Vec<&'a str>> {
        let grid = &self.clues.grid;
        solution
            .chunks(grid.categories.len())
            .map(|row| row.iter().map(|&item| grid.items[usize::from(item)].name.as_str()).collect())
    }

    pub fn to_json(&self, file: &str, all: bool) -> String {
        let grid = &self.clues.grid;
        let entity = |row: Vec<&str>| {
            grid.categories
                .iter()
                .zip(row)
                .map(|(category, name)| (category.name.clone(), json!(name)))
                .collect::<Map<_, _>>()
        };
        let solution = |solution: &Vec<u16>| self.rows(solution).map(entity).collect::<Value>();
        let statements = |mark, verb| {
            self.marked(mark)
                .map(|(entity, item)| format!("{} {verb} {}", grid.spell(entity), grid.spell(item)))
                .collect::<Value>()
        };
        let numbers = |indices: &[usize]| indices.iter().map(|index| index + 1).collect::<Value>();
        let mut object = json!({
            "file": file,
            "count": self.solutions.len(),
            "complete": self.complete && !self.stopped,
            "stopped": self.stopped,
            "solutions": self.solutions.iter().take(if all { usize::MAX } else { IN_JSON }).map(solution).collect::<Value>(),
            "forced": statements(Mark::Certain, "is"),
            "excluded": statements(Mark::Excluded, "is not"),
            "redundant": numbers(&self.redundant),
            "conflict": numbers(&self.conflict),
            "suggested": self.suggestion.iter().flat_map(|found| &found.facts).map(|fact| fact.text(grid)).collect::<Value>(),
            "findings": self.warnings.iter().map(Diagnostic::json).collect::<Value>(),
        });
        match &self.why {
            Some((text, Why::ForcedBy(clues))) => {
                object["why"] = json!({"statement": text, "forced": true, "clues": numbers(clues)})
            }
            Some((text, Why::FalseIn(other))) => {
                object["why"] = json!({"statement": text, "forced": false, "counterexample": solution(other)})
            }
            Some((text, Why::Unsettled { forced })) => {
                object["why"] = json!({"statement": text, "forced": forced.then_some(true)})
            }
            None => {}
        }
        object.to_string()
    }

    pub fn render(&self, file: &str, all: bool) -> String {
        let style =
            if self.has_one_solution() == Some(true) { Verdict::Proved } else { Verdict::Refuted }.style();
        let mut blocks = self.warnings.iter().map(|warning| warning.render(true)).collect_vec();
        blocks.push(format!("{}: {style}{}{style:#}", printable(file), self.count()));
        let mut add = |heading: String, lines: Vec<String>| {
            let lines =
                lines.iter().map(|line| format!("\n  {}", printable(line)).trim_end_matches(' ').to_owned());
            blocks.push(format!("{}{}", printable(&heading), lines.collect::<String>()));
        };
        match &self.why {
            _ if self.solutions.is_empty() && self.conflict.is_empty() => {}
            _ if self.solutions.is_empty() => {
                blocks.push(conflict_finding(&self.clues, &self.conflict).within(&self.source).render(true))
            }
            Some((text, Why::Unsettled { forced: true })) => {
                add(format!("{} follows from the clues.", quote(text)), vec![])
            }
            Some((text, Why::Unsettled { .. })) => {
                add(format!("It is not known whether {} follows.", quote(text)), vec![])
            }
            Some((text, Why::ForcedBy(clues))) if clues.is_empty() => {
                add(format!("{} holds whatever the clues say.", quote(text)), vec![])
            }
            Some((text, Why::ForcedBy(clues))) => add(
                format!("{} follows from these clues, and needs each of them", quote(text)),
                self.cite(clues),
            ),
            Some((text, Why::FalseIn(other))) => add(
                format!("{} does not follow from the clues: it is false here", quote(text)),
                self.table(other),
            ),
            None => self.sections(all).into_iter().for_each(|(heading, lines)| add(heading, lines)),
        }
        if self.stopped {
            blocks.push(
                "Stopped early: only what is shown is settled. A longer `--time` may settle more.".to_owned(),
            );
        }
        blocks.join("\n\n") + "\n"
    }

    pub fn count(&self) -> String {
        match self.solutions.len() {
            0 if self.complete => "no solution".to_owned(),
            0 => "an unknown number of solutions".to_owned(),
            1 if self.complete => "exactly one solution".to_owned(),
            count => {
                format!("{}{}", if self.complete { "" } else { "at least " }, counted(count, "solution"))
            }
        }
    }

    fn sections(&self, all: bool) -> Vec<(String, Vec<String>)> {
        let (grid, count) = (&self.clues.grid, self.solutions.len());
        let shown = if all || count <= IN_TEXT { count } else { 2 };
        let table =
            |(solution, number): (&Vec<u16>, usize)| (format!("Solution {number}"), self.table(solution));
        let mut sections = self.solutions.iter().zip(1..).take(shown).map(table).collect_vec();
        if shown < count {
            sections.push((
                format!("... and {} more; `--all` lists them.", grouped((count - shown) as u64)),
                vec![],
            ));
        }
        if self.possible.is_none() {
            sections.extend(self.redundancy());
            return sections;
        }
        sections.push(("The grid: ✓ certain, ✗ excluded, · open".to_owned(), self.chart_text()));
        if count > 1 {
            let certain = self.marked(Mark::Certain).chunk_by(|&(entity, _)| entity);
            let name = |item: Item| &grid.items[item].name;
            let lines = certain
                .into_iter()
                .map(|(entity, facts)| {
                    format!("{} is {}", name(entity), facts.map(|(_, item)| name(item)).join(", "))
                })
                .collect_vec();
            sections.push((
                "In every solution".to_owned(),
                if lines.is_empty() { vec!["no entity's value is settled".to_owned()] } else { lines },
            ));
        }
        if let Some(Suggestion { facts, fewest }) = self.suggestion.as_ref().filter(|_| count > 1) {
            let claim = if *fewest {
                "no fewer simple clues would"
            } else {
                "each is needed, though fewer others might do"
            };
            sections.push((
                format!("Adding {} would leave one solution; {claim}", counted(facts.len(), "clue")),
                facts.iter().map(|fact| fact.text(grid)).collect(),
            ));
        }
        sections.extend(self.redundancy());
        sections
    }

    fn redundancy(&self) -> Option<(String, Vec<String>)> {
        Some(match self.redundant[..] {
            [] if self.stopped => return None,
            [] => ("No clue is redundant.".to_owned(), vec![]),
            [_] => ("Redundant: this clue adds nothing".to_owned(), self.cite(&self.redundant)),
            _ => (
                "Redundant: any one of these can be dropped, though perhaps not two".to_owned(),
                self.cite(&self.redundant),
            ),
        })
    }

    fn cite(&self, indices: &[usize]) -> Vec<String> {
        let cite = |&index: &usize| {
            let clue = &self.clues.list[index];
            format!(
                "clue {}, line {}: {}",
                index + 1,
                self.source.line_number(clue.span.start as usize),
                clue.text
            )
        };
        indices.iter().map(cite).collect()
    }

    fn table(&self, solution: &[u16]) -> Vec<String> {
        let heading = self.clues.grid.categories.iter().map(|category| category.name.as_str()).collect_vec();
        let rows = [heading].into_iter().chain(self.rows(solution)).collect_vec();
        let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
        let line = |row: &Vec<&str>| {
            row.iter()
                .enumerate()
                .map(|(column, cell)| format!("{cell}{}", " ".repeat(width(column) - cell.width())))
                .join("  ")
        };
        rows.iter().map(line).collect()
    }
}
