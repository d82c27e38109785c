//! Plays Common Man's Hand on the fast route at tables where the players change from round to
//! round.
//!
//! [`OpenHandTable`] is for a crowd of guests who come and go. [`RoundRoller`] is for replaying
//! recorded rounds. In both, all the seats of a round share the dealer and the board.

use std::ops::Range;

use super::fast::{HandKernel, RoundBlock};
use super::game::HandGame;
use super::outcome::Chart;
use super::strategy::{SharedStrategy, chart_of};
use crate::engine::{BLOCK, Block, Dice};
use crate::error::Result;
use crate::game::{
    ChairResults, Dealer, DealtRounds, Net, NetChances, OpenTable, RunningTotal, TakeBounds, UNIT,
    in_antes, whole_coin_step,
};
use crate::stats::{ExactMoments, float};

pub(crate) struct OpenHandTable<'a> {
    game: &'a HandGame,
    /// The chart of each strategy that a guest may follow.
    charts: Vec<Chart>,
    /// The house edge against each of those charts, and whether it is as low as against best play.
    edges: Vec<(f64, bool)>,
    kernel: HandKernel<'a>,
}

impl<'a> OpenHandTable<'a> {
    /// Opens a table with one chair for each seat of `game`, for guests who each follow one of
    /// `strategies`.
    pub(crate) fn new(game: &'a HandGame, strategies: &[SharedStrategy]) -> Result<Self> {
        let charts = strategies.iter().map(|strategy| chart_of(&**strategy, &game.positions));
        let charts: Vec<_> = charts.collect::<Result<_>>()?;
        let best = game.mean_net(&game.best_chart());
        let edges = charts.iter().map(|chart| game.mean_net(chart));
        let edges = edges.map(|net| (float(&-&net), net == best)).collect();
        let kernel = HandKernel::new(&game.rules, &game.payouts, &charts);
        Ok(Self { game, charts, edges, kernel })
    }
}

impl OpenTable for OpenHandTable<'_> {
    fn is_best(&self, strategy: usize) -> bool {
        self.edges[strategy].1
    }

    fn whole_coin_step(&self) -> u64 {
        whole_coin_step(
            self.charts.iter().flat_map(|chart| self.game.settlements(chart).nets().into_keys()),
        )
    }

    fn net_chances(&self, strategy: usize) -> NetChances {
        self.game.returns_of(&self.charts[strategy]).net_chances()
    }

    fn edge(&self, strategy: usize, _: u64) -> f64 {
        self.edges[strategy].0
    }

    fn take_bounds(&self) -> TakeBounds {
        self.charts.iter().fold(TakeBounds::default(), |most, chart| {
            let nets = self.game.settlements(chart).nets();
            let best = nets.keys().copied().fold(0, i64::max);
            let exact_moments = ExactMoments::of(nets, UNIT);
            TakeBounds {
                worst_loss: most.worst_loss.max(in_antes(best)),
                reach: most.reach.max(exact_moments.reach),
                std_dev: most.std_dev.max(exact_moments.variance.sqrt()),
            }
        })
    }

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_> {
        Box::new(HandDealer {
            kernel: &self.kernel,
            edges: &self.edges,
            chairs: self.game.charts.len(),
            blocks: Vec::new(),
            ready: 0..0,
            dice,
        })
    }
}

struct HandDealer<'a> {
    kernel: &'a HandKernel<'a>,
    edges: &'a [(f64, bool)],
    chairs: usize,
    /// Consecutive blocks of rounds. They are boxed because they are large and `deal` swaps them.
    blocks: Vec<Box<RoundBlock>>,
    /// The rounds that were last dealt, as indices counted through `blocks`. The rounds after
    /// them in the same block are rolled but unused, and the next deal starts with those.
    ready: Range<usize>,
    dice: Dice,
}

impl Dealer for HandDealer<'_> {
    /// A chair gets dice whether or not it is taken, so that tables with different limits see the
    /// same dice (common random numbers).
    fn deal(&mut self, rounds: usize, chairs: usize) {
        let first = self.ready.end % BLOCK;
        if first > 0 {
            self.blocks.swap(0, self.ready.end / BLOCK);
        }
        self.ready = first..first + rounds;
        for index in first.div_ceil(BLOCK)..self.ready.end.div_ceil(BLOCK) {
            if index == self.blocks.len() {
                self.blocks.push(Box::new(RoundBlock::EMPTY));
            }
            // The next deal may need every chair of a block that this one leaves unfinished.
            let chairs = if index < self.ready.end / BLOCK { chairs } else { self.chairs };
            self.kernel.roll(&mut self.dice, &mut self.blocks[index], chairs);
        }
    }

    fn dealt(&self) -> DealtRounds<'_> {
        DealtRounds::AgainstDealer(self)
    }
}

impl ChairResults for HandDealer<'_> {
    #[inline]
    fn net(&self, chair: usize, strategy: usize, round: usize) -> Net {
        let at = self.ready.start + round;
        self.kernel.net(&self.blocks[at / BLOCK], at % BLOCK, chair, strategy)
    }

    fn edge(&self, strategy: usize) -> f64 {
        self.edges[strategy].0
    }

    fn run(
        &self,
        chair: usize,
        strategy: usize,
        rounds: Range<usize>,
        in_play: Range<Net>,
        totals: &mut [f64],
    ) -> RunningTotal {
        let mut total = RunningTotal::default();
        while total.rounds < rounds.len() {
            let at = self.ready.start + rounds.start + total.rounds;
            let (block, first) = (&self.blocks[at / BLOCK], at % BLOCK);
            let in_block = first..BLOCK.min(first + rounds.len() - total.rounds);
            let (kernel, part) = (self.kernel, (&**block, in_block));
            let goes_on = match kernel.shows_dice() {
                true => total.add(kernel.nets::<true>(part, chair, strategy), &in_play, totals),
                false => total.add(kernel.nets::<false>(part, chair, strategy), &in_play, totals),
            };
            if !goes_on {
                break;
            }
        }
        total
    }
}

/// Rolls one block of rounds after another, each with its own number of seats.
pub(crate) struct RoundRoller<'a> {
    kernel: HandKernel<'a>,
    block: RoundBlock,
    dice: Dice,
}

impl<'a> RoundRoller<'a> {
    /// Every seat will follow the chart of the first seat of `game`.
    pub(crate) fn new(game: &'a HandGame, dice: Dice) -> Self {
        let kernel = HandKernel::new(&game.rules, &game.payouts, &game.charts[..1]);
        Self { kernel, block: RoundBlock::EMPTY, dice }
    }

    /// Rolls a fresh block of rounds with `seats` players.
    pub(crate) fn roll(&mut self, seats: usize) {
        self.kernel.roll(&mut self.dice, &mut self.block, seats);
    }

    /// The net result of `seat` in each round of the latest block.
    pub(crate) fn nets(&self, seat: usize) -> Block<Net> {
        std::array::from_fn(|round| self.kernel.net(&self.block, round, seat, 0))
    }
}
