//! The `judge` command, which settles real dice or gives the odds from a part-rolled position.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::console::{self, Exit};
use super::house::Antes;
use super::options::{AnteOption, GameOptions, OutputOptions, StrategyOptions};
use super::results::RunResults;
use super::session::Session;
use crate::craps::CrapsGame;
use crate::error::{Result, refuse};
use crate::game::range::spelt_out;
use crate::game::{Choice, Game, Label};
use crate::hand::Play;
use crate::hand::{HandGame, KnownDice, RollOff};
use crate::input::{parse_dice, parse_hand, parse_totals};
use crate::output::judge::{ROLLS, SHOWDOWN};
use crate::output::run_record::RunRecord;
use crate::output::{self, words};
use crate::scenario::{AnyGame, Scenario};
use crate::study::judge::{judge_craps, judge_hand};

const MAX_ROLLS: usize = 100_000;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith judge hand --hand 11,9 --hand 11,5 --dealer 4,4 --board 3,12,8,6,4
  oddsmith judge hand --hand 7,1:fold --hand 4,4 --antes 2,5 --board 3,12,8
  oddsmith judge hand --hand 9,2 --dealer 2,9 --board 3,12,8,6,4 --roll-off win
  oddsmith judge hand --hand 2,1 --set play_wager=2
  oddsmith judge craps --players 3 --rolls 5,1,12,7
  oddsmith judge craps --set rake=5% --set rounding=up --ante 15 --rolls 4,7

Table: showdown (hand) or rolls (craps)")]
pub(super) struct JudgeCommand {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// Hand: a seat's two dice, as 11,9 or A-9 (A is the top face), then :fold or :raise unless it
    /// played; repeat for each seat
    #[arg(long, value_name = "A,B[:ACTION]")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hand: Vec<String>,
    /// Hand: each seat's ante in coins, such as 2,1,3,2 [default: 1 each]
    #[arg(long, value_name = "LIST", value_parser = Antes::parse, allow_hyphen_values = true)]
    antes: Option<Antes>,
    /// Hand: the dealer's dice, as far as they are known, with any shown ones first
    #[arg(long, value_name = "A,B")]
    dealer: Option<String>,
    /// Hand: the five community dice, as far as they are known, with any shown ones first
    #[arg(long, value_name = "DICE")]
    board: Option<String>,
    /// Hand: how a tied seat's roll-off went for the player; repeat for each such seat, in order
    #[arg(long, value_name = "win|lose", value_delimiter = ',')]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roll_off: Vec<String>,
    /// Craps: the totals rolled, in turn order
    #[arg(long, value_name = "TOTALS")]
    rolls: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    ante: AnteOption,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl JudgeCommand {
    pub(super) fn run(self) -> Result<Exit> {
        if self.ante.ante.is_some() && !self.hand.is_empty() && self.rolls.is_none() {
            refuse!("--ante is for craps; give each seat's ante with --antes, such as --antes 5,2");
        }
        let (scenario, game) = self.game.solve_at(&StrategyOptions::default(), self.ante)?;
        let results = match game {
            AnyGame::Hand(game) => self.showdown(scenario, &game)?,
            AnyGame::Craps(game) => self.replay(&scenario, &game)?,
        };
        let run_files = self.game.run_files(&[results.tables[0].0], &[]);
        Session::start(&self.output, &run_files)?.finish(results)
    }

    fn showdown(&self, scenario: Scenario, game: &HandGame) -> Result<RunResults> {
        let seats = self.hand.len();
        if self.rolls.is_some() {
            refuse!(
                "--rolls is for craps; give this game's dice with --hand, --dealer and --board"
            );
        }
        if seats == 0 {
            refuse!("give each seat's dice with --hand, such as --hand 11,9");
        }
        if let Some(players) = self.game.table.players.filter(|&players| players != seats) {
            refuse!("--players is {players}, but --hand gives dice for {seats}");
        }
        let scenario = scenario.players(seats);
        scenario.check()?;
        let (plays, known) = (self.plays(game)?, self.known_dice(game)?);
        let roll_offs: Result<Vec<_>> = self.roll_off.iter().map(|it| RollOff::parse(it)).collect();
        let showdown = roll_offs
            .and_then(|roll_offs| judge_hand(game, &plays, known, &roll_offs))
            .map_err(|error| error.at("--roll-off"))?;
        let record = RunRecord::new("judge", &scenario, self).without("strategy");
        let conditions =
            words::conditions(&Label { players: seats, strategies: Vec::new(), ..game.label() });
        Ok(RunResults::new(
            output::judge::showdown(&showdown, self.antes.is_some(), conditions),
            vec![(SHOWDOWN.0, SHOWDOWN.1(&showdown))],
            &record,
        ))
    }

    fn plays(&self, game: &HandGame) -> Result<Vec<Play>> {
        let (rules, seats) = (&game.rules, self.hand.len());
        let mut antes = vec![1; seats];
        if let Some(Antes(given)) = &self.antes {
            if given.len() != seats {
                refuse!("--antes gives antes for {}, but --hand dice for {seats}", given.len());
            }
            // The round was really played, so an ante outside the limits gets only a warning.
            let outside = given.iter().find_map(|&ante| rules.antes.check(ante).err());
            console::warnings(outside.map(|cause| format!("{cause}.")));
            antes.clone_from(given);
        }
        let play = |(text, ante): (&String, u64)| {
            let (dice, action) = parse_hand(text, rules.showdown.sides)?;
            Ok(Play { ante, dice, action: rules.check_action(action)? })
        };
        let plays: Result<_> = self.hand.iter().zip(antes).map(play).collect();
        plays.map_err(|error| error.at("--hand"))
    }

    fn known_dice(&self, game: &HandGame) -> Result<KnownDice> {
        let known = |flag: &str, text: &Option<String>, most| {
            let dice = |text| parse_dice(&spelt_out(text)?, 0..=most, game.rules.showdown.sides);
            text.as_deref().map_or(Ok(Vec::new()), dice).map_err(|error| error.at(flag))
        };
        Ok(KnownDice {
            dealer: known("--dealer", &self.dealer, 2)?,
            board: known("--board", &self.board, 5)?,
        })
    }

    fn replay(&self, scenario: &Scenario, game: &CrapsGame) -> Result<RunResults> {
        let has_dice = !self.hand.is_empty() || self.dealer.is_some() || self.board.is_some();
        if has_dice || self.antes.is_some() || !self.roll_off.is_empty() {
            refuse!(
                "--hand, --antes, --dealer, --board and --roll-off are for the hand game; give \
                 craps totals with --rolls"
            );
        }
        let Some(rolls) = &self.rolls else {
            refuse!("give the totals with --rolls, such as --rolls 5,1,9,7")
        };
        let replay = parse_totals(rolls, MAX_ROLLS, game.rules.lowest_roll()..=12)
            .and_then(|totals| judge_craps(game, self.ante.ante.is_some(), &totals))
            .map_err(|error| error.at("--rolls"))?;
        let record = RunRecord::new("judge", scenario, self);
        let conditions =
            words::conditions(&Label { ante: replay.pot.map(|it| it.ante), ..game.label() });
        Ok(RunResults::new(
            output::judge::replay(&replay, conditions),
            vec![(ROLLS.0, ROLLS.1(&replay))],
            &record,
        ))
    }
}
