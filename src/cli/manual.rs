//! Help, shell completions and the man page, all from the one description of the arguments.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man as Page;

use super::{Arguments, Exit, console};
use crate::error::Result;
use crate::game::{Choice, KeyHelp};
use crate::hand::Category;
use crate::scenario::Rules;

/// The arguments, with every rule key added to the long help of `--set`.
pub(super) fn command() -> clap::Command {
    let keys = rule_keys();
    Arguments::command().mut_subcommands(|command| {
        command.mut_args(|argument| {
            if argument.get_id() == "set" { argument.long_help(keys.clone()) } else { argument }
        })
    })
}

fn rule_keys() -> String {
    let mut help = String::from("Change one rule; repeat for more");
    for rules in Rules::published() {
        help += &format!("\n\nKeys of {}, with their published values:", rules.book().name);
        for alike in rules.keys().chunk_by(|a, b| a.help == b.help) {
            let setting = |key: &KeyHelp| format!("{}={}", key.name, key.value);
            let last = alike[1..].last().map(|last| format!(" to {}", setting(last)));
            let (first, last) = (&alike[0], last.unwrap_or_default());
            help += &format!("\n  {}{last}\n      {}", setting(first), first.help);
        }
    }
    let categories: Vec<_> = Category::all().map(Category::name).collect();
    format!("{help}\n\nCategories of hand, lowest first: {}", categories.join(", "))
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  oddsmith completions bash > /etc/bash_completion.d/oddsmith
  oddsmith completions fish > ~/.config/fish/completions/oddsmith.fish")]
pub(super) struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command(), "oddsmith", &mut script);
        console::print(&script).map(|()| Exit::Done)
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
        let lines = text.lines().map(|line| {
            format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
        });
        page.extend(
            format!(".SH \"{}\"\n.nf\n{}.fi\n", title.to_uppercase(), lines.collect::<String>())
                .bytes(),
        );
    };
    let narrow = |command: &clap::Command| command.clone().term_width(72).render_help().to_string();
    section("description", &narrow(&command));
    command
        .get_subcommands()
        .for_each(|it| section(&format!("oddsmith {}", it.get_name()), &narrow(it)));
    section("rule keys", &textwrap::fill(&rule_keys(), 72));
    Ok(page)
}
