//! Charts as grids, triangles, Markdown and workbooks.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{SUM_TEN_EDGE, WorkDir, sum_ten_csv};

const UP: [u8; 12] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const DOWN: [u8; 12] = [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

/// Says whether a grid fills in the cell of this row and column.
type Half = fn(&u8, &u8) -> bool;
const WHOLE: Half = |_, _| true;

/// The chart of `sum:10` as a CSV grid of `P` and `F`, with the faces `down` as its rows and the
/// faces `across` as its columns.
fn grid(down: &[u8], across: &[u8], is_given: Half) -> String {
    let header: String = across.iter().map(|face| format!(",{face}")).collect();
    let row = |one: &u8| {
        let cell = |other| match is_given(one, other) {
            true if one + other >= 10 => ",P",
            true => ",F",
            false => ",",
        };
        format!("{one}{}\n", across.iter().map(cell).collect::<String>())
    };
    format!("{header}\n{}", down.iter().map(row).collect::<String>())
}

#[track_caller]
fn assert_is_sum_ten(dir: &WorkDir, chart: &str) {
    dir.write("chart.txt", chart);
    assert_eq!(dir.edge("hand --strategy chart.txt"), SUM_TEN_EDGE, "{chart}");
}

#[test]
fn a_grid_may_run_either_way_and_give_either_half() {
    let dir = WorkDir::new();
    for (down, across) in [(UP, UP), (DOWN, DOWN), (UP, DOWN)] {
        for half in [WHOLE, u8::le, u8::ge] {
            let chart = grid(&down, &across, half);
            assert_is_sum_ten(&dir, &chart);
            assert_is_sum_ten(&dir, &chart.replace(',', " ").replace("12", "A"));
        }
    }
}

#[test]
fn the_middle_row_of_a_spaced_triangle_goes_with_the_others() {
    let dir = WorkDir::new();
    for half in [u8::le, u8::ge] {
        dir.write("chart.txt", grid(&UP[..7], &UP[..7], half).replace(',', " "));
        let edge = |strategy| dir.edge(&format!("hand --set sides=7 --strategy {strategy}"));
        assert_eq!(edge("chart.txt"), edge("sum:10"));
    }
}

#[test]
fn a_chart_may_be_worded_and_laid_out_in_many_ways() {
    let (dir, plain) = (WorkDir::new(), grid(&UP, &UP, WHOLE));
    let rule = format!("\n{}\n", "---|".repeat(13));
    for chart in [
        plain.replace('P', "1").replace('F', "0"),
        plain.replace('P', "Raise").replace('F', "-"),
        format!("My chart;;\ndie{plain}\nP;plays\n").replace('P', "call").replace(',', ";"),
        plain.replacen("12", "A", 1),
        plain.replacen(',', "", 1),
        plain.replace('\n', "\n# no, no\nlow die,").replacen(',', ",,", 1),
        grid(&UP, &UP, u8::le).replace(",,", ",-,").replace(",,", ",-,"),
        format!("|{}", plain.replace(',', " | ").replace('P', "**P**").replacen('\n', &rule, 1)),
        sum_ten_csv().replace("12", "a").replace("play", "call").replace("fold", "0"),
        sum_ten_csv().replace("7,", "\"7,000\",") + "#N/A,#N/A,#N/A\n",
    ] {
        assert_is_sum_ten(&dir, &chart);
    }
}

#[test]
fn what_oddsmith_prints_is_a_chart() {
    let dir = WorkDir::new();
    for (sides, command, file) in [
        (12, "tune --rounds 1 --compare sum:10", "chart.txt"),
        (20, "tune --rounds 1", "chart.txt"),
        (20, "tune --rounds 1 --format markdown", "chart.md"),
        (12, "exact --players 7 --format markdown", "chart.md"),
    ] {
        let game = format!("hand --set sides={sides} --set play_wager=3");
        dir.write(file, dir.ok(&format!("{command} {game}")));
        assert_eq!(dir.edge(&format!("{game} --strategy {file}")), dir.edge(&game), "{command}");
    }
}

#[test]
fn a_faulty_grid_is_refused_with_the_hand_and_line() {
    let (dir, plain) = (WorkDir::new(), grid(&UP, &UP, WHOLE));
    let dashed = plain.replace('F', "-");
    for (chart, cause) in [
        (
            plain.replace("\n9,P", "\n9,F"),
            "line 10: the hand 9-1 is given two ways: fold here, and play on line 2",
        ),
        (dashed.replace("\n9,P", "\n9,-"), "line 10: the hand 9-1 is given two ways"),
        (plain.replace("\n9,P", "\n9,x"), "line 10: the hand 9-1: unknown action `x`"),
        (plain.replace("\n9,", "\nnine,"), "line 10: `nine` is not a face"),
        (plain.replace("\n1,F", "\n1,"), "the hand 1-1 (low 1, high 1) is missing"),
        (plain.replace("\n3,F", "\n3").replace(',', " "), "line 4: the row has 11 actions"),
        (plain.replacen('1', "one", 1), "line 1: `one` is not a face"),
        (plain.replacen("12", "13", 1), "line 2: a die shows 13"),
        (sum_ten_csv() + "A,1,fold", "line 80: the hand 12-1 is given two ways"),
    ] {
        dir.write("chart.csv", chart);
        dir.fails(2, "exact hand --strategy chart.csv", &["chart.csv", cause]);
    }
}

#[test]
fn a_grid_whose_empty_cells_may_mean_fold_is_refused() {
    let (dir, d6) = (WorkDir::new(), &UP[..6]);
    let plays = |is_given| grid(d6, d6, is_given).replace('F', "P");
    let exact =
        |shown| format!("hand --set sides=6 --set dealer_shown={shown} --strategy chart.csv");
    for (chart, shown) in [
        (plays(u8::ge), 1),
        (format!("Mine / Dealer's{}", plays(u8::ge)), 0),
        (plays(|mine, dealers| mine + 1 >= *dealers), 0),
        (plays(|one, other| one + other > 4), 0),
    ] {
        dir.write("chart.csv", chart);
        dir.fails(2, &format!("exact {}", exact(shown)), &["if an empty cell means fold, write F"]);
    }
    dir.write("chart.csv", format!("Me / Dealer{}", grid(d6, d6, WHOLE)));
    dir.fails(2, &format!("exact {}", exact(1)), &["low, high, dealer and action"]);
    dir.write("chart.csv", plays(u8::ge));
    assert_eq!(dir.edge(&exact(0)), dir.edge("hand --set sides=6 --strategy always"));
}

const DEALER_SHOWN: &str = "hand --set sides=6 --set dealer_shown=1";
const BY_DEALER: &str = "pair or high > dealer_high";

/// The chart of [`BY_DEALER`], with a row for each hand and the dealer's die across.
fn grid_by_dealer() -> String {
    let mut chart = String::from("Hand \\ Dealer,1,2,3,4,5,6\n");
    for (high, low) in (1..=6).flat_map(|high| (1..=high).map(move |low| (high, low))) {
        let cells = (1..=6).map(|dealer| if low == high || high > dealer { ",P" } else { ",F" });
        chart += &format!("{high}-{low}{}\n", cells.collect::<String>());
    }
    chart
}

#[test]
fn a_chart_may_have_a_row_for_each_hand_and_a_column_for_the_dealers_die() {
    let (dir, plain) = (WorkDir::new(), grid_by_dealer());
    let bare = plain.replace("Hand \\ Dealer", "");
    let rule = format!("\n{}\n", "---|".repeat(7));
    let list = dir.ok(&format!("exact {DEALER_SHOWN} --table positions --format csv"));
    for (chart, strategy) in [
        (plain.clone(), BY_DEALER),
        (plain.replace('6', "A").replace("5-1", "1–5").replace('F', "-"), BY_DEALER),
        (plain.replace("\n4-1", "\nHigh hands\n4-1") + "P plays,F folds\n", BY_DEALER),
        (plain.replace(',', ";").replace('-', ","), BY_DEALER),
        (bare.replace(',', " "), BY_DEALER),
        (format!("|{}", bare.replace(',', " | ").replacen('\n', &rule, 1)), BY_DEALER),
        (list.replacen("dealer", "Upcard", 1), "optimal"),
    ] {
        dir.write("chart.txt", &chart);
        let edge = |strategy| dir.edge(&format!("{DEALER_SHOWN} --strategy '{strategy}'"));
        assert_eq!(edge("chart.txt"), edge(strategy), "{chart}");
    }
}

#[test]
fn a_faulty_chart_by_the_dealers_die_is_refused_with_the_cause() {
    let (dir, plain) = (WorkDir::new(), grid_by_dealer());
    for (chart, cause) in [
        (plain.replace("\n3-1,P", "\n3-1,x"), "line 5: the hand 3-1 with dealer 1: unknown action"),
        (
            plain.replace("\n3-1,P", "\n3-1,"),
            "the hand 3-1 with dealer 1 (low 1, high 3) is missing",
        ),
        (plain.replace("\n3-1", "\n1-Mar"), "line 5: `1-Mar` is not a hand"),
        (plain.replace("\n3-1", "\n7-1"), "line 5: a die shows 7"),
        (
            plain.clone() + "1-3,F,F,F,F,F,F",
            "line 23: the hand 3-1 with dealer 1 is given two ways",
        ),
        (plain.replace('F', ""), "if an empty cell means fold, write F"),
    ] {
        dir.write("chart.csv", chart);
        dir.fails(2, &format!("exact {DEALER_SHOWN} --strategy chart.csv"), &[cause]);
    }
    dir.write("chart.csv", plain);
    dir.fails(2, "exact hand --set sides=6 --strategy chart.csv", &["for dealer_shown=1"]);
}

#[test]
fn a_saved_grid_of_shares_points_to_the_table_that_is_a_chart() {
    let (dir, game) =
        (WorkDir::new(), "hand --set sides=6 --set play_wager=2 --set dealer_shown=1");
    dir.write("saved.txt", dir.ok(&format!("tune {game} --rounds 1 -v")));
    dir.fails(
        2,
        &format!("exact {game} --strategy saved.txt"),
        &["--table positions --format csv"],
    );
    dir.write(
        "saved.txt",
        dir.ok(&format!("tune {game} --rounds 1 --table positions --format csv")),
    );
    assert_eq!(dir.edge(&format!("{game} --strategy saved.txt")), dir.edge(game));
}

#[test]
fn a_workbook_is_read_from_its_first_visible_sheet() {
    let dir = WorkDir::with_copy_of("tests/fixtures/charts");
    for ending in ["xlsx", "ods"] {
        let with = |name| format!("hand --strategy tests/fixtures/charts/{name}.{ending}");
        assert_eq!([dir.edge(&with("grid")), dir.edge(&with("list"))], [SUM_TEN_EDGE; 2]);
        dir.fails(2, &format!("exact {}", with("dated")), &["row 3: low:", "date", "2026-11-09"]);
    }
}

/// A ZIP archive that holds one file.
fn archive(name: &str, contents: &str) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(contents.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_small_workbook_that_unpacks_to_a_huge_one_is_refused() {
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="4000000000">
        <table:table-cell table:number-columns-repeated="16384"><text:p>x</text:p></table:table-cell>
        </table:table-row></table:table>"#;
    let dir = WorkDir::new();
    for (bytes, cause) in [
        (archive("content.xml", repeated), "2,000,000 filled cells"),
        (archive("xl/sharedStrings.xml", &" ".repeat(17 << 20)), "limit of 16 MiB"),
        (archive("content.xml", "<table:table><table:table-row>"), "save it as CSV"),
        (archive("notes.txt", ""), "save it as CSV"),
    ] {
        dir.write("chart.ods", bytes);
        dir.fails(2, "exact hand --strategy chart.ods", &["chart.ods:", cause]);
    }
}
