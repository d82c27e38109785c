//! The rounds that two sheets of hands share, and the hands that a sheet shares with a log.
//!
//! Labels alone cannot tell, since every night may start from round 1. Nor can dice alone, since a
//! lone folded hand comes again every few dozen rounds.

use rustc_hash::FxHashMap;

use super::alignment::common_roll;
use crate::error::{Result, quoted, refuse};
use crate::study::audit::records::{Round, SettledSeat, Source};
use crate::study::audit::roster::Player;

/// Rounds under other labels are taken for the same if chance would give them less often than this.
const FALSE_MATCHES: f64 = 1e-6;

/// A round that two sheets have, by its place in each.
pub(super) struct Shared {
    pub earlier: usize,
    pub new: usize,
    /// Whether the earlier sheet says all that the new one does. If not, the new one says more.
    pub earlier_is_whole: bool,
}

/// Refuses sheets that have the same round, but do not agree on it.
pub(super) fn shared_rounds(earlier: &Source, new: &Source, sides: u8) -> Result<Vec<Shared>> {
    let (theirs, ours) = (&earlier.rounds, &new.rounds);
    let mut places = by_label(theirs, ours, sides);
    if places.is_empty() {
        places = by_dice(theirs, ours, sides);
    }
    let shared = |(at, own): (usize, usize)| {
        let earlier_is_whole = includes(&theirs[at], &ours[own]);
        if !earlier_is_whole && !includes(&ours[own], &theirs[at]) {
            refuse!(
                "{} and {} hold some of the same rounds, but differ in round {}, on lines {} and {}; \
                 make them agree, or leave one out",
                earlier.title(),
                new.title(),
                quoted(&ours[own].label),
                theirs[at].seats[0].line,
                ours[own].seats[0].line
            );
        }
        Ok(Shared { earlier: at, new: own, earlier_is_whole })
    };
    places.into_iter().map(shared).collect()
}

/// The rounds that have the same label, if the sheets number one night alike: most of those rounds
/// have the same dice. Failing that, any whose dice are too many to be the same by chance.
fn by_label(theirs: &[Round], ours: &[Round], sides: u8) -> Vec<(usize, usize)> {
    let labels: FxHashMap<_, _> =
        theirs.iter().map(|it| it.label.to_lowercase()).zip(0..).collect();
    let place =
        |(own, round): (usize, &Round)| Some((*labels.get(&round.label.to_lowercase())?, own));
    let mut places: Vec<(usize, usize)> = ours.iter().enumerate().filter_map(place).collect();
    let has_same_dice = |&(at, own): &(usize, usize)| match (&theirs[at], &ours[own]) {
        (one, other) if one.board.is_some() && other.board.is_some() => {
            (one.board, one.dealer) == (other.board, other.dealer)
        }
        (one, other) => {
            let (one, other) = (hands(one), hands(other));
            one.iter().all(|it| other.contains(it)) || other.iter().all(|it| one.contains(it))
        }
    };
    let labelled_alike = places.len();
    if 2 * places.iter().filter(|it| has_same_dice(it)).count() <= labelled_alike {
        places.retain(|&(at, own)| {
            dice(&theirs[at]) == dice(&ours[own])
                && chance_again(&ours[own], sides) * (labelled_alike as f64) < FALSE_MATCHES
        });
    }
    places
}

/// Runs of rounds that are the same in all but their labels, as when a copy was numbered afresh.
fn by_dice(theirs: &[Round], ours: &[Round], sides: u8) -> Vec<(usize, usize)> {
    // Dice that come twice in one sheet mark no place in it.
    let mut places = FxHashMap::default();
    for (at, round) in theirs.iter().enumerate() {
        places.entry(dice(round)).and_modify(|place| *place = None).or_insert(Some(at));
    }
    let is_same = |at: usize, own: usize| {
        theirs.get(at).zip(ours.get(own)).is_some_and(|(a, b)| includes(a, b) || includes(b, a))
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
        if is_same(at, own) && chance * ((theirs.len() * ours.len()) as f64) < FALSE_MATCHES {
            found.extend((at - before..).zip(run));
            done = own + after + 1;
        }
        own = done.max(own + 1);
    }
    found
}

/// At least the chance that a round's dice all come up again.
fn chance_again(round: &Round, sides: u8) -> f64 {
    let sides = f64::from(sides);
    // Two dice can fall in 2 orders, and five in 120.
    let (of_hand, of_board) = (2.0 / (sides * sides), 120.0 / libm::pow(sides, 5.0));
    let hands = round.seats.len() + usize::from(round.dealer.is_some());
    libm::pow(of_hand, hands as f64) * round.board.map_or(1.0, |_| of_board)
}

type Hand = (Player, u8, u8);

fn hand(seat: &SettledSeat) -> Hand {
    let [one, other] = seat.play.dice;
    (seat.player, one.min(other), one.max(other))
}

fn hands(round: &Round) -> Vec<Hand> {
    let mut hands: Vec<_> = round.seats.iter().map(hand).collect();
    hands.sort_unstable();
    hands
}

fn dice(round: &Round) -> (Option<[u8; 2]>, Option<[u8; 5]>, Vec<Hand>) {
    (round.dealer, round.board, hands(round))
}

/// Whether the `whole` round says all that a `part` does, and nothing else of the same things.
fn includes(whole: &Round, part: &Round) -> bool {
    let terms = |seat: &SettledSeat| (hand(seat), seat.play.ante, seat.play.action, seat.net);
    let is_in_whole = |seat: &SettledSeat| {
        let is_it = |it: &SettledSeat| {
            terms(it) == terms(seat) && seat.paid.is_none_or(|_| it.paid == seat.paid)
        };
        whole.seats.iter().any(is_it)
    };
    part.dealer.is_none_or(|_| whole.dealer == part.dealer)
        && part.board.is_none_or(|_| whole.board == part.board)
        && part.seats.iter().all(is_in_whole)
}

/// Whether some player's hands on a `sheet` are their rolls in a `log` too.
pub(super) fn is_in_log(sheet: &Source, log: &Source, sides: u8) -> bool {
    let mut faces: FxHashMap<Player, [Vec<u32>; 2]> = FxHashMap::default();
    for seat in sheet.rounds.iter().flat_map(|round| &round.seats) {
        faces.entry(seat.player).or_default()[0].extend(seat.play.dice.map(u32::from));
    }
    for ((player, die), rolled) in log.log.messages.iter().map(|it| log.log.throw(it.throw)) {
        if let Some([_, in_log]) = faces.get_mut(&player).filter(|_| die == sides) {
            in_log.extend(rolled.iter().map(|&face| face as u32));
        }
    }
    faces.values().any(|[written, logged]| common_roll(written, logged, |_| (0, sides)).is_some())
}
