//! Headings as people word them, and the columns that are not read.

use crate::support::{SUM_TEN_EDGE, WorkDir, assert_says, on_one_line, sum_ten_csv};

const GUESTS: &str = "miller,8,120,4,6,25,sum:9,flat,\nrake,3,300,5,9,30,always,paroli,450\n";
const TAKINGS: &str = "takings hand --trials 10 --seed 1 --crowd crowd.csv";

#[test]
fn a_heading_that_plainly_names_a_crowds_column_is_read() {
    let dir = WorkDir::new();
    let takings = |header: &str| {
        dir.write("crowd.csv", format!("{header}\n{GUESTS}"));
        dir.ok(TAKINGS)
    };
    let clean = takings("guest,per_night,purse,ante,top_ante,rounds,strategy,betting,goal");
    for header in [
        "Guest,Per night,Purse,Ante,Max ante,Rounds played,Fold strategy,Betting system,Win goal",
        "Name,PerNight,Starting purse,Usual ante,TopAnte,No. of rounds,Strategy:,Betting style,Goal",
        "Guest type,Guests per night,Purse (gp),Ante (typical),Ante (max),Rounds per night,\
         Strategy used,Betting strategy,Goal (in gp)",
    ] {
        assert_eq!(takings(header), clean, "{header}");
    }
}

#[test]
fn a_column_that_only_resembles_ours_is_named_and_changes_nothing() {
    let dir = WorkDir::new();
    dir.write("crowd.csv", "guest,per_night,purse,ante\nmiller,8,120,4\n");
    let clean = dir.rows(TAKINGS);
    dir.write(
        "crowd.csv",
        "guest,per_night,purse,ante,Rounds won,Betting style\nmiller,8,120,4,3,timid,200\n",
    );
    assert_eq!(dir.rows(TAKINGS), clean);
    assert_says(&dir.ok(TAKINGS), &["`Rounds won`, `Betting style` and column 7 (no heading)."]);
}

#[test]
fn two_currencies_are_refused_in_headings_as_in_cells() {
    let dir = WorkDir::new();
    for (header, purse) in [("purse (gp),ante [sp]", "10"), ("purse,ante (sp)", "10 gp")] {
        dir.write("crowd.csv", format!("guest,per_night,{header}\nmiller,8,{purse},4\n"));
        dir.fails(2, TAKINGS, &["`gp`", "`sp`", "give all in one currency"]);
    }
    dir.write("crowd.csv", "guest,per_night,purse (gold),ante (Gold)\nmiller,8,100g,4\n");
    dir.ok(TAKINGS);
    dir.write("night.csv", "round,player,ante (gp),hand,action,dealer,board,paid (sp)\n");
    dir.fails(2, "audit hand night.csv", &["line 1: `paid (sp)`", "one currency"]);
}

#[test]
fn every_command_names_the_columns_that_it_did_not_read() {
    let dir = WorkDir::new();
    let with_mood = |name: &str, table: &str| {
        dir.write(name, table.replace('\n', ",calm\n").replacen("calm", "Mood", 1));
    };
    with_mood("chart.csv", &sum_ten_csv());
    with_mood("grid.csv", &format!(",1,2,3,4,5,6\n{}", rows_of_a_grid()));
    with_mood("crowd.csv", "guest,per_night,purse,ante\nmiller,8,120,4\n");
    with_mood("sheet.csv", "round,player,ante,hand,action,dealer,board\n1,Ann,2,1 2,fold,,\n");
    with_mood("list.csv", "player,face\nAnn,3\n");
    with_mood("tally.csv", "face,count\n3,4\n");
    dir.write("readers.csv", "guest,per_night,purse,ante,strategy\nmiller,8,120,4,chart.csv\n");
    let few = "--set ties=dealer --trials 10 --nights 2";
    for (command, file) in [
        ("exact hand --strategy chart.csv".into(), "chart.csv"),
        ("exact hand --set sides=6 --strategy grid.csv".into(), "grid.csv"),
        ("simulate hand --rounds 10 --strategy chart.csv".into(), "chart.csv"),
        ("tune hand --rounds 10 --compare chart.csv".into(), "chart.csv"),
        ("sweep hand --vary strategy=always,chart.csv".into(), "chart.csv"),
        ("bankroll hand --trials 10 --strategy chart.csv".into(), "chart.csv"),
        (format!("limits hand {few} --strategy chart.csv"), "chart.csv"),
        (format!("limits hand {few} --crowd crowd.csv"), "crowd.csv"),
        (format!("takings hand {few} --crowd crowd.csv"), "crowd.csv"),
        (format!("takings hand {few} --crowd readers.csv"), "chart.csv"),
        (format!("report hand {few} --rounds 10 --crowd crowd.csv"), "crowd.csv"),
        ("audit hand sheet.csv".into(), "sheet.csv"),
        ("audit hand list.csv tally.csv".into(), "list.csv and tally.csv"),
    ] {
        let sentence = format!("In {file}, this column was not read: `Mood`.");
        let text = on_one_line(&dir.ok(&format!("{command} --quiet")));
        assert_eq!(text.matches(&sentence).count(), 1, "{command}: {text}");
        assert_says(&dir.run(&format!("{command} --quiet --format csv")).err, &[&sentence]);
    }
    assert_says(&dir.ok("audit hand list.csv --table faces --out seen"), &["`Mood`"]);
    assert_says(&dir.ok("rerun seen/run.toml --format markdown"), &["Mood"]);
}

fn rows_of_a_grid() -> String {
    (1..=6).map(|face| format!("{face},P,P,P,P,P,P\n")).collect()
}

#[test]
fn a_charts_headings_may_be_worded() {
    let dir = WorkDir::new();
    let header = "Lower die,High die,Best action";
    dir.write("chart.csv", sum_ten_csv().replacen("low,high,action", header, 1));
    assert_eq!(dir.edge("hand --strategy chart.csv"), SUM_TEN_EDGE);
}
