//! A betting system of any type, so that each guest can have their own.

use crate::study::bankroll::{Betting, BettingSystem, Planned, Turn};

pub(in crate::study) enum AnySystem {
    /// These need no call through a pointer in each round.
    BuiltIn(Betting),
    Planned(Planned),
    Own(Box<dyn Boxed>),
}

/// The part of [`BettingSystem`] that can stand behind a pointer.
pub(in crate::study) trait Boxed: Send + Sync {
    fn called(&self) -> String;
    fn names(&mut self, turn: &Turn) -> u64;
    fn copy(&self) -> Box<dyn Boxed>;
}

impl<S: BettingSystem + 'static> Boxed for S {
    fn called(&self) -> String {
        self.name()
    }

    fn names(&mut self, turn: &Turn) -> u64 {
        self.next_ante(turn)
    }

    fn copy(&self) -> Box<dyn Boxed> {
        Box::new(self.clone())
    }
}

impl AnySystem {
    pub(in crate::study) fn new(system: impl BettingSystem + 'static) -> Self {
        match system.built_in() {
            Some(built_in) => Self::BuiltIn(built_in.0),
            None => Self::Own(Box::new(system)),
        }
    }

    /// The most that it can stake in so many rounds, from a purse of at most `richest` coins.
    /// Nothing is known of a system from outside.
    pub(in crate::study) fn highest_ante(
        &self,
        base: u64,
        rounds: u64,
        richest: u64,
        cover: u64,
    ) -> u64 {
        match self {
            Self::BuiltIn(system) => {
                system.highest_ante(base, rounds, richest).min(richest / cover)
            }
            Self::Planned(_) | Self::Own(_) => u64::MAX,
        }
    }
}

impl Clone for AnySystem {
    fn clone(&self) -> Self {
        match self {
            Self::BuiltIn(system) => Self::BuiltIn(*system),
            Self::Planned(plan) => Self::Planned(plan.clone()),
            Self::Own(system) => Self::Own(system.copy()),
        }
    }
}

impl BettingSystem for AnySystem {
    fn name(&self) -> String {
        match self {
            Self::BuiltIn(system) => system.name(),
            Self::Planned(plan) => plan.name(),
            Self::Own(system) => system.as_ref().called(),
        }
    }

    #[inline]
    fn next_ante(&mut self, turn: &Turn) -> u64 {
        match self {
            // Most guests bet so, and it spares them the others' sums.
            Self::BuiltIn(Betting::Flat) => turn.base_ante(),
            Self::BuiltIn(system) => system.next_ante(turn),
            Self::Planned(plan) => plan.next_ante(turn),
            Self::Own(system) => system.as_mut().names(turn),
        }
    }

    fn is_planned(&self) -> bool {
        matches!(self, Self::BuiltIn(Betting::Best))
    }
}
