//! The curve of cost against errors, as a picture and in characters.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::{decimal, percent};

use super::drawing::{Caption, Drawing, page};
use super::escape;

/// For each cost the least error rate, on a scale of ratios.
pub struct Curve<'a> {
    /// Costs and error rates, the cheapest first.
    points: &'a [[f64; 2]],
    measure: &'a str,
    cheapest: [f64; 2],
    surest: [f64; 2],
    /// The rate at the foot of the scale. It stands for 0, if a strategy is never wrong.
    floor: f64,
}

impl<'a> Curve<'a> {
    pub fn new(points: &'a [[f64; 2]], measure: &'a str) -> Option<Self> {
        let (&cheapest, &surest) = points.first().zip(points.last())?;
        let least = points.iter().map(|point| point[1]).rfind(|&errors| errors > 0.0).unwrap_or(1.0);
        let floor = if surest[1] > 0.0 { least } else { least / 2.0 };
        Some(Self { points, measure, cheapest, surest, floor })
    }

    /// How far to the right, from 0 to 1.
    fn across(&self, cost: f64) -> f64 {
        (cost - self.cheapest[0]) / (self.surest[0] - self.cheapest[0]).max(f64::MIN_POSITIVE)
    }

    /// How far down, from 0 to 1.
    fn down(&self, errors: f64) -> f64 {
        let fall = |errors: f64| (self.cheapest[1] / errors.max(self.floor)).ln().max(0.0);
        fall(errors) / fall(0.0).max(f64::MIN_POSITIVE)
    }

    pub fn text(&self) -> String {
        const WIDTH: usize = 56;
        const HEIGHT: usize = 12;
        let Self { points, cheapest, surest, .. } = *self;
        let row_at = |column: usize| {
            let reached =
                points.partition_point(|point| self.across(point[0]) <= column as f64 / (WIDTH - 1) as f64);
            (self.down(points[reached.saturating_sub(1)][1]) * (HEIGHT - 1) as f64).round() as usize
        };
        let line = |row| {
            let label = [(0, cheapest[1]), (HEIGHT - 1, surest[1])].into_iter().find(|label| label.0 == row);
            let dots: String =
                (0..WIDTH).map(|column| if row_at(column) == row { '•' } else { ' ' }).collect();
            format!("{:>12} │{}", label.map(|label| percent(label.1)).unwrap_or_default(), dots.trim_end())
        };
        let ends =
            format!("{:<28}{:>28}", decimal(cheapest[0]), format!("{} {}", self.measure, decimal(surest[0])));
        (0..HEIGHT).map(line).chain([format!("{:13}└{}\n{:14}{ends}", "", "─".repeat(WIDTH), "")]).join("\n")
    }

    pub fn drawing(&self, caption: &Caption) -> Drawing {
        const LEFT: f64 = 96.0;
        const TOP: f64 = 30.0;
        const WIDTH: f64 = 560.0;
        const HEIGHT: f64 = 320.0;
        let (right, foot) = (LEFT + WIDTH + 16.0, TOP + HEIGHT + 16.0);
        let place = |[cost, errors]: [f64; 2]| {
            [LEFT + WIDTH * self.across(cost), TOP + HEIGHT * self.down(errors)].map(f64::round)
        };
        let mut markup =
            format!("<path class=\"branch\" d=\"M{} {}V{foot}H{right}\"/>\n", LEFT - 16.0, TOP - 10.0);
        let mut label = |class: &str, [x, y]: [f64; 2], text: &str| {
            let _ = writeln!(markup, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, escape(text));
        };
        label("label", [0.0, 12.0], "error rate, on a scale of ratios");
        label("label middle", [LEFT + WIDTH / 2.0, foot + 44.0], self.measure);

        // The axes are marked at the strategies' own figures, as many as have room.
        let mut guides = String::new();
        for [cost, errors] in self.spaced(|point| place(point)[1], 20.0) {
            let [x, y] = place([cost, errors]);
            label("name end", [LEFT - 22.0, y + 4.0], &percent(errors));
            let _ = write!(guides, "M{} {y}H{x}", LEFT - 16.0);
        }
        for [cost, errors] in self.spaced(|point| place(point)[0], 60.0) {
            let [x, y] = place([cost, errors]);
            label("name middle", [x, foot + 18.0], &decimal(cost));
            let _ = write!(guides, "M{x} {foot}V{y}");
        }
        let corners = self.points.iter().map(|&point| place(point)).dedup().collect_vec();
        let stairs = corners.iter().map(|[x, y]| format!("H{x}V{y}")).join("");
        let _ = writeln!(markup, r#"<path class="branch shared" opacity=".45" d="{guides}"/>"#);
        let _ = writeln!(markup, r#"<path class="branch lit" d="M{LEFT} {TOP}{stairs}H{right}"/>"#);
        for [x, y] in corners.iter().filter(|_| corners.len() <= 60) {
            let _ = writeln!(markup, r#"<circle class="page lit" cx="{x}" cy="{y}" r="4.5"/>"#);
        }
        page(caption, Drawing { markup, width: right + 16.0, height: foot + 48.0 })
    }

    /// The surest point, and the others that lie at least `gap` apart.
    fn spaced(&self, position: impl Fn([f64; 2]) -> f64, gap: f64) -> impl Iterator<Item = [f64; 2]> {
        self.points.iter().rev().copied().dedup_by(move |&kept, &next| position(kept) - position(next) < gap)
    }
}
