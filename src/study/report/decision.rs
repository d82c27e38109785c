//! The report's recommendation: which limits to post for a crowd and, if the given rules do not
//! pay, which single rule to change.

use num_integer::Integer;

use crate::engine::Runner;
use crate::error::Result;
use crate::game::{AnteLimits, MAX_ANTE, PlayerAdvantage, PotCut};
use crate::scenario::{AnyGame, GameRules, Rules, Scenario, SharedCounts};
use crate::stats::{Ratio, ratio};
use crate::study::crowd::Crowd;
use crate::study::limits::{Candidate, CrowdLimitSearch, Limits, PairAdvice};

/// The usual range of a house edge, in percent. Players would avoid a game with more.
pub(crate) const USUAL_EDGES: [u8; 2] = [2, 10];
/// The most alternative rule changes that are recommended.
const MAX_CHANGES: usize = 2;

/// A rule set, with its edge and the limits that were found for the crowd.
pub(crate) struct Offer {
    pub rules: Rules,
    /// The house edge against best play, with every chair taken at the minimum that is `posted`.
    pub edge: Ratio,
    /// The cut with every chair taken, if the edge depends on the pot.
    pub cut: Option<PotCut>,
    /// The share of hands that best play folds, in a game with a fold.
    pub fold_rate: Option<Ratio>,
    /// The limits in `rules`.
    pub posted: AnteLimits,
    pub beaten: Option<PlayerAdvantage>,
    /// `None` if the built-in crowd does not fit these nights.
    pub advice: Option<PairAdvice>,
}

/// The verdict on the given rules, and the changes that are recommended in their place.
pub(crate) struct Decision {
    pub given: Offer,
    /// The alternatives, best first, each of which changes one rule. Empty if the given rules will
    /// do.
    pub changes: Vec<Offer>,
    /// The first change's edge under the other reading of the rules.
    pub other_reading_edge: Option<Ratio>,
}

impl Offer {
    pub(crate) fn has_edge(&self) -> bool {
        (self.edge > Ratio::ZERO || self.cut.is_some()) && self.beaten.is_none()
    }

    /// The limits to recommend. Rules with no edge get none, since any profit would depend on the
    /// guests' mistakes.
    pub(crate) fn pair_to_post(&self) -> Option<&Candidate> {
        self.advice.as_ref()?.chosen().filter(|_| self.has_edge())
    }

    /// Whether the rules have an edge and, if limits were searched for, some were found.
    pub(crate) fn will_do(&self) -> bool {
        self.has_edge() && self.advice.as_ref().is_none_or(|advice| advice.chosen().is_some())
    }
}

impl Decision {
    pub(crate) fn offers(&self) -> impl Iterator<Item = &Offer> {
        std::iter::once(&self.given).chain(&self.changes)
    }
}

/// The given rules with one key changed, and with rounding if that key needs it.
struct RuleChange {
    key: &'static str,
    rules: Rules,
    /// The house edge against best play.
    edge: Ratio,
}

/// Tries rule sets on the report's crowd, and makes the [`Decision`].
pub(super) struct RuleAdvisor {
    goals: Limits,
    crowd: Crowd,
    crowd_was_given: bool,
    counts: SharedCounts,
}

impl RuleAdvisor {
    pub(super) fn new(goals: &Limits, crowd: Crowd, crowd_was_given: bool) -> Self {
        Self { goals: goals.clone(), crowd, crowd_was_given, counts: SharedCounts::default() }
    }

    /// Fails if the user chose the crowd, and it does not fit `rules` or the length of the nights.
    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        self.search(rules, &self.goals, &self.solve(rules)?).map(drop)
    }

    /// Judges `rules`. If they will not do, it tries single changes that give an edge in the usual
    /// range, or failing those the changes that come nearest to it.
    pub(super) fn decide(&self, rules: &Rules, runner: &Runner) -> Result<Decision> {
        let given = self.offer(rules.clone(), &self.goals, runner)?;
        let changes = if given.will_do() { Vec::new() } else { self.single_changes(&given)? };
        let distance = |change: &RuleChange| distance_from_usual(&change.edge);
        let (usual, mut unusual): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|change| distance(change).is_zero());
        let mut changes = Vec::new();
        for one_key in usual.chunk_by(|a, b| a.key == b.key) {
            changes.extend(self.first_that_will_do(&given, one_key, runner)?);
        }
        if usual.is_empty() && given.edge < ratio(USUAL_EDGES[0], 100u8) {
            unusual.sort_by_cached_key(distance);
            changes.extend(self.first_that_will_do(&given, &unusual, runner)?);
        }
        // Rules with limits to post come first, then those that are simplest to state, then those
        // with the lowest edge.
        changes.sort_by_cached_key(|offer| {
            let changed = offer.rules.keys().iter().filter(|key| !key.is_default).count();
            (!offer.will_do(), changed, offer.edge.clone())
        });
        changes.truncate(MAX_CHANGES);
        let other_reading = changes.first().map(|offer| offer.rules.other_reading());
        let other_reading_edge = other_reading.map(|rules| self.edge(&rules)).transpose()?;
        Ok(Decision { given, changes, other_reading_edge })
    }

    /// Each single change on the game's menu that raises the edge, leaves it above zero, cannot be
    /// beaten, and calls for no small change that the given rules do not.
    fn single_changes(&self, given: &Offer) -> Result<Vec<RuleChange>> {
        let mut changes = Vec::new();
        let book = given.rules.book();
        // Antes are multiples of the goals' step, which may make payouts whole by itself.
        let step = |rules: &Rules| {
            let step = rules.whole_coin_step(*book.players.start()..=self.crowd.chairs);
            step / step.gcd(&self.goals.step)
        };
        for &(key, values) in book.whole_coin_menu.iter().chain(book.menu) {
            for value in values {
                let mut rules = given.rules.clone().with(key, value)?;
                if let Some((key, value)) = book.in_whole_coins.filter(|_| step(&rules) > 1) {
                    rules.set(key, value)?;
                }
                if rules.conflict().is_some() || step(&rules) > step(&given.rules) {
                    continue;
                }
                let game = self.solve(&rules)?;
                let edge = game.house_edge();
                if edge > given.edge && edge > Ratio::ZERO && game.label().beaten().is_none() {
                    changes.push(RuleChange { key, rules, edge });
                }
            }
        }
        Ok(changes)
    }

    /// The first of `changes` that has limits to post. If none has, and the `given` rules have no
    /// edge, it is the first of all.
    fn first_that_will_do(
        &self,
        given: &Offer,
        changes: &[RuleChange],
        runner: &Runner,
    ) -> Result<Option<Offer>> {
        let mut first = None;
        for RuleChange { rules, .. } in changes {
            let goals = self.goals.clone().lowest_minimum(lowest_minimum(rules));
            let offer = self.offer(rules.clone(), &goals, runner)?;
            if offer.will_do() {
                return Ok(Some(offer));
            }
            first = first.or(Some(offer));
        }
        Ok(first.filter(|_| !given.has_edge()))
    }

    fn offer(&self, rules: Rules, goals: &Limits, runner: &Runner) -> Result<Offer> {
        let game = self.solve(&rules)?;
        let advice =
            self.search(&rules, goals, &game)?.map(|search| search.run(runner)).transpose()?;
        let (edge, beaten) = (game.house_edge(), game.label().beaten());
        let (cut, posted) = (game.money().pot_cut(), game.money().ante_limits());
        Ok(Offer { rules, edge, fold_rate: game.fold_rate(), cut, posted, beaten, advice })
    }

    fn edge(&self, rules: &Rules) -> Result<Ratio> {
        Ok(self.solve(rules)?.house_edge())
    }

    /// The game with every chair taken, and best play in each.
    fn solve(&self, rules: &Rules) -> Result<AnyGame> {
        Scenario::new(rules.clone()).players(self.crowd.chairs).solve_with(&self.counts)
    }

    fn search<'a>(
        &'a self,
        rules: &Rules,
        goals: &'a Limits,
        game: &'a AnyGame,
    ) -> Result<Option<CrowdLimitSearch<'a>>> {
        match CrowdLimitSearch::new(goals, rules, game, &self.crowd) {
            Err(_) if !self.crowd_was_given => Ok(None),
            search => search.map(Some),
        }
    }
}

/// The lowest minimum to advise with a change to these `rules`. A fee is a larger share of a smaller
/// pot, and must stay within [`USUAL_EDGES`] even between two players.
fn lowest_minimum(rules: &Rules) -> u64 {
    let GameRules::Craps(rules) = &rules.0 else { return 1 };
    (100 * rules.cut.fee).div_ceil(2 * u64::from(USUAL_EDGES[1])).clamp(1, MAX_ANTE)
}

/// How far an edge lies outside [`USUAL_EDGES`].
pub(crate) fn distance_from_usual(edge: &Ratio) -> Ratio {
    let [least, most] = USUAL_EDGES.map(|hundredths| ratio(hundredths, 100u8));
    (least - edge).max(edge - most).max(Ratio::ZERO)
}
