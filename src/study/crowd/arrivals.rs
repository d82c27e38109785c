//! When guests come. Each kind does so with a fixed chance before every round, so the wait for
//! the next is geometric, and is drawn in one step.

use rand::Rng;

use crate::engine::Stream;

/// How one kind of guest comes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Coming {
    /// With this chance before each round.
    ByChance(f64),
    /// Just one, before the first round.
    AtOpening,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival {
    /// From 0.
    pub round: u64,
    pub kind: usize,
}

pub(super) struct Arrivals<'a> {
    kinds: &'a [Coming],
    stream: Stream,
    /// For each kind, the round before which the next one comes.
    next: Vec<u64>,
    listed: Vec<Arrival>,
}

impl<'a> Arrivals<'a> {
    pub(super) fn new(kinds: &'a [Coming], stream: Stream) -> Self {
        Self { kinds, stream, next: Vec::new(), listed: Vec::new() }
    }

    pub(super) fn open_night(&mut self) {
        let first =
            |&coming| if coming == Coming::AtOpening { 0 } else { wait(coming, &mut self.stream) };
        self.next.clear();
        self.next.extend(self.kinds.iter().map(first));
    }

    /// Those who have not been listed yet and come before round `end`, in the order they come.
    pub(super) fn before(&mut self, end: u64) -> &[Arrival] {
        self.listed.clear();
        for (kind, (next, &coming)) in self.next.iter_mut().zip(self.kinds).enumerate() {
            while *next < end {
                self.listed.push(Arrival { round: *next, kind });
                *next = (*next + 1).saturating_add(wait(coming, &mut self.stream));
            }
        }
        self.listed.sort_unstable_by_key(|arrival| (arrival.round, arrival.kind));
        &self.listed
    }

    /// Those that were last listed.
    pub(super) fn listed(&self) -> &[Arrival] {
        &self.listed
    }
}

/// The rounds that pass before one comes.
fn wait(coming: Coming, stream: &mut Stream) -> u64 {
    match coming {
        Coming::ByChance(chance) if chance > 0.0 => {
            // Above 0 and at most 1.
            let uniform = ((stream.next_u64() >> 11) + 1) as f64 / (1u64 << 53) as f64;
            (libm::log(uniform) / libm::log1p(-chance)) as u64
        }
        Coming::ByChance(_) | Coming::AtOpening => u64::MAX,
    }
}
