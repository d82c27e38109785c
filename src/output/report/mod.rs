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
pub(crate) mod page;
pub(crate) mod plots;
pub(crate) mod tables;

use self::page::{Chapter, ReportPage};
use super::card::{self, Card, TableDetails};
use super::document::Document;
use super::figures::add_cross_checks;
use super::run_record::{VERSION, rule_lines};
use super::words::{count, list};
use crate::error::Result;
use crate::scenario::{Rules, Scenario};
use crate::stats::disagreements;
use crate::study::report::{GameStudy, Report, ReportOptions, RuleSetStudy};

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
    let mut document =
        Document { assumed: decision::assumed(&studies, options), ..Document::default() };
    let (mut advice, mut alternatives) = (Vec::new(), Vec::new());
    for &study in &studies {
        let sentences = [vec![decision::instruction(study)], decision::cautions(study)].concat();
        advice.push(format!("{}: {}", source(study.game), sentences.join(" ")));
        if let Some(alternative) = decision::alternative(&study.findings.decision) {
            alternatives.push(format!("{}: {alternative}", source(study.game)));
        }
    }
    if !alternatives.is_empty() {
        document.details.subheading("Other changes");
    }
    for alternative in alternatives {
        document.details.text(alternative);
    }
    document.support.bullets(advice);
    if !studies.is_empty() {
        decision::add_figures(&mut document.support, &studies);
    }
    for game in report.games.iter().filter(|it| it.findings.is_none() && !it.scenarios.is_empty()) {
        document.support.subheading(source(game)).grid(evidence::scenarios(game));
    }
    document
}

/// The name and the text of each game's advised rules and their sign, where limits are advised.
pub(crate) fn advice_files(
    report: &Report,
    options: &ReportOptions,
    currency: &str,
) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for study in report.finished() {
        let Some(rules) = study.findings.decision.advised_rules() else { continue };
        let chairs = study.findings.decision.first().advice.as_ref().map(|it| it.crowd.chairs);
        let details = TableDetails {
            step: options.goals.step,
            ..TableDetails::new(rules.book(), currency, chairs)
        };
        let sign = Card::new(
            &Scenario::new(rules.clone()).solve()?,
            &details,
            card::Lesson::Checklist(None),
        )?;
        let texts = [advised_rule_file(study, &rules, options), card::page::render(&sign)];
        files.extend(advice_file_names(&study.game.name).into_iter().zip(texts));
    }
    Ok(files)
}

/// The text of a rule file that holds the advised `rules`, under a comment on what they assume.
fn advised_rule_file(study: RuleSetStudy, rules: &Rules, options: &ReportOptions) -> String {
    let comment = format!(
        "The rules and limits that oddsmith {VERSION} advises. {}",
        decision::assumed(&[study], options)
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
    let (studies, checks) = (report.finished().collect::<Vec<_>>(), report.checks());
    let mut opening =
        Document { assumed: decision::assumed(&studies, options), ..Document::default() };
    if !disagreements(&checks, checks.len()).is_empty() {
        opening
            .notices
            .push("Do not rely on this advice: simulation disagrees with the exact count.".into());
    }
    let mut closing = Document::default();
    closing.support.text(format!(
        "Edges and chances count every way that the dice can fall. Two separate simulators then \
         played {} with seed {}, to check them. A crowd's nights can only be simulated, and are \
         only as good as its description. Made by oddsmith {VERSION}.",
        count(report.rounds(), "round"),
        options.simulation.seed
    ));
    evidence::add_crowd(&mut closing.details, options);
    add_cross_checks(&mut closing, &checks);

    let mut titles: Vec<String> = Vec::new();
    let mut chapters = Vec::new();
    for &study in &studies {
        let (game, rules) = (study.game, &study.main.scenario.rules);
        if !titles.iter().any(|title| title == rules.book().title) {
            titles.push(rules.book().title.into());
        }
        let heading = heading(game, rules);
        let context = plots::context(study, &heading, &studies);
        evidence::add_checks(&mut closing.details, study, &context);
        let [rule_file, sign] = advice_file_names(&game.name);
        let mut files = vec![("Sign to print", sign), ("Rule file", rule_file)];
        files.retain(|_| study.findings.decision.advised_rules().is_some());
        let topics = vec![
            ("House edge", evidence::edge(study, &context)),
            games::play(study, &context),
            ("Table limits", evidence::limits(study, &context)),
        ];
        let (stem, name, advice) = (game.name.clone(), source(game), decision::document(study));
        chapters.push(Chapter { stem, name, advice, files, heading, topics });
    }
    ReportPage { title: format!("What to post for {}", list(&titles)), opening, chapters, closing }
}
