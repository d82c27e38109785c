//! The sections of the report's page that support one rule set's answers, including the figures of
//! a casino's maths sheet.

use super::games::game_report;
use super::house_rules::Wording;
use super::page::{Collapsed, ReportSection, Topic};
use super::{decision, house_rules, plots};
use crate::game::in_antes;
use crate::game::number::grouped;
use crate::output::bankroll;
use crate::output::document::{Document, Element, TextGrid};
use crate::output::figures::{SIMULATED, Scale};
use crate::output::house::add_crowd_description;
use crate::output::limits::plots::{by_maximum, by_minimum, maximum_by_bank, risks_by_ante};
use crate::output::limits::{Audience, crowd, full_table, grids};
use crate::output::plot::PlotContext;
use crate::output::words::{
    conditions, count, decimal, fixed, one_in, percent, rules_used, signed,
};
use crate::stats::{Ratio, Z_95, float};
use crate::study::report::{CrossCheck, Decision, GameStudy, InDepth, ReportOptions, RuleSetStudy};

pub(super) fn sections(
    study: RuleSetStudy,
    options: &ReportOptions,
    context: &PlotContext,
) -> Vec<ReportSection> {
    vec![
        for_crowd(&study.findings.decision, options, context),
        edge(study),
        game_report(&study.main.fast).play(study, context),
        night(study, context),
        checks(study, context),
    ]
}

/// The collapsed parts right under the answer: on other banks, other crowds, another change of rule,
/// and the worst case.
pub(super) fn other_cases(study: RuleSetStudy, context: &PlotContext) -> Vec<Collapsed> {
    let (decision, mut cases) = (&study.findings.decision, Vec::new());
    if let Some(advice) = decision.first().advice.as_ref() {
        if let Some(mut banks) = grids::banks(advice) {
            if !decision.changes.is_empty() {
                let (rules, given) = (&decision.first().rules, &decision.given.rules);
                let change = house_rules::change(rules, given, Wording::Brief);
                banks.0.insert(0, Element::Text(format!("With {change}:")));
            }
            maximum_by_bank(context, advice).into_iter().for_each(|plot| banks.plot(plot));
            cases.push((grids::BANKS, banks));
        }
        if let Some(what_ifs) = grids::what_ifs(advice) {
            cases.push((grids::WHAT_IFS, Document(vec![Element::Grid(what_ifs)])));
        }
    }
    if let Some(text) = decision::alternative(decision, Audience::Owner) {
        cases.push(("Another change that would do", Document(vec![Element::Text(text)])));
    }
    if has_worst_case(study) {
        let (limits, mut worst) = (&study.depth.limits, Document::default());
        worst.text(full_table::worst_case(limits));
        worst.text(format!(
            "Few crowds play like that, so the advice does not rest on it. {} At such a table:",
            full_table::assumptions(limits)
        ));
        worst.grid(full_table::antes(limits));
        worst.plot(risks_by_ante(context, limits));
        cases.push(("A worst case: a full table at the maximum", worst));
    }
    cases
}

/// Whether to show a full table. Rules with no edge fail at any table, as the decision has said, and
/// a house that only takes a cut is best off at a full one.
pub(super) fn has_worst_case(study: RuleSetStudy) -> bool {
    let limits = &study.depth.limits;
    limits.goals.can_have_edge && !study.depth.take.variance.is_zero()
}

fn for_crowd(decision: &Decision, options: &ReportOptions, context: &PlotContext) -> ReportSection {
    let (mut section, first) =
        (ReportSection::new(Topic::Crowd, "Why these limits"), decision.first());
    section.shown.text(decision::goals(options));
    if let Some(advice) = first.advice.as_ref().filter(|advice| advice.goals.can_have_edge) {
        section.shown.grid(grids::minimums(advice));
        section.shown.bullets(crowd::reasons(advice));
        let plots = [by_minimum(context, advice), by_maximum(context, advice)];
        plots.into_iter().flatten().for_each(|plot| section.shown.plot(plot));
    }
    if !decision.changes.is_empty() && decision.given.has_edge() {
        section.collapsible("With the rules as given").text(decision::verdict(&decision.given));
    }
    add_crowd_description(section.collapsible("Who is in the crowd"), &options.crowd);
    section
}

fn edge(study: RuleSetStudy) -> ReportSection {
    let (RuleSetStudy { main, depth, .. }, mut section) =
        (study, ReportSection::new(Topic::Edge, "The house edge"));
    section.shown.text(format!(
        "The house edge is the share of each ante that the house keeps, on average. {} It is \
         counted over every way that the dice can fall, and assumes that the table {}.",
        game_report(&main.fast).edge(),
        main.scenario.rules.reading()
    ));
    add_maths_sheet(section.collapsible("Maths sheet"), main, depth);
    add_rules(section.collapsible("Rules assumed"), main);
    // The given game is worth showing if a rule was changed, or it came with another strategy.
    let differs = |given: &RuleSetStudy| {
        !study.findings.decision.changes.is_empty()
            || !given.main.fast.label().skill.iter().all(|it| it.is_best)
    };
    if let Some(given @ RuleSetStudy { main, depth, .. }) = study.as_given().filter(differs) {
        let as_given = section.collapsible("The game as it was given");
        as_given.bullets(game_report(&main.fast).answers(given).into_iter().map(|(_, text)| text));
        add_maths_sheet(as_given, main, depth);
    }
    section
}

fn night(
    RuleSetStudy { game, findings, .. }: RuleSetStudy,
    context: &PlotContext,
) -> ReportSection {
    let mut section = ReportSection::new(Topic::Night, "A player's night");
    let name = super::name(game, &findings.night_rules, Wording::Brief);
    let context = PlotContext {
        stem: context.stem,
        game: &name,
        purses: context.purses.clone(),
        ..PlotContext::default()
    };
    section.shown.text(bankroll::report_summary(&findings.nights));
    section.shown.plot(plots::purse_percentiles(&context, &findings.nights));
    section
}

fn checks(
    RuleSetStudy { game, main, depth, .. }: RuleSetStudy,
    context: &PlotContext,
) -> ReportSection {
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
    collapsed.text("The rules as given were played at each of these tables:");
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
    document.text(conditions(main.fast.label()));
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
