//! The exact route, which counts every outcome in integers.
//!
//! [`ranking`] ranks five dice, and [`strength`] tabulates every starting hand on every board. This
//! file uses that table to count one seat's showdowns against every hand of the dealer. [`joint`]
//! counts all the seats together, and [`prizes`] values many prize tables at once.
//!
//! Every count of ways is doubled. A roll-off is an even chance by symmetry, so a tie then splits
//! into one way that wins it and one that loses it.

pub(super) mod joint;
pub(super) mod prizes;
pub(super) mod ranking;
pub(super) mod strength;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use self::strength::{StrengthTable, category, weaker_rolls};
use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::rules::ShowdownRules;

/// For each starting hand, the number of ways to reach each outcome.
pub(super) type Showdowns = Vec<OutcomeCounts>;

/// The showdowns counted so far. They do not depend on payouts, so rule sets that differ only in
/// payouts share one count.
#[derive(Default)]
pub(crate) struct ShowdownCache(Mutex<FxHashMap<ShowdownRules, Arc<OnceLock<Arc<Showdowns>>>>>);

impl ShowdownCache {
    /// The showdowns under `rules`. Only the first call for those rules runs `count`.
    pub(super) fn get(
        &self,
        rules: ShowdownRules,
        count: impl FnOnce() -> Showdowns,
    ) -> Arc<Showdowns> {
        // The map is unlocked before counting, so that threads with other rules need not wait.
        let slot = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(rules).or_default(),
        );
        Arc::clone(slot.get_or_init(|| Arc::new(count())))
    }
}

/// Counts the outcomes of every starting hand, over every board and every roll of the dealer.
pub(super) fn count_showdowns(table: &StrengthTable) -> Showdowns {
    let mut showdowns = vec![OutcomeCounts::default(); table.hands()];
    // `equal[n]` is the number of rolls on this board that beat exactly `n` rolls. They all tie
    // with one another.
    let mut equal = vec![0; table.rolls().into()];
    for (board_ways, row) in table.boards() {
        equal.fill(0);
        let mut unqualified = 0;
        for (&strength, &ways) in row.iter().zip(&table.hand_ways) {
            equal[usize::from(weaker_rolls(strength))] += ways;
            unqualified += if strength < table.qualifying { ways } else { 0 };
        }
        for ((&strength, &ways), counts) in row.iter().zip(&table.hand_ways).zip(&mut showdowns) {
            let (category, weaker) = (category(strength), weaker_rolls(strength));
            let no_stronger = weaker + equal[usize::from(weaker)];
            // With the dealer's rolls sorted by strength, this hand beats `..weaker` and ties with
            // `weaker..no_stronger`. This counts its outcomes against the rolls `from..to`.
            let mut count = |dealer_qualified, from, to| {
                let (tie_from, tie_to) = (weaker.clamp(from, to), no_stronger.clamp(from, to));
                let mut add = |comparison, halves: u16| {
                    counts.add(
                        Outcome { category, dealer_qualified, comparison },
                        board_ways * u64::from(ways * halves),
                    );
                };
                add(Comparison::Ahead, 2 * (tie_from - from));
                add(Comparison::TiedWonRollOff, tie_to - tie_from);
                add(Comparison::TiedLostRollOff, tie_to - tie_from);
                add(Comparison::Behind, 2 * (to - tie_to));
            };
            if unqualified > 0 {
                count(false, 0, unqualified);
            }
            count(true, unqualified, table.rolls());
        }
    }
    showdowns
}
