//! The report's web page. The advice for every game comes first. Then each game has a picture for
//! each of its topics, with their details folded beneath.

use maud::{Markup, html};

use super::{PAGE, advice_file_names, decision, evidence, games, heading, plots, source};
use crate::output::document::Document;
use crate::output::figures::add_cross_checks;
use crate::output::render::html::{folded, page, part};
use crate::output::run_record::VERSION;
use crate::output::words::{count, list};
use crate::stats::disagreements;
use crate::study::report::{Report, ReportOptions, RuleSetStudy};

/// The name and the text of the page, and then of each plot on it.
pub(super) fn with_plots(
    report: &Report,
    options: &ReportOptions,
    notice: Option<String>,
) -> Vec<(String, String)> {
    let (studies, checks) = (report.finished().collect::<Vec<_>>(), report.checks());
    let (mut notices, assumed) = (Vec::from_iter(notice), decision::assumed(&studies, options));
    if !disagreements(&checks, checks.len()).is_empty() {
        notices
            .push("Do not rely on this advice: simulation disagrees with the exact count.".into());
    }
    let opening = Document { notices, assumed, ..Document::default() };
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

    let (mut titles, mut drawn) = (Vec::new(), Vec::new());
    let (mut sections, mut articles) = (Vec::new(), Vec::new());
    let mut style = include_str!("page.css").to_owned();
    for &study in &studies {
        let (stem, rules) = (&study.game.name, &study.main.scenario.rules);
        let (title, heading) = (rules.book().title.to_owned(), heading(study.game, rules));
        if !titles.contains(&title) {
            titles.push(title);
        }
        let context = plots::context(study, &heading, &studies);
        evidence::add_checks(&mut closing.details, study, &context);
        // Each topic has a picture with its caption for an answer.
        let topics = [
            ("House edge", evidence::edge(study, &context)),
            games::play(study, &context),
            ("Table limits", evidence::limits(study, &context)),
        ];
        drawn.extend(topics.iter().flat_map(|(_, topic)| topic.plots()).cloned());
        style += &running_header(&format!("game-{stem}"), &heading);
        let advice = decision::document(study);
        sections.push(advice_section(study, &advice));
        articles.push(html! {
            article id=(stem) style={ "page: game-" (stem) } {
                h2 { (heading) }
                div.topics {
                    @for (title, topic) in &topics { section { h3 { (title) } (part(&topic.answer())) } }
                }
                div.folds {
                    @for (_, topic) in &topics { (folded(&topic.details)) }
                    (folded(&advice.details))
                }
            }
            "\n"
        });
    }

    let title = format!("What to post for {}", list(&titles));
    style += &running_header("", &title);
    let body = html! {
        main {
            header { h1 { (title) } (part(&opening.answer())) }
            div.games { @for section in sections { (section) } }
            @for article in articles { (article) }
            footer {
                h2 { "How far to trust this" }
                (part(&closing.answer()))
                div.folds { (folded(&closing.details)) }
            }
        }
    };
    let mut files = vec![(PAGE.into(), page(&title, &style, &body))];
    files.extend(drawn.iter().chain(closing.plots()).map(|it| (it.file_name.clone(), it.file())));
    files
}

fn advice_section(study: RuleSetStudy, advice: &Document) -> Markup {
    let [rule_file, sign] = advice_file_names(&study.game.name);
    html! {
        section.game {
            h2 { (source(study.game)) }
            (part(&advice.answer()))
            nav {
                @if study.findings.decision.advised_rules().is_some() {
                    a href=(sign) { "Sign to print" } " " a href=(rule_file) { "Rule file" } " "
                }
                a href={ "#" (study.game.name) } { "See why" }
            }
        }
        "\n"
    }
}

/// The CSS that puts `name` at the top of each printed page of the named page type `sheet`, or of
/// all other pages if `sheet` is empty. Anything that could end the CSS string is escaped.
fn running_header(sheet: &str, name: &str) -> String {
    let escaped = |c: char| match c.is_alphanumeric() || c == ' ' {
        true => c.to_string(),
        false => format!("\\{:x} ", u32::from(c)),
    };
    let name: String = name.chars().map(escaped).collect();
    format!(
        "@page {sheet} {{ @top-center {{ content: \"{name}\"; font: 9pt system-ui, sans-serif; }} }}\n"
    )
}
