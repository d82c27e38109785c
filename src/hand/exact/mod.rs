//! LineCounts every showdown of one seat: each distinct board, against each dealer hand.
//!
//! Ways are doubled throughout, so that a roll-off, which is even by symmetry, splits a tie into
//! two whole halves.

pub(super) mod joint;
pub(super) mod prizes;
pub(super) mod ranking;
pub(super) mod strength;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use self::strength::{StrengthTable, category, weaker_rolls};
use super::outcome::{Comparison, Outcome, OutcomeCounts};
use super::rules::ShowdownRules;

/// The ways of each outcome, for each starting hand.
pub(super) type Showdowns = Vec<OutcomeCounts>;

/// Showdowns do not depend on payouts, so rule sets that differ only in those share one count.
#[derive(Default)]
pub(crate) struct ShowdownCache(Mutex<FxHashMap<ShowdownRules, Arc<OnceLock<Arc<Showdowns>>>>>);

impl ShowdownCache {
    pub(super) fn get(
        &self,
        rules: ShowdownRules,
        count: impl FnOnce() -> Showdowns,
    ) -> Arc<Showdowns> {
        // The map is unlocked again before counting, so other rule sets are not held up.
        let slot = Arc::clone(
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(rules).or_default(),
        );
        Arc::clone(slot.get_or_init(|| Arc::new(count())))
    }
}

pub(super) fn count_showdowns(table: &StrengthTable) -> Showdowns {
    let mut showdowns = vec![OutcomeCounts::default(); table.hands()];
    // The rolls that tie with a hand, by how many are weaker than it.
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
            // LineCounts the dealer's rolls `from..to`, in order of strength.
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
