//! Crowd files: a row for each kind of guest.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::cells::is_total;
use super::table::{Columns, ENDINGS, Record, TableFile};
use super::{built_in_betting, chart_paths, parse_strategy};
use crate::error::{Error, Result, printable, quoted, refuse};
use crate::game::key_name;
use crate::game::number::{parse_count, parse_decimal};
use crate::stats::float;
use crate::study::bounds;
use crate::study::crowd::{Crowd, Guest, MAX_KINDS};

pub(crate) const TAVERN: &str = "tavern";
pub(crate) const TAVERN_FILE: &str = include_str!("../../examples/tavern-crowd.csv");

const COLUMNS: Columns = Columns {
    required: &["guest", "per_night", "purse", "ante"],
    optional: &["top_ante", "rounds", "strategy", "betting", "goal"],
    sparse: &[],
    is_record: false,
    advice: "a crowd's header names guest, per_night, purse and ante, and may name top_ante, \
             rounds, strategy, betting and goal",
};

impl Crowd {
    /// The built-in crowd. It is an illustration, and measures no real table.
    pub fn tavern() -> Self {
        let file = TableFile::new(TAVERN.into(), TAVERN_FILE.as_bytes());
        let crowd = file.and_then(|file| Self::parse(&file, Path::new("")));
        Self { is_illustration: true, ..crowd.expect("the built-in crowd is valid") }
    }

    /// Reads a crowd from a CSV file, a Markdown table or a workbook.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, Error> {
        let path = path.as_ref();
        Self::parse(&TableFile::read(path)?, path.parent().unwrap_or(path))
    }

    /// The built-in crowd by its name, or else a file.
    pub(crate) fn named(name: &str) -> Result<Self> {
        if key_name(name) == TAVERN {
            return Ok(Self::tavern());
        }
        if !Path::new(name).exists() && !name.contains(['.', '/', '\\']) {
            let unknown = Error::unknown("crowd", name, &[TAVERN]);
            refuse!("{unknown}, or the path of a crowd file ({})", ENDINGS.join(", "));
        }
        Self::open(name)
    }

    /// Takes the `folder` in which the charts that it names are looked for first.
    pub(super) fn parse(file: &TableFile, folder: &Path) -> Result<Self> {
        let (table, mut guests) = (file.table(&COLUMNS)?, Vec::new());
        for row in table.read(|record| guest(record, folder)) {
            let (line, mut guest) = row?;
            let place = file.origin.place(line);
            if guests.len() == MAX_KINDS {
                refuse!("{place}: past the limit of {MAX_KINDS} kinds of guest");
            }
            guest.place = Some(place);
            guests.push(guest);
        }
        if guests.is_empty() {
            refuse!("{}: no guest is listed under the header", table.place());
        }
        Ok(Self { name: Some(file.origin.name.clone()), ..Self::new(guests) })
    }
}

fn guest(record: &Record, folder: &Path) -> Result<Guest> {
    let count = |name, range: &RangeInclusive<u64>| {
        record.read(name, |cell| cell.number(|text| parse_count(text, range.clone())))
    };
    let optional = |name, range| record.is_given(name).then(|| count(name, range)).transpose();
    let name = record.read("guest", |cell| match cell.text {
        "" => refuse!("the cell is empty; give this kind of guest a name"),
        name if is_total(name) => {
            refuse!(
                "{} looks like a row of totals; take it out, or call it otherwise",
                quoted(name)
            )
        }
        name => Ok(printable(&name.split_whitespace().collect::<Vec<_>>().join(" "))),
    })?;
    let per_night = record.read("per_night", |cell| cell.number(per_night))?;
    let mut guest = Guest::new(
        &name,
        per_night,
        count("purse", &bounds::PURSE)?,
        count("ante", &bounds::ANTE)?,
    );
    guest.top_ante = optional("top_ante", &bounds::ANTE)?;
    guest.rounds = optional("rounds", &bounds::NIGHT_ROUNDS)?;
    guest.goal = optional("goal", &bounds::PURSE)?;
    if record.is_given("betting") {
        guest = guest.betting(record.read("betting", |cell| built_in_betting(cell.text))?);
    }
    if record.is_given("strategy") {
        let strategy = located(record.cell("strategy").text, folder, &mut guest.charts);
        guest = guest.strategy(record.read("strategy", |_| parse_strategy(&strategy))?);
    }
    Ok(guest)
}

fn per_night(text: &str) -> Result<f64> {
    match float(&parse_decimal(text)?) {
        count @ 0.0.. => Ok(count),
        _ => refuse!("must be 0 or more, not {}", quoted(text)),
    }
}

/// A strategy with each chart's path taken from `folder`, if the chart is there. Notes those paths.
fn located(strategy: &str, folder: &Path, charts: &mut Vec<PathBuf>) -> String {
    let (mut located, mut rest) = (String::new(), strategy);
    for chart in chart_paths(strategy) {
        let (before, after) = rest.split_once(chart).unwrap_or((rest, ""));
        let path = Some(folder.join(chart)).filter(|path| path.exists()).unwrap_or(chart.into());
        located.extend([before, &path.to_string_lossy()]);
        charts.push(path);
        rest = after;
    }
    located + rest
}
