//! Sentences that several jobs share, about players who do not play best and about wagers on which
//! best play beats the house.

use super::words::{list, percent};
use crate::game::{Label, PlayerAdvantage, Skill};
use crate::stats::{Ratio, float};

/// The house edge against best play, if the figures are for some other strategy.
fn best_play_edge(label: &Label) -> Option<&Ratio> {
    label.skill.as_ref().filter(|skill| !skill.is_best).map(|skill| &skill.best_play_edge)
}

/// Gives the edge against best play, if the figures are for some other strategy.
pub(super) fn against_best_play(label: &Label) -> Option<String> {
    best_play_edge(label).map(|edge| match float(edge) {
        0.0 => "Against best play the edge is exactly 0.".into(),
        edge => format!("Against best play the edge is {}.", percent(edge)),
    })
}

/// Explains why no limits are advised for rules that players can beat.
pub(crate) fn no_limits(beaten: PlayerAdvantage) -> String {
    match beaten {
        PlayerAdvantage::ByBestPlay(edge) => format!(
            "No limits are safe, because best play beats these rules: against it the house edge is {}.",
            percent(edge)
        ),
        PlayerAdvantage::OnSideBet(edge) => format!(
            "No limits are safe, because the house loses on the side bet, which any player may \
             make: its edge is {}. Lower its prizes.",
            percent(edge)
        ),
    }
}

/// Warns of a game that can be beaten, of wagers that lose money, and of strategies that always
/// fold.
pub(crate) fn warnings(label: &Label) -> Vec<String> {
    let beatable = best_play_edge(label).filter(|&edge| *edge < Ratio::ZERO).map(|edge| {
        format!(
            "This game can be beaten: against best play the house edge is {}. These figures hold \
             only while the players keep making mistakes.",
            percent(float(edge))
        )
    });
    let Some(skill) = &label.skill else { return Vec::new() };
    // Without a side bet, the warning of a losing wager would only repeat `beatable`.
    let losing = losing_wagers(skill).filter(|_| beatable.is_none() || skill.side_bet.is_some());
    let losing: Vec<_> = losing.collect();
    beatable.into_iter().chain(losing).chain(folds_all(&skill.always_folding)).collect()
}

pub(super) fn losing_wagers(skill: &Skill) -> impl Iterator<Item = String> {
    skill.losing_wagers().into_iter().map(|wager| format!("The house {}", loses_on(&wager)))
}

/// Completes "The house ...", given a losing wager's name and edge.
pub(super) fn loses_on((wager, edge): &(&str, Ratio)) -> String {
    format!("loses on the {wager}: against best play its edge is {}.", percent(float(edge)))
}

/// Warns that the named `strategies` fold every hand. Returns `None` if the list is empty.
pub(super) fn folds_all(strategies: &[String]) -> Option<String> {
    let verb = if strategies.len() == 1 { "folds" } else { "fold" };
    (!strategies.is_empty())
        .then(|| format!("{} {verb} every hand, which loses every ante.", list(strategies)))
}
