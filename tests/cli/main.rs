//! The `oddsmith` command, run as a user runs it.

mod audit;
mod bad_input;
mod card;
mod charts;
mod commands;
mod crowds;
mod goals;
mod judge;
mod known_values;
mod manual;
mod messy_files;
mod output;
mod prizes;
mod promises;
mod records;
mod report;
mod rerun;
mod safety;
mod snapshots;
mod support;
mod typed_values;
mod wagers;
mod wording;
mod workbooks;
