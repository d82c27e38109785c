//! What a set of figures is about.

use super::keys::Rulebook;
use crate::stats::{Ratio, Seat, float};
use crate::tables::Row;

/// How the seats' strategies stand beside best play.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Skill {
    /// The house edge if every seat played its best.
    pub best_play_edge: Ratio,
    /// Whether every seat does.
    pub is_best: bool,
    /// The strategies that fold every hand.
    pub always_folding: Vec<String>,
    /// Where one is on offer.
    pub side_bet: Option<SideBet>,
}

/// A wager beside the ante, which no strategy bears on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SideBet {
    /// What every seat stakes on it, and so how much of it the house edge takes in.
    pub antes: u8,
    /// Per coin of side bet.
    pub edge: Ratio,
}

/// A way to beat the house, with the house's edge against it, which is below zero.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Beaten {
    ByBestPlay(f64),
    /// By making a side bet that is the player's choice.
    OnSideBet(f64),
}

impl Skill {
    /// Each wager whose own house edge is below zero against best play: its name, and that edge.
    pub(crate) fn losing_wagers(&self) -> Vec<(&'static str, Ratio)> {
        let side = self.side_bet.as_ref();
        let from_side = side.map_or(Ratio::ZERO, |side| &side.edge * Ratio::from(side.antes));
        let edges = [("ante", &self.best_play_edge - from_side)].into_iter();
        let edges = edges.chain(side.map(|side| ("side bet", side.edge.clone())));
        edges.filter(|(_, edge)| *edge < Ratio::ZERO).collect()
    }

    /// How good players beat these rules, if they do. No limits are safe under such rules.
    pub(crate) fn beaten(&self) -> Option<Beaten> {
        if self.best_play_edge < Ratio::ZERO {
            return Some(Beaten::ByBestPlay(float(&self.best_play_edge)));
        }
        let optional = self.side_bet.as_ref().filter(|side| side.antes == 0)?;
        (optional.edge < Ratio::ZERO).then(|| Beaten::OnSideBet(float(&optional.edge)))
    }
}

/// What stands between the two halves of a strategy's name, if it has a rule for raising.
pub(crate) const RAISE_JOIN: &str = "; raise ";

/// The seats' strategies in turn. Brackets keep one that has two halves from reading as two.
pub(crate) fn seat_by_seat(strategies: &[String]) -> String {
    let apart = |name: &String| match name.contains(RAISE_JOIN) && strategies.len() > 1 {
        true => format!("[{name}]"),
        false => name.clone(),
    };
    strategies.iter().map(apart).collect::<Vec<_>>().join("; ")
}

/// Which game was played, and by whom.
#[derive(Clone)]
pub(crate) struct Label {
    pub book: &'static Rulebook,
    /// The keys that differ from the published game.
    pub rules: String,
    pub players: usize,
    /// One a seat, or none in a game without choices.
    pub strategies: Vec<String>,
    /// In a game with choices.
    pub skill: Option<Skill>,
}

impl Label {
    /// For figures that do not rest on the seats' strategies.
    pub(crate) fn without_strategies(self) -> Self {
        let at_best = |skill| Skill { is_best: true, always_folding: Vec::new(), ..skill };
        Self { strategies: Vec::new(), skill: self.skill.map(at_best), ..self }
    }

    /// The columns that say which scenario a table's row belongs to.
    pub(crate) fn cells(&self) -> Row {
        Row::new()
            .with("game", self.book.name)
            .with("rules", self.rules.as_str())
            .with("players", self.players)
    }

    pub(crate) fn beaten(&self) -> Option<Beaten> {
        self.skill.as_ref()?.beaten()
    }

    /// Whether the seats follow different strategies.
    pub(crate) fn is_mixed(&self) -> bool {
        self.strategies.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// A seat's strategy. The table's is the one that all share, or else each in turn.
    pub(crate) fn strategy(&self, seat: Seat) -> String {
        self.strategy_as(seat, String::clone)
    }

    /// The same, with what `spell` makes of each strategy's name.
    pub(crate) fn strategy_as(&self, seat: Seat, spell: impl Fn(&String) -> String) -> String {
        match seat {
            Seat::Number(number) => self.strategies.get(number - 1).map(spell).unwrap_or_default(),
            Seat::Table if self.is_mixed() => {
                seat_by_seat(&self.strategies.iter().map(spell).collect::<Vec<_>>())
            }
            Seat::Table => self.strategy_as(Seat::Number(1), spell),
        }
    }
}
