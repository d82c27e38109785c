//! The sign of Common Man's Hand.

use super::{Room, advice, ranks};
use crate::game::RuleSet;
use crate::hand::{Category, Rules, Selection, ShowdownRules, Ties};
use crate::output::card::{Card, Section};
use crate::output::words::{alternatives, count, to_one};
use crate::study::tune::Tuning;

pub(crate) fn hand(rules: &Rules, tuning: &Tuning, room: &Room) -> Card {
    let mut limits = room.limits(rules.antes);
    limits.sentences.push("These limits are on the ante alone.".into());
    let sign = vec![
        round(rules, room),
        dice(&rules.showdown),
        ties(rules.ties),
        payouts(rules),
        limits,
        ranks::section(rules),
    ];
    Card { title: Rules::BOOK.title, sign, advice: advice::sections(tuning) }
}

fn round(rules: &Rules, room: &Room) -> Section {
    let players = match room.chairs {
        1 => "One player plays".into(),
        chairs => format!("Up to {chairs} players each play"),
    };
    let side_bet = match rules.side_bet {
        0 if rules.offers_side_bet() => ", and a side bet if you like".into(),
        0 => String::new(),
        antes => format!(" and a side bet of {}", count(antes, "ante")),
    };
    let raise = match rules.raise_wager {
        0 => String::new(),
        antes => format!(" To raise, make that wager {antes} antes instead."),
    };
    let sentences = [
        format!("{players} against the dealer, with {}-sided dice.", rules.showdown.sides),
        format!("Put down your ante{side_bet}. Then roll two dice."),
        format!(
            "Fold and lose your ante, or play by adding a wager of {}.{raise}",
            count(rules.play_wager, "ante")
        ),
        "The dealer rolls two dice, and then a board of five that everyone shares.".into(),
    ];
    Section::new("How a round goes", sentences)
}

fn dice(rules: &ShowdownRules) -> Section {
    let five = match rules.selection {
        Selection::TwoPlusThree => "both your own dice and exactly three from the board",
        Selection::BestFive => "any five out of your own two dice and the board's five",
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
             first and then the higher; with none matching, compare the top die. {rest}"
        ),
        format!("The {ace} is the ace. {low}"),
    ];
    Section::new("Which dice count", sentences)
}

fn ties(ties: Ties) -> Section {
    let outcome = match ties {
        Ties::RollOff => "you each roll one more die until they differ, and the higher wins",
        Ties::Push => "nobody wins: you take back your ante and your wager",
        Ties::Dealer => "the dealer wins",
        Ties::Player => "you win",
    };
    Section::new("Equal hands", [format!("If you tie with the dealer, {outcome}.")])
}

fn payouts(rules: &Rules) -> Section {
    let wager = match ranks::common_odds(rules) {
        Some(0) => "is returned".into(),
        Some(odds) => format!("is paid {}", to_one(odds)),
        None => "is paid as listed for your hand".into(),
    };
    let needed = Some(rules.showdown.dealer_qualifies).filter(|&it| it > Category::HighDie);
    let has_bonus = rules.bonus.iter().any(|&antes| antes > 0);
    let untouched = [("a bonus", has_bonus), ("a side bet", rules.offers_side_bet())];
    let untouched: Vec<_> = untouched.iter().filter(|it| it.1).map(|it| it.0.to_owned()).collect();
    let untouched = match alternatives(&untouched) {
        none if none.is_empty() => none,
        prizes => format!(", but nothing from {prizes}"),
    };
    let sentences = [
        Some(format!(
            "If you beat the dealer, your ante is paid 1 to 1 and your wager {wager}. If the \
             dealer beats you, you lose both."
        )),
        needed.map(|category| {
            format!(
                "If the dealer's hand ranks below {}, hands are not compared: unless you folded, \
                 your ante is paid 1 to 1 and your wager is returned.",
                ranks::name(category)
            )
        }),
        has_bonus.then(|| {
            "Unless you folded, you also get any bonus listed for your hand, whatever the dealer \
             holds."
                .into()
        }),
        rules.offers_side_bet().then(|| {
            "The side bet is paid as listed for your hand, whatever the dealer holds, and even if \
             you folded."
                .into()
        }),
        (rules.commission.ten_thousandths > 0).then(|| {
            format!(
                "The house keeps {} of what your ante and wager win{untouched}.",
                rules.commission
            )
        }),
    ];
    Section::new("What it pays", sentences)
}
