//! What to do about a finding.

#[derive(Clone, Debug)]
pub struct Hint {
    pub text: String,
    /// The parts of the advice that an editor can follow by itself, in the order of the text.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug)]
pub struct Fix {
    /// The part of the hint that offers it.
    pub words: String,
    /// Entries for the puzzle's settings, each one line of YAML.
    pub settings: Vec<String>,
}

impl<T: Into<String>> From<T> for Hint {
    fn from(text: T) -> Self {
        Self { text: text.into(), fixes: Vec::new() }
    }
}
