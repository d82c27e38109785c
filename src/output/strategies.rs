//! Sentences that several jobs share, about players who do not play best and about wagers on which
//! best play beats the house.

use super::words::{list, percent};
use crate::game::{Label, PlayerAdvantage};
use crate::stats::{Ratio, float};

/// The house edge against best play, if the figures are for some other strategy.
fn best_play_edge(label: &Label) -> Option<&Ratio> {
    label.skill.as_ref().filter(|skill| !skill.is_best).map(|skill| &skill.best_play_edge)
}

/// Gives the edge against best play, if the figures are for some other strategy.
pub(super) fn against_best_play(label: &Label) -> Option<String> {
    let edge = percent(float(best_play_edge(label)?));
    Some(format!("Against best play the edge is {edge}."))
}

/// Explains why no limits are advised for rules that players can beat.
pub(crate) fn no_limits(beaten: PlayerAdvantage) -> String {
    let (why, edge) = match beaten {
        PlayerAdvantage::ByBestPlay(edge) => ("best play beats these rules", edge),
        PlayerAdvantage::OnSideBet(edge) => ("the house loses on the side bet", edge),
    };
    format!("No limits are safe, because {why}: the edge is {}.", percent(edge))
}

/// Warns of a game that can be beaten, of wagers that lose money, and of strategies that always
/// fold.
pub(crate) fn warnings(label: &Label) -> Vec<String> {
    let Some(skill) = &label.skill else { return Vec::new() };
    let mut warnings = Vec::new();
    if let Some(edge) = best_play_edge(label).filter(|&edge| *edge < Ratio::ZERO) {
        warnings.push(format!(
            "This game can be beaten: against best play the house edge is {}. These figures hold \
             only while the players keep making mistakes.",
            percent(float(edge))
        ));
    }
    // Without a side bet, a losing wager would only repeat that warning.
    if warnings.is_empty() || skill.side_bet.is_some() {
        warnings
            .extend(skill.losing_wagers().iter().map(|it| format!("The house {}", loses_on(it))));
    }
    warnings.extend(folds_all(&skill.always_folding));
    warnings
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
