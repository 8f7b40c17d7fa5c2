//! How often a strategy is wrong, as a report gives it.

use itertools::Itertools;
use oddball_base::text::{decimal, percent, quote, some_of};
use serde_json::{Map, Value, json};

type Rates = Vec<(String, f64)>;

#[derive(Clone, Debug, PartialEq)]
pub struct Risks {
    pub error_rate: f64,
    /// For each true answer: how often it is missed, and how often for each other, the likeliest first.
    pub missed: Vec<(String, f64, Rates)>,
    /// With a penalty: its expectation, and that plus the expected cost.
    pub penalty: Option<[f64; 2]>,
    pub has_priors: bool,
}

impl Risks {
    /// What must stand beside any verdict. `bound` is the file's.
    pub fn against(&self, bound: Option<&str>) -> String {
        let bound = bound.map_or("no errors are allowed".to_owned(), |bound| format!("the bound is {bound}"));
        match self.error_rate {
            0.0 => format!("never wrong, and {bound}"),
            rate => format!("wrong {} of the time, and {bound}", percent(rate)),
        }
    }

    /// An average hides the rare.
    pub fn most_missed(&self) -> Option<String> {
        let (answer, rate, _) = self.by_rate().next()?;
        Some(format!("{} is missed most, {} of the time", quote(answer), percent(*rate)))
    }

    fn by_rate(&self) -> impl ExactSizeIterator<Item = &(String, f64, Vec<(String, f64)>)> {
        self.missed.iter().filter(|missed| missed.1 > 0.0).sorted_by(|a, b| b.1.total_cmp(&a.1))
    }

    pub fn rows(&self) -> Vec<(&'static str, String)> {
        const MOST: usize = 10;
        let line = |(answer, rate, taken_for): &(String, f64, Vec<(String, f64)>)| {
            let others = taken_for.iter().map(|(other, rate)| format!("{other} {}", percent(*rate)));
            format!("{answer} {}, taken for {}", percent(*rate), some_of(others, 3))
        };
        let more = self
            .by_rate()
            .len()
            .checked_sub(MOST + 1)
            .map(|more| format!("and {} more, which `--json` lists", more + 1));
        let missed = self.by_rate().take(MOST).map(line).chain(more);
        let mut rows = ["missed"].into_iter().chain(std::iter::repeat("")).zip(missed).collect_vec();
        rows.extend(self.penalty.map(|[penalty, risk]| {
            ("risk", format!("{}, of which {} is the expected penalty", decimal(risk), decimal(penalty)))
        }));
        rows.extend(
            (!self.has_priors)
                .then(|| ("note", "there is no `weight`, so all cases count as equally likely".to_owned())),
        );
        rows
    }

    pub fn add_to(&self, object: &mut Value) {
        let rates = |rates: &[(String, f64)]| {
            rates.iter().map(|(answer, rate)| (answer.clone(), json!(rate))).collect::<Map<_, _>>()
        };
        object["error_rate"] = json!(self.error_rate);
        object["missed"] = self
            .missed
            .iter()
            .map(|(answer, rate, _)| (answer.clone(), json!(rate)))
            .collect::<Map<_, _>>()
            .into();
        let confused = self.missed.iter().filter(|missed| !missed.2.is_empty());
        object["taken_for"] = confused
            .map(|(answer, _, others)| (answer.clone(), rates(others).into()))
            .collect::<Map<_, _>>()
            .into();
        if let Some([penalty, risk]) = self.penalty {
            (object["mean_penalty"], object["risk"]) = (json!(penalty), json!(risk));
        }
    }
}
