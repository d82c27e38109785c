//! The report's advice on what to post, and on which rule to change first if need be. It is written
//! for an owner, with no terms of statistics.

use super::house_rules;
use crate::game::PlayerAdvantage;
use crate::game::number::grouped;
use crate::output::document::{Document, Part};
use crate::output::grid::{GridBuilder, TextGrid};
use crate::output::house::{case_in_words, chairs_and_crowd};
use crate::output::limits::{crowd, full_table, grids, settings_in_force};
use crate::output::strategies::no_limits;
use crate::output::words::{
    alternatives, as_settings, count, other_rules, paragraph, percent, signed,
};
use crate::scenario::AnyOdds;
use crate::stats::{Figure, float};
use crate::study::limits::{Candidate, PairAdvice};
use crate::study::report::{
    Decision, Offer, ReportOptions, RuleSetStudy, USUAL_EDGES, count_changed_keys,
    distance_from_usual,
};

/// The advice for one game, over its figures as it was given and as it is advised.
pub(super) fn document(study: RuleSetStudy) -> Document {
    let mut document = Document::new(instruction(study), String::new());
    let rows = rows(study);
    let (players, is_in_turns) = (study.main.scenario.players, rows[0].advantage().is_some());
    let wins =
        if is_in_turns { format!("First of {players} rollers wins") } else { "Player wins".into() };
    let name =
        |row: Row| if row.is_advised { "Advised" } else { house_rules::given(&row.offer.rules) };
    let grid = TextGrid::of(rows)
        .left("", name)
        .left("Played with", |row| house_rules::changes(&row.offer.rules))
        .right("Best play folds", |row| row.offer.fold_rate.as_ref().map(|it| percent(float(it))));
    document.support.grid(figures(grid, [&wins, "First-mover advantage"]).transposed());
    document.support.bullets(cautions(study));
    if let Some(alternative) = alternative(&study.findings.decision) {
        document.details.subheading("Another change").text(alternative);
    }
    document
}

/// Adds the figures of all the games, with their rules as settings.
pub(super) fn add_figures(part: &mut Part, studies: &[RuleSetStudy]) {
    let rows: Vec<_> = studies.iter().copied().flat_map(rows).collect();
    let in_turns = rows.iter().find(|row| row.advantage().is_some()).copied();
    let grid = TextGrid::list(rows, "summary").left("Rules", Row::settings);
    part.grid(figures(grid, ["Player\nwins", "First\nmover"]));
    if let Some(row) = in_turns {
        let players = row.study.main.scenario.players;
        part.text(format!("In craps, that player is the first of {players} rollers."));
    }
}

/// One rule set of a game: the one that was given, or the one that is advised.
#[derive(Clone, Copy)]
struct Row<'a> {
    study: RuleSetStudy<'a>,
    offer: &'a Offer,
    is_advised: bool,
    /// `None` unless these rules were studied under best play.
    odds: Option<&'a AnyOdds>,
}

impl Row<'_> {
    /// The game with the rules that were given, or what the advice changes in them.
    fn settings(self) -> String {
        let (rules, given) = (&self.offer.rules, &self.study.findings.decision.given.rules);
        if !self.is_advised {
            let changed = other_rules(rules, |key| key.ends_with("_ante"));
            return format!("{}, {changed}", self.study.game.name);
        }
        match &house_rules::differences(rules, given)[..] {
            [] => "+ these limits".into(),
            changes => format!("+ {}", as_settings(changes)),
        }
    }

    fn advantage(&self) -> Option<f64> {
        self.odds?.summary().first_mover_advantage.and_then(Figure::exact_value)
    }

    fn limits(&self) -> Option<(&PairAdvice, &Candidate)> {
        self.offer.advice.as_ref().zip(self.offer.pair_to_post()).filter(|_| self.is_advised)
    }
}

fn rows(study: RuleSetStudy<'_>) -> Vec<Row<'_>> {
    let decision = &study.findings.decision;
    let given = Some(&study.game.scenarios[0].fast).filter(|odds| plays_best(odds));
    let mut rows = vec![Row { study, offer: &decision.given, is_advised: false, odds: given }];
    let has_limits = decision.advised_rules().is_some();
    if has_limits || !decision.changes.is_empty() {
        let odds = Some(&study.main.fast).filter(|odds| has_limits && plays_best(odds));
        rows.push(Row { study, offer: decision.first(), is_advised: true, odds });
    }
    rows
}

fn plays_best(odds: &AnyOdds) -> bool {
    odds.label().skill.as_ref().is_none_or(|skill| skill.is_best)
}

/// Ends `grid` with the figures of each row. The first two have these `titles`.
fn figures(grid: GridBuilder<Row>, [wins, advantage]: [&str; 2]) -> TextGrid {
    grid.right(wins, |row| row.odds?.summary().win_rates[0].exact_value().map(percent))
        .right(advantage, |row| row.advantage().map(|advantage| signed(percent(advantage))))
        .right("House\nedge", |row| percent(float(&row.offer.edge)))
        .right("Ante", |row| row.limits().map(|(advice, pair)| crowd::name(advice, pair)))
        .right("Profit\na night", |row| grids::profit(row.limits()?.1.profit_per_night()))
        .right("Bank\nneeded", |row| {
            let (advice, pair) = row.limits()?;
            let is_spare = pair.enough_bank? <= advice.goals.settings.house.bank.into();
            Some(if is_spare { grouped(pair.enough_bank?) } else { "all of it".into() })
        })
        .into()
}

/// The one thing to do: the rule to change, if any, and the limits to post.
pub(super) fn instruction(study: RuleSetStudy) -> String {
    let Decision { given, changes, .. } = &study.findings.decision;
    let trouble = match float(&given.edge) {
        _ if matches!(given.beaten, Some(PlayerAdvantage::OnSideBet(_))) => {
            "the house loses on the side bet"
        }
        0.0 if !given.has_edge() => "the house has no edge",
        ..0.0 => "the house loses to best play",
        _ => "no limits meet every goal",
    };
    let Some(offer) = changes.first() else {
        return match given.has_edge() {
            true => what_to_post(given, study),
            false => {
                format!("As it stands, {trouble}. No single usual change of rule would mend that.")
            }
        };
    };
    let change = house_rules::change(&offer.rules, &given.rules);
    let action = if offer.will_do() {
        format!("Play with {change}")
    } else if offer.advice.as_ref().is_some_and(PairAdvice::is_too_close_to_call) {
        format!("It may be enough to play with {change}")
    } else {
        format!("No one change is enough, so do not open yet. Start by playing with {change}")
    };
    format!("As it stands, {trouble}. {action}. {}", what_to_post(offer, study))
}

/// Says which limits to post under the rules of `offer`, or why there are none.
fn what_to_post(offer: &Offer, study: RuleSetStudy) -> String {
    match (&offer.advice, offer.beaten) {
        (_, Some(beaten)) => no_limits(beaten),
        (Some(advice), _) => crowd::what_to_post(advice),
        (None, _) if offer.rules == study.main.scenario.rules => {
            let limits = &study.depth.limits;
            let players = count(limits.label.players as u64, "player");
            let (advice, seating) = (full_table::advice(limits), full_table::seating(limits));
            format!("{advice} That is for {players}. {seating}")
        }
        (None, _) => "To get limits, describe your guests in a crowd file.".into(),
    }
}

/// The sentences that must be read beside the advice.
pub(super) fn cautions(study: RuleSetStudy) -> Vec<String> {
    let decision = &study.findings.decision;
    let (offer, mut cautions) = (decision.first(), Vec::new());
    let given = &study.game.scenarios[0].fast;
    if !plays_best(given) {
        let edge = percent(given.summary().house_edge.counted().to_f64());
        cautions.push(format!(
            "Edges are against best play. As given, with your strategy, it is {edge}."
        ));
    }
    if let Some((payoff, chairs, ante)) = offer.cut {
        let of_two = payoff.edge(2, ante).filter(|_| chairs > 2).map(|edge| percent(float(&edge)));
        let of_two = of_two.map_or(String::new(), |edge| format!(" With 2 players it is {edge}."));
        let ante = grouped(ante);
        cautions.push(format!("The edge is for {chairs} players at an ante of {ante}.{of_two}"));
    }
    if !decision.changes.is_empty() && !distance_from_usual(&offer.edge).is_zero() {
        let [least, most] = USUAL_EDGES;
        cautions.push(format!("No one change gives the usual edge of {least}% to {most}%."));
    }
    if let Some(advice) = offer.advice.as_ref().filter(|advice| advice.chosen().is_some()) {
        let troubles =
            grids::cases(advice).filter_map(|it| Some((grids::trouble(advice, it)?, it)));
        for alike in troubles.collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
            let cases: Vec<_> = alike.iter().map(|(_, it)| case_in_words(it.what_if())).collect();
            cautions.push(format!("The table {} if {}.", alike[0].0, alternatives(&cases)));
        }
        cautions.extend(crowd::cautions(advice));
    }
    cautions
}

/// Gives the second change, if there is one, and says why it comes second.
pub(super) fn alternative(Decision { given, changes, .. }: &Decision) -> Option<String> {
    let [first, second, ..] = &changes[..] else { return None };
    let change = house_rules::change(&second.rules, &given.rules);
    let edge = percent(float(&second.edge));
    let limits = second.advice.as_ref().zip(second.pair_to_post()).and_then(|(advice, pair)| {
        let (limits, profit) = (crowd::name(advice, pair), grids::profit(pair.profit_per_night())?);
        Some(format!("A short search suggests an ante of {limits}, for {profit} a night."))
    });
    let reason = if count_changed_keys(&first.rules) < count_changed_keys(&second.rules) {
        "It comes second because it is harder to deal."
    } else if first.edge < second.edge {
        "It comes second because it takes more from the players, which may drive guests away."
    } else {
        "Choose whichever your guests would like."
    };
    let lead = format!("You could instead play with {change}, for an edge of {edge}.");
    Some(paragraph([Some(lead), limits, Some(reason.into())]))
}

/// The crowd and the house that all the `studies` assume.
pub(super) fn assumed(studies: &[RuleSetStudy], options: &ReportOptions) -> String {
    let decisions = || studies.iter().map(|study| &study.findings.decision);
    let advice = decisions().find_map(|decision| decision.given.advice.as_ref());
    let purse = decisions().find_map(|decision| decision.lasting_purse);
    paragraph([
        advice.map(|advice| format!("For {}.", chairs_and_crowd(&advice.crowd))),
        Some(settings_in_force(&options.goals)),
        purse.map(|purse| format!("A purse of {} must last the night.", grouped(purse))),
        (studies.len() > 1).then(|| "Each game is judged as the only table on that bank.".into()),
    ])
}
