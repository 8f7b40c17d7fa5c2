//! What settles a doubt or a warning, in the words to paste: as settings for a strategy file, and as flags for a table.

use itertools::Itertools;
use oddball_base::diagnostic::{Fix, Hint};
use oddball_base::yaml::{Context, scalar};

#[derive(Default)]
pub struct Remedy {
    settings: Vec<String>,
    flags: Vec<String>,
}

impl Remedy {
    pub fn set(key: &str, value: &str) -> Self {
        let written = oddball_base::yaml::print::setting(value, Context::Flow);
        Self { settings: vec![format!("{key}: {written}")], flags: vec![flag(key, value)] }
    }

    /// The setting replaces the list that the file `has`; the flags are added to those given.
    pub fn add(key: &str, has: &[&str], more: &[&str]) -> Self {
        let items = has.iter().chain(more).map(|item| scalar(item, Context::Flow)).join(", ");
        // A bare comma parts the items of a flag, except for `--ignore` and `--show`.
        let escaped = |item: &&str| {
            if ["ignore", "show"].contains(&key) { (*item).to_owned() } else { item.replace(',', "\\,") }
        };
        Self {
            settings: vec![format!("{key}: [{items}]")],
            flags: more.iter().map(|item| flag(key, &escaped(item))).collect(),
        }
    }

    pub fn map(key: &str, entries: &[(&str, &str)]) -> Self {
        let pairs = entries.iter().map(|(name, value)| format!("{}: {value}", scalar(name, Context::Flow)));
        Self {
            settings: vec![format!("{key}: {{{}}}", pairs.format(", "))],
            flags: entries.iter().map(|(name, value)| flag(key, &format!("{name}={value}"))).collect(),
        }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.settings.extend(other.settings);
        self.flags.extend(other.flags);
        self
    }

    /// The hint that starts with `lead` and ends in this remedy.
    pub fn after(self, lead: &str) -> Hint {
        let words = format!("set `{}`, or pass `{}`", self.settings.join("` and `"), self.flags.join(" "));
        Hint { text: format!("{lead}{words}"), fixes: vec![Fix { words, settings: self.settings }] }
    }
}

impl From<Remedy> for Hint {
    fn from(remedy: Remedy) -> Self {
        remedy.after("")
    }
}

/// Quoted for a POSIX shell.
fn flag(key: &str, value: &str) -> String {
    let key = key.replace(' ', "-");
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    if !value.is_empty() && value.chars().all(|c| c.is_alphanumeric() || "-_./=%+:".contains(c)) {
        return format!("--{key}{joint}{value}");
    }
    format!("--{key}{joint}'{}'", value.replace('\'', r"'\''"))
}
