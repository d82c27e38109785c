//! The topics of the report's page that every game has, and the details of its checks. Each is put
//! together from what the command of that job says.

use super::{games, house_rules, plots};
use crate::game::number::grouped;
use crate::output::bankroll;
use crate::output::document::{Document, Part};
use crate::output::figures::{SIMULATED, Scale};
use crate::output::grid::TextGrid;
use crate::output::house::crowd_grid;
use crate::output::limits::plots::{by_minimum, maximum_by_bank, risks_by_ante, why_post};
use crate::output::limits::{crowd, full_table, goals, grids};
use crate::output::plot::PlotContext;
use crate::output::words::{conditions, count, fixed, percent, strategy};
use crate::stats::{Seat, Z_95, float};
use crate::study::limits::Candidate;
use crate::study::report::{Decision, GameStudy, ReportOptions, RuleSetStudy};

/// The numbers of rounds for which the maths sheet gives the house's take.
const HORIZONS: [u64; 4] = [100, 1_000, 10_000, 1_000_000];

/// Cochran's rule: a sum is close enough to normal once it has 25 terms for each unit of squared
/// skewness.
const ROUNDS_PER_SQUARED_SKEWNESS: f64 = 25.0;

pub(super) fn edge(study: RuleSetStudy, context: &PlotContext) -> Document {
    let (RuleSetStudy { main, depth, .. }, mut topic) = (study, Document::default());
    let Document { support, details, .. } = &mut topic;
    let decision = &study.findings.decision;
    if let Some((payoff, chairs, ante)) = decision.first().cut {
        let lowest = decision.first().pair_to_post().map_or(ante, Candidate::minimum);
        let name = super::heading(study.game, &decision.first().rules);
        let context = PlotContext { game: &name, ..context.clone() };
        support.plots([plots::edge_by_ante(&context, payoff, chairs, lowest)]);
        support
            .text(caption(study, "the share that the house keeps depends on the size of the pot."));
    } else {
        let name = super::heading(study.game, &decision.given.rules);
        support.plots([plots::edge_by_rule(
            &PlotContext { game: &name, ..context.clone() },
            decision,
        )]);
        support.text("The edge is the share of each ante that the house keeps, on average.");
    }
    games::add_maths_sheet(details, study);
    details.grid(take(study));
    details.text(conditions(main.fast.label()));
    if main.fast.summary().house_edge.counted().0 != depth.other_reading.house_edge {
        let reading = main.scenario.rules.other_reading().reading();
        let edge = percent(float(&depth.other_reading.house_edge));
        details.text(format!("If the table {reading}, the edge is {edge}."));
    }
    topic
}

/// A `sentence` about the rules that come first in the decision. It names them if they got no
/// limits, and so are not the rules in the heading.
fn caption(study: RuleSetStudy, sentence: &str) -> String {
    let Decision { given, changes, .. } = &study.findings.decision;
    match changes.first().filter(|offer| offer.pair_to_post().is_none()) {
        Some(offer) => {
            format!("With {}, {sentence}", house_rules::change(&offer.rules, &given.rules))
        }
        None => sentence[..1].to_uppercase() + &sentence[1..],
    }
}

/// The house's expected take over each of `HORIZONS`, with a 95% band where the normal
/// approximation holds.
fn take(RuleSetStudy { depth, .. }: RuleSetStudy) -> TextGrid {
    let (mean, spread) = (float(&depth.take.mean), float(&depth.take.variance).sqrt());
    let fewest = ROUNDS_PER_SQUARED_SKEWNESS * depth.squared_skewness;
    let band = |rounds: f64| {
        let (take, margin) = (mean * rounds, Z_95 * spread * rounds.sqrt());
        (margin > 0.0 && rounds >= fewest)
            .then(|| format!("{} to {}", fixed(take - margin, 0), fixed(take + margin, 0)))
    };
    TextGrid::of(HORIZONS)
        .right("Rounds", grouped)
        .right("House takes, in antes", |rounds| fixed(mean * rounds as f64, 0))
        .right("19 times in 20", |rounds| band(rounds as f64))
        .into()
}

pub(super) fn limits(study: RuleSetStudy, context: &PlotContext) -> Document {
    let (RuleSetStudy { game, findings, depth, .. }, mut topic) = (study, Document::default());
    let Document { support, details, .. } = &mut topic;
    let offer = findings.decision.first();
    if let Some(advice) = offer.advice.as_ref().filter(|advice| advice.goals.can_have_edge) {
        let name = super::heading(game, &offer.rules);
        let context = &PlotContext { game: &name, ..context.clone() };
        support.plots([why_post(context, advice)]);
        support.text(caption(
            study,
            match advice.chosen() {
                Some(_) => "no limits that meet every goal earn clearly more.",
                None => "none of these limits is sure to meet every goal.",
            },
        ));
        details.subheading("Why these limits").grid(grids::minimums(advice));
        details.bullets(crowd::higher_maximum(advice));
        details.plots(by_minimum(context, advice));
        if grids::add_banks(details, advice) {
            details.plots(maximum_by_bank(context, advice));
        }
        if advice.chosen().is_some() {
            let cases = grids::cases(advice).collect();
            details.subheading("Wrong guesses").grid(grids::what_ifs(advice, cases));
        }
    } else {
        support.text("No limits were tried on the crowd.");
    }
    // Rules with no edge fail at any table, and a house that only takes a cut is best off at a full one.
    let full = &depth.limits;
    if full.goals.can_have_edge && !depth.take.variance.is_zero() {
        let players = count(full.label.players as u64, "player");
        details.subheading("A worst case").text(format!(
            "Suppose that there are {players}. {} {}",
            full_table::seating(full),
            full_table::bank_needed(full)
        ));
        details.grid(full_table::antes_at_the_limits(full));
        details.plots([risks_by_ante(context, full)]);
    }
    let (nights, name) = (&findings.nights, super::heading(game, &findings.night_rules));
    details.subheading("A player's night");
    details.text(format!(
        "{} {}",
        bankroll::outcome(nights),
        bankroll::night_conditions(&nights.night)
    ));
    details
        .plots([plots::purse_percentiles(&PlotContext { game: &name, ..context.clone() }, nights)]);
    topic
}

pub(super) fn add_crowd(details: &mut Part, options: &ReportOptions) {
    details.subheading("The crowd and the goals").text(goals(&options.goals, true));
    details.grid(crowd_grid(&options.crowd));
    if options.crowd.is_illustration {
        details.text("These guests are made up. Yours will differ, and so will their limits.");
    }
}

pub(super) fn add_checks(details: &mut Part, study: RuleSetStudy, context: &PlotContext) {
    details.subheading(format!("Simulation beside exact: {}", super::source(study.game)));
    details.text(format!("The plot is of {}.", context.game));
    details.grid(scenarios(study.game));
    details.plots([plots::convergence(context, main_figure(study.game), study.depth)]);
}

fn main_figure(game: &GameStudy) -> &'static str {
    match game.scenarios[0].fast.summary().first_mover_advantage {
        Some(_) => "First-mover advantage",
        None => "House edge",
    }
}

/// The game's main figure in every scenario that was played under the rules as given.
pub(super) fn scenarios(game: &GameStudy) -> TextGrid {
    let has_strategies = game.scenarios[0].scenario.rules.takes_strategy();
    TextGrid::of(&game.scenarios)
        .right("Players", |played| grouped(played.scenario.players as u64))
        .left("Rules as given", |played| match has_strategies {
            true => strategy(played.fast.label(), Seat::Table),
            false => played.scenario.rules.reading_name().into(),
        })
        .right(main_figure(game), |it| {
            Scale::Percent.exact(it.fast.summary().main_figure.exact_value())
        })
        .right(SIMULATED, |played| Scale::Percent.estimate(played.fast.summary().main_figure))
        .into()
}
