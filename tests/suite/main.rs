//! The integration tests, in one binary so that they link once.

#![cfg(feature = "cli")]

mod actions;
mod certificates;
mod charts;
mod claims;
mod code;
mod commands;
mod compatibility;
mod compiling;
mod custom;
mod docs;
mod fonts;
mod frequencies;
mod fuzzing;
mod games;
mod gates;
mod groups;
mod importing;
mod inference;
mod interaction;
mod keeping;
mod layers;
mod layouts;
mod library;
mod lies;
mod limits;
mod logic;
mod measuring;
mod messages;
mod next;
mod odds;
mod optimum;
mod oracle;
mod paths;
mod pictures;
mod proofs;
mod properties;
mod reading;
mod readings;
mod saving;
mod slips;
mod solving;
mod support;
mod tables;
mod workbooks;
