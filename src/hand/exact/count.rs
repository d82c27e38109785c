//! Counts one seat's showdowns from every position, over every roll of the dice that are not shown.

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use super::strength::{Strength, StrengthTable, category, weaker_rolls};
use crate::engine::{Cache, CacheKey};
use crate::hand::multiset;
use crate::hand::outcome::Comparison::{Ahead, Behind, TiedLostRollOff, TiedWonRollOff};
use crate::hand::outcome::{Category, Outcome};
use crate::hand::payout::Payouts;
use crate::hand::position::StartingHand;
use crate::hand::rules::ShowdownRules;
use crate::hand::showdowns::Showdowns;
use crate::hand::shown::{Completions, Shown};

impl CacheKey for ShowdownRules {
    const MAX_BYTES: usize = 50_000_000;

    fn bytes(&self) -> usize {
        200 * self.positions()
    }
}

/// The rules that a [`StrengthTable`] is for, in which no die is shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RankingRules(ShowdownRules);

impl CacheKey for RankingRules {
    const MAX_BYTES: usize = 20_000_000;

    fn bytes(&self) -> usize {
        size_of::<Strength>() * multiset::count(5, self.0.sides) * self.0.positions()
    }
}

/// Tables that differ only in their seats or limits are set up one after another, and share their
/// positions. The few latest are enough for that.
impl CacheKey for (ShowdownRules, Payouts) {
    const MAX_BYTES: usize = 0;

    fn bytes(&self) -> usize {
        size_of::<StartingHand>() * self.0.positions()
    }
}

/// The showdowns counted so far. They do not depend on payouts, so rule sets that differ only in
/// payouts share one count.
#[derive(Default)]
pub(crate) struct ShowdownCache {
    showdowns: Cache<ShowdownRules, Showdowns>,
    pub(in crate::hand) positions: Cache<(ShowdownRules, Payouts), Arc<[StartingHand]>>,
    strengths: Cache<RankingRules, OnceLock<StrengthTable>>,
}

impl ShowdownCache {
    pub(in crate::hand) fn showdowns(&self, rules: ShowdownRules) -> Arc<Showdowns> {
        self.showdowns.get(rules, || {
            let table = self.strengths(rules);
            count_showdowns(table.get_or_init(|| StrengthTable::new(&rules)), &rules)
        })
    }

    /// The place for the table of strengths under `rules`, which may have been filled already.
    pub(in crate::hand) fn strengths(&self, rules: ShowdownRules) -> Arc<OnceLock<StrengthTable>> {
        let ranking = RankingRules(ShowdownRules { shown: Shown::default(), ..rules });
        self.strengths.get(ranking, OnceLock::new)
    }
}

/// The ways in which a seat ends with one category, and in how many of those it is ahead, it is
/// tied, and the dealer does not qualify. The largest dice have under 2^32 ways.
#[derive(Clone, Copy, Default)]
struct CategoryWays {
    all: u32,
    ahead: u32,
    tied: u32,
    unqualified: u32,
}

type PositionWays = [CategoryWays; Category::COUNT];

pub(in crate::hand) fn count_showdowns(table: &StrengthTable, rules: &ShowdownRules) -> Showdowns {
    let dealers = rules.shown.dealers_hands(rules.sides);
    let (mut showdowns, instructions) = (Showdowns::default(), Level::new());
    // These are the positions of one roll of the board's shown dice.
    let mut positions = vec![PositionWays::default(); dealers.len() * table.hands()];
    for boards in rules.shown.boards(rules.sides) {
        positions.fill(PositionWays::default());
        if rules.shown.dealer == 0 {
            count_against_any_dealer(table, &boards, &mut positions);
        } else {
            for boards in boards.chunks(BOARDS_AT_ONCE) {
                dispatch!(instructions, _ => count_against_each(&dealers, table, boards, &mut positions));
            }
        }
        for (ways, &hand_ways) in positions.iter().zip(table.hand_ways.iter().cycle()) {
            showdowns.start_position();
            for (category, &ways) in Category::all().zip(ways).filter(|(_, it)| it.all > 0) {
                let qualifies = category >= rules.dealer_qualifies;
                add_outcomes(&mut showdowns, (category, qualifies), ways, hand_ways.into());
            }
        }
    }
    showdowns
}

/// Adds the outcomes of the `ways` to end with `category`, for a starting hand that can be rolled
/// in `hand_ways` ways. `qualifies` says whether a dealer would qualify with that category.
#[inline]
fn add_outcomes(
    showdowns: &mut Showdowns,
    (category, qualifies): (Category, bool),
    CategoryWays { all, ahead, tied, unqualified }: CategoryWays,
    hand_ways: u64,
) {
    // A hand that would qualify beats every dealer who does not. Any other loses to all who do.
    let [of_unqualified, of_qualified] = match qualifies {
        true => [[unqualified, unqualified, 0], [all - unqualified, ahead - unqualified, tied]],
        false => [[unqualified, ahead, tied], [all - unqualified, 0, 0]],
    };
    for (dealer_qualified, [all, ahead, tied]) in [(false, of_unqualified), (true, of_qualified)] {
        let mut add = |comparison, ways: u32, halves: u64| {
            let outcome = Outcome { category, dealer_qualified, comparison };
            showdowns.add(outcome, u64::from(ways) * halves * hand_ways);
        };
        add(Behind, all - ahead - tied, 2);
        add(TiedLostRollOff, tied, 1);
        add(TiedWonRollOff, tied, 1);
        add(Ahead, ahead, 2);
    }
}

/// Counts each starting hand on `boards`, where none of the dealer's dice is shown. A strength says
/// how many of the dealer's rolls it beats, so no two hands need be compared.
fn count_against_any_dealer(
    table: &StrengthTable,
    boards: &Completions,
    hands: &mut [PositionWays],
) {
    // `equal[n]` is the number of rolls on this board that beat exactly `n` rolls. They all tie
    // with one another.
    let mut equal = vec![0; table.rolls().into()];
    for &(board, board_ways) in boards {
        let (row, mut unqualified) = (table.row(board), 0);
        equal.fill(0);
        for (&strength, &ways) in row.iter().zip(&table.hand_ways) {
            equal[usize::from(weaker_rolls(strength))] += ways;
            unqualified += if strength < table.qualifying { ways } else { 0 };
        }
        for (&strength, by_category) in row.iter().zip(&mut *hands) {
            let (ways, weaker) =
                (&mut by_category[category(strength) as usize], weaker_rolls(strength));
            ways.all += board_ways * u32::from(table.rolls());
            ways.ahead += board_ways * u32::from(weaker);
            ways.tied += board_ways * u32::from(equal[usize::from(weaker)]);
            ways.unqualified += board_ways * u32::from(unqualified);
        }
    }
}

/// The dealer's hands are compared with a seat's this many at a time, in vector registers.
const LANES: usize = 16;

/// A board can be rolled in at most 120 ways, so the ways of this many fit in 16 bits.
const BOARDS_AT_ONCE: usize = u16::MAX as usize / 120;

/// Counts each starting hand on `boards` against each hand of the dealer. It then adds those counts
/// up for each of `dealers`, which are the ways that the dealer's shown dice can fall.
#[inline(always)]
fn count_against_each(
    dealers: &[Completions],
    table: &StrengthTable,
    boards: &[(usize, u32)],
    positions: &mut [PositionWays],
) {
    let (hands, chunks) = (table.hands(), table.hands().div_ceil(LANES));
    let mut rows: Vec<[Strength; LANES]> = vec![[0; LANES]; boards.len() * chunks];
    for (padded, &(board, _)) in rows.chunks_mut(chunks).zip(boards) {
        padded.as_flattened_mut()[..hands].copy_from_slice(table.row(board));
    }
    // For each category and each hand of the dealer, the ways ahead, tied and unqualified.
    let mut sums = vec![[[0u16; LANES]; 3]; Category::COUNT * chunks];
    for hand in 0..hands {
        let mut all = [0; Category::COUNT];
        sums.fill([[0; LANES]; 3]);
        for (row, &(_, ways)) in rows.chunks(chunks).zip(boards) {
            let own = row.as_flattened()[hand];
            let category = category(own) as usize;
            all[category] += ways;
            let (ways, qualifying) = (ways as u16, table.qualifying);
            for (theirs, [ahead, tied, unqualified]) in
                row.iter().zip(&mut sums[category * chunks..])
            {
                for lane in 0..LANES {
                    ahead[lane] += if own > theirs[lane] { ways } else { 0 };
                    tied[lane] += if own == theirs[lane] { ways } else { 0 };
                    unqualified[lane] += if theirs[lane] < qualifying { ways } else { 0 };
                }
            }
        }
        for (category, sums) in sums.chunks(chunks).enumerate().filter(|&(at, _)| all[at] > 0) {
            for (view, dealers_hands) in dealers.iter().enumerate() {
                let total = &mut positions[view * hands + hand][category];
                for &(dealer, ways) in dealers_hands {
                    let [ahead, tied, unqualified] = &sums[dealer / LANES];
                    total.all += ways * all[category];
                    total.ahead += ways * u32::from(ahead[dealer % LANES]);
                    total.tied += ways * u32::from(tied[dealer % LANES]);
                    total.unqualified += ways * u32::from(unqualified[dealer % LANES]);
                }
            }
        }
    }
}
