//! The integration tests, in one binary so that they link once.

#![cfg(feature = "cli")]

mod commands;
mod docs;
mod games;
mod importing;
mod logic;
mod messages;
mod optimum;
mod oracle;
mod pictures;
mod solving;
mod support;
mod tables;
