//! A table of Common Man's Hand with its rules and strategies fixed. This is where the [`Game`] and
//! [`Money`] traits call on the three routes.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::exact::joint::{JointDistribution, Situations, WholeTable};
use super::exact::strength::StrengthTable;
use super::exact::{ShowdownCache, Showdowns, count_showdowns};
use super::fast::{HandKernel, RoundBlock};
use super::multiset::{self, hand_index};
use super::odds::HandOdds;
use super::odds::figures::{self, SolvedTable};
use super::outcome::{Action, Chart, OutcomeCounts};
use super::payout::{Payouts, side_results};
use super::rules::Rules;
use super::strategy::{SharedStrategy, StartingHand, chart_of};
use super::tally::{HandTally, Settlements};
use super::{cross_check, plain};
use crate::engine::{Batch, Die, Engine, Plan, Runner};
use crate::error::Result;
use crate::game::{
    AnteLimits, Game, Headline, Label, MainMetric, MeanAndVariance, Money, Net, NetChances, Party,
    PlayBlock, Returns, RuleSet, SideBet, Skill, UNIT,
};
use crate::stats::{Check, Moments, Ratio, float, ratio};

/// A table whose showdowns have been counted, and whose strategies have been turned into charts.
pub(crate) struct HandGame {
    pub(crate) rules: Rules,
    pub(super) payouts: Payouts,
    pub(super) showdowns: Arc<Showdowns>,
    /// Every starting hand, in the order of [`hand_index`].
    pub(crate) hands: Vec<StartingHand>,
    strategies: Vec<SharedStrategy>,
    /// One chart for each seat.
    pub(super) charts: Vec<Chart>,
    /// Built on first use. Cached showdowns often answer everything that is asked.
    pub(super) strengths: OnceLock<StrengthTable>,
    table_spread: OnceLock<MeanAndVariance>,
}

impl HandGame {
    /// Seats one player for each of `strategies`. Fails if a strategy refuses these rules.
    pub(crate) fn new(
        rules: Rules,
        strategies: Vec<SharedStrategy>,
        cache: &ShowdownCache,
    ) -> Result<Self> {
        let (strengths, sides) = (OnceLock::new(), rules.showdown.sides);
        let showdowns = cache.get(rules.showdown, || {
            count_showdowns(strengths.get_or_init(|| StrengthTable::new(&rules.showdown)))
        });
        let payouts = Payouts::new(&rules);
        let hands: Vec<_> = (multiset::all(sides).zip(showdowns.iter()))
            .map(|(dice, counts)| StartingHand::new(multiset::faces(dice), sides, counts, &payouts))
            .collect();
        let charts = strategies.iter().map(|it| chart_of(&**it, &hands)).collect::<Result<_>>()?;
        let table_spread = OnceLock::new();
        Ok(Self { rules, payouts, showdowns, hands, strategies, charts, strengths, table_spread })
    }

    /// The starting hand with these `dice`, whose faces count from 1 and may be in either order.
    pub(crate) fn starting_hand(&self, dice: [u8; 2]) -> &StartingHand {
        &self.hands[self.starting_hand_index(dice)]
    }

    /// The index of the starting hand with these `dice`, in `hands` and in every chart.
    pub(crate) fn starting_hand_index(&self, dice: [u8; 2]) -> usize {
        let [one, other] = dice.map(|face| u16::from(face) - 1);
        hand_index(one, other).into()
    }

    pub(super) fn strengths(&self) -> &StrengthTable {
        self.strengths.get_or_init(|| StrengthTable::new(&self.rules.showdown))
    }

    /// The exact number of ways to each action and net result, for a seat that follows `chart`.
    pub(super) fn settlements(&self, chart: &Chart) -> Settlements {
        Settlements::new(&self.showdowns, chart, &self.payouts)
    }

    /// The first seat that follows each distinct chart.
    fn distinct_charts(&self) -> impl Iterator<Item = usize> {
        (0..self.charts.len()).filter(|&seat| !self.charts[..seat].contains(&self.charts[seat]))
    }

    fn skill(&self) -> Skill {
        let best: Chart = self.hands.iter().map(StartingHand::best_action).collect();
        let mean = |chart| StartingHand::mean_net(self.hands.iter().zip(Chart::actions(chart)));
        let seats = || self.distinct_charts().map(|seat| (seat, &self.charts[seat]));
        let folding = seats().filter(|(_, chart)| chart.actions().all(|it| it == Action::Fold));
        let best_mean = mean(&best);
        Skill {
            is_best: seats().all(|(_, chart)| *chart == best || mean(chart) == best_mean),
            best_play_edge: -best_mean,
            always_folding: folding.map(|(seat, _)| self.strategies[seat].name()).collect(),
            side_bet: self.rules.offers_side_bet().then(|| self.side_bet()),
        }
    }

    fn side_bet(&self) -> SideBet {
        let results = side_results(&self.rules, &OutcomeCounts::sum(self.showdowns.iter()));
        SideBet { antes: self.rules.side_bet, edge: -Moments::of(results).mean(UNIT) }
    }

    /// Prepares to count all the seats together, with one of `antes` for each seat.
    fn whole_table(&self, antes: &[u64]) -> WholeTable<'_> {
        let charts: Vec<_> = self.distinct_charts().map(|seat| &self.charts[seat]).collect();
        let place = |chart| charts.iter().position(|&it| it == chart).expect("each is listed");
        let mut seats: Vec<_> = self.charts.iter().map(place).zip(antes.iter().copied()).collect();
        seats.sort_unstable();
        WholeTable {
            situations: Situations { strengths: self.strengths(), charts },
            sides: self.rules.showdown.sides,
            payouts: &self.payouts,
            seats,
        }
    }

    /// The joint distribution of the seats' results, or `None` if it is too large. It serves for
    /// any antes, and numbers the charts in the order of [`Self::distinct_charts`].
    pub(crate) fn joint_distribution(&self) -> Option<JointDistribution> {
        self.whole_table(&self.even_antes()).distribution()
    }

    /// The mean and variance of the seats' summed net result in one round, with one of `antes` for
    /// each seat.
    fn spread_at(&self, antes: &[u64]) -> MeanAndVariance {
        let (mut mean, mut square) = (Ratio::ZERO, Ratio::ZERO);
        for (chart, &ante) in self.charts.iter().zip(antes) {
            let (seat, ante) = (self.settlements(chart).moments(), Ratio::from(ante));
            mean += seat.mean(UNIT) * &ante;
            square += seat.mean_square(UNIT) * ante.sqr();
        }
        if self.charts.len() > 1 {
            square += self.whole_table(antes).cross_products();
        }
        MeanAndVariance { variance: square - mean.sqr(), mean }
    }

    /// [`Self::spread_at`] with an ante of 1 for every seat. It is computed only once.
    pub(super) fn table_spread(&self) -> &MeanAndVariance {
        self.table_spread.get_or_init(|| self.spread_at(&self.even_antes()))
    }

    /// The distribution of one round's net result, for a seat that follows `chart`.
    pub(super) fn returns_of(&self, chart: &Chart) -> Returns {
        let settled = self.settlements(chart);
        let share = |ways| ratio(ways, settled.total());
        Returns {
            chances: settled.nets().into_iter().map(|(net, ways)| (net, share(ways))).collect(),
            staked: share(settled.staked(&self.payouts)),
        }
    }
}

impl Game for HandGame {
    type Tally = HandTally;
    type Odds = HandOdds;

    fn label(&self) -> Label {
        Label {
            book: Rules::BOOK,
            rules: self.rules.changes(),
            players: self.charts.len(),
            ante: None,
            strategies: self.strategies.iter().map(|strategy| strategy.name()).collect(),
            skill: Some(self.skill()),
        }
    }

    fn headline(&self) -> Headline {
        let first = self.settlements(&self.charts[0]);
        let moments = first.moments();
        let others =
            self.charts[1..].iter().map(|chart| self.settlements(chart).moments().mean(UNIT));
        Headline {
            house_edge: -others.fold(moments.mean(UNIT), |sum, mean| sum + mean)
                / Ratio::from(self.charts.len()),
            fold_rate: Some(ratio(first.folds(), first.total())),
            variance: moments.variance(UNIT),
            first_mover_advantage: None,
            skill: Some(self.skill()),
        }
    }

    fn main_metric(&self) -> MainMetric {
        let variance = &self.table_spread().variance / Ratio::from(self.charts.len().pow(2));
        MainMetric { name: "house_edge", variance: float(&variance) }
    }

    fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> HandTally {
        let empty = || HandTally::new(self.charts.len(), self.hands.len());
        let tallies = match engine {
            Engine::Fast => {
                let kernel = HandKernel::new(&self.rules, &self.payouts, &self.charts);
                let counters = runner.run(
                    plan,
                    || kernel.new_counter(),
                    |counter, batch| kernel.play_batch(counter, batch),
                );
                counters.into_iter().map(|counter| kernel.tally(counter)).collect()
            }
            Engine::Plain => runner.run(plan, empty, |tally, batch: &mut Batch| {
                let die = Die::new(self.rules.showdown.sides);
                while batch.take(1).is_some() {
                    plain::play_round(
                        &self.rules,
                        &self.charts,
                        &mut || die.roll(&mut batch.stream),
                        tally,
                    );
                }
            }),
        };
        tallies.into_iter().fold(empty(), HandTally::merged)
    }

    fn figure(&self, played: Option<(&HandTally, u64)>) -> HandOdds {
        let table = SolvedTable {
            rules: &self.rules,
            payouts: &self.payouts,
            showdowns: &self.showdowns,
            hands: &self.hands,
            charts: &self.charts,
            spread: self.table_spread(),
        };
        let checks = played.map_or(Vec::new(), |(_, seed)| self.plain_route_checks(seed));
        figures::odds(&table, self.label(), played, checks)
    }
}

impl Money for HandGame {
    fn chairs(&self) -> usize {
        self.charts.len()
    }

    fn ante_limits(&self) -> AnteLimits {
        self.rules.antes
    }

    fn cover(&self) -> u64 {
        Action::ALL.into_iter().map(|action| self.payouts.stake(action)).fold(1, u64::max)
    }

    fn chairs_at_risk(&self) -> Vec<usize> {
        self.distinct_charts().collect()
    }

    fn returns(&self, chair: usize) -> Returns {
        self.returns_of(&self.charts[chair])
    }

    fn take(&self, antes: &[u64]) -> MeanAndVariance {
        let is_even = antes.iter().all(|&ante| ante == 1);
        let seats = if is_even { self.table_spread().clone() } else { self.spread_at(antes) };
        MeanAndVariance { mean: -seats.mean, ..seats }
    }

    fn take_chances(&self, antes: &[u64]) -> Option<NetChances> {
        // This limit on terms is about a second's work. Beyond it, callers simulate instead.
        let (table, mut terms) = (self.whole_table(antes), 40_000_000);
        table.distribution()?.take_chances(&table.seats, &mut terms)
    }

    fn take_range(&self) -> RangeInclusive<Net> {
        let seats = self.whole_table(&self.even_antes()).net_range();
        -seats.end()..=-seats.start()
    }

    fn plain_route_checks(&self, seed: u64) -> Vec<Check> {
        cross_check::checks(&self.rules, &self.payouts, self.strengths(), seed)
    }

    fn rounds(&self, party: Party) -> PlayBlock<'_> {
        // A chair's results do not depend on the other seats' dice, so those are not rolled.
        let charts = match party {
            Party::Chair(seat) => &self.charts[seat..=seat],
            Party::House => &self.charts,
        };
        let kernel = HandKernel::new(&self.rules, &self.payouts, charts);
        let mut block = RoundBlock::EMPTY;
        Box::new(move |dice, nets| {
            kernel.play_nets(dice, &mut block, nets);
            if party == Party::House {
                nets.iter_mut().for_each(|net| *net = -*net);
            }
        })
    }
}
