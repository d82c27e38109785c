//! Checklists: as strategies, in `tune`, and on the player's card.

use crate::support::{Row, WorkDir, assert_says, column, number, parse_csv};

const RAISE: &str = "hand --set sides=6 --set play_wager=2 --set raise_wager=4";
const SHOWN: &str = "hand --set sides=6 --set play_wager=3 --set ties=dealer --set dealer_shown=1";
const LIST: &str = "raise if pair; fold if sum < 6; else play";
const SAME_AS_LIST: &str = "sum >= 6; raise pair";

#[test]
fn the_first_line_that_fits_decides() {
    let dir = WorkDir::new();
    let edge = |strategy: &str| dir.edge(&format!("{RAISE} --strategy '{strategy}'"));
    for (list, same) in [
        (LIST, SAME_AS_LIST),
        ("fold if sum < 6; raise if pair; else play", "sum >= 6; raise pair and sum >= 6"),
        (" RAISE IF(pair);Play if !(sum<6)||equity>1 ;\n Else Fold; ", SAME_AS_LIST),
        ("else play", "always"),
    ] {
        assert_eq!(edge(list), edge(same), "{list}");
    }
    dir.write("what if.csv", dir.ok(&format!("exact {RAISE} --table starting-hands --format csv")));
    assert_eq!(edge("what if.csv"), edge("optimal"));
    assert_eq!(edge("what if.csv; raise pair"), edge("optimal; raise pair"));
}

#[test]
fn a_checklist_goes_wherever_a_strategy_does_and_reruns() {
    let dir = WorkDir::new();
    for (strategy, name) in [(LIST, "list"), (SAME_AS_LIST, "same")] {
        let crowd = format!("guest,per_night,purse,ante,strategy\nAna,3,200,2,{strategy}\n");
        dir.write(&format!("{name}.csv"), crowd);
    }
    for (command, figure) in [
        ("exact @ --players 2 --strategy 'LIST' --strategy always", "exact"),
        ("tune @ --compare 'LIST' --rounds 1k --seed 1", "house_edge"),
        ("sweep @ --vary 'strategy=always,LIST,sum:3..4'", "house_edge"),
        ("takings @ --crowd NAME.csv --trials 20 --nights 2 --seed 1", "estimate"),
    ] {
        let [list, same] = [(LIST, "list"), (SAME_AS_LIST, "same")].map(|(strategy, name)| {
            let command = command.replace('@', RAISE).replace("LIST", strategy);
            dir.rows(&format!("{} --out {name} --force", command.replace("NAME", name)))
        });
        assert_eq!(column(&list, figure), column(&same, figure), "{command}");
        assert_eq!(dir.rows("rerun list/run.toml"), list, "{command}");
    }
    let text = dir.ok(&format!("exact {RAISE} --players 2 --strategy '{LIST}' --strategy always"));
    assert_says(&text, &[&format!("[{LIST}]; always")]);
}

#[test]
fn a_faulty_checklist_is_refused_with_the_line_and_the_cause() {
    let (dir, long) = (WorkDir::new(), "fold if sum == 3; ".repeat(50));
    for (list, line, cause) in [
        ("play if pair; fold if sum < 5", "line 2", "no `else`"),
        ("play if pair; check if sum < 5; else play", "line 2", "unknown action `check`"),
        ("play if pair; else flod", "line 2", "did you mean `fold`?"),
        ("play if pair; else", "line 2", "takes just an action"),
        ("else play; fold if pair", "line 2", "`else` must be the last"),
        ("fold if pair else play", "line 1", "a `;` must stand between"),
        ("sum >= 6; raise if pair; else play", "line 1", "a line is an action, `if` and"),
        ("play if pair; fold if summ < 5; else play", "line 2", "unknown name `summ`"),
        ("play if pair; fold if dealer_pair; else play", "line 2", "dealer_shown is 0"),
        ("fold if sum < 4; raise if pair; else play", "line 2", "set raise_wager"),
        ("fold if sum < 4; else raise", "line 2", "set raise_wager"),
        (&format!("{long} fold if pair; else play"), "line 51", "limit of 50 lines"),
    ] {
        dir.fails(2, &format!("exact hand --set sides=6 --strategy '{list}'"), &[line, cause]);
    }
    dir.ok(&format!("exact hand --set sides=6 --strategy '{long} else play'"));
    dir.fails(2, "card hand --lines 7", &["--lines", "6"]);
    dir.fails(2, "card hand --lines 2 --conditions 2", &["only one"]);
    dir.fails(2, "card craps --lines 2", &["--lines", "no fold"]);
}

#[test]
fn tune_and_card_give_one_table_and_teach_its_shortest_cheap_list() {
    let dir = WorkDir::new();
    let tuned = dir.ok(&format!("tune {SHOWN} --rounds 1k --out tuned"));
    let card = dir.ok(&format!("card {SHOWN} --out card"));
    assert_eq!(dir.read("tuned/checklists.csv"), dir.read("card/checklists.csv"));
    assert_says(&dir.read("tuned/hand-checklists.svg"), &["What a checklist costs"]);

    let rows = dir.rows(&format!("card {SHOWN} --table checklists"));
    let taught = rows.iter().find(|row| number(row, "cost") <= 0.003).unwrap();
    assert!(tuned.starts_with(&format!("A checklist of {} lines", taught["lines"])), "{tuned}");
    assert_eq!(card, dir.ok(&format!("card {SHOWN} --lines {}", taught["lines"])));
    for row in &rows {
        let card = dir.ok(&format!("card {SHOWN} --lines {} --out lines", row["lines"]));
        assert_says(&card, &[&format!("you lose {:.2}%", 100.0 * number(row, "house_edge"))]);
        assert_eq!(dir.ok("rerun lines/run.toml"), card);
    }
}

#[test]
fn tune_fits_one_screen_and_is_still_a_chart_however_long_the_list() {
    let dir = WorkDir::new();
    for (sides, compare) in [(7, ""), (12, ""), (12, "--compare sum:9"), (20, "--compare always")] {
        let game = format!(
            "hand --set sides={sides} --set play_wager=4 --set raise_wager=9 --set pays.straight=4"
        );
        let text = dir.ok(&format!("tune {game} {compare} --rounds 1"));
        assert!(text.lines().count() < 30, "{text}");
        dir.write("chart.txt", text);
        assert_eq!(dir.edge(&format!("{game} --strategy chart.txt")), dir.edge(&game));
    }
}

#[test]
fn a_card_has_a_grid_only_of_decisions_that_differ() {
    let dir = WorkDir::new();
    let has_grid = |game: &str| dir.ok(&format!("card {game}")).contains("\nBest play\n");
    assert_eq!(["hand --set sides=6", SHOWN, RAISE].map(has_grid), [false, false, true]);
}

/// Whether a clause of a card is true of a row of `positions`, going by its words alone.
fn is_true(clause: &str, position: &Row) -> bool {
    let dice = |name: &str| -> Vec<i32> {
        position[name].split_whitespace().map(|face| face.parse().unwrap()).collect()
    };
    let (low, high, dealer, board) =
        (dice("low")[0], dice("high")[0], dice("dealer"), dice("board"));
    let matching = board.iter().filter(|face| [low, high].contains(face)).count() as i32;
    let has_pair = |dice: &[i32]| (1..dice.len()).any(|at| dice[..at].contains(&dice[at]));
    let value = |words: &str| match words {
        "your lower die" => low,
        "your higher die" => high,
        "your dice add up to" => low + high,
        "your dice differ by" => high - low,
        "the dealer's shown die" | "the dealer's higher die" => *dealer.iter().max().unwrap(),
        "the dealer's lower die" => *dealer.iter().min().unwrap(),
        "the board die" | "the highest board die" => *board.iter().max().unwrap(),
        "the number of board dice that match one of yours" => matching,
        _ => words.parse().unwrap_or_else(|_| panic!("a player cannot read {clause:?}")),
    };
    let plain =
        clause.replace(" not a", " a").replace("have no", "have a").replace("no two", "two");
    match &*plain {
        "you have a pair" | "your own dice are a pair" => {
            return (low == high) == (plain == clause);
        }
        "the dealer's own dice are a pair" => return has_pair(&dealer) == (plain == clause),
        "two board dice are alike" => return has_pair(&board) == (plain == clause),
        "a board die matches one of yours" => return matching > 0,
        "no board die matches either of yours" => return matching == 0,
        _ => {}
    }
    type Comparison = fn(&i32, &i32) -> bool;
    let comparisons: [(_, Comparison); 6] = [
        (" is equal to or below ", i32::le),
        (" is equal to or above ", i32::ge),
        (" is below ", i32::lt),
        (" is above ", i32::gt),
        (" equals ", i32::eq),
        (" does not equal ", i32::ne),
    ];
    for (words, holds) in comparisons {
        if let Some((one, other)) = clause.split_once(words) {
            return holds(&value(one), &value(other));
        }
    }
    let bare = clause.trim_end_matches(" or less").trim_end_matches(" or more");
    let (subject, bound) = bare.rsplit_once(' ').unwrap();
    let subject = subject.trim_end_matches(" exactly").trim_end_matches(" anything but");
    let (actual, bound) = (value(subject.trim_end_matches(" is")), value(bound));
    match clause {
        _ if clause.ends_with(" or less") => actual <= bound,
        _ if clause.ends_with(" or more") => actual >= bound,
        _ if clause.contains("anything but") => actual != bound,
        _ => actual == bound,
    }
}

#[test]
fn every_position_decided_from_the_cards_words_comes_out_as_the_list_says() {
    let dir = WorkDir::new();
    for rules in [
        "play_wager=2 --set dealer_shown=2",
        "play_wager=3 --set raise_wager=6 --set board_shown=3",
        "play_wager=4 --set dealer_shown=1 --set board_shown=1",
    ] {
        let game = format!("hand --set sides=7 --set {rules}");
        let card = dir.rows(&format!("card {game} --lines 6 --out card"));
        let sentences = column(&card, "text");
        let otherwise = sentences.iter().find_map(|text| text.strip_prefix("If no line fits, "));
        let numbered = sentences.iter().filter_map(|text| text.get(1..)?.strip_prefix(". "));
        let lines: Vec<_> =
            numbered.map(|line| line.trim_end_matches('.').split_once(" if ").unwrap()).collect();

        let mut chart = String::from("low,high,dealer,board,action\n");
        for position in dir.rows(&format!("exact {game} --table positions")) {
            let fits = |test: &str| test.split(" and ").all(|clause| is_true(clause, &position));
            let line = lines.iter().find(|(_, test)| fits(test));
            let action = line.map_or(otherwise.unwrap().trim_end_matches('.'), |line| line.0);
            let dice = ["low", "high", "dealer", "board"].map(|name| &*position[name]);
            chart += &format!("{},{action}\n", dice.join(","));
        }
        dir.write("chart.csv", chart);
        let lists = parse_csv(&dir.read("card/checklists.csv"));
        let edge = |strategy: &str| dir.edge(&format!("{game} --strategy '{strategy}'"));
        assert_eq!(edge("chart.csv"), edge(&lists.last().unwrap()["strategy"]), "{rules}");
    }
}
