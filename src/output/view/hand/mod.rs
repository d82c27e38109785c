//! What is said of Common Man's Hand.

pub(super) mod odds;
mod wagers;

use super::game::{GameView, Titles};
use super::strategies::losing_wagers;
use crate::error::Result;
use crate::game::Headline;
use crate::hand::{Family, HandOdds};
use crate::output::document::{Document, Grid};
use crate::output::page::{Section, Topic};
use crate::output::plot;
use crate::output::plot::Frame;
use crate::output::words::{percent, strategy};
use crate::scenario::Scenario;
use crate::stats::{Seat, float};
use crate::study::report::{CrossCheck, Finished, tempting_sum};
use crate::study::tune::Tuning;

impl GameView for HandOdds {
    fn odds(&self, _: &Scenario) -> Result<Document> {
        Ok(odds::odds(self))
    }

    fn figures(&self) -> Grid {
        odds::seat_figures(&self.seats[0])
    }

    fn add_wagers(&self, document: &mut Document) {
        wagers::add(document, self);
    }

    fn edge(&self) -> String {
        odds::house_edge(self)
    }

    fn answers(&self, Finished { main, depth, .. }: Finished) -> Vec<(Topic, String)> {
        let mut edge = vec![odds::answer(self)];
        // Under best play with no side bet, the edge has said it all.
        let hidden = self.label.skill.iter().filter(|it| !it.is_best || it.side_bet.is_some());
        edge.extend(hidden.flat_map(losing_wagers));
        edge.extend(other_reading(self, &main.scenario, &depth.other_reading));
        let play = depth.tuning.iter().map(cost_of_prudence).chain([going_first(self)]);
        let about = |topic| move |text| (topic, text);
        edge.into_iter().map(about(Topic::Edge)).chain(play.map(about(Topic::Play))).collect()
    }

    fn play(&self, Finished { depth, .. }: Finished, frame: &Frame) -> Section {
        let heading = if self.may_raise() { "Where to fold and raise" } else { "Where to fold" };
        let mut section = Section::new(Topic::Play, heading);
        // "Never fold" needs no rule of thumb.
        let has_choice = |it: &&Tuning| self.may_raise() || !it.best().fold_rate().0.is_zero();
        let thumb = depth.tuning.iter().filter(has_choice);
        let thumb = thumb.map(|it| super::thumb::advice(it.best_rule_of_thumb()));
        let thumb: String = thumb.map(|rule| format!(" A rule of thumb: {rule}")).collect();
        section.shown.text(format!(
            "{}{thumb} Each seat plays only the dealer, with its own dice, so the order of play \
             changes nothing.",
            odds::best_play(self)
        ));
        section.shown.plot(plot::starting_hands(frame, &self.scorer.hands));
        if let Some(tuning) = &depth.tuning {
            let folded = section.fold("What simple rules cost");
            folded.plot(plot::edge_by_threshold(frame, tuning));
            if self.may_raise() {
                folded.text(
                    "Those fold thresholds never raise, which is part of their cost. Here are the \
                     cheapest simple rules for raising, and the cost of raising every hand:",
                );
                super::tune::add_raise_thresholds(folded, tuning);
            }
        }
        section
    }

    fn titles(&self) -> Titles {
        Titles {
            variant: "Strategy",
            main_figure: "House edge",
            main_figure_in_brief: "House edge",
        }
    }

    fn variant(&self, scenario: &CrossCheck) -> String {
        strategy(scenario.fast.label(), Seat::Table)
    }
}

fn going_first(odds: &HandOdds) -> String {
    let wins = percent(odds.seats[0].win_rate.counted().to_f64());
    let who = if odds.label.is_mixed() { "playing as seat 1 does, any" } else { "each" };
    format!("No seat gains from going first: {who} wins {wins} of rounds.")
}

/// The edges under the other reading of the rules, if that moves them.
fn other_reading(odds: &HandOdds, scenario: &Scenario, other: &Headline) -> Option<String> {
    let side = other.skill.as_ref().and_then(|skill| skill.side_bet.as_ref());
    let side = side.map(|side| format!(", and the side bet's is {}", percent(float(&side.edge))));
    (odds.house_edge.counted().0 != other.house_edge || side.is_some()).then(|| {
        format!(
            "If the table {}, the edge is {}{}.",
            scenario.rules.other_reading().reading(),
            percent(float(&other.house_edge)),
            side.unwrap_or_default()
        )
    })
}

fn cost_of_prudence(tuning: &Tuning) -> String {
    // The lowest sum is 2.
    let least = tempting_sum(tuning.sides());
    let cost = percent(tuning.family(Family::Sum)[usize::from(least) - 2].cost().to_f64());
    let rest = if tuning.table.may_raise() { "never raising" } else { "nothing else" };
    format!("Folding every sum under {least}, and {rest}, costs {cost} of the ante.")
}
