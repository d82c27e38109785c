//! `sweep --prizes`.

use clap::Args;
use serde::{Deserialize, Serialize};

use super::{Edge, Sweep};
use crate::cli::findings::Findings;
use crate::cli::session::Session;
use crate::cli::{Exit, console};
use crate::error::{Result, refuse};
use crate::game::Choice;
use crate::hand::PrizeKind;
use crate::input::{LoadedGame, flags, parse_odds_list};
use crate::output::run_record::RunRecord;
use crate::output::view;
use crate::study::prizes::{PrizeSearch, PrizeTableCheck, TABLES};
use crate::tables::names;

#[derive(Args, Clone, Serialize, Deserialize)]
pub(super) struct PrizeOptions {
    /// Hand: design a prize table that gives --edge. KIND is side, bonus or pays
    #[arg(long, value_name = "KIND")]
    prizes: Option<String>,
    /// With --prizes: up to 24 odds to choose from, as A,B,C or 1..9 [default: 18 from 1 to 1000]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    odds: Option<String>,
    /// With --prizes: the highest standard deviation, of the side bet or else of a seat's round
    #[arg(long, value_name = "X", value_parser = flags::max_std_dev, allow_negative_numbers = true)]
    max_std_dev: Option<f64>,
}

impl PrizeOptions {
    /// The kind of prize that is sought, if any is.
    pub(super) fn kind(&self) -> Result<Option<PrizeKind>> {
        if self.prizes.is_none() && (self.odds.is_some() || self.max_std_dev.is_some()) {
            refuse!(
                "--odds and --max-std-dev are for a prize search; add --prizes side, bonus or pays"
            );
        }
        let kind = |name: &str| PrizeKind::parse(name).map_err(|error| error.at("--prizes"));
        self.prizes.as_deref().map(kind).transpose()
    }
}

impl Sweep {
    pub(super) fn search_prizes(mut self, kind: PrizeKind, game: &LoadedGame) -> Result<Exit> {
        let base = self.strategies.seat(self.game.table.scenario(game))?;
        let study = self.prize_search(kind)?;
        let prepared = study.prepare(&base)?;
        self.prizes.prizes = Some(kind.name().into());
        // The spaces keep a comma from being read as one that groups thousands.
        self.prizes.odds = Some(study.odds.join(", "));
        let session = Session::start(&self.output, &self.game.outputs(&names(TABLES), &[]))?;

        let searched = prepared.work_out(&session.runner)?;
        let first = searched.found().first().filter(|_| !session.runner.stopped());
        let scrutiny = first.map(|table| PrizeTableCheck::new(table, &base.rules)).transpose()?;
        let tables = session.tables(&searched)?;
        let exit = session.finish(Findings::new(
            view::prizes::prizes(&study, &base.rules, &searched, scrutiny.as_ref()),
            view::prizes::terms(kind, &base.rules),
            tables,
            &RunRecord::new("sweep", &base, &self),
        ));
        console::warnings(scrutiny.iter().flat_map(|it| view::prizes::warnings(&searched, it)));
        exit
    }

    fn prize_search(&self, kind: PrizeKind) -> Result<PrizeSearch> {
        if !self.vary.is_empty() {
            refuse!(
                "--prizes varies the prizes itself, so it takes no --vary; change other rules with --set"
            );
        }
        let Some(Edge::Within([low, high])) = self.edge else {
            refuse!("--prizes needs --edge with a range to aim for, such as --edge 3%..6%");
        };
        let mut study = PrizeSearch::new(kind, low..=high);
        if let Some(list) = &self.prizes.odds {
            let odds = parse_odds_list(list, self.game.table.commas());
            study = study.odds(odds.map_err(|error| error.at(self.game.place("odds")))?);
        }
        if let Some(most) = self.prizes.max_std_dev {
            study = study.max_std_dev(most);
        }
        Ok(study)
    }
}
