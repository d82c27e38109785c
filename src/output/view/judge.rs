//! Dice that were really rolled.

use std::cmp::Ordering;

use crate::craps::Effect;
use crate::game::{ANTE, Choice, Net, in_antes};
use crate::hand::{Action, BestFive, Rules};
use crate::output::document::{Document, Grid};
use crate::output::words::{count, decimal, fixed, list, percent, prize, signed, spaced};
use crate::stats::{Fraction, float};
use crate::study::replay::Replay;
use crate::study::showdown::{JudgedSeat, Showdown};

pub(crate) fn showdown(showdown: &Showdown, terms: String) -> Document {
    let seats = || (1..).zip(&showdown.seats);
    let answers: Vec<_> = seats().map(|(number, seat)| answer(showdown, number, seat)).collect();
    let mut document = Document::answering(answers.join("\n"), terms);
    let so_far = |dice: &[u8], all: usize| {
        format!("{} {}", spaced(dice), "? ".repeat(all - dice.len())).trim().to_owned()
    };
    document.text(format!("Board: {}", so_far(&showdown.position.board, 5)));

    let row = |name: String, dice: String, best: Option<BestFive>, odds: [String; 3]| {
        let shown = best.map(|best| [spaced(&best.dice), best.rank.category.name().into()]);
        [name, dice].into_iter().chain(shown.unwrap_or_default()).chain(odds)
    };
    let rows = seats().map(|(number, seat)| {
        let worth = &seat.prospects.worth;
        let odds = [float(&worth.win()), float(&worth.tie()), worth.equity().to_f64()].map(percent);
        row(
            format!("Seat {number}"),
            spaced(&seat.dice),
            seat.best,
            if showdown.dealer.is_none() { odds } else { Default::default() },
        )
    });
    let dealer = row(
        "Dealer".into(),
        so_far(&showdown.position.dealer, 2),
        showdown.dealer,
        Default::default(),
    );
    document.grid(Grid::new(
        ["", "Dice", "Best five", "Category", "Wins", "Ties", "Equity"],
        rows.chain([dealer]),
    ));
    if let Some(dealer) = showdown.dealer {
        let reasons = seats().filter_map(|(number, seat)| {
            Some(format!("Seat {number}: {}.", reason(seat.best?, dealer)))
        });
        let concession = showdown.dealer_concedes.then(|| {
            "The dealer does not qualify, so antes win and play wagers are returned.".into()
        });
        document.bullets(reasons.chain(concession));
    }
    document.bullets(seats().filter_map(|(number, seat)| {
        Some(format!("Seat {number}: {}.", prizes(&showdown.rules, seat.best?)?))
    }));
    if showdown.rules.offers_side_bet() {
        document.text(match showdown.rules.side_bet {
            antes @ 1.. if showdown.dealer.is_some() => {
                format!("Each net takes in a side bet of {}.", count(antes, "ante"))
            }
            _ => "The figures above leave out the side bet, which no choice changes.".into(),
        });
    }
    document
}

/// What a final hand earns apart from the showdown, if there is anything to say.
fn prizes(rules: &Rules, best: BestFive) -> Option<String> {
    let category = best.rank.category as usize;
    let bonus = (rules.bonus[category] > 0).then(|| {
        format!("earns a bonus of {} to 1 on the ante unless folded", prize(rules.bonus[category]))
    });
    let side = rules.offers_side_bet().then(|| match rules.side[category] {
        0 => "loses the side bet".into(),
        odds => format!("wins the side bet at {} to 1", prize(odds)),
    });
    let prizes: Vec<_> = bonus.into_iter().chain(side).collect();
    (!prizes.is_empty()).then(|| format!("{} {}", best.rank.category.name(), prizes.join(", and ")))
}

fn answer(showdown: &Showdown, number: usize, seat: &JudgedSeat) -> String {
    let worth = &seat.prospects.worth;
    let Some(result) = showdown.comparison(seat) else {
        let value = |value: Fraction| signed(fixed(value.to_f64(), 3));
        let raising = worth.ev_raise().map(|it| format!(" raising {},", value(it)));
        return format!(
            "Seat {number} should {}: playing is worth {} antes,{} and folding -1.",
            worth.best_action(),
            value(worth.ev_play()),
            raising.unwrap_or_default()
        );
    };
    let hand = match result {
        _ if showdown.dealer_concedes => "wins the ante, as the dealer does not qualify",
        Ordering::Greater => "beats the dealer",
        Ordering::Less => "loses to the dealer",
        Ordering::Equal => "ties with the dealer",
    };
    // Without a side bet, a fold's net goes without saying.
    let others =
        [(Action::Raise, "raised", true), (Action::Fold, "folded", showdown.rules.side_bet > 0)];
    let others = others.into_iter().filter_map(|(action, did, is_news)| {
        let net = seat.prospects.certain_net(action).filter(|_| is_news)?;
        Some(format!(", or {} if it {did}", signed(decimal(in_antes(net), 6))))
    });
    match seat.prospects.certain_net(Action::Play) {
        Some(net) => {
            format!("Seat {number} {hand}: net {}{}.", antes(net), others.collect::<String>())
        }
        None => {
            format!("Seat {number} {hand}: both roll a die until they differ, and the higher wins.")
        }
    }
}

fn antes(net: Net) -> String {
    format!(
        "{} ante{}",
        signed(decimal(in_antes(net), 6)),
        if net.abs() == ANTE { "" } else { "s" }
    )
}

fn reason(player: BestFive, dealer: BestFive) -> String {
    let (winner, loser, whose) = match player.rank > dealer.rank {
        true => (player.rank, dealer.rank, "the player's"),
        false => (dealer.rank, player.rank, "the dealer's"),
    };
    let category = winner.category.name();
    if winner.category != loser.category {
        return format!("{whose} {category} outranks {}", loser.category.name());
    }
    match winner
        .faces
        .iter()
        .zip(loser.faces)
        .enumerate()
        .find(|(_, (higher, lower))| **higher != *lower)
    {
        Some((at, (higher, lower))) => format!(
            "both have {category}; at die {} of the five, {whose} {higher} beats {lower}",
            at + 1
        ),
        None => format!("both have {category}, and every die that counts is equal"),
    }
}

pub(crate) fn replay(replay: &Replay, terms: String) -> Document {
    let answer = match (replay.winner, replay.rolls.last()) {
        (Some(winner), last) => {
            let how = last
                .filter(|roll| roll.2 == Effect::Win)
                .map_or("as the last one left".into(), |roll| format!("with a roll of {}", roll.1));
            format!("Player {winner} takes the pot {how}: net {}.", antes(replay.winnings))
        }
        (None, _) => {
            let next = replay.chances.first().map_or(1, |&(player, _)| player);
            format!(
                "The game goes on, with {} left: player {next} rolls next.",
                count(replay.chances.len() as u64, "player")
            )
        }
    };
    let mut document = Document::answering(answer, terms);
    let rows = (1u64..).zip(&replay.rolls).map(|(roll, &(player, total, effect))| {
        let effect = match effect {
            Effect::Win => "wins",
            Effect::Out => "is out",
            Effect::Pass => "passes",
            Effect::Again => "rolls again",
        };
        [roll.to_string(), player.to_string(), total.to_string(), effect.into()]
    });
    document.grid(Grid::new(["Roll", "Player", "Total", "Result"], rows));
    if replay.winner.is_none() {
        let chances: Vec<_> = replay
            .chances
            .iter()
            .map(|&(player, chance)| format!("player {player} {}", percent(chance)))
            .collect();
        document.text(format!("Chances from here: {}.", list(&chances)));
    }
    document
}
