//! Finds the rounds that two sheets of hands share.
//!
//! Labels alone cannot identify a round, since every night may start from round 1. Nor can dice
//! alone, since a round with a single folded hand recurs by chance every few dozen rounds.

use rustc_hash::FxHashMap;

use crate::error::{Result, quoted, refuse};
use crate::hand::MAX_SEATS;
use crate::study::audit::records::{Round, SettledSeat, Source};
use crate::study::audit::roster::PlayerId;

/// Rounds are matched by their dice, whatever their labels, if a coincidence is less likely than
/// this.
const FALSE_MATCHES: f64 = 1e-6;

/// How many rounds, on each side of a round known to be shared, are searched for further matches.
const MAX_GAP: usize = 10;

/// A round that two sheets share, with its index in each.
pub(super) struct SharedRound {
    pub earlier: usize,
    pub new: usize,
    /// The round with everything that either sheet records of it.
    pub whole: Round,
}

/// The rounds that `earlier` and `new` share. Fails if the sheets disagree about one of them.
pub(super) fn shared_rounds(earlier: &Source, new: &Source, sides: u8) -> Result<Vec<SharedRound>> {
    let (theirs, ours) = (&earlier.rounds, &new.rounds);
    let runs = by_dice(theirs, ours, sides);
    let is_renumbered =
        runs.iter().any(|&(at, own)| !theirs[at].label.eq_ignore_ascii_case(&ours[own].label));
    let labelled = if is_renumbered { None } else { by_label(theirs, ours) };
    let places = labelled.unwrap_or_else(|| with_gaps_filled(&runs, theirs, ours));
    let shared = |(at, own): (usize, usize)| match joined(&theirs[at], &ours[own]) {
        Some(whole) => Ok(SharedRound { earlier: at, new: own, whole }),
        None => refuse!(
            "{} and {} hold some of the same rounds, but differ in round {}, on lines {} and {}; \
             make them agree, or leave one out",
            earlier.origin,
            new.origin,
            quoted(&ours[own].label),
            theirs[at].seats[0].line,
            ours[own].seats[0].line
        ),
    };
    places.into_iter().map(shared).collect()
}

/// The indices of the rounds with equal labels, if most of those also have the same dice, which
/// shows that the sheets number one night alike.
fn by_label(theirs: &[Round], ours: &[Round]) -> Option<Vec<(usize, usize)>> {
    let labels: FxHashMap<_, _> =
        theirs.iter().map(|it| it.label.to_lowercase()).zip(0..).collect();
    let place =
        |(own, round): (usize, &Round)| Some((*labels.get(&round.label.to_lowercase())?, own));
    let places: Vec<(usize, usize)> = ours.iter().enumerate().filter_map(place).collect();
    let alike = places.iter().filter(|&&(at, own)| have_same_dice(&theirs[at], &ours[own])).count();
    (2 * alike > places.len()).then_some(places)
}

/// Whether two rounds have the same board and dealer or, where a board is lacking, the same hands.
fn have_same_dice(one: &Round, other: &Round) -> bool {
    if one.board.is_some() && other.board.is_some() {
        return (one.board, one.dealer) == (other.board, other.dealer);
    }
    let (one, other) = (hands(one), hands(other));
    one.iter().all(|it| other.contains(it)) || other.iter().all(|it| one.contains(it))
}

/// Extends `runs` with nearby rounds that have the same dice, though those would prove too little
/// alone. Such rounds are left over where each sheet lacks a round or two.
fn with_gaps_filled(
    runs: &[(usize, usize)],
    theirs: &[Round],
    ours: &[Round],
) -> Vec<(usize, usize)> {
    let (mut is_shared, mut places) = (vec![false; theirs.len()], vec![None; ours.len()]);
    for &(at, own) in runs {
        (is_shared[at], places[own]) = (true, Some(at));
    }
    let (forward, backward) =
        ((0..ours.len()).collect::<Vec<_>>(), (0..ours.len()).rev().collect());
    for (order, step) in [(forward, 1), (backward, -1)] {
        let mut last: Option<(usize, usize)> = None;
        for own in order {
            let near = last.filter(|&(_, from)| from.abs_diff(own) <= MAX_GAP).into_iter();
            let mut gap = near.flat_map(|(from, _)| {
                let after =
                    (1..=MAX_GAP as isize).map_while(move |by| from.checked_add_signed(by * step));
                after.take_while(|&at| is_shared.get(at) == Some(&false))
            });
            let found =
                places[own].or_else(|| gap.find(|&at| have_same_dice(&theirs[at], &ours[own])));
            if let Some(at) = found {
                (is_shared[at], places[own], last) = (true, Some(at), Some((at, own)));
            }
        }
    }
    places.into_iter().enumerate().filter_map(|(own, at)| Some((at?, own))).collect()
}

/// The indices of the rounds in runs that are equal whatever their labels, and too long to be equal
/// by chance.
fn by_dice(theirs: &[Round], ours: &[Round], sides: u8) -> Vec<(usize, usize)> {
    // Dice that occur twice in one sheet cannot identify a round in it.
    let mut places = FxHashMap::default();
    for (at, round) in theirs.iter().enumerate() {
        places.entry(dice(round)).and_modify(|place| *place = None).or_insert(Some(at));
    }
    let is_same = |at: usize, own: usize| {
        theirs
            .get(at)
            .zip(ours.get(own))
            .is_some_and(|(a, b)| dice(a) == dice(b) && joined(a, b).is_some())
    };
    let (mut found, mut own, mut done) = (Vec::new(), 0, 0);
    while let Some(round) = ours.get(own) {
        let Some(&Some(at)) = places.get(&dice(round)) else {
            own += 1;
            continue;
        };
        let before =
            (1..=at.min(own - done)).take_while(|back| is_same(at - back, own - back)).count();
        let after = (1..).take_while(|on| is_same(at + on, own + on)).count();
        let run = own - before..=own + after;
        let chance: f64 =
            ours[run.clone()].iter().map(|round| chance_again(round, sides)).product();
        // A single small round may have been copied as a template for the next sheet.
        let is_significant =
            before + after > 0 || round.seats.len() > 2 || round.label == theirs[at].label;
        if is_same(at, own)
            && is_significant
            && chance * ((theirs.len() * ours.len()) as f64) < FALSE_MATCHES
        {
            found.extend((at - before..).zip(run));
            done = own + after + 1;
        }
        own = done.max(own + 1);
    }
    found
}

/// An upper bound on the probability that all the dice of `round` come up again.
fn chance_again(round: &Round, sides: u8) -> f64 {
    let sides = f64::from(sides);
    // Two dice can fall in 2 orders, and five in 120.
    let (of_hand, of_board) = (2.0 / (sides * sides), 120.0 / libm::pow(sides, 5.0));
    let hands = round.seats.len() + usize::from(round.dealer.is_some());
    libm::pow(of_hand, hands as f64) * round.board.map_or(1.0, |_| of_board)
}

/// A player, with their lower and higher die.
type SeatDice = (PlayerId, u8, u8);

pub(super) fn hand(seat: &SettledSeat) -> SeatDice {
    let [one, other] = seat.play.dice;
    (seat.player, one.min(other), one.max(other))
}

fn hands(round: &Round) -> Vec<SeatDice> {
    let mut hands: Vec<_> = round.seats.iter().map(hand).collect();
    hands.sort_unstable();
    hands
}

pub(super) fn dice(round: &Round) -> (Option<[u8; 2]>, Option<[u8; 5]>, Vec<SeatDice>) {
    (round.dealer, round.board, hands(round))
}

/// Combines two copies of a round, each of which may lack seats, payments or dice. Returns `None`
/// if they contradict each other.
fn joined(one: &Round, other: &Round) -> Option<Round> {
    fn either<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<Option<T>> {
        (one.is_none() || other.is_none() || one == other).then(|| one.or(other))
    }
    let terms =
        |seat: &SettledSeat| (hand(seat), seat.play.ante, seat.play.action, seat.view, seat.net);
    let mut seats = one.seats.clone();
    for seat in &other.seats {
        match seats.iter_mut().find(|it| it.player == seat.player) {
            Some(known) if terms(known) != terms(seat) => return None,
            Some(known) if either(known.paid, seat.paid)? != known.paid => *known = *seat,
            Some(_) => {}
            None => seats.push(*seat),
        }
    }
    let (dealer, board) = (either(one.dealer, other.dealer)?, either(one.board, other.board)?);
    (seats.len() <= MAX_SEATS).then(|| Round { label: one.label.clone(), dealer, board, seats })
}
