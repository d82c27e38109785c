//! Arguments in, exit code out. The only code that prints, draws bars or handles signals.

mod audit;
mod bankroll;
mod card;
mod completions;
mod console;
mod crowd;
mod findings;
mod goals;
mod interrupt;
mod judge;
mod limits;
mod manual;
mod odds;
mod options;
mod report;
mod rerun;
mod sampling;
mod session;
mod signals;
mod sweep;
mod takings;
mod tune;

use std::process::ExitCode;

use clap::{FromArgMatches, Parser, Subcommand};
use serde::{Deserialize, Serialize};

use crate::error::{ErrorKind, Result, reorders_text};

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
    Rerun(rerun::Rerun),
    /// List the rule keys of each game, for --set and rule files
    Keys(manual::Keys),
    /// Print a completion script for a shell
    Completions(completions::Completions),
    /// Print the man page
    Man(manual::Man),
}

/// The commands that leave a record, and can be read back from one.
#[derive(Subcommand, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Study {
    /// Study whole games, into a folder of tables, plots and one web page
    Report(report::Report),
    /// Count every outcome, as fractions
    Exact(odds::Exact),
    /// Play rounds, and set each estimate beside its exact value
    Simulate(odds::Simulate),
    /// Find a rule for when to fold, and what other strategies cost
    Tune(tune::Tune),
    /// Compare a grid of house rules, or search for a house edge
    Sweep(sweep::Sweep),
    /// Settle real dice, or give the odds from a part-rolled position
    Judge(judge::Judge),
    /// Check a night of real play for bad luck, wrong payments and unfair dice
    Audit(audit::Audit),
    /// Follow a player's purse over many nights
    Bankroll(bankroll::Bankroll),
    /// Play the house's nights, with a crowd of guests or with fixed antes
    Takings(takings::Takings),
    /// Find which minimum and maximum ante to post
    Limits(limits::Limits),
    /// Word the rules as a sign to post, with a card for the players
    Card(card::Card),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    File = 1,
    Input = 2,
    Disagreement = 3,
    Interrupted = 130,
}

/// Runs the `oddsmith` command on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let arguments = manual::command()
        .try_get_matches()
        .and_then(|matches| Arguments::from_arg_matches(&matches));
    let exit = match arguments {
        Ok(arguments) => run(arguments.command).unwrap_or_else(|error| {
            console::error(&error.to_string());
            match error.kind() {
                ErrorKind::Input => Exit::Input,
                ErrorKind::File => Exit::File,
                ErrorKind::Interrupted => Exit::Interrupted,
            }
        }),
        Err(usage) if usage.to_string().contains(reorders_text) => {
            let cause = usage.to_string().replace(reorders_text, "\u{fffd}");
            console::error(cause.trim_start_matches("error: ").trim_end());
            Exit::Input
        }
        Err(usage) => {
            // Help and version arrive as errors too. A closed pipe leaves nobody to tell.
            let _ = usage.print();
            if usage.use_stderr() { Exit::Input } else { Exit::Done }
        }
    };
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Study(command) => command.run(),
        Command::Rerun(command) => command.run(),
        Command::Keys(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    }
}

impl Study {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Report(command) => command.run(),
            Self::Exact(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Bankroll(command) => command.run(),
            Self::Takings(command) => command.run(),
            Self::Limits(command) => command.run(),
            Self::Card(command) => command.run(),
        }
    }
}
