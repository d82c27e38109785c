//! The sections of the report's page that support one rule set's answers, including the figures of
//! a casino's maths sheet.

use super::games::game_report;
use super::page::{ReportSection, Topic};
use super::{decision, house_rules, plots};
use crate::game::in_antes;
use crate::game::number::grouped;
use crate::output::bankroll;
use crate::output::document::{Document, TextGrid};
use crate::output::figures::{SIMULATED, Scale};
use crate::output::house::add_crowd_description;
use crate::output::limits::plots::risks_by_ante;
use crate::output::limits::{self, Audience, crowd, full_table};
use crate::output::plot::PlotContext;
use crate::output::words::{
    conditions, count, decimal, fixed, one_in, percent, rules_used, signed,
};
use crate::stats::{Ratio, Z_95, float};
use crate::study::limits::PairAdvice;
use crate::study::report::{CrossCheck, Finished, GameStudy, InDepth, Offer, ReportOptions};

const MAXIMUMS_ON_A_PHONE: usize = 5;

pub(super) fn sections(
    study: Finished,
    options: &ReportOptions,
    context: &PlotContext,
) -> Vec<ReportSection> {
    vec![
        for_crowd(study.depth, options),
        for_full_table(study.depth, context),
        edge(study),
        game_report(&study.main.fast).play(study, context),
        night(study.depth, context),
        checks(study, context),
    ]
}

fn for_crowd(depth: &InDepth, options: &ReportOptions) -> ReportSection {
    let (mut section, decision) =
        (ReportSection::new(Topic::Crowd, "Limits for the crowd"), &depth.decision);
    section.shown.text(decision::assumptions(depth, options));
    section.shown.text(decision::goals(options));
    let changes = decision.changes.iter().map(|offer| {
        (format!("With {}", house_rules::change(&offer.rules, &decision.given.rules)), offer)
    });
    let offers: Vec<(String, &Offer)> =
        changes.chain([("With the rules as they are".into(), &decision.given)]).collect();
    let mut detail = Document::default();
    for (at, (name, offer)) in offers.iter().enumerate() {
        let Some(advice) = &offer.advice else { continue };
        if offers.len() > 1 {
            detail.subheading(name);
        }
        // The reasons for the first advice are always visible, and the others are collapsed.
        if at == 0 && offers.len() > 1 {
            section.shown.subheading(name);
        }
        add_reasons(if at == 0 { &mut section.shown } else { &mut detail }, offer, advice);
        if offer.has_edge() {
            let document = if at == 0 { &mut section.shown } else { &mut detail };
            limits::what_if::add_what_ifs(document, advice);
            limits::what_if::add_banks(document, advice);
        }
        detail.text(format!("Rules: {}.", rules_used(&advice.label.rules)));
        if offer.has_edge() || advice.chosen().is_some() {
            detail.text("Profit a night, by minimum (down) and maximum (across):");
            crowd::add_profits(&mut detail, advice, MAXIMUMS_ON_A_PHONE);
        }
    }
    if !detail.0.is_empty() {
        *section.collapsible("Other limits and rules that were tried") = detail;
    }
    add_crowd_description(section.collapsible("Who is in the crowd"), &options.crowd);
    section
}

fn add_reasons(document: &mut Document, offer: &Offer, advice: &PairAdvice) {
    let Some(pair) = offer.pair_to_post() else { return document.text(decision::verdict(offer)) };
    document.answer(format!("Limits of {} meet every goal.", limits::name(pair)));
    document.bullets(crowd::reasons(advice));
}

fn for_full_table(InDepth { limits, .. }: &InDepth, context: &PlotContext) -> ReportSection {
    let mut section = ReportSection::new(Topic::FullTable, "Limits for a full table");
    section.shown.answer(limits::full_table_answer(limits, Audience::Owner));
    if limits.label.beaten().is_some() {
        return section;
    }
    section.shown.text(format!(
        "{} Unlike a crowd, such a table may stake the maximum in every seat of every round, so its \
         limits and risks differ.",
        full_table::assumptions(limits)
    ));
    // With no edge there is nothing to post, so the risks are collapsed.
    let has_edge = limits.take.has_edge();
    let risks =
        if has_edge { &mut section.shown } else { section.collapsible("The risks all the same") };
    risks.text(limits::goals_sentence(&limits.goals, "player"));
    risks.bullets(full_table::bounds(limits));
    risks.plot(risks_by_ante(context, limits));
    full_table::add_antes(section.collapsible("Ante by ante"), limits);
    section
}

fn edge(Finished { main, depth, .. }: Finished) -> ReportSection {
    let mut section = ReportSection::new(Topic::Edge, "The house edge");
    section.shown.text(format!(
        "The house edge is the share of each ante that the house keeps, on average. {} It is \
         counted over every way that the dice can fall, and assumes that the table {}.",
        game_report(&main.fast).edge(),
        main.scenario.rules.reading()
    ));
    decision::other_reading(&depth.decision).into_iter().for_each(|it| section.shown.text(it));
    let sheet = section.collapsible("Maths sheet");
    sheet.text(conditions(main.fast.label()));
    add_maths_sheet(sheet, main, depth);
    add_rules(section.collapsible("Rules assumed"), main);
    section
}

fn night(InDepth { nights, .. }: &InDepth, context: &PlotContext) -> ReportSection {
    let mut section = ReportSection::new(Topic::Night, "A player's night");
    section.shown.text(bankroll::report_summary(nights));
    section.shown.plot(plots::purse_percentiles(context, nights));
    section
}

fn checks(Finished { game, main, depth }: Finished, context: &PlotContext) -> ReportSection {
    let (mut section, game_report) =
        (ReportSection::new(Topic::Checks, "Checked by simulation"), game_report(&main.fast));
    section.shown.text(format!(
        "To catch any slip in the counting, the game was also played with simulated dice, for {}.",
        count(main.fast.samples(), "round")
    ));
    let collapsed = section.collapsible("Simulation beside exact");
    collapsed.text(format!("{} A ± marks a 95% interval.", conditions(main.fast.label())));
    collapsed.grid(game_report.figures());
    collapsed.plot(plots::convergence(context, game_report.titles().main_figure, depth));
    collapsed.grid(scenarios(game, main));
    section
}

fn add_rules(document: &mut Document, main: &CrossCheck) {
    let rules = &main.scenario.rules;
    document.text(format!(
        "Rules: {}. The figures assume that the table {}.",
        rules_used(&rules.to_string()),
        rules.reading()
    ));
    // Thirty rows of prizes would bury the rest, so keys with the same help share one row.
    let keys = rules.keys();
    let rows = keys.chunk_by(|a, b| a.help == b.help).map(|alike| {
        let (first, last) = (&alike[0], &alike[alike.len() - 1]);
        let name = if alike.len() > 1 {
            format!("{} to {}", first.name, last.name)
        } else {
            first.name.into()
        };
        let value = match alike.iter().all(|key| key.value == first.value) {
            true => first.value.to_string(),
            false => "see the maths sheet".into(),
        };
        let changed = if alike.iter().all(|key| key.is_default) { "" } else { " (changed)" };
        [name, value + changed, first.help.into()]
    });
    document.grid(TextGrid::new(["Rule", "Value", "Meaning"], rows));
}

/// The game's main figure in every scenario that was played, exact and simulated.
pub(super) fn scenarios(game: &GameStudy, main: &CrossCheck) -> TextGrid {
    let game_report = game_report(&main.fast);
    let rows = game.scenarios.iter().map(|it| {
        let figure = it.fast.summary().main_figure;
        [
            grouped(it.scenario.players as u64),
            game_report.variant(it),
            Scale::Percent.exact(figure.exact_value()),
            Scale::Percent.estimate(figure),
        ]
    });
    let titles = game_report.titles();
    TextGrid::new(["Players", titles.variant, titles.main_figure_in_brief, SIMULATED], rows)
}

/// The numbers of rounds for which the maths sheet gives the house's take.
const HORIZONS: [u64; 5] = [100, 1_000, 10_000, 100_000, 1_000_000];

/// Cochran's rule: a sum is close enough to normal once it has 25 terms for each unit of squared
/// skewness.
const ROUNDS_PER_SQUARED_SKEWNESS: f64 = 25.0;

fn add_maths_sheet(document: &mut Document, main: &CrossCheck, depth: &InDepth) {
    game_report(&main.fast).add_wagers(document);
    // These are chair 1's returns. They differ from the table's if it plays differently or always
    // starts.
    let returns = &depth.returns;
    let rows = returns.net_chances().into_iter().rev().map(|(net, chance)| {
        let net = in_antes(net);
        [signed(decimal(net, 6)), percent(chance), one_in(chance), signed(fixed(net * chance, 4))]
    });
    document.text("What one round pays the player in chair 1, in antes:");
    document.grid(TextGrid::new(["Net", "Chance", "", "Contribution"], rows));
    let figures = [
        ("House edge, per ante", percent(float(&returns.house_edge()))),
        ("Element of risk, per coin wagered", percent(float(&returns.element_of_risk()))),
        ("Return to player", percent(float(&(Ratio::ONE - returns.element_of_risk())))),
        ("Hit rate", percent(float(&returns.hit_rate()))),
        ("Standard deviation, in antes", fixed(float(&returns.variance()).sqrt(), 3)),
    ];
    document.grid(TextGrid::new(
        ["For chair 1", "Exact"],
        figures.map(|(name, figure)| [name.into(), figure]),
    ));
    add_take(document, main.scenario.players, depth);
}

/// Adds the house's expected take over each of `HORIZONS`, with a 95% band where the normal
/// approximation holds.
fn add_take(document: &mut Document, players: usize, depth: &InDepth) {
    const BAND: &str = "should fall in this band 19 times in 20, by a normal approximation.";
    let (take, spread) = (float(&depth.take.mean), float(&depth.take.variance).sqrt());
    let fewest = (ROUNDS_PER_SQUARED_SKEWNESS * depth.squared_skewness).ceil();
    let rows = HORIZONS.map(|rounds| {
        let (expected, margin) = (take * rounds as f64, Z_95 * spread * (rounds as f64).sqrt());
        let band = |show: &dyn Fn(f64) -> String| match margin > 0.0 && rounds as f64 >= fewest {
            false => String::new(),
            true => format!("{} to {}", show(expected - margin), show(expected + margin)),
        };
        let share =
            |antes: f64| format!("{}%", fixed(100.0 * antes / (rounds as f64 * players as f64), 1));
        [grouped(rounds), fixed(expected, 0), band(&|antes| fixed(antes, 0)), band(&share)]
    });
    let how_sure = match spread {
        0.0 => "is certain, because it does not depend on who wins.".into(),
        _ if fewest <= HORIZONS[0] as f64 => BAND.into(),
        _ => format!(
            "{BAND} Results here are too lopsided for that over fewer than {} rounds, so those rows \
             have no band.",
            fixed(fewest, 0)
        ),
    };
    document.text(format!(
        "The house's take from {}, in antes, {how_sure}",
        count(players as u64, "player")
    ));
    document.grid(TextGrid::new(["Rounds", "Expected", "Band", "As a share of antes"], rows));
}
