//! Bad input exits 2, and says what is wrong and what is allowed.

use crate::support::{WorkDir, sum_ten_csv};

/// Checks that each command exits with 2, prints its phrases as an error, and writes no file.
fn assert_refused(cases: &[(&str, &[&str])]) {
    let dir = WorkDir::new();
    cases.iter().for_each(|(arguments, phrases)| dir.fails(2, arguments, phrases));
    assert_eq!(dir.files("."), [], "a refused command leaves nothing behind");
}

#[test]
fn bad_arguments() {
    assert_refused(&[
        ("exact hnad", &["unknown game `hnad`", "did you mean `hand`"]),
        ("exact hand --players 8 --out dir", &["1 to 7 players, not 8"]),
        ("exact craps --players 1", &["2 to 100 players"]),
        ("report --players 8", &["1 to 7 players"]),
        ("simulate hand --rounds 0", &["--rounds", "from 1 to"]),
        ("simulate hand --rounds -5", &["from 1 to"]),
        ("simulate hand --rounds 1,5", &["ambiguous"]),
        ("simulate hand --rounds 5 --precision 1%", &["cannot be used with"]),
        ("simulate hand --precision 0", &["above 0"]),
        ("exact hand --seed 1", &["--seed"]),
        ("exact hand --table chairs", &["unknown table", "starting-hands"]),
        ("exact hand --strategy optimel", &["did you mean `optimal`", "sum:N"]),
        ("exact hand --strategy sum:x", &["sum", "`x`"]),
        ("exact hand --strategy equity:45", &["ambiguous"]),
        (
            "exact hand --players 3 --strategy always --strategy always",
            &["2 strategies", "players is 3"],
        ),
        ("simulate craps --strategy always", &["no fold", "--betting"]),
        ("tune craps --compare always", &["no fold"]),
        ("report craps --strategy always", &["no fold"]),
    ]);
}

#[test]
fn bad_rules() {
    assert_refused(&[
        ("exact hand --set tie=dealer", &["unknown hand key `tie`", "did you mean `ties`"]),
        ("exact hand --set ties=deeler", &["did you mean `dealer`"]),
        ("exact hand --set ties", &["KEY=VALUE"]),
        ("exact hand --set 'ties=\"push'", &["unclosed quote"]),
        ("exact hand --set sides=21", &["sides", "from 6 to 20"]),
        ("exact hand --set rake=5%", &["a key of craps, not of hand"]),
        ("report --set rakes=5%", &["did you mean `rake`"]),
        ("exact hand --set commission=5", &["5% or 500%"]),
        ("exact hand --set commission=100%", &["under 100%"]),
        ("exact hand --set pays.pair=1.234", &["two decimals"]),
        ("exact hand --set pays.pair=4:3", &["`4:3` is about 1.3333 to 1", "two decimals"]),
        ("exact hand --set pays.flush=2", &["`pays.flush`. Allowed"]),
        ("exact hand --set pays.quads=2 --set pays.four-of-a-kind=3", &["set twice"]),
        ("exact hand --set pays.pair=10001", &["0 to 10,000"]),
        ("exact hand --set ties=push --set ties=dealer", &["set twice"]),
        ("exact hand --set min_ante=101", &["min_ante (101) is above max_ante (100)"]),
        ("exact craps --set win=[7,12]", &["12 cannot both win and lose"]),
        ("exact craps --set win=[] --set lose=[]", &["both empty"]),
        ("exact craps --set win=[1]", &["from 2 to 12"]),
    ]);
}

#[test]
fn bad_expressions() {
    let long = format!("exact hand --strategy '{}pair'", "pair or ".repeat(2000));
    let deep = format!("exact hand --strategy '{}pair{}'", "(".repeat(51), ")".repeat(51));
    assert_refused(&[
        ("exact hand --strategy 'sum + 1'", &["yes-or-no"]),
        ("exact hand --strategy 'summ > 3'", &["unknown name `summ`", "did you mean `sum`"]),
        ("exact hand --strategy 'pair + 1 > 1'", &["a number is needed"]),
        ("exact hand --strategy '3 < low < 7'", &["cannot be chained"]),
        ("exact hand --strategy 'sum / 2 > 3'", &["from `/ 2 > 3` on"]),
        ("exact hand --strategy '(sum > 3'", &["closing bracket"]),
        ("exact hand --strategy 'equity >= 40'", &["ambiguous"]),
        ("exact hand --strategy ''", &["unknown strategy"]),
        (&long, &["10000 characters"]),
        (&deep, &["limit of 50"]),
    ]);
}

#[test]
fn bad_options_of_sweep_judge_bankroll_and_limits() {
    assert_refused(&[
        ("sweep hand", &["--vary"]),
        (
            "sweep hand --vary pays.pair=1..1000 --vary pays.straight=1..1000",
            &["1,000,000 rule sets", "100,000"],
        ),
        ("sweep hand --vary max_ante=1..1e18", &["100,000"]),
        ("sweep hand --vary max_ante=1,000", &["ambiguous"]),
        ("sweep hand --vary commission=1..5%", &["ambiguous"]),
        ("sweep hand --vary commission=0.5%..2%", &["whole percents"]),
        ("sweep hand --vary pays.quads=2 --set pays.quads=3", &["both --set and --vary"]),
        ("sweep hand --vary sides=5..7", &["sides", "6 to 20"]),
        ("sweep hand --vary ties=push --set ties=dealer", &["both --set and --vary"]),
        ("sweep hand --vary ties=push --vary TIES=dealer", &["varied twice"]),
        ("sweep hand --vary players=1..2 --players 3", &["would be ignored"]),
        ("sweep craps --vary win=[7],[2]", &["cannot both win and lose"]),
        ("sweep hand --edge 4%..2%", &["backwards"]),
        ("sweep hand --edge 1..4%", &["ambiguous"]),
        ("judge hand --hand 13,2", &["--hand", "1 to 12, not `13`"]),
        ("judge hand --hand=-3,2", &["not `-3`"]),
        ("judge craps --rolls A", &["not `A`"]),
        ("judge hand --hand 3", &["takes 2 dice"]),
        ("judge hand --hand 3,3 --board 1,2,3,4,5,6", &["at most 5"]),
        ("judge hand --hand 3,3 --rolls 7", &["for craps"]),
        ("judge craps --rolls 7,7", &["won after roll 1"]),
        ("judge craps --rolls 1 --set dice=2d6", &["2 to 12"]),
        ("bankroll hand --purse 9 --ante 5", &["cannot cover one round", "takes 10"]),
        ("bankroll craps --ante 4", &["outside the table's limits"]),
        ("bankroll hand --goal 200", &["must be above the purse"]),
        ("bankroll hand --betting martingail", &["did you mean `martingale`"]),
        ("bankroll hand --betting anti-martingale", &["`anti-martingale`. Allowed"]),
        ("bankroll hand --betting fraction:2", &["ambiguous"]),
        ("limits hand --max-ruin 1", &["1% or 100%"]),
    ]);
}

#[test]
fn what_is_past_a_stated_limit_is_refused_at_once() {
    assert_refused(&[
        ("simulate hand --rounds 10,000,000,000,001", &["10,000,000,000,000"]),
        ("simulate hand --precision 1e-9", &["past the limit"]),
        ("simulate hand --threads 257", &["1 to 256"]),
        ("bankroll hand --trials 11B", &["10,000,000,000"]),
        ("bankroll hand --night-rounds 10M --trials 10M", &["rounds in all"]),
        ("bankroll hand --purse 1e16", &["1,000,000,000,000,000"]),
        ("limits hand --nights 100001", &["100,000"]),
        ("limits hand --nights 100k --night-rounds 10M", &["rounds in all"]),
        ("exact hand --set max_ante=2B", &["1,000,000,000"]),
    ]);
    let dir = WorkDir::new();
    dir.write("huge.toml", "\n".repeat((16 << 20) + 1));
    dir.fails(2, "exact huge.toml", &["16 MiB"]);
}

#[test]
fn a_rule_file_is_bounded_by_its_parts_and_not_by_the_length_of_a_value() {
    let dir = WorkDir::new();
    let write =
        |value: String| dir.write("run.toml", format!("game = 'craps'\n[run]\nx = [{value}]"));
    for (item, limit) in [("{a=1},", "20,000 keys"), ("[", "20,000 keys"), ("1,", "500,000 words")]
    {
        write(item.repeat(1_000_000));
        dir.fails(2, "exact run.toml", &["run.toml, line 3", limit]);
    }
    write(format!("'win={}'", "[7,11],".repeat(100_000)));
    dir.ok("exact run.toml");
}

#[test]
fn a_bad_rule_file_is_named_with_its_line() {
    let dir = WorkDir::new();
    for (line, cause) in [
        ("kikers = true", "did you mean `kickers`"),
        ("sides = 30", "from 6 to 20"),
        ("rake = \"5%\"", "a key of craps"),
        ("commission = 5", "5% or 500%"),
        ("commission = 5%", "needs quotes"),
        ("pays.pair = 3:2", "needs quotes, as \"3:2\""),
        ("pays.pair = 1,000 to 1", "needs quotes"),
        ("pays.pair = 3/2", "needs quotes"),
        ("pays.pair = 1k", "needs quotes"),
        ("pays.pair = 15:10", "write odds in quotes"),
        ("sides = d12", "needs quotes"),
        ("play_wager = 3", "duplicate key"),
        ("pays.pair = 1,5", "ambiguous"),
        ("ties = \"dealer", "unclosed quote"),
        ("ties = “dealer”", "curly quotes"),
        ("play-wager = 3", "set twice"),
        ("min_ante = 500", "above max_ante"),
        ("[extras]", "`extras`"),
        ("sides = 2026-01-01", "datetime"),
    ] {
        dir.write(
            "rules.toml",
            format!("game = \"hand\"\r\n\r\nplay_wager = 2 # café\r\n{line}\r\n"),
        );
        dir.fails(2, "exact rules.toml", &["rules.toml, line 4", cause]);
    }
    dir.write("rules.toml", "ties = \"dealer\"");
    dir.fails(2, "exact rules.toml", &["no game is named"]);
    dir.fails(1, "exact absent.toml", &["cannot read absent.toml"]);
}

#[test]
fn a_bad_chart_is_named_with_the_line_an_editor_shows() {
    let dir = WorkDir::new();
    for (row, line, cause) in [
        ("1,13,play", 6, "a die shows 13"),
        ("1,1,play", 6, "1-1 is given two ways: play here, and fold on line 4"),
        ("1,2,flod", 6, "did you mean `fold`"),
        ("1,2.5,fold", 6, "`2.5` is not a face"),
        ("1,2,", 6, "empty"),
        ("#N/A,2,fold", 6, "`#N/A` is a spreadsheet's error"),
        ("1,2,\"fold", 6, "unclosed quote"),
        ("", 82, "the hand 2-1 (low 1, high 2) is missing"),
    ] {
        let chart =
            format!("My chart\n\n{}", sum_ten_csv().replacen("1,2,fold", &format!("\n{row}"), 1));
        dir.write("chart.csv", chart.replace('\n', "\r\n"));
        dir.fails(
            2,
            "exact hand --strategy chart.csv",
            &[&format!("chart.csv, line {line}:"), cause],
        );
    }
    dir.write("chart.csv", sum_ten_csv().replace("action", "acton"));
    dir.fails(2, "exact hand --strategy chart.csv", &["line 1", "no `action` column", "`acton`"]);
    dir.write("chart.csv", b"PK\x03\x04\0\0");
    dir.fails(2, "exact hand --strategy chart.csv", &["save it as CSV"]);
    dir.fails(1, "exact hand --strategy absent.csv", &["cannot read absent.csv"]);
}

#[test]
fn a_sweep_names_the_option_that_is_at_fault() {
    for (rest, start) in [
        ("--vary play_wager=1..3 --strategy sum:6 --strategy sum:8", "--strategy: 2 strategies"),
        ("--vary play_wager=1..3 --players 9", "--players: "),
        ("--vary play_wager=1..3 --set min_ante=200", "--set: "),
        ("--vary play_wager=1..3 --set raise_wager=3", "--vary: raise_wager"),
    ] {
        WorkDir::new().fails(2, &format!("sweep hand {rest}"), &[&format!("error: {start}")]);
    }
}

#[test]
fn a_key_under_the_wrong_heading_is_told_where_to_go() {
    let dir = WorkDir::new();
    dir.write("house.toml", "game = 'hand'\n[pays]\npair = 2\nmin_ante = 4\n");
    dir.fails(2, "exact house.toml", &["line 4", "`min_ante` does not belong under `[pays]`"]);
}
