//! What each action stakes, and what it is paid in each outcome.
//!
//! The exact and fast routes share this code. The plain route settles with code of its own.

use super::outcome::{Action, Category, Comparison, Outcome, OutcomeCounts};
use super::rules::{Rules, Ties};
use super::showdowns::PositionCounts;
use crate::game::{ANTE, Net};

/// How a wager ends for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WagerResult {
    Win,
    /// The dealer does not qualify, so the ante wins and the play wager is returned.
    Concede,
    Push,
    Lose,
    Fold,
}

impl WagerResult {
    /// The result of the ante, together with the wager that `action` adds to it.
    pub(super) fn of(action: Action, outcome: Outcome, rules: &Rules) -> Self {
        match (outcome.comparison, rules.ties) {
            _ if action == Action::Fold => Self::Fold,
            _ if !outcome.dealer_qualified => Self::Concede,
            (Comparison::Ahead, _) => Self::Win,
            (Comparison::Behind, _) => Self::Lose,
            (_, Ties::Push) => Self::Push,
            (_, Ties::Player) | (Comparison::TiedWonRollOff, Ties::RollOff) => Self::Win,
            (_, Ties::Dealer) | (Comparison::TiedLostRollOff, Ties::RollOff) => Self::Lose,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Concede => "concede",
            Self::Push => "push",
            Self::Lose => "lose",
            Self::Fold => "fold",
        }
    }
}

/// A seat's stake for each action, and its net result for each action and outcome. Both include the
/// side bet.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Payouts {
    stakes: [u64; Action::COUNT],
    nets: [[Net; Outcome::COUNT]; Action::COUNT],
    /// For each category, the part of the net result that comes from the side bet.
    side: [Net; Category::COUNT],
    /// Whether the rules have a raise. If they do not, a raise is staked and paid like a play, so
    /// best play never prefers it.
    pub may_raise: bool,
    has_side_bet: bool,
}

impl Payouts {
    pub(super) fn new(rules: &Rules) -> Self {
        let side = rules.side.map(|odds| Net::from(rules.side_bet) * side_net(odds));
        let mut nets = [[0; Outcome::COUNT]; Action::COUNT];
        for action in Action::ALL {
            for outcome in Outcome::all() {
                nets[action as usize][outcome.index()] =
                    ante_net(action, outcome, rules) + side[outcome.category as usize];
            }
        }
        let stakes = Action::ALL.map(|action| 1 + wager(action, rules) + u64::from(rules.side_bet));
        Self { stakes, nets, side, may_raise: rules.may_raise(), has_side_bet: rules.side_bet > 0 }
    }

    /// The net results of one ante on the side bet, and of nothing else.
    pub(super) fn of_side_bet(rules: &Rules) -> Self {
        let side = rules.side.map(side_net);
        let nets = std::array::from_fn(|at| side[at / usize::from(Outcome::PER_CATEGORY)]);
        Self { stakes: [1; _], nets: [nets; _], side, may_raise: false, has_side_bet: true }
    }

    /// Takes each category's payouts from its entry in `sources`, which differ only in prizes.
    pub(super) fn by_category(sources: [&Self; Category::COUNT]) -> Self {
        const OUTCOMES: usize = Outcome::PER_CATEGORY as usize;
        let mut mixed = sources[0].clone();
        for (category, source) in sources.into_iter().enumerate() {
            mixed.side[category] = source.side[category];
            for (ours, theirs) in mixed.nets.iter_mut().zip(&source.nets) {
                ours.as_chunks_mut::<OUTCOMES>().0[category] = theirs.as_chunks().0[category];
            }
        }
        mixed
    }

    /// The antes that `action` puts on the table, the ante and side bet included.
    pub(super) fn stake(&self, action: Action) -> u64 {
        self.stakes[action as usize]
    }

    #[inline]
    pub(super) fn net(&self, action: Action, outcome: Outcome) -> Net {
        self.nets[action as usize][outcome.index()]
    }

    /// The net result of `action` in each outcome, paired with that outcome's entry in `counts`.
    pub(super) fn weighted<'a>(
        &'a self,
        action: Action,
        counts: &'a OutcomeCounts,
    ) -> impl Iterator<Item = (Net, u64)> + Clone {
        self.nets[action as usize].iter().copied().zip(counts.0.iter().copied())
    }

    /// Like [`Self::weighted`], but without the side bet, which no action changes.
    pub(super) fn weighted_without_side<'a>(
        &'a self,
        action: Action,
        counts: &'a OutcomeCounts,
    ) -> impl Iterator<Item = (Net, u64)> + Clone {
        let side = |index: usize| self.side[index / usize::from(Outcome::PER_CATEGORY)];
        self.weighted(action, counts)
            .enumerate()
            .map(move |(at, (net, count))| (net - side(at), count))
    }

    /// The net result of each action, summed over all the showdowns of one position.
    #[inline]
    pub(super) fn totals(&self, counts: PositionCounts) -> [i128; Action::COUNT] {
        let total = |action: Action| {
            let nets = &self.nets[action as usize];
            // Counts stay far below 2^63, and two signed 64-bit numbers multiply in one instruction.
            let term =
                |(at, count): (usize, u64)| i128::from(nets[at]) * i128::from(count.cast_signed());
            counts.each().map(term).sum()
        };
        // A sweep calls this for every position under every rule set, so it skips what it can.
        let play = total(Action::Play);
        let raise = if self.may_raise { total(Action::Raise) } else { play };
        let antes = -i128::from(ANTE) * i128::from(counts.totals.all.cast_signed());
        [play, raise, if self.has_side_bet { total(Action::Fold) } else { antes }]
    }

    /// Adds `extra` to one entry, so that a test can plant a fault or a payout that no rule makes.
    #[cfg(test)]
    pub(super) fn add(&mut self, action: Action, outcome: Outcome, extra: Net) {
        self.nets[action as usize][outcome.index()] += extra;
    }
}

/// The antes that `action` stakes on top of the ante.
pub(super) fn wager(action: Action, rules: &Rules) -> u64 {
    match action {
        Action::Play => rules.play_wager.into(),
        Action::Raise => rules.raise_wager.max(rules.play_wager).into(),
        Action::Fold => 0,
    }
}

/// The net result of the ante, the wager that `action` adds, and any bonus. It leaves out the side
/// bet.
pub(super) fn ante_net(action: Action, outcome: Outcome, rules: &Rules) -> Net {
    let after_commission = |winnings: Net| winnings - rules.commission.of(winnings);
    let (wager, category) = (ANTE * wager(action, rules) as Net, outcome.category as usize);
    let showdown = match WagerResult::of(action, outcome, rules) {
        WagerResult::Fold => return -ANTE,
        WagerResult::Win => after_commission(ANTE + wager / 100 * Net::from(rules.pays[category])),
        WagerResult::Concede => after_commission(ANTE),
        WagerResult::Push => 0,
        WagerResult::Lose => -(ANTE + wager),
    };
    showdown + ANTE / 100 * Net::from(rules.bonus[category])
}

/// The net result of a side bet of one ante, where `odds` is in hundredths and 0 is a loss.
pub(super) fn side_net(odds: u32) -> Net {
    if odds == 0 { -ANTE } else { ANTE / 100 * Net::from(odds) }
}

/// For each category, the net result of a side bet of one ante, and how often `counts` has that
/// category.
pub(super) fn side_results(rules: &Rules, counts: &OutcomeCounts) -> Vec<(Net, u64)> {
    let result = |it: Category| (side_net(rules.side[it as usize]), counts.in_category(it));
    Category::all().map(result).collect()
}
