//! The [`Label`] on a set of figures, which says what game, rules and strategies they are about,
//! and how those strategies compare with best play.

use super::keys::Rulebook;
use crate::stats::{Ratio, Seat, float};
use crate::tables::Row;

/// How the seats' strategies compare with best play.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Skill {
    /// The house edge if every seat played its best.
    pub best_play_edge: Ratio,
    /// Whether every seat does as well as best play.
    pub is_best: bool,
    /// The names of the strategies that fold every hand.
    pub always_folding: Vec<String>,
    /// The side bet, if the rules offer one.
    pub side_bet: Option<SideBet>,
}

/// A wager beside the ante, whose result does not depend on the strategy.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SideBet {
    /// The antes that every seat stakes on it. The table's house edge includes `edge` times this.
    pub antes: u8,
    /// The house edge per coin of side bet.
    pub edge: Ratio,
}

/// A way for players to beat the house. Each holds the house edge against it, which is negative.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum PlayerAdvantage {
    ByBestPlay(f64),
    /// By making a side bet that the rules leave optional.
    OnSideBet(f64),
}

impl Skill {
    /// The name and house edge of each wager on which the house loses money against best play.
    pub(crate) fn losing_wagers(&self) -> Vec<(&'static str, Ratio)> {
        let side = self.side_bet.as_ref();
        let from_side = side.map_or(Ratio::ZERO, |side| &side.edge * Ratio::from(side.antes));
        let edges = [("ante", &self.best_play_edge - from_side)].into_iter();
        let edges = edges.chain(side.map(|side| ("side bet", side.edge.clone())));
        edges.filter(|(_, edge)| *edge < Ratio::ZERO).collect()
    }

    /// The way in which good players can beat these rules, if any. No limits are safe if there is
    /// one.
    pub(crate) fn beaten(&self) -> Option<PlayerAdvantage> {
        if self.best_play_edge < Ratio::ZERO {
            return Some(PlayerAdvantage::ByBestPlay(float(&self.best_play_edge)));
        }
        let optional = self.side_bet.as_ref().filter(|side| side.antes == 0)?;
        (optional.edge < Ratio::ZERO).then(|| PlayerAdvantage::OnSideBet(float(&optional.edge)))
    }
}

/// The text that joins the two halves of a strategy with a rule for raising, as in
/// `sum:9; raise pair`.
pub(crate) const RAISE_JOIN: &str = "; raise ";

/// Joins the names of the seats' `strategies` with semicolons. If there are several, a name that
/// has a semicolon of its own is put in brackets, so that it does not read as two names.
pub(crate) fn seat_by_seat(strategies: &[String]) -> String {
    let apart = |name: &String| {
        if name.contains(';') && strategies.len() > 1 { format!("[{name}]") } else { name.clone() }
    };
    strategies.iter().map(apart).collect::<Vec<_>>().join("; ")
}

/// The column that repeats `rules`, but is never empty. pandas drops rows with an empty key from
/// `groupby`, which would lose the published game. Tables move it to their end.
pub(crate) const RULE_SET: &str = "rule_set";

/// The cell under [`RULE_SET`], for these changed `rules`.
pub(crate) fn rule_set(rules: &str) -> &str {
    if rules.is_empty() { "published" } else { rules }
}

/// Which game was played, and by whom.
#[derive(Clone)]
pub(crate) struct Label {
    pub book: &'static Rulebook,
    /// The keys that differ from the published game, as in `ties=dealer play_wager=2`.
    pub rules: String,
    pub players: usize,
    /// The ante that the figures are for, if they are for one and would differ at another.
    pub ante: Option<u64>,
    /// The name of each seat's strategy. It is empty in a game without choices.
    pub strategies: Vec<String>,
    /// `None` in a game without choices.
    pub skill: Option<Skill>,
}

impl Label {
    /// This label without its strategies, for figures that do not depend on them.
    pub(crate) fn without_strategies(self) -> Self {
        let at_best = |skill| Skill { is_best: true, always_folding: Vec::new(), ..skill };
        Self { strategies: Vec::new(), skill: self.skill.map(at_best), ..self }
    }

    /// Whether there is a side bet which the players may make, but which the figures leave out.
    pub(crate) fn has_optional_side_bet(&self) -> bool {
        let side_bet = self.skill.as_ref().and_then(|skill| skill.side_bet.as_ref());
        side_bet.is_some_and(|side_bet| side_bet.antes == 0)
    }

    /// The columns that say which scenario a table's row belongs to.
    pub(crate) fn cells(&self) -> Row {
        Row::new()
            .with("game", self.book.name)
            .with("rules", self.rules.as_str())
            .with("players", self.players)
            .with(RULE_SET, rule_set(&self.rules))
    }

    pub(crate) fn beaten(&self) -> Option<PlayerAdvantage> {
        self.skill.as_ref()?.beaten()
    }

    /// Whether the seats follow different strategies.
    pub(crate) fn is_mixed(&self) -> bool {
        self.strategies.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// The name of the strategy of `seat`. For the whole table, it is the strategy that all seats
    /// share, or else a list of each seat's.
    pub(crate) fn strategy(&self, seat: Seat) -> String {
        self.strategy_as(seat, String::clone)
    }

    /// Like [`Self::strategy`], but each name is first passed through `spell`.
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
