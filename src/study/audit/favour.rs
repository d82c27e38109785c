//! Which rolls a player would rather have, in each game.

use crate::scenario::AnyGame;

/// How good each roll is for the roller, for the `favour` test.
///
/// A roll's score is its chance of beating a fair roll, minus its chance of losing to one. The mean
/// score is 0. A player who keeps the better of two rolls shows each roll exactly `1 + score` times
/// as often as a fair die does, so the score is the best bet against that trick.
pub(super) struct Standings {
    pub faces: Vec<f64>,
    /// The scores of two dice at index `one * sides + other`, if the game ranks them together.
    pub pairs: Option<Vec<f64>>,
}

impl Standings {
    /// The face, from 0, that a player would least like to roll.
    pub(super) fn worst_face(&self) -> usize {
        (0..self.faces.len()).min_by(|&a, &b| self.faces[a].total_cmp(&self.faces[b])).unwrap_or(0)
    }

    /// The scores in `game` of a die with `sides` sides. On a die that the game does not rank, such
    /// as one for an opening roll, higher is better.
    pub(super) fn new(game: &AnyGame, sides: u8) -> Self {
        let by_height = Self { faces: standings(1..=sides), pairs: None };
        let pairs = (1..=sides).flat_map(|one| (1..=sides).map(move |other| [one, other]));
        match game {
            AnyGame::Hand(game) if sides == game.rules.showdown.sides => {
                let equities = pairs.map(|dice| game.starting_hand(dice).equity().to_f64());
                Self { pairs: Some(standings(equities)), ..by_height }
            }
            AnyGame::Craps(game) if sides == game.rules.die() => {
                let [win, lose] = [&game.rules.win, &game.rules.lose];
                let worth =
                    |total: u8| i8::from(win.contains(&total)) - i8::from(lose.contains(&total));
                if game.rules.lowest_roll() == 1 {
                    return Self { faces: standings((1..=sides).map(worth)), pairs: None };
                }
                let alone = |one: u8| (1..=sides).map(|other| worth(one + other)).sum::<i8>();
                Self {
                    faces: standings((1..=sides).map(alone)),
                    pairs: Some(standings(pairs.map(|[one, other]| worth(one + other)))),
                }
            }
            AnyGame::Hand(_) | AnyGame::Craps(_) => by_height,
        }
    }
}

/// The score of each of some equally likely rolls, given what each is worth.
fn standings<T: PartialOrd>(worths: impl Iterator<Item = T>) -> Vec<f64> {
    let worths: Vec<_> = worths.collect();
    let standing = |worth: &T| {
        let lead: i32 = worths.iter().map(|it| i32::from(worth > it) - i32::from(worth < it)).sum();
        f64::from(lead) / worths.len() as f64
    };
    worths.iter().map(standing).collect()
}
