//! Workbooks of each kind of table, as `.xlsx` and as `.ods`.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{SUM_TEN_EDGE, WorkDir, assert_says, column, sum_ten_csv};

/// A sheet's name and its rows, with commas between the cells.
///
/// A name that starts with a dot makes the sheet hidden. In a cell:
///
/// - `=` is a formula that was never calculated.
/// - `@20:02` is a time of day, on a fixed date.
/// - `Ann^3>2` is `Ann`, merged over 3 rows and 2 columns.
type Sheet<'a> = (&'a str, &'a str);

/// A cell's value, and the rows and columns that it spans.
fn spans(cell: &str) -> (&str, u32, u32) {
    let (cell, across) = cell.split_once('>').unwrap_or((cell, "1"));
    let (value, down) = cell.split_once('^').unwrap_or((cell, "1"));
    (value, down.parse().unwrap(), across.parse().unwrap())
}

fn zipped(parts: Vec<(String, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx_sheet(rows: &str) -> String {
    let (mut data, mut merged) = (String::new(), String::new());
    let place = |row: u32, column: u32| format!("{}{row}", char::from(b'A' + column as u8));
    for (row, line) in (1..).zip(rows.lines()) {
        data += "<row>";
        for (column, (value, down, across)) in (0..).zip(line.split(',').map(spans)) {
            data += &match (value, value.strip_prefix('@').and_then(|it| it.split_once(':'))) {
                ("", _) => "<c/>".into(),
                ("=", _) => "<c><f>1+1</f><v>0</v></c>".into(),
                (_, Some((hour, minute))) => {
                    let minutes =
                        60.0 * hour.parse::<f64>().unwrap() + minute.parse::<f64>().unwrap();
                    format!("<c s='1'><v>{}</v></c>", 46_335.0 + minutes / 1440.0)
                }
                _ => format!("<c t='str'><v>{value}</v></c>"),
            };
            if down * across > 1 {
                let last = place(row + down - 1, column + across - 1);
                merged += &format!("<mergeCell ref='{}:{last}'/>", place(row, column));
            }
        }
        data += "</row>";
    }
    format!("<worksheet><sheetData>{data}</sheetData><mergeCells>{merged}</mergeCells></worksheet>")
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let link = |id: usize, kind, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!("<Relationship Id='r{id}' Type='{kinds}/{kind}' Target='{target}'/>")
    };
    let (mut names, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (at, (name, rows)) in sheets.iter().enumerate() {
        let state = if name.starts_with('.') { "hidden" } else { "visible" };
        names += &format!("<sheet name='{name}' state='{state}' r:id='r{at}'/>");
        links += &link(at, "worksheet", &format!("sheet{at}.xml"));
        parts.push((format!("xl/sheet{at}.xml"), xlsx_sheet(rows)));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    let styles =
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='22'/></cellXfs></styleSheet>";
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook>{names}<calcPr fullCalcOnLoad='1'/></workbook>"),
        ),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zipped(parts)
}

fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |(value, down, across): (&str, u32, u32)| {
        let (held, shown) = match (value, value.strip_prefix('@')) {
            ("", _) => (String::new(), String::new()),
            ("=", _) => ("table:formula='of:=1+1'".into(), String::new()),
            (_, Some(time)) => (
                format!("office:value-type='date' office:date-value='2026-11-09T{time}:00'"),
                String::new(),
            ),
            _ => (String::new(), format!("<text:p>{value}</text:p>")),
        };
        format!(
            "<table:table-cell {held} table:number-rows-spanned='{down}' \
             table:number-columns-spanned='{across}'>{shown}</table:table-cell>"
        )
    };
    let row = |line: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            line.split(',').map(spans).map(cell).collect::<String>()
        )
    };
    let sheet = |(name, rows): &Sheet| {
        let (style, rows) = (
            if name.starts_with('.') { "hidden" } else { "" },
            rows.lines().map(row).collect::<String>(),
        );
        format!("<table:table table:name='{name}' table:style-name='{style}'>{rows}</table:table>")
    };
    let style = "<style:style style:name='hidden'><style:table-properties table:display='false'/></style:style>";
    let sheets: String = sheets.iter().map(sheet).collect();
    zipped(vec![(
        "content.xml".into(),
        format!("<a>{style}<office:spreadsheet>{sheets}</office:spreadsheet></a>"),
    )])
}

/// Saves `sheets` in each format, and calls `check` with the folder and the name of the file.
fn in_each_format(sheets: &[Sheet], check: impl Fn(&WorkDir, &str)) {
    let dir = WorkDir::new();
    for (name, bytes) in [("book.xlsx", xlsx(sheets)), ("book.ods", ods(sheets))] {
        dir.write(name, bytes);
        check(&dir, name);
    }
}

const COVER: Sheet = ("Cover", "Exported tables>3\n\n,Sheet name,Table name\n,Friday,1");
const HANDS: &str = "round,player,ante,hand,action,dealer,board,paid";

#[test]
fn every_visible_sheet_of_hands_is_a_night() {
    let friday = format!(
        "Friday>8\n{HANDS}\n@20:02^2,Ann,5,12 12,play,2 5^2,12 9 7 3 1^2,10\n,Bram,3,2 4,play,,,-6\n\
         @20:04,Ann,5,3 1,fold,,,-5\nTotal>7,,,,,,,="
    );
    let saturday = format!("{HANDS}\n1,Ann,5,3 1,play,9 9,9 4 6 11 2,10");
    let summary = ("Totals", "player,ante,paid,result\nAnn,15,15,up\nBram,3,-6,down");
    let menu = ("Antes", "1\n2\n3\n4\n5\n10\n20");
    let sheets =
        [COVER, menu, ("Friday", &friday), (".old", &saturday), ("Saturday", &saturday), summary];
    in_each_format(&sheets, |dir, file| {
        let nights = dir.rows(&format!("audit hand {file} --table nights"));
        assert_eq!(
            column(&nights, "night"),
            ["Friday", "Saturday"].map(|it| format!("{file}: {it}"))
        );
        assert_eq!(
            [column(&nights, "rounds"), column(&nights, "take")],
            [["2", "1"], ["1", "-10"]]
        );
        let text = dir.ok(&format!("audit hand {file} -v"));
        assert!(text.starts_with("The house lost 9 coins in 3 rounds"), "{text}");
        assert_says(&text, &["1 wrong payment cost it 20", "sheet `Saturday`"]);
    });
}

#[test]
fn hands_on_a_sheet_with_a_faulty_header_or_none_are_never_passed_over_in_silence() {
    let row = "1,Ann,5,3 1,fold,,,-5";
    let (first, faulty) =
        (format!("{HANDS}\n{row}"), format!("{}\n{row}", HANDS.replace("ante", "bet")));
    in_each_format(&[("One", &first), ("Two", row)], |dir, file| {
        assert!(dir.ok(&format!("audit hand {file}")).starts_with("1 line that looks like"));
    });
    in_each_format(&[("One", &first), ("Two", &faulty)], |dir, file| {
        dir.fails(2, &format!("audit hand {file}"), &["sheet `Two`, row 1: no `ante` column"]);
    });
    in_each_format(&[COVER, ("Ledger", "game,winner,pot\n1,Ann,20")], |dir, file| {
        dir.fails(2, &format!("audit craps {file}"), &["has a column called face"]);
    });
}

#[test]
fn a_merged_cell_fills_its_range_in_every_kind_of_table() {
    let tally = "player,die,face,count\nAnn^2,d6^4,1,3\n,,2,4\nBob^2,,2,5\n,,1,6";
    in_each_format(&[("Tally", tally)], |dir, file| {
        let rows = dir.rows(&format!("audit craps {file}"));
        let dice =
            [&rows[0], &rows[4]].map(|it| ["player", "sides", "samples"].map(|name| &*it[name]));
        assert_eq!(dice, [["Ann", "6", "7"], ["Bob", "6", "11"]]);
    });

    let header = "guest,per_night,purse,ante,top_ante,strategy";
    let crowd = format!("{header}\nlocal,9,100 Minas,5>2,,sum:10^2\nrich,2,1k Minas,20,30,");
    in_each_format(&[COVER, ("Guests", &crowd)], |dir, file| {
        dir.write(
            "clean.csv",
            format!("{header}\nlocal,9,100,5,5,sum:10\nrich,2,1000,20,30,sum:10"),
        );
        let takings = |file| dir.rows(&format!("takings hand --crowd {file} --trials 10 --seed 1"));
        assert_eq!(takings(file), takings("clean.csv"));
    });

    let row = |die: u8| {
        format!(
            "{die},{}",
            match 9u8.saturating_sub(die) {
                0 => "P>12".into(),
                folds => format!("F>{folds}{}P>{}", ",".repeat(folds.into()), 12 - folds),
            }
        )
    };
    let grid = format!(
        ",1,2,3,4,5,6,7,8,9,10,11,12\n{}",
        (1..=12).map(row).collect::<Vec<_>>().join("\n")
    );
    for chart in [grid, sum_ten_csv()] {
        in_each_format(&[COVER, ("Chart", &chart)], |dir, file| {
            assert_eq!(dir.edge(&format!("hand --strategy {file}")), SUM_TEN_EDGE);
        });
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_refused_only_where_it_would_be_read() {
    for (rows, command, place) in [
        (format!("{HANDS}\n1,Ann,5,3 1,fold,,,="), "audit hand", "row 2: paid"),
        ("face,sides\n3,=".into(), "audit hand", "row 2: sides"),
        ("face\n3\n=".into(), "audit hand", "row 3: face"),
        ("3\n4\n=".into(), "audit hand", "row 3"),
        (
            "guest,per_night,purse,ante,goal\na,1,9,1,=".into(),
            "takings hand --crowd",
            "row 2: goal",
        ),
    ] {
        in_each_format(&[("Sheet", &rows)], |dir, file| {
            dir.fails(
                2,
                &format!("{command} {file}"),
                &[place, "never calculated", "save it again"],
            );
        });
    }
    in_each_format(&[("Sheet", "face,sides,note\n3,,=\nTotal,=")], |dir, file| {
        assert!(dir.ok(&format!("audit hand {file}")).starts_with("With 1 roll read"));
    });
}

#[test]
fn a_merged_range_counts_in_full_toward_the_limit() {
    in_each_format(&[("Sheet", "face,note\n7,x^1000000>20")], |dir, file| {
        dir.fails(2, &format!("audit hand {file}"), &["past the limit of 2,000,000 filled cells"]);
    });
}
