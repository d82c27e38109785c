//! Renders tables as JSON: `{version, run, tables: {NAME: [rows]}}`. Each row is an object with its
//! keys in the order of the columns. Rows are converted as they are written, so a large table is
//! never copied.

use serde::{Serialize, Serializer};
use toml::Value;

use crate::error::{printable, reorders_text};
use crate::output::run_record::VERSION;
use crate::tables::{Cell, Row, Table};

#[derive(Serialize)]
struct JsonDocument<'a> {
    version: &'static str,
    run: toml::Table,
    #[serde(serialize_with = "tables_by_name")]
    tables: &'a [(&'static str, Table)],
}

#[derive(Serialize)]
struct JsonTable<'a>(#[serde(serialize_with = "rows")] &'a Table);

#[derive(Serialize)]
struct JsonRow<'a>(#[serde(serialize_with = "cells_by_column")] (&'a Table, &'a Row));

pub(crate) fn document(run: &toml::Table, tables: &[(&'static str, Table)]) -> Vec<u8> {
    let document = JsonDocument { version: VERSION, run: safe_run(run), tables };
    let mut bytes = serde_json::to_vec_pretty(&document).expect("every key is a string");
    bytes.push(b'\n');
    bytes
}

fn tables_by_name<S: Serializer>(tables: &[(&str, Table)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(tables.iter().map(|(name, table)| (name, JsonTable(table))))
}

fn rows<S: Serializer>(table: &Table, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(table.rows.iter().map(|row| JsonRow((table, row))))
}

fn cells_by_column<S: Serializer>(
    &(table, row): &(&Table, &Row),
    out: S,
) -> Result<S::Ok, S::Error> {
    let cells = table.columns.iter().zip(table.cells(row));
    out.collect_map(cells.map(|(column, cell)| (column, cell_value(column, cell))))
}

fn cell_value(column: &str, cell: &Cell) -> serde_json::Value {
    match *cell {
        Cell::Empty => serde_json::Value::Null,
        Cell::Whole(whole) if !is_long_seed(column, whole) => whole.into(),
        Cell::Number(number) => Cell::rounded(number).into(),
        Cell::Decimal(ref digits) => digits.parse::<f64>().ok().into(),
        Cell::Flag(flag) => flag.into(),
        Cell::Whole(_) | Cell::Text(_) | Cell::Digits(_) => cell.to_string().into(),
    }
}

/// Whether the value called `name` is a seed that must be written as a string. Most JSON readers
/// hold numbers as doubles, and a rounded seed would give other dice.
fn is_long_seed(name: &str, whole: u64) -> bool {
    name == "seed" && whole > 1 << 53
}

/// Copies `run`, with long seeds as strings and without characters that reverse the direction of
/// text.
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
