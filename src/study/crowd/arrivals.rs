//! When guests arrive. Before every round, one guest of each kind arrives with a fixed chance.
//!
//! Arrivals are drawn as a Poisson process. Lay the rounds end to end on a line, cut each into one
//! part for every kind, and let points fall on the line with exponential gaps. A part of length
//! `-ln(1 - p)` then gets a point with chance `p`, independently of the other parts. So one draw
//! finds the next guest of any kind, however many rounds away.

use std::ops::Range;

use rand::RngExt;
use rand_distr::Exp1;

use crate::engine::Stream;

/// How often one kind of guest arrives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum ArrivalRate {
    /// One arrives with this chance before each round.
    ByChance(f64),
    /// Exactly one arrives, before the first round.
    AtOpening,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival {
    /// The round that the guest arrives for, counting from 0.
    pub round: u64,
    pub kind: usize,
}

/// Under one gap in 10^17 is this long, so a part of this length as good as always gets a point.
const CERTAIN: f64 = 40.0;

pub(super) struct Arrivals {
    stream: Stream,
    at_opening: Vec<Arrival>,
    /// The mean gap between points, in rounds.
    mean_gap: f64,
    /// Where each kind's part ends, as a fraction of a round.
    ends: Vec<f64>,
    listed: Vec<Arrival>,
}

impl Arrivals {
    pub(super) fn new(kinds: &[ArrivalRate], stream: Stream) -> Self {
        let (mut at_opening, mut ends, mut length) = (Vec::new(), Vec::new(), 0.0);
        for (kind, &rate) in kinds.iter().enumerate() {
            match rate {
                ArrivalRate::ByChance(chance) => length += CERTAIN.min(-libm::log1p(-chance)),
                ArrivalRate::AtOpening => at_opening.push(Arrival { round: 0, kind }),
            }
            ends.push(length);
        }
        for end in ends.iter_mut() {
            *end /= length;
        }
        Self { stream, at_opening, mean_gap: length.recip(), ends, listed: Vec::new() }
    }

    /// Draws the guests who arrive for these `rounds` of a night, in order of arrival.
    pub(super) fn draw(&mut self, rounds: Range<u64>) -> &[Arrival] {
        self.listed.clear();
        if rounds.start == 0 {
            self.listed.extend(&self.at_opening);
        }
        let mut point = self.gap();
        while point < (rounds.end - rounds.start) as f64 {
            let whole = point as i32;
            let kind = self.ends.partition_point(|&end| end <= point - f64::from(whole));
            let arrival = Arrival { round: rounds.start + whole as u64, kind };
            if self.listed.last() == Some(&arrival) {
                // At most one guest of a kind arrives in a round, so skip the rest of this part.
                point = f64::from(whole) + self.ends[kind];
            } else {
                self.listed.push(arrival);
            }
            point += self.gap();
        }
        &self.listed
    }

    #[inline]
    fn gap(&mut self) -> f64 {
        self.stream.sample::<f64, _>(Exp1) * self.mean_gap
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn each_kind_comes_as_often_as_it_should_and_never_twice_in_a_round() {
        let kinds = [0.0, 1.0, 0.3, 0.004].map(ArrivalRate::ByChance);
        let (mut arrivals, mut came) = (Arrivals::new(&kinds, Stream::seed_from_u64(1)), [0.0; 4]);
        for _ in 0..5000 {
            let night = [arrivals.draw(0..7).to_vec(), arrivals.draw(7..20).to_vec()].concat();
            assert!(night.is_sorted_by(|a, b| (a.round, a.kind) < (b.round, b.kind)));
            night.iter().for_each(|arrival| came[arrival.kind] += 1.0);
        }
        for (came, chance) in came.into_iter().zip([0.0, 1.0, 0.3, 0.004f64]) {
            assert!((came - 1e5 * chance).abs() <= 4.0 * (1e5 * chance * (1.0 - chance)).sqrt());
        }
    }
}
