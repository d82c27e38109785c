//! What a run was asked to do: `run.toml`, and the `run` object of JSON output.

use toml::{Table, Value};

use crate::game::RuleValue;
use crate::scenario::{Rules, Scenario};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The options that affect results, and nothing else: one run always leaves the same record.
#[derive(Clone)]
pub(crate) struct RunRecord {
    rules: Rules,
    options: Table,
}

impl RunRecord {
    pub(crate) fn new(command: &str, scenario: &Scenario) -> Self {
        let strategies: Vec<String> =
            scenario.strategies.iter().map(|strategy| strategy.name()).collect();
        let strategies = if strategies.is_empty() { vec!["optimal".into()] } else { strategies };
        Self { rules: scenario.rules.clone(), options: Table::new() }
            .with("version", VERSION)
            .with("command", command)
            .count("players", scenario.players as u64)
            .maybe("strategy", scenario.rules.has_fold().then_some(strategies))
    }

    pub(crate) fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }

    pub(crate) fn maybe(self, name: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    /// TOML's integers stop at 2^63, so a larger seed is kept as a string.
    pub(crate) fn count(self, name: &str, count: impl Into<Option<u64>>) -> Self {
        let value = |count: u64| {
            i64::try_from(count).map_or_else(|_| count.to_string().into(), Value::Integer)
        };
        self.maybe(name, count.into().map(value))
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.options.remove(name);
        self
    }

    /// The options, with the game and the keys that differ from the published one.
    pub(crate) fn summary(&self) -> Table {
        self.clone()
            .with("game", self.rules.book().name)
            .with("rules", self.rules.to_string())
            .options
    }

    /// A rule file that spells out every key, with the options in a `[run]` table.
    pub(crate) fn rule_file(&self) -> String {
        let keys = self.rules.keys().into_iter().map(|key| match key.value {
            RuleValue::Name(_) | RuleValue::Share(_) => {
                format!("{} = \"{}\"\n", key.name, key.value)
            }
            _ => format!("{} = {}\n", key.name, key.value),
        });
        format!(
            "game = \"{}\"\n{}\n[run]\n{}",
            self.rules.book().name,
            keys.collect::<String>(),
            self.options
        )
    }
}
