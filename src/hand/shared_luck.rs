//! The distribution of what the house takes from seats that share a board and a dealer.

use std::collections::BTreeMap;

use super::situation::Halves;
use crate::game::{Net, NetChances};

const MAX_SUMS: usize = 1_000_000;

/// So much for every seat still adds up within a [`Net`], with room to subtract.
const MAX_NET: Net = Net::MAX / 16;

/// The net results that a seat can get in one situation, lowest first, with their ways.
type SeatNets = Vec<(Net, Halves)>;

pub(crate) struct JointDistribution {
    pub(super) sides: u8,
    /// The ways of each different set of the charts' results: far fewer than there are situations.
    /// They are sorted, so that their chances are always added up in the same order.
    pub(super) situations: BTreeMap<Vec<SeatNets>, u64>,
}

impl JointDistribution {
    /// Takes each seat's chart and ante, and takes its work out of the `terms` that are left.
    /// `None` if they run out.
    pub(crate) fn take_chances(
        &self,
        seats: &[(usize, u64)],
        terms: &mut usize,
    ) -> Option<NetChances> {
        let seat_ways = 2.0 * f64::from(self.sides).powi(2);
        let all_ways = u64::from(self.sides).pow(7) as f64;
        let mut chances = BTreeMap::new();
        for (charts, &ways) in &self.situations {
            let mut sums = vec![(0, ways as f64 / all_ways)];
            for &(chart, ante) in seats {
                let size = sums.len() * charts[chart].len();
                *terms = terms.checked_sub(size).filter(|_| size <= MAX_SUMS)?;
                let mut next = Vec::with_capacity(size);
                for &(net, ways) in &charts[chart] {
                    let net = net.checked_mul(ante as Net).filter(|net| net.abs() < MAX_NET)?;
                    let chance = f64::from(ways) / seat_ways;
                    next.extend(sums.iter().map(|&(sum, so_far)| (sum + net, so_far * chance)));
                }
                sums = gathered(next);
            }
            sums.into_iter()
                .for_each(|(net, chance)| *chances.entry(-net).or_insert(0.0) += chance);
            if chances.len() > MAX_SUMS {
                return None;
            }
        }
        Some(chances.into_iter().collect())
    }
}

/// Sorts by net and adds up the chances of equal ones, always in the same order.
fn gathered(mut chances: NetChances) -> NetChances {
    chances.sort_by_key(|&(net, _)| net);
    chances.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        if same {
            kept.1 += later.1;
        }
        same
    });
    chances
}
