//! The `card` command, which words the rules as a sign and a card for the players.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::options::{Format, GameOptions, OutputOptions, StrategyOptions, count};
use super::results::RunResults;
use super::session::Session;
use crate::error::{Result, refuse};
use crate::input::amounts::parse_currency;
use crate::output::card::chat::{self, SECTION_SIGN, SECTION_SIGN_REPLACEMENT};
use crate::output::card::{Card, DEFAULT_CURRENCY, Lesson, TableDetails, page};
use crate::output::render::markdown;
use crate::output::run_record::RunRecord;
use crate::output::words;
use crate::scenario::Scenario;
use crate::study::bounds;
use crate::study::tune::{MAX_CONDITIONS, MAX_LINES};

const PAGE: &str = "card.html";

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith card hand --set ties=dealer --set max_ante=40 --out sign
  oddsmith card hand --set raise_wager=2 --lines 2 --format markdown
  oddsmith card craps --currency Minas --chat

--out also writes card.html, to print. --format markdown gives the card itself.

Tables: card, then checklists, rules-of-thumb and starting-hands (hand)")]
#[command(mut_arg("players", |players| {
    players.help("The most that the table seats [default: all that the game allows]")
}))]
pub(super) struct CardCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// What the coins are called, in the plural [default: coins]
    #[arg(long, value_name = "NAME")]
    currency: Option<String>,
    /// Hand: teach the checklist of this many lines, 1 to 6 [default: the shortest that costs at
    /// most 0.3% of the ante]
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_LINES as u64))]
    lines: Option<u64>,
    /// Hand: teach instead the rule of thumb of this many conditions, 1 to 3
    #[arg(long, value_name = "N", value_parser = count(1..=MAX_CONDITIONS as u64))]
    conditions: Option<u64>,
    /// Print plain lines of at most 256 characters, for a game's chat
    #[arg(long)]
    #[serde(default)]
    chat: bool,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl CardCommand {
    pub(super) fn run(mut self) -> Result<Exit> {
        let currency = parse_currency(self.currency.as_deref().unwrap_or(DEFAULT_CURRENCY))
            .map_err(|error| error.at("--currency"))?;
        self.currency = Some(currency.clone());
        let is_chat = self.prints_chat()?;
        if is_chat && currency.contains(SECTION_SIGN) {
            console::warning(&format!(
                "Minecraft's chat refuses {SECTION_SIGN}, so these lines have {SECTION_SIGN_REPLACEMENT} for it."
            ));
        }
        let (scenario, game) = self.game.solve(&StrategyOptions::default())?;
        let lesson = self.lesson(&scenario)?;
        let mut run_files = self.game.run_files(Card::table_names(&game), &[]);
        run_files.other_files.push(PAGE.into());
        let session = Session::start(&self.output, &run_files)?;

        let chairs = self.game.table.players;
        let details = TableDetails::new(scenario.rules.book(), &currency, chairs);
        let card = Card::new(&game, &details, lesson)?;

        let record = RunRecord::new("card", &scenario, &self).without("strategy");
        let record = if chairs.is_some() { record } else { record.without("players") };
        let mut results = RunResults::new(card.document(), card.tables(), &record);
        if self.output.table.is_some() {
            results.document.assumed = words::conditions(&game.label());
        }
        if self.output.out.is_some() {
            results.other_files.push((PAGE.into(), page::render(&card).into()));
        }
        results.verbatim = match self.output.format {
            Format::Markdown => Some(markdown::document(&results.document)),
            _ => is_chat.then(|| chat::render(&card)),
        };
        session.finish(results)
    }

    fn lesson(&self, scenario: &Scenario) -> Result<Lesson> {
        for (option, given, most) in
            [("lines", self.lines, MAX_LINES), ("conditions", self.conditions, MAX_CONDITIONS)]
        {
            if given.is_some() {
                scenario.check_has_fold().map_err(|error| error.at(self.game.place(option)))?;
            }
            bounds::check(option, given, 1..=most as u64)?;
        }
        Ok(match (self.lines, self.conditions) {
            (lines, None) => Lesson::Checklist(lines.map(|lines| lines as usize)),
            (None, Some(conditions)) => Lesson::RuleOfThumb(conditions as usize),
            (Some(_), Some(_)) => refuse!(
                "--lines takes a checklist and --conditions a rule of thumb; give only one of them"
            ),
        })
    }

    /// Whether to print lines for chat. `--chat` with `--format` or `--table` is refused, except in
    /// a rerun, where those options override a recorded `chat`.
    fn prints_chat(&self) -> Result<bool> {
        let is_plain = self.output.prints_answer();
        if self.chat && !is_plain && !self.game.table.is_rerun {
            refuse!("--chat is a format of its own, so it cannot go with --format or --table");
        }
        Ok(self.chat && is_plain)
    }
}
