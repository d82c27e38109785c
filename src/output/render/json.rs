//! `{version, run, tables: {NAME: [rows]}}`, with keys in the order of the columns.

use std::borrow::Cow;

use serde::ser::{Serialize, SerializeMap, Serializer};
use toml::Value;

use crate::error::{printable, reorders_text};
use crate::output::run_record::VERSION;
use crate::tables::{Cell, Table};

pub(crate) fn document(run: &toml::Table, tables: &[(&'static str, Table)]) -> Vec<u8> {
    let run = &safe_run(run);
    let mut bytes =
        serde_json::to_vec_pretty(&Whole { run, tables }).expect("every key is a string");
    bytes.push(b'\n');
    bytes
}

/// Most readers hold numbers as doubles, and a seed that they round would give other dice.
fn is_long_seed(name: &str, whole: u64) -> bool {
    name == "seed" && whole > 1 << 53
}

/// The run with its long seeds as strings, and nothing in it that would turn a line round.
fn safe_run(run: &toml::Table) -> toml::Table {
    run.iter().map(|(name, value)| (name.clone(), safe_value(name, value))).collect()
}

fn safe_value(name: &str, value: &Value) -> Value {
    match value {
        Value::Integer(whole) if is_long_seed(name, whole.unsigned_abs()) => {
            whole.to_string().into()
        }
        Value::Array(items) => Value::Array(items.iter().map(|it| safe_value(name, it)).collect()),
        Value::Table(table) => safe_run(table).into(),
        Value::String(text) if text.contains(reorders_text) => printable(text).into(),
        _ => value.clone(),
    }
}

fn safe_cell<'a>((column, cell): (&'a str, &'a Cell)) -> (&'a str, Cow<'a, Cell>) {
    match *cell {
        Cell::Whole(whole) if is_long_seed(column, whole) => {
            (column, Cow::Owned(Cell::Digits(whole.into())))
        }
        _ => (column, Cow::Borrowed(cell)),
    }
}

struct Whole<'a> {
    run: &'a toml::Table,
    tables: &'a [(&'static str, Table)],
}

/// An object that keeps its keys in order.
struct Object<'a, V>(Vec<(&'a str, V)>);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables = self.tables.iter().map(|(name, table)| (*name, Rows(table)));
        let mut whole = serializer.serialize_map(Some(3))?;
        whole.serialize_entry("version", VERSION)?;
        whole.serialize_entry("run", self.run)?;
        whole.serialize_entry("tables", &Object(tables.collect()))?;
        whole.end()
    }
}

/// A table's rows, each made into an object only as it is written.
struct Rows<'a>(&'a Table);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(table) = self;
        let columns = || table.columns.iter().map(AsRef::as_ref);
        let object = |row| Object(columns().zip(table.cells(row)).map(safe_cell).collect());
        serializer.collect_seq(table.rows.iter().map(object))
    }
}

impl<V: Serialize> Serialize for Object<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Whole(whole) => serializer.serialize_u64(*whole),
            Self::Number(number) => serializer.serialize_f64(Self::rounded(*number)),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Text(_) | Self::Digits(_) => serializer.collect_str(self),
        }
    }
}
