//! The kinds that a file can name.

use super::Program;
use super::compiled::Compiled;
use super::loader::Parsed;
use crate::diagnostic::Error;
use crate::kinds::{
    Kind, hurkle::Hurkle, logic::Logic, mastermind::Mastermind, table::Table, weighing::Weighing,
    wordle::Wordle,
};
use crate::puzzle::Setting;
use crate::source::{ReadFile, Stop};

pub const KINDS: &[Registered] = &[
    register::<Weighing>(),
    register::<Hurkle>(),
    register::<Logic>(),
    register::<Table>(),
    register::<Mastermind>(),
    register::<Wordle>(),
];

pub struct Registered {
    pub name: &'static str,
    pub starter: &'static str,
    pub settings: &'static [Setting],
    pub(super) compile: fn(Parsed, &ReadFile, &Stop) -> Result<Program, Error>,
}

const fn register<K: Kind>() -> Registered {
    Registered {
        name: K::NAME,
        starter: K::STARTER,
        settings: K::SETTINGS,
        compile: |parsed, read_file, stop| {
            Ok(Program(Box::new(Compiled::<K>::new(parsed, read_file, stop)?)))
        },
    }
}
