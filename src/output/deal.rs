//! The output of `deal`: the first rounds as a dealer would call them, and the totals of all. The
//! words are those of `judge`.

use super::document::{Document, Part};
use super::grid::TextGrid;
use super::judge::{effect_in_words, house_result, prizes, shown_dice, takes_the_pot, verdict};
use super::words::{coins, conditions, count, decimal, list, paragraph, signed};
use crate::craps::{CrapsGame, Roll};
use crate::engine::{Runner, Stream};
use crate::game::number::{grouped, spaced};
use crate::game::{Choice, Label, in_coins};
use crate::hand::{Action, BestFive, HandGame, KnownDice, PlainRound, Play};
use crate::scenario::AnyGame;
use crate::study::deal::{Dealing, Totals};
use crate::study::judge::judge_hand;

const ROUNDS_SHOWN: u64 = 20;

/// A longer game of craps is told without its middle.
const ROLLS_SHOWN: usize = 16;

/// Plays the first rounds, and calls each under its number.
pub(crate) fn first_rounds(dealing: &Dealing, runner: &Runner) -> Part {
    let mut part = Part::default();
    dealing.replay(ROUNDS_SHOWN, runner, |index, stream| {
        part.subheading(format!("Round {}", index + 1));
        match &dealing.game {
            AnyGame::Hand(game) => call_hand(&mut part, game, &game.deal(stream), &dealing.antes),
            AnyGame::Craps(game) => call_craps(&mut part, game, stream),
        }
    });
    part
}

pub(crate) fn document(dealing: &Dealing, first_rounds: Part, totals: &Totals) -> Document {
    let Dealing { game, antes, .. } = dealing;
    let (ante, chair) = match game {
        AnyGame::Hand(_) => (None, "Seat"),
        AnyGame::Craps(game) => (Some(game.ante), "Player"),
    };
    let lead = format!("{} over {}.", house_result(totals.take()), count(totals.rounds, "round"));
    let assumed = conditions(&Label { ante, ..game.label() });
    let (mut support, left_out) = (first_rounds, totals.rounds.saturating_sub(ROUNDS_SHOWN));
    if left_out > 0 {
        support.text(format!("Left out: {}, which --format csv gives.", count(left_out, "round")));
    }
    let chairs = (1..).zip(antes.iter().copied().zip(totals.nets.iter().copied()));
    support.subheading("Totals").grid(
        TextGrid::of(chairs)
            .left("", |(number, _)| format!("{chair} {number}"))
            .right("Ante", |(_, (ante, _))| grouped(ante))
            .right("Net, in coins", |(_, (_, net))| signed(decimal(in_coins(net), 6))),
    );
    Document { support, may_run_long: true, ..Document::new(lead, assumed) }
}

fn call_hand(part: &mut Part, game: &HandGame, round: &PlainRound, antes: &[u64]) {
    let (mut plays, mut roll_offs) = (Vec::new(), Vec::new());
    for (seat, &ante) in round.seats.iter().zip(antes) {
        plays.push(Play { ante, dice: seat.dice, action: seat.action });
        roll_offs.extend(seat.roll_off(&game.rules));
    }
    let known = KnownDice { dealer: round.dealer.into(), board: round.board.into() };
    let showdown = judge_hand(game, &plays, known, &roll_offs).expect("it was dealt by the rules");
    let hand = |best: Option<BestFive>| {
        let best = best.expect("all the dice are rolled");
        format!("{} ({})", best.rank.category.name(), spaced(&best.dice))
    };

    let shown = showdown.seats[0].seen.as_ref().map(shown_dice).filter(|dice| !dice.is_empty());
    part.text(paragraph([
        shown.map(|dice| format!("The seats first see {}.", list(&dice))),
        Some(format!("The board is {}.", spaced(&round.board))),
        Some(format!("The dealer rolls {}, for {}.", spaced(&round.dealer), hand(showdown.dealer))),
    ]));
    let mut calls = Vec::new();
    for ((number, seat), dealt) in (1..).zip(&showdown.seats).zip(&round.seats) {
        let Play { ante, dice, action } = seat.play;
        let mut call = format!("Seat {number} rolls {} and {action}s", spaced(&dice));
        if let Some(verdict) = verdict(&showdown, seat).filter(|_| action != Action::Fold) {
            call += &format!(", for {}. It {verdict}", hand(seat.best));
        }
        // A side bet counts only if the rules have every seat make it.
        let has_side_bet = game.rules.side_bet > 0;
        if let Some(prizes) = seat.best.and_then(|best| prizes(&game.rules, best, has_side_bet)) {
            call += &format!(". Its {prizes}");
        }
        let net = in_coins(i128::from(dealt.net) * i128::from(ante));
        calls.push(format!("{call}: net {}.", signed(coins(net))));
    }
    part.bullets(calls);
}

fn call_craps(part: &mut Part, game: &CrapsGame, stream: &mut Stream) {
    let mut rolls = Vec::new();
    game.deal(stream, |roll| rolls.push(roll));
    let call = |Roll { player, total, effect, .. }: &Roll| {
        format!("Player {player} rolls {total} and {}.", effect_in_words(*effect))
    };
    let Some((last, earlier)) = rolls.split_last() else { return };
    let mut calls: Vec<_> = earlier.iter().take(ROLLS_SHOWN).map(call).collect();
    if earlier.len() > ROLLS_SHOWN {
        let left_out = count((earlier.len() - ROLLS_SHOWN) as u64, "roll");
        calls.push(format!("Play goes on for {left_out}."));
    }
    calls.push(call(last));
    let net = signed(coins(in_coins(game.plain_cut().winnings().into())));
    part.text(format!("{}\n{}", calls.join(" "), takes_the_pot(*last, &net).unwrap_or_default()));
}
