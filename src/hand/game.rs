//! A table of Common Man's Hand with its rules and strategies fixed. This is where the [`Game`] and
//! [`Money`] traits call on the three routes.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::cross_check;
use super::exact::count::ShowdownCache;
use super::exact::joint::{JointDistribution, WholeTable};
use super::exact::situations::Situations;
use super::exact::strength::StrengthTable;
use super::fast::{HandKernel, RoundBlock};
use super::multiset;
use super::odds::HandOdds;
use super::odds::figures;
use super::outcome::{Action, Chart, OutcomeCounts};
use super::payout::{Payouts, side_results};
use super::plain::{self, PlainRound};
use super::position::StartingHand;
use super::rules::{Rules, ShowdownRules};
use super::showdowns::Showdowns;
use super::shown::{Shown, View};
use super::strategy::{SharedStrategy, chart_of};
use super::tally::{HandTally, Settlements};
use crate::engine::{Die, Engine, Plan, Runner, Stream};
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
    /// Every position, in [order](super::shown).
    pub(crate) positions: Arc<[StartingHand]>,
    strategies: Vec<SharedStrategy>,
    /// One chart for each seat.
    pub(super) charts: Vec<Chart>,
    /// Built on first use. Cached showdowns often answer everything that is asked.
    pub(super) strengths: Arc<OnceLock<StrengthTable>>,
    by_hand: OnceLock<Vec<OutcomeCounts>>,
    table_spread: OnceLock<MeanAndVariance>,
    joint: OnceLock<Option<JointDistribution>>,
}

impl HandGame {
    /// Seats one player for each of `strategies`. Fails if a strategy refuses these rules.
    pub(crate) fn new(
        rules: Rules,
        strategies: Vec<SharedStrategy>,
        cache: &ShowdownCache,
    ) -> Result<Self> {
        let ShowdownRules { sides, shown, .. } = rules.showdown;
        let (showdowns, strengths) =
            (cache.showdowns(rules.showdown), cache.strengths(rules.showdown));
        let payouts = Payouts::new(&rules);
        let value = || value_positions(&showdowns, &shown.views(sides), sides, &payouts);
        let positions = Arc::clone(&*cache.positions.get((rules.showdown, payouts.clone()), value));
        let mut charts: Vec<Chart> = Vec::new();
        for strategy in &strategies {
            let earlier = strategies.iter().zip(&charts).find(|(it, _)| Arc::ptr_eq(it, strategy));
            let shared = earlier.map(|(_, chart)| Ok(chart.clone()));
            charts.push(shared.unwrap_or_else(|| chart_of(&**strategy, &positions))?);
        }
        Ok(Self {
            rules,
            payouts,
            showdowns,
            positions,
            strategies,
            charts,
            strengths,
            by_hand: OnceLock::new(),
            table_spread: OnceLock::new(),
            joint: OnceLock::new(),
        })
    }

    /// The position of a seat with these `dice`, whose faces count from 1 and may be in either order.
    pub(crate) fn position(&self, dice: [u8; 2], view: View) -> &StartingHand {
        &self.positions[view.position(dice, self.rules.showdown.sides)]
    }

    /// Plays one round by the plain route.
    pub(crate) fn deal(&self, stream: &mut Stream) -> PlainRound {
        let die = Die::new(self.rules.showdown.sides);
        plain::play_round(&self.rules, &self.charts, &mut || die.roll(stream))
    }

    /// The number of starting hands.
    pub(super) fn hands(&self) -> usize {
        multiset::count(2, self.rules.showdown.sides)
    }

    /// The showdowns of each starting hand, whatever is shown.
    pub(super) fn by_hand(&self) -> &[OutcomeCounts] {
        self.by_hand.get_or_init(|| self.showdowns.by_hand(self.hands()))
    }

    /// Every starting hand, valued as if no dice were shown.
    pub(crate) fn starting_hands(&self) -> Arc<[StartingHand]> {
        let showdowns = self.by_hand().iter().collect();
        value_positions(&showdowns, &[View::default()], self.rules.showdown.sides, &self.payouts)
    }

    pub(super) fn best_chart(&self) -> Chart {
        self.positions.iter().map(StartingHand::best_action).collect()
    }

    fn blank_tally(&self) -> HandTally {
        HandTally::new(self.charts.len(), self.hands())
    }

    /// Plays `games`, which differ only in their strategies, on the fast route. Each gets the dice
    /// that it would get alone, but they are rolled and ranked only once.
    pub(crate) fn play_together(games: &[&Self], plan: Plan, runner: &Runner) -> Vec<HandTally> {
        let kernels: Vec<_> = games
            .iter()
            .map(|game| HandKernel::new(&game.rules, &game.payouts, &game.charts))
            .collect();
        let by_thread = runner.run_within_task(
            plan,
            || Vec::from_iter(kernels.iter().map(HandKernel::new_counter)),
            |counters, batch| HandKernel::play_batch(&kernels, counters, batch),
        );
        let mut tallies: Vec<_> = games.iter().map(|game| game.blank_tally()).collect();
        for counters in by_thread {
            let played =
                kernels.iter().zip(counters).map(|(kernel, counter)| kernel.tally(counter));
            tallies =
                tallies.into_iter().zip(played).map(|(sum, tally)| sum.merged(tally)).collect();
        }
        tallies
    }

    /// Plays the rounds of `plan` again, to count seat 1's showdowns position by position in
    /// `odds`. Other charts can then be scored on the same dice. Without shown dice, a simulation
    /// has counted that already.
    pub(crate) fn replay_by_position(&self, odds: &mut HandOdds, plan: Plan, runner: &Runner) {
        if odds.scorer.played.is_none() {
            let kernel = HandKernel::new(&self.rules, &self.payouts, &self.charts);
            odds.scorer.played = Some(kernel.count_positions(&self.showdowns, plan, runner).into());
        }
    }

    pub(super) fn strengths(&self) -> &StrengthTable {
        self.strengths.get_or_init(|| StrengthTable::new(&self.rules.showdown))
    }

    /// The exact number of ways to each action and net result, for a seat that follows `chart`.
    pub(super) fn settlements(&self, chart: &Chart) -> Settlements {
        Settlements::new(&self.showdowns.by_action(chart), &self.payouts)
    }

    /// The first seat that follows each distinct chart.
    fn distinct_charts(&self) -> impl Iterator<Item = usize> {
        (0..self.charts.len()).filter(|&seat| !self.charts[..seat].contains(&self.charts[seat]))
    }

    /// The expected result of a round, for a seat that follows `chart`.
    pub(super) fn mean_net(&self, chart: &Chart) -> Ratio {
        StartingHand::mean_net(self.positions.iter().zip(chart.actions()))
    }

    fn skill(&self) -> Skill {
        let best = self.best_chart();
        let mean = |chart| self.mean_net(chart);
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
        let results = side_results(&self.rules, &self.showdowns.sum);
        SideBet { antes: self.rules.side_bet, edge: -Moments::of(results).mean(UNIT) }
    }

    /// Prepares to count all the seats together, with one of `antes` for each seat.
    fn whole_table(&self, antes: &[u64]) -> WholeTable<'_> {
        let charts: Vec<_> = self.distinct_charts().map(|seat| &self.charts[seat]).collect();
        let place = |chart| charts.iter().position(|&it| it == chart).expect("each is listed");
        let mut seats: Vec<_> = self.charts.iter().map(place).zip(antes.iter().copied()).collect();
        seats.sort_unstable();
        let are_ignored = charts.iter().all(|chart| chart.ignores_shown_dice(self.hands()));
        let shown = if are_ignored { Shown::default() } else { self.rules.showdown.shown };
        WholeTable {
            situations: Situations { strengths: self.strengths(), shown, charts },
            sides: self.rules.showdown.sides,
            payouts: &self.payouts,
            seats,
        }
    }

    /// The joint distribution of the seats' results, or `None` if it is too large. It serves for
    /// any antes, and numbers the charts in the order of [`Self::distinct_charts`].
    pub(crate) fn joint_distribution(&self) -> Option<&JointDistribution> {
        self.joint.get_or_init(|| self.whole_table(&self.even_antes()).distribution()).as_ref()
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

/// Values each position of `showdowns`, which has every starting hand with each of `views`.
fn value_positions(
    showdowns: &Showdowns,
    views: &[View],
    sides: u8,
    payouts: &Payouts,
) -> Arc<[StartingHand]> {
    let hands: Vec<[u8; 2]> = multiset::all(sides).map(multiset::faces).collect();
    let mut seen = views.iter().flat_map(|&view| hands.iter().map(move |&own| (own, view)));
    let value = |counts| {
        StartingHand::new(seen.next().expect("each count has a position"), sides, counts, payouts)
    };
    showdowns.iter().map(value).collect()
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

    fn house_edge(&self) -> Ratio {
        let alike = self.charts.chunk_by(|a, b| a == b);
        let nets = alike.map(|seats| self.mean_net(&seats[0]) * Ratio::from(seats.len()));
        -nets.fold(Ratio::ZERO, |sum, net| sum + net) / Ratio::from(self.charts.len())
    }

    fn fold_rate(&self) -> Option<Ratio> {
        let (mut folded, mut all) = (0, 0);
        for (position, action) in self.positions.iter().zip(self.charts[0].actions()) {
            folded += if action == Action::Fold { position.ways } else { 0 };
            all += position.ways;
        }
        Some(ratio(folded, all))
    }

    fn headline(&self) -> Headline {
        let first = self.settlements(&self.charts[0]);
        Headline {
            house_edge: self.house_edge(),
            win_rate: ratio(first.played_for(1..), first.total()),
            fold_rate: self.fold_rate(),
            variance: first.moments().variance(UNIT),
            first_mover_advantage: None,
            skill: Some(self.skill()),
        }
    }

    fn main_metric(&self) -> MainMetric {
        let variance = &self.table_spread().variance / Ratio::from(self.charts.len().pow(2));
        MainMetric { name: "house_edge", variance: float(&variance) }
    }

    fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> HandTally {
        if engine == Engine::Fast {
            return Self::play_together(&[self], plan, runner).swap_remove(0);
        }
        let tallies = runner.run_within_task(
            plan,
            || self.blank_tally(),
            |tally, batch| {
                while batch.take(1).is_some() {
                    self.deal(&mut batch.stream).add_to(tally);
                }
            },
        );
        tallies.into_iter().fold(self.blank_tally(), HandTally::merged)
    }

    fn figure(&self, played: Option<(&HandTally, u64)>) -> HandOdds {
        figures::odds(self, played)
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
        if let [1] = antes {
            let nets = self.returns(0).net_chances().into_iter();
            return Some(nets.rev().map(|(net, chance)| (-net, chance)).collect());
        }
        // This limit on terms is about a second's work. Beyond it, callers simulate instead.
        let mut terms = 40_000_000;
        self.joint_distribution()?.take_chances(&self.whole_table(antes).seats, &mut terms)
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
