//! The commands that describe the program: `keys`, `man` and `completions`. The man page and the
//! completion scripts are made from `arguments`, clap's description of the whole command line.
//!
//! A `GAME` is either a name or a file, which clap cannot express, so its completion scripts are
//! patched to offer both.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use textwrap::WordSplitter;

use crate::game::{Choice, KeyHelp};
use crate::hand::Category;
use crate::scenario::Rules;

pub(super) fn rule_keys(width: usize) -> String {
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

/// Makes one man page for everything: the overview, a section for each command, and the rule keys.
pub(super) fn man_page(arguments: Command) -> std::io::Result<Vec<u8>> {
    let mut command = arguments.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let overview = Man::new(command.clone());
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    overview.render_synopsis_section(&mut page)?;
    let mut section = |title: &str, text: &str| {
        let lines: String = text.lines().map(roff_line).collect();
        page.extend(format!(".SH \"{}\"\n.nf\n{lines}.fi\n", title.to_uppercase()).bytes());
    };
    let narrow = |command: &Command| command.clone().term_width(72).render_help().to_string();
    section("description", &narrow(&command));
    for subcommand in command.get_subcommands() {
        section(&format!("oddsmith {}", subcommand.get_name()), &narrow(subcommand));
    }
    section("rule keys", &rule_keys(72));
    Ok(page)
}

/// Escapes `line` so that roff prints it unchanged, and an example can be copied from the page.
fn roff_line(line: &str) -> String {
    format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))
}

pub(super) fn completions(arguments: Command, shell: Shell) -> String {
    match shell {
        Shell::Bash => bash(arguments),
        Shell::Zsh => zsh(arguments),
        Shell::Fish => fish(arguments),
        // These shells complete subcommands but not positional arguments, so pose as subcommands.
        _ => script(arguments, shell, |command| command.subcommands(games().map(Command::new))),
    }
}

fn games() -> [&'static str; 2] {
    Rules::published().map(|rules| rules.book().name)
}

fn is_game(argument: &Arg) -> bool {
    matches!(argument.get_id().as_str(), "game" | "games")
}

fn takes_game(command: &Command) -> bool {
    command.get_positionals().any(is_game)
}

/// Generates clap's script for `shell`, after applying `offer` to each command that takes a game.
fn script(arguments: Command, shell: Shell, offer: fn(Command) -> Command) -> String {
    let mut command = arguments.mut_subcommands(|it| if takes_game(&it) { offer(it) } else { it });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "oddsmith", &mut script);
    String::from_utf8_lossy(&script).into()
}

fn offer_as_values(command: Command) -> Command {
    let names = || PossibleValuesParser::new(games());
    command.mut_args(|it| if is_game(&it) { it.value_parser(names()) } else { it })
}

/// Bash offers files only when no word matches, so `h` would offer `hand` and hide `house.toml`. A
/// wrapper function adds the files.
fn bash(arguments: Command) -> String {
    let script = script(arguments, Shell::Bash, offer_as_values);
    let script = script.replace("complete -F _oddsmith ", "complete -F _oddsmith_with_files ");
    let games = games().join("|");
    format!(
        r#"{script}
_oddsmith_with_files() {{
    _oddsmith "$@"
    local file game=' ({games}) '
    [[ " ${{COMPREPLY[*]}} " =~ $game ]] || return 0
    compopt -o filenames 2>/dev/null
    while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$2")
}}
"#
    )
}

/// Replaces clap's list of games with a function that offers both games and files.
fn zsh(arguments: Command) -> String {
    let names = format!("({})", games().join(" "));
    let script = script(arguments, Shell::Zsh, offer_as_values).replace(&names, "_oddsmith_game");
    let (compdef, rest) = script.split_once('\n').unwrap_or_default();
    format!(
        "{compdef}\n\n_oddsmith_game() {{\n    \
         _alternative 'games:game:{names}' 'files:rule file:_files'\n}}\n{rest}"
    )
}

/// Fish always offers files, so only the names of the games need adding.
fn fish(arguments: Command) -> String {
    let takers = arguments.get_subcommands().filter(|it| takes_game(it)).map(Command::get_name);
    format!(
        "{}complete -c oddsmith -n \"__fish_oddsmith_using_subcommand {}\" -a \"{}\"\n",
        script(arguments.clone(), Shell::Fish, |command| command),
        takers.collect::<Vec<_>>().join(" "),
        games().join(" ")
    )
}
