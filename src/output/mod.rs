//! Turns results into words, tables, plots and files.
//!
//! Each job has one module, named after its command: `odds` (for `exact` and
//! `simulate`), `tune`, `sweep`, `bankroll`, `takings`, `limits`, `judge`, `audit`, `card` and
//! `report`. A job words its result as a [`document::Document`]: an answer that fits one screen, and
//! details. Figures go in a [`grid::TextGrid`]. Every sentence is chosen from the figures, so that
//! it holds under any rules.
//!
//! The other modules serve several jobs. `words` and `figures` format numbers, and `house`,
//! `strategies` and `unread_columns` hold shared sentences. `render` turns a document into text,
//! Markdown or HTML, `plot` draws SVG, `run_record` makes `run.toml`, and `files` writes the
//! `--out` folder.

pub(crate) mod audit;
pub(crate) mod bankroll;
pub(crate) mod card;
pub(crate) mod deal;
pub(crate) mod document;
pub(crate) mod figures;
pub(crate) mod files;
pub(crate) mod grid;
mod house;
pub(crate) mod judge;
pub(crate) mod limits;
pub(crate) mod odds;
pub(crate) mod plot;
pub(crate) mod render;
pub(crate) mod report;
pub(crate) mod run_record;
pub(crate) mod strategies;
pub(crate) mod sweep;
pub(crate) mod takings;
pub(crate) mod tune;
pub(crate) mod unread_columns;
pub(crate) mod words;
