//! Parses the command's arguments that have a syntax of their own: games and `--set`, crowds,
//! shares and ranges, and typed dice. Only the command line uses this module.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::crowd::TAVERN;
use super::dice::{named_action, parse_dice, parse_faces};
use super::lists::{key_and_value, unquoted};
use super::rule_file::{KeyPlaces, RuleFile, RunKey, Setting};
use super::table::EXTENSIONS;
use super::text::TextFile;
use crate::error::{Error, Result, nearest, refuse};
use crate::game::key_name;
use crate::game::number::{
    check_not_list, check_point, parse_chance, parse_decimal, parse_part_or_all, parse_share,
    parse_share_below_one,
};
use crate::game::range::{backward_range_error, mixed_range_error, range_ends, spelt_out};
use crate::hand::Action;
use crate::scenario::Rules;
use crate::stats::float;
use crate::study::crowd::Crowd;
use crate::study::sweep::Edge;

/// The part of a rule file that records a run.
pub(crate) struct RunTable {
    /// The whole file, as it was written.
    pub text: String,
    pub keys: Vec<RunKey>,
}

/// A game that was named on the command line, with its `--set` keys applied.
pub(crate) struct LoadedGame {
    pub rules: Rules,
    /// The rule file, if there was one.
    pub path: Option<PathBuf>,
    /// The rule file's `[run]` table, if it has one with a `command`.
    pub run_table: Option<RunTable>,
    places: KeyPlaces,
}

/// Loads each of `games`, which is a name or the path of a rule file. Then applies each of
/// `overrides` to the games that have its key.
pub(crate) fn load_games(games: &[PathBuf], overrides: &[Setting]) -> Result<Vec<LoadedGame>> {
    let mut games: Vec<_> =
        games.iter().map(|game| LoadedGame::from_argument(game)).collect::<Result<_>>()?;
    for setting in overrides {
        let game_with = |key: &str| games.iter().find(|game| game.rules.get(key).is_ok());
        if game_with(&setting.key).is_none() {
            // No game has this key. The game with the most similar key gives the best error.
            let keys: Vec<_> =
                games.iter().flat_map(|game| game.rules.keys()).map(|key| key.name).collect();
            let likeliest = nearest(&setting.key, &keys).and_then(game_with).unwrap_or(&games[0]);
            likeliest.rules.get(&setting.key).map_err(|error| error.at(&setting.place))?;
        }
    }
    for game in &mut games {
        let own: Vec<_> =
            overrides.iter().filter(|it| game.rules.get(&it.key).is_ok()).cloned().collect();
        game.places.apply(&mut game.rules, &own)?;
    }
    Ok(games)
}

impl LoadedGame {
    fn from_argument(argument: &Path) -> Result<Self> {
        let name = argument.to_string_lossy();
        if let Some(rules) = Rules::named(&name) {
            return Ok(Self { rules, path: None, run_table: None, places: KeyPlaces::default() });
        }
        if !argument.exists() && !name.contains(['.', '/', '\\']) {
            let unknown = Error::unknown("game", &name, &Rules::game_names());
            refuse!("{unknown}, or the path of a TOML rule file");
        }
        let file = TextFile::read(argument)?;
        let RuleFile { rules, places, run_keys } = RuleFile::parse(&file)?;
        let has_command = run_keys.iter().any(|(key, _)| key == "command");
        let run_table = has_command.then_some(RunTable { text: file.text, keys: run_keys });
        Ok(Self { rules, path: Some(argument.into()), run_table, places })
    }

    /// Lists the keys that the rule file or `--set` gave.
    pub(crate) fn keys_set(&self) -> Vec<&'static str> {
        self.places.0.iter().map(|&(key, _)| key).collect()
    }

    /// Refuses keys that contradict each other.
    pub(crate) fn check(&self) -> Result<()> {
        self.places.check(&self.rules)
    }
}

impl Crowd {
    /// Returns the built-in crowd if `name` is its name, and otherwise reads the file `name`. A
    /// chart that is not beside that file is looked for in `chart_folder`.
    pub(crate) fn named(name: &str, chart_folder: &Path) -> Result<Self> {
        if key_name(name) == TAVERN {
            return Ok(Self::tavern());
        }
        if !Path::new(name).exists() && !name.contains(['.', '/', '\\']) {
            let unknown = Error::unknown("crowd", name, &[TAVERN]);
            refuse!("{unknown}, or the path of a crowd file ({})", EXTENSIONS.join(", "));
        }
        Self::open_with(Path::new(name), chart_folder)
    }
}

/// Parses `--set KEY=VALUE`.
pub(crate) fn setting(text: &str) -> Result<Setting> {
    let (key, value) = key_and_value(text)?;
    check_not_list(value)?;
    // The key is stored under its proper name, so that it can be compared with the keys that other
    // flags name.
    let known = Rules::published().iter().find_map(|rules| rules.get(&key).ok());
    let key = known.map_or(key, |(name, _)| name.into());
    Ok(Setting { key, value: unquoted(value)?, place: "--set".into() })
}

/// Parses `--edge 2%..4%` or `--edge 2.5%`.
pub(crate) fn edge(text: &str) -> Result<Edge> {
    let Some((low, high)) = range_ends(text)? else {
        // `parse_share_below_one` refuses a bare 1, which is more likely to mean 1% than 100%.
        let edge =
            if text.contains(['%', '-']) { parse_share(text) } else { parse_share_below_one(text) };
        return edge.map(|edge| Edge::Nearest(float(&edge))).map_err(|cause| {
            Error::input(format!("{cause}. Give an edge such as 2.5%, or a range such as 2%..4%"))
        });
    };
    if high.contains("..") {
        refuse!("this keeps all that lies between two ends, so it takes no step");
    }
    let (low_share, high_share) = (parse_share(low)?, parse_share(high)?);
    let bare_end = if low.contains('%') { &high_share } else { &low_share };
    if low.contains('%') != high.contains('%') && !bare_end.is_zero() {
        return Err(mixed_range_error(text));
    }
    if low_share > high_share {
        return Err(backward_range_error(text));
    }
    Ok(Edge::Within([float(&low_share), float(&high_share)]))
}

/// Parses `--folds 20%..35%`.
pub(crate) fn folds(text: &str) -> Result<[f64; 2]> {
    match range_ends(text)?.map(|_| edge(text)).transpose()? {
        Some(Edge::Within(range)) if range.iter().all(|end| (0.0..=1.0).contains(end)) => Ok(range),
        _ => refuse!("give a range within 0% to 100%, such as 20%..35%"),
    }
}

/// Parses `--max-std-dev 5`.
pub(crate) fn max_std_dev(text: &str) -> Result<f64> {
    check_point(text)?;
    Ok(float(&parse_decimal(text)?))
}

/// Parses `--precision 0.1%`.
pub(crate) fn precision(text: &str) -> Result<f64> {
    match float(&parse_share_below_one(text)?) {
        0.0 => refuse!("must be above 0, such as 0.1%"),
        half_width => Ok(half_width),
    }
}

/// Parses `--max-ruin 1%`.
pub(crate) fn max_ruin(text: &str) -> Result<f64> {
    Ok(float(&parse_part_or_all(text)?))
}

/// Parses `--min-survival 90%`.
pub(crate) fn min_survival(text: &str) -> Result<f64> {
    Ok(float(&parse_chance(text)?))
}

/// Parses a seat's two dice and its action, such as `7,1:fold`. The default action is to play.
pub(crate) fn parse_hand(text: &str, sides: u8) -> Result<([u8; 2], Action)> {
    let (dice, action) = text.split_once(':').unwrap_or((text, "play"));
    let dice = parse_dice(&spelt_out(dice)?, 2..=2, sides)?;
    let unknown = || Error::unknown("action", action, &["play", "raise", "fold"]);
    Ok(([dice[0], dice[1]], named_action(action).ok_or_else(unknown)?))
}

/// Parses a list of at most `max_count` craps totals. `A` is not accepted, since to a craps player
/// the ace is the 1.
pub(crate) fn parse_totals(
    text: &str,
    max_count: usize,
    totals: RangeInclusive<u8>,
) -> Result<Vec<u8>> {
    parse_faces(&spelt_out(text)?, 0..=max_count, totals, |_| None)
}
