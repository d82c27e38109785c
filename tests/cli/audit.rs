//! Nights of real play: sheets, tallies and chat.

use crate::support::{Desk, Row, assert_says, column, flowed, number};

const HEADER: &str = "round,player,ante,hand,action,dealer,board,roll_off,paid\n";

fn desk_with_sheet(rows: &str) -> Desk {
    let desk = Desk::new();
    desk.write("night.csv", format!("{HEADER}{rows}"));
    desk
}

fn cells(rows: &[Row], names: &[&str]) -> Vec<String> {
    let line = |row: &Row| names.iter().map(|&it| row[it].as_str()).collect::<Vec<_>>().join(" ");
    rows.iter().map(line).collect()
}

#[test]
fn the_published_round_is_accounted_for() {
    let (desk, audit) = (Desk::with_copy_of("examples"), "audit hand examples/published-round.csv");
    let accounts = desk.rows(&format!("{audit} --table accounts"));
    assert_eq!(column(&accounts, "take"), ["2", "1", "6", "2", "11"]);
    assert_eq!(
        cells(&accounts[4..], &["player", "rounds", "anted", "expected", "mispaid"]),
        ["table 1 8 0 -2"]
    );
    for (name, value) in [("mistakes", 1.468_248), ("luck", 11.531_752)] {
        assert!((number(&accounts[4], name) - value).abs() < 1e-6, "{name}");
    }
    // Alone, a seat wins or loses two antes with even chances.
    assert_eq!(column(&accounts[..4], "luck_at_or_below"), ["0.5", "0.5", "1", "1"]);
    let wrong = desk.rows(&format!("{audit} --table mispayments"));
    assert_eq!(cells(&wrong, &["line", "round", "player", "paid", "due"]), ["5 1 Player 4 -2 -4"]);
    let findings = desk.rows(audit);
    let dealer: Vec<_> = findings.into_iter().filter(|row| row["player"] == "dealer").collect();
    assert_eq!(
        cells(&dealer, &["test", "samples"]),
        ["faces 7", "favour 2", "streaks 5", "impossible 7"]
    );
    assert_says(
        &desk.ok(audit),
        &["The house took 11 coins in 1 round", "1 wrong payment cost it 2 coins"],
    );
}

/// Rudolf Wolf's 20,000 throws of his white die, and 1,525 of a shop-bought d12 as the
/// dicehistogram project counted them.
#[test]
fn wolfs_die_is_flagged_and_a_moulded_d12_is_not() {
    let tested = |counts: &[u32]| {
        let desk = Desk::new();
        let rows =
            (1..).zip(counts).map(|(face, count)| format!("{face},{},{count}\n", counts.len()));
        desk.write("tally.csv", format!("face,sides,count\n{}", rows.collect::<String>()));
        (desk.rows("audit hand tally.csv"), desk.ok("audit hand tally.csv"))
    };
    let (wolf, text) = tested(&[3246, 3449, 2897, 2841, 3635, 3932]);
    assert!((number(&wolf[0], "statistic") - 270.957).abs() < 1e-3 && wolf[0]["flagged"] == "true");
    assert_eq!(
        cells(&wolf[2..3], &["test", "samples", "p_value", "flagged"]),
        ["streaks 0  false"]
    );
    assert_says(
        &text,
        &["the table's d6 is unlikely to be fair", "6 came up on 19.7%", "blames nobody"],
    );

    let (moulded, text) = tested(&[121, 125, 116, 125, 118, 123, 139, 126, 117, 137, 132, 146]);
    assert!((number(&moulded[0], "statistic") - 7.81).abs() < 0.005);
    assert!((number(&moulded[0], "p_value") - 0.73).abs() < 0.005);
    assert_eq!(column(&moulded, "flagged"), ["false"; 4]);
    assert_says(&text, &["no die looks unfair", "Could have gone unseen", "not 8.3%"]);
}

#[test]
fn chat_is_read_and_a_typed_roll_pointed_out() {
    let desk = Desk::new();
    desk.write(
        "latest.log",
        "[21:00:00] [Render thread/INFO]: Reloading resources\n\
         [21:00:05] [Render thread/INFO]: [CHAT] §eOld Bram§7 has rolled a §l0§7 out of 12.\n\
         [21:00:09] [Render thread/INFO]: [CHAT] <Agnes> Agnes has rolled a 7 out of 12\n\
         [21:00:12] [Render thread/INFO]: [CHAT] old bram rolled (2+2) = 4 from 2d6\n",
    );
    let mut faces = desk.rows("audit craps latest.log --table faces");
    faces.retain(|row| row["count"] != "0");
    assert_eq!(
        cells(&faces, &["player", "sides", "face", "count"]),
        ["Old Bram 6 2 2", "Old Bram 12 0 1"]
    );
    let typed = "latest.log, line 3: a roll message that a player typed";
    assert_says(
        &desk.ok("audit craps latest.log"),
        &[typed, "3 rolls on 2 of its 4 lines", "showed 0"],
    );
    assert_says(&desk.run("audit craps latest.log --format json").err, &[typed]);
}

#[test]
fn with_no_rolls_the_known_forms_are_shown_and_tables_keep_their_headers() {
    let desk = Desk::with_copy_of("examples");
    desk.write("other.log", "Ann throws 7 on a d12\n");
    for file in ["other.log", "examples/blank-sheet.csv"] {
        let text = desk.ok(&format!("audit hand {file}"));
        assert_says(&text, &["No rolls were found", "Ann rolls 12 (1-12)"]);
        let csv = desk.run(&format!("audit hand {file} --format csv"));
        assert_eq!(csv.out, "player,sides,test,samples,statistic,p_value,flagged\n");
        assert_says(&csv.err, &["no rolls were found", "--pattern"]);
        // The pattern that is shown reads the message that is shown.
        let option = text.lines().find(|line| line.starts_with("--pattern")).unwrap();
        assert_says(&desk.ok(&format!("audit hand other.log {option}")), &["With 1 roll read"]);
    }
}

#[test]
fn rolls_that_are_in_two_files_count_once() {
    let desk = Desk::with_copy_of("examples");
    let log = desk.read("examples/chat.log");
    desk.write("earlier.log", log.lines().take(30).collect::<Vec<_>>().join("\n"));
    let once = desk.rows("audit craps examples/chat.log");
    desk.write("joined-late.log", log.lines().skip(7).collect::<Vec<_>>().join("\n"));
    assert_eq!(desk.rows("audit craps examples/chat.log ./examples/chat.log"), once);
    for files in ["earlier.log", "joined-late.log"] {
        let files = format!("{files} examples/chat.log");
        let rows = desk.rows(&format!("audit craps {files}"));
        assert!(rows.len() == once.len() && rows.iter().all(|row| once.contains(row)), "{files}");
        assert_says(&desk.ok(&format!("audit craps {files}")), &["each counts once"]);
    }
    let sheet = "audit examples/house.toml examples/bad-night.csv";
    desk.write("tally.csv", desk.ok(&format!("{sheet} --table faces --format csv")));
    desk.fails(2, &format!("{sheet} tally.csv"), &["bad-night.csv and tally.csv hold some"]);
    let mixed = desk.rows("audit examples/house.toml examples/bad-night.csv examples/chat.log");
    assert_eq!(cells(&mixed[..1], &["player", "samples"]), ["Agnes 140"]);
}

#[test]
fn a_sheet_may_be_sorted_or_leave_out_what_nothing_hangs_on() {
    let desk = desk_with_sheet(
        "2,Ann,1,9-2,play,,,,(2)\n\
         ,Bob,3,2 9,p,\"9,2\",3 12 8 6 4,won,\n\
         10, ANN ,5,1 2,fold,-,,,-5\n\
         1,ann,2,A A,call,1 2,3 12 8 6 4,,+4.0\n\
         2,Cy,1,5 1,fold,2 9,4 6 8 12 3,,\n\
         Total,,12,,,,,,-3\n",
    );
    let accounts = desk.rows("audit hand night.csv --table accounts");
    assert_eq!(
        cells(&accounts, &["player", "rounds", "anted", "take", "mispaid"]),
        ["Ann 3 8 3 0", "Bob 1 3 -6 0", "Cy 1 1 1 0", "table 3 12 -2 0"]
    );
    assert_says(&desk.ok("audit hand night.csv"), &["line 7: skipped as a title"]);
}

#[test]
fn no_row_or_column_is_passed_over_in_silence() {
    let desk = Desk::new();
    desk.write(
        "night.csv",
        "round,player,ante,hand,action,dealer,board,paid,tip\n\
         #1,Ann,2,7 1,fold,2 9,3 12 8 6 4,-2,1\n\
         #1,Bob,2,9 2,play,,,4\n\
         # Bob left\n\
         ,,,,,,,-2\n",
    );
    assert_says(
        &desk.ok("audit hand night.csv"),
        &["a sheet of 2 hands", "not read: `tip`", "lines 4 and 5: skipped"],
    );
}

#[test]
fn a_bad_sheet_is_refused_with_its_line_and_cause() {
    let first = "1,Ann,2,7 1,play,4 4,3 12 8 6 4,,\n";
    for (row, cause) in [
        ("1,Bob,2,7 2,play,,3 12 8 6 5,,", "two boards"),
        ("1,Ann,2,7 2,play,,3 12 8 6 5,,", "two boards"),
        ("1,Bob,2,7 2,play,4 5,,,", "two hands for the dealer"),
        ("1,ann,2,7 1,play,,,,", "already has a seat"),
        ("1,Bob,2,13 2,play,,,,", "hand: the dice show 1 to 12, not `13`"),
        ("1,Bob,2,7 2,stay,,,,", "unknown action `stay`"),
        ("1,Bob,2,7 2,raise,,,,", "no raise"),
        ("1,Bob,2,9-Nov,play,,,,", "turned into a date"),
        ("1,Bob,2,11/9/2026,play,,,,", "turned into a date"),
        ("1,Bob,2,2026-11-09,play,,,,", "turned into a date"),
        ("1,Bob,2,46335,play,,,,", "turned into a date"),
        ("1,Bob,2,11.9,play,,,,", "turned into a decimal"),
        ("1,Bob,2,,fold,,,,", "a folded hand is needed too"),
        ("1,Bob,2,4 4,play,,,,", "neither a roll-off nor a payment"),
        ("1,Bob,2,4 4,play,,,,0", "write win or lose under roll_off"),
        ("1,Bob,750,12 12,play,,,,1.500", "1.5 is ambiguous, since 1500 was due"),
        ("1,Bob,2,7 2,play,,,,4 lost", "paid: `4 lost` is not a number"),
        ("1,Bob,2m,7 2,play,,,,", "`2m` is ambiguous"),
        ("1,Bob,2 gold,7 2,play,,,,-4 silver", "give all in one currency"),
        ("1,Bob,2,4 4,play,,,maybe,", "roll_off: unknown value"),
        ("1,Bob,0,7 2,play,,,,", "ante: must be a whole number"),
        ("1,Bob,2,7 2,play,,,,lots", "paid: `lots` is not a number"),
        ("1,Table,2,7 2,play,,,,", "a name that the audit uses"),
        ("2,Bob,2,7 2,play,4 4,,,", "board: this seat's result hangs on it"),
        ("2,Bob,2,7 2,play,,3 12 8 6 4,,", "dealer: this seat's result hangs on it"),
    ] {
        let desk = desk_with_sheet(&format!("{first}{row}\n"));
        desk.fails(2, "audit hand night.csv --out results", &["night.csv, line 3", cause]);
        assert!(!desk.path("results").exists());
    }
    let desk = desk_with_sheet(first);
    desk.fails(1, "audit hand night.csv missing.log", &["cannot read missing.log"]);
    desk.fails(2, "audit hand night.csv --players 3", &["--players"]);
    desk.write("faces.csv", "face\n7\n");
    desk.fails(2, "audit hand faces.csv --out .", &["would overwrite"]);
}

#[test]
fn names_stay_text_and_the_take_is_plotted() {
    let desk = desk_with_sheet("1,=1+1|<b>,2,7 1,play,4 4,3 12 8 6 4,,0\n");
    let text = desk.ok("audit hand night.csv --out results");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    for table in ["findings", "accounts", "mispayments", "faces", "crowd"] {
        assert!(desk.read(&format!("results/{table}.csv")).contains("'=1+1|<b>,"), "{table}");
    }
    assert_says(&desk.ok("audit hand night.csv --format markdown"), &[r"| =1+1\|&lt;b> |"]);
    assert_says(&desk.read("results/hand-take.svg"), &["The real take", "9 replays in 10"]);
    assert_eq!(flowed(&desk.ok("audit hand night.csv --threads 1")), flowed(&text));
}

#[test]
fn luck_that_is_too_large_to_solve_is_replayed_and_said_to_be() {
    let desk = Desk::with_copy_of("examples");
    let audit =
        "audit examples/raise-and-side-bet.toml examples/bad-night.csv --set commission=3.33%";
    assert_says(&desk.ok(audit), &["about", "replays with seed 1"]);
}

#[test]
fn an_ante_outside_the_limits_is_settled_with_a_note() {
    let text = desk_with_sheet("1,Ann,101,7 1,fold,,,,-101\n").ok("audit hand night.csv");
    assert_says(&text, &["every payment was right", "line 2: an ante outside the table's limits"]);
}
