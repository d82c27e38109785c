//! When guests come. Each kind does so with a fixed chance before every round.
//!
//! Lay the rounds end to end on a line, each cut into a part for every kind, and let points fall
//! on it at random, with exponential gaps. A part of length `-ln(1 - p)` then gets a point with
//! chance `p`, whatever the others get. So one draw finds the next guest of any kind.

use std::ops::Range;

use rand::Rng;

use crate::engine::Stream;

/// How one kind of guest comes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::study) enum Coming {
    /// With this chance before each round.
    ByChance(f64),
    /// Just one, before the first round.
    AtOpening,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::study) struct Arrival {
    /// From 0.
    pub round: u64,
    pub kind: usize,
}

/// No gap is this long, so a part of this length is sure of a point.
const CERTAIN: f64 = 40.0;

/// Gaps are drawn so many at a time, so that no logarithm waits for the one before.
const GAPS: usize = 64;

pub(in crate::study) struct Arrivals {
    stream: Stream,
    at_opening: Vec<Arrival>,
    /// In rounds: the mean gap, and where in a round each kind's part ends.
    mean_gap: f64,
    ends: Vec<f64>,
    gaps: Vec<f64>,
    listed: Vec<Arrival>,
}

impl Arrivals {
    pub(in crate::study) fn new(kinds: &[Coming], stream: Stream) -> Self {
        let (mut at_opening, mut ends, mut length) = (Vec::new(), Vec::new(), 0.0);
        for (kind, &coming) in kinds.iter().enumerate() {
            match coming {
                Coming::ByChance(chance) => length += CERTAIN.min(-libm::log1p(-chance)),
                Coming::AtOpening => at_opening.push(Arrival { round: 0, kind }),
            }
            ends.push(length);
        }
        ends.iter_mut().for_each(|end| *end /= length);
        Self {
            stream,
            at_opening,
            mean_gap: length.recip(),
            ends,
            gaps: Vec::new(),
            listed: Vec::new(),
        }
    }

    /// Those who come for some of a night's `rounds`, in the order they come.
    pub(in crate::study) fn draw(&mut self, rounds: Range<u64>) -> &[Arrival] {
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
                // More points in this part would add nobody.
                point = f64::from(whole) + self.ends[kind];
            } else {
                self.listed.push(arrival);
            }
            point += self.gap();
        }
        &self.listed
    }

    /// Those that were last drawn.
    pub(in crate::study) fn listed(&self) -> &[Arrival] {
        &self.listed
    }

    #[inline]
    fn gap(&mut self) -> f64 {
        self.gaps.pop().unwrap_or_else(|| self.fresh_gaps())
    }

    /// Returns one more than it keeps.
    fn fresh_gaps(&mut self) -> f64 {
        let mut gap = || {
            // Above 0 and under 1.
            let uniform = ((self.stream.next_u64() >> 11) | 1) as f64 / (1u64 << 53) as f64;
            -libm::log(uniform) * self.mean_gap
        };
        self.gaps.extend(std::iter::repeat_with(&mut gap).take(GAPS));
        gap()
    }
}
