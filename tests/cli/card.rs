//! The sign and the player's card.

use std::collections::HashSet;

use crate::support::{WorkDir, assert_says, column, on_one_line};

/// The odds of six-sided dice are quick to work out.
const HAND: &str = "hand --set sides=6";
const EVERY_WAGER: &str = "hand --set sides=7 --set play_wager=3 --set raise_wager=4 --set ties=dealer \
    --set pays.straight=3:2 --set pays.pair=0 --set bonus.five-aces=50 --set side.full-house=6 \
    --set side_bet=2 --set commission=2.5% --set dealer_qualifies=pair";

/// The text of the sign, without the player's card that follows it.
fn sign(dir: &WorkDir, arguments: &str) -> String {
    let text = on_one_line(&dir.ok(&format!("card {arguments}")));
    text.split_once("player's card").unwrap().0.into()
}

/// Every rule key of `game`, read from the `run.toml` that `card` writes.
fn keys(dir: &WorkDir, game: &str) -> Vec<String> {
    dir.ok(&format!("card {game} --out keys"));
    let record = dir.read("keys/run.toml");
    let keys = record.lines().skip(1).map_while(|line| line.split_once(" = "));
    keys.map(|(key, _)| key.into()).collect()
}

#[test]
fn each_value_of_each_key_has_a_sign_of_its_own() {
    let dir = WorkDir::new();
    dir.write("hand.toml", "game = 'hand'\nsides = 6\nside.five-aces = 9");
    dir.write("craps.toml", "game = 'craps'\nrake = '7%'");
    for game in ["hand.toml", "craps.toml"] {
        let mut signs = HashSet::from([sign(&dir, game)]);
        let keys = keys(&dir, game);
        assert!(keys.len() >= 7, "{keys:?}");
        for key in keys {
            let values: &[_] = match key.as_str() {
                "selection" => &["best-five"],
                "kickers" => &["false"],
                "low_straight" => &["true"],
                "ties" => &["push", "dealer", "player"],
                "dealer_qualifies" => &["pair", "straight"],
                "commission" | "rake" => &["0.01%", "5%"],
                "rounding" => &["down", "nearest", "up"],
                "dealer_shown" => &["1", "2"],
                "board_shown" => &["1", "2", "3"],
                "dice" => &["2d6"],
                "start" => &["fixed"],
                "win" | "lose" => &["[]", "[8]"],
                _ => &["8"],
            };
            for value in values {
                let is_new = signs.insert(sign(&dir, &format!("{game} --set {key}={value}")));
                assert!(is_new, "{key}={value}");
            }
        }
    }
}

#[test]
fn a_sign_does_not_mention_what_the_rules_lack() {
    let dir = WorkDir::new();
    let plain = sign(&dir, HAND).to_lowercase();
    assert!(["raise", "bonus", "side bet", "keeps", "below"].iter().all(|it| !plain.contains(it)));
    let sure = sign(&dir, "craps --set lose=[] --set win=2,3,4,5,6,7,8,9,10,11,12 --players 2");
    assert!(["are out", "last player", "any other", "Among"].iter().all(|it| !sure.contains(it)));
}

#[test]
fn no_key_command_or_term_of_statistics_appears() {
    let dir = WorkDir::new();
    for game in [EVERY_WAGER, "craps --set rake=2% --set dice=2d6 --set start=fixed"] {
        // Keys of one word, such as `dice`, are everyday words that a sign may use.
        let mut banned = keys(&dir, game);
        banned.retain(|key| key.contains(['_', '.']));
        let jargon = "kicker selection rake commission push edge equity variance deviation \
                      probability expected optimal oddsmith 2d6 roll12 -- = _ `";
        banned.extend(jargon.split_whitespace().map(String::from));
        for format in ["", "--chat"] {
            let text = dir.ok(&format!("card {game} {format}")).to_lowercase();
            assert_eq!(banned.iter().find(|word| text.contains(*word)), None, "{text}");
        }
    }
}

#[test]
fn the_players_card_has_a_chart_that_reads_back() {
    let (dir, game) = (WorkDir::new(), "hand --set play_wager=3 --set ties=dealer");
    for (format, file) in [("text", "card.txt"), ("markdown", "card.md")] {
        let card = dir.ok(&format!("card {game} --format {format}"));
        dir.write(file, card);
        assert_eq!(dir.edge(&format!("{game} --strategy {file}")), dir.edge(game));
    }
}

#[test]
fn chat_says_every_sentence_in_lines_that_are_short_and_no_command() {
    let dir = WorkDir::new();
    let chat = dir.ok(&format!("card {EVERY_WAGER} --chat"));
    assert_says(&chat, &column(&dir.rows(&format!("card {EVERY_WAGER}")), "text"));
    for currency in ["/op", "a\n/op\r/op\u{2028}/op", "§kgold", &"/op ".repeat(99)] {
        let chat = dir.ok(&format!("card {HAND} --chat --currency '{currency}'"));
        let is_safe = |line: &str| {
            line.chars().count() <= 256
                && line.starts_with(char::is_alphabetic)
                && !line.contains(|c: char| c.is_control() || "§\u{2028}".contains(c))
        };
        assert!(chat.lines().all(is_safe), "{chat}");
    }
    dir.fails(2, "card craps --chat --format csv", &["--chat", "--format"]);
    dir.ok("card craps --chat --out a");
    assert_eq!(dir.ok("rerun a/run.toml --format csv"), dir.read("a/card.csv"));
}

#[test]
fn a_currency_stays_text() {
    let dir = WorkDir::new();
    let currency = "--currency '<script>*a*|[b](c)&amp;\n# d'";
    let markdown = dir.ok(&format!("card craps {currency} --format markdown --out a"));
    assert_says(&markdown, &[r"1,000 &lt;script>\*a\*\|\[b](c)&amp;amp; # d."]);
    let page = dir.read("a/card.html");
    assert_says(&page, &["1,000 &lt;script&gt;*a*|[b](c)&amp;amp; # d</p>"]);
    assert!(!page.contains("<script"));
    assert!(!page.contains("http"));
    dir.fails(2, "card craps --currency ' '", &["--currency", "empty"]);
    dir.fails(2, &format!("card craps --currency {}", "x".repeat(401)), &["limit of 400"]);
}
