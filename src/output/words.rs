//! Formats numbers and lists for people: percentages, "1 in N", plurals, and the line that names
//! the game and its rules.

use crate::error::without_folders;
use crate::game::number::grouped;
use crate::game::{KeyHelp, Label};
use crate::input::with_chart_paths;
use crate::scenario::Rules;
use crate::stats::{Fraction, Seat};

/// The power of ten of a number's first digit.
pub(super) fn magnitude(value: f64) -> i32 {
    libm::log10(value.abs()).floor() as i32
}

/// Formats `value` with exactly `decimals` decimals and grouped thousands. A value that rounds to
/// zero gets no minus sign.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, rest) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let sign = if value < 0.0 && digits.contains(|c| ('1'..='9').contains(&c)) { "-" } else { "" };
    format!("{sign}{}{rest}", whole.parse::<u128>().map_or(whole.into(), grouped))
}

/// Formats `value` with up to `max_decimals` decimals, dropping trailing zeros.
pub(crate) fn decimal(value: f64, max_decimals: usize) -> String {
    let text = fixed(value, max_decimals);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// Puts a `+` before a formatted number if it is above zero.
pub(crate) fn signed(text: String) -> String {
    let is_positive = !text.starts_with('-') && text.contains(|c| ('1'..='9').contains(&c));
    if is_positive { format!("+{text}") } else { text }
}

/// Formats `share` as a percentage. It has two decimals, unless those would round a small chance to
/// 0% or a large one to 100%.
pub(crate) fn percent(share: f64) -> String {
    let points = share * 100.0;
    match points.abs() {
        0.0 => "0%".into(),
        100.0 => format!("{points}%"),
        ..1e-6 => if share > 0.0 { "<0.000001%" } else { ">-0.000001%" }.into(),
        ..0.1 => format!("{}%", fixed(points, (1 - magnitude(points)) as usize)),
        _ if (99.995..100.0).contains(&points) => ">99.99%".into(),
        _ => format!("{}%", fixed(points, 2)),
    }
}

/// Formats a share that the user chose, without padding: `1%` or `99.5%`.
pub(crate) fn round_percent(share: f64) -> String {
    format!("{}%", decimal(share * 100.0, 7))
}

/// Formats `chance` as "1 in N". The result is empty if the chance is zero or nearly certain.
pub(crate) fn one_in(chance: f64) -> String {
    let odds = 1.0 / chance;
    match odds {
        _ if chance <= 0.0 || odds < 1.05 => String::new(),
        ..10.0 => format!("1 in {}", decimal(odds, 1)),
        ..1e12 => {
            let step = 10u64.pow((magnitude(odds) - 2).max(0) as u32) as f64;
            format!("1 in {}", fixed((odds / step).round() * step, 0))
        }
        _ => format!("1 in {odds:.0e}"),
    }
}

/// Formats `chance` as a percentage, followed by its "1 in N" if it has one.
pub(crate) fn chance(chance: f64) -> String {
    match one_in(chance) {
        // A chance this small is only known to be tiny, so "1 in N" would claim too much.
        odds if odds.is_empty() || chance <= f64::EPSILON => percent(chance),
        odds => format!("{} ({odds})", percent(chance)),
    }
}

/// Formats `fraction`, unless it is a whole number or too long to mean anything to a reader.
pub(crate) fn short_fraction(fraction: &Fraction) -> Option<String> {
    (*fraction.0.denominator() < 1_000_000u32.into() && !fraction.0.is_int())
        .then(|| fraction.to_string())
}

/// Formats a prize that is stored in hundredths: `1.5` or `1,000`.
pub(crate) fn prize(hundredths: u32) -> String {
    decimal(f64::from(hundredths) / 100.0, 2)
}

/// Formats a prize that is stored in hundredths as odds: `1.5 to 1`.
pub(crate) fn to_one(hundredths: u32) -> String {
    format!("{} to 1", prize(hundredths))
}

/// Formats `amount` with its unit: `1 coin` or `-3.8 coins`.
pub(crate) fn coins(amount: f64) -> String {
    format!("{} coin{}", decimal(amount, 6), if amount.abs() == 1.0 { "" } else { "s" })
}

/// Formats `number` with `noun`, in the plural if need be: `1 player` or `7 players`.
pub(crate) fn count(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Joins `items` as `a, b and c`.
pub(crate) fn list(items: &[String]) -> String {
    series(items, "and")
}

/// Joins `items` as `a, b or c`.
pub(crate) fn alternatives(items: &[impl ToString]) -> String {
    series(&items.iter().map(ToString::to_string).collect::<Vec<_>>(), "or")
}

/// Lists the first `most` of `names`, and counts the rest.
pub(crate) fn first_few(names: &[impl ToString], most: usize) -> String {
    let mut items: Vec<_> = names.iter().take(most).map(ToString::to_string).collect();
    if names.len() > most {
        items.push(format!("{} more", grouped((names.len() - most) as u64)));
    }
    list(&items)
}

/// Joins those of `sentences` that are there into a paragraph.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn series(items: &[String], join: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {join} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Returns the list of changed rules, or "as published" if it is empty.
pub(crate) fn rules_used(changes: &str) -> &str {
    if changes.is_empty() { "as published" } else { changes }
}

/// Lists the changed rules that hold throughout a search, leaving out the keys that it varies.
pub(crate) fn other_rules(rules: &Rules, is_varied: impl Fn(&str) -> bool) -> String {
    let mut others = rules.keys();
    others.retain(|key| !key.is_default && !is_varied(key.name));
    rules_used(&as_settings(&others)).into()
}

/// Writes `keys` as `ties=dealer play_wager=2`.
pub(crate) fn as_settings(keys: &[KeyHelp]) -> String {
    keys.iter().map(|key| format!("{}={}", key.name, key.value)).collect::<Vec<_>>().join(" ")
}

/// Names the strategy of `seat`. People share this text, so a chart's path is cut to its file name.
pub(crate) fn strategy(label: &Label, seat: Seat) -> String {
    let shareable = |name: &String| with_chart_paths(name, |path| without_folders(path));
    label.strategy_as(seat, shareable)
}

/// The line that names the game, players, strategy and rules that a result holds for.
pub(crate) fn conditions(label: &Label) -> String {
    let strategy = match strategy(label, Seat::Table) {
        none if none.is_empty() => none,
        strategy => format!(", strategy {strategy}"),
    };
    let ante = label.ante.map_or(String::new(), |ante| format!(" at an ante of {}", grouped(ante)));
    let (title, players) = (label.book.title, count(label.players as u64, "player"));
    format!("{title}, {players}{ante}{strategy}. Rules: {}.", rules_used(&label.rules))
}

/// The line that names a game and its rules alone.
pub(crate) fn game_and_rules(rules: &Rules) -> String {
    format!("{}. Rules: {}.", rules.book().title, rules_used(&rules.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_never_rounded_to_impossible_or_certain() {
        let shown =
            [0.0, 0.027_495, -0.0038, 0.000_035_4, 1e-30, 0.999_999, 1.0, 12.5].map(percent);
        assert_eq!(
            shown,
            ["0%", "2.75%", "-0.38%", "0.0035%", "<0.000001%", ">99.99%", "100%", "1,250.00%"]
        );
    }

    #[test]
    fn one_in_n_keeps_three_digits() {
        assert_eq!(
            [0.5, 0.3, 0.013_75, 3.536e-5, 1e-20, 0.0, 1.0].map(one_in),
            ["1 in 2", "1 in 3.3", "1 in 73", "1 in 28,300", "1 in 1e20", "", ""]
        );
    }
}
