//! The rule keys, and the man page, which comes from the one description of the arguments.

use clap::{Args, CommandFactory};
use clap_mangen::Man as Page;
use textwrap::WordSplitter;

use super::{Arguments, Exit, console};
use crate::error::Result;
use crate::game::{Choice, KeyHelp};
use crate::hand::Category;
use crate::scenario::Rules;

/// The arguments. The help of `keys` lists the keys too, since that is where some will look.
pub(super) fn command() -> clap::Command {
    Arguments::command().mut_subcommands(|command| match command.get_name() {
        "keys" => command.after_help(rule_keys(80)),
        _ => command,
    })
}

fn rule_keys(width: usize) -> String {
    let meaning =
        textwrap::Options::new(width).initial_indent("      ").subsequent_indent("      ");
    let mut help = String::from("Change a key with --set KEY=VALUE, or in a TOML rule file.");
    for rules in Rules::published() {
        help += &format!("\n\nKeys of {}, with their published values:", rules.book().name);
        for alike in rules.keys().chunk_by(|a, b| a.help == b.help) {
            let setting = |key: &KeyHelp| format!("{}={}", key.name, key.value);
            let keys = match alike {
                [first, .., last] => format!("{} to {}", setting(first), setting(last)),
                _ => setting(&alike[0]),
            };
            help += &format!("\n  {keys}\n{}", textwrap::fill(alike[0].help, &meaning));
        }
    }
    let categories: Vec<_> = Category::all().map(Category::name).collect();
    let categories = format!("Categories of hand, lowest first: {}", categories.join(", "));
    let whole_names = textwrap::Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    format!("{help}\n\n{}\n", textwrap::fill(&categories, whole_names))
}

#[derive(Args)]
pub(super) struct Keys {}

impl Keys {
    pub(super) fn run(self) -> Result<Exit> {
        console::print(rule_keys(80).as_bytes()).map(|()| Exit::Done)
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith man | man -l -
  oddsmith man > ~/.local/share/man/man1/oddsmith.1")]
pub(super) struct Man {}

impl Man {
    pub(super) fn run(self) -> Result<Exit> {
        console::print(&man_page().expect("writing to memory cannot fail")).map(|()| Exit::Done)
    }
}

/// One page for everything: the overview, a section for each command, and the rule keys.
fn man_page() -> std::io::Result<Vec<u8>> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let overview = Page::new(command.clone());
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    overview.render_synopsis_section(&mut page)?;
    let mut section = |title: &str, text: &str| {
        let lines: String = text.lines().map(roff_line).collect();
        page.extend(format!(".SH \"{}\"\n.nf\n{lines}.fi\n", title.to_uppercase()).bytes());
    };
    let narrow = |command: &clap::Command| command.clone().term_width(72).render_help().to_string();
    section("description", &narrow(&command));
    for subcommand in command.get_subcommands() {
        section(&format!("oddsmith {}", subcommand.get_name()), &narrow(subcommand));
    }
    section("rule keys", &rule_keys(72));
    Ok(page)
}

/// A line that roff prints as it is, so that an example can be copied from the page.
fn roff_line(line: &str) -> String {
    format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
}
