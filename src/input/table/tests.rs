//! Tests of finding a header and reading cells by their columns, in each text format.

use super::{Columns, TableFile};
use crate::error::Result;
use crate::game::number::parse_decimal;
use crate::stats::float;

const PRICES: Columns = Columns {
    required: &["item", "unit_price"],
    optional: &["colour"],
    aliases: &[],
    fillers: &["the"],
    in_parts: &[],
    sparse: &[],
    is_record: false,
    advice: "name both",
};

/// Reads `text` as a table of prices, and gives each row as `line item price colour`.
fn read(text: &str) -> Result<Vec<String>> {
    let file = TableFile::text("file".into(), text.as_bytes())?;
    let table = file.table(&PRICES)?;
    let records = table.read(|record| {
        let price = record.read("unit_price", |cell| cell.number(parse_decimal))?;
        Ok(format!("{} {} {}", record.cell("item").text, float(&price), record.cell("colour").text))
    });
    records.map(|it| it.map(|(line, text)| format!("{line} {}", text.trim()))).collect()
}

#[test]
fn records_keep_their_letter_case_and_their_lines() {
    for (text, record) in [
        ("Item,Unit Price\n\nAle,0.5", "3 Ale 0.5"),
        ("colour;ITEM;unit-price;other\nRed;Ale;0,5;x", "2 Ale 0.5 Red"),
        ("The item:,UnitPrice (gp),Colour of the jug\nAle,2,Red", "2 Ale 2"),
        ("# item, unit_price\nunit_price,item\n2,Ale", "3 Ale 2"),
        ("item;unit_price\nAle;1.000,5", "2 Ale 1000.5"),
        ("item,unit_price\nAle,\"1,500\"", "2 Ale 1500"),
        ("item unit_price\nitem unit_price\n#Mead 2\nAle  2", "4 Ale 2"),
        ("item,unit_price\n#N/A,#N/A\n#1,2", "3 #1 2"),
        ("no,item,unit_price\n# a,b,c\n#x,Ale,2", "3 Ale 2"),
        (
            "| item | unit_price |\n|:-|-:|\n| **A\\|e &amp; \\_** | 0,5 |\n\nOther | 3",
            "3 A|e & _ 0.5",
        ),
    ] {
        assert_eq!(read(text), Ok(vec![record.to_owned()]), "{text}");
    }
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, message) in [
        ("", "file, line 1: no `item` column; name both"),
        ("\n\nitem unit_prise", "line 3: no `unit_price` column (is `unit_prise` meant to be it?)"),
        ("item,unit_price,color", "line 1: unknown column `color`; did you mean `colour`?"),
        ("item,unit_price,colour,Colour", "line 1: two columns are called `colour`"),
        (
            "item;unit_price\nAle;1,500",
            "line 2: unit_price: `1,500` is ambiguous: write 1500 or 1.5",
        ),
        ("item,unit_price\nAle,#DIV/0!", "line 2: unit_price: `#DIV/0!` is a spreadsheet's error"),
        ("item,unit_price\nAle,\"", "line 2: unit_price: `\"` is a ditto mark, but no row"),
        ("item,unit_price\n\"Ale\",1\n\",2\n\",3", "line 3: unclosed quote; if it is a ditto mark"),
        ("item,unit_price\nAle,", "line 2: unit_price: the cell is empty"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_ditto_mark_stands_for_the_cell_above() {
    for mark in ["\"", " \" ", "\"\"\"\"", "''", "”", "〃", "ditto"] {
        let text = "item,unit_price,colour\nAle,2,Red\n@,3,@\n# Later\n@,@,\nMead,@,@\n";
        let rows = read(&text.replace('@', mark)).unwrap();
        assert_eq!(rows, ["2 Ale 2 Red", "3 Ale 3 Red", "5 Ale 3", "6 Mead 3"], "{mark}");
    }
    let quoted = "'item','unit_price','colour'\n'Ale','2','Red'\n'Mead','3',''";
    assert_eq!(read(quoted).unwrap(), ["2 Ale 2 Red", "3 Mead 3"]);
}
