//! `completions`. A game is a name or a file, which clap cannot say, so its scripts are added to.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Exit, console};
use crate::error::Result;
use crate::scenario::Rules;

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
        let script = match self.shell {
            Shell::Bash => bash(),
            Shell::Zsh => zsh(),
            Shell::Fish => fish(),
            // These complete no positional argument, but they do offer subcommands.
            other => script(other, |command| command.subcommands(games().map(Command::new))),
        };
        console::print(script.as_bytes()).map(|()| Exit::Done)
    }
}

fn games() -> impl Iterator<Item = &'static str> {
    Rules::published().into_iter().map(|rules| rules.book().name)
}

fn joined<'a>(words: impl Iterator<Item = &'a str>, between: &str) -> String {
    words.collect::<Vec<_>>().join(between)
}

fn is_game(argument: &Arg) -> bool {
    matches!(argument.get_id().as_str(), "game" | "games")
}

fn takes_game(command: &Command) -> bool {
    command.get_positionals().any(is_game)
}

/// clap's script, once `offer` has changed each command that takes a game.
fn script(shell: Shell, offer: fn(Command) -> Command) -> String {
    let mut command =
        Arguments::command().mut_subcommands(|it| if takes_game(&it) { offer(it) } else { it });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "oddsmith", &mut script);
    String::from_utf8_lossy(&script).into()
}

fn offer_as_values(command: Command) -> Command {
    let names = || PossibleValuesParser::new(games());
    command.mut_args(|it| if is_game(&it) { it.value_parser(names()) } else { it })
}

/// Bash turns to files only when no word fits, so `h` would hide `house.toml` behind `hand`.
fn bash() -> String {
    let script = script(Shell::Bash, offer_as_values);
    let script = script.replace("complete -F _oddsmith ", "complete -F _oddsmith_with_files ");
    let games = joined(games(), "|");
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

fn zsh() -> String {
    let names = format!("({})", joined(games(), " "));
    let script = script(Shell::Zsh, offer_as_values).replace(&names, "_oddsmith_game");
    let (compdef, rest) = script.split_once('\n').unwrap_or_default();
    format!(
        "{compdef}\n\n_oddsmith_game() {{\n    \
         _alternative 'games:game:{names}' 'files:rule file:_files'\n}}\n{rest}"
    )
}

/// Fish offers files beside any words that it is given.
fn fish() -> String {
    let command = Arguments::command();
    let takers = command.get_subcommands().filter(|it| takes_game(it)).map(Command::get_name);
    format!(
        "{}complete -c oddsmith -n \"__fish_oddsmith_using_subcommand {}\" -a \"{}\"\n",
        script(Shell::Fish, |command| command),
        joined(takers, " "),
        joined(games(), " ")
    )
}
