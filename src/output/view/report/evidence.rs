//! The sections of the page that stand behind one rule set's answers.

use super::decision;
use crate::game::number::grouped;
use crate::output::document::{Document, Grid};
use crate::output::page::{Section, Topic};
use crate::output::plot::{self, Frame};
use crate::output::view::game::view;
use crate::output::view::limits::{self, Reader};
use crate::output::view::{SIMULATED, bankroll, crowd, house_rules, maths_sheet, pairs};
use crate::output::words::{Scale, count, rules_used, terms};
use crate::stats::Ratio;
use crate::study::limits::{Goal, PairAdvice};
use crate::study::report::{CrossCheck, Finished, GameStudy, InDepth, Offer, ReportOptions};

const MAXIMUMS_ON_A_PHONE: usize = 5;

pub(super) fn sections(study: Finished, brief: &ReportOptions, frame: &Frame) -> Vec<Section> {
    vec![
        for_crowd(study.depth, brief),
        full_table(study.depth, frame),
        edge(study),
        view(&study.main.fast).play(study, frame),
        night(study.depth, frame),
        checks(study, frame),
    ]
}

fn for_crowd(depth: &InDepth, brief: &ReportOptions) -> Section {
    let (mut section, decision) =
        (Section::new(Topic::Crowd, "Limits for the crowd"), &depth.decision);
    section.shown.text(decision::assumptions(depth, brief));
    section.shown.text(decision::goals(brief));
    let changes = decision.changes.iter().map(|(key, offer)| {
        (format!("With {}", house_rules::one_change(&offer.rules, key)), offer)
    });
    let offers: Vec<(String, &Offer)> =
        changes.chain([("With the rules as they are".into(), &decision.given)]).collect();
    let mut detail = Document::default();
    for (at, (name, offer)) in offers.iter().enumerate() {
        let Some(advice) = &offer.advice else { continue };
        if offers.len() > 1 {
            detail.subheading(name);
        }
        // The advice that comes first is explained at once, and the others by choice.
        if at == 0 && offers.len() > 1 {
            section.shown.subheading(name);
        }
        add_reasons(if at == 0 { &mut section.shown } else { &mut detail }, offer, advice);
        detail.text(format!("Rules: {}.", rules_used(&advice.label.rules)));
        if offer.has_edge() || advice.chosen().is_some() {
            detail.text("Profit a night, by minimum (down) and maximum (across):");
            pairs::add_profits(&mut detail, advice, MAXIMUMS_ON_A_PHONE);
        }
    }
    if !detail.0.is_empty() {
        *section.fold("Other limits and rules that were tried") = detail;
    }
    crowd::add_guests(section.fold("Who is in the crowd"), &brief.crowd);
    section
}

fn add_reasons(document: &mut Document, offer: &Offer, advice: &PairAdvice) {
    let Some(pair) = offer.pair_to_post() else { return document.text(decision::verdict(offer)) };
    let (name, figures) = (pairs::name(pair), pairs::figures(pair, Goal::ALL));
    document.answer(format!("Limits of {name} meet every goal: {figures}."));
    document.bullets(pairs::reasons(advice));
}

fn full_table(InDepth { limits, .. }: &InDepth, frame: &Frame) -> Section {
    let mut section = Section::new(Topic::FullTable, "Limits for a full table");
    section.shown.answer(limits::answer(limits, Reader::Owner));
    if limits.label.beaten().is_some() {
        return section;
    }
    section.shown.text(format!(
        "{} Unlike a crowd, such a table may stake the maximum in every seat of every round, so its \
         limits and risks differ.",
        limits::assumptions(limits)
    ));
    // With no edge there is nothing to post, and so little to see.
    let has_edge = limits.take.mean > Ratio::ZERO;
    let risks = if has_edge { &mut section.shown } else { section.fold("The risks all the same") };
    risks.text(limits::aims(&limits.goals, "player"));
    risks.bullets(limits::bounds(limits));
    risks.plot(plot::risks_by_ante(frame, limits));
    limits::add_antes(section.fold("Ante by ante"), limits);
    section
}

fn edge(Finished { main, depth, .. }: Finished) -> Section {
    let mut section = Section::new(Topic::Edge, "The house edge");
    section.shown.text(format!(
        "The house edge is the share of each ante that the house keeps, on average. {} It is \
         counted over every way that the dice can fall, and assumes that the table {}.",
        view(&main.fast).edge(),
        main.scenario.rules.reading()
    ));
    decision::other_reading(&depth.decision).into_iter().for_each(|it| section.shown.text(it));
    let sheet = section.fold("Maths sheet");
    sheet.text(terms(main.fast.label()));
    maths_sheet::add(sheet, main, depth);
    add_rules(section.fold("Rules assumed"), main);
    section
}

fn night(InDepth { nights, .. }: &InDepth, frame: &Frame) -> Section {
    let mut section = Section::new(Topic::Night, "A player's night");
    section.shown.text(bankroll::in_plain_words(nights));
    section.shown.plot(plot::purse_percentiles(frame, nights));
    section
}

fn checks(Finished { game, main, depth }: Finished, frame: &Frame) -> Section {
    let (mut section, view) =
        (Section::new(Topic::Checks, "Checked by simulation"), view(&main.fast));
    section.shown.text(format!(
        "To catch any slip in the counting, the game was also played with simulated dice, for {}.",
        count(main.fast.samples(), "round")
    ));
    let folded = section.fold("Simulation beside exact");
    folded.text(format!("{} A ± marks a 95% interval.", terms(main.fast.label())));
    folded.grid(view.figures());
    folded.plot(plot::convergence(frame, view.titles().main_figure, depth));
    folded.grid(scenarios(game, main));
    section
}

fn add_rules(document: &mut Document, main: &CrossCheck) {
    let rules = &main.scenario.rules;
    document.text(format!(
        "Rules: {}. The figures assume that the table {}.",
        rules_used(&rules.to_string()),
        rules.reading()
    ));
    // Thirty prizes would bury the rest, so keys that share a meaning are shown as one.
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
            false => "see below".into(),
        };
        let changed = if alike.iter().all(|key| key.is_default) { "" } else { " (changed)" };
        [name, value + changed, first.help.into()]
    });
    document.grid(Grid::new(["Rule", "Value", "Meaning"], rows));
}

pub(super) fn scenarios(game: &GameStudy, main: &CrossCheck) -> Grid {
    let view = view(&main.fast);
    let rows = game.scenarios.iter().map(|it| {
        let figure = it.fast.summary().main_figure;
        [
            grouped(it.scenario.players as u64),
            view.variant(it),
            Scale::Percent.exact(figure.exact_value()),
            Scale::Percent.estimate(figure),
        ]
    });
    let titles = view.titles();
    Grid::new(["Players", titles.variant, titles.main_figure_in_brief, SIMULATED], rows)
}
