//! Every *situation*, which is a board and a dealer's hand, with how it leaves the seats.
//!
//! On one board, hands of equal strength form a *tier*. A seat is behind the dealer in the tiers
//! below the dealer's and ahead in those above, so moving the dealer up a tier changes the outcome
//! of only two tiers, and each situation follows from the last in a few steps.

use super::outcome::{Comparison, Outcome};
use super::payout::Payouts;
use super::rules::MAX_SEATS;
use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use super::{Action, Chart};
use crate::game::Net;

/// A count of a seat's rolls, doubled so that a roll-off splits a tie into two whole halves.
pub(super) type Halves = i32;

const BEHIND: [Comparison; 2] = [Comparison::Behind; 2];
const TIED: [Comparison; 2] = [Comparison::TiedAndOutrolled, Comparison::TiedAndOutrolling];
const AHEAD: [Comparison; 2] = [Comparison::Ahead; 2];

#[derive(Clone, Copy, Default)]
struct Tier {
    strength: Strength,
    rolls: u16,
    /// For each chart, how many of those rolls take each action.
    taking: [[u16; Action::COUNT]; MAX_SEATS],
}

pub(super) struct Situations<'a> {
    strengths: &'a StrengthTable,
    charts: Vec<&'a Chart>,
    /// Every different net result of a seat, lowest first.
    pub nets: Vec<Net>,
    /// By action and outcome, the place of its result in `nets`.
    places: [[u8; Outcome::COUNT]; Action::COUNT],
}

impl<'a> Situations<'a> {
    pub(super) fn new(
        strengths: &'a StrengthTable,
        payouts: &Payouts,
        charts: Vec<&'a Chart>,
    ) -> Self {
        let results = |action| Outcome::all().map(move |outcome| payouts.net(action, outcome));
        let mut nets: Vec<Net> = Action::ALL.into_iter().flat_map(results).collect();
        nets.sort_unstable();
        nets.dedup();
        let places = Action::ALL.map(|action| {
            let mut places = [0; Outcome::COUNT];
            for (place, net) in places.iter_mut().zip(results(action)) {
                *place = nets.partition_point(|&lower| lower < net) as u8;
            }
            places
        });
        Self { strengths, charts, nets, places }
    }

    /// Tells `visit` the ways of each situation, and for each chart in turn, how many of a seat's
    /// rolls then get each of [`Self::nets`].
    pub(super) fn for_each(&self, mut visit: impl FnMut(u64, &[Halves])) {
        let mut by_weaker_rolls = vec![Tier::default(); self.strengths.rolls().into()];
        let mut tiers = Vec::new();
        let mut seats = vec![0; self.charts.len() * self.nets.len()];
        for (board_ways, row) in self.strengths.boards() {
            self.sort_into_tiers(row, &mut by_weaker_rolls, &mut tiers);
            // Every payout may change once the dealer qualifies, so the count starts afresh there.
            let first = tiers.partition_point(|tier| tier.strength < self.strengths.qualifying);
            for (qualified, dealers) in [(false, 0..first), (true, first..tiers.len())] {
                if dealers.is_empty() {
                    continue;
                }
                seats.fill(0);
                for (at, tier) in tiers.iter().enumerate() {
                    let standing = if at < dealers.start { BEHIND } else { AHEAD };
                    self.count(&mut seats, tier, qualified, None, standing);
                }
                for dealer in &tiers[dealers] {
                    self.count(&mut seats, dealer, qualified, Some(AHEAD), TIED);
                    visit(board_ways * u64::from(dealer.rolls), &seats);
                    self.count(&mut seats, dealer, qualified, Some(TIED), BEHIND);
                }
            }
        }
    }

    /// Leaves a board's tiers in `tiers`, weakest first. A strength says how many rolls are
    /// weaker, so each hand goes straight to its place in `scratch`, which is left blank again.
    fn sort_into_tiers(&self, row: &[Strength], scratch: &mut [Tier], tiers: &mut Vec<Tier>) {
        for (hand, (&strength, &ways)) in row.iter().zip(&self.strengths.hand_ways).enumerate() {
            let tier = &mut scratch[usize::from(weaker_rolls(strength))];
            tier.strength = strength;
            tier.rolls += ways;
            for (taking, chart) in tier.taking.iter_mut().zip(&self.charts) {
                taking[chart.action(hand) as usize] += ways;
            }
        }
        tiers.clear();
        let mut weaker = 0;
        while let Some(tier) = scratch.get_mut(weaker) {
            weaker += usize::from(tier.rolls);
            tiers.push(*tier);
            *tier = Tier::default();
        }
    }

    /// Counts a tier's rolls as standing `now`, and no longer as they stood `before`.
    #[inline(always)]
    fn count(
        &self,
        seats: &mut [Halves],
        tier: &Tier,
        dealer_qualified: bool,
        before: Option<[Comparison; 2]>,
        now: [Comparison; 2],
    ) {
        let category = category(tier.strength);
        for (chart, taking) in tier.taking[..self.charts.len()].iter().enumerate() {
            let seat = &mut seats[chart * self.nets.len()..];
            for (places, &rolls) in self.places.iter().zip(taking).filter(|(_, rolls)| **rolls > 0)
            {
                let mut add = |comparison, halves| {
                    let outcome = Outcome { category, dealer_qualified, comparison };
                    seat[usize::from(places[outcome.index()])] += halves;
                };
                before.into_iter().flatten().for_each(|half| add(half, -Halves::from(rolls)));
                now.into_iter().for_each(|half| add(half, Halves::from(rolls)));
            }
        }
    }
}
