//! The report's recommendation: which limits to post for a crowd and, if the given rules do not
//! pay, which single rule to change.

use std::sync::Arc;

use num_integer::Integer;

use crate::engine::Runner;
use crate::error::Result;
use crate::game::{AnteLimits, Payoff, PlayerAdvantage};
use crate::scenario::{AnyGame, Rules, Scenario, SharedCounts};
use crate::stats::{Ratio, ratio};
use crate::study::crowd::Crowd;
use crate::study::limits::{Candidate, CrowdSearch, Limits, PairAdvice};

/// The usual range of a house edge, in percent. Players would avoid a game with more.
pub(crate) const USUAL_EDGES: [u8; 2] = [2, 10];
/// The most alternative rule changes that are recommended.
const MAX_CHANGES: usize = 2;

/// A rule set, with its edge and the limits that were found for the crowd.
pub(crate) struct Offer {
    pub rules: Rules,
    /// The house edge against best play, with every chair taken.
    pub edge: Ratio,
    /// If the edge depends on the pot: the game's payoff, its chairs, and the ante of `edge`.
    pub cut: Option<(Payoff, u64, u64)>,
    /// The share of hands that best play folds, in a game with a fold.
    pub fold_rate: Option<Ratio>,
    pub beaten: Option<PlayerAdvantage>,
    /// `None` if the built-in crowd does not fit these nights.
    pub advice: Option<PairAdvice>,
}

/// The verdict on the given rules, and the changes that are recommended in their place.
pub(crate) struct Decision {
    pub given: Offer,
    /// The alternatives, each of which changes one rule. Those that set the fewest keys come first,
    /// and among them the one with the lowest edge. Empty if the given rules will do.
    pub changes: Vec<Offer>,
    /// Each single change on the game's menu that calls for no more small change, with its edge.
    pub menu: Vec<RuleChange>,
    /// The purse that must last the night at the minimum, if the user gave one.
    pub lasting_purse: Option<u64>,
}

impl Offer {
    pub(crate) fn has_edge(&self) -> bool {
        (self.edge > Ratio::ZERO || self.cut.is_some()) && self.beaten.is_none()
    }

    pub(crate) fn pair_to_post(&self) -> Option<&Candidate> {
        self.advice.as_ref()?.chosen()
    }

    /// Whether there are limits to post or, with no crowd to find them for, the rules have an edge.
    pub(crate) fn will_do(&self) -> bool {
        self.advice.as_ref().map_or(self.has_edge(), |advice| advice.chosen().is_some())
    }
}

impl Decision {
    pub(crate) fn offers(&self) -> impl Iterator<Item = &Offer> {
        std::iter::once(&self.given).chain(&self.changes)
    }

    /// The offer that the report is about: the first change, or else the given rules.
    pub(crate) fn first(&self) -> &Offer {
        self.changes.first().unwrap_or(&self.given)
    }

    /// The rules to play, with the limits to post. `None` if no limits are advised.
    pub(crate) fn advised_rules(&self) -> Option<Rules> {
        let offer = self.first();
        Some(offer.rules.with_limits(offer.pair_to_post()?.limits()))
    }
}

/// The given rules with one key changed, and with rounding if that key needs it.
#[derive(Clone)]
pub(crate) struct RuleChange {
    pub key: &'static str,
    pub rules: Rules,
    /// The house edge against best play.
    pub edge: Ratio,
    can_be_beaten: bool,
}

/// How much of the search that `limits` makes is made for a rule set.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchLength {
    Full,
    /// All of it, but only if it finds limits.
    FullIfItWillDo,
    /// Fewer trials, and only the house's own bank, for rules that the report does not advise.
    ShortIfItWillDo,
}

/// Tries rule sets on the report's crowd, and makes the [`Decision`].
pub(crate) struct RuleAdvisor {
    pub goals: Limits,
    pub crowd: Crowd,
    pub crowd_was_given: bool,
    /// The players at the table where the purse of `goals` must last, if it must.
    pub purse_table: Option<usize>,
    /// The counts for the rules that are tried. They take much memory, so the report's scenarios do
    /// not keep them.
    pub counts: Arc<SharedCounts>,
}

impl RuleAdvisor {
    /// Fails if the user chose the crowd, and it does not fit `rules` or the length of the nights.
    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        self.search(rules, &self.goals).map(drop)
    }

    /// Judges `rules`. If they will not do, it tries single changes that give an edge in the usual
    /// range, or failing those the changes that come nearest to it.
    pub(crate) fn decide(&self, rules: &Rules, runner: &Runner) -> Result<Decision> {
        let given = self.full_offer(rules.clone(), runner)?;
        let menu = self.single_changes(&given)?;
        let helps = |change: &&RuleChange| {
            change.edge > given.edge && change.edge > Ratio::ZERO && !change.can_be_beaten
        };
        let changes = menu.iter().filter(helps).filter(|_| !given.will_do()).cloned();
        let distance = |change: &RuleChange| distance_from_usual(&change.edge);
        let (mut usual, mut unusual): (Vec<_>, Vec<_>) =
            changes.partition(|change| distance(change).is_zero());
        usual.sort_by_cached_key(|change| (count_changed_keys(&change.rules), change.edge.clone()));
        unusual.sort_by_cached_key(distance);
        let changes = match usual.is_empty() && given.edge < ratio(USUAL_EDGES[0], 100u8) {
            true => self.first_that_will_do(&given, unusual, 1, runner)?,
            false => self.first_that_will_do(&given, usual, MAX_CHANGES, runner)?,
        };
        Ok(Decision {
            given,
            changes,
            menu,
            lasting_purse: self.purse_table.map(|_| self.goals.purse),
        })
    }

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
                if rules == given.rules
                    || rules.conflict().is_some()
                    || step(&rules) > step(&given.rules)
                {
                    continue;
                }
                let game = self.table(&rules).solve()?;
                let (edge, _) = self.edge(&game, given.advice.is_some(), None);
                let can_be_beaten = game.label().beaten().is_some();
                changes.push(RuleChange { key, rules, edge, can_be_beaten });
            }
        }
        Ok(changes)
    }

    /// The first `most` of the `changes` that have limits to post, with at most one for each key. If
    /// none has, and the `given` rules have no edge, it is the first of all.
    fn first_that_will_do(
        &self,
        given: &Offer,
        changes: Vec<RuleChange>,
        most: usize,
        runner: &Runner,
    ) -> Result<Vec<Offer>> {
        let (mut offers, mut keys, mut first_failure) = (Vec::new(), Vec::new(), None);
        for RuleChange { key, rules, .. } in changes {
            if offers.len() == most || keys.contains(&key) {
                continue;
            }
            let length = match offers.is_empty() {
                true => SearchLength::FullIfItWillDo,
                false => SearchLength::ShortIfItWillDo,
            };
            match self.offer(rules.clone(), length, runner)? {
                Some(offer) => {
                    offers.push(offer);
                    keys.push(key);
                }
                None if first_failure.is_none() => first_failure = Some(rules),
                None => {}
            }
        }
        if let Some(rules) = first_failure.filter(|_| offers.is_empty() && !given.has_edge()) {
            offers.push(self.full_offer(rules, runner)?);
        }
        Ok(offers)
    }

    fn full_offer(&self, rules: Rules, runner: &Runner) -> Result<Offer> {
        Ok(self.offer(rules, SearchLength::Full, runner)?.expect("a full search always ends"))
    }

    fn offer(&self, rules: Rules, length: SearchLength, runner: &Runner) -> Result<Option<Offer>> {
        let (is_brief, mut advice) = (length == SearchLength::ShortIfItWillDo, None);
        let goals =
            if is_brief { self.goals.clone().with_fewer_trials() } else { self.goals.clone() };
        if let Some(mut search) = self.search(&rules, &goals)? {
            search.is_brief = is_brief;
            search.purse_table = self.purse_table;
            let choice = search.choose(runner)?;
            if length != SearchLength::Full && !choice.has_limits() {
                return Ok(None);
            }
            advice = Some(choice.advise()?);
        }
        let game = self.table(&rules).solve()?;
        let advised = advice.as_ref().and_then(PairAdvice::chosen).map(Candidate::limits);
        let (edge, cut) = self.edge(&game, advice.is_some(), advised);
        let (fold_rate, beaten) = (game.fold_rate(), game.label().beaten());
        Ok(Some(Offer { rules, edge, cut, fold_rate, beaten, advice }))
    }

    /// The house edge of `game` and, if that depends on the pot, what [`Offer::cut`] holds.
    /// The ante is the crowd's usual one, kept within any `advised` limits. Without a crowd, it is the
    /// minimum that is posted.
    fn edge(
        &self,
        game: &AnyGame,
        has_crowd: bool,
        advised: Option<AnteLimits>,
    ) -> (Ratio, Option<(Payoff, u64, u64)>) {
        let (payoff, chairs) = (game.money().payoff(), self.crowd.chairs as u64);
        let usual = self.crowd.usual_ante().next_multiple_of(self.goals.step);
        let ante = match advised {
            Some(limits) => usual.clamp(limits.min, limits.max),
            None if has_crowd => usual.max(payoff.lowest_fair_ante()),
            None => game.money().ante_limits().min,
        };
        match payoff.edge(chairs, ante) {
            Some(edge) => (edge, Some((payoff, chairs, ante))),
            None => (game.house_edge(), None),
        }
    }

    /// The table with every chair taken, and best play in each.
    fn table(&self, rules: &Rules) -> Scenario {
        Scenario { counts: Arc::clone(&self.counts), ..self.crowd.table(rules) }
    }

    /// `None` if the crowd is the built-in one, and does not fit `rules` or the nights.
    fn search<'s>(&'s self, rules: &Rules, goals: &'s Limits) -> Result<Option<CrowdSearch<'s>>> {
        if !self.crowd_was_given && self.crowd.check(rules, goals.house.night_rounds).is_err() {
            return Ok(None);
        }
        CrowdSearch::new(goals, &self.table(rules), &self.crowd).map(Some)
    }
}

/// How many keys of `rules` differ from the published game.
pub(crate) fn count_changed_keys(rules: &Rules) -> usize {
    rules.keys().iter().filter(|key| !key.is_default).count()
}

/// How far an edge lies outside [`USUAL_EDGES`].
pub(crate) fn distance_from_usual(edge: &Ratio) -> Ratio {
    let [least, most] = USUAL_EDGES.map(|hundredths| ratio(hundredths, 100u8));
    (least - edge).max(edge - most).max(Ratio::ZERO)
}
