//! SDD 1.1, the XML of TDWG's Structured Descriptive Data.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::number::{self, Number};
use oddball_base::source::Source;
use oddball_base::text::quote;
use oddball_rules::{Band, Cut};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::matrix::{MOST_STATES, check_size, mistake, place};
use crate::xml::{Document, Element};
use crate::{Cell, Character, Control, Matrix, Scale, Taxon};

/// The elements that describe or decorate, and change no value.
const LAYOUT: &str =
    "Representation RevisionData IPRStatements Links CustomExtensions Ratings Note MediaObject Scope";

/// Any other modifier, such as `rarely`, leaves a state possible.
const DENIALS: &str = "not never no non pas jamais nicht nie nunca não";

pub fn is_in(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(4096)];
    head.trim_start().starts_with('<') && (head.contains("<Datasets") || head.contains(":Datasets"))
}

pub fn read(source: &Arc<Source>) -> Result<Matrix, Diagnostic> {
    let document = Document::read(source)?;
    let datasets = document.whole().within("Datasets").filter(|own| own.name() == "Dataset").collect_vec();
    let [dataset] = datasets[..] else {
        let part = datasets.get(1).map_or(&source.text[..0], |second| second.name());
        return Err(mistake(
            source,
            part,
            "the file does not hold just one `Dataset`",
            "export one to a file of its own",
        ));
    };
    let mut reader = Reader {
        source,
        language: dataset.attribute("xml:lang"),
        named: FxHashMap::default(),
        characters: FxHashMap::default(),
        states: FxHashMap::default(),
        ordered: FxHashSet::default(),
    };
    let concepts = dataset.within("DescriptiveConcepts");
    let concepts =
        concepts.flat_map(|concept| concept.within("ConceptStates").chain(concept.within("Modifiers")));
    for element in concepts.chain(dataset.within("TaxonNames")) {
        reader.named.extend(element.attribute("id").map(|id| ((element.name(), id), element)));
    }
    let characters = dataset.within("Characters").map(|element| reader.character(element)).try_collect()?;
    let mut matrix = Matrix::new(characters, [source.clone(), source.clone()]);
    for tree in dataset.within("CharacterTrees") {
        reader.add_controls(tree, &mut matrix.characters)?;
    }
    for description in dataset.within("CodedDescriptions") {
        matrix.add(reader.taxon(description, &matrix.characters)?)?;
    }
    matrix.finish()
}

struct Reader<'d> {
    source: &'d Arc<Source>,
    language: Option<String>,
    /// The elements that lend their labels to others, by name and id.
    named: FxHashMap<(&'d str, String), Element<'d>>,
    characters: FxHashMap<String, usize>,
    /// For each id, its character and its place there.
    states: FxHashMap<String, (usize, u32)>,
    /// The characters whose states have an order.
    ordered: FxHashSet<usize>,
}

fn not_understood(element: Element) -> Diagnostic {
    let message =
        format!("the element {} is not understood here, and may change the meaning", quote(element.name()));
    element.error(message, "remove it, if the key can do without it")
}

/// The children that are more than layout.
fn meaningful(element: Element) -> impl Iterator<Item = Element> {
    element.children().filter(|child| !LAYOUT.split(' ').contains(&child.name()))
}

/// What the `ref` of an element stands for.
fn referred<T: Copy>(element: Element, known: &FxHashMap<String, T>) -> Result<T, Diagnostic> {
    let id = element.attribute("ref").unwrap_or_default();
    let unknown = || element.error(format!("nothing has the id {}", quote(&id)), "correct the `ref`");
    known.get(&id).copied().ok_or_else(unknown)
}

impl<'d> Reader<'d> {
    /// In the language of the data set, if it has one in that.
    fn label(&self, element: Element) -> Option<String> {
        let labels =
            element.within("Representation").chain(element.children()).filter(|own| own.name() == "Label");
        let is_native =
            |label: &Element| label.attribute("xml:lang").is_none_or(|own| Some(own) == self.language);
        labels.find_or_first(is_native).map(Element::text).filter(|text| !text.is_empty())
    }

    fn borrowed_label(&self, name: &'d str, reference: Element) -> Option<String> {
        self.label(*self.named.get(&(name, reference.attribute("ref")?))?)
    }

    fn character(&mut self, element: Element) -> Result<Character, Diagnostic> {
        let (number, twice) =
            (self.characters.len(), |own: Element| own.error("this `id` is used twice", "give each its own"));
        check_size(1, number + 1, 0)
            .map_err(|error| error.at(place(self.source, element.name())).within(self.source))?;
        if self.characters.insert(element.attribute("id").unwrap_or_default(), number).is_some() {
            return Err(twice(element));
        }
        let scale = match element.name() {
            "CategoricalCharacter" => {
                let mut scales = element.within("Assumptions").filter(|own| own.name() == "MeasurementScale");
                self.ordered.extend(scales.any(|scale| scale.text() != "Nominal").then_some(number));
                let mut names = Vec::new();
                for state in element.within("States") {
                    if !["StateDefinition", "StateReference"].contains(&state.name()) {
                        return Err(not_understood(state));
                    } else if names.len() == MOST_STATES {
                        return Err(state.error("the character has more than 10,000 states", "make it text"));
                    }
                    let id = state.attribute("id").unwrap_or_default();
                    if self.states.insert(id, (number, names.len() as u32)).is_some() {
                        return Err(twice(state));
                    }
                    names.push(
                        self.label(state)
                            .or_else(|| self.borrowed_label("StateDefinition", state))
                            .unwrap_or_default(),
                    );
                }
                if names.is_empty() { Scale::Text } else { Scale::States(names) }
            }
            "QuantitativeCharacter" => Scale::Numbers(
                element.all("MeasurementUnit").find_map(|unit| self.label(unit)).unwrap_or_default(),
            ),
            "TextCharacter" | "SequenceCharacter" => Scale::Text,
            _ => return Err(not_understood(element)),
        };
        let name = self.label(element).unwrap_or_default();
        Ok(Character {
            subject: name.clone(),
            name,
            place: place(self.source, element.name()),
            scale,
            ..Character::default()
        })
    }

    /// A rule on an inner node holds for all the characters below it. A parent that the file lacks has none.
    fn add_controls(&self, tree: Element, characters: &mut [Character]) -> Result<(), Diagnostic> {
        const DEEPEST: usize = 100;
        let inner = tree.within("Nodes").filter_map(|node| Some((node.attribute("id")?, node)));
        let inner: FxHashMap<_, _> = inner.collect();
        for leaf in tree.within("Nodes") {
            let Some(character) = leaf.all("Character").next() else { continue };
            let (number, mut next) = (referred(character, &self.characters)?, Some(leaf));
            for depth in 0.. {
                let Some(node) = next else { break };
                if depth == DEEPEST {
                    return Err(leaf.error(
                        "the parents of this node form a circle, or more than 100 levels",
                        "correct them",
                    ));
                }
                for rule in node.within("DependencyRules") {
                    let controls = self.controls(rule, characters)?;
                    let own = &mut characters[number].controls;
                    own.extend(
                        controls
                            .into_iter()
                            .filter(|new| new.character != number && !own.contains(new))
                            .collect_vec(),
                    );
                }
                next = node.all("Parent").next().and_then(|parent| referred(parent, &inner).ok());
            }
        }
        Ok(())
    }

    fn controls(&self, rule: Element, characters: &[Character]) -> Result<Vec<Control>, Diagnostic> {
        let excludes = match rule.name() {
            "InapplicableIf" => true,
            "OnlyApplicableIf" => false,
            _ => return Err(not_understood(rule)),
        };
        let states: Vec<_> = rule.children().map(|state| referred(state, &self.states)).try_collect()?;
        let control = |(character, listed): (usize, Vec<u32>)| {
            let all = 0..characters[character].states().len() as u32;
            Control { character, states: all.filter(|state| listed.contains(state) == excludes).collect() }
        };
        Ok(states.into_iter().into_group_map().into_iter().sorted_unstable().map(control).collect())
    }

    fn taxon(&self, description: Element, characters: &[Character]) -> Result<Taxon, Diagnostic> {
        let by_scope = || description.within("Scope").find_map(|name| self.borrowed_label("TaxonName", name));
        let name = self.label(description).or_else(by_scope);
        let name =
            name.ok_or_else(|| description.error("this description has no name", "give it a `Label`"))?;
        let mut cells = vec![None; characters.len()];
        for part in meaningful(description) {
            if part.name() != "SummaryData" {
                return Err(not_understood(part));
            }
            for data in meaningful(part) {
                let number = referred(data, &self.characters)?;
                let cell = self.cell(data, number, &characters[number].scale)?;
                if cells[number].replace(cell.clone()).is_some_and(|earlier| earlier != cell) {
                    return Err(data
                        .error(format!("{} has this character twice", quote(&name)), "keep one of the two"));
                }
            }
        }
        let cells = cells.into_iter().map(Option::unwrap_or_default).collect();
        Ok(Taxon { name, place: place(self.source, description.name()), abundance: None, cells })
    }

    fn cell(&self, data: Element, character: usize, scale: &Scale) -> Result<Cell, Diagnostic> {
        let is_denial = |modifier: &Element| {
            let label = self.borrowed_label("Modifier", *modifier).unwrap_or_default().to_lowercase();
            DENIALS.split(' ').contains(&&*label)
        };
        let mut modifiers = data.children().chain([data]).flat_map(|own| own.all("Modifier"));
        if let Some(denial) = modifiers.find(is_denial) {
            return Err(denial.error(
                "this modifier denies what it stands by",
                "give the states or the range that the taxon does show",
            ));
        }
        let (statuses, values): (Vec<_>, Vec<_>) =
            meaningful(data).partition(|child| child.name() == "Status");
        let mut cell = match (data.name(), scale) {
            (_, Scale::Text) => Cell::Text(data.all("Content").map(Element::text).join(" ").into()),
            ("Categorical", Scale::States(_)) => {
                let state = |&state: &Element| match referred(state, &self.states) {
                    _ if state.name() != "State" => Err(not_understood(state)),
                    Ok((owner, _)) if owner != character => {
                        Err(state.error("this is a state of another character", "correct the `ref`"))
                    }
                    found => found.map(|found| found.1),
                };
                let states: Vec<u32> = values.iter().map(state).try_collect()?;
                let is_run = data.attribute("statemodel").is_some_and(|own| own == "Between")
                    && self.ordered.contains(&character);
                match states.iter().minmax().into_option().filter(|_| is_run) {
                    Some((&first, &last)) => Cell::of(first..=last),
                    None => Cell::of(states),
                }
            }
            ("Quantitative", Scale::Numbers(_)) => range(&values)?,
            _ => return Err(not_understood(data)),
        };
        for status in statuses {
            cell = match status.attribute("code").as_deref().unwrap_or_default() {
                "NotApplicable" => return Ok(Cell::Inapplicable),
                "ToBeChecked" => cell,
                "DataUnavailable" | "DataWithheld" | "NotInterpretable" | "ToBeIgnored" => Cell::Unknown,
                code => {
                    return Err(status.error(
                        format!("the status {} is not understood", quote(code)),
                        "correct or remove it",
                    ));
                }
            };
        }
        Ok(cell)
    }
}

/// From the least to the greatest of the measures. With a limit on one side only, the other is open.
fn range(measures: &[Element]) -> Result<Cell, Diagnostic> {
    let (mut numbers, mut is_limited, mut spread) = (Vec::<Number>::new(), [false; 2], None);
    for &measure in measures.iter().filter(|own| own.name() != "Modifier") {
        let [kind, value] = ["type", "value"].map(|name| measure.attribute(name).unwrap_or_default());
        match &*kind {
            _ if !["Measure", "PMeasure"].contains(&measure.name()) => return Err(not_understood(measure)),
            _ if value == "NaN" || kind == "N" => continue,
            _ if kind == "Min" || kind.ends_with("Lower") => is_limited[0] = true,
            _ if kind == "Max" || kind.ends_with("Upper") => is_limited[1] = true,
            "Mean" | "Median" | "Mode" | "UMethCentral" | "ObserverEstCentral" => {}
            _ => {
                spread = Some((measure, kind));
                continue;
            }
        }
        let unread =
            || measure.error(format!("{} is not a number", quote(&value)), "write one such as `4.75`");
        numbers.push(number::decimal(value.trim()).ok_or_else(unread)?);
    }
    if let Some((measure, kind)) = spread.filter(|_| is_limited != [true; 2]) {
        let message = format!("the measure {} gives no range", quote(kind));
        return Err(measure.error(message, "add the measures `Min` and `Max`"));
    }
    let Some((&least, &most)) = numbers.iter().minmax_by(|a, b| number::compare(a, b)).into_option() else {
        return Ok(Cell::Unknown);
    };
    let low = if is_limited == [false, true] { Cut::Bottom } else { Cut::Below(least) };
    let high = if is_limited == [true, false] { Cut::Top } else { Cut::Above(most) };
    Ok(Cell::Range(Band { low, high }.into()))
}
