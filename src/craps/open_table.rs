//! Plays Cretzer Craps on the fast route for a crowd of guests who come and go. In each round, the
//! guests who are present play one game.

use std::sync::OnceLock;

use super::fast::{CrapsKernel, GameBlock};
use super::game::CrapsGame;
use crate::engine::{BLOCK, Block, Dice};
use crate::game::{
    ANTE, Dealer, Money, Net, NetChances, OpenTable, TakeBounds, Wager, whole_coin_step,
};
use crate::stats::float;

pub(crate) struct OpenCrapsTable<'a> {
    game: &'a CrapsGame,
    /// Indexed by the number of players. Each entry is made when it is first needed.
    sizes: Vec<OnceLock<TableSize>>,
}

/// What is needed to play and settle games with one number of players.
struct TableSize {
    kernel: CrapsKernel,
    winnings: Net,
    /// The house edge against each player, in the order of their chairs.
    edges: Vec<f64>,
}

impl<'a> OpenCrapsTable<'a> {
    /// Opens a table with one chair for each player of `game`.
    pub(crate) fn new(game: &'a CrapsGame) -> Self {
        Self { game, sizes: (0..=game.players).map(|_| OnceLock::new()).collect() }
    }

    fn size(&self, players: usize) -> &TableSize {
        self.sizes[players].get_or_init(|| {
            let game = CrapsGame::new(self.game.rules.clone(), players);
            TableSize {
                kernel: CrapsKernel::new(&game.rules, players),
                winnings: game.rules.winnings(players),
                edges: (0..players).map(|chair| float(&game.returns(chair).house_edge())).collect(),
            }
        })
    }
}

impl OpenTable for OpenCrapsTable<'_> {
    fn is_best(&self, _: usize) -> bool {
        true
    }

    fn whole_coin_step(&self) -> u64 {
        whole_coin_step((2..=self.game.players).map(|players| self.game.rules.winnings(players)))
    }

    fn net_chances(&self, _: usize) -> NetChances {
        self.game.returns(0).net_chances()
    }

    fn edge(&self, _: usize) -> f64 {
        float(&self.game.rules.rake.ratio())
    }

    /// The house takes the same rake whoever wins, so its take does not vary.
    fn take_bounds(&self) -> TakeBounds {
        TakeBounds::default()
    }

    fn dealer(&self, dice: Dice) -> Box<dyn Dealer + '_> {
        let games = self.sizes.iter().map(|_| None).collect();
        Box::new(CrapsDealer { table: self, dice, games, winners: Vec::new() })
    }
}

struct CrapsDealer<'a> {
    table: &'a OpenCrapsTable<'a>,
    dice: Dice,
    /// Indexed by the number of players.
    games: Vec<Option<Box<PlayedGames>>>,
    /// The winner for each round of the deal and each number of players, once some table has asked
    /// for it. Tables that seat the same number then see the same game (common random numbers).
    winners: Vec<Option<u8>>,
}

/// A block of games that were played ahead for one number of players. They are used one at a time.
struct PlayedGames {
    block: GameBlock,
    winners: Block<usize>,
    used: usize,
}

impl CrapsDealer<'_> {
    /// Plays a fresh game among `players`, and returns the winner's index in the order of chairs.
    fn next_winner(&mut self, players: usize) -> u8 {
        let kernel = &self.table.size(players).kernel;
        let games = self.games[players].get_or_insert_with(|| {
            Box::new(PlayedGames { block: kernel.new_block(), winners: [0; BLOCK], used: BLOCK })
        });
        if games.used == BLOCK {
            (games.winners, games.used) =
                (kernel.play_winners(&mut self.dice, &mut games.block), 0);
        }
        games.used += 1;
        games.winners[games.used - 1] as u8
    }
}

impl Dealer for CrapsDealer<'_> {
    /// Rolls nothing yet, because a game's dice depend on the number of players, which only
    /// `settle` knows.
    fn deal(&mut self, rounds: usize) {
        self.winners.clear();
        self.winners.resize(rounds * self.games.len(), None);
    }

    fn settle(&mut self, round: usize, wagers: &mut [Wager]) {
        let TableSize { winnings, edges, .. } = self.table.size(wagers.len());
        let at = round * self.games.len() + wagers.len();
        let winner = self.winners[at].unwrap_or_else(|| self.next_winner(wagers.len()));
        self.winners[at] = Some(winner);
        let ante = wagers.iter().map(|wager| wager.ante).min().unwrap_or(0);
        for (wager, &edge) in wagers.iter_mut().zip(edges) {
            *wager = Wager { ante, net: -ANTE, edge, ..*wager };
        }
        wagers[usize::from(winner)].net = *winnings;
    }
}
