//! The sign and the player's card for Common Man's Hand.

use std::cmp::Ordering;

use super::{Card, CardSection, TableDetails};
use crate::game::{Choice, RuleSet};
use crate::hand::{Category, DiceSelection, HandOdds, Prizes, Rules, ShowdownRules, Shown, Ties};
use crate::output::grid::TextGrid;
use crate::output::tune::charts;
use crate::output::tune::checklist::{FIRST_FIT, Steps};
use crate::output::words::{count, list, percent, prize, to_one};
use crate::stats::{Ratio, float};
use crate::study::tune::{List, Score};

pub(super) fn card(rules: &Rules, advice: Vec<CardSection>, details: &TableDetails) -> Card {
    let mut limits = details.limits(rules.antes, rules.whole_coin_step(1..=details.chairs));
    limits.sentences.push("These limits are on the ante alone.".into());
    let sign = vec![
        round(rules, details),
        dice(&rules.showdown),
        ties(rules.ties),
        payouts(rules),
        limits,
        ranks(rules),
    ];
    Card { title: Rules::BOOK.title, ante: details.ante(rules.antes), sign, advice, tuned: None }
}

fn round(rules: &Rules, details: &TableDetails) -> CardSection {
    let players = match details.chairs {
        1 => "One player plays".into(),
        chairs => format!("Up to {chairs} players each play"),
    };
    let side_bet = match rules.side_bet {
        0 if rules.offers_side_bet() => ", and if you like a side bet of at most one ante".into(),
        0 => String::new(),
        antes => format!(" and a side bet of {}", count(antes, "ante")),
    };
    let raise = match rules.raise_wager {
        0 => String::new(),
        antes => format!(" To raise, make that wager {antes} antes instead."),
    };
    let [before, after] = dealers_rolls(rules.showdown.shown);
    let sentences = [
        Some(format!("{players} against the dealer, with {}-sided dice.", rules.showdown.sides)),
        Some(format!("Put down your ante{side_bet}. Then roll two dice.")),
        before,
        Some(format!(
            "Fold and lose your ante, or play by adding a wager of {}.{raise}",
            count(rules.play_wager, "ante")
        )),
        after,
    ];
    CardSection::new("How a round goes", sentences)
}

/// Says what the dealer rolls before the players decide, and what after.
fn dealers_rolls(shown: Shown) -> [Option<String>; 2] {
    const NUMBERS: [&str; 5] = ["", "one", "two", "three", "four"];
    if !shown.any() {
        return [
            None,
            Some(
                "When all have decided, the dealer rolls two dice, and then a board of five that \
                 everyone shares."
                    .into(),
            ),
        ];
    }
    let [own_before, own_after] = match shown.dealer {
        0 => [None, Some("two dice of their own")],
        1 => [Some("one of their own two dice"), Some("their other die")],
        _ => [Some("both their own dice"), None],
    };
    let [board_before, board_after] = match usize::from(shown.board) {
        0 => [None, Some("a board of five that everyone shares".into())],
        dice => [
            Some(format!("{} of the five board dice that everyone shares", NUMBERS[dice])),
            Some(format!("the other {} dice of the board", NUMBERS[5 - dice])),
        ],
    };
    let both = |own: Option<&str>, board| {
        list(&Vec::from_iter(own.map(String::from).into_iter().chain(board)))
    };
    [
        Some(format!(
            "Before anyone decides, the dealer rolls {}, for all to see.",
            both(own_before, board_before)
        )),
        Some(format!("When all have decided, the dealer rolls {}.", both(own_after, board_after))),
    ]
}

fn dice(rules: &ShowdownRules) -> CardSection {
    let five = match rules.selection {
        DiceSelection::TwoPlusThree => "both your own dice and exactly three from the board",
        DiceSelection::BestFive => "any five out of your own two dice and the board's five",
    };
    let rest = match rules.kickers {
        true => "If still equal, the other dice of the five decide, highest first.",
        false => "The other dice of the five never decide.",
    };
    let ace = rules.sides;
    let low = match rules.low_straight {
        true => format!("It can also be low: {ace}-1-2-3-4 is the lowest straight."),
        false => format!("It is never low: {ace}-1-2-3-4 is no straight."),
    };
    let sentences = [
        format!("Make your best hand from {five}. The dealer does likewise."),
        format!(
            "The higher rank wins. Within a rank, compare the matching dice, the larger group \
             first and then the higher; with none matching, as in a straight, compare the top die. {rest}"
        ),
        format!("The {ace} is the ace. {low}"),
    ];
    CardSection::new("Which dice count", sentences)
}

fn ties(ties: Ties) -> CardSection {
    let outcome = match ties {
        Ties::RollOff => "you each roll one more die until they differ, and the higher wins",
        Ties::Push => "nobody wins: you take back your ante and your wager",
        Ties::Dealer => "the dealer wins",
        Ties::Player => "you win",
    };
    CardSection::new("Equal hands", [format!("If you tie with the dealer, {outcome}.")])
}

fn payouts(rules: &Rules) -> CardSection {
    let wager = match common_odds(rules) {
        Some(0) => "is returned".into(),
        Some(odds) => format!("is paid {}", to_one(odds)),
        None => "is paid as listed for your hand".into(),
    };
    let needed = Some(rules.showdown.dealer_qualifies).filter(|&it| it > Category::HighDie);
    let has_bonus = rules.bonus.iter().any(|&antes| antes > 0);
    let untouched = match (has_bonus, rules.offers_side_bet()) {
        (true, true) => ", but nothing from a bonus or a side bet",
        (true, false) => ", but nothing from a bonus",
        (false, true) => ", but nothing from a side bet",
        (false, false) => "",
    };
    let sentences = [
        needed.map(|category| {
            format!(
                "If the dealer's best five rank below {}, hands are not compared: unless you folded, \
                 your ante is paid 1 to 1 and your wager is returned.",
                category_name(category)
            )
        }),
        Some(format!(
            "If you beat the dealer, you keep your stakes: your ante is paid 1 to 1 and your wager \
             {wager}. If the dealer beats you, you lose both."
        )),
        has_bonus.then(|| {
            "Unless you folded, you also get any bonus listed for your hand, whatever the dealer \
             holds."
                .into()
        }),
        rules.offers_side_bet().then(|| {
            "The side bet is paid as listed for your hand, whatever the dealer holds, and even if \
             you folded: leave your dice on the table."
                .into()
        }),
        (rules.commission.ten_thousandths > 0).then(|| {
            format!(
                "The house keeps {} of what your ante and wager win{untouched}.",
                rules.commission
            )
        }),
    ];
    CardSection::new("What it pays", sentences)
}

const RANKS_HEADER: [&str; 5] = ["Hand", "Made of", "Wager", "Bonus", "Side bet"];

/// The section that lists the hands in order, with what each pays.
fn ranks(rules: &Rules) -> CardSection {
    let rows: Vec<_> = Category::all().rev().map(|category| rank_row(rules, category)).collect();
    let in_words = (1..).zip(&rows).map(|(rank, [name, dice, prizes @ ..])| {
        let prizes = RANKS_HEADER[2..].iter().zip(prizes).filter(|(_, prize)| !prize.is_empty());
        let prizes = prizes.map(|(kind, prize)| format!(", {} {prize}", kind.to_lowercase()));
        format!("{rank}) {name} ({dice}){}.", prizes.collect::<String>())
    });
    let mut grid = TextGrid::of(&rows);
    for (at, title) in RANKS_HEADER.into_iter().enumerate() {
        grid = grid.left(title, |row| &*row[at]);
    }
    let (grid, grid_in_words) = (Some(grid.into()), in_words.collect());
    CardSection { heading: "The hands, best first", grid, grid_in_words, ..CardSection::default() }
}

/// The row for `category`. A kind of prize that these rules do not vary or offer is left empty in
/// every row, which drops its column.
fn rank_row(rules: &Rules, category: Category) -> [String; 5] {
    let of = |prizes: &Prizes| prizes[category as usize];
    let wager = match of(&rules.pays) {
        _ if common_odds(rules).is_some() => String::new(),
        0 => "returned".into(),
        odds => to_one(odds),
    };
    let bonus = match of(&rules.bonus) {
        0 => String::new(),
        100 => "1 ante".into(),
        antes => format!("{} antes", prize(antes)),
    };
    let side = match of(&rules.side) {
        _ if !rules.offers_side_bet() => String::new(),
        0 => "loses".into(),
        odds => to_one(odds),
    };
    let mut name = category_name(category);
    name[..1].make_ascii_uppercase();
    [name, made_of(category, rules.showdown.sides), wager, bonus, side]
}

/// The odds on the wager, if they are the same for every hand.
fn common_odds(rules: &Rules) -> Option<u32> {
    Some(rules.pays[0]).filter(|&first| rules.pays.iter().all(|&odds| odds == first))
}

fn category_name(category: Category) -> String {
    category.name().replace('-', " ")
}

fn made_of(category: Category, ace: u8) -> String {
    match category {
        Category::FiveAces => format!("five {ace}s"),
        Category::TopStraight => {
            (ace - 4..=ace).map(|face| face.to_string()).collect::<Vec<_>>().join("-")
        }
        Category::FiveOfAKind => "five alike".into(),
        Category::FourOfAKind => "four alike".into(),
        Category::FullHouse => "three and two".into(),
        Category::Straight => "five in a row".into(),
        Category::ThreeOfAKind => "three alike".into(),
        Category::TwoPair => "two and two".into(),
        Category::Pair => "two alike".into(),
        Category::HighDie => "none of these".into(),
    }
}

/// The player's card: `list`, which fares as `score` says, what to expect, and any chart of best play.
pub(super) fn advice(
    odds: &HandOdds,
    heading: &'static str,
    list: &List,
    score: &Score,
) -> Vec<CardSection> {
    let steps = Steps::new(list, odds);
    let mentions = |word| steps.lines.iter().any(|line| line.contains(word));
    let notes = [
        (!steps.lines.is_empty()).then_some(FIRST_FIT),
        (mentions("higher die") || mentions("lower die"))
            .then_some("In a pair, either die is both the higher and the lower."),
        mentions("board").then_some("Count only the board dice that are rolled before you decide."),
    ];
    let notes = notes.map(|note| note.map(String::from));
    let how = CardSection { steps: Some(steps), ..CardSection::new(heading, notes) };
    let mut sections = vec![how, expected_result(odds, score)];

    // Where dice are shown, a cell would stand for many decisions.
    let mut best = odds.starting_hands.iter().map(|it| it.hand.best_action());
    let first = best.next();
    if !odds.shown().any() && best.any(|action| Some(action) != first) {
        let (key, grid) = charts::decisions(odds);
        let key = Some(format!("Find one die at the top and the other at the side: {key}."));
        sections.push(CardSection {
            heading: "Best play",
            key,
            grid: Some(grid),
            ..Default::default()
        });
    }
    sections
}

fn expected_result(odds: &HandOdds, score: &Score) -> CardSection {
    let side_bet = match odds.side_bet {
        0 if odds.side.is_some() => " with no side bet",
        0 => "",
        _ => ", and counting the side bet",
    };
    let round = on_average(&score.house_edge().0, "your ante each round");
    let side = odds.side.as_ref().map(|side| {
        let result = on_average(&side.returns.house_edge(), "what you put on it");
        format!("On the side bet alone, {result}.")
    });
    let cost = match score.cost().0.is_zero() {
        true => "No way of playing does better.".into(),
        false => format!(
            "The best possible play does better by {} of the ante.",
            percent(score.cost().to_f64())
        ),
    };
    let round = format!("Playing this way{side_bet}, {round}.");
    CardSection::new("What to expect", [Some(round), Some(cost), side])
}

fn on_average(house_edge: &Ratio, stake: &str) -> String {
    let share = percent(float(house_edge).abs());
    match house_edge.cmp(&Ratio::ZERO) {
        Ordering::Greater => format!("on average you lose {share} of {stake}"),
        Ordering::Equal => "on average you break even".into(),
        Ordering::Less => format!("on average you gain {share} of {stake}"),
    }
}
