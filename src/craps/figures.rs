//! Turns the exact solution, and a tally of games if there is one, into figures.

use super::CrapsGame;
use super::odds::{ChairOdds, CrapsOdds, PlaceOdds};
use super::rules::Start;
use super::tally::Tally;
use crate::game::{Game, Sample, UNIT};
use crate::stats::{ExactMoments, Figure, Hits, Ratio};

pub(super) fn odds(game: &CrapsGame, played: Option<(&Tally, u64)>) -> CrapsOdds {
    let (tally, players) = (played.map(|(tally, _)| tally), game.players);
    let rate = |exact: Ratio, hits: &dyn Fn(&Tally) -> u64| {
        let sample = tally.map(|tally| Hits { hits: hits(tally), of: tally.games() });
        Figure::rate(Some(exact.into()), sample)
    };
    // Of two players, the second has just what the first has not.
    let mirrors = |seat: usize| players == 2 && seat == 1;
    let is_fixed = game.rules.start == Start::Fixed;
    let place = |place: usize| {
        let win_rate = rate(game.solution.win_rate(place), &|tally| tally.wins_by_place[place]);
        PlaceOdds {
            house_edge: win_rate.affine(&-game.prize(), &Ratio::ONE).unchecked(),
            fair_ante: win_rate.scaled(&players.into()).unchecked(),
            win_rate: win_rate.unchecked_if(mirrors(place)),
        }
    };
    let chair = |chair: usize| ChairOdds {
        start_rate: rate(game.start_rate(chair), &|tally| tally.starts_by_chair[chair])
            .unchecked_if(mirrors(chair) || (is_fixed && chair > 0)),
        win_rate: rate(game.chair_win_rate(chair), &|tally| tally.wins_by_chair[chair])
            .unchecked_if(mirrors(chair) || is_fixed),
    };
    let places: Vec<_> = (0..players).map(place).collect();
    let rakes = tally.map(Tally::kept);
    let rake = ExactMoments { mean: game.rules.rake.ratio().into(), variance: 0.0, reach: 0.0 };
    let rolls = tally.map(Tally::rolls);
    CrapsOdds {
        label: game.label(),
        sample: played.map(|(tally, seed)| Sample { size: tally.games(), seed }),
        first_mover_advantage: places[0]
            .win_rate
            .affine(&Ratio::ONE, &-game.fair_share())
            .unchecked(),
        places,
        chairs: (0..players).map(chair).collect(),
        start_is_rolled: !is_fixed,
        house_edge: Figure::mean(rake, rakes.as_ref(), UNIT * players as u64),
        rolls_per_game: Figure::mean(game.solution.rolls(), rolls.as_ref(), 1),
        last_standing_rate: rate(game.solution.last_standing_rate(), &|tally| tally.last_standing),
    }
}
