//! Where the games are registered: rules of either game, and a table set up under them.

use std::fmt;
use std::sync::Arc;

use crate::craps::{self, CrapsGame};
use crate::error::{Error, Result, refuse};
use crate::game::{Conflict, Game, KeyHelp, Odds, RuleSet, RuleValue, Rulebook, key_name};
use crate::hand::{self, BestPlay, HandGame, SharedStrategy, ShowdownCache, Strategy};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum GameRules {
    Hand(hand::Rules),
    Craps(craps::Rules),
}

/// Evaluates `$body` with `$rules` bound to whichever game's rules these are.
macro_rules! for_any_game {
    ($any:expr, $rules:ident => $body:expr) => {
        match $any {
            GameRules::Hand($rules) => $body,
            GameRules::Craps($rules) => $body,
        }
    };
}

/// A game and its house rules.
///
/// It prints as the keys that differ from the published game, such as `ties=dealer play_wager=2`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules(pub(crate) GameRules);

impl Rules {
    /// Common Man's Hand as published.
    pub fn hand() -> Self {
        Self(GameRules::Hand(hand::Rules::default()))
    }

    /// Cretzer Craps as published.
    pub fn craps() -> Self {
        Self(GameRules::Craps(craps::Rules::default()))
    }

    /// Changes one key, as `--set KEY=VALUE` does. Keys that contradict each other are refused
    /// when the rules are used, so they can be set in any order.
    pub fn with(mut self, key: &str, value: &str) -> std::result::Result<Self, Error> {
        self.set(key, value).map(|()| self)
    }

    /// Every game, as published.
    pub(crate) fn published() -> [Self; 2] {
        [Self::hand(), Self::craps()]
    }

    pub(crate) fn game_names() -> Vec<&'static str> {
        Self::published().iter().flat_map(|rules| [rules.book().name, rules.book().alias]).collect()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_called =
            |book: &Rulebook| [book.name, book.alias].map(key_name).contains(&key_name(name));
        Self::published().into_iter().find(|rules| is_called(rules.book()))
    }

    pub(crate) fn book(&self) -> &'static Rulebook {
        fn book<R: RuleSet>(_: &R) -> &'static Rulebook {
            R::BOOK
        }
        for_any_game!(&self.0, rules => book(rules))
    }

    /// A key's proper name and its value, however the name was spelt.
    pub(crate) fn get(&self, key: &str) -> Result<(&'static str, RuleValue)> {
        fn get<R: RuleSet>(rules: &R, key: &str) -> Result<(&'static str, RuleValue)> {
            R::key(key).map(|key| (key.name, (key.get)(rules)))
        }
        let found = |any: &Self| for_any_game!(&any.0, rules => get(rules, key));
        found(self).map_err(|unknown| {
            match Self::published().iter().find(|other| found(other).is_ok()) {
                Some(owner) => {
                    let (theirs, ours) = (owner.book().name, self.book().name);
                    let allowed: Vec<_> = self.keys().iter().map(|key| key.name).collect();
                    Error::input(format!(
                        "`{key}` is a key of {theirs}, not of {ours}. Allowed: {}",
                        allowed.join(", ")
                    ))
                }
                None => unknown,
            }
        })
    }

    pub(crate) fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let (key, _) = self.get(key)?;
        for_any_game!(&mut self.0, rules => rules.set(key, value))
    }

    pub(crate) fn keys(&self) -> Vec<KeyHelp> {
        for_any_game!(&self.0, rules => rules.keys())
    }

    pub(crate) fn conflict(&self) -> Option<Conflict> {
        for_any_game!(&self.0, rules => rules.conflict())
    }

    pub(crate) fn has_fold(&self) -> bool {
        matches!(self.0, GameRules::Hand(_))
    }

    /// How these rules read the published text's unclear point, in words.
    pub(crate) fn reading(&self) -> &'static str {
        self.book().readings.1[self.reading_number()].1
    }

    /// That reading, as its key's value.
    pub(crate) fn reading_name(&self) -> &'static str {
        self.book().readings.1[self.reading_number()].0
    }

    /// The same rules, read the other way.
    pub(crate) fn other_reading(&self) -> Self {
        let (key, readings) = self.book().readings;
        self.clone()
            .with(key, readings[1 - self.reading_number()].0)
            .expect("both readings are valid")
    }

    fn reading_number(&self) -> usize {
        let (key, [_, (second, _)]) = self.book().readings;
        self.get(key).is_ok_and(|(_, value)| value == RuleValue::Name(second)).into()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for_any_game!(&self.0, rules => rules.changes().fmt(f))
    }
}

/// Rules, a number of players, and how each of them plays.
#[derive(Clone)]
pub struct Scenario {
    pub(crate) rules: Rules,
    pub(crate) players: usize,
    pub(crate) strategies: Vec<SharedStrategy>,
}

impl Scenario {
    /// The fewest players that the game allows, all playing their best.
    pub fn new(rules: Rules) -> Self {
        Self { players: *rules.book().players.start(), rules, strategies: Vec::new() }
    }

    /// Sets the number of players: 1 to 7 at the hand table, 2 to 100 in craps.
    #[must_use]
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Adds a fold strategy. One sets every seat; one for each seat sets them in order.
    #[must_use]
    pub fn strategy(mut self, strategy: impl Strategy + 'static) -> Self {
        self.strategies.push(Arc::new(strategy));
        self
    }

    /// Counts every outcome.
    pub fn exact(&self) -> std::result::Result<Odds, Error> {
        Ok(self.solve()?.exact())
    }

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
        if given > 0 {
            self.check_has_fold()?;
        }
        if given > 1 && given != players {
            refuse!(
                "{given} strategies, but players is {players}: give one strategy for all seats, or one for each"
            );
        }
        match &self.rules.0 {
            GameRules::Hand(rules) => {
                self.strategies.iter().try_for_each(|it| it.check_sides(rules.showdown.sides))
            }
            GameRules::Craps(_) => Ok(()),
        }
    }

    pub(crate) fn check_has_fold(&self) -> Result<()> {
        if !self.rules.has_fold() {
            refuse!(
                "{} has no fold, so it takes no strategy. What a player chooses is a betting system: \
                 see `oddsmith bankroll {} --betting martingale`",
                self.rules.book().title,
                self.rules.book().name
            );
        }
        Ok(())
    }

    pub(crate) fn other_reading(&self) -> Self {
        Self { rules: self.rules.other_reading(), ..self.clone() }
    }

    pub(crate) fn solve(&self) -> Result<Box<dyn Game>> {
        self.solve_with(&ShowdownCache::default())
    }

    pub(crate) fn solve_with(&self, cache: &ShowdownCache) -> Result<Box<dyn Game>> {
        self.check()?;
        Ok(match &self.rules.0 {
            GameRules::Hand(rules) => Box::new(HandGame::new(rules.clone(), self.seats(), cache)?),
            GameRules::Craps(rules) => Box::new(CrapsGame::new(rules.clone(), self.players)),
        })
    }

    /// The game itself, for the questions that only the hand table can answer.
    pub(crate) fn solve_hand(&self) -> Result<Option<HandGame>> {
        self.check()?;
        let GameRules::Hand(rules) = &self.rules.0 else { return Ok(None) };
        HandGame::new(rules.clone(), self.seats(), &ShowdownCache::default()).map(Some)
    }

    fn seats(&self) -> Vec<SharedStrategy> {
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
            .field("strategies", &strategies)
            .finish()
    }
}
