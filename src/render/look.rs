//! The sorts of box in a picture, each with its sign and its colours.

pub const HIGHLIGHT: &str = "#8b3dff";

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Question,
    /// A true answer, or a last guess that hits.
    Solved,
    Gap,
    Fault,
    /// A question whose branches lie below the depth asked for.
    Folded,
    /// Stands for a shared node that is drawn elsewhere.
    Reference,
    /// Where an answer is left for the reader to fill in.
    Blank,
}

impl Look {
    /// A sign that tells the look where there is no colour or shape.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Question | Self::Blank => "",
            Self::Solved => "✓ ",
            Self::Gap => "? ",
            Self::Fault => "✗ ",
            Self::Folded => "+ ",
            Self::Reference => "→ ",
        }
    }
}

/// What sets a box apart from others of its look.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Heavy,
    Light,
    /// It changes something, where a test only looks.
    Repair,
    /// It loses the limit, or hides a fault.
    Alarm,
}

/// Heavy is dark and light is white, so that they differ in grey too.
pub fn tint(tone: Tone) -> Paint {
    let (name, light, dark) = match tone {
        Tone::Heavy => ("heavy", ("#7cc494", "#14532d"), ("#2b6e42", "#8fe0a8")),
        Tone::Light => ("light", ("#ffffff", "#2c8a4b"), ("#11161d", "#5cc27f")),
        Tone::Repair => ("repair", ("#ffe9d2", "#b45309"), ("#42280f", "#f5a55a")),
        Tone::Alarm => return Paint { name: "alarm", ..paint(Look::Fault) },
    };
    Paint { name, light, dark }
}

/// A look's name, and its fill and stroke in each colour scheme.
pub struct Paint {
    pub name: &'static str,
    pub light: (&'static str, &'static str),
    pub dark: (&'static str, &'static str),
}

pub fn paint(look: Look) -> Paint {
    let (name, light, dark) = match look {
        Look::Question => ("question", ("#e8f0fe", "#3b6fc4"), ("#1b2c4a", "#78a6f0")),
        Look::Solved => ("solved", ("#e4f6e9", "#2c8a4b"), ("#16351f", "#5cc27f")),
        Look::Gap => ("gap", ("#fff6dc", "#a87400"), ("#3a2f10", "#e3b341")),
        Look::Fault => ("fault", ("#fde8e8", "#c62828"), ("#451a1a", "#ff7b72")),
        Look::Folded => ("folded", ("#eef0f3", "#66717f"), ("#262c35", "#9aa5b1")),
        Look::Reference => ("shared", ("#ffffff", "#3b6fc4"), ("#11161d", "#78a6f0")),
        Look::Blank => ("blank", ("#ffffff", "#66717f"), ("#11161d", "#9aa5b1")),
    };
    Paint { name, light, dark }
}
