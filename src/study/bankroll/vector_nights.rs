//! Many nights of a built-in betting system, played side by side in vector lanes. All the nights
//! play their first round, then all play their second, and so on, each on dice of its own.

use std::ops::Range;

use super::amount::{Amount, MAX_IN_A_FLOAT, SHARE_UNITS_A_COIN};
use super::betting::{Betting, RoundResult};
use super::night::{Night, NightEnd, PurseBounds, millionths};
use crate::game::{Net, UNIT};

/// The longest night that is played this way. A batch of longer nights has too few to fill the
/// lanes, and takes too long to finish when the run is stopped.
const MAX_ROUNDS: u64 = 4096;

/// The nights in play, as a structure of arrays.
pub(super) struct VectorNights {
    system: Betting,
    bounds: PurseBounds<f64>,
    /// The purse that each night starts with.
    start: f64,
    /// What the winner of a round pays, if the night's results do not scale.
    cut: Net,
    /// This and the lists below have an entry for each night that is still in play.
    purses: Vec<f64>,
    wishes: Vec<f64>,
    gains_running: Vec<u64>,
    anted: Vec<f64>,
}

impl VectorNights {
    /// Returns `None` if `system` is `best` or custom, if the night is too long, if its cut changes
    /// from round to round, or if a float might not hold its money exactly. `best_net` is the most that a round can pay.
    pub(super) fn new(night: &Night, system: Betting, best_net: Net) -> Option<Self> {
        let has_one_cut = night.payoff.scales() || system == Betting::Flat;
        if matches!(system, Betting::Best | Betting::Custom) || !has_one_cut {
            return None;
        }
        let wished = system.highest_ante(night.ante, night.rounds, u64::MAX);
        let ante = u128::from(wished.min(night.max_ante));
        let winnings = u128::from(night.rounds) * ante * (best_net.max(0) as u128);
        let richest = u128::from(night.purse) * u128::from(UNIT) + winnings;
        // A share of the purse need only be exact up to the maximum ante, since it is cut to that.
        let is_share = matches!(system, Betting::Fraction(_));
        let shared = if is_share { ante * u128::from(SHARE_UNITS_A_COIN) } else { 0 };
        (night.rounds <= MAX_ROUNDS && richest.max(shared) <= MAX_IN_A_FLOAT).then(|| {
            let (purses, wishes, gains_running, anted) = Default::default();
            let (bounds, start) = (PurseBounds::of(night), millionths(night.purse) as f64);
            let cut = night.payoff.cut(night.ante);
            Self { system, bounds, start, cut, purses, wishes, gains_running, anted }
        })
    }

    /// Starts `nights` new nights, in place of any that are in play.
    pub(super) fn open(&mut self, nights: usize) {
        let (base, mut system) = (self.bounds.base_ante, self.system);
        self.purses = vec![self.start; nights];
        self.wishes = vec![system.wish(base, (base, RoundResult::Push), self.start); nights];
        self.gains_running = vec![0; nights];
        self.anted = vec![0.0; nights];
    }

    pub(super) fn start(&self) -> f64 {
        self.start
    }

    /// The purses of the nights in play.
    pub(super) fn purses(&self) -> &[f64] {
        &self.purses
    }

    /// Plays one round of as many nights as there are `nets`, from the night at index `first` on.
    /// Returns whether any of them is now ruined or at the goal.
    #[inline(always)]
    pub(super) fn play_round(&mut self, first: usize, nets: &[Net]) -> bool {
        let nights = first..first + nets.len();
        // Passing a constant compiles a separate loop for each system, with no `match` left in it.
        match self.system {
            Betting::Flat | Betting::Best | Betting::Custom => {
                self.play_as(Betting::Flat, nights, nets)
            }
            Betting::Martingale => self.play_as(Betting::Martingale, nights, nets),
            Betting::Dalembert => self.play_as(Betting::Dalembert, nights, nets),
            paroli @ Betting::Paroli { .. } => self.play_as(paroli, nights, nets),
            Betting::Fraction(share) => self.play_as(Betting::Fraction(share), nights, nets),
        }
    }

    #[inline(always)]
    fn play_as(&mut self, mut system: Betting, nights: Range<usize>, nets: &[Net]) -> bool {
        let (bounds, cut, mut done) = (self.bounds, self.cut as f64, 0u64);
        let (purses, wishes) = (&mut self.purses[nights.clone()], &mut self.wishes[nights.clone()]);
        let (runs, anted) = (&mut self.gains_running[nights.clone()], &mut self.anted[nights]);
        for (at, &net) in nets[..purses.len()].iter().enumerate() {
            let ante = bounds.ante(wishes[at], purses[at]);
            let cut = if system == Betting::Flat && net > 0 { cut } else { 0.0 };
            let purse = purses[at] + f64::times(net, ante) - cut;
            if let Betting::Paroli { gains_running } = &mut system {
                *gains_running = runs[at];
            }
            wishes[at] = system.wish(bounds.base_ante, (ante, RoundResult::of(net)), purse);
            if let Betting::Paroli { gains_running } = system {
                runs[at] = gains_running;
            }
            purses[at] = purse;
            anted[at] += ante;
            done += u64::from(bounds.is_done(purse));
        }
        done > 0
    }

    /// Ends the nights that are done after `rounds` rounds, or every night if that round `is_last`,
    /// and calls `on_end` for each. The nights that remain may change places.
    pub(super) fn end(&mut self, rounds: u64, is_last: bool, on_end: &mut dyn FnMut(NightEnd)) {
        for at in (0..self.purses.len()).rev() {
            if is_last || self.bounds.is_done(self.purses[at]) {
                let (purse, anted) = (self.purses.swap_remove(at), self.anted.swap_remove(at));
                self.wishes.swap_remove(at);
                self.gains_running.swap_remove(at);
                on_end(NightEnd {
                    net: ((purse - self.start) as i64).into(),
                    rounds,
                    anted: anted as u64,
                    cuts: i128::from(self.cut) * i128::from(rounds),
                    ruined: self.bounds.is_ruined(purse),
                    reached_goal: self.bounds.is_at_goal(purse),
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::engine::Stream;
    use crate::game::{ANTE, Cut, Payoff, PotCut, Share};
    use crate::study::bankroll::start_betting;

    const NETS: [Net; 7] = [-3 * ANTE, -2 * ANTE, -ANTE, 0, 950_000, 2 * ANTE, 3_123_457];
    const NIGHT: Night = Night {
        purse: 90,
        ante: 3,
        max_ante: 25,
        cover: 3,
        rounds: 40,
        goal: Some(200),
        payoff: Payoff::SCALING,
    };

    fn systems() -> impl Iterator<Item = Betting> {
        let shares = [1, 700, 10_000].map(|it| Betting::Fraction(Share { ten_thousandths: it }));
        Betting::NAMED.into_iter().map(|(_, system)| system).chain(shares)
    }

    fn check(night: Night, system: Betting, instructions: Level) {
        let mut stream = Stream::seed_from_u64(1);
        let mut net = |_| *NETS.choose(&mut stream).unwrap();
        let mut alone = |_| {
            let nets: Vec<Net> = (0..night.rounds).map(&mut net).collect();
            let mut left = nets.iter().copied();
            (night.play(start_betting(&system), || left.next(), |_, _| ()).unwrap(), nets)
        };
        let mut in_play: Vec<_> = (0..333).map(&mut alone).collect();
        let mut nights = VectorNights::new(&night, system, NETS[6]).unwrap();
        nights.open(in_play.len());
        for round in 1..=night.rounds {
            let nets: Vec<_> = in_play.iter().map(|(_, nets)| nets[round as usize - 1]).collect();
            let (first, rest) = nets.split_at(nets.len() / 3);
            let any_is_done = dispatch!(instructions, _ => {
                nights.play_round(0, first) | nights.play_round(first.len(), rest)
            });
            let (mut ended, mut expected) = (Vec::new(), Vec::new());
            nights.end(round, round == night.rounds, &mut |end| ended.push(end));
            for at in (0..in_play.len()).rev() {
                if in_play[at].0.rounds == round {
                    expected.push(in_play.swap_remove(at).0);
                }
            }
            assert_eq!(ended, expected, "{system:?}, round {round}");
            assert_eq!(any_is_done, ended.iter().any(|end| end.ruined || end.reached_goal));
        }
    }

    #[test]
    fn nights_side_by_side_end_just_as_they_do_alone() {
        let richest = Night { purse: 1_100_000_000, max_ante: 112_000, goal: None, ..NIGHT };
        let cut_short = Night { purse: 900_001, ante: 20_000, ..richest };
        for night in [NIGHT, Night { goal: None, ..NIGHT }, richest, cut_short] {
            for instructions in crate::engine::every_level() {
                systems().for_each(|system| check(night, system, instructions));
            }
        }
    }

    #[test]
    fn flat_bets_side_by_side_pay_the_cut_as_nights_alone_do() {
        let cut = PotCut { cut: Cut { fee: 1, ..Cut::default() }, players: 3 };
        let night = Night { payoff: Payoff::of_pot(cut), ..NIGHT };
        check(night, Betting::Flat, Level::new());
        assert!(VectorNights::new(&night, Betting::Martingale, NETS[6]).is_none());
    }

    #[test]
    fn a_night_that_a_float_might_not_hold_is_not_played_so() {
        let fits = |night| VectorNights::new(&night, Betting::Martingale, NETS[6]).is_some();
        assert!(!fits(Night { purse: 1_200_000_000, ..NIGHT }));
        assert!(!fits(Night { max_ante: 10_000_000, ..NIGHT }));
    }
}
