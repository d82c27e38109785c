//! Finds the sheets whose dealer's or board's dice were sorted, where the shown ones should have
//! come first. What a seat saw cannot be told from such a sheet, so neither can its mistakes.
//!
//! The evidence is a likelihood ratio. It takes the shown dice as given, since players fold on them
//! and a round in which all fold is not rolled to its end.

use std::collections::BTreeSet;

use super::records::{Records, Round};

/// The chance that sheets in the right order are taken to be sorted in some one way.
const FALSE_ALARMS: f64 = 0.005;

/// The share of rounds that someone who sorts dice is taken to leave as they fell.
const SLIPS: f64 = 0.05;

/// The logarithm of the evidence that the dealer's dice were written highest first, that they were
/// written lowest first, and the same two for the board's.
type Evidence = [f64; 4];

/// The indices of the sorted sheets among the sources.
pub(super) fn sorted_sheets(records: &Records) -> BTreeSet<usize> {
    let mut of_sheets = vec![Evidence::default(); records.sources.len()];
    for round in records.rounds() {
        let sums = of_sheets[round.seats[0].source].iter_mut();
        for (sum, more) in sums.zip(evidence(round, records.rules.die())) {
            *sum += more;
        }
    }
    let enough = -libm::log(FALSE_ALARMS);
    // Among many sheets, one will look sorted by chance. But many short ones show a habit together.
    let enough_alone = enough + libm::log(of_sheets.len() as f64);
    let mut sorted = BTreeSet::new();
    for way in 0..Evidence::default().len() {
        let is_habit = of_sheets.iter().map(|sheet| sheet[way]).sum::<f64>() > enough;
        let needed = if is_habit { 0.0 } else { enough_alone };
        sorted.extend((0..of_sheets.len()).filter(|&at| of_sheets[at][way] > needed));
    }
    sorted
}

fn evidence(round: &Round, sides: u8) -> Evidence {
    let view = round.seats[0].view;
    let dealer = round.dealer.map(|all| weigh(view.dealer(), &all, sides)).unwrap_or_default();
    let board = round.board.map(|all| weigh(view.board(), &all, sides)).unwrap_or_default();
    [dealer[0], dealer[1], board[0], board[1]]
}

/// The evidence that `all` the dice were written highest first, and that they were written lowest
/// first. `shown` is highest first, and `all` is lowest first.
fn weigh(shown: &[u8], all: &[u8], sides: u8) -> [f64; 2] {
    let (Some(&highest), Some(&lowest)) = (shown.first(), shown.last()) else { return [0.0; 2] };
    let hidden = all.len() - shown.len();
    let are_shown = |dice: &[u8]| dice.iter().rev().eq(shown);
    // `faces` is how many faces a hidden die could show without breaking the order.
    let ratio = |is_in_order: bool, faces: u8| {
        let by_chance = libm::pow(f64::from(faces) / f64::from(sides), hidden as f64);
        libm::log(if is_in_order { SLIPS + (1.0 - SLIPS) / by_chance } else { SLIPS })
    };
    [
        ratio(are_shown(&all[hidden..]), lowest),
        ratio(are_shown(&all[..shown.len()]), sides + 1 - highest),
    ]
}
