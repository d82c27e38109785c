//! What a run was asked to do: `run.toml`, and the `run` object of JSON output.

use serde::Serialize;
use toml::Table;

use crate::game::RuleValue;
use crate::hand::{BestPlay, Strategy};
use crate::scenario::{Rules, Scenario};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The options that affect results, and nothing else: one run always leaves the same record.
#[derive(Clone)]
pub(crate) struct RunRecord {
    rules: Rules,
    options: Table,
}

#[derive(Serialize)]
struct Run<'a, Options> {
    version: &'a str,
    command: &'a str,
    players: usize,
    strategy: Option<Vec<String>>,
    #[serde(flatten)]
    options: Options,
}

impl RunRecord {
    /// Takes a command's own `options`, with every default filled in.
    pub(crate) fn new(command: &str, scenario: &Scenario, options: &impl Serialize) -> Self {
        let names = scenario.strategies.iter().map(|strategy| strategy.name());
        let mut strategy: Vec<_> = names.collect();
        if strategy.is_empty() {
            strategy.push(BestPlay.name());
        }
        let strategy = scenario.rules.takes_strategy().then_some(strategy);
        let run = Run { version: VERSION, command, players: scenario.players, strategy, options };
        let options = Table::try_from(run).expect("every option has a form in TOML");
        Self { rules: scenario.rules.clone(), options }
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.options.remove(name);
        self
    }

    /// The options, with the game and the keys that differ from the published one.
    pub(crate) fn summary(&self) -> Table {
        let mut summary = self.options.clone();
        summary.insert("game".into(), self.rules.book().name.into());
        summary.insert("rules".into(), self.rules.to_string().into());
        summary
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
