//! A [`Scenario`] is a table of any game: its [`Rules`], its number of players and their
//! strategies. Solving one gives an [`AnyGame`], which the studies work with.

#[cfg(test)]
mod contract;
mod registry;
mod rules;

use std::fmt;
use std::sync::Arc;

pub(crate) use registry::{AnyGame, AnyOdds, CountsKey, GameRules, SharedCounts};
pub use rules::Rules;

use crate::error::{Error, Result, refuse};
use crate::game::Odds;
use crate::hand::{BestPlay, SharedStrategy, Strategy};

/// Rules, a number of players, and how each of them plays.
///
/// A scenario and its clones keep the exact counts that are made for them, so later studies of the
/// same dice start at once.
///
/// # Examples
///
/// ```
/// use oddsmith::{Rules, Scenario, Seat, parse_strategy};
///
/// let table = Scenario::new(Rules::hand()).players(2).strategy(parse_strategy("sum:12")?);
/// let odds = table.exact()?;
/// assert!(odds.metric(Seat::Number(2), "fold_rate").is_some());
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone)]
pub struct Scenario {
    pub(crate) rules: Rules,
    pub(crate) players: usize,
    pub(crate) ante: Option<u64>,
    pub(crate) strategies: Vec<SharedStrategy>,
    pub(crate) counts: Arc<SharedCounts>,
}

impl Scenario {
    /// A table with the fewest players that the game allows, who all play their best.
    pub fn new(rules: Rules) -> Self {
        let players = *rules.book().players.start();
        Self { rules, players, ante: None, strategies: Vec::new(), counts: Arc::default() }
    }

    /// Like [`Self::new`], but it shares the counts of this scenario.
    pub(crate) fn another(&self, rules: Rules) -> Self {
        Self { counts: Arc::clone(&self.counts), ..Self::new(rules) }
    }

    /// Sets the number of players: 1 to 7 at the hand table, 2 to 100 in craps.
    #[must_use]
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Sets the ante that the odds of craps are for, in place of the table's minimum. They depend on
    /// it under the keys `rounding` and `fee`. Studies of whole nights have antes of their own.
    #[must_use]
    pub fn ante(self, ante: u64) -> Self {
        Self { ante: Some(ante), ..self }
    }

    /// Adds a strategy. Call this once to give every seat the same strategy, or once for each seat
    /// in order.
    #[must_use]
    pub fn strategy(mut self, strategy: impl Strategy + 'static) -> Self {
        self.strategies.push(Arc::new(strategy));
        self
    }

    /// Finds the exact odds by counting every outcome.
    ///
    /// # Errors
    ///
    /// Fails with [`ErrorKind::Input`](crate::ErrorKind::Input) if two rule keys contradict each
    /// other, if the game does not allow this number of players or this ante, or if the strategies
    /// do not fit the game or the number of seats. A strategy may also refuse the table with an
    /// error of its own.
    pub fn exact(&self) -> std::result::Result<Odds, Error> {
        Ok(self.solve()?.exact().into_public())
    }

    /// Checks that the rules, the number of players and the strategies fit together.
    pub(crate) fn check(&self) -> Result<()> {
        let (book, players, given) = (self.rules.book(), self.players, self.strategies.len());
        if let Some(conflict) = self.rules.conflict() {
            return Err(Error::input(conflict.cause));
        }
        if !book.players.contains(&players) {
            refuse!(
                "{} takes {} to {} players, not {players}",
                book.title,
                book.players.start(),
                book.players.end()
            );
        }
        self.check_ante()?;
        if given > 0 {
            self.check_has_fold()?;
        }
        if given > 1 && given != players {
            refuse!(
                "{given} strategies, but players is {players}: give one strategy for all seats, or one for each"
            );
        }
        self.strategies.iter().try_for_each(|strategy| self.check_strategy(&**strategy))
    }

    pub(crate) fn check_ante(&self) -> Result<()> {
        match (&self.rules.0, self.ante) {
            (_, None) => Ok(()),
            (GameRules::Craps(rules), Some(ante)) => rules.antes.check(ante),
            (GameRules::Hand(_), Some(_)) => refuse!(
                "the odds of {} are the same at every ante, so it takes none",
                self.rules.book().title
            ),
        }
    }

    /// The ante that the odds are for, if they would differ at another.
    pub(crate) fn ante_that_matters(&self) -> Option<u64> {
        let GameRules::Craps(rules) = &self.rules.0 else { return None };
        (!rules.payoff(self.players).scales()).then(|| self.ante.unwrap_or(rules.antes.min))
    }

    pub(crate) fn check_strategy(&self, strategy: &dyn Strategy) -> Result<()> {
        self.check_has_fold()?;
        let GameRules::Hand(rules) = &self.rules.0 else { return Ok(()) };
        strategy.check_shown(rules.showdown.shown.dealer, rules.showdown.shown.board)?;
        strategy.check_table(rules.showdown.sides, rules.may_raise())
    }

    pub(crate) fn check_has_fold(&self) -> Result<()> {
        if self.rules.takes_strategy() { Ok(()) } else { Err(self.no_fold()) }
    }

    /// The error for giving a strategy to a game that has no choices.
    pub(crate) fn no_fold(&self) -> Error {
        Error::input(format!("{} has no fold, so it takes no strategy", self.rules.book().title))
    }

    /// The same table under [`Rules::other_reading`].
    pub(crate) fn other_reading(&self) -> Self {
        Self { rules: self.rules.other_reading(), ..self.clone() }
    }

    /// Checks this scenario, and makes the exact counts that all its figures start from.
    pub(crate) fn solve(&self) -> Result<AnyGame> {
        self.check()?;
        AnyGame::new(self.rules.0.clone(), self.seats(), self.ante, &self.counts)
    }

    /// One strategy for each seat.
    pub(crate) fn seats(&self) -> Vec<SharedStrategy> {
        match &self.strategies[..] {
            [] => vec![Arc::new(BestPlay) as SharedStrategy; self.players],
            [shared] => vec![Arc::clone(shared); self.players],
            each => each.to_vec(),
        }
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let strategies: Vec<_> = self.strategies.iter().map(|strategy| strategy.name()).collect();
        (f.debug_struct("Scenario").field("rules", &self.rules).field("players", &self.players))
            .field("ante", &self.ante)
            .field("strategies", &strategies)
            .finish()
    }
}
