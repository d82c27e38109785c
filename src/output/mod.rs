//! Results into bytes: tables for programs, documents and plots for people, and files on disk.

pub(crate) mod card;
pub(crate) mod document;
pub(crate) mod files;
pub(crate) mod page;
pub(crate) mod plot;
pub(crate) mod render;
pub(crate) mod run_record;
pub(crate) mod tables;
pub(crate) mod view;
pub(crate) mod words;
