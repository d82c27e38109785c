//! Many rounds taken as one. Their sum spreads only as the root of their number, so it has far fewer
//! results than they have between them.
//!
//! A leap passes over any floor on the way. But a walk is the sum of its parts, so the part that is
//! clear of the floor can leap while the rest goes round by round.

use num_integer::Integer;

use super::{STRIP, TotalDistribution};
use crate::game::Net;

pub(crate) struct MultiRoundStep {
    lowest: Net,
    moves: Vec<(usize, f64)>,
}

impl TotalDistribution {
    /// The leap over all the `rounds` that this walk has played, with nothing taken out. `None` if
    /// it would save less than half of their work.
    pub(crate) fn as_leap(&self, rounds: u64) -> Option<MultiRoundStep> {
        let moves = || self.chances[self.window.clone()].iter().copied().enumerate().collect();
        let lowest = Net::try_from(self.bottom).ok()?;
        (2 * self.window.len() <= rounds as usize * self.moves.len())
            .then(|| MultiRoundStep { lowest, moves: moves() })
    }

    /// Takes out every total of `least` or more, as a walk whose one round is a whole leap. Nothing
    /// is taken if there are too few of them to be worth it.
    pub(crate) fn split_off(&mut self, least: i128, leap: &MultiRoundStep) -> Option<Self> {
        let below = Integer::div_ceil(&(least.max(self.bottom) - self.bottom), &self.step.into());
        let kept = usize::try_from(below).ok()?;
        if self.window.len().checked_sub(kept)? < leap.moves.len() / 2 {
            return None;
        }
        let (start, end) = (self.window.start + kept, self.window.end);
        self.window.end = start;
        Some(Self {
            lowest: leap.lowest,
            moves: leap.moves.clone(),
            chances: self.chances[start - STRIP..end + STRIP].to_vec(),
            window: STRIP..STRIP + end - start,
            bottom: self.bottom + below * i128::from(self.step),
            spare: Vec::new(),
            work: 0,
            ..*self
        })
    }

    /// Adds back what was split off, once both have played the same rounds.
    pub(crate) fn rejoin(&mut self, other: &Self) {
        let parts = || [&*self, other].into_iter().filter(|part| !part.is_over());
        let bottom = parts().map(Self::bottom).min().unwrap_or(self.bottom);
        let start_of =
            |part: &Self| STRIP + ((part.bottom - bottom) / i128::from(self.step)) as usize;
        let end = parts().map(|part| start_of(part) + part.window.len()).fold(STRIP, usize::max);
        let mut chances = vec![0.0; end + STRIP];
        for part in parts() {
            let added =
                chances[start_of(part)..].iter_mut().zip(&part.chances[part.window.clone()]);
            added.for_each(|(sum, chance)| *sum += chance);
        }
        (self.chances, self.window, self.bottom) = (chances, STRIP..end, bottom);
        self.work += other.work;
    }
}
