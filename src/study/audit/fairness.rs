//! The four tests of a die's fairness, and how much evidence it takes to flag one.
//!
//! Flags come from e-values, which stay valid when a growing record is tested again (see
//! [`crate::stats::significance`]). The p-values are given only for information.

use std::fmt;

use super::rolls::RollTally;
use crate::hand::View;
use crate::scenario::AnyGame;
use crate::stats::significance::{
    Observed, against_all, against_one, average, chi_square, from_bet,
};
use crate::stats::{normal_above, wilson};

/// An upper bound on the probability that an honest record is ever flagged.
pub(crate) const FALSE_ALARMS: f64 = 0.01;

/// A way in which dice may be unfair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiceTest {
    /// Some faces come up more often than others.
    Faces,
    /// The dice lean toward what wins in this game.
    Favour,
    /// One roll depends on the last.
    Streaks,
    /// There are faces that the die does not have. The other tests leave those out.
    Impossible,
}

/// The test's name in the `findings` table.
impl fmt::Display for DiceTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Faces => "faces",
            Self::Favour => "favour",
            Self::Streaks => "streaks",
            Self::Impossible => "impossible",
        })
    }
}

/// The result of one test on one player's die.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The test that was made.
    pub test: DiceTest,
    /// The number of rolls that the test could use.
    pub samples: u64,
    /// Pearson's chi-square for `Faces` and `Streaks`, a z-score for `Favour`, and the number of
    /// impossible rolls for `Impossible`. `None` if there was nothing to test.
    pub statistic: Option<f64>,
    /// The statistic's p-value, which plays no part in flagging. It is rough when there are few
    /// rolls, and is not corrected for the other tests or for repeated audits.
    pub p_value: Option<f64>,
    /// Whether the die is unlikely to be fair. That does not say why.
    pub flagged: bool,
    /// The observed share and the fair share of what the test looks at: the face furthest from its
    /// fair count, wins against a fair roll, or repeats.
    pub(crate) shares: (f64, f64),
}

impl Finding {
    fn untested(test: DiceTest) -> Self {
        Self {
            test,
            samples: 0,
            statistic: None,
            p_value: None,
            flagged: false,
            shares: (0.0, 0.0),
        }
    }
}

/// One player's rolls of dice with the same number of sides.
#[derive(Debug, Clone)]
pub struct TestedDie {
    player: String,
    tally: RollTally,
    threshold: EvidenceThreshold,
    findings: [Finding; 4],
    /// Whether the numbers are known to be rolls. If not, no test is made.
    pub(crate) is_judged: bool,
}

/// The e-value that a test needs to flag a die, in a record with `dice` dice.
///
/// Each die is allowed `1 / (dice (dice + 1))` of [`FALSE_ALARMS`]. The `k`th die to appear is
/// always in a record of at least `k` dice, so it uses at most `1 / (k (k + 1))`. Those parts add
/// up to less than 1, however many dice are added later.
#[derive(Debug, Clone, Copy)]
pub(super) struct EvidenceThreshold {
    pub dice: usize,
}

impl EvidenceThreshold {
    /// Whether `evidence`, the logarithm of an e-value, is enough for `test` to flag a die.
    ///
    /// Half of a die's allowance goes to `Favour`, the likeliest way to cheat, and a quarter each
    /// to `Faces` and `Streaks`. `Impossible` needs none, since it cannot flag a fair die.
    fn is_reached(self, test: DiceTest, evidence: f64) -> bool {
        let share = if test == DiceTest::Favour { 0.5 } else { 0.25 };
        let false_alarms = FALSE_ALARMS * share / (self.dice * (self.dice + 1)) as f64;
        evidence >= -libm::log(false_alarms)
    }
}

impl TestedDie {
    /// Runs all four tests on `tally`.
    ///
    /// `unread` is the number of lines that bear this player's name and may be rolls, but were not
    /// read. A chat plugin may word just the highest or lowest face differently, so a flag stands
    /// only if it would stand whatever those lines held.
    pub(super) fn new(
        player: String,
        tally: RollTally,
        unread: u64,
        scores: &RollScores,
        threshold: EvidenceThreshold,
    ) -> Self {
        let test = |tally: &RollTally| {
            [
                faces(&tally.faces, threshold),
                favour(tally, scores, threshold),
                streaks(tally, threshold),
                impossible(tally),
            ]
        };
        let mut findings = test(&tally);
        if unread > 0 {
            let at_best = test(&tally.with_fairest_rolls(unread, scores.worst_face()));
            for (finding, at_best) in findings.iter_mut().zip(at_best) {
                finding.flagged &= at_best.flagged;
            }
        }
        Self { player, tally, threshold, findings, is_judged: true }
    }

    /// Withdraws what the tests found, for numbers that may not be rolls.
    pub(super) fn unjudged(self) -> Self {
        let untested = |it: Finding| Finding { samples: it.samples, ..Finding::untested(it.test) };
        Self { findings: self.findings.map(untested), is_judged: false, ..self }
    }

    /// The player's name, as it was first written.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// How many sides the die has.
    pub fn sides(&self) -> u8 {
        self.tally.faces.len() as u8
    }

    /// The number of rolls, including impossible ones.
    pub fn rolls(&self) -> u64 {
        self.tally.faces.iter().sum::<u64>() + self.tally.impossible
    }

    /// Each face and how often it came up, lowest first. This has every face of the die, and up to
    /// 20 impossible ones.
    pub fn faces(&self) -> Vec<(i64, u64)> {
        let on_die = (1..).zip(self.tally.faces.iter().copied());
        let mut faces: Vec<_> = on_die.chain(self.impossible_faces()).collect();
        faces.sort_unstable();
        faces
    }

    pub(crate) fn impossible_faces(&self) -> impl Iterator<Item = (i64, u64)> {
        self.tally.impossible_faces.iter().map(|(&face, &times)| (face, times))
    }

    /// The result of each test.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether any test flags it.
    pub fn is_flagged(&self) -> bool {
        self.findings.iter().any(|finding| finding.flagged)
    }

    /// How large a bias could have gone unseen: a die that gives one face more than this share of
    /// its rolls is flagged at least 19 times in 20. At 1, the rolls are too few to show anything.
    pub fn unseen_share(&self) -> f64 {
        let rolls = self.tally.faces.iter().sum();
        if rolls == 0 || !self.is_judged {
            1.0
        } else {
            wilson(self.highest_unflagged_count(rolls), rolls).1
        }
    }

    /// The highest count that one face can have in `rolls` rolls without a flag, if the other faces
    /// share the rest evenly. It is found by bisection.
    fn highest_unflagged_count(&self, rolls: u64) -> u64 {
        let others = u64::from(self.sides()) - 1;
        let is_flagged = |hits: u64| {
            let rest = (0..others).map(|other| (rolls - hits + other) / others);
            faces(&rest.chain([hits]).collect::<Vec<_>>(), self.threshold).flagged
        };
        let (mut unseen, mut seen) = (rolls / (others + 1), rolls + 1);
        while seen - unseen > 1 {
            let middle = unseen.midpoint(seen);
            if is_flagged(middle) {
                seen = middle;
            } else {
                unseen = middle;
            }
        }
        unseen
    }

    /// Whether streaks went untested because the rolls seem to have been sorted.
    pub(crate) fn was_sorted(&self) -> bool {
        let is_untested = |it: &Finding| it.test == DiceTest::Streaks && it.samples == 0;
        self.tally.steps.look_sorted && self.findings.iter().any(is_untested)
    }

    /// The face, from 1, that is furthest from its fair count.
    pub(crate) fn oddest_face(&self) -> usize {
        furthest_from_even(&self.tally.faces) + 1
    }
}

/// The index of the count that is furthest from an equal share.
fn furthest_from_even(counts: &[u64]) -> usize {
    let (sides, all) = (counts.len() as u64, counts.iter().sum::<u64>());
    (0..counts.len()).max_by_key(|&at| (counts[at] * sides).abs_diff(all)).unwrap_or(0)
}

/// Pairs each of `counts` with its probability on a fair die.
fn with_fair_chances(counts: &[u64]) -> Vec<Observed> {
    counts.iter().map(|&count| (count, 1.0 / counts.len() as f64)).collect()
}

/// Tests for one loaded face, and for any other unevenness.
fn faces(counts: &[u64], threshold: EvidenceThreshold) -> Finding {
    let (test, samples, seen) = (DiceTest::Faces, counts.iter().sum(), with_fair_chances(counts));
    if samples == 0 {
        return Finding::untested(test);
    }
    let each: Vec<_> = seen.iter().map(|&face| against_one(face, samples)).collect();
    let ((statistic, p_value), (hits, fair)) =
        (chi_square(&seen), seen[furthest_from_even(counts)]);
    Finding {
        test,
        samples,
        statistic: Some(statistic),
        p_value: Some(p_value),
        flagged: threshold.is_reached(test, average(&[average(&each), against_all(&seen)])),
        shares: (hits as f64 / samples as f64, fair),
    }
}

/// Tests whether the rolls lean toward what wins. The e-value mixes two bets: one on each die
/// singly, and one on two dice together where the game ranks them that way.
fn favour(tally: &RollTally, scores: &RollScores, threshold: EvidenceThreshold) -> Finding {
    let (test, sides, samples) = (DiceTest::Favour, tally.own.len(), tally.own.iter().sum());
    let results = |counts: &[u64], scores: &[f64]| -> Vec<(u64, f64)> {
        counts.iter().copied().zip(scores.iter().copied()).collect()
    };
    let (pairs, pair_scores) = match &scores.pairs {
        Some(scores) => (&tally.pairs[..], &scores[..]),
        None => (&[][..], &[][..]),
    };
    let mut alone = tally.own.clone();
    for (at, times) in pairs.iter().enumerate() {
        alone[at / sides] -= times;
        alone[at % sides] -= times;
    }
    let kinds = [results(&alone, &scores.faces), results(pairs, pair_scores)];
    let (mut throws, mut lead, mut variance) = (0.0, 0.0, 0.0);
    for kind in &kinds {
        let spread = kind.iter().map(|(_, it)| it * it).sum::<f64>() / kind.len() as f64;
        for &(times, score) in kind {
            throws += times as f64;
            lead += times as f64 * score;
            variance += times as f64 * spread;
        }
    }
    if variance == 0.0 {
        return Finding::untested(test);
    }
    let bets = [from_bet(&results(&tally.own, &scores.faces)), from_bet(&kinds.concat())];
    let z = lead / variance.sqrt();
    Finding {
        test,
        samples,
        statistic: Some(z),
        p_value: Some(normal_above(z)),
        flagged: threshold.is_reached(test, average(&bets)),
        shares: ((1.0 + lead / throws) / 2.0, 0.5),
    }
}

/// Tests for too many repeats or too few, and for any other pattern in the steps between rolls.
fn streaks(tally: &RollTally, threshold: EvidenceThreshold) -> Finding {
    let (test, sizes) = (DiceTest::Streaks, &tally.steps.sizes);
    let samples = sizes.iter().sum();
    if samples == 0 {
        return Finding::untested(test);
    }
    let evidence = |seen: &[Observed]| average(&[against_one(seen[0], samples), against_all(seen)]);
    // A die with a heavy face repeats it often without having any memory. So the steps must be
    // unlikely both for a fair die, and for independent rolls of the faces that came up.
    let unrelated: Vec<_> = sizes.iter().copied().zip(tally.steps.chances_if_unrelated()).collect();
    let (fair, (statistic, p_value)) = (with_fair_chances(sizes), chi_square(&unrelated));
    let flagged = threshold.is_reached(test, evidence(&fair).min(evidence(&unrelated)));
    if flagged && tally.steps.look_sorted {
        return Finding::untested(test);
    }
    Finding {
        test,
        samples,
        statistic: Some(statistic),
        p_value: Some(p_value),
        flagged,
        shares: (sizes[0] as f64 / samples as f64, fair[0].1),
    }
}

fn impossible(tally: &RollTally) -> Finding {
    let flagged = tally.impossible > 0;
    Finding {
        samples: tally.faces.iter().sum::<u64>() + tally.impossible,
        statistic: Some(tally.impossible as f64),
        p_value: Some(if flagged { 0.0 } else { 1.0 }),
        flagged,
        ..Finding::untested(DiceTest::Impossible)
    }
}

/// How good each roll is for the roller, for the `favour` test.
///
/// A roll's score is its chance of beating a fair roll, minus its chance of losing to one. The mean
/// score is 0. A player who keeps the better of two rolls shows each roll exactly `1 + score` times
/// as often as a fair die does, so the score is the best bet against that trick.
pub(super) struct RollScores {
    pub faces: Vec<f64>,
    /// The scores of two dice at index `one * sides + other`, if the game ranks them together.
    pub pairs: Option<Vec<f64>>,
}

impl RollScores {
    /// The face, from 0, that a player would least like to roll.
    fn worst_face(&self) -> usize {
        (0..self.faces.len()).min_by(|&a, &b| self.faces[a].total_cmp(&self.faces[b])).unwrap_or(0)
    }

    /// The scores in `game` of a die with `sides` sides. On a die that the game does not rank, such
    /// as one for an opening roll, higher is better.
    pub(super) fn new(game: &AnyGame, sides: u8) -> Self {
        let by_height = Self { faces: scores(1..=sides), pairs: None };
        let pairs = (1..=sides).flat_map(|one| (1..=sides).map(move |other| [one, other]));
        match game {
            AnyGame::Hand(game) if sides == game.rules.showdown.sides => {
                let (hands, nothing_shown) = (game.starting_hands(), View::default());
                let equities =
                    pairs.map(|dice| hands[nothing_shown.position(dice, sides)].equity().to_f64());
                Self { pairs: Some(scores(equities)), ..by_height }
            }
            AnyGame::Craps(game) if sides == game.rules.die() => {
                let [win, lose] = [&game.rules.win, &game.rules.lose];
                let worth =
                    |total: u8| i8::from(win.contains(&total)) - i8::from(lose.contains(&total));
                if game.rules.lowest_roll() == 1 {
                    return Self { faces: scores((1..=sides).map(worth)), pairs: None };
                }
                let alone = |one: u8| (1..=sides).map(|other| worth(one + other)).sum::<i8>();
                Self {
                    faces: scores((1..=sides).map(alone)),
                    pairs: Some(scores(pairs.map(|[one, other]| worth(one + other)))),
                }
            }
            AnyGame::Hand(_) | AnyGame::Craps(_) => by_height,
        }
    }
}

/// The score of each of some equally likely rolls, given what each is worth.
fn scores<T: PartialOrd>(worths: impl Iterator<Item = T>) -> Vec<f64> {
    let worths: Vec<_> = worths.collect();
    let score = |worth: &T| {
        let lead: i32 = worths.iter().map(|it| i32::from(worth > it) - i32::from(worth < it)).sum();
        f64::from(lead) / worths.len() as f64
    };
    worths.iter().map(score).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_die_gets_a_twelfth_of_the_false_alarms_and_favour_half_of_that() {
        for (test, e_value) in [(DiceTest::Favour, 2400.0), (DiceTest::Faces, 4800.0)] {
            let is_reached = |more: f64| {
                EvidenceThreshold { dice: 3 }.is_reached(test, libm::log(e_value + more))
            };
            assert_eq!([-0.01, 0.01].map(is_reached), [false, true]);
        }
    }
}
