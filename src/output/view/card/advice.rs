//! The player's card of Common Man's Hand: a rule to remember, and the chart.

use std::cmp::Ordering;

use crate::hand::{Action, HandOdds};
use crate::output::card::{Inset, Section};
use crate::output::view::{thumb, tune};
use crate::output::words::{list, percent};
use crate::stats::{Ratio, float};
use crate::study::tune::Tuning;

pub(super) fn sections(tuning: &Tuning) -> Vec<Section> {
    let rule = Section::new("Rule of thumb", [thumb::advice(tuning.best_rule_of_thumb())]);
    let key = format!("Find one die at the top and the other at the side: {}.", tune::key(tuning));
    let chart = Inset { key: Some(key), grid: tune::chart(tuning), in_words: exceptions(tuning) };
    let chart = Section { heading: "Best play", sentences: Vec::new(), inset: Some(chart) };
    vec![rule, prospects(&tuning.table), chart]
}

/// The chart, as the hands on which it parts from the rule of thumb.
fn exceptions(tuning: &Tuning) -> Vec<String> {
    let mut mistakes = tuning.mistakes(tuning.best_rule_of_thumb().score());
    mistakes.sort_by_key(|it| (it.hand.high(), it.hand.low()));
    let sentence = |action: Action| {
        let hands = mistakes.iter().filter(|it| it.hand.best_action() == action);
        let hands: Vec<_> = hands.map(|it| it.hand.to_string()).collect();
        (!hands.is_empty())
            .then(|| format!("Whatever the rule of thumb says, {action} with {}.", list(&hands)))
    };
    Action::ALL.into_iter().filter_map(sentence).collect()
}

fn prospects(odds: &HandOdds) -> Section {
    let side_bet = match odds.side_bet {
        0 if odds.side.is_some() => " and no side bet",
        0 => "",
        _ => ", and counting the side bet",
    };
    let round = on_average(&odds.house_edge.counted().0, "your ante each round");
    let side = odds.side.as_ref().map(|side| {
        let result = on_average(&side.returns.house_edge(), "what you put on it");
        format!("On the side bet alone, {result}.")
    });
    Section::new("What to expect", [Some(format!("With best play{side_bet}, {round}.")), side])
}

fn on_average(house_edge: &Ratio, stake: &str) -> String {
    let share = percent(float(house_edge).abs());
    match house_edge.cmp(&Ratio::ZERO) {
        Ordering::Greater => format!("on average you lose {share} of {stake}"),
        Ordering::Equal => "on average you break even".into(),
        Ordering::Less => format!("on average you gain {share} of {stake}"),
    }
}
