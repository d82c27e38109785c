//! A report's page, with links from each answer to its evidence and back.

use maud::{Markup, html};

use super::html::{document, framed, grid};
use crate::output::page::{Chapter, Page, Section, Topic};

const TOP: &str = "top";

pub(crate) fn page(page: &Page) -> String {
    let targets: Vec<_> = page.leads_to.iter().map(|&at| answers_id(&page.chapters[at])).collect();
    let body = html! {
        main {
            h1 id=(TOP) { (page.title) }
            (document(&page.notice))
            (grid(&page.overview, &targets))
            (document(&page.under_overview))
            @for chapter in &page.chapters { (answers(chapter)) }
            @for chapter in &page.chapters {
                article style={ "page: " (sheet_name(chapter)) } {
                    h2 { "The evidence: " (chapter.name) }
                    @for it in &chapter.sections { (section(chapter, it)) }
                }
            }
            footer {
                h2 { "How far to trust this" }
                (document(&page.closing))
                nav { a href={ "#" (TOP) } { "Back to the top" } }
            }
        }
    };
    let heads = page.chapters.iter().map(|it| running_head(&sheet_name(it), &it.name));
    let heads: String = heads.chain([running_head("", &page.title)]).collect();
    framed(&page.title, &(include_str!("page.css").to_owned() + &heads), &body)
}

// No stem has two hyphens running, so no two ids are the same.
fn answers_id(chapter: &Chapter) -> String {
    format!("{}--answers", chapter.stem)
}

fn section_id(chapter: &Chapter, topic: Topic) -> String {
    format!("{}--{topic:?}", chapter.stem).to_lowercase()
}

fn answers(chapter: &Chapter) -> Markup {
    let why = |topic| html! { " " a.why href={ "#" (section_id(chapter, topic)) } { "See why" } };
    let is_linked = |it: &&Section| {
        it.topic == Topic::Crowd || chapter.answers.iter().any(|(topic, _)| *topic == it.topic)
    };
    html! {
        section.answers id=(answers_id(chapter)) {
            h2 { (chapter.name) }
            div.answer {
                @for (at, text) in (1..).zip(&chapter.decision) {
                    p { (text) @if at == chapter.decision.len() { (why(Topic::Crowd)) } }
                }
            }
            ul { @for (topic, text) in &chapter.answers { li { (text) (why(*topic)) } } }
            nav {
                @for it in chapter.sections.iter().filter(|it| !is_linked(it)) {
                    a href={ "#" (section_id(chapter, it.topic)) } { (it.heading) } " "
                }
            }
        }
        "\n"
    }
}

fn section(chapter: &Chapter, section: &Section) -> Markup {
    html! {
        section id=(section_id(chapter, section.topic)) {
            h3 { small { (chapter.name) } " " (section.heading) }
            (document(&section.shown))
            @for (name, folded) in &section.folded {
                details { summary { (name) } (document(folded)) }
            }
            nav {
                a href={ "#" (answers_id(chapter)) } { "Back to the answers" }
                " "
                a href={ "#" (TOP) } { "Top" }
            }
        }
        "\n"
    }
}

fn sheet_name(chapter: &Chapter) -> String {
    format!("game-{}", chapter.stem)
}

/// Heads each printed sheet of this name, or all the others. Anything that could end the string is
/// escaped.
fn running_head(sheet: &str, name: &str) -> String {
    let escaped = |c: char| match c.is_alphanumeric() || c == ' ' {
        true => c.to_string(),
        false => format!("\\{:x} ", u32::from(c)),
    };
    let name: String = name.chars().map(escaped).collect();
    format!(
        "@page {sheet} {{ @top-center {{ content: \"{name}\"; font: 9pt system-ui, sans-serif; }} }}\n"
    )
}
