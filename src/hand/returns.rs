//! What each of seat 1's wagers returns, hand by hand.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::figures::share;
use super::outcome::{Outcome, OutcomeCounts};
use super::payout::{Verdict, ante_net, side_net, wager};
use super::tally::{SeatTally, by_action};
use super::{Action, Category, HandGame};
use crate::game::{Net, Returns, UNIT};
use crate::stats::{Figure, Ratio, ratio};

/// One wager taken alone: the ante with all that rides on it, or one coin of side bet.
#[derive(Clone)]
pub(crate) struct WagerOdds {
    /// Highest category first.
    pub lines: Vec<LineOdds>,
    pub returns: Returns,
}

/// One way for a wager to end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub category: Category,
    pub verdict: Verdict,
    /// For a wager that it bears on.
    pub action: Option<Action>,
    pub net: Net,
    staked: u64,
}

#[derive(Clone)]
pub(crate) struct LineOdds {
    pub line: Line,
    pub probability: Figure,
    pub contribution: Figure,
}

impl WagerOdds {
    /// What rounds that end with this category add to the player's expected result.
    pub(crate) fn contribution(&self, category: Category) -> Ratio {
        let lines = self.lines.iter().filter(|odds| odds.line.category == category);
        lines.fold(Ratio::ZERO, |sum, odds| sum + &odds.contribution.counted().0)
    }
}

pub(super) fn ante(game: &HandGame, seat: Option<&SeatTally>) -> WagerOdds {
    let rules = &game.rules;
    odds(game, seat, |action, outcome| Line {
        category: outcome.category,
        verdict: Verdict::of(action, outcome, rules),
        action: Some(action),
        net: ante_net(action, outcome, rules),
        staked: 1 + wager(action, rules),
    })
}

pub(super) fn side(game: &HandGame, seat: Option<&SeatTally>) -> WagerOdds {
    odds(game, seat, |_, Outcome { category, .. }| {
        let net = side_net(game.rules.side[category as usize]);
        let verdict = if net > 0 { Verdict::Win } else { Verdict::Lose };
        Line { category, verdict, action: None, net, staked: 1 }
    })
}

type Counts = BTreeMap<Line, u64>;

fn odds(
    game: &HandGame,
    seat: Option<&SeatTally>,
    settle: impl Fn(Action, Outcome) -> Line,
) -> WagerOdds {
    let count = |showdowns: &[OutcomeCounts]| {
        let mut lines = Counts::new();
        for (action, counts) in Action::ALL.into_iter().zip(by_action(showdowns, &game.charts[0])) {
            for (outcome, count) in Outcome::all().zip(counts.0).filter(|&(_, count)| count > 0) {
                *lines.entry(settle(action, outcome)).or_default() += count;
            }
        }
        lines
    };
    let (exact, sample) = (count(&game.showdowns), seat.map(|seat| count(&seat.showdowns)));
    let line_odds = |&line: &Line| {
        let times = |counts: &Counts| counts.get(&line).copied().unwrap_or(0);
        // These only regroup the showdowns and payouts, which are checked where they are listed.
        let probability = share(&exact, sample.as_ref(), times, total).unchecked();
        LineOdds { line, contribution: probability.scaled(&ratio(line.net, UNIT)), probability }
    };
    let mut lines: Vec<_> = exact.keys().map(line_odds).collect();
    lines.sort_by_key(|odds| Reverse(odds.line.category));
    WagerOdds { lines, returns: returns(&exact) }
}

fn total(counts: &Counts) -> u64 {
    counts.values().sum()
}

fn returns(ways: &Counts) -> Returns {
    let mut nets: BTreeMap<Net, u64> = BTreeMap::new();
    ways.iter().for_each(|(line, ways)| *nets.entry(line.net).or_default() += ways);
    let share = |part: u64| ratio(part, total(ways));
    Returns {
        chances: nets.into_iter().map(|(net, ways)| (net, share(ways))).collect(),
        staked: share(ways.iter().map(|(line, ways)| line.staked * ways).sum()),
    }
}
