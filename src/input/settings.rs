//! A game's name or rule file, and any `--set` keys, into checked rules.

use std::path::{Path, PathBuf};

use super::rule_file::RuleFile;
use super::text::TextFile;
use crate::error::{Error, Result, nearest, quoted, refuse};
use crate::game::key_name;
use crate::scenario::Rules;

/// A key and its value, with where they were given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Setting {
    pub key: String,
    pub value: String,
    pub place: String,
}

/// The part of a rule file that records a run.
pub(crate) struct RunTable {
    /// The whole file, as it was written.
    pub text: String,
    /// Each key under `[run]`, in lower case, with its file and line.
    pub keys: Vec<(String, String)>,
}

pub(crate) struct LoadedGame {
    pub rules: Rules,
    /// The rule file, if there was one.
    pub path: Option<PathBuf>,
    /// If the file has a `[run]` table with a `command`.
    pub run_table: Option<RunTable>,
    /// Each key that was set, and where.
    places: Vec<(&'static str, String)>,
}

impl Rules {
    /// Reads a TOML rule file, which holds `game = "hand"` or `"craps"` and any of that game's keys.
    pub fn open(path: impl AsRef<Path>) -> std::result::Result<Self, Error> {
        let game = LoadedGame::from_file(path.as_ref())?;
        game.check().map(|()| game.rules)
    }
}

/// Loads each game, and applies each of `overrides` to those that have its key.
pub(crate) fn load_games(games: &[PathBuf], overrides: &[Setting]) -> Result<Vec<LoadedGame>> {
    let mut games: Vec<_> =
        games.iter().map(|game| LoadedGame::from_argument(game)).collect::<Result<_>>()?;
    for setting in overrides {
        let game_with = |key: &str| games.iter().find(|game| game.rules.get(key).is_ok());
        if game_with(&setting.key).is_none() {
            // The game that has a key like it gives the most helpful error.
            let keys: Vec<_> =
                games.iter().flat_map(|game| game.rules.keys()).map(|key| key.name).collect();
            let likeliest = nearest(&setting.key, &keys).and_then(game_with).unwrap_or(&games[0]);
            likeliest.rules.get(&setting.key).map_err(|error| error.at(&setting.place))?;
        }
    }
    for game in &mut games {
        let own: Vec<_> =
            overrides.iter().filter(|it| game.rules.get(&it.key).is_ok()).cloned().collect();
        game.apply(&own)?;
    }
    Ok(games)
}

impl LoadedGame {
    fn new(rules: Rules) -> Self {
        Self { rules, path: None, run_table: None, places: Vec::new() }
    }

    fn from_argument(argument: &Path) -> Result<Self> {
        let name = argument.to_string_lossy();
        if let Some(rules) = Rules::named(&name) {
            return Ok(Self::new(rules));
        }
        if !argument.exists() && !name.contains(['.', '/', '\\']) {
            let unknown = Error::unknown("game", &name, &Rules::game_names());
            refuse!("{unknown}, or the path of a TOML rule file");
        }
        Self::from_file(argument)
    }

    fn from_file(path: &Path) -> Result<Self> {
        Ok(Self { path: Some(path.into()), ..Self::from_text(TextFile::read(path)?)? })
    }

    pub(super) fn from_text(file: TextFile) -> Result<Self> {
        let RuleFile { settings, run_keys } = RuleFile::parse(&file)?;
        let (game, keys): (Vec<_>, Vec<_>) =
            settings.into_iter().partition(|it| key_name(&it.key) == "game");
        let rules = match &game[..] {
            [game] => Rules::named(&game.value).ok_or_else(|| {
                Error::unknown("game", &game.value, &Rules::game_names()).at(&game.place)
            })?,
            [_, again, ..] => refuse!("{}: `game` is given twice", again.place),
            [] => match keys.iter().find(|it| Rules::named(&it.value).is_some()) {
                Some(slip) => refuse!(
                    "{}: unknown key {}; did you mean `game`?",
                    slip.place,
                    quoted(&slip.key)
                ),
                None => refuse!(
                    "{}: no game is named; start the file with game = \"hand\" or game = \"craps\"",
                    file.place(1)
                ),
            },
        };
        run_keys
            .iter()
            .try_for_each(|(key, place)| check_not_a_rule(key).map_err(|it| it.at(place)))?;
        let has_command = run_keys.iter().any(|(key, _)| key == "command");
        let run_table = has_command.then_some(RunTable { text: file.text, keys: run_keys });
        let mut game = Self { run_table, ..Self::new(rules) };
        game.apply(&keys).map(|()| game)
    }

    /// These override earlier settings, but must not repeat each other: one would be ignored.
    fn apply(&mut self, settings: &[Setting]) -> Result<()> {
        let mut set: Vec<(&'static str, String)> = Vec::new();
        for Setting { key, value, place } in settings {
            let (key, before) = self.rules.get(key).map_err(|error| error.at(place))?;
            self.rules.set(key, value).map_err(|error| error.at(place))?;
            let (_, after) = self.rules.get(key)?;
            if after != before && set.iter().any(|(earlier, _)| *earlier == key) {
                refuse!("{place}: {key} is set twice, to {before} and to {after}");
            }
            set.push((key, place.clone()));
        }
        self.places.extend(set);
        Ok(())
    }

    pub(crate) fn keys_set(&self) -> Vec<&'static str> {
        self.places.iter().map(|&(key, _)| key).collect()
    }

    /// Refuses keys that contradict each other, at the place where the later one was set.
    pub(crate) fn check(&self) -> Result<()> {
        let Some(conflict) = self.rules.conflict() else { return Ok(()) };
        let place = self.places.iter().rev().find(|(key, _)| conflict.keys.contains(key));
        Err(Error::input(conflict.cause).at(place.map_or("rules", |(_, place)| place)))
    }
}

/// A rule typed at the end of a run's record falls under `[run]`, where it would set nothing.
fn check_not_a_rule(key: &str) -> Result<()> {
    if Rules::published().iter().any(|rules| rules.get(key).is_ok()) || key_name(key) == "game" {
        refuse!(
            "{} is a rule, but stands under [run]; it belongs above that heading, in place of any \
             line that sets it there",
            quoted(key)
        );
    }
    Ok(())
}
