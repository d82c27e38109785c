//! `audit` on sheets of hands, tallies of rolls and chat logs.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::{
    Row, WorkDir, assert_fits_80_columns, assert_says, column, number, on_one_line,
};

const HEADER: &str = "round,player,ante,hand,action,dealer,board,roll_off,paid\n";

fn dir_with_sheet(rows: &str) -> WorkDir {
    let dir = WorkDir::new();
    dir.write("night.csv", format!("{HEADER}{rows}"));
    dir
}

/// For each row, its cells in the columns `names`, joined by spaces.
fn cells(rows: &[Row], names: &[&str]) -> Vec<String> {
    let line = |row: &Row| names.iter().map(|&it| row[it].as_str()).collect::<Vec<_>>().join(" ");
    rows.iter().map(line).collect()
}

#[test]
fn the_published_round_is_accounted_for() {
    let (dir, audit) =
        (WorkDir::with_copy_of("examples"), "audit hand examples/published-round.csv");
    let accounts = dir.rows(&format!("{audit} --table accounts"));
    assert_eq!(column(&accounts, "take"), ["2", "1", "6", "2", "11"]);
    assert_eq!(
        cells(&accounts[4..], &["player", "rounds", "anted", "expected", "mispaid"]),
        ["table 1 8 0 -2"]
    );
    for (name, value) in [("mistakes", 1.468_248), ("luck", 11.531_752)] {
        assert!((number(&accounts[4], name) - value).abs() < 1e-6, "{name}");
    }
    // Taken on its own, a seat wins or loses two antes with even chances.
    assert_eq!(column(&accounts[..4], "luck_at_or_below"), ["0.5", "0.5", "1", "1"]);
    let wrong = dir.rows(&format!("{audit} --table mispayments"));
    assert_eq!(cells(&wrong, &["line", "round", "player", "paid", "due"]), ["5 1 Player 4 -2 -4"]);
    let findings = dir.rows(audit);
    let dealer: Vec<_> = findings.into_iter().filter(|row| row["player"] == "dealer").collect();
    assert_eq!(
        cells(&dealer, &["test", "samples"]),
        ["faces 7", "favour 2", "streaks 5", "impossible 7"]
    );
}

/// The counts are Rudolf Wolf's 20,000 throws of his white die, and 1,525 throws of a shop-bought
/// d12 from the dicehistogram project.
#[test]
fn wolfs_die_is_flagged_and_a_moulded_d12_is_not() {
    let tested = |counts: &[u32]| {
        let dir = WorkDir::new();
        let rows =
            (1..).zip(counts).map(|(face, count)| format!("{face},{},{count}\n", counts.len()));
        dir.write("tally.csv", format!("face,sides,count\n{}", rows.collect::<String>()));
        dir.rows("audit hand tally.csv")
    };
    let wolf = tested(&[3246, 3449, 2897, 2841, 3635, 3932]);
    assert!((number(&wolf[0], "statistic") - 270.957).abs() < 1e-3);
    assert!(wolf[0]["flagged"] == "true");
    assert_eq!(
        cells(&wolf[2..3], &["test", "samples", "p_value", "flagged"]),
        ["streaks 0  false"]
    );

    let moulded = tested(&[121, 125, 116, 125, 118, 123, 139, 126, 117, 137, 132, 146]);
    assert!((number(&moulded[0], "statistic") - 7.81).abs() < 0.005);
    assert!((number(&moulded[0], "p_value") - 0.73).abs() < 0.005);
    assert_eq!(column(&moulded, "flagged"), ["false"; 4]);
}

#[test]
fn chat_is_read_and_a_typed_roll_is_left_out_with_a_warning() {
    let dir = WorkDir::new();
    dir.write(
        "latest.log",
        "[21:00:00] [Render thread/INFO]: Reloading resources\n\
         [21:00:05] [Render thread/INFO]: [CHAT] §eOld Bram§7 has rolled a §l0§7 out of 12.\n\
         [21:00:09] [Render thread/INFO]: [CHAT] <Agnes> Agnes has rolled a 7 out of 12\n\
         [21:00:12] [Render thread/INFO]: [CHAT] old bram rolled (2+2) = 4 from 2d6\n",
    );
    let mut faces = dir.rows("audit craps latest.log --table faces");
    faces.retain(|row| row["count"] != "0");
    assert_eq!(
        cells(&faces, &["player", "sides", "face", "count"]),
        ["Old Bram 6 2 2", "Old Bram 12 0 1"]
    );
    let typed = "latest.log, line 3: a roll message that a player typed";
    assert_says(&dir.run("audit craps latest.log --format json").err, &[typed]);
}

#[test]
fn with_no_rolls_a_pattern_that_works_is_shown_and_tables_keep_their_headers() {
    let dir = WorkDir::with_copy_of("examples");
    dir.write("other.log", "Ann throws 7 on a d12\n");
    for file in ["other.log", "examples/blank-sheet.csv"] {
        let text = dir.ok(&format!("audit hand {file}"));
        let csv = dir.run(&format!("audit hand {file} --format csv"));
        assert_eq!(csv.out, "player,sides,test,samples,statistic,p_value,flagged\n");
        assert_says(&csv.err, &["No rolls were found", "--pattern"]);
        // The example of --pattern in the text must read the example message beside it.
        let option =
            text.lines().map(str::trim).find(|line| line.starts_with("--pattern '")).unwrap();
        assert_says(&dir.ok(&format!("audit hand other.log {option}")), &["With 1 roll read"]);
    }
}

#[test]
fn rolls_that_are_in_two_files_count_once() {
    let dir = WorkDir::with_copy_of("examples");
    let log = dir.read("examples/chat.log");
    dir.write("earlier.log", log.lines().take(30).collect::<Vec<_>>().join("\n"));
    let once = dir.rows("audit craps examples/chat.log");
    dir.write("joined-late.log", log.lines().skip(7).collect::<Vec<_>>().join("\n"));
    assert_eq!(dir.rows("audit craps examples/chat.log ./examples/chat.log"), once);
    for files in ["earlier.log", "joined-late.log"] {
        let files = format!("{files} examples/chat.log");
        let rows = dir.rows(&format!("audit craps {files}"));
        assert!(rows.len() == once.len(), "{files}");
        assert!(rows.iter().all(|row| once.contains(row)), "{files}");
    }
    let sheet = "audit examples/house.toml examples/bad-night.csv";
    dir.write("tally.csv", dir.ok(&format!("{sheet} --table faces --format csv")));
    dir.fails(2, &format!("{sheet} tally.csv"), &["bad-night.csv and tally.csv hold some"]);
    let mixed = dir.rows("audit examples/house.toml examples/bad-night.csv examples/chat.log");
    assert_eq!(cells(&mixed[..1], &["player", "samples"]), ["Agnes 140"]);
}

#[test]
fn a_sheet_may_be_sorted_or_leave_out_dice_that_no_result_depends_on() {
    let dir = dir_with_sheet(
        "2,Ann,1,9-2,play,,,,(2)\n\
         ,Bob,3,2 9,p,\"9,2\",3 12 8 6 4,won,\n\
         10, ANN ,5,1 2,fold,-,,,-5\n\
         1,ann,2,A A,call,1 2,3 12 8 6 4,,+4.0\n\
         2,Cy,1,5 1,fold,2 9,4 6 8 12 3,,\n\
         Total,,12,,,,,,-3\n",
    );
    let accounts = dir.rows("audit hand night.csv --table accounts");
    assert_eq!(
        cells(&accounts, &["player", "rounds", "anted", "take", "mispaid"]),
        ["Ann 3 8 3 0", "Bob 1 3 -6 0", "Cy 1 1 1 0", "table 3 12 -2 0"]
    );
}

#[test]
fn a_round_is_the_same_in_full_width_digits() {
    let dir = dir_with_sheet("12,Ann,1,9 2,fold,1 2,3 12 8 6 4,,\n１２,Bob,3,1 1,play,,,,\n");
    let accounts = dir.rows("audit hand night.csv --table accounts");
    assert_eq!(cells(&accounts, &["player", "rounds"]), ["Ann 1", "Bob 1", "table 1"]);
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
        ("1,#N/A,2,7 2,play,,,,", "player: `#N/A` is a spreadsheet's error"),
        ("1,Err:502,2,7 2,play,,,,", "player: `Err:502` is a spreadsheet's error"),
        ("#REF!,Bob,2,7 2,play,,,,", "round: `#REF!` is a spreadsheet's error"),
        ("1,Table,2,7 2,play,,,,", "a name that the audit uses"),
        ("2,Bob,2,7 2,play,4 4,,,", "board: this seat's result hangs on it"),
        ("2,Bob,2,7 2,play,,3 12 8 6 4,,", "dealer: this seat's result hangs on it"),
    ] {
        let dir = dir_with_sheet(&format!("{first}{row}\n"));
        dir.fails(2, "audit hand night.csv --out results", &["night.csv, line 3", cause]);
        assert!(!dir.path("results").exists());
    }
    let dir = dir_with_sheet(first);
    dir.fails(1, "audit hand night.csv missing.log", &["cannot read missing.log"]);
    dir.fails(2, "audit hand night.csv --players 3", &["--players"]);
    dir.write("faces.csv", "face\n7\n");
    dir.fails(2, "audit hand faces.csv --out .", &["would overwrite"]);
}

#[test]
fn names_stay_text_and_the_take_is_plotted() {
    let dir = dir_with_sheet("1,=1+1|<b>,2,7 1,play,4 4,3 12 8 6 4,,0\n");
    let text = dir.ok("audit hand night.csv --out results");
    assert_fits_80_columns(&text);
    for table in ["findings", "accounts", "mispayments", "faces", "crowd"] {
        assert!(dir.read(&format!("results/{table}.csv")).contains("'=1+1|<b>,"), "{table}");
    }
    assert_says(&dir.ok("audit hand night.csv --format markdown"), &[r"| =1+1\|&lt;b> |"]);
    assert_says(&dir.read("results/hand-take.svg"), &["The real take", "9 replays in 10"]);
    assert_eq!(on_one_line(&dir.ok("audit hand night.csv --threads 1")), on_one_line(&text));
}

#[test]
fn an_option_that_no_record_has_a_use_for_is_refused() {
    let dir = WorkDir::with_copy_of("examples");
    dir.write("rolls.csv", "face\n7\n");
    let (sheet, log) = ("examples/published-round.csv", "examples/chat.log");
    let pattern = r"--pattern '(?<player>\w+) got (?<face>\d+)'";
    for (file, option) in
        [(sheet, pattern), ("rolls.csv", pattern), (log, "--seed 2"), ("rolls.csv", "--seed 2")]
    {
        let name = option.split(' ').next().unwrap();
        dir.fails(2, &format!("audit hand {file} {option}"), &[name, "would be ignored"]);
    }
    dir.ok(&format!("audit hand {sheet} {log} {pattern} --seed 2"));
    let first = dir.ok("audit hand rolls.csv --out seen");
    assert_eq!(dir.ok("rerun seen/run.toml"), first);
}

const OPEN_DEALER: &str =
    "audit hand --set sides=6 --set ties=dealer --set play_wager=2 --set dealer_shown=1";

/// Rounds in which Ann folds unless she has a die as high as the dealer's shown one. `write` gives
/// the dealer's cells from the shown die and the hidden one.
fn open_rounds(seed: u64, rounds: usize, write: impl Fn(u8, u8) -> String) -> String {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let row = |round| {
        let [one, other, shown, hidden, a, b, c, d, e] = [(); 9].map(|()| dice.random_range(1..=6));
        let action = if one.max(other) >= shown { "play" } else { "fold" };
        format!(
            "{round},Ann,5,{one} {other},{action},{},{a} {b} {c} {d} {e}\n",
            write(shown, hidden)
        )
    };
    (1..=rounds).map(row).collect()
}

#[test]
fn the_dealers_dice_may_stand_in_two_columns() {
    let dir = WorkDir::new();
    let audit = |dealer: &str, write: fn(u8, u8) -> String| {
        let header = format!("round,player,ante,hand,action,{dealer},board");
        dir.write("night.csv", format!("{header}\n{}", open_rounds(1, 20, write)));
        format!("{OPEN_DEALER} night.csv")
    };
    let clean = dir.ok(&audit("dealer", |shown, hidden| format!("{shown} {hidden}")));
    for dealer in
        ["dealer_up,dealer_hole", "Dealer die 1,Dealer die 2", "dealer,Dealer's hidden die"]
    {
        assert_eq!(dir.ok(&audit(dealer, |shown, hidden| format!("{shown},{hidden}"))), clean);
    }
    let reversed = audit("Hole card,Upcard", |shown, hidden| format!("{hidden}.0,{shown}"));
    assert_eq!(dir.ok(&reversed), clean);
    let no_shown_die = audit("dealer_up,dealer_hole", |_, hidden| format!(",{hidden}"));
    dir.fails(2, &no_shown_die, &["line 2: dealer:", "a cell that comes before it is empty"]);
}

#[test]
fn no_mistakes_are_counted_where_the_dealers_dice_were_sorted() {
    let dir = WorkDir::new();
    let audit = |nights: u64, rounds, write: fn(u8, u8) -> String| {
        let folder = format!("{nights}-nights");
        for night in 0..nights {
            let rows = open_rounds(night, rounds, write);
            let sheet = format!("round,player,ante,hand,action,dealer,board\n{rows}");
            dir.write(&format!("{folder}/{night}.csv"), sheet);
        }
        let table = dir.rows(&format!("{OPEN_DEALER} {folder} --table accounts")).pop().unwrap();
        let text = on_one_line(&dir.ok(&format!("{OPEN_DEALER} {folder}")));
        (number(&table, "take"), number(&table, "mistakes"), text.contains("seem to be sorted"))
    };
    for (nights, rounds) in [(1, 40), (8, 5)] {
        let (take, mistakes, is_sorted) = audit(nights, rounds, |a, b| format!("{a} {b}"));
        assert!(mistakes > 0.0);
        assert!(!is_sorted);
        let falling = audit(nights, rounds, |a, b| format!("{} {}", a.max(b), a.min(b)));
        let rising = audit(nights, rounds, |a, b| format!("{} {}", a.min(b), a.max(b)));
        assert_eq!([falling, rising], [(take, 0.0, true); 2]);
    }
}
