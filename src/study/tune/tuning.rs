//! The results of `tune`: each strategy's score against best play, and their tables.

use std::fmt;

use dashu_int::UBig;

use super::checklist::best_lists;
use super::condition::List;
use super::rule_of_thumb::{Rule, best_rules};
use crate::error::Result;
use crate::game::{GameOdds, Odds};
use crate::hand::{
    Action, AlwaysPlay, BestPlay, Chart, ChartScore, HandOdds, POSITIONS, Raising, STARTING_HANDS,
    SharedStrategy, StartingHand, Strategy, Threshold, ThresholdKind, chart_of, threshold_cells,
};
use crate::stats::{Check, Estimate, Figure, Fraction, Ratio, float, ratio};
use crate::tables::{Layout, Row, Table, tables_from};

/// A checklist that costs this share of the ante is good enough to teach.
pub(crate) const ADVISED_COST: f64 = 0.003;

/// How a seat fares under one strategy.
#[derive(Debug, Clone)]
pub struct Score {
    strategy: String,
    fold_rate: Fraction,
    raise_rate: Option<Fraction>,
    house_edge: Fraction,
    pub(crate) cost: Figure,
    chart: Chart,
}

impl Score {
    fn new(table: &HandOdds, strategy: &dyn Strategy) -> Result<Self> {
        let chart = chart_of(strategy, &table.scorer.positions)?;
        let ChartScore { fold_rate, raise_rate, house_edge, cost } = table.scorer.score(&chart);
        let (fold_rate, house_edge) = (Fraction(fold_rate), Fraction(house_edge));
        let raise_rate = raise_rate.map(Fraction);
        Ok(Self { strategy: strategy.name(), fold_rate, raise_rate, house_edge, cost, chart })
    }

    /// The strategy's name. The name of a threshold can be given to
    /// [`parse_strategy`](crate::parse_strategy).
    pub fn strategy(&self) -> &str {
        &self.strategy
    }

    /// The share of rounds that it folds.
    pub fn fold_rate(&self) -> &Fraction {
        &self.fold_rate
    }

    /// The share of rounds that it raises, if the rules have a raise.
    pub fn raise_rate(&self) -> Option<&Fraction> {
        self.raise_rate.as_ref()
    }

    /// What it loses on average, per ante.
    pub fn house_edge(&self) -> &Fraction {
        &self.house_edge
    }

    /// How much higher its house edge is than that of best play.
    pub fn cost(&self) -> &Fraction {
        self.cost.counted()
    }

    /// The estimate of [`cost`](Self::cost) on the simulated dice, which are the same for every
    /// strategy.
    pub fn cost_estimate(&self) -> Option<Estimate> {
        self.cost.estimate
    }
}

/// The cheapest strategy that joins at most [`conditions`](Self::conditions) conditions with `or`,
/// out of `pair`, `sum >= N`, `high >= N`, `low >= N` and `gap <= N`. If the rules show dice, it
/// may also use `high > dealer_high`, `high > dealer_low`, `low > dealer_low`, `dealer_high <= N`
/// and `matches >= 1`.
///
/// If the rules have a raise, it may have as many conditions again for raising, and no other pair
/// of such rules costs less. Among strategies of equal cost, it has the fewest conditions.
#[derive(Debug, Clone)]
pub struct RuleOfThumb {
    conditions: usize,
    pub(crate) list: List,
    score: Score,
}

impl RuleOfThumb {
    /// The most conditions that it was allowed. It has fewer if more would gain nothing.
    pub fn conditions(&self) -> usize {
        self.conditions
    }

    /// How it fares. [`Score::strategy`] gives it in a form that
    /// [`parse_strategy`](crate::parse_strategy) reads.
    pub fn score(&self) -> &Score {
        &self.score
    }
}

/// The cheapest checklist found of at most [`lines`](Self::lines) lines, such as
/// `play if pair; fold if low < 3 and high <= dealer_high; else play`.
///
/// A line has one condition, or two that are joined by `and`. Each is a yes-or-no variable, a
/// variable other than `equity` against a number, an own die against a shown die, or the opposite of
/// one of these. Among the lists found of equal cost, it has the fewest and plainest conditions.
#[derive(Debug, Clone)]
pub struct Checklist {
    lines: usize,
    pub(crate) list: List,
    score: Score,
}

impl Checklist {
    /// The most lines that it was allowed, not counting `else`. It has fewer if more gained nothing.
    pub fn lines(&self) -> usize {
        self.lines
    }

    /// How it fares. [`Score::strategy`] gives it in a form that
    /// [`parse_strategy`](crate::parse_strategy) reads.
    pub fn score(&self) -> &Score {
        &self.score
    }
}

/// The checklists and the rules of thumb of one game, which is all that a player's card needs.
#[derive(Clone)]
pub(crate) struct SimpleStrategies {
    pub checklists: Vec<Checklist>,
    pub rules_of_thumb: Vec<RuleOfThumb>,
}

impl SimpleStrategies {
    pub(crate) fn find(table: &HandOdds) -> Result<Self> {
        let rules = best_rules(&table.scorer.positions);
        let mut found = Self { checklists: Vec::new(), rules_of_thumb: Vec::new() };
        for (conditions, rule) in (1..).zip(&rules) {
            let list = rule.list();
            let score =
                Score { strategy: rule.written(table.sides()), ..Score::new(table, &list)? };
            found.rules_of_thumb.push(RuleOfThumb { conditions, list, score });
        }
        let known = rules.each_ref().map(Rule::list);
        for (lines, list) in (1..).zip(best_lists(&table.scorer.positions, &known)) {
            found.checklists.push(Checklist { lines, score: Score::new(table, &list)?, list });
        }
        Ok(found)
    }

    /// The shortest checklist that costs at most [`ADVISED_COST`], or else the last.
    pub(crate) fn advised(&self) -> &Checklist {
        let is_cheap = |it: &&Checklist| it.score.cost().to_f64() <= ADVISED_COST;
        self.checklists.iter().find(is_cheap).unwrap_or_else(|| self.with_lines(usize::MAX))
    }

    /// The checklist of this many `lines`, or the last if they end sooner.
    pub(crate) fn with_lines(&self, lines: usize) -> &Checklist {
        &self.checklists[lines.min(self.checklists.len()) - 1]
    }
}

/// A position that a strategy gets wrong.
pub(crate) struct Mistake<'a> {
    pub hand: &'a StartingHand,
    pub taken: Action,
    /// The expected loss in antes each time that the hand comes up.
    pub cost_each_time: f64,
    /// The expected loss in antes, averaged over all rounds.
    pub cost: f64,
}

/// What a [`Tune`](super::Tune) found.
#[derive(Clone)]
pub struct Tuning {
    /// The odds of the table that was simulated.
    pub(crate) table: HandOdds,
    best: Score,
    always: Score,
    pub(crate) simple: SimpleStrategies,
    /// The thresholds for playing in each family, starting with the one that plays most hands.
    families: Vec<Vec<Score>>,
    /// The thresholds for raising, in the same order. Empty if the rules have no raise.
    raise_families: Vec<Vec<Score>>,
    compared: Vec<Score>,
}

impl Tuning {
    pub(crate) fn new(table: &HandOdds, compare: &[SharedStrategy]) -> Result<Self> {
        let score = |strategy: &dyn Strategy| Score::new(table, strategy);
        let raising = |threshold: Threshold| {
            let (play, raise) = (Box::new(BestPlay), Box::new(threshold));
            score(&Raising { play, raise, names_raises: false })
        };
        let (mut families, mut raise_families) = (Vec::new(), Vec::new());
        for family in ThresholdKind::ALL {
            let thresholds = distinct_thresholds(family, &table.scorer.positions);
            families.push(thresholds.iter().map(|it| score(it)).collect::<Result<_>>()?);
            if table.may_raise() {
                raise_families.push(thresholds.into_iter().map(raising).collect::<Result<_>>()?);
            }
        }
        Ok(Self {
            table: table.clone(),
            best: score(&BestPlay)?,
            always: score(&AlwaysPlay)?,
            simple: SimpleStrategies::find(table)?,
            families,
            raise_families,
            compared: compare.iter().map(|it| score(&**it)).collect::<Result<_>>()?,
        })
    }

    /// The best chart: every starting hand, each with its [`StartingHand::best_action`]. If the
    /// rules show dice, it has every position.
    pub fn hands(&self) -> &[StartingHand] {
        &self.table.scorer.positions
    }

    /// How best play fares.
    pub fn best(&self) -> &Score {
        &self.best
    }

    /// The cheapest checklist found for each number of lines from 1 to 6, up to one that costs
    /// nothing. They are the same on every run, and none costs more than the one before.
    pub fn checklists(&self) -> &[Checklist] {
        &self.simple.checklists
    }

    /// The checklist that the player's card teaches: the shortest that costs at most 0.3% of the
    /// ante, or else the last.
    pub fn advised_checklist(&self) -> &Checklist {
        self.simple.advised()
    }

    /// The cheapest rules of at most 1, 2 and 3 conditions, in that order.
    pub fn rules_of_thumb(&self) -> &[RuleOfThumb] {
        &self.simple.rules_of_thumb
    }

    /// Every different threshold on the sum, then on the higher die, then on equity. If the rules
    /// show dice, those on equity are the whole percents.
    pub fn thresholds(&self) -> impl Iterator<Item = &Score> + Clone {
        self.families.iter().flatten()
    }

    /// The [`thresholds`](Self::thresholds) used as rules for raising, with best play deciding when
    /// to fold, such as `optimal; raise sum:15`. There are none if the rules have no raise.
    pub fn raise_thresholds(&self) -> impl Iterator<Item = &Score> + Clone {
        self.raise_families.iter().flatten()
    }

    /// The strategies that were given to compare, in order.
    pub fn compared(&self) -> &[Score] {
        &self.compared
    }

    /// The odds of the table that was simulated. Its [`Odds::disagreements`] also cover the
    /// strategies' costs.
    pub fn odds(&self) -> Odds {
        let mut odds = self.table.flattened();
        odds.checks.extend(self.cost_checks());
        odds
    }

    pub(crate) fn family(&self, family: ThresholdKind) -> &[Score] {
        &self.families[family as usize]
    }

    /// Each family's cheapest rule for playing.
    pub(crate) fn best_thresholds(&self) -> impl Iterator<Item = &Score> {
        cheapest_of_each(&self.families)
    }

    /// Each family's cheapest rule for raising.
    pub(crate) fn best_raise_thresholds(&self) -> impl Iterator<Item = &Score> {
        cheapest_of_each(&self.raise_families)
    }

    /// The rows of the `thresholds` table: every score except the simple strategies. A compared
    /// strategy is left out if its name is already listed.
    pub(crate) fn scores(&self) -> impl Iterator<Item = &Score> {
        let listed = [&self.best, &self.always]
            .into_iter()
            .chain(self.thresholds())
            .chain(self.raise_thresholds());
        let is_new = |score: &&Score| listed.clone().all(|other| other.strategy != score.strategy);
        let others: Vec<_> = self.compared.iter().filter(is_new).collect();
        listed.chain(others)
    }

    /// The positions that the strategy of `score` gets wrong, the costliest first.
    pub(crate) fn mistakes(&self, score: &Score) -> Vec<Mistake<'_>> {
        let all_ways: u64 = self.hands().iter().map(|hand| hand.ways).sum();
        let mut mistakes: Vec<_> = (self.hands().iter().zip(score.chart.actions()))
            .filter(|(hand, taken)| hand.best_action() != *taken)
            .map(|(hand, taken)| {
                let each_time = hand.cost_of(taken);
                let cost = float(&(&each_time * ratio(hand.ways, all_ways)));
                Mistake { hand, taken, cost_each_time: float(&each_time), cost }
            })
            .collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        mistakes
    }

    /// Checks the simulated cost against the exact one, once for each distinct chart.
    pub(crate) fn cost_checks(&self) -> Vec<Check> {
        // Best play's chart costs nothing on any dice, and so has nothing to check.
        let (mut charts, mut checks) = (vec![&self.best.chart], Vec::new());
        let rules_of_thumb = self.rules_of_thumb().iter().map(RuleOfThumb::score);
        let checklists = self.checklists().iter().map(Checklist::score);
        for score in self.scores().chain(rules_of_thumb).chain(checklists) {
            if !charts.contains(&&score.chart) {
                charts.push(&score.chart);
                checks.extend(score.cost.check(format_args!("cost of {}", score.strategy)));
            }
        }
        checks
    }
}

fn cheapest_of_each(families: &[Vec<Score>]) -> impl Iterator<Item = &Score> {
    families.iter().filter_map(|scores| scores.iter().min_by_key(|it| it.cost()))
}

impl fmt::Debug for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Tuning").field("best", &self.best).field("compared", &self.compared))
            .finish_non_exhaustive()
    }
}

/// One threshold for each distinct chart that `family` can give, starting with the one that plays
/// most hands. Positions have thousands of equities, so there only the whole percents are tried.
fn distinct_thresholds(family: ThresholdKind, hands: &[StartingHand]) -> Vec<Threshold> {
    if family == ThresholdKind::Equity && hands[0].view.shown().any() {
        let at = |percent: u8| Threshold {
            family,
            least: ratio(percent, 100u8),
            written: format!("{percent}%"),
        };
        return (0..=100).map(at).collect();
    }
    let one_view = hands.iter().take_while(|hand| hand.view == hands[0].view);
    let mut levels: Vec<Ratio> = one_view.map(|hand| family.measure(hand)).collect();
    levels.sort();
    levels.dedup();
    let under_all = Ratio::NEG_ONE;
    let below = std::iter::once(&under_all).chain(&levels);
    let threshold = |(below, level): (&Ratio, &Ratio)| {
        let (least, written) = match family {
            ThresholdKind::Equity => shortest_percentage(below, level),
            ThresholdKind::Sum | ThresholdKind::High => (level.clone(), level.to_string()),
        };
        Threshold { family, least, written }
    };
    below.zip(&levels).map(threshold).collect()
}

/// The percentage with the fewest decimals that is over `above` and at most `up_to`, so that the
/// threshold as printed gives the same chart.
fn shortest_percentage(above: &Ratio, up_to: &Ratio) -> (Ratio, String) {
    let mut candidates = (0..).map(|decimals| {
        let scale = UBig::from(10u8).pow(decimals + 2);
        (ratio((up_to * &scale).floor(), scale), decimals)
    });
    let (share, decimals) = candidates.find(|(share, _)| share > above).expect("the two differ");
    let written = format!("{:.decimals$}%", float(&(&share * Ratio::from(100))));
    (share, written)
}

pub(crate) const THRESHOLDS: Layout<Tuning> = ("thresholds", thresholds);
pub(crate) const RULES_OF_THUMB: Layout<SimpleStrategies> = ("rules-of-thumb", rules_of_thumb);
pub(crate) const CHECKLISTS: Layout<SimpleStrategies> = ("checklists", checklists);

/// The tables of a tuning. It has `positions` only if the rules show dice.
pub(crate) fn layouts(shows_dice: bool) -> &'static [Layout<Tuning>] {
    const ALL: &[Layout<Tuning>] = &[
        THRESHOLDS,
        (RULES_OF_THUMB.0, |tuning| RULES_OF_THUMB.1(&tuning.simple)),
        (STARTING_HANDS.0, |tuning| STARTING_HANDS.1(&tuning.table)),
        (CHECKLISTS.0, |tuning| CHECKLISTS.1(&tuning.simple)),
        (POSITIONS.0, |tuning| POSITIONS.1(&tuning.table)),
    ];
    if shows_dice { ALL } else { &ALL[..ALL.len() - 1] }
}

tables_from!(Tuning, |tuning| layouts(tuning.table.shown().any()));

fn thresholds(tuning: &Tuning) -> Table {
    let rows = tuning.scores().map(|score| {
        score_cells(score)
            .with("cost_estimate", score.cost_estimate().map(|estimate| estimate.value))
            .with("cost_std_error", score.cost_estimate().and_then(|estimate| estimate.std_error))
            .with("samples", tuning.table.samples())
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
            .join(threshold_cells(score.strategy()))
    });
    Table::new(rows)
}

fn checklists(simple: &SimpleStrategies) -> Table {
    let rows = simple.checklists.iter().map(|Checklist { lines, score, .. }| {
        (Row::new().with("lines", *lines).with("strategy", score.strategy()))
            .with("fold_rate", score.fold_rate().to_f64())
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
            .with("house_edge", score.house_edge().to_f64())
            .with("cost", score.cost().to_f64())
    });
    Table::new(rows)
}

fn rules_of_thumb(simple: &SimpleStrategies) -> Table {
    let rows = simple.rules_of_thumb.iter().map(|thumb| {
        let score = thumb.score();
        (Row::new().with("conditions", thumb.conditions()).join(score_cells(score)))
            .with("raise_rate", score.raise_rate().map(Fraction::to_f64))
    });
    Table::new(rows)
}

fn score_cells(score: &Score) -> Row {
    Row::new()
        .with("strategy", score.strategy())
        .with("fold_rate", score.fold_rate().to_f64())
        .with("house_edge", score.house_edge().to_f64())
        .with("cost", score.cost().to_f64())
}
