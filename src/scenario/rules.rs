//! The public [`Rules`], which hold the rules of any game and are read and set by key.

use std::fmt;
use std::ops::RangeInclusive;

use super::registry::{GameRules, for_any_game};
use crate::error::{Error, Result};
use crate::game::{Conflict, KeyHelp, RuleSet, RuleValue, Rulebook, key_name};
use crate::tables::names;
use crate::{craps, hand};

/// A game and its house rules.
///
/// It prints as the keys that differ from the published game.
///
/// # Examples
///
/// ```
/// use oddsmith::Rules;
///
/// let rules = Rules::hand().with("ties", "dealer")?.with("play_wager", "2")?;
/// assert_eq!(rules.to_string(), "ties=dealer play_wager=2");
/// # Ok::<(), oddsmith::Error>(())
/// ```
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

    /// Every game, as published.
    pub(crate) fn published() -> [Self; 2] {
        [Self::hand(), Self::craps()]
    }

    /// The number of sides on the dice that the game is played with.
    pub(crate) fn die(&self) -> u8 {
        match &self.0 {
            GameRules::Hand(rules) => rules.showdown.sides,
            GameRules::Craps(rules) => rules.die(),
        }
    }

    /// The names of the tables that this game's odds have, `metrics` first.
    pub(crate) fn table_names(&self, is_simulated: bool) -> Vec<&'static str> {
        match &self.0 {
            GameRules::Hand(rules) => names(hand::layouts(rules.showdown.shown.any())),
            GameRules::Craps(_) => names(craps::layouts(is_simulated)),
        }
    }

    /// The dice that are shown before a decision.
    pub(crate) fn shown(&self) -> hand::Shown {
        match &self.0 {
            GameRules::Hand(rules) => rules.showdown.shown,
            GameRules::Craps(_) => hand::Shown::default(),
        }
    }

    pub(crate) fn takes_strategy(&self) -> bool {
        match self.0 {
            GameRules::Hand(_) => true,
            GameRules::Craps(_) => false,
        }
    }

    /// Sets `key` to `value`, such as `ties` to `dealer`. Keys that contradict each other are
    /// refused only when the rules are used, so keys can be set in any order.
    ///
    /// # Errors
    ///
    /// Fails with [`ErrorKind::Input`](crate::ErrorKind::Input) if this game has no such key, or if
    /// `value` is not valid for it.
    pub fn with(mut self, key: &str, value: &str) -> std::result::Result<Self, Error> {
        self.set(key, value).map(|()| self)
    }

    /// Applies `settings`, written as rules print: `ties=dealer play_wager=2`.
    #[cfg(test)]
    pub(crate) fn changed(self, settings: &str) -> Self {
        let settings = settings.split_whitespace().map(|it| it.split_once('=').unwrap());
        settings.fold(self, |rules, (key, value)| rules.with(key, value).unwrap())
    }

    pub(crate) fn game_names() -> Vec<&'static str> {
        Self::published().iter().flat_map(|rules| [rules.book().name, rules.book().alias]).collect()
    }

    /// The published rules of the game that has `name` as its name or alias.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_called =
            |book: &Rulebook| [book.name, book.alias].map(key_name).contains(&key_name(name));
        Self::published().into_iter().find(|rules| is_called(rules.book()))
    }

    pub(crate) fn book(&self) -> &'static Rulebook {
        fn book<R: RuleSet>(_: &R) -> &'static Rulebook {
            R::BOOK
        }
        for_any_game!(GameRules, &self.0, rules => book(rules))
    }

    /// The proper name and the value of `key`, however it was spelt. If the key belongs to another
    /// game, the error says so.
    pub(crate) fn get(&self, key: &str) -> Result<(&'static str, RuleValue)> {
        fn get<R: RuleSet>(rules: &R, key: &str) -> Result<(&'static str, RuleValue)> {
            R::key(key).map(|key| (key.name, (key.get)(rules)))
        }
        let found = |any: &Self| for_any_game!(GameRules, &any.0, rules => get(rules, key));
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
        for_any_game!(GameRules, &mut self.0, rules => rules.set(key, value))
    }

    pub(crate) fn keys(&self) -> Vec<KeyHelp> {
        for_any_game!(GameRules, &self.0, rules => rules.keys())
    }

    /// See [`RuleSet::whole_coin_step`].
    pub(crate) fn whole_coin_step(&self, players: RangeInclusive<usize>) -> u64 {
        for_any_game!(GameRules, &self.0, rules => rules.whole_coin_step(players))
    }

    /// See [`RuleSet::is_idle`].
    pub(crate) fn is_idle(&self, key: &str) -> bool {
        for_any_game!(GameRules, &self.0, rules => rules.is_idle(key))
    }

    /// Whether some payment is not whole coins, at a table that seats up to `chairs` players.
    pub(crate) fn needs_small_change(&self, chairs: usize) -> bool {
        let step = self.whole_coin_step(*self.book().players.start()..=chairs);
        for_any_game!(GameRules, &self.0, rules => !rules.antes.are_multiples_of(step))
    }

    /// The same rules with other limits on the ante.
    pub(crate) fn with_limits(&self, antes: crate::game::AnteLimits) -> Self {
        let mut rules = self.clone();
        match &mut rules.0 {
            GameRules::Hand(rules) => rules.antes = antes,
            GameRules::Craps(rules) => rules.antes = antes,
        }
        rules
    }

    pub(crate) fn conflict(&self) -> Option<Conflict> {
        for_any_game!(GameRules, &self.0, rules => rules.conflict())
    }

    /// A phrase that says how these rules read the unclear point in the published text. See
    /// [`Rulebook::readings`].
    pub(crate) fn reading(&self) -> &'static str {
        let [(_, words), _] = self.readings();
        words
    }

    /// The value of the key that chooses between the two readings, such as `best-five`.
    pub(crate) fn reading_name(&self) -> &'static str {
        let [(name, _), _] = self.readings();
        name
    }

    /// These rules with the other reading of the unclear point.
    pub(crate) fn other_reading(&self) -> Self {
        let ((key, _), [_, (other, _)]) = (self.book().readings, self.readings());
        self.clone().with(key, other).expect("both readings are valid")
    }

    /// The key's value and the phrase for the reading in force, and then for the other reading.
    fn readings(&self) -> [(&'static str, &'static str); 2] {
        let (key, [first, second @ (name, _)]) = self.book().readings;
        let is_second = self.get(key).is_ok_and(|(_, value)| value == RuleValue::Name(name));
        if is_second { [second, first] } else { [first, second] }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for_any_game!(GameRules, &self.0, rules => rules.changes().fmt(f))
    }
}
