//! The sign and the player's card for Cretzer Craps.

use super::{Card, CardSection, TableDetails};
use crate::craps::{CrapsOdds, DiceKind, Rules, Start, TOTALS};
use crate::game::RuleSet;
use crate::output::words::{alternatives, percent};

pub(crate) fn card(rules: &Rules, odds: &CrapsOdds, details: &TableDetails) -> Card {
    let sign = vec![game(rules, details), rolls(rules), pot(rules), details.limits(rules.antes)];
    Card { title: Rules::BOOK.title, sign, advice: vec![chances(odds)] }
}

fn game(rules: &Rules, details: &TableDetails) -> CardSection {
    let (is_rolled, seats_more) = (rules.start == Start::RollOff, details.chairs > 2);
    let players = if seats_more { format!("From 2 to {}", details.chairs) } else { "Two".into() };
    let sentences = [
        Some(format!("{players} players each put the same ante into the pot.")),
        (!is_rolled).then(|| "The player in the first chair always goes first.".into()),
        is_rolled.then(|| {
            "Between two players, one rolls a six-sided die and the other calls low (1 to 3) or \
             high (4 to 6). The caller goes first if right, and the roller if not."
                .into()
        }),
        (is_rolled && seats_more).then(|| {
            "Among more, each rolls a six-sided die and the highest goes first. Those who tie for \
             highest roll again."
                .into()
        }),
        Some("Players then roll one at a time, clockwise.".into()),
    ];
    CardSection::new("How a game goes", sentences)
}

fn rolls(rules: &Rules) -> CardSection {
    let dice = match rules.dice {
        DiceKind::Roll12 => "Roll one 12-sided die (in chat, /roll 12). On a 1, roll again.",
        DiceKind::TwoSixes => "Roll two six-sided dice (in chat, /roll 6 twice) and add them up.",
    };
    let on = |totals: &[u8], effect: &str| {
        let totals: Vec<_> = totals.iter().map(u8::to_string).collect();
        (!totals.is_empty()).then(|| format!("On {}, {effect}.", alternatives(&totals)))
    };
    let passes = rules.win.len() + rules.lose.len() < TOTALS.count();
    let sentences = [
        Some(dice.into()),
        on(&rules.win, "you take the pot at once"),
        on(&rules.lose, "you are out, and your ante stays in the pot"),
        passes.then(|| "On any other number, the turn passes on.".into()),
        (!rules.lose.is_empty())
            .then(|| "The last player left takes the pot without rolling.".into()),
    ];
    CardSection::new("On your turn", sentences)
}

fn pot(rules: &Rules) -> CardSection {
    let share = match rules.rake.ten_thousandths {
        0 => "The winner gets the whole pot. The house keeps nothing.".into(),
        _ => format!("The house keeps {} of the pot, and the winner gets the rest.", rules.rake),
    };
    CardSection::new("What it pays", [share])
}

fn chances(odds: &CrapsOdds) -> CardSection {
    let players = odds.places.len();
    let wins = |place: usize| percent(odds.places[place].win_rate.counted().to_f64());
    let sentences = [
        "There is nothing to decide: no way of rolling changes your chances.".into(),
        format!(
            "With {players} players, whoever goes first wins {} of games, and whoever goes last {}.",
            wins(0),
            wins(players - 1)
        ),
    ];
    CardSection::new("Your chances", sentences)
}
