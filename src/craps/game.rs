//! A table of Cretzer Craps with its rules and players fixed. This is where the [`Game`] and
//! [`Money`] traits call on the three routes, and where [`figures`] computes the results.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::exact::{RollWays, Solution, SolutionCache};
use super::fast::CrapsKernel;
use super::odds::{ChairOdds, CrapsOdds, CutAtAnte, PlaceOdds};
use super::plain::{self, Roll};
use super::rules::{Rules, Start};
use super::tally::CrapsTally;
use crate::engine::{Batch, Die, Engine, Plan, Runner, Stream};
use crate::game::{
    ANTE, AnteLimits, Game, Headline, Label, MainMetric, MeanAndVariance, Money, Net, NetChances,
    Party, Payoff, PlayBlock, Returns, RuleSet, Sample, UNIT, usual_antes,
};
use crate::stats::{Check, ExactMoments, Figure, Hits, Ratio, float, ratio};

pub(crate) struct CrapsGame {
    pub rules: Rules,
    pub players: usize,
    /// The ante that the odds are for. It matters only if the cut is not in proportion to it.
    pub ante: u64,
    solution: Arc<Solution>,
}

impl CrapsGame {
    /// Sets up a table at `ante`, or else at the minimum.
    pub(crate) fn new(
        rules: Rules,
        players: usize,
        ante: Option<u64>,
        cache: &SolutionCache,
    ) -> Self {
        let ante = ante.unwrap_or(rules.antes.min);
        Self {
            solution: Solution::cached(RollWays::new(&rules), players, cache),
            rules,
            players,
            ante,
        }
    }

    /// Each chair's chance to win, before the roll for who starts.
    pub(super) fn chair_chances(&self) -> Vec<f64> {
        (0..self.players).map(|chair| float(&self.chair_win_rate(chair))).collect()
    }

    /// This table's label, with the ante if the odds depend on it.
    pub(crate) fn label_at_ante(&self) -> Label {
        Label { ante: (!self.payoff().scales()).then_some(self.ante), ..self.label() }
    }

    pub(crate) fn cut_at(&self, ante: u64) -> CutAtAnte {
        let pot = ante * self.players as u64;
        CutAtAnte { ante, pot, cut: self.rules.cut.of(pot) }
    }

    /// The cut at the table's ante, by the plain route.
    pub(crate) fn plain_cut(&self) -> CutAtAnte {
        let pot = self.ante * self.players as u64;
        CutAtAnte { ante: self.ante, pot, cut: plain::cut(&self.rules, pot) }
    }

    /// Plays the game that the plain engine would with `stream`, and tells `call` of each roll.
    #[inline]
    pub(crate) fn deal(&self, stream: &mut Stream, call: impl FnMut(Roll)) {
        plain::roll_game(
            &self.rules,
            self.players,
            &mut |sides| Die::new(sides).roll(stream),
            call,
        );
    }

    pub(crate) fn rolls_per_game(&self) -> f64 {
        self.solution.rolls().mean.to_f64()
    }

    /// The table's ante, and the usual ones within its limits, lowest first.
    fn antes_to_list(&self) -> BTreeSet<u64> {
        let AnteLimits { min, max } = self.rules.antes;
        usual_antes().filter(|ante| (min..=max).contains(ante)).chain([self.ante]).collect()
    }

    /// The chance to win that each player would have if all had the same.
    fn fair_share(&self) -> Ratio {
        ratio(1, self.players)
    }

    /// The pot after the cut, in antes.
    fn prize(&self) -> Ratio {
        (Ratio::ONE - self.house_edge()) * Ratio::from(self.players)
    }

    fn start_rate(&self, chair: usize) -> Ratio {
        match self.rules.start {
            Start::RollOff => self.fair_share(),
            Start::Fixed => u8::from(chair == 0).into(),
        }
    }

    fn chair_win_rate(&self, chair: usize) -> Ratio {
        match self.rules.start {
            // Every chair is as likely as any other to get each place.
            Start::RollOff => self.fair_share(),
            Start::Fixed => self.solution.win_rate(chair),
        }
    }
}

impl Game for CrapsGame {
    type Tally = CrapsTally;
    type Odds = CrapsOdds;

    fn label(&self) -> Label {
        Label {
            book: Rules::BOOK,
            rules: self.rules.changes(),
            players: self.players,
            ante: None,
            strategies: Vec::new(),
            skill: None,
        }
    }

    fn house_edge(&self) -> Ratio {
        self.cut_at(self.ante).house_edge()
    }

    fn headline(&self) -> Headline {
        let (first, variance) = self.solution.first_roller();
        Headline {
            house_edge: self.house_edge(),
            win_rate: first.clone(),
            fold_rate: None,
            variance: variance * self.prize().sqr(),
            first_mover_advantage: Some(first - self.fair_share()),
            skill: None,
        }
    }

    fn main_metric(&self) -> MainMetric {
        MainMetric {
            name: "first_mover_advantage",
            variance: float(&self.solution.first_roller().1),
        }
    }

    fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> CrapsTally {
        let empty = || CrapsTally::new(self.players);
        let tallies = match engine {
            Engine::Fast => {
                let kernel = CrapsKernel::new(&self.rules, self.players, self.ante);
                let counts = runner.run_within_task(
                    plan,
                    || kernel.new_counts(),
                    |counts, batch| kernel.play_batch(counts, batch),
                );
                counts.into_iter().map(|counts| kernel.tally(counts)).collect()
            }
            Engine::Plain => runner.run_within_task(plan, empty, |tally, batch: &mut Batch| {
                while batch.take(1).is_some() {
                    let mut roll = |sides| Die::new(sides).roll(&mut batch.stream);
                    plain::play_game(&self.rules, self.players, self.ante, &mut roll, tally);
                }
            }),
        };
        tallies.into_iter().fold(empty(), CrapsTally::merged)
    }

    fn figure(&self, played: Option<(&CrapsTally, u64)>) -> CrapsOdds {
        figures(self, played)
    }
}

impl Money for CrapsGame {
    fn chairs(&self) -> usize {
        self.players
    }

    fn ante_limits(&self) -> AnteLimits {
        self.rules.antes
    }

    fn antes_must_match(&self) -> bool {
        true
    }

    fn cover(&self) -> u64 {
        1
    }

    fn chairs_at_risk(&self) -> Vec<usize> {
        vec![if self.rules.start == Start::Fixed { self.solution.worst_place() } else { 0 }]
    }

    fn payoff(&self) -> Payoff {
        self.rules.payoff(self.players)
    }

    fn returns(&self, chair: usize) -> Returns {
        let win = self.chair_win_rate(chair);
        let mut chances =
            vec![(-ANTE, Ratio::ONE - &win), (self.rules.winnings(self.players), win)];
        chances.retain(|(_, chance)| !chance.is_zero());
        Returns { chances, staked: Ratio::ONE }
    }

    fn take(&self, antes: &[u64]) -> MeanAndVariance {
        let mean = ratio(self.cut_at(lowest_ante(antes)).cut, UNIT);
        MeanAndVariance { mean, variance: Ratio::ZERO }
    }

    fn take_chances(&self, antes: &[u64]) -> Option<NetChances> {
        Some(vec![(self.cut_at(lowest_ante(antes)).cut, 1.0)])
    }

    fn take_range(&self) -> RangeInclusive<Net> {
        self.cut_at(1).cut..=self.cut_at(1).cut
    }

    fn plain_route_checks(&self, _: u64) -> Vec<Check> {
        let mut cuts = self.antes_to_list().into_iter().map(|ante| self.cut_at(ante));
        let agrees = cuts.all(|it| it.cut == plain::cut(&self.rules, it.pot));
        vec![Check::exactly("the pot by the rule book", agrees)]
    }

    fn rounds(&self, party: Party) -> PlayBlock<'_> {
        let kernel = CrapsKernel::new(&self.rules, self.players, self.ante);
        let mut block = kernel.new_block();
        Box::new(move |dice, nets| *nets = kernel.play_nets(dice, &mut block, party))
    }
}

/// Everyone must stake the same, so a game is played for the lowest of `antes`.
fn lowest_ante(antes: &[u64]) -> u64 {
    antes.iter().copied().min().unwrap_or(0)
}

/// Computes every figure from the exact solution and, if there was a simulation, from the tally and
/// seed in `played`.
fn figures(game: &CrapsGame, played: Option<(&CrapsTally, u64)>) -> CrapsOdds {
    let (tally, players) = (played.map(|(tally, _)| tally), game.players);
    let rate = |exact: Ratio, hits: &dyn Fn(&CrapsTally) -> u64| {
        let sample = tally.map(|tally| Hits { hits: hits(tally), of: tally.games() });
        Figure::rate(Some(exact.into()), sample)
    };
    // With two players, the second one's rates are 1 minus the first one's, so they get no
    // cross-check of their own.
    let mirrors = |seat: usize| players == 2 && seat == 1;
    let is_fixed = game.rules.start == Start::Fixed;
    let place = |place: usize| {
        let win_rate = rate(game.solution.win_rate(place), &|tally| tally.wins_by_place[place]);
        PlaceOdds {
            house_edge: win_rate.affine(&-game.prize(), &Ratio::ONE).unchecked(),
            fair_ante: win_rate.scaled(&players.into()).unchecked(),
            win_rate: win_rate.unchecked_if(mirrors(place)),
        }
    };
    let chair = |chair: usize| ChairOdds {
        start_rate: rate(game.start_rate(chair), &|tally| tally.starts_by_chair[chair])
            .unchecked_if(mirrors(chair) || (is_fixed && chair > 0)),
        win_rate: rate(game.chair_win_rate(chair), &|tally| tally.wins_by_chair[chair])
            .unchecked_if(mirrors(chair) || is_fixed),
    };
    let places: Vec<_> = (0..players).map(place).collect();
    let kept = tally.map(CrapsTally::kept);
    let edge = ExactMoments { mean: game.house_edge().into(), variance: 0.0, reach: 0.0 };
    let rolls = tally.map(CrapsTally::rolls);
    CrapsOdds {
        label: game.label_at_ante(),
        sample: played.map(|(tally, seed)| Sample { size: tally.games(), seed }),
        first_mover_advantage: places[0]
            .win_rate
            .affine(&Ratio::ONE, &-game.fair_share())
            .unchecked(),
        places,
        chairs: (0..players).map(chair).collect(),
        start_is_rolled: !is_fixed,
        house_edge: Figure::mean(edge, kept.as_ref(), UNIT * game.ante * players as u64),
        cuts: game.antes_to_list().into_iter().map(|ante| game.cut_at(ante)).collect(),
        rolls_per_game: Figure::mean(game.solution.rolls(), rolls.as_ref(), 1),
        last_standing_rate: rate(game.solution.last_standing_rate(), &|tally| tally.last_standing),
    }
}
