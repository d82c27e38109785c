//! The output of `judge`, in words and as tables: a showdown of Common Man's Hand, or a replayed
//! game of Cretzer Craps.

use std::cmp::Ordering;

use super::document::Document;
use super::grid::TextGrid;
use super::words::{coins, count, decimal, fixed, list, percent, signed, to_one};
use crate::craps::{Effect, Roll};
use crate::game::number::spaced;
use crate::game::{ANTE, Choice, Net, in_antes, in_coins};
use crate::hand::{Action, BestFive, RollOff, Rules, StartingHand};
use crate::stats::{Fraction, float};
use crate::study::deal::{self, POT_COLUMNS, ROLL_COLUMNS, RollCells};
use crate::study::judge::{JudgedSeat, Replay, Showdown};
use crate::tables::{Layout, Row, Table};

pub(crate) const SHOWDOWN: Layout<Showdown> = ("showdown", showdown_table);

pub(crate) const ROLLS: Layout<Replay> = (deal::ROLLS, rolls_table);

/// Words a showdown. Amounts are in coins if the user gave antes (`has_antes`), and otherwise in
/// antes.
pub(crate) fn showdown(showdown: &Showdown, has_antes: bool, conditions: String) -> Document {
    let seats = || (1..).zip(&showdown.seats);
    let mut document = Document { assumed: conditions, may_run_long: true, ..Document::default() };
    let Document { lead, support, .. } = &mut document;
    lead.extend(seats().map(|(number, seat)| answer(showdown, number, seat, has_antes)));
    let take = showdown.take().filter(|_| has_antes);
    lead.extend(take.map(|take| format!("{}.", house_result(in_coins(take)))));
    support.text(format!("Board: {}", dice_so_far(&showdown.known.board, 5)));
    support.grid(hands(showdown));

    let mut notes = Vec::new();
    for (number, seat) in seats() {
        let is_compared = seat.play.action != Action::Fold && !showdown.dealer_concedes;
        let reason = seat.best.zip(showdown.dealer).filter(|_| is_compared).map(reason);
        let rules = &showdown.rules;
        let prizes = seat.best.and_then(|best| prizes(rules, best, rules.offers_side_bet()));
        let each = [reason, prizes, mistake(showdown, seat, has_antes)].into_iter().flatten();
        notes.extend(each.map(|note| format!("Seat {number}: {note}.")));
    }
    support.bullets(notes);
    if showdown.rules.offers_side_bet() {
        support.text(match showdown.rules.side_bet {
            antes @ 1.. if showdown.dealer.is_some() || showdown.take().is_some() => {
                format!("Each net takes in a side bet of {}.", count(antes, "ante"))
            }
            _ => "The figures above leave out the side bet, which no choice changes.".into(),
        });
    }
    document
}

/// Says what the house won or lost, given its `take` in coins.
pub(super) fn house_result(take: f64) -> String {
    match take {
        ..0.0 => format!("The house pays out {}", coins(-take)),
        _ => format!("The house takes {}", coins(take)),
    }
}

/// The `dice` that are known, and a question mark for each of `all` that is not.
fn dice_so_far(dice: &[u8], all: usize) -> String {
    format!("{} {}", spaced(dice), "? ".repeat(all - dice.len())).trim().into()
}

/// A row for each seat, and one for the dealer. A seat has chances until all the dice are known.
fn hands(showdown: &Showdown) -> TextGrid {
    let seats = (1..).zip(&showdown.seats).map(Some);
    let best = |row: Option<(u64, &JudgedSeat)>| row.map_or(showdown.dealer, |(_, seat)| seat.best);
    let chance = |row: Option<(u64, &JudgedSeat)>, of: fn(&StartingHand) -> f64| {
        row.filter(|_| showdown.dealer.is_none()).map(|(_, it)| percent(of(&it.prospects.worth)))
    };
    TextGrid::of(seats.chain([None]))
        .left("", |row| row.map_or("Dealer".into(), |(number, _)| format!("Seat {number}")))
        .right("Dice", |row| {
            dice_so_far(row.map_or(&showdown.known.dealer, |(_, seat)| &seat.play.dice), 2)
        })
        .right("Best five", |row| best(row).map(|best| spaced(&best.dice)))
        .left("Category", |row| best(row).map(|best| best.rank.category.name()))
        .right("Wins", |row| chance(row, |hand| float(&hand.win())))
        .right("Ties", |row| chance(row, |hand| float(&hand.tie())))
        .right("Equity", |row| chance(row, |hand| hand.equity().to_f64()))
        .into()
}

/// Says what the hand `best` gets from any bonus, and from the side bet if that is to be told.
pub(super) fn prizes(rules: &Rules, best: BestFive, tells_side_bet: bool) -> Option<String> {
    let category = best.rank.category as usize;
    let bonus = (rules.bonus[category] > 0).then(|| {
        format!("earns a bonus of {} on the ante unless folded", to_one(rules.bonus[category]))
    });
    let side = tells_side_bet.then(|| match rules.side[category] {
        0 => "loses the side bet".into(),
        odds => format!("wins the side bet at {}", to_one(odds)),
    });
    let prizes: Vec<_> = bonus.into_iter().chain(side).collect();
    (!prizes.is_empty()).then(|| format!("{} {}", best.rank.category.name(), prizes.join(", and ")))
}

/// The result of one seat, or advice if the dice are not all known yet.
fn answer(showdown: &Showdown, number: usize, seat: &JudgedSeat, has_antes: bool) -> String {
    let (action, stake) = (seat.play.action, i128::from(seat.play.ante));
    let size = |net: Net| in_coins(i128::from(net) * stake);
    let net = |net| if has_antes { signed(coins(size(net))) } else { antes(net) };
    let hand = match (action, verdict(showdown, seat)) {
        (Action::Fold, _) => {
            let net = seat
                .net
                .map_or("its side bet waits for the board".into(), |it| format!("net {}", net(it)));
            return format!("Seat {number} folds: {net}.");
        }
        (_, None) => return advice(showdown, number, seat),
        (_, Some(verdict)) => verdict,
    };
    let seat_did = format!(
        "Seat {number} {}{hand}",
        if action == Action::Raise { "raises, and " } else { "" }
    );
    // "Play" is the default action, so the seat may really have raised or folded: give those nets
    // too. A fold's net is only worth giving if there is a side bet.
    let had_it = |other, did: &str| {
        let net = seat.prospects.certain_net(other).filter(|_| action == Action::Play)?;
        Some(format!(", or {} if it {did}", signed(decimal(size(net), 6))))
    };
    let raised = had_it(Action::Raise, "raised").unwrap_or_default();
    let folded = had_it(Action::Fold, "folded").filter(|_| showdown.rules.side_bet > 0);
    match seat.net {
        Some(it) => format!("{seat_did}: net {}{raised}{}.", net(it), folded.unwrap_or_default()),
        None => format!(
            "{seat_did}: both roll a die until they differ, and the higher wins. Give the result \
             with --roll-off."
        ),
    }
}

/// How a seat that did not fold fares against the dealer, once both hands are known.
pub(super) fn verdict(showdown: &Showdown, seat: &JudgedSeat) -> Option<&'static str> {
    Some(match (showdown.comparison(seat)?, seat.roll_off) {
        _ if showdown.dealer_concedes => "wins the ante, as the dealer does not qualify",
        (Ordering::Greater, _) => "beats the dealer",
        (Ordering::Less, _) => "loses to the dealer",
        (Ordering::Equal, None) => "ties with the dealer",
        (Ordering::Equal, Some(RollOff::Win)) => "ties, and wins the roll-off",
        (Ordering::Equal, Some(RollOff::Lose)) => "ties, and loses the roll-off",
    })
}

/// The best action on what the seat can see. If other dice are known too, what they change follows.
fn advice(showdown: &Showdown, number: usize, seat: &JudgedSeat) -> String {
    let Some(seen) = &seat.seen else {
        return format!(
            "Seat {number} cannot decide yet: these rules show more dice first. Give the dealer's \
             shown dice with --dealer, and the board's with --board."
        );
    };
    let advice = format!("Seat {number} should {}: {}.", seen.best_action(), values(seen));
    let known = &showdown.known;
    if known.dealer.len() == seen.dealer().len() && known.board.len() == seen.board().len() {
        return advice;
    }
    format!("{advice} With the dice that it cannot see, {}.", values(&seat.prospects.worth))
}

/// What each action is worth to `hand`.
fn values(hand: &StartingHand) -> String {
    let value = |value: Fraction| signed(fixed(value.to_f64(), 3));
    let raising = hand.ev_raise().map(|it| format!(" raising {},", value(it)));
    format!(
        "playing is worth {} antes,{} and folding -1",
        value(hand.ev_play()),
        raising.unwrap_or_default()
    )
}

/// Says what a wrong choice cost. A seat that is only asking for advice has made no mistake yet.
fn mistake(showdown: &Showdown, seat: &JudgedSeat, has_antes: bool) -> Option<String> {
    let has_chosen = seat.play.action != Action::Play || showdown.dealer.is_some();
    let (seen, mistake) = seat.seen.as_ref().zip(seat.mistake)?;
    let in_sight = [vec![spaced(&seat.play.dice)], shown_dice(seen)].concat();
    (has_chosen && mistake > 0.0).then(|| {
        format!(
            "with {} it is best to {}, and {}ing gave away {} {} on average",
            list(&in_sight),
            seen.best_action(),
            seat.play.action.to_string().trim_end_matches('e'),
            fixed(mistake, 6),
            if has_antes { "coins" } else { "antes" }
        )
    })
}

/// Names the dice that were shown before the decision, as in "the dealer's 4".
pub(super) fn shown_dice(seen: &StartingHand) -> Vec<String> {
    let shown = [("the dealer's", seen.dealer()), ("the board's", seen.board())];
    let shown = shown.iter().filter(|(_, dice)| !dice.is_empty());
    shown.map(|(whose, dice)| format!("{whose} {}", spaced(dice))).collect()
}

fn antes(net: Net) -> String {
    format!(
        "{} ante{}",
        signed(decimal(in_antes(net), 6)),
        if net.abs() == ANTE { "" } else { "s" }
    )
}

/// Explains which of the two hands wins, and why.
fn reason((player, dealer): (BestFive, BestFive)) -> String {
    let (winner, loser, whose) = if player.rank > dealer.rank {
        (player.rank, dealer.rank, "the player's")
    } else {
        (dealer.rank, player.rank, "the dealer's")
    };
    let category = winner.category.name();
    if winner.category != loser.category {
        return format!("{whose} {category} outranks {}", loser.category.name());
    }
    match (0..5).find(|&at| winner.faces[at] != loser.faces[at]) {
        Some(at) => format!(
            "both have {category}; at die {} of the five, {whose} {} beats {}",
            at + 1,
            winner.faces[at],
            loser.faces[at]
        ),
        None => format!("both have {category}, and every die that counts is equal"),
    }
}

/// Words a game of craps, roll by roll. If it is unfinished, gives each player's chance to win.
pub(crate) fn replay(replay: &Replay, conditions: String) -> Document {
    let net = match replay.pot {
        Some(pot) => signed(coins(in_coins(pot.winnings().into()))),
        None => antes(replay.winnings),
    };
    let answer =
        replay.rolls.last().and_then(|&last| takes_the_pot(last, &net)).unwrap_or_else(|| {
            let next = replay.chances.first().map_or(1, |&(player, _)| player);
            let left = count(replay.chances.len() as u64, "player");
            format!("The game goes on, with {left} left: player {next} rolls next.")
        });
    let mut document = Document::new(answer, conditions);
    if let Some(pot) = replay.pot {
        let [cut, paid] = [pot.cut, pot.paid()].map(|part| decimal(in_coins(part.into()), 6));
        let pot = coins(pot.pot as f64);
        let split =
            format!("Of the pot of {pot}, the house keeps {cut}, and the winner is handed {paid}.");
        document.lead.push(split);
    }
    document.support.grid(
        TextGrid::of((1u64..).zip(replay.rolls.iter().copied()))
            .right("Roll", |(roll, _)| roll.to_string())
            .right("Player", |(_, roll)| roll.player.to_string())
            .right("Total", |(_, roll)| roll.total.to_string())
            .left("Result", |(_, roll)| effect_in_words(roll.effect)),
    );
    if !replay.chances.is_empty() {
        document.support.grid(
            TextGrid::of(&replay.chances)
                .right("Player", |(player, _)| player.to_string())
                .right("Chance from here", |&(_, chance)| percent(chance)),
        );
    }
    document
}

/// Says who wins this `net` and how, if `roll` ends the game.
pub(super) fn takes_the_pot(roll: Roll, net: &str) -> Option<String> {
    let how = match roll.effect {
        Effect::Win => format!("with a roll of {}", roll.total),
        _ => "as the last one left".into(),
    };
    Some(format!("Player {} takes the pot {how}: net {net}.", roll.winner?))
}

pub(super) fn effect_in_words(effect: Effect) -> &'static str {
    match effect {
        Effect::Win => "wins",
        Effect::Out => "is out",
        Effect::Pass => "passes",
        Effect::Again => "rolls again",
    }
}

fn showdown_table(showdown: &Showdown) -> Table {
    let shown = |row: Row, best: Option<BestFive>| {
        row.with("category", best.map(|best| best.rank.category.name()))
            .with("best_five", best.map(|best| spaced(&best.dice)))
    };
    let seats = (1usize..).zip(&showdown.seats).map(|(number, seat)| {
        let worth = &seat.prospects.worth;
        let net = |action| seat.prospects.certain_net(action).map(in_antes);
        let result = showdown.comparison(seat).map(|comparison| match comparison {
            Ordering::Greater => "win",
            Ordering::Equal => "tie",
            Ordering::Less => "lose",
        });
        let undecided = seat.seen.as_ref().filter(|_| showdown.dealer.is_none());
        shown(Row::new().with("seat", number), seat.best)
            .with("result", result)
            .with("net", seat.net.map(in_antes))
            .with("equity", worth.equity().to_f64())
            .with("win", float(&worth.win()))
            .with("tie", float(&worth.tie()))
            .with("ev_play", worth.ev_play().to_f64())
            .with("action", undecided.map(|seen| seen.best_action().to_string()))
            .with("ev_raise", worth.ev_raise().map(|value| value.to_f64()))
            .with("net_raise", net(Action::Raise))
            .with("net_fold", net(Action::Fold))
            .with("played", seat.play.action.to_string())
            .with("ante", seat.play.ante)
            .with("coins", seat.coins().map(in_coins))
            .with("mistake", seat.mistake)
    });
    let dealer = shown(Row::new().with("seat", "dealer"), showdown.dealer);
    Table::new(seats.chain([dealer]))
}

fn rolls_table(replay: &Replay) -> Table {
    let pot_columns = if replay.pot.is_some() { &POT_COLUMNS[..] } else { &[] };
    let mut table = Table::headed(&[&ROLL_COLUMNS, pot_columns].concat());
    let cells = RollCells::new(replay.players, replay.pot);
    for (number, &roll) in (1..).zip(&replay.rolls) {
        cells.write(&Vec::new(), number, roll, &mut table);
    }
    table
}
