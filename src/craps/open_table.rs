//! Cretzer Craps for a crowd of guests who come and go. In each round, the guests who are present
//! play one game.
//!
//! Only the winner of a game matters to anyone's money. So its rolls are not played out: the winner
//! is drawn from the exact chances, which both engines confirm.

use std::sync::OnceLock;

use rand::Rng;

use super::exact::SolutionCache;
use super::game::CrapsGame;
use crate::engine::{Dice, Stream};
use crate::game::{
    Dealer, DealtRounds, Money, NetChances, OpenTable, Payoff, PotGames, PotOdds, RuleSet,
    TakeBounds, in_antes,
};

pub(crate) struct OpenCrapsTable<'a> {
    game: &'a CrapsGame,
    /// Indexed by the number of players. Each entry is made when it is first needed.
    odds: Vec<OnceLock<PotOdds>>,
    solutions: SolutionCache,
}

impl<'a> OpenCrapsTable<'a> {
    /// Opens a table with one chair for each player of `game`.
    pub(crate) fn new(game: &'a CrapsGame) -> Self {
        let odds = (0..=game.players).map(|_| OnceLock::new()).collect();
        Self { game, odds, solutions: SolutionCache::default() }
    }
}

impl OpenTable for OpenCrapsTable<'_> {
    fn is_best(&self, _: usize) -> bool {
        true
    }

    fn whole_coin_step(&self) -> u64 {
        self.game.rules.whole_coin_step(2..=self.game.players)
    }

    fn net_chances(&self, _: usize) -> NetChances {
        self.game.returns(0).net_chances()
    }

    fn payoff(&self) -> Payoff {
        self.game.payoff()
    }

    fn edge(&self, _: usize, ante: u64) -> f64 {
        let pots = (2..=self.game.players as u64).map(|players| players * ante);
        pots.map(|pot| in_antes(self.game.rules.cut.of(pot)) / pot as f64).fold(0.0, f64::max)
    }

    /// The house takes the same cut whoever wins, so its take does not vary.
    fn take_bounds(&self) -> TakeBounds {
        TakeBounds::default()
    }

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_> {
        Box::new(CrapsDealer { table: self, stream: dice.spare, draws: Vec::new() })
    }
}

struct CrapsDealer<'a> {
    table: &'a OpenCrapsTable<'a>,
    stream: Stream,
    draws: Vec<u64>,
}

impl Dealer for CrapsDealer<'_> {
    fn deal(&mut self, rounds: usize, _: usize) {
        self.draws.clear();
        self.draws.extend((0..rounds).map(|_| self.stream.next_u64()));
    }

    fn dealt(&self) -> DealtRounds<'_> {
        DealtRounds::ForPot(self)
    }
}

impl PotGames for CrapsDealer<'_> {
    fn draws(&self) -> &[u64] {
        &self.draws
    }

    fn odds(&self, players: usize) -> &PotOdds {
        let rules = &self.table.game.rules;
        let solve =
            || CrapsGame::new(rules.clone(), players, None, &self.table.solutions).chair_chances();
        self.table.odds[players].get_or_init(|| PotOdds::new(rules.cut, solve()))
    }
}
