//! Names the columns of a run's crowds, charts and records that were not read.

use std::collections::{BTreeMap, BTreeSet};

use super::words::first_few;
use crate::error::printable;

/// A saved `starting-hands` table has nearly this many columns that a chart does not need.
const MAX_COLUMNS_NAMED: usize = 40;
const MAX_FILES_NAMED: usize = 3;

/// Each set of unread columns, with the files that have it.
#[derive(Clone, Default)]
pub(crate) struct UnreadColumns(BTreeMap<Vec<String>, BTreeSet<String>>);

impl UnreadColumns {
    pub(crate) fn add(&mut self, file: &str, columns: &[String]) {
        if !columns.is_empty() {
            self.0.entry(columns.into()).or_default().insert(printable(file));
        }
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let sentence = |(columns, files): (&Vec<String>, &BTreeSet<String>)| {
            let these = if columns.len() == 1 { "this column was" } else { "these columns were" };
            format!(
                "In {}, {these} not read: {}.",
                first_few(&Vec::from_iter(files), MAX_FILES_NAMED),
                first_few(columns, MAX_COLUMNS_NAMED)
            )
        };
        self.0.iter().map(sentence).collect()
    }
}
