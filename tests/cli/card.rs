//! The sign and the player's card.

use std::collections::HashSet;

use crate::support::{Desk, assert_says, column, flowed};

/// Small dice are quick to count.
const HAND: &str = "hand --set sides=6";
const EVERY_WAGER: &str = "hand --set sides=7 --set play_wager=3 --set raise_wager=4 --set ties=dealer \
    --set pays.straight=3:2 --set pays.pair=0 --set bonus.five-aces=50 --set side.full-house=6 \
    --set side_bet=2 --set commission=2.5% --set dealer_qualifies=pair";

fn sign(desk: &Desk, arguments: &str) -> String {
    let text = flowed(&desk.ok(&format!("card {arguments}")));
    text.split_once("player's card").unwrap().0.into()
}

/// Every key of a game, as a record spells them out.
fn keys(desk: &Desk, game: &str) -> Vec<String> {
    desk.ok(&format!("card {game} --out keys"));
    let record = desk.read("keys/run.toml");
    let keys = record.lines().skip(1).map_while(|line| line.split_once(" = "));
    keys.map(|(key, _)| key.into()).collect()
}

#[test]
fn each_value_of_each_key_has_a_sign_of_its_own() {
    let desk = Desk::new();
    desk.write("hand.toml", "game = 'hand'\nsides = 6\nside.five-aces = 9");
    for game in ["hand.toml", "craps"] {
        let mut signs = HashSet::from([sign(&desk, game)]);
        let keys = keys(&desk, game);
        assert!(keys.len() >= 7, "{keys:?}");
        for key in keys {
            let values: &[_] = match key.as_str() {
                "selection" => &["best-five"],
                "kickers" => &["false"],
                "low_straight" => &["true"],
                "ties" => &["push", "dealer", "player"],
                "dealer_qualifies" => &["pair", "straight"],
                "commission" | "rake" => &["0.01%", "5%"],
                "dice" => &["2d6"],
                "start" => &["fixed"],
                "win" | "lose" => &["[]", "[8]"],
                _ => &["8"],
            };
            for value in values {
                let is_new = signs.insert(sign(&desk, &format!("{game} --set {key}={value}")));
                assert!(is_new, "{key}={value}");
            }
        }
    }
}

#[test]
fn a_sign_says_what_the_rules_are_and_no_more() {
    let desk = Desk::new();
    assert_says(
        &sign(&desk, &format!("{EVERY_WAGER} --players 4 --currency Minas")),
        &[
            "Up to 4 players each play against the dealer, with 7-sided dice",
            "a side bet of 2 antes",
            "adding a wager of 3 antes. To raise, make that wager 4 antes",
            "If you tie with the dealer, the dealer wins",
            "ranks below pair",
            "keeps 2.5% of what your ante and wager win, but nothing from a bonus or a side bet",
            "1 to 100 Minas",
            "Five aces five 7s 1 to 1 50 antes loses Top straight run of 3 to 7",
            "Full house three and two 1 to 1 6 to 1 Straight run of five 1.5 to 1 loses",
            "Pair two alike returned loses",
        ],
    );
    let plain = sign(&desk, HAND).to_lowercase();
    assert!(["raise", "bonus", "side bet", "keeps", "below"].iter().all(|it| !plain.contains(it)));
    let craps = desk.ok("card craps");
    assert_says(&craps, &["/roll 12", "On 7 or 11, you take", "On 2, 3 or 12, you are", "47.06%"]);
    let sure = sign(&desk, "craps --set lose=[] --set win=2,3,4,5,6,7,8,9,10,11,12 --players 2");
    assert!(["are out", "last player", "any other", "Among"].iter().all(|it| !sure.contains(it)));
}

#[test]
fn no_key_command_or_term_of_statistics_appears() {
    let desk = Desk::new();
    for game in [EVERY_WAGER, "craps --set rake=2% --set dice=2d6 --set start=fixed"] {
        // The keys that are left are everyday words, such as `dice`.
        let mut banned = keys(&desk, game);
        banned.retain(|key| key.contains(['_', '.']));
        let jargon = "kicker selection rake commission push edge equity variance deviation \
                      probability expected optimal oddsmith 2d6 roll12 -- = _ `";
        banned.extend(jargon.split_whitespace().map(String::from));
        for format in ["", "--chat"] {
            let text = desk.ok(&format!("card {game} {format}")).to_lowercase();
            assert_eq!(banned.iter().find(|word| text.contains(*word)), None, "{text}");
        }
    }
}

#[test]
fn the_players_card_has_the_rule_and_a_chart_that_reads_back() {
    let (desk, game) = (Desk::new(), "hand --set play_wager=3 --set ties=dealer");
    for (format, file) in [("text", "card.txt"), ("markdown", "card.md")] {
        let card = desk.ok(&format!("card {game} --format {format}"));
        assert_says(&card, &["Play if either die is at least 8, both dice are at least 3 or you"]);
        desk.write(file, card);
        assert_eq!(desk.edge(&format!("{game} --strategy {file}")), desk.edge(game));
    }
}

#[test]
fn chat_says_every_sentence_in_lines_that_are_short_and_no_command() {
    let desk = Desk::new();
    let chat = desk.ok(&format!("card {EVERY_WAGER} --chat"));
    assert_says(&chat, &column(&desk.rows(&format!("card {EVERY_WAGER}")), "text"));
    for currency in ["/op", "a\n/op\r/op\u{2028}/op", "§kgold", &"/op ".repeat(99)] {
        let chat = desk.ok(&format!("card {HAND} --chat --currency '{currency}'"));
        let is_safe = |line: &str| {
            line.chars().count() <= 256
                && line.starts_with(char::is_alphabetic)
                && !line.contains(|c: char| c.is_control() || "§\u{2028}".contains(c))
        };
        assert!(chat.lines().all(is_safe), "{chat}");
    }
    desk.fails(2, "card craps --chat --format csv", &["--chat", "--format"]);
    desk.ok("card craps --chat --out a");
    assert_eq!(desk.ok("rerun a/run.toml --format csv"), desk.read("a/card.csv"));
}

#[test]
fn a_currency_stays_text() {
    let desk = Desk::new();
    let currency = "--currency '<script>*a*|[b](c)&amp;\n# d'";
    let markdown = desk.ok(&format!("card craps {currency} --format markdown --out a"));
    assert_says(&markdown, &[r"1,000 &lt;script>\*a\*\|\[b](c)&amp;amp; # d."]);
    let page = desk.read("a/card.html");
    assert_says(&page, &["1,000 &lt;script&gt;*a*|[b](c)&amp;amp; # d."]);
    assert!(!page.contains("<script") && !page.contains("http"));
    desk.fails(2, "card craps --currency ' '", &["--currency", "empty"]);
    desk.fails(2, &format!("card craps --currency {}", "x".repeat(401)), &["limit of 400"]);
}
