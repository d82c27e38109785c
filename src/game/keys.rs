//! Rule keys and their values.
//!
//! A game declares each key once, in [`RuleSet::KEYS`]. Rule files, `--set`, `--vary`, `keys` and
//! `run.toml` all go through that declaration.

use std::fmt;
use std::ops::RangeInclusive;

use super::number::{hundredths, whole_number};
use crate::error::{Error, Result, quoted, refuse};
use crate::stats::{Ratio, ratio};

/// One rule of the rule set `R`. `set` parses text into the rules, and `get` reads the value back.
pub(crate) struct Key<R> {
    pub name: &'static str,
    pub help: &'static str,
    pub set: fn(&mut R, &str) -> Result<()>,
    pub get: fn(&R) -> RuleValue,
}

/// Declares the key `min_ante` or `max_ante`, for rules that keep their limits in a field called
/// `antes`.
macro_rules! ante_key {
    (min) => {
        ante_key!(min, "min_ante", "The smallest ante allowed, in coins")
    };
    (max) => {
        ante_key!(max, "max_ante", "The largest ante allowed, in coins")
    };
    ($end:ident, $name:literal, $help:literal) => {
        $crate::game::Key {
            name: $name,
            help: $help,
            set: |rules, text| {
                $crate::game::number::parse_count(text, 1..=$crate::game::MAX_ANTE)
                    .map(|ante| rules.antes.$end = ante)
            },
            get: |rules| $crate::game::RuleValue::Whole(rules.antes.$end),
        }
    };
}
pub(crate) use ante_key;

/// Two keys whose values are each valid, but not together.
pub(crate) struct Conflict {
    pub keys: [&'static str; 2],
    pub cause: String,
}

/// A key with its current value, as the command `keys` and the report show it.
pub(crate) struct KeyHelp {
    pub name: &'static str,
    pub help: &'static str,
    pub value: RuleValue,
    pub is_default: bool,
}

/// A key's value. It prints in a form that the key reads back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum RuleValue {
    Whole(u64),
    Hundredths(u32),
    Share(Share),
    Flag(bool),
    Name(&'static str),
    List(Vec<u8>),
    /// The name of a strategy, which a sweep can vary like a key.
    Text(String),
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Hundredths(count) => hundredths(*count).fmt(f),
            Self::Share(share) => share.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::List(items) => format!("{items:?}").replace(' ', "").fmt(f),
        }
    }
}

/// House rules to try. Each is a key, with the values to try besides its default.
pub(crate) type Menu = &'static [(&'static str, &'static [&'static str])];

/// What stays the same about a game under any house rules.
pub(crate) struct Rulebook {
    pub name: &'static str,
    pub alias: &'static str,
    pub title: &'static str,
    /// The numbers of players allowed. The lowest is the default.
    pub players: RangeInclusive<usize>,
    /// The table sizes that `report` covers.
    pub report_players: &'static [usize],
    /// The house rules that `sweep --edge` tries.
    pub menu: Menu,
    /// What the menu gains when a fold rate is sought.
    pub fold_menu: Menu,
    /// Keys of which a rule set from the menus changes at most one.
    pub exclusive_keys: &'static [&'static str],
    /// What the menu gains when only rules that pay whole coins are wanted.
    pub whole_coin_menu: Menu,
    /// A key and a value that make any rules of this game pay whole coins, if there are such.
    pub in_whole_coins: Option<(&'static str, &'static str)>,
    /// The published rules can be read in two ways on one point. This holds the key for that point
    /// and, for each *reading*, the key's value and a phrase that describes it.
    pub readings: (&'static str, [(&'static str, &'static str); 2]),
}

/// A game's rules. Their `Default` is the published game.
pub(crate) trait RuleSet: Default + 'static {
    const BOOK: &'static Rulebook;
    const KEYS: &'static [Key<Self>];

    /// Finds keys whose values contradict each other, which no key can check alone.
    fn conflict(&self) -> Option<Conflict>;

    /// The smallest step such that every payment is whole coins when the ante is a multiple of it,
    /// with any of these numbers of `players`.
    fn whole_coin_step(&self, players: RangeInclusive<usize>) -> u64;

    /// Whether the other keys leave `key` nothing to act on.
    fn is_idle(&self, _key: &str) -> bool {
        false
    }

    /// The proper name of the key, if `name` uses an alias, as `pays.trips` does.
    fn resolve_alias(_name: &str) -> Option<String> {
        None
    }

    /// Finds the key called `name`, in any spelling that [`key_name`] treats as the same.
    fn key(name: &str) -> Result<&'static Key<Self>> {
        let found = Self::KEYS.iter().find(|key| key.name == name).or_else(|| {
            let wanted = key_name(Self::resolve_alias(name).as_deref().unwrap_or(name));
            Self::KEYS.iter().find(|key| key_name(key.name) == wanted)
        });
        found.ok_or_else(|| Self::unknown_key(name))
    }

    /// The error for a `name` that is not a key. In a TOML file, a key typed below a heading
    /// arrives as `heading.key`, so that case gets advice of its own.
    fn unknown_key(name: &str) -> Error {
        let names: Vec<_> = Self::KEYS.iter().map(|key| key.name).collect();
        match name.split_once('.').filter(|(_, key)| names.contains(key)) {
            Some((table, key)) => Error::input(format!(
                "`{key}` does not belong under {}: in a rule file, move it above that heading",
                quoted(&format!("[{table}]"))
            )),
            None => Error::unknown(&format!("{} key", Self::BOOK.name), name, &names),
        }
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let key = Self::key(name)?;
        (key.set)(self, value.trim()).map_err(|error| error.at(key.name))
    }

    fn keys(&self) -> Vec<KeyHelp> {
        let published = Self::default();
        let describe = |key: &Key<Self>| {
            let value = (key.get)(self);
            let is_default = value == (key.get)(&published);
            KeyHelp { name: key.name, help: key.help, value, is_default }
        };
        Self::KEYS.iter().map(describe).collect()
    }

    /// The keys that differ from the published game, as `ties=dealer play_wager=2`.
    fn changes(&self) -> String {
        let changed = self.keys().into_iter().filter(|key| !key.is_default);
        changed.map(|key| format!("{}={}", key.name, key.value)).collect::<Vec<_>>().join(" ")
    }
}

/// Normalises `name` for comparison: it is trimmed and put in lower case, and `-` and spaces become
/// `_`.
pub(crate) fn key_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// An enum whose values are read and written by name.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const NAMES: &'static [(&'static str, Self)];
    /// Other names, which are accepted in input but never printed.
    const ALIASES: &'static [(&'static str, Self)] = &[];

    fn named(text: &str) -> Option<Self> {
        let wanted = key_name(text);
        let mut names = Self::NAMES.iter().chain(Self::ALIASES);
        names.find(|(name, _)| key_name(name) == wanted).map(|&(_, choice)| choice)
    }

    fn parse(text: &str) -> Result<Self> {
        Self::named(text).ok_or_else(|| {
            let names: Vec<_> = Self::NAMES.iter().map(|&(name, _)| name).collect();
            Error::unknown("value", text, &names)
        })
    }

    fn name(self) -> &'static str {
        let found = Self::NAMES.iter().find(|&&(_, choice)| choice == self);
        found.expect("every alternative is named").0
    }
}

pub(crate) fn parse_flag(text: &str) -> Result<bool> {
    match key_name(text).as_str() {
        "true" | "yes" => Ok(true),
        "false" | "no" => Ok(false),
        _ => Err(Error::unknown("value", text, &["true", "false"])),
    }
}

/// A share of money, such as a commission or a rake, in steps of 0.01%.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Share {
    pub ten_thousandths: u32,
}

impl Share {
    pub(crate) const WHOLE: u32 = 10_000;

    /// Converts a `share` that the caller has checked to be from 0 to 1. Fails unless it is a
    /// multiple of 0.01%.
    pub(crate) fn new(share: &Ratio) -> Result<Self> {
        match whole_number(&(share * Ratio::from(Self::WHOLE))) {
            Some(steps) => Ok(Self { ten_thousandths: steps as u32 }),
            None => refuse!("must be in steps of 0.01%"),
        }
    }

    pub(crate) fn ratio(self) -> Ratio {
        ratio(self.ten_thousandths, Self::WHOLE)
    }

    /// This share of `amount`, which must be a multiple of 10,000 so that nothing is rounded.
    pub(crate) fn of(self, amount: i64) -> i64 {
        amount / i64::from(Self::WHOLE) * i64::from(self.ten_thousandths)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", hundredths(self.ten_thousandths))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::number::parse_share_below_one;

    #[test]
    fn shares_are_exact_and_print_as_percentages() {
        let share = |text| Share::new(&parse_share_below_one(text)?);
        assert_eq!(share("0.025"), share("2.5 %"));
        assert_eq!(share("2.50%").unwrap().to_string(), "2.5%");
        assert_eq!(share("0.1").unwrap().to_string(), "10%");
        assert_eq!(share("0").unwrap().to_string(), "0%");
        assert!(share("0.001%").is_err() && share("100%").is_err() && share("-1%").is_err());
    }
}
