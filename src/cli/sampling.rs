//! The options of a command that rolls dice: which dice, and how many.

use clap::Args;
use rand::TryRng;
use serde::{Deserialize, Serialize};

use super::findings::Played;
use super::options::count;
use crate::error::{Error, Result};
use crate::game::number::parse_count;
use crate::input::flags;
use crate::study::bounds;
use crate::study::simulation::Simulation;

/// A spreadsheet keeps 15 digits, so a drawn seed has no more.
const DRAWN_SEEDS: u64 = 1_000_000_000_000_000;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "StoredSeed", try_from = "StoredSeed")]
struct Seed(u64);

impl Seed {
    fn parse(text: &str) -> Result<Self> {
        parse_count(text, 0..=u64::MAX).map(Self)
    }
}

/// TOML's integers stop at 2^63, so a larger seed is kept as a string.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a seed is a whole number")]
enum StoredSeed {
    Whole(i64),
    Digits(String),
}

impl From<Seed> for StoredSeed {
    fn from(Seed(seed): Seed) -> Self {
        i64::try_from(seed).map_or_else(|_| Self::Digits(seed.to_string()), Self::Whole)
    }
}

impl TryFrom<StoredSeed> for Seed {
    type Error = Error;

    fn try_from(stored: StoredSeed) -> Result<Self> {
        match stored {
            StoredSeed::Whole(whole) => Self::parse(&whole.to_string()),
            StoredSeed::Digits(digits) => Self::parse(&digits),
        }
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
pub(super) struct SeedOption {
    /// Repeat an earlier run's dice [default: drawn afresh, and shown]
    #[arg(long, value_name = "N", value_parser = Seed::parse, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[arg(skip)]
    #[serde(skip)]
    was_drawn: bool,
}

impl SeedOption {
    /// The seed that was given, or else one that is drawn now and kept for the record.
    pub(super) fn settle(&mut self) -> Result<u64> {
        if let Some(Seed(seed)) = self.seed {
            return Ok(seed);
        }
        let word = rand::rngs::SysRng.try_next_u64().map_err(|cause| {
            Error::input(format!("cannot draw a seed ({cause}); give one with --seed"))
        })?;
        self.was_drawn = true;
        Ok(self.or(word % DRAWN_SEEDS))
    }

    /// The seed that was given, or else this one, which is kept for the record.
    pub(super) fn or(&mut self, default: u64) -> u64 {
        self.seed.get_or_insert(Seed(default)).0
    }

    pub(super) fn played(&self, count: u64, noun: &'static str, seed: u64) -> Played {
        Played { count, noun, seed, seed_was_drawn: self.was_drawn }
    }
}

#[derive(Args, Clone, Serialize, Deserialize)]
pub(super) struct LengthOptions {
    /// Rounds to play, such as 500k, 1e6 or 2B [default: 10M]
    #[arg(long, value_name = "N", value_parser = count(bounds::ROUNDS), allow_negative_numbers = true)]
    pub rounds: Option<u64>,
    /// Play until the 95% interval on the house edge (hand) or the first-mover advantage (craps)
    /// is this wide on each side, such as 0.1%
    #[arg(long, value_name = "X", value_parser = flags::precision, conflicts_with = "rounds", allow_hyphen_values = true)]
    precision: Option<f64>,
}

impl LengthOptions {
    pub(super) fn simulation(&self, seed: u64) -> Simulation {
        let simulation = Simulation::new(seed);
        // A record has both: the precision that was asked for, and the rounds that it took.
        match (self.rounds, self.precision) {
            (Some(rounds), _) => simulation.rounds(rounds),
            (None, Some(half_width)) => simulation.precision(half_width),
            (None, None) => simulation,
        }
    }
}
