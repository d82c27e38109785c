//! Reads records of real play for an audit: sheets of hands, lists and tallies of rolls, and chat
//! logs. A file's contents, and not its name, tell which kind it is. Reading starts in [`open`].

mod chat;
mod list;
mod list_check;
mod log_line;
mod message;
mod open;
#[cfg(test)]
mod overlap_tests;
mod rows;
mod sheet;
mod stream;
#[cfg(test)]
mod tests;

pub(crate) use message::{EXAMPLE_PATTERN, MESSAGE_FORMS, Pattern};
pub(crate) use open::record_files;
