//! What is said of strategies that are not the best.

use crate::game::{Label, Skill};
use crate::output::words::{list, percent};
use crate::stats::{Ratio, float};

/// Best play's edge, if the figures are for some other strategy.
fn best_play_edge(label: &Label) -> Option<&Ratio> {
    label.skill.as_ref().filter(|skill| !skill.is_best).map(|skill| &skill.best_play_edge)
}

pub(super) fn against_best_play(label: &Label) -> Option<String> {
    best_play_edge(label).map(|edge| match float(edge) {
        0.0 => "Against best play the edge is exactly 0.".into(),
        edge => format!("Against best play the edge is {}.", percent(edge)),
    })
}

pub(crate) fn warnings(label: &Label) -> Vec<String> {
    let beatable = best_play_edge(label).filter(|&edge| *edge < Ratio::ZERO).map(|edge| {
        format!(
            "This game can be beaten: against best play the house edge is {}. These figures hold \
             only while the players keep making mistakes.",
            percent(float(edge))
        )
    });
    let folding =
        label.skill.as_ref().and_then(|Skill { always_folding, .. }| folds_all(always_folding));
    beatable.into_iter().chain(folding).collect()
}

/// Takes the names of the strategies that do.
pub(super) fn folds_all(strategies: &[String]) -> Option<String> {
    let verb = if strategies.len() == 1 { "folds" } else { "fold" };
    (!strategies.is_empty())
        .then(|| format!("{} {verb} every hand, which loses every ante.", list(strategies)))
}
