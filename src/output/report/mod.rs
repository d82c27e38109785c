//! The output of `report`: a summary for the terminal and `findings.md`, and a web page.
//!
//! The page opens with what to post (`decision`), followed by the sections that support it
//! (`evidence`). `games` has what differs between the games, `house_rules` names changed rules, and
//! `page`, `plots` and `tables` make the HTML, SVG and CSV.

mod decision;
mod evidence;
mod games;
mod house_rules;
pub(crate) mod page;
pub(crate) mod plots;
pub(crate) mod tables;

use self::decision::Recommendation;
use self::games::game_report;
use self::page::{Chapter, ReportPage, Topic};
use super::document::{Document, TextGrid};
use super::figures::simulation_summary;
use super::limits::{self, Audience};
use super::run_record::VERSION;
use super::words::{count, list, percent};
use crate::game::number::grouped;
use crate::stats::{Ratio, float};
use crate::study::report::{CrossCheck, Finished, GameStudy, Offer, Report, ReportOptions};

fn title(report: &Report) -> String {
    let mut games: Vec<String> = Vec::new();
    for CrossCheck { fast, .. } in report.cross_checks() {
        if !games.iter().any(|known| known == fast.label().book.title) {
            games.push(fast.label().book.title.into());
        }
    }
    format!("What to post for {}", list(&games))
}

/// A rule set's heading: the game, its changed rules in words, and its file.
fn name(game: &GameStudy, main: &CrossCheck) -> String {
    let rules = &main.scenario.rules;
    let source = game.file_name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
    format!("{}, {}{source}", rules.book().title, house_rules::in_words(rules))
}

/// The limits for a full table. There are none if the house has no edge or can be beaten, which the
/// decision has already said.
fn full_table(study: Finished, audience: Audience) -> Option<String> {
    let advice = &study.depth.limits;
    (advice.take.has_edge() && advice.label.beaten().is_none()).then(|| {
        format!(
            "For a full table instead, where {} all bet alike from purses of {}, on the same bank \
             of {}: {}",
            count(advice.label.players as u64, "player"),
            grouped(advice.goals.purse),
            grouped(advice.goals.house.bank),
            limits::full_table_answer(advice, audience)
        )
    })
}

fn cross_check_verdict(report: &Report, options: &ReportOptions) -> String {
    let played = format!(
        "{} in {}",
        count(report.rounds(), "round"),
        count(report.cross_checks().count() as u64, "scenario")
    );
    simulation_summary(&played, options.simulation.seed, &report.checks(), false)
}

/// The document that is printed and saved as `findings.md`. A game that was interrupted before its
/// studies finished shows only its scenarios.
pub(crate) fn summary(report: &Report, options: &ReportOptions) -> Document {
    let mut document = Document::default();
    document.text(cross_check_verdict(report, options));
    for game in report.games.iter().filter(|game| game.depth.is_none()) {
        if let Some(main) = game.scenarios.first() {
            document.heading(name(game, main));
            document.grid(evidence::scenarios(game, main));
        }
    }
    for study in report.finished() {
        document.heading(name(study.game, study.main));
        let facts = game_report(&study.main.fast).answers(study).into_iter().map(|(_, text)| text);
        let advice = decision::advice(&study.depth.decision, Audience::CommandLine);
        let advice = advice.into_iter().map(Recommendation::in_full);
        let other_reading = decision::other_reading(&study.depth.decision);
        let assumed = decision::assumptions(study.depth, options);
        document.bullets(
            (facts.chain(advice).chain([assumed]).chain(other_reading))
                .chain(full_table(study, Audience::CommandLine)),
        );
    }
    document
}

pub(crate) fn page(report: &Report, options: &ReportOptions) -> ReportPage {
    let studies: Vec<_> = report.finished().collect();
    let (rows, overview_targets): (Vec<_>, _) = studies
        .iter()
        .enumerate()
        .flat_map(|(at, &it)| overview(it).map(move |row| (row, at)))
        .unzip();
    let (mut overview_notes, mut closing) = (Document::default(), Document::default());
    if let Some(first) = studies.first() {
        overview_notes.text(format!(
            "The edge is the share of each ante that the house keeps, on average. The limits are the \
             least and the most that a player may ante, in coins. {}",
            decision::assumptions(first.depth, options)
        ));
    }
    closing.text(format!(
        "Edges and chances count every outcome. Two separate simulators then play the games, and \
         each estimate is checked against its exact value. A crowd's nights can only be \
         simulated, and are only as good as its description. {} Made by oddsmith {VERSION}.",
        cross_check_verdict(report, options)
    ));
    ReportPage {
        title: title(report),
        notice: Document::default(),
        overview: TextGrid::new(
            ["Rules", "House edge", "Limits to post", "Rough profit a night"],
            rows,
        ),
        overview_targets,
        overview_notes,
        chapters: studies.iter().map(|&study| chapter(study, &studies, options)).collect(),
        closing,
    }
}

/// One rule set's rows in the overview: the rules as they are, and then each advised change.
fn overview(Finished { game, main, depth }: Finished) -> impl Iterator<Item = [String; 4]> {
    let row = |name: String, offer: &Offer| {
        let [limits, profit] = match offer.pair_to_post() {
            Some(pair) => [crate::output::limits::name(pair), decision::profit(pair)],
            None if offer.has_edge() => ["none found".into(), "–".into()],
            None if offer.edge > Ratio::ZERO => ["none: side bet loses".into(), "–".into()],
            None => ["none: no edge".into(), "–".into()],
        };
        [name, percent(float(&offer.edge)), limits, profit]
    };
    let changes = depth.decision.changes.iter().map(move |offer| {
        let change = house_rules::change(&offer.rules, &depth.decision.given.rules);
        row(format!("The same, with {change}"), offer)
    });
    std::iter::once(row(name(game, main), &depth.decision.given)).chain(changes)
}

fn chapter(study: Finished, all: &[Finished], options: &ReportOptions) -> Chapter {
    let (stem, name) = (study.game.name.clone(), name(study.game, study.main));
    let context = plots::context(study, &name, all);
    let mut advice = decision::advice(&study.depth.decision, Audience::Owner).into_iter();
    // The first paragraph is highlighted, so it says only what to do. Its cautions come next.
    let first = advice.next().into_iter().flat_map(|it| [it.what, it.cautions.join(" ")]);
    let decision = first.filter(|it| !it.is_empty()).chain(advice.map(Recommendation::in_full));
    let decision = decision.chain([decision::assumptions(study.depth, options)]).collect();
    let full_table = full_table(study, Audience::Owner).map(|text| (Topic::FullTable, text));
    let other_reading =
        decision::other_reading(&study.depth.decision).map(|text| (Topic::Edge, text));
    let answers = game_report(&study.main.fast).answers(study);
    Chapter {
        decision,
        answers: full_table.into_iter().chain(answers).chain(other_reading).collect(),
        sections: evidence::sections(study, options, &context),
        stem,
        name,
    }
}
