//! The report's web page: its structure, and its HTML. The advice for every game comes first. Then
//! each game has a picture for each of its topics, with their details folded beneath.

use maud::{Markup, html};

use crate::output::document::Document;
use crate::output::plot::Plot;
use crate::output::render::html::{folded, page as html_page, part};

pub(crate) struct ReportPage {
    pub title: String,
    /// Any notice that must be read first, and what was assumed.
    pub opening: Document,
    pub chapters: Vec<Chapter>,
    /// How far to trust the figures.
    pub closing: Document,
}

/// The advice and the evidence for one game.
pub(crate) struct Chapter {
    /// The start of the chapter's HTML ids: letters and digits, with single hyphens between.
    pub stem: String,
    pub name: String,
    pub advice: Document,
    /// The words of each link to a file beside the page, and the file's name.
    pub files: Vec<(&'static str, String)>,
    /// The game with the rules that its topics are about.
    pub heading: String,
    /// Each has a title, and a picture with its caption for an answer.
    pub topics: Vec<(&'static str, Document)>,
}

impl ReportPage {
    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        let topics = self.chapters.iter().flat_map(|chapter| &chapter.topics);
        topics.map(|(_, topic)| topic).chain([&self.closing]).flat_map(Document::plots)
    }
}

pub(crate) fn render(page: &ReportPage) -> String {
    let body = html! {
        main {
            header { h1 { (page.title) } (part(&page.opening.answer())) }
            div.games { @for chapter in &page.chapters { (advice(chapter)) } }
            @for chapter in &page.chapters { (evidence(chapter)) }
            footer {
                h2 { "How far to trust this" }
                (part(&page.closing.answer()))
                div.folds { (folded(&page.closing.details)) }
            }
        }
    };
    let heads = page.chapters.iter().map(|it| running_header(&print_page_name(it), &it.heading));
    let heads: String = heads.chain([running_header("", &page.title)]).collect();
    html_page(&page.title, &(include_str!("page.css").to_owned() + &heads), &body)
}

fn advice(chapter: &Chapter) -> Markup {
    html! {
        section.game {
            h2 { (chapter.name) }
            (part(&chapter.advice.answer()))
            nav {
                @for (words, file) in &chapter.files { a href=(file) { (words) } " " }
                a href={ "#" (chapter.stem) } { "See why" }
            }
        }
        "\n"
    }
}

fn evidence(chapter: &Chapter) -> Markup {
    html! {
        article id=(chapter.stem) style={ "page: " (print_page_name(chapter)) } {
            h2 { (chapter.heading) }
            div.topics {
                @for (title, topic) in &chapter.topics { section { h3 { (title) } (part(&topic.answer())) } }
            }
            div.folds {
                @for (_, topic) in &chapter.topics { (folded(&topic.details)) }
                (folded(&chapter.advice.details))
            }
        }
        "\n"
    }
}

fn print_page_name(chapter: &Chapter) -> String {
    format!("game-{}", chapter.stem)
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
