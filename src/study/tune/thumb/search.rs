//! The pair of rules, one to play and one to raise, that gains most. It counts in whole numbers.

use std::cmp::Reverse;

use super::MAX_CONDITIONS;
use super::candidates::{Candidate, Cuts, either};
use super::rule::Rule;
use crate::hand::{Action, StartingHand};

/// What a set of hands gains, indexed by the higher die minus 1, and then by the set's cutoff for
/// that die.
struct Gains(Vec<Vec<i128>>);

impl Gains {
    fn new(sides: u8, gain: impl Fn(usize, usize) -> i128) -> Self {
        let row = |at| (0..=at + 1).map(|cut| gain(at, cut)).collect();
        Self((0..sides.into()).map(row).collect())
    }

    /// The gains from taking the action `to` in place of `from`.
    fn of_switch(hands: &[StartingHand], from: Action, to: Action) -> Self {
        let mut gains = Self::new(hands[0].ace, |_, _| 0);
        for hand in hands {
            let taken_in = &mut gains.0[usize::from(hand.high()) - 1][..hand.low().into()];
            taken_in.iter_mut().for_each(|gain| *gain += hand.total_net(to) - hand.total_net(from));
        }
        gains
    }

    fn of(&self, cuts: &Cuts) -> i128 {
        self.0.iter().zip(cuts).map(|(row, &cut)| row[usize::from(cut)]).sum()
    }

    /// Each candidate's gain and its index in `candidates`, the largest gain first.
    fn ranked(&self, candidates: &[Candidate]) -> Vec<(i128, usize)> {
        let mut ranked: Vec<_> = candidates.iter().map(|it| self.of(&it.cuts)).zip(0..).collect();
        ranked.sort_unstable_by_key(|&(gain, _)| Reverse(gain));
        ranked
    }
}

/// The best rule of at most 1 condition, of at most 2, and so on.
pub(super) fn best_rules(hands: &[StartingHand]) -> [Rule; MAX_CONDITIONS] {
    let StartingHand { ace: sides, may_raise, .. } = hands[0];
    let (plays, never) = (&Candidate::all(sides)[..], [Candidate::never(sides)]);
    let raises = if may_raise { plays } else { &never };
    let staying = Gains::of_switch(hands, Action::Fold, Action::Play);
    let raising = Gains::of_switch(hands, Action::Play, Action::Raise);

    // There are too many pairs of rules to try them all. But a rule for playing or raising can gain
    // no more than if the other rule could choose its best cutoff for each higher die. That ceiling
    // rules out all but a few.
    let both =
        |at: usize, play: usize, raise| staying.0[at][play.min(raise)] + raising.0[at][raise];
    let most = |at, gain: &dyn Fn(usize) -> i128| (1..=at + 1).map(gain).fold(gain(0), i128::max);
    let play_ceilings = Gains::new(sides, |at, play| match may_raise {
        true => most(at, &|raise| both(at, play, raise)),
        false => staying.0[at][play],
    });
    let raise_ceilings = Gains::new(sides, |at, raise| most(at, &|play| both(at, play, raise)));

    std::array::from_fn(|row| {
        let short = |all: &[Candidate]| all.partition_point(|it| it.length <= row + 1);
        let ranked_plays = play_ceilings.ranked(&plays[..short(plays)]);
        let mut best = (i128::MIN, Reverse(Default::default()));
        for (ceiling, raise_at) in raise_ceilings.ranked(&raises[..short(raises)]) {
            if ceiling < best.0 {
                break;
            }
            let raise = &raises[raise_at];
            let from_raises = raising.of(&raise.cuts);
            for &(ceiling, play_at) in &ranked_plays {
                if ceiling < best.0 {
                    break;
                }
                let play = &plays[play_at];
                let gain = staying.of(&either(&play.cuts, &raise.cuts)) + from_raises;
                let burden = (play.length + raise.length, play.effort + raise.effort);
                best = best.max((gain, Reverse((burden, play_at, raise_at))));
            }
        }
        let (_, Reverse((_, play_at, raise_at))) = best;
        Rule { play: plays[play_at].when(), raise: raises[raise_at].when(), sides }
    })
}
