//! The `oddsmith` command, run as a user runs it.
//!
//! `snapshots` pins the text that the commands print. The other modules test behaviour: figures,
//! files, exit codes, the causes that refusals name, and properties that all output must have.

mod audit;
mod bad_input;
mod card;
mod charts;
mod checklists;
mod columns;
mod commands;
mod crowd_limits;
mod crowds;
mod deal;
mod goals;
mod judge;
mod known_values;
mod manual;
mod messy_files;
mod options;
mod output;
mod party;
mod prizes;
mod promises;
mod records;
mod report;
mod rerun;
mod safety;
mod shown;
mod snapshots;
mod support;
mod sweeps;
mod tables;
mod typed_values;
mod wagers;
mod whole_coins;
mod workbooks;
