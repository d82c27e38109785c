//! How the chosen limits fare if one guess about the crowd is wrong.

use crate::game::AnteLimits;
use crate::stats::Estimate;
use crate::study::crowd::{Crowd, Guest, HouseFigures};

/// How often the stranger comes, how many rounds they stay, and how many their purse covers.
const STRANGERS_PER_NIGHT: f64 = 0.2;
const STRANGER_ROUNDS: u64 = 30;
const STRANGER_PURSE_IN_ROUNDS: u64 = 15;

/// One way in which the real crowd may differ from its description.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhatIf {
    /// The crowd is as it was described.
    AsDescribed,
    /// Every guest follows best play.
    BestPlay,
    /// Half as many of each kind come.
    HalfTheGuests,
    /// Twice as many of each kind come, but at most one a round.
    TwiceTheGuests,
    /// Each purse is three quarters as large, rounded down, and at least 1.
    ThinnerPurses,
    /// One night in five, a stranger stakes the maximum for 30 rounds with best play, from a purse
    /// that covers it 15 times.
    Stranger,
    /// Every guest puts one ante on the optional side bet.
    SideBet,
}

impl WhatIf {
    /// Those that change who comes, and not how they play.
    pub(super) const OTHER_CROWDS: [Self; 4] =
        [Self::HalfTheGuests, Self::TwiceTheGuests, Self::ThinnerPurses, Self::Stranger];

    /// The name in the table `what-if`, such as `best-play`.
    pub fn name(self) -> &'static str {
        match self {
            Self::AsDescribed => "as-described",
            Self::BestPlay => "best-play",
            Self::HalfTheGuests => "half-the-guests",
            Self::TwiceTheGuests => "twice-the-guests",
            Self::ThinnerPurses => "thinner-purses",
            Self::Stranger => "stranger",
            Self::SideBet => "side-bet",
        }
    }

    /// Who comes in this case, to a table with these `limits` where a round takes `cover` antes.
    pub(super) fn crowd(
        self,
        crowd: &Crowd,
        limits: AnteLimits,
        cover: u64,
        night_rounds: u64,
    ) -> Crowd {
        let mut crowd = crowd.clone();
        for guest in &mut crowd.guests {
            match self {
                Self::HalfTheGuests => guest.per_night /= 2.0,
                Self::TwiceTheGuests => {
                    guest.per_night = (2.0 * guest.per_night).min(night_rounds as f64);
                }
                Self::ThinnerPurses => guest.purse = (guest.purse * 3 / 4).max(1),
                _ => {}
            }
        }
        if self == Self::Stranger {
            let purse = STRANGER_PURSE_IN_ROUNDS * cover * limits.max;
            let stranger = Guest::new("stranger", STRANGERS_PER_NIGHT, purse, limits.max);
            crowd.guests.push(stranger.rounds(STRANGER_ROUNDS));
        }
        crowd
    }
}

/// How the chosen limits fare in one [`WhatIf`].
#[derive(Debug, Clone)]
pub struct WhatIfOutlook {
    pub(super) what_if: WhatIf,
    pub(crate) figures: HouseFigures,
}

impl WhatIfOutlook {
    /// The case that these figures are for.
    pub fn what_if(&self) -> WhatIf {
        self.what_if
    }

    /// The mean take of a night less its cost, in coins.
    pub fn profit_per_night(&self) -> Option<Estimate> {
        self.figures.profit_per_night.estimate
    }

    /// The chance that the bank runs out, over all the nights.
    pub fn house_ruin(&self) -> Option<Estimate> {
        self.figures.house_ruin.estimate
    }

    /// The share of seated guests who are not ruined, if any sat down.
    pub fn guest_survival(&self) -> Option<Estimate> {
        self.figures.guest_survival.estimate
    }

    /// The smallest bank that keeps ruin within its goal, in coins, if the trials can show one.
    pub fn bank_needed(&self) -> Option<Estimate> {
        self.figures.bank_needed.estimate.filter(|needed| needed.interval.is_some())
    }
}
