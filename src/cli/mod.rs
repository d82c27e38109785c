//! The `oddsmith` command. This is the only code that prints, draws progress bars or handles
//! signals.
//!
//! clap parses the arguments into a [`Study`], or `rerun` reads one from a `run.toml`. The study's
//! own file, such as `limits.rs`, then takes these steps:
//!
//! 1. Load and check the game and the other inputs (`options`, `house`).
//! 2. Start a `Session`, which checks the `--out` folder and sets up threads and Ctrl-C.
//! 3. Run the library's study, and have `crate::output` word it, as `RunResults`.
//! 4. Finish the session, which saves and prints the results and chooses the exit code.
//!
//! Doc comments on clap's structs, fields and variants are the text of `--help`.

mod audit;
mod bankroll;
mod card;
mod console;
mod deal;
mod help;
mod house;
mod interrupt;
mod judge;
mod limits;
mod odds;
mod options;
mod report;
mod rerun;
mod results;
mod session;
mod study;
mod sweep;
mod takings;
mod tune;
mod upgrade;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use self::console::Exit;
use self::rerun::RerunCommand;
use self::study::Study;
use crate::error::{Error, ErrorKind, Result, reorders_text};

/// Exact and simulated odds for Common Man's Hand and Cretzer Craps
#[derive(Parser)]
#[command(name = "oddsmith", bin_name = "oddsmith", version, max_term_width = 80, after_help = OVERVIEW)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const OVERVIEW: &str = "\
Examples:
  oddsmith report                            the whole study, into report/
  oddsmith exact hand --set ties=dealer      a house edge
  oddsmith tune hand --compare sum:10        where to fold
  oddsmith takings hand --set ties=dealer    what a night earns
  oddsmith limits hand --crowd tavern        which limits to post
  oddsmith card hand --out sign              a sign for the table
  oddsmith audit hand last-night.csv         was something wrong?

Exit codes:
  0    done
  1    a file could not be read or written, or another run has the folder
  2    bad arguments or bad input
  3    the simulation disagrees with the exact answer
  130  interrupted";

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Study(Box<Study>),
    /// Repeat the run that a run.toml records
    Rerun(RerunCommand),
    /// List the rule keys of each game, for --set and rule files
    Keys,
    /// Print a completion script for a shell
    #[command(after_help = "\
Examples:
  oddsmith completions bash > /etc/bash_completion.d/oddsmith
  oddsmith completions fish > ~/.config/fish/completions/oddsmith.fish")]
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = "\
Examples:
  oddsmith man | man -l -
  oddsmith man > ~/.local/share/man/man1/oddsmith.1")]
    Man,
}

/// Runs the `oddsmith` command on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let exit = match parse_arguments() {
        Ok(arguments) => run(arguments.command).unwrap_or_else(|error| report_error(&error)),
        Err(usage) => report_usage(&usage),
    };
    interrupt::end_if_pressed();
    ExitCode::from(exit as u8)
}

fn parse_arguments() -> clap::error::Result<Arguments> {
    let arguments = Arguments::command().mut_subcommands(|command| match command.get_name() {
        // Some users will look for the list of keys in `keys --help`.
        "keys" => command.after_help(help::rule_keys(80)),
        // A negative number then gets its option's own error, and is not taken for another option.
        _ => command.allow_negative_numbers(true),
    });
    Arguments::from_arg_matches(&arguments.try_get_matches()?)
}

fn run(command: Command) -> Result<Exit> {
    let text = match command {
        Command::Study(study) => return study.run(),
        Command::Rerun(command) => return command.into_study()?.run(),
        Command::Keys => help::rule_keys(80).into_bytes(),
        Command::Completions { shell } => help::completions(Arguments::command(), shell).into(),
        Command::Man => help::man_page(Arguments::command()).expect("it is written to memory"),
    };
    console::print(&text)?;
    Ok(Exit::Done)
}

fn report_error(error: &Error) -> Exit {
    console::error(&error.to_string());
    match error.kind() {
        ErrorKind::Input => Exit::Input,
        ErrorKind::File => Exit::File,
        ErrorKind::Interrupted => Exit::Interrupted,
    }
}

/// Prints what clap has to say: a usage error, or the help or version, which it returns as errors.
fn report_usage(usage: &clap::Error) -> Exit {
    let message = usage.to_string();
    // clap quotes the bad argument, which may hold characters that reverse the direction of text.
    if message.contains(reorders_text) {
        let cause = message.replace(reorders_text, "\u{fffd}");
        console::error(cause.trim_start_matches("error: ").trim_end());
        return Exit::Input;
    }
    // If the pipe is closed, there is nobody left to tell.
    let _ = usage.print();
    if usage.use_stderr() { Exit::Input } else { Exit::Done }
}
