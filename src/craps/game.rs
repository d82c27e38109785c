//! A table of Cretzer Craps, solved.

use std::ops::RangeInclusive;

use super::fast::Kernel;
use super::rules::Start;
use super::tally::Tally;
use super::{CrapsOdds, Rules, Solution, figures, plain};
use crate::engine::{Batch, Die, Engine, Plan, Runner};
use crate::game::{
    ANTE, AnteLimits, Game, Headline, Label, MainMetric, Money, Net, NetChances, Party, PlayBlock,
    Returns, RuleSet, Spread, UNIT,
};
use crate::stats::{Check, Ratio, float, ratio};

pub(crate) struct CrapsGame {
    pub rules: Rules,
    pub(super) players: usize,
    pub(super) solution: Solution,
}

impl CrapsGame {
    pub(crate) fn new(rules: Rules, players: usize) -> Self {
        Self { solution: Solution::new(&rules, players), rules, players }
    }

    pub(super) fn fair_share(&self) -> Ratio {
        ratio(1, self.players)
    }

    /// The pot after the rake, in antes.
    pub(super) fn prize(&self) -> Ratio {
        (Ratio::ONE - self.rules.rake.ratio()) * Ratio::from(self.players)
    }

    pub(super) fn start_rate(&self, chair: usize) -> Ratio {
        match self.rules.start {
            Start::RollOff => self.fair_share(),
            Start::Fixed => u8::from(chair == 0).into(),
        }
    }

    pub(super) fn chair_win_rate(&self, chair: usize) -> Ratio {
        match self.rules.start {
            // Every chair is as likely as any other to get each place.
            Start::RollOff => self.fair_share(),
            Start::Fixed => self.solution.win_rate(chair),
        }
    }

    /// The first roller's chance to win, and the variance of whether they do.
    fn first_roller(&self) -> (Ratio, Ratio) {
        let first = self.solution.win_rate(0);
        let variance = &first * (Ratio::ONE - &first);
        (first, variance)
    }
}

impl Game for CrapsGame {
    type Tally = Tally;
    type Odds = CrapsOdds;

    fn label(&self) -> Label {
        Label {
            book: Rules::BOOK,
            rules: self.rules.changes(),
            players: self.players,
            strategies: Vec::new(),
            skill: None,
        }
    }

    fn headline(&self) -> Headline {
        let (first, variance) = self.first_roller();
        Headline {
            house_edge: self.rules.rake.ratio(),
            fold_rate: None,
            variance: variance * self.prize().sqr(),
            first_mover_advantage: Some(first - self.fair_share()),
            skill: None,
        }
    }

    fn main_metric(&self) -> MainMetric {
        MainMetric { name: "first_mover_advantage", variance: float(&self.first_roller().1) }
    }

    fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> Tally {
        let empty = || Tally::new(self.players);
        let tallies = match engine {
            Engine::Fast => {
                let kernel = Kernel::new(&self.rules, self.players);
                let counts = runner.run(
                    plan,
                    || kernel.new_counts(),
                    |counts, batch| kernel.play_batch(counts, batch),
                );
                counts.into_iter().map(|counts| kernel.tally(counts)).collect()
            }
            Engine::Plain => runner.run(plan, empty, |tally, batch: &mut Batch| {
                while batch.take(1).is_some() {
                    let mut roll = |sides| Die::new(sides).roll(&mut batch.stream);
                    plain::play_game(&self.rules, self.players, &mut roll, tally);
                }
            }),
        };
        tallies.into_iter().fold(empty(), Tally::merged)
    }

    fn figure(&self, played: Option<(&Tally, u64)>) -> CrapsOdds {
        figures::odds(self, played)
    }
}

impl Money for CrapsGame {
    fn chairs(&self) -> usize {
        self.players
    }

    fn ante_limits(&self) -> AnteLimits {
        self.rules.antes
    }

    fn stakes_alike(&self) -> bool {
        true
    }

    fn cover(&self) -> u64 {
        1
    }

    fn chairs_at_risk(&self) -> Vec<usize> {
        vec![if self.rules.start == Start::Fixed { self.solution.worst_place() } else { 0 }]
    }

    fn returns(&self, chair: usize) -> Returns {
        let win = self.chair_win_rate(chair);
        let mut chances =
            vec![(-ANTE, Ratio::ONE - &win), (self.rules.winnings(self.players), win)];
        chances.retain(|(_, chance)| !chance.is_zero());
        Returns { chances, staked: Ratio::ONE }
    }

    fn take(&self, antes: &[u64]) -> Spread {
        let rake = ratio(self.rules.rake_from(self.players), UNIT);
        Spread { mean: rake * Ratio::from(lowest(antes)), variance: Ratio::ZERO }
    }

    fn take_chances(&self, antes: &[u64]) -> Option<NetChances> {
        Some(vec![(self.rules.rake_from(self.players) * lowest(antes) as Net, 1.0)])
    }

    fn take_range(&self) -> RangeInclusive<Net> {
        self.rules.rake_from(self.players)..=self.rules.rake_from(self.players)
    }

    fn rule_book_checks(&self, _: u64) -> Vec<Check> {
        let paid = self.rules.winnings(self.players) + ANTE;
        let agrees = paid == plain::pay_pot(&self.rules, self.players);
        vec![Check::exactly("the pot by the rule book", agrees)]
    }

    fn rounds(&self, party: Party) -> PlayBlock<'_> {
        let kernel = Kernel::new(&self.rules, self.players);
        let mut felt = kernel.new_felt();
        Box::new(move |dice, nets| *nets = kernel.play_nets(dice, &mut felt, party))
    }
}

/// All stake alike, so a game is played for the lowest ante that is named.
fn lowest(antes: &[u64]) -> u64 {
    antes.iter().copied().min().unwrap_or(0)
}
