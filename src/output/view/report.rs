//! The report: its findings on one screen, and the whole page.

use super::game::view;
use super::{SIMULATED, bankroll, limits, maths_sheet, verdict};
use crate::game::number::grouped;
use crate::output::document::{Block, Document, Grid};
use crate::output::plot;
use crate::output::run_record::VERSION;
use crate::output::words::{Scale, count, list, rules_used, terms};
use crate::study::report::{CrossCheck, Finished, GameStudy, InDepth, Report};

const MOST_RULES_IN_HEADING: usize = 5;

pub(crate) fn title(report: &Report) -> String {
    let mut games: Vec<String> = Vec::new();
    for CrossCheck { fast, .. } in report.cross_checks() {
        if !games.iter().any(|known| known == fast.label().book.title) {
            games.push(fast.label().book.title.into());
        }
    }
    format!("The odds of {}", list(&games))
}

fn heading(game: &GameStudy, main: &CrossCheck) -> String {
    let label = main.fast.label();
    let source = game.file_name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
    let rules = match label.rules.split_whitespace().count() {
        0 => ", as published".into(),
        1..=MOST_RULES_IN_HEADING => format!(", with {}", label.rules),
        many => format!(", with {many} rules changed"),
    };
    format!("{}{source}{rules}", label.book.title)
}

fn answers(study: Finished) -> Vec<String> {
    let (mut answers, advice) = (view(&study.main.fast).answers(study), &study.depth.limits);
    let table = count(advice.label.players as u64, "player");
    answers.push(format!("Limits for {table}: {}", limits::answer(advice)));
    answers
}

fn cross_check_verdict(report: &Report, seed: u64) -> String {
    let played = format!(
        "{} in {}",
        count(report.rounds(), "round"),
        count(report.cross_checks().count() as u64, "scenario")
    );
    verdict(&played, seed, &report.checks(), false)
}

pub(crate) fn findings(report: &Report, seed: u64) -> Document {
    let mut document = Document::default();
    for study in report.finished() {
        document.heading(heading(study.game, study.main));
        document.bullets(answers(study));
    }
    for game in report.games.iter().filter(|game| game.depth.is_none()) {
        if let Some(main) = game.scenarios.first() {
            document.heading(heading(game, main));
            document.grid(scenarios(game, main));
        }
    }
    document.text(cross_check_verdict(report, seed));
    document
}

pub(crate) fn page(report: &Report, seed: u64) -> Document {
    let mut document = Document::default();
    document.heading("The answers");
    for study in report.finished() {
        document.subheading(heading(study.game, study.main));
        document.bullets(answers(study));
    }
    for study @ Finished { game, main, depth } in report.finished() {
        document.heading(heading(game, main));
        add_rules(&mut document, main);
        document.subheading("Maths sheet");
        document.text(terms(main.fast.label()));
        maths_sheet::add(&mut document, main, depth);
        view(&main.fast).add_play(&mut document, study);
        add_money(&mut document, game, depth);
        add_cross_check(&mut document, game, main, depth);
    }
    document.heading("How far to trust this");
    document.text(format!(
        "Exact figures count every outcome. Two separate simulators then play with real dice, and each estimate \
         is checked against its exact value. {} Made by oddsmith {VERSION}.",
        cross_check_verdict(report, seed)
    ));
    document
}

fn add_rules(document: &mut Document, main: &CrossCheck) {
    let rules = &main.scenario.rules;
    document.subheading("Rules assumed");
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

fn add_money(document: &mut Document, game: &GameStudy, depth: &InDepth) {
    document.subheading("A player's night");
    document.text(format!(
        "{} {}",
        bankroll::night_terms(&depth.nights.night),
        bankroll::answer(&depth.nights)
    ));
    document.plot(plot::purse_percentiles(&game.name, &depth.nights));
    document.subheading("Table limits");
    document.0.push(Block::Answer(limits::answer(&depth.limits)));
    document.text(format!(
        "{} at every round. {}",
        count(depth.limits.label.players as u64, "player"),
        limits::goals(&depth.limits)
    ));
    document.plot(plot::risks_by_ante(&game.name, &depth.limits));
    limits::details(document, &depth.limits);
}

fn add_cross_check(document: &mut Document, game: &GameStudy, main: &CrossCheck, depth: &InDepth) {
    document.subheading("Simulation beside exact");
    document.text(format!(
        "{} of {}; ± marks a 95% interval.",
        count(main.fast.samples(), "round"),
        terms(main.fast.label()).trim_end_matches('.')
    ));
    let view = view(&main.fast);
    document.grid(view.figures());
    document.plot(plot::convergence(&game.name, view.titles().main_figure, depth));
    document.grid(scenarios(game, main));
}

fn scenarios(game: &GameStudy, main: &CrossCheck) -> Grid {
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
