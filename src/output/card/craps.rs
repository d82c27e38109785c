//! The sign and the player's card for Cretzer Craps.

use super::{Card, CardSection, TableDetails};
use crate::craps::{DiceKind, Rules, Solution, Start, TOTALS};
use crate::game::number::grouped;
use crate::game::{ANTE, AnteLimits, Cut, Net, Rounding, RuleSet, in_coins, usual_antes};
use crate::output::grid::TextGrid;
use crate::output::words::{alternatives, decimal, list, percent};
use crate::stats::float;

/// The player's card gives the chances at tables of up to this many.
const MAX_PLAYERS_LISTED: usize = 6;
const PLACES: [&str; MAX_PLAYERS_LISTED] = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/// The worked pot on the sign is for this many players, if the table seats them.
const EXAMPLE_PLAYERS: usize = 3;

pub(super) fn card(rules: &Rules, details: &TableDetails) -> Card {
    let limits = details.limits(rules.antes, rules.whole_coin_step(2..=details.chairs));
    let sign = vec![game(rules, details), rolls(rules), pot(rules, details), limits];
    Card {
        title: Rules::BOOK.title,
        ante: details.ante(rules.antes),
        sign,
        tuned: None,
        advice: vec![fairness(rules), chances(rules, details)],
    }
}

fn game(rules: &Rules, details: &TableDetails) -> CardSection {
    let (is_rolled, seats_more) = (rules.start == Start::RollOff, details.chairs > 2);
    let players = if seats_more { format!("From 2 to {}", details.chairs) } else { "Two".into() };
    let naming = match rules.antes.min < rules.antes.max {
        true => {
            " First each names an ante within the limits, and all stake the lowest that is named."
        }
        false => "",
    };
    let sentences = [
        Some(format!("{players} players each put the same ante into the pot.{naming}")),
        (!is_rolled).then(|| "The player in the first chair always goes first.".into()),
        is_rolled.then(|| {
            "Each game opens with a roll. Between two players, either rolls a six-sided die and the other calls low (1 to 3) or \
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
        (!totals.is_empty()).then(|| format!("On {}, {effect}.", alternatives(totals)))
    };
    let passes = rules.win.len() + rules.lose.len() < TOTALS.count();
    let sentences = [
        Some(dice.into()),
        on(&rules.win, "you take the pot at once"),
        on(&rules.lose, "you are out, and your ante stays in the pot"),
        passes.then(|| {
            "On any other number, the turn passes to the next player who is still in.".into()
        }),
        (!rules.lose.is_empty())
            .then(|| "The last player left takes the pot without rolling.".into()),
    ];
    CardSection::new("On your turn", sentences)
}

fn pot(rules: &Rules, details: &TableDetails) -> CardSection {
    const HEADING: &str = "What it pays";
    let Cut { rake, rounding, rake_cap, fee } = rules.cut;
    let rake = (rake.ten_thousandths > 0).then(|| match rounding {
        Rounding::None => format!("{rake} of the pot"),
        Rounding::Down => format!("{rake} of the pot, rounded down to a whole number"),
        Rounding::Up => format!("{rake} of the pot, rounded up to a whole number"),
        Rounding::Nearest => {
            format!("{rake} of the pot, rounded to the nearest whole number (a half goes up)")
        }
    });
    let rake = match rake_cap {
        0 => rake,
        cap => rake.map(|rake| format!("{rake}, but at most {}", grouped(cap))),
    };
    let kept = match (rake, grouped(fee)) {
        (None, _) if fee == 0 => {
            let all = "The winner gets the whole pot. The house keeps nothing.";
            return CardSection::new(HEADING, [all.to_owned()]);
        }
        (Some(rake), _) if fee == 0 => rake,
        (Some(rake), fee) => format!("{rake}, plus a fee of {fee}"),
        (None, fee) => format!("a fee of {fee} from each pot"),
    };
    let smallest_pot = 2 * rules.antes.min;
    let can_be_all = in_coins(rules.cut.of(smallest_pot).into()) == smallest_pot as f64;
    let sentences = [
        Some(format!("The house keeps {kept}. The winner gets the rest.")),
        can_be_all.then(|| "The house never keeps more than the pot.".into()),
        Some(worked_pot(rules, details)),
    ];
    CardSection::new(HEADING, sentences)
}

/// Works through one pot. Its ante is the lowest usual one from which both the house and the winner
/// get something, so that the example shows the cut at work.
fn worked_pot(rules: &Rules, details: &TableDetails) -> String {
    let players = details.chairs.min(EXAMPLE_PLAYERS) as u64;
    let split = |ante: u64| {
        let (pot, cut) = (ante * players, rules.cut.of(ante * players));
        [cut, pot as Net * ANTE - cut]
    };
    let AnteLimits { min, max } = rules.antes;
    let mut antes = [min].into_iter().chain(usual_antes().filter(|it| (min..=max).contains(it)));
    let ante = antes.find(|&ante| !split(ante).contains(&0)).unwrap_or(min);
    let [cut, paid] = split(ante).map(|part| decimal(in_coins(part.into()), 6));
    format!(
        "For example, {players} players who ante {} make a pot of {} {}. The house keeps {cut}, \
         and the winner is handed {paid}.",
        grouped(ante),
        grouped(ante * players),
        details.currency
    )
}

fn fairness(rules: &Rules) -> CardSection {
    let start = match rules.start {
        Start::RollOff => {
            "Every chair has the same chance, because the opening roll decides who starts."
        }
        Start::Fixed => "There is no opening roll, so your chance depends on your chair.",
    };
    let choice = "There is nothing to decide: no way of rolling changes your chances.";
    CardSection::new("Your chances", [choice, start].map(String::from))
}

/// Each place's chance to win, at each size of table.
fn chances(rules: &Rules, details: &TableDetails) -> CardSection {
    let wins = |players: usize| {
        let solution = Solution::new(rules, players);
        (0..players).map(|place| percent(float(&solution.win_rate(place)))).collect::<Vec<_>>()
    };
    let tables: Vec<_> = (2..=details.chairs.min(MAX_PLAYERS_LISTED)).map(wins).collect();
    let mut grid = TextGrid::of(&tables).right("Players", |wins| wins.len().to_string());
    for (at, place) in PLACES.into_iter().enumerate() {
        grid = grid.right(place, |wins| wins.get(at));
    }
    let in_words = |wins: &Vec<String>| {
        format!("With {} players, from first roller to last: {}.", wins.len(), list(wins))
    };
    CardSection {
        heading: "Once the order is known",
        key: Some("The share of games won, by your place in the order of rolling.".into()),
        grid: Some(grid.into()),
        grid_in_words: tables.iter().map(in_words).collect(),
        ..CardSection::default()
    }
}
