//! Who comes to the table.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::system::AnySystem;
use crate::error::{Error, Result, quoted, refuse};
use crate::game::AnteLimits;
use crate::game::number::grouped;
use crate::hand::{SharedStrategy, Strategy};
use crate::scenario::{Rules, Scenario};
use crate::study::bankroll::{Betting, BettingSystem, GoalProblem, Night};
use crate::study::bounds;

pub(crate) const DEFAULT_CHAIRS: usize = 7;
pub(crate) const MAX_KINDS: usize = 100;

/// One kind of guest. Amounts are in coins.
#[derive(Clone)]
#[must_use]
pub struct Guest {
    pub(crate) name: String,
    pub(crate) per_night: f64,
    pub(crate) purse: u64,
    pub(crate) ante: u64,
    pub(crate) top_ante: Option<u64>,
    pub(crate) rounds: Option<u64>,
    pub(crate) goal: Option<u64>,
    /// `None` is best play.
    pub(crate) strategy: Option<SharedStrategy>,
    pub(in crate::study) betting: AnySystem,
    /// The file and line that it was read from.
    pub(crate) place: Option<String>,
    /// The files that its strategy was read from.
    pub(crate) charts: Vec<PathBuf>,
    /// Whether one of those is not beside the crowd file.
    pub(crate) has_chart_elsewhere: bool,
}

impl Guest {
    /// So many come on an average night, each with this purse and liking this ante. They bet it
    /// flat, play their best, and stay until they are ruined or the table closes.
    pub fn new(name: &str, per_night: f64, purse: u64, ante: u64) -> Self {
        Self {
            name: name.into(),
            per_night,
            purse,
            ante,
            top_ante: None,
            rounds: None,
            goal: None,
            strategy: None,
            betting: AnySystem::BuiltIn(Betting::Flat),
            place: None,
            charts: Vec::new(),
            has_chart_elsewhere: false,
        }
    }

    /// The highest table minimum at which they still sit down; by default, their ante.
    pub fn top_ante(self, top_ante: u64) -> Self {
        Self { top_ante: Some(top_ante), ..self }
    }

    /// The longest that they stay.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// The purse at which they leave.
    pub fn goal(self, goal: u64) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// When they fold. A game with no fold ignores it.
    pub fn strategy(self, strategy: impl Strategy + 'static) -> Self {
        Self { strategy: Some(Arc::new(strategy)), ..self }
    }

    /// How they bet. Each guest who sits down gets a fresh clone.
    pub fn betting(self, system: impl BettingSystem + 'static) -> Self {
        Self { betting: AnySystem::new(system), ..self }
    }

    pub(crate) fn highest_minimum(&self) -> u64 {
        self.top_ante.unwrap_or(self.ante)
    }

    /// Their night under these limits, or `None` if they are priced out. Its maximum is cut to
    /// what they could ever stake, so that limits which differ only above that compare equal.
    pub(in crate::study) fn night(
        &self,
        limits: AnteLimits,
        cover: u64,
        night_rounds: u64,
    ) -> Option<Night> {
        let ante = self.ante.clamp(limits.min, limits.max);
        let (rounds, richest) = (self.stay(night_rounds), self.goal.unwrap_or(u64::MAX));
        (limits.min <= self.highest_minimum() && cover * ante <= self.purse).then(|| Night {
            purse: self.purse,
            ante,
            max_ante: self.betting.highest_ante(ante, rounds, richest, cover).min(limits.max),
            cover,
            rounds,
            goal: self.goal,
        })
    }

    /// The most that they could stake under any limits, if they can win no more than `winnings`.
    pub(in crate::study) fn highest_stake(
        &self,
        cover: u64,
        night_rounds: u64,
        winnings: u64,
    ) -> u64 {
        let base = self.ante.max(self.highest_minimum());
        let richest = self.goal.unwrap_or(self.purse + winnings);
        self.betting
            .highest_ante(base, self.stay(night_rounds), richest, cover)
            .min(richest / cover)
    }

    /// Says which guest an error is about.
    pub(in crate::study) fn blame(&self, error: Error) -> Error {
        error.at(self.place.clone().unwrap_or_else(|| format!("guest {}", quoted(&self.name))))
    }

    fn stay(&self, night_rounds: u64) -> u64 {
        self.rounds.map_or(night_rounds, |rounds| rounds.min(night_rounds))
    }

    fn check(&self, table: &Scenario, night_rounds: u64) -> Result<()> {
        bounds::check("purse", self.purse, bounds::PURSE)?;
        bounds::check("goal", self.goal, bounds::PURSE)?;
        bounds::check("ante", self.ante, bounds::ANTE)?;
        bounds::check("top_ante", self.top_ante, bounds::ANTE)?;
        bounds::check("rounds", self.rounds, bounds::NIGHT_ROUNDS)?;
        if let Some(goal) = self.goal.filter(|&goal| goal <= self.purse) {
            refuse!("the goal ({goal}) must be above the purse ({})", self.purse);
        }
        if self.betting.is_planned() && self.goal.is_none() {
            return Err(GoalProblem::no_goal());
        }
        if !(0.0..=night_rounds as f64).contains(&self.per_night) {
            refuse!(
                "per_night is {}, but must be from 0 to the {} rounds of a night: at most one \
                 guest of a kind comes each round",
                self.per_night,
                grouped(night_rounds)
            );
        }
        let strategy = self.strategy.as_ref().filter(|_| table.rules.takes_strategy());
        strategy.map_or(Ok(()), |strategy| table.check_strategy(&**strategy))
    }
}

impl fmt::Debug for Guest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Guest").field("name", &self.name).field("per_night", &self.per_night))
            .field("purse", &self.purse)
            .field("ante", &self.ante)
            .finish_non_exhaustive()
    }
}

/// The kinds of guest who come to a table, and the chairs that it has for them.
#[derive(Debug, Clone)]
#[must_use]
pub struct Crowd {
    pub(crate) guests: Vec<Guest>,
    pub(crate) chairs: usize,
    /// The name of the file that it was read from, or the name that it is built in under.
    pub(crate) name: Option<String>,
    /// Whether it is made up, and measures no real table.
    pub(crate) is_illustration: bool,
}

impl Crowd {
    /// Up to 100 kinds of guest, at a table of seven chairs. Where several come in one round,
    /// they are seated in this order.
    pub fn new(guests: impl IntoIterator<Item = Guest>) -> Self {
        let guests = guests.into_iter().collect();
        Self { guests, chairs: DEFAULT_CHAIRS, name: None, is_illustration: false }
    }

    /// Sets the number of chairs: 1 to 7 at the hand table, 2 to 100 in craps.
    pub fn chairs(self, chairs: usize) -> Self {
        Self { chairs, ..self }
    }

    pub(in crate::study) fn table(&self, rules: &Rules) -> Scenario {
        Scenario::new(rules.clone()).players(self.chairs)
    }

    pub(crate) fn check(&self, rules: &Rules, night_rounds: u64) -> Result<()> {
        if !(1..=MAX_KINDS).contains(&self.guests.len()) {
            refuse!("a crowd has 1 to {MAX_KINDS} kinds of guest, not {}", self.guests.len());
        }
        let table = self.table(rules);
        self.guests
            .iter()
            .try_for_each(|it| it.check(&table, night_rounds).map_err(|error| it.blame(error)))
    }
}
