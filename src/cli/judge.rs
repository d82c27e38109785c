//! `judge`.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::Exit;
use super::findings::Findings;
use super::options::{GameOptions, OutputOptions, StrategyOptions};
use super::session::Session;
use crate::craps::CrapsGame;
use crate::error::{Result, refuse};
use crate::game::{Game, Label};
use crate::hand::{HandGame, Position};
use crate::input::{parse_dice, parse_totals};
use crate::output::run_record::RunRecord;
use crate::output::{tables, view, words};
use crate::scenario::{AnyGame, Scenario};
use crate::study::replay::judge_craps;
use crate::study::showdown::judge_hand;

const MAX_ROLLS: usize = 100_000;

#[derive(Args, Clone, Serialize, Deserialize)]
#[command(after_help = "\
Examples:
  oddsmith judge hand --hand 11,9 --hand 11,5 --dealer 4,4 --board 3,12,8,6,4
  oddsmith judge hand --hand 2,1 --set play_wager=2
  oddsmith judge craps --players 3 --rolls 5,1,12,7

Table: showdown (hand) or rolls (craps)")]
pub(super) struct Judge {
    #[command(flatten)]
    #[serde(flatten, skip_serializing)]
    pub game: GameOptions,
    /// Hand: a seat's two dice, as 11,9 or A-9 (A is the top face); repeat for each seat
    #[arg(long, value_name = "A,B")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hand: Vec<String>,
    /// Hand: the dealer's dice, as far as they are known
    #[arg(long, value_name = "A,B")]
    dealer: Option<String>,
    /// Hand: the five community dice, as far as they are known
    #[arg(long, value_name = "DICE")]
    board: Option<String>,
    /// Craps: the totals rolled, in turn order
    #[arg(long, value_name = "TOTALS")]
    rolls: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    pub output: OutputOptions,
}

impl Judge {
    pub(super) fn run(self) -> Result<Exit> {
        let (scenario, game) = self.game.solve(&StrategyOptions::default())?;
        let findings = match game {
            AnyGame::Hand(game) => self.showdown(scenario, &game)?,
            AnyGame::Craps(game) => self.replay(&scenario, &game)?,
        };
        let outputs = self.game.outputs(&[findings.tables[0].name], &[]);
        Session::start(&self.output, &outputs)?.finish(findings)
    }

    fn showdown(&self, scenario: Scenario, game: &HandGame) -> Result<Findings> {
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
        let showdown = judge_hand(game, self.position(game)?);
        let record = RunRecord::new("judge", &scenario, self).without("strategy");
        let terms = words::terms(&Label { players: seats, strategies: Vec::new(), ..game.label() });
        Ok(Findings::new(
            view::judge::showdown(&showdown, terms.clone()),
            terms,
            vec![tables::judge::showdown(&showdown)],
            &record,
        ))
    }

    fn position(&self, game: &HandGame) -> Result<Position> {
        let dice = |flag: &str, text: &str, many| {
            parse_dice(text, many, game.rules.showdown.sides).map_err(|error| error.at(flag))
        };
        let known = |flag, text: &Option<String>, most| {
            text.as_ref().map_or(Ok(Vec::new()), |text| dice(flag, text, 0..=most))
        };
        Ok(Position {
            hands: self
                .hand
                .iter()
                .map(|text| dice("--hand", text, 2..=2).map(|two| [two[0], two[1]]))
                .collect::<Result<_>>()?,
            dealer: known("--dealer", &self.dealer, 2)?,
            board: known("--board", &self.board, 5)?,
        })
    }

    fn replay(&self, scenario: &Scenario, game: &CrapsGame) -> Result<Findings> {
        if !self.hand.is_empty() || self.dealer.is_some() || self.board.is_some() {
            refuse!(
                "--hand, --dealer and --board are for the hand game; give craps totals with --rolls"
            );
        }
        let Some(rolls) = &self.rolls else {
            refuse!("give the totals with --rolls, such as --rolls 5,1,9,7")
        };
        let replay = parse_totals(rolls, MAX_ROLLS, game.rules.lowest_roll()..=12)
            .and_then(|totals| judge_craps(&game.rules, scenario.players, &totals))
            .map_err(|error| error.at("--rolls"))?;
        let record = RunRecord::new("judge", scenario, self);
        let terms = words::terms(&game.label());
        Ok(Findings::new(
            view::judge::replay(&replay, terms.clone()),
            terms,
            vec![tables::judge::rolls(&replay)],
            &record,
        ))
    }
}
