//! The output of `report`: a summary for the terminal, the findings in Markdown, a web page, and the
//! advised rules as a rule file.
//!
//! The page opens with what to post (`decision`), followed by the sections that support it
//! (`evidence`). Its figures and plots are of the advised rules and limits, where there are any.
//! `games` has what differs between the games, `house_rules` names changed rules, and `page`,
//! `plots` and `tables` make the HTML, SVG and CSV.

mod decision;
mod evidence;
mod games;
mod house_rules;
pub(crate) mod page;
pub(crate) mod plots;
pub(crate) mod tables;

use self::games::game_report;
use self::house_rules::Wording;
use self::page::{Chapter, ReportPage};
use super::card::{self, Card, TableDetails};
use super::document::{Document, TextGrid};
use super::figures::simulation_summary;
use super::limits::{Audience, crowd, full_table};
use super::run_record::{VERSION, rule_lines};
use super::words::{count, list};
use crate::error::Result;
use crate::scenario::{Rules, Scenario};
use crate::stats::{Ratio, disagreements};
use crate::study::report::{CrossCheck, GameStudy, Report, ReportOptions, RuleSetStudy};

/// The names of the files that hold the advised rules and their sign, for the game called `name`.
pub(crate) fn advice_file_names(name: &str) -> [String; 2] {
    [format!("{name}-advised.toml"), format!("{name}-card.html")]
}

fn title(report: &Report) -> String {
    let mut games: Vec<String> = Vec::new();
    for CrossCheck { fast, .. } in report.cross_checks() {
        if !games.iter().any(|known| known == fast.label().book.title) {
            games.push(fast.label().book.title.into());
        }
    }
    format!("What to post for {}", list(&games))
}

/// The game's title, and the file that its rules came from.
fn source(game: &GameStudy, rules: &Rules) -> String {
    let file = game.file_name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
    format!("{}{file}", rules.book().title)
}

/// A heading for `rules`: their source, and their changed rules in words.
fn name(game: &GameStudy, rules: &Rules, wording: Wording) -> String {
    format!("{}, {}", source(game, rules), house_rules::in_words(rules, wording))
}

fn given_name(game: &GameStudy, wording: Wording) -> String {
    name(game, &game.scenarios[0].scenario.rules, wording)
}

/// What to do about one game, followed by the cautions that must be read beside it. If there is no
/// crowd to find limits for, those for a full table stand in.
fn advice(RuleSetStudy { findings, depth, .. }: RuleSetStudy, audience: Audience) -> [String; 2] {
    let (decision, limits) = (&findings.decision, &depth.limits);
    let mut cautions = decision::cautions(decision.first());
    if decision.given.advice.is_none() && decision.given.has_edge() {
        cautions.extend([full_table::answer(limits, audience), full_table::assumptions(limits)]);
    }
    [decision::instruction(decision, audience), cautions.join(" ")]
}

fn cross_check_verdict(report: &Report, options: &ReportOptions) -> String {
    let played = format!(
        "{} in {}",
        count(report.rounds(), "round"),
        count(report.cross_checks().count() as u64, "scenario")
    );
    simulation_summary(&played, options.simulation.seed, &report.checks(), false)
}

/// The document that is printed: the decision for each game, and little else.
pub(crate) fn summary(report: &Report, options: &ReportOptions) -> Document {
    decisions(report, options, |study| {
        game_report(&study.main.fast).going_first(study).into_iter().collect()
    })
}

/// The document that is saved as `findings.md`: the decisions, with the facts behind them.
pub(crate) fn findings(report: &Report, options: &ReportOptions) -> Document {
    decisions(report, options, |study| {
        let (decision, given) = (&study.findings.decision, study.as_given().unwrap_or(study));
        let facts = game_report(&given.main.fast).answers(given).into_iter().map(|(_, text)| text);
        (decision::why_first(decision).into_iter())
            .chain(decision::alternative(decision, Audience::CommandLine))
            .chain(
                evidence::has_worst_case(study)
                    .then(|| full_table::worst_case(&study.depth.limits)),
            )
            .chain([format!("With the rules as given: {}", facts.collect::<Vec<_>>().join(" "))])
            .collect()
    })
}

/// Each game's decision, followed by its `details`. A game that was interrupted before its studies
/// finished shows only its scenarios.
fn decisions(
    report: &Report,
    options: &ReportOptions,
    details: impl Fn(RuleSetStudy) -> Vec<String>,
) -> Document {
    let (mut document, checks) = (Document::default(), report.checks());
    if !disagreements(&checks, checks.len()).is_empty() {
        document
            .answer("Do not rely on this advice: the simulation disagrees with the exact count.");
    }
    for study in report.finished() {
        document.heading(given_name(study.game, Wording::Explained));
        let advice = advice(study, Audience::CommandLine).join(" ").trim_end().to_owned();
        document.bullets([advice].into_iter().chain(details(study)));
    }
    for game in report.games.iter().filter(|game| game.findings.is_none()) {
        if let Some(main) = game.scenarios.first() {
            document.heading(given_name(game, Wording::Explained));
            document.grid(evidence::scenarios(game, main));
        }
    }
    let assumed = report
        .finished()
        .next()
        .map(|it| decision::assumptions(&it.findings.decision, options) + " ");
    document.text(assumed.unwrap_or_default() + &cross_check_verdict(report, options));
    document
}

/// The name and the text of each game's advised rules and their sign, where limits are advised.
pub(crate) fn advice_files(
    report: &Report,
    options: &ReportOptions,
) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for study in report.finished() {
        let Some(rules) = study.findings.decision.advised_rules() else { continue };
        let chairs = options.players_given.then_some(study.main.scenario.players);
        let details = TableDetails {
            step: options.goals.step,
            ..TableDetails::new(rules.book(), card::DEFAULT_CURRENCY, chairs)
        };
        let (sign, _) = Card::new(&Scenario::new(rules.clone()).solve()?, &details, None)?;
        let texts = [advised_rule_file(study, &rules, options), card::page::render(&sign)];
        files.extend(advice_file_names(&study.game.name).into_iter().zip(texts));
    }
    Ok(files)
}

/// The text of a rule file that holds the advised `rules`, under a comment on what they assume.
fn advised_rule_file(study: RuleSetStudy, rules: &Rules, options: &ReportOptions) -> String {
    let comment = format!(
        "The rules and limits that oddsmith {VERSION} advises. {}",
        decision::assumptions(&study.findings.decision, options)
    );
    let comment = textwrap::fill(
        &comment,
        textwrap::Options::new(80).initial_indent("# ").subsequent_indent("# "),
    );
    format!(
        "{comment}\n{}",
        rule_lines(rules, |key| !key.is_default || key.name.ends_with("_ante"))
    )
}

pub(crate) fn page(report: &Report, options: &ReportOptions) -> ReportPage {
    let studies: Vec<_> = report.finished().collect();
    let (mut overview_notes, mut closing) = (Document::default(), Document::default());
    if let Some(first) = studies.first() {
        let best_play = match studies.iter().any(|it| it.main.scenario.rules.takes_strategy()) {
            true => {
                " Best play is the way of folding (giving up a hand) that loses a player least."
            }
            false => "",
        };
        overview_notes.text(format!(
            "The ante is what a player stakes to join a round, and the edge is the share of it that \
             the house keeps, on average. The limits are the least and the most that a player may \
             ante, in coins.{best_play} {}",
            decision::assumptions(&first.findings.decision, options)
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
            studies.iter().copied().map(overview_row),
        ),
        overview_notes,
        chapters: studies.iter().map(|&study| chapter(study, &studies, options)).collect(),
        closing,
    }
}

/// The rules to play, with their edge, limits and profit.
fn overview_row(RuleSetStudy { game, findings, .. }: RuleSetStudy) -> [String; 4] {
    let (given, mut name) = (&findings.decision.given, given_name(game, Wording::Explained));
    let change = findings.decision.changes.first().filter(|offer| offer.will_do());
    if let Some(offer) = change {
        let change = house_rules::change(&offer.rules, &given.rules, Wording::Explained);
        name = format!("{}, changed to play with {change}", source(game, &given.rules));
    }
    let offer = change.unwrap_or(given);
    let [limits, profit] = match offer.advice.as_ref().zip(offer.pair_to_post()) {
        Some((advice, pair)) => [crowd::name(advice, pair), crowd::profit(pair)],
        None if offer.has_edge() => ["none found".into(), "–".into()],
        None if offer.edge > Ratio::ZERO => ["none: side bet loses".into(), "–".into()],
        None => ["none: no edge".into(), "–".into()],
    };
    [name, decision::edge_in_brief(offer), limits, profit]
}

fn chapter(study: RuleSetStudy, all: &[RuleSetStudy], options: &ReportOptions) -> Chapter {
    let (RuleSetStudy { game, main, .. }, decision) = (study, &study.findings.decision);
    let name = name(game, &main.scenario.rules, Wording::Brief);
    let context = plots::context(study, &name, all);
    let paragraphs = advice(study, Audience::Owner).into_iter().filter(|it| !it.is_empty());
    let [rule_file, sign] = advice_file_names(&game.name);
    let files = [("Open the sign, to print it", sign), ("The advised rules, as a file", rule_file)];
    Chapter {
        stem: game.name.clone(),
        decision: paragraphs.chain([decision::assumptions(decision, options)]).collect(),
        files: files.into_iter().filter(|_| decision.advised_rules().is_some()).collect(),
        other_cases: evidence::other_cases(study, &context),
        answers: (decision::why_first(decision).map(|text| (page::Topic::Crowd, text)).into_iter())
            .chain(game_report(&main.fast).answers(study))
            .collect(),
        sections: evidence::sections(study, options, &context),
        name,
    }
}
