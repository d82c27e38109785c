//! Rules of thumb, as one would say them to a player.

use crate::output::words::{alternatives, percent};
use crate::study::tune::{Condition, Rule, RuleOfThumb, When};

pub(super) fn in_words(Rule { play, raise, sides }: &Rule) -> String {
    let any = |conditions: &[Condition]| {
        alternatives(&conditions.iter().map(|&it| clause(it, *sides)).collect::<Vec<_>>())
    };
    let raising = match raise {
        When::Always => return "Always raise.".into(),
        When::Never => None,
        When::AnyOf(conditions) => Some(format!("Raise if {}.", any(conditions))),
    };
    match (raising, play) {
        (None, When::Always) => "Never fold.".into(),
        (None, When::Never) => "Always fold.".into(),
        (None, When::AnyOf(play)) => format!("Play if {}. Fold the rest.", any(play)),
        (Some(raising), When::Always) => format!("{raising} Play the rest, and never fold."),
        (Some(raising), When::Never) => format!("{raising} Fold the rest."),
        (Some(raising), When::AnyOf(play)) => {
            format!("{raising} Otherwise play if {}. Fold the rest.", any(play))
        }
    }
}

/// The rule, and what it costs.
pub(super) fn advice(thumb: &RuleOfThumb) -> String {
    let score = thumb.score();
    let never_raises = score.raise_rate().is_some() && thumb.rule.raise == When::Never;
    let cost = match score.cost().0.is_zero() {
        true => "No way of playing does better.".into(),
        false => format!(
            "On average this costs {} of the ante more than best play.",
            percent(score.cost().to_f64())
        ),
    };
    format!("{}{} {cost}", in_words(&thumb.rule), if never_raises { " Never raise." } else { "" })
}

fn clause(condition: Condition, sides: u8) -> String {
    let from =
        |least, top| if least == top { format!("{top}") } else { format!("at least {least}") };
    match condition {
        Condition::SumFrom(least) => format!("your dice add up to {}", from(least, 2 * sides)),
        Condition::HighFrom(least) => format!("either die is {}", from(least, sides)),
        Condition::LowFrom(least) => format!("both dice are {}", from(least, sides)),
        Condition::GapUpTo(most) => format!("your dice are at most {most} apart"),
        Condition::Pair => "you have a pair".into(),
    }
}
