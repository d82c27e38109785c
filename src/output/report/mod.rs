//! The output of `report`: a summary for the terminal, the findings in Markdown, a web page, and the
//! advised rules as a rule file.
//!
//! `decision` words what to post, and `evidence` supports that with the details of the other
//! commands. Its figures and plots are of the advised rules and limits, where there are any. `games`
//! has what differs between the games, `house_rules` names changed rules, and `page`, `plots` and
//! `tables` make the HTML, SVG and CSV.

mod decision;
mod evidence;
mod games;
mod house_rules;
mod page;
pub(crate) mod plots;
pub(crate) mod tables;

use super::card::{self, Card, Lesson, TableDetails};
use super::document::Document;
use super::figures::add_cross_checks;
use super::render::markdown;
use super::run_record::{VERSION, rule_lines};
use crate::error::Result;
use crate::scenario::{Rules, Scenario};
use crate::study::report::{GameStudy, Report, ReportOptions, RuleSetStudy};

pub(crate) const PAGE: &str = "index.html";
pub(crate) const FINDINGS: &str = "findings.md";

/// The names of the files that hold the advised rules and their sign, for the game called `name`.
pub(crate) fn advice_file_names(name: &str) -> [String; 2] {
    [format!("{name}-advised.toml"), format!("{name}-card.html")]
}

/// The game's title, and the file that its rules came from.
fn source(game: &GameStudy) -> String {
    let file = game.file_name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
    format!("{}{file}", game.scenarios[0].scenario.rules.book().title)
}

/// A heading for `rules`: their source, and their changed rules in words.
fn heading(game: &GameStudy, rules: &Rules) -> String {
    format!("{}, {}", source(game), house_rules::in_words(rules))
}

/// The document that is printed, and saved as `findings.md`. A game that was interrupted before its
/// studies finished shows only its scenarios.
pub(crate) fn summary(report: &Report, options: &ReportOptions) -> Document {
    let studies: Vec<_> = report.finished().collect();
    let assumed = decision::assumed(&studies, options);
    let assumed = format!("{assumed} Seed {}.", options.simulation.seed);
    let mut document = Document { assumed, ..Document::default() };
    let mut advice = Vec::new();
    for &study in &studies {
        let sentences = [vec![decision::instruction(study)], decision::cautions(study)].concat();
        advice.push(format!("{}: {}", source(study.game), sentences.join(" ")));
        if let Some(alternative) = decision::alternative(&study.findings.decision) {
            if document.details.0.is_empty() {
                document.details.subheading("Other changes");
            }
            document.details.text(format!("{}: {alternative}", source(study.game)));
        }
    }
    document.support.bullets(advice);
    if !studies.is_empty() {
        decision::add_figures(&mut document.support, &studies);
    }
    for game in report.games.iter().filter(|it| it.findings.is_none() && !it.scenarios.is_empty()) {
        document.support.subheading(source(game)).grid(evidence::scenarios(game));
    }
    add_cross_checks(&mut document, &report.checks());
    document
}

/// The name and the text of every file but the tables and the records. Any `notice` comes first in
/// the page and the findings.
pub(crate) fn files(
    report: &Report,
    options: &ReportOptions,
    currency: &str,
    notice: Option<String>,
) -> Result<Vec<(String, String)>> {
    let mut files = page::with_plots(report, options, notice.clone());
    let mut findings = summary(report, options);
    findings.notices.splice(..0, notice);
    files.push((FINDINGS.into(), markdown::document(&findings)));
    for study in report.finished() {
        let Some(rules) = study.findings.decision.advised_rules() else { continue };
        let chairs = study.findings.decision.first().advice.as_ref().map(|it| it.crowd.chairs);
        let mut details = TableDetails::new(rules.book(), currency, chairs);
        details.step = options.goals.step;
        let game = Scenario::new(rules.clone()).solve()?;
        let sign = Card::new(&game, &details, Lesson::Checklist(None))?;
        let texts = [advised_rule_file(study, &rules, options), card::page::render(&sign)];
        files.extend(advice_file_names(&study.game.name).into_iter().zip(texts));
    }
    Ok(files)
}

/// The text of a rule file that holds the advised `rules`, under a comment on what they assume.
fn advised_rule_file(study: RuleSetStudy, rules: &Rules, options: &ReportOptions) -> String {
    let assumed = decision::assumed(&[study], options);
    let comment = format!("The rules and limits that oddsmith {VERSION} advises. {assumed}");
    let as_comment = textwrap::Options::new(80).initial_indent("# ").subsequent_indent("# ");
    let lines = rule_lines(rules, |key| !key.is_default || key.name.ends_with("_ante"));
    format!("{}\n{lines}", textwrap::fill(&comment, as_comment))
}
