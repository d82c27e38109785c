//! `report`: the rules and limits that it advises, and the files that it writes.

use crate::support::{Row, WorkDir, assert_says, column, number, on_one_line, parse_csv};

const QUICK: &str = "--rounds 2k --trials 200 --nights 3 --seed 1";
/// For tests that do not depend on which limits are found.
const QUICKEST: &str = "--rounds 2k --trials 20 --nights 1 --seed 1";

#[test]
fn the_report_on_the_published_games_is_brief_checked_and_self_contained() {
    let dir = WorkDir::new();
    let findings = dir.ok(&format!("report {QUICKEST}"));
    assert!(findings.lines().count() <= 24, "{findings}");

    let summary = parse_csv(&dir.read("report/summary.csv"));
    assert_eq!(column(&summary, "agrees"), ["true"; 22]);
    assert!(
        summary
            .iter()
            .all(|row| row["first_mover_advantage"].is_empty() == (row["game"] == "hand"))
    );
    let files = dir.files("report");
    for (name, text) in files.iter().filter(|(name, _)| name.ends_with(".csv")) {
        assert!(text.starts_with("game,rules,players,strategy,"), "{name}");
        assert!(!parse_csv(text).is_empty(), "{name}");
    }
    let page = dir.read("report/index.html");
    assert_eq!(
        [
            page.matches("<svg").count(),
            files.iter().filter(|(name, _)| name.ends_with(".svg")).count()
        ],
        [13, 13]
    );
    assert!(
        ["http", "src=", "url(", "@import", "<script", "NaN"]
            .iter()
            .all(|outside| !page.contains(outside))
    );
    assert!(!page.contains("oddsmith sweep"));
    assert!(!findings.contains("oddsmith"));
    assert_eq!(dir.edge("report/run-hand.toml"), "0/1");

    dir.ok(&format!("report {QUICKEST} --threads 1 --out again"));
    assert!(files == dir.files("again"));
}

#[test]
fn the_published_hand_game_gets_ties_to_the_dealer_and_limits_of_4_to_25() {
    let dir = WorkDir::new();
    let findings = dir.ok("report hand --rounds 1k --trials 2500 --seed 1");
    let advice = "Play with the dealer winning ties. Post a minimum of 4 and a maximum of 25";
    for text in [findings, dir.read("report/index.html")] {
        assert_says(&text, &[advice, "49.31%", "2.75%", "+68"]);
    }
    let rows = parse_csv(&dir.read("report/candidates.csv"));
    let chosen = rows.iter().find(|row| row["rules"] == "ties=dealer" && row["chosen"] == "true");
    assert_eq!(["players", "minimum", "maximum"].map(|it| &chosen.unwrap()[it]), ["7", "4", "25"]);

    // The advised rules and their sign say the same, and the page links to both.
    let advised = "report/hand-advised.toml";
    assert_eq!(
        dir.rows(&format!("exact {advised}"))[0]["rules"],
        "ties=dealer min_ante=4 max_ante=25"
    );
    dir.ok(&format!("card {advised} --out sign"));
    assert_eq!(dir.read("report/hand-card.html"), dir.read("sign/card.html"));
    assert_says(&dir.read("sign/card.html"), &["Ante 4 to 25 coins"]);
    let page = dir.read("report/index.html");
    assert_says(&page, &[r#"href="hand-card.html""#, r#"href="hand-advised.toml""#]);
    assert_eq!(page.matches("and a maximum of").count(), 1);
}

#[test]
fn rules_that_get_no_limits_get_no_sign_and_an_earlier_one_is_removed() {
    let dir = WorkDir::new();
    let has_sign = || {
        ["craps-advised.toml", "craps-card.html"].map(|file| dir.path("report").join(file).exists())
    };
    dir.ok(&format!("report craps --players 7 {QUICK}"));
    assert_eq!(has_sign(), [true; 2]);
    dir.ok(&format!("report craps --players 7 --cost 1M {QUICKEST}"));
    assert_eq!(has_sign(), [false; 2]);
    assert!(!dir.read("report/index.html").contains("craps-card.html"));
}

#[test]
fn a_rule_is_changed_only_if_it_must_be_and_by_the_least_that_will_do() {
    let (dir, mut wrong) = (WorkDir::new(), Vec::new());
    for (arguments, expected) in [
        ("craps --set rake=5%", ""),
        ("craps --cost 0", "fee=1; rake=1.5% rounding=nearest"),
        ("craps --set rake=2%", "rake=2% rounding=up; rake=2.5% rounding=nearest"),
        ("craps --step 100", "rake=2%"),
        ("craps --step 100 --set rake=4%", ""),
        ("hand --cost 120", "dealer_qualifies=pair"),
        // In these two, no change gives an edge of 2% to 10%, so the nearest is suggested.
        ("hand --set sides=6 --set ties=player", "sides=6 ties=dealer"),
        (
            "hand --set ties=dealer --set raise_wager=3 --set commission=1% --as-described",
            "ties=dealer raise_wager=3 commission=10%",
        ),
        // In these two, good players still win after any one change.
        ("hand --set pays.pair=5", ""),
        ("hand --set ties=dealer --set side.pair=5", ""),
    ] {
        dir.ok(&format!(
            "report {arguments} --players 7 --rounds 100 --trials 200 --nights 3 --seed 1"
        ));
        let rows = parse_csv(&dir.read("report/candidates.csv"));
        let mut rules = column(&rows, "rules");
        rules.dedup();
        // The rules as they were given come first.
        wrong
            .extend((rules[1..].join("; ") != expected).then(|| format!("{arguments}: {rules:?}")));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_fee_gets_the_same_minimum_however_it_is_asked_for() {
    let dir = WorkDir::new();
    for command in [
        "report craps --rounds 1k --set min_ante=1",
        "report craps --rounds 1k --set min_ante=50",
        "report report/craps-advised.toml --rounds 1k --out again",
        "limits report/craps-advised.toml --crowd tavern",
    ] {
        let text = dir.ok(&format!("{command} --players 7 --trials 200 --nights 3 --seed 1"));
        assert_says(&text, &["Post a minimum of 5. No maximum is needed"]);
        assert!(dir.read("report/craps-advised.toml").contains("fee = 1\n"), "{text}");
        assert!(!on_one_line(&text).contains("No one change"), "{text}");
    }
}

#[test]
fn the_sign_has_the_currency_and_the_chairs_of_the_advice() {
    let dir = WorkDir::new();
    dir.ok(&format!("report craps --currency Minas {QUICK}"));
    let sign = dir.read("report/craps-card.html");
    assert_says(&sign, &["From 2 to 7 players", "Minas"]);
    assert!(!sign.contains("coins"), "{sign}");
    dir.ok("rerun report/run-craps.toml --out again");
    assert_eq!(dir.read("again/craps-card.html"), sign);
}

#[test]
fn the_page_names_every_rule_that_the_advised_edge_needs() {
    let dir = WorkDir::new();
    dir.ok(&format!("report hand --set sides=6 --players 7 {QUICKEST}"));
    let page = dir.read("report/index.html");
    let advice = &page[..page.find("<article").unwrap()];
    assert_says(advice, &["<td>6-sided dice</td><td>6-sided dice and "]);
}

#[test]
fn the_sign_keeps_to_the_step_that_was_asked_for() {
    let dir = WorkDir::new();
    dir.ok(&format!(
        "report craps --set rake=10% --step 10 --cost 0 --max-priced-out 100% --players 7 {QUICK}"
    ));
    let sign = dir.read("report/craps-card.html");
    assert!(sign.contains("Antes go in steps of 10."), "{sign}");
    assert!(!sign.contains("small change"), "{sign}");
}

#[test]
fn a_purse_that_is_given_must_last_the_night_at_the_advised_minimum() {
    let dir = WorkDir::new();
    let report = format!("report hand --set ties=dealer --cost 0 --players 4 {QUICK}");
    let minimum = |purse: &str| {
        dir.ok(&format!("{report} {purse}"));
        let rows = parse_csv(&dir.read("report/candidates.csv"));
        let chosen = rows.into_iter().find(|row| row["chosen"] == "true").unwrap();
        let again = dir.rows("rerun report/run-hand.toml --out again --table candidates");
        assert!(again.contains(&chosen));
        chosen["minimum"].clone()
    };
    assert_eq!([minimum(""), minimum("--purse 40")], ["4", "1"]);
}

#[test]
fn only_a_crowd_that_was_asked_for_must_fit_the_nights() {
    let dir = WorkDir::new();
    let short = format!("report craps --set rake=5% --players 3 --night-rounds 5 {QUICK}");
    dir.ok(&short);
    dir.fails(2, &format!("{short} --crowd tavern"), &["per_night"]);
}

#[test]
fn a_players_night_is_at_the_advised_minimum_and_the_full_tables_size() {
    let dir = WorkDir::with_copy_of("examples");
    dir.ok(&format!("report craps examples/house.toml --bank 50k {QUICK}"));
    let [nights, antes] =
        ["bankroll", "antes"].map(|table| parse_csv(&dir.read(&format!("report/{table}.csv"))));
    let nights: Vec<_> = nights.iter().filter(|row| row["metric"] == "ruin_rate").collect();
    assert_eq!(nights.len(), 2);
    for (night, name) in nights.into_iter().zip(["craps", "house"]) {
        let minimum = format!("min_ante = {}\n", night["ante"]);
        assert!(dir.read(&format!("report/{name}-advised.toml")).contains(&minimum), "{name}");
        let is_same =
            |row: &&Row| ["rules", "players", "ante"].iter().all(|&it| row[it] == night[it]);
        let survival = number(antes.iter().find(is_same).unwrap(), "player_survival");
        assert!((number(night, "exact") + survival - 1.0).abs() < 1e-9);
    }
    for (_, plot) in dir.files("report").iter().filter(|(name, _)| name.ends_with(".svg")) {
        assert!(plot.contains("Cretzer Craps, with a fee") || plot.contains("(house.toml)"));
    }
}

#[test]
fn the_maths_sheet_gives_chair_ones_own_edge() {
    let dir = WorkDir::new();
    dir.ok(&format!(
        "report craps --players 2 --set start=fixed --set rake=5% --set dice=2d6 {QUICKEST}"
    ));
    assert_says(&dir.read("report/index.html"), &["House edge</td><td>-1.33%"]);
}

#[test]
fn every_table_that_is_written_can_be_printed() {
    let dir = WorkDir::new();
    let arguments = "report --set sides=6 --players 2 --strategy always --rounds 1 --trials 1 --nights 1 --night-rounds 1 --seed 1";
    dir.ok(arguments);
    assert!(dir.path("report/summary.csv").exists());
    for (name, text) in dir.files("report") {
        if let Some(table) = name.strip_suffix(".csv") {
            assert_eq!(dir.ok(&format!("{arguments} --table {table} --format csv")), text);
        }
        assert!(!text.contains("NaN"), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn markup_in_a_name_or_an_expression_stays_text() {
    let dir = WorkDir::new();
    dir.write("<script>&.toml", "game = \"hand\"\nsides = 6\nmin_ante = 500\nmax_ante = 500");
    dir.ok(&format!(
        "report '<script>&.toml' '<script>&.toml' --strategy 'low<high&&sum>4' --players 1 {QUICKEST}"
    ));
    assert_says(
        &dir.read("report/index.html"),
        &["&lt;script&gt;&amp;.toml", "low&lt;high&amp;&amp;sum&gt;4"],
    );
    let files = dir.files("report");
    assert!(files.iter().all(|(name, text)| !text.contains("<script") && !name.contains('<')));
    assert!(files.iter().any(|(name, _)| name == "run-script-2.toml"));
}
