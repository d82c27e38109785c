//! The report's recommendation: which limits to post for a crowd and, if the given rules do not
//! pay, which single rule to change.

use num_integer::Integer;

use crate::engine::Runner;
use crate::error::Result;
use crate::game::{AnteLimits, PlayerAdvantage, PotCut};
use crate::scenario::{AnyGame, Rules, Scenario, SharedCounts};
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
    /// The house edge against best play, with every chair taken.
    pub edge: Ratio,
    /// If the edge depends on the pot: the cut with every chair taken, and the ante of `edge`.
    pub cut: Option<(PotCut, u64)>,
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

    /// The offer that the report is about: the first change, or else the given rules.
    pub(crate) fn first(&self) -> &Offer {
        self.changes.first().unwrap_or(&self.given)
    }

    /// The rules to play, with the limits to post. `None` if no limits are advised.
    pub(crate) fn advised_rules(&self) -> Option<Rules> {
        let offer = self.first();
        Some(offer.rules.with_limits(offer.pair_to_post()?.limits))
    }
}

/// The given rules with one key changed, and with rounding if that key needs it.
struct RuleChange {
    key: &'static str,
    rules: Rules,
    /// The house edge against best play.
    edge: Ratio,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SearchLength {
    /// The search that `limits` makes.
    Full,
    /// Fewer trials, and only the house's own bank, for rules that the report does not advise.
    Short,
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
        let given = self.offer(rules.clone(), &self.goals, SearchLength::Full, runner)?;
        let changes = if given.will_do() { Vec::new() } else { self.single_changes(&given)? };
        let distance = |change: &RuleChange| distance_from_usual(&change.edge);
        let (mut usual, mut unusual): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|change| distance(change).is_zero());
        usual.sort_by_cached_key(|change| (count_changed_keys(&change.rules), change.edge.clone()));
        unusual.sort_by_cached_key(distance);
        let changes = match usual.is_empty() && given.edge < ratio(USUAL_EDGES[0], 100u8) {
            true => self.first_that_will_do(&given, unusual, 1, runner)?,
            false => self.first_that_will_do(&given, usual, MAX_CHANGES, runner)?,
        };
        Ok(Decision { given, changes })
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
                let (edge, _) = self.edge(&game, given.advice.is_some(), None);
                if edge > given.edge && edge > Ratio::ZERO && game.label().beaten().is_none() {
                    changes.push(RuleChange { key, rules, edge });
                }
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
            let cut = self.solve(&rules)?.money().pot_cut();
            let goals = self.goals.clone().lowest_minimum(cut.map_or(1, PotCut::lowest_fair_ante));
            let length = if offers.is_empty() { SearchLength::Full } else { SearchLength::Short };
            let offer = self.offer(rules, &goals, length, runner)?;
            if offer.will_do() {
                offers.push(offer);
                keys.push(key);
            } else {
                first_failure.get_or_insert(offer);
            }
        }
        offers.extend(first_failure.filter(|_| offers.is_empty() && !given.has_edge()));
        Ok(offers)
    }

    fn offer(
        &self,
        rules: Rules,
        goals: &Limits,
        length: SearchLength,
        runner: &Runner,
    ) -> Result<Offer> {
        let game = self.solve(&rules)?;
        let ((edge, cut), beaten) = (self.edge(&game, false, None), game.label().beaten());
        let mut offer =
            Offer { rules, edge, fold_rate: game.fold_rate(), cut, beaten, advice: None };
        // Rules with no edge get no advice, and only a rough figure for what mistakes would bring.
        let is_short = length == SearchLength::Short || !offer.has_edge();
        let goals = if is_short { goals.clone().with_fewer_trials() } else { goals.clone() };
        let search = self.search(&offer.rules, &goals, &game)?;
        let search = search.map(|search| if is_short { search.choice_only() } else { search });
        offer.advice = search.map(|search| search.run(runner)).transpose()?;
        let advised = offer.pair_to_post().map(|pair| pair.limits);
        (offer.edge, offer.cut) = self.edge(&game, offer.advice.is_some(), advised);
        Ok(offer)
    }

    /// The house edge of `game` and, if that depends on the pot, the cut and the ante that it is for.
    /// That is the crowd's usual ante, kept within any `advised` limits. Without a crowd, it is the
    /// minimum that is posted.
    fn edge(
        &self,
        game: &AnyGame,
        has_crowd: bool,
        advised: Option<AnteLimits>,
    ) -> (Ratio, Option<(PotCut, u64)>) {
        let Some(cut) = game.money().pot_cut() else { return (game.house_edge(), None) };
        let usual = self.crowd.usual_ante().next_multiple_of(self.goals.step);
        let ante = match advised {
            Some(limits) => usual.clamp(limits.min, limits.max),
            None if has_crowd => usual.max(cut.lowest_fair_ante()),
            None => game.money().ante_limits().min,
        };
        (cut.edge(ante), Some((cut, ante)))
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

/// How many keys of `rules` differ from the published game.
pub(crate) fn count_changed_keys(rules: &Rules) -> usize {
    rules.keys().iter().filter(|key| !key.is_default).count()
}

/// How far an edge lies outside [`USUAL_EDGES`].
pub(crate) fn distance_from_usual(edge: &Ratio) -> Ratio {
    let [least, most] = USUAL_EDGES.map(|hundredths| ratio(hundredths, 100u8));
    (least - edge).max(edge - most).max(Ratio::ZERO)
}
