//! The kinds that a file can name.

use std::sync::Arc;

use oddball_base::diagnostic::Error;
use oddball_rules::{Setting, Settings, Vocabulary};
use oddball_search::AnyPuzzle;

use crate::Kind;
use crate::lying::with_lies;
use crate::{
    custom::Custom, hurkle::Hurkle, logic::Logic, mastermind::Mastermind, table::Table, weighing::Weighing,
    wordle::Wordle,
};

pub const KINDS: &[Registered] = &[
    register::<Weighing>(),
    register::<Hurkle>(),
    register::<Logic>(),
    register::<Table>(),
    register::<Mastermind>(),
    register::<Wordle>(),
    register::<Custom>(),
];

/// Reads a puzzle. Past this, nothing knows its kind.
pub type Reader<'a> = dyn Fn(&mut Settings) -> Result<Arc<dyn AnyPuzzle>, Error> + 'a;

/// A [`Kind`] as a value.
#[derive(Clone, Copy)]
pub struct Registered<'a> {
    pub name: &'a str,
    pub starter: &'a str,
    pub settings: &'a [Setting],
    pub vocabulary: &'a Vocabulary,
    pub limit: Option<u32>,
    pub strategy: &'static str,
    pub read: &'a Reader<'a>,
}

const fn register<K: Kind>() -> Registered<'static> {
    Registered {
        name: K::NAME,
        starter: K::STARTER,
        settings: K::SETTINGS,
        vocabulary: K::VOCABULARY,
        limit: K::LIMIT,
        strategy: K::STRATEGY,
        read: &|settings| with_lies(Box::new(K::read(settings)?), settings),
    }
}
