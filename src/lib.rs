//! Exact and simulated odds for two dice games: Common Man's Hand, which is poker with
//! twelve-sided dice against a dealer, and Cretzer Craps.
//!
//! Choose [`Rules`], seat some players in a [`Scenario`], and then count every outcome with
//! [`Scenario::exact`], play rounds with a [`Simulation`], or play whole nights with a
//! [`Bankroll`]. Each gives [`Odds`].
//!
//! ```
//! use oddsmith::{Fraction, Rules, Scenario, Seat, Simulation};
//!
//! let rules = Rules::hand().with("ties", "dealer")?;
//! let table = Scenario::new(rules).players(4);
//! let odds = Simulation::new(42).rounds(1_000_000).run(&table)?;
//!
//! let edge = odds.metric(Seat::Table, "house_edge").expect("every game has one");
//! assert_eq!(edge.fraction(), Some(&Fraction::new(7697, 279_936)));
//! assert!((edge.estimate().expect("it was simulated").value - 0.0275).abs() < 0.01);
//! assert!(odds.disagreements().is_empty());
//! # Ok::<(), oddsmith::Error>(())
//! ```
//!
//! Three more studies are built in the same way: [`Sweep`] finds house rules with the edge that you
//! want, [`Tune`] finds the best chart and [`Checklist`]s, and [`Limits`] finds the minimum and maximum to post.
//! For a real table, describe a [`Crowd`], and give it to [`Takings`] or [`Limits::run_crowd`].
//!
//! [`PrizeSearch`] designs the prize table of a side bet, a bonus or the play wager.
//! [`FairerRules`] finds the totals under which going first matters least in craps.
//! [`Deal`] gives single rounds, with their dice.
//! [`Audit`] checks [`Records`] of real play for bad luck, wrong payments and unfair dice.
//!
//! Implement [`Strategy`] to decide when to fold or raise, and [`BettingSystem`] for how much to
//! ante. Rule keys and metric names are those of the `oddsmith` command. Turn off the default
//! `cli` feature to leave out the command, and the crates that only it needs.

// Much of the crate is there for the command alone. The default build finds what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
mod craps;
mod engine;
mod error;
mod game;
mod hand;
mod input;
#[cfg(feature = "cli")]
mod output;
mod scenario;
mod stats;
mod study;
mod tables;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use engine::Engine;
pub use error::{Error, ErrorKind};
pub use game::Odds;
pub use hand::{Action, PrizeKind, StartingHand, Strategy};
#[cfg(any(test, fuzzing))]
pub use input::fuzz;
pub use input::{parse_betting, parse_strategy};
pub use scenario::{Rules, Scenario};
pub use stats::{Estimate, Fraction, Metric, Seat};
pub use study::audit::{
    Account, Audit, Audited, DiceTest, Finding, Mispayment, Records, TestedDie, Turns,
};
pub use study::bankroll::{Bankroll, BettingSystem, GoalPlan, PlannedRound, RoundResult, Turn};
pub use study::cases::WhatIf;
pub use study::crowd::{Crowd, Guest, GuestOutlook};
pub use study::deal::{Deal, Dealt};
pub use study::limits::{AnteOutlook, BankChoice, Goal, LimitAdvice, Limits, WhatIfOutlook};
pub use study::limits::{Candidate, PairAdvice};
pub use study::prizes::{PrizeSearch, PrizeTable, PrizeTables};
pub use study::simulation::Simulation;
pub use study::sweep::{Sweep, Variant, VariantEstimates};
pub use study::takings::{HouseNights, Takings};
pub use study::tune::{Checklist, FairerRules, FairerSet, RuleOfThumb, Score, Tune, Tuning};
pub use tables::{Table, Tables};
