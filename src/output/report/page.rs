//! The report's web page: its structure, and its HTML. An overview of the rule sets comes first,
//! then each one's answers, and then the evidence. Each answer links to its evidence, and back.

use maud::{Markup, html};

use crate::output::document::{Document, TextGrid};
use crate::output::plot::Plot;
use crate::output::render::html::{document, grid, page as html_page};

pub(crate) struct ReportPage {
    pub title: String,
    /// A notice that must be read before any answer. It is usually empty.
    pub notice: Document,
    /// One row for each chapter.
    pub overview: TextGrid,
    pub overview_notes: Document,
    pub chapters: Vec<Chapter>,
    pub closing: Document,
}

/// The answers and evidence for one rule set.
pub(crate) struct Chapter {
    /// The start of the chapter's HTML ids: letters and digits, with single hyphens between.
    pub stem: String,
    pub name: String,
    /// Paragraphs that say what to do, and then what that assumes.
    pub decision: Vec<String>,
    /// The words of each link to a file beside the page, and the file's name.
    pub files: Vec<(&'static str, String)>,
    /// What holds with another bank, crowd or rule.
    pub other_cases: Vec<Collapsed>,
    pub answers: Vec<(Topic, String)>,
    pub sections: Vec<ReportSection>,
}

/// What a section is about. An answer uses this to link to its evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Crowd,
    Edge,
    Play,
    Night,
    Checks,
}

/// A part of the page, with its title. It starts collapsed on screen, and is always printed.
pub(crate) type Collapsed = (&'static str, Document);

pub(crate) struct ReportSection {
    pub topic: Topic,
    pub heading: String,
    /// The part that is always visible.
    pub shown: Document,
    /// Details for an analyst.
    pub collapsed: Vec<Collapsed>,
}

impl ReportSection {
    pub(crate) fn new(topic: Topic, heading: impl Into<String>) -> Self {
        Self { topic, heading: heading.into(), shown: Document::default(), collapsed: Vec::new() }
    }

    /// Adds a collapsed part with the title `name`, and returns its document to fill.
    pub(crate) fn collapsible(&mut self, name: &'static str) -> &mut Document {
        &mut self.collapsed.push_mut((name, Document::default())).1
    }
}

impl ReportPage {
    pub(crate) fn plots(&self) -> impl Iterator<Item = &Plot> {
        let sections = || self.chapters.iter().flat_map(|chapter| &chapter.sections);
        let other_cases = self.chapters.iter().flat_map(|chapter| &chapter.other_cases);
        let collapsed = sections().flat_map(|it| &it.collapsed).chain(other_cases);
        let parts = sections().map(|it| &it.shown).chain(collapsed.map(|(_, part)| part));
        parts.flat_map(Document::plots)
    }
}

const TOP: &str = "top";

pub(crate) fn render(page: &ReportPage) -> String {
    let targets: Vec<_> = page.chapters.iter().map(answers_id).collect();
    let body = html! {
        main {
            h1 id=(TOP) { (page.title) }
            (document(&page.notice))
            (grid(&page.overview, &targets))
            (document(&page.overview_notes))
            @for chapter in &page.chapters { (answers(chapter)) }
            @for chapter in &page.chapters {
                article style={ "page: " (print_page_name(chapter)) } {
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
    let heads = page.chapters.iter().map(|it| running_header(&print_page_name(it), &it.name));
    let heads: String = heads.chain([running_header("", &page.title)]).collect();
    html_page(&page.title, &(include_str!("page.css").to_owned() + &heads), &body)
}

// A stem never has two hyphens in a row, so these ids cannot collide.
fn answers_id(chapter: &Chapter) -> String {
    format!("{}--answers", chapter.stem)
}

fn section_id(chapter: &Chapter, topic: Topic) -> String {
    format!("{}--{topic:?}", chapter.stem).to_lowercase()
}

fn answers(chapter: &Chapter) -> Markup {
    let why = |topic| html! { " " a.why href={ "#" (section_id(chapter, topic)) } { "See why" } };
    let is_linked = |it: &&ReportSection| {
        it.topic == Topic::Crowd || chapter.answers.iter().any(|(topic, _)| *topic == it.topic)
    };
    html! {
        section.answers id=(answers_id(chapter)) {
            h2 { (chapter.name) }
            div.answer {
                @for (at, text) in (1..).zip(&chapter.decision) {
                    p { (text) @if at == chapter.decision.len() { (why(Topic::Crowd)) } }
                }
                nav { @for (words, file) in &chapter.files { a href=(file) { (words) } " " } }
            }
            @for part in &chapter.other_cases { (collapsed(part)) }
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

fn section(chapter: &Chapter, section: &ReportSection) -> Markup {
    html! {
        section id=(section_id(chapter, section.topic)) {
            h3 { small { (chapter.name) } " " (section.heading) }
            (document(&section.shown))
            @for part in &section.collapsed { (collapsed(part)) }
            nav {
                a href={ "#" (answers_id(chapter)) } { "Back to the answers" }
                " "
                a href={ "#" (TOP) } { "Top" }
            }
        }
        "\n"
    }
}

/// The content follows its `details` element, and the style sheet hides it while that is shut. If it
/// were inside, only some browsers could be made to print it.
fn collapsed((title, content): &Collapsed) -> Markup {
    html! { div.collapsed { details { summary { (title) } } div { (document(content)) } } }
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
