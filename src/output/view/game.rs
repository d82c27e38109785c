//! All that is said or shown differently for each game.

use crate::error::Result;
use crate::output::document::{Document, Grid};
use crate::output::page::{Section, Topic};
use crate::output::plot::Frame;
use crate::scenario::{AnyOdds, Scenario};
use crate::study::report::{CrossCheck, Finished};

/// Implemented by each game's odds. In a report, they are those of the study's main scenario.
pub(super) trait GameView {
    /// What `exact` and `simulate` say.
    fn odds(&self, scenario: &Scenario) -> Result<Document>;

    /// The chief figures, each beside its estimate.
    fn figures(&self) -> Grid;

    /// What each wager pays and returns, in a game that posts odds.
    fn add_wagers(&self, document: &mut Document);

    /// The house edge, in a sentence or two.
    fn edge(&self) -> String;

    /// A report's findings, in plain words, each with where its evidence is.
    fn answers(&self, study: Finished) -> Vec<(Topic, String)>;

    /// A report's section on how the game is best played, or who it favours.
    fn play(&self, study: Finished, frame: &Frame) -> Section;

    fn titles(&self) -> Titles;

    /// What sets this scenario apart from the others at its table size.
    fn variant(&self, scenario: &CrossCheck) -> String;
}

pub(super) struct Titles {
    /// Heads the column of [`GameView::variant`].
    pub variant: &'static str,
    /// The game's main figure: on an axis, and over a narrow column.
    pub main_figure: &'static str,
    pub main_figure_in_brief: &'static str,
}

pub(super) fn view(odds: &AnyOdds) -> &dyn GameView {
    match odds {
        AnyOdds::Hand(odds) => &**odds,
        AnyOdds::Craps(odds) => &**odds,
    }
}

pub(crate) fn odds(odds: &AnyOdds, scenario: &Scenario) -> Result<Document> {
    view(odds).odds(scenario)
}
