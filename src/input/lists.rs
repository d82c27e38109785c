//! Parses lists and ranges of values, as `--vary` takes them. Only the command line uses this
//! module.
//!
//! Commas separate the values, but a person may also have typed one to group thousands. A list that
//! shows signs of that is refused: see [`check_spelling`] and [`check_order`].

use crate::error::{Error, Result, quoted, refuse};
use crate::game::key_name;
use crate::game::number::{GROUP_LENGTH, ODDS_SEPARATORS, is_grouped_in_thousands, parse_amount};
use crate::game::range::add_values;
use crate::hand::ThresholdKind;
use crate::scenario::Rules;
use crate::study::sweep::{STRATEGY, VariedKey};

/// Where a list came from, which decides whether its commas can be trusted to separate values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Commas {
    /// A person typed the list, and may have meant some commas to group thousands.
    Typed,
    /// The list is from a `run.toml`, which was written from values that were already separate.
    Recorded,
}

/// Parses `--vary KEY=A,B,C`, in which any value may be a range such as `1..3` or `5..50..5`.
pub(crate) fn parse_axis(text: &str, commas: Commas) -> Result<VariedKey> {
    let (key, list) = key_and_value(text)?;
    if key_name(&key) == STRATEGY {
        return Ok(VariedKey { key, values: parse_strategies(list)? });
    }
    let is_value =
        |value: &str| Rules::published().into_iter().any(|rules| rules.with(&key, value).is_ok());
    let items = split_list(list, commas, is_value)?;
    let items: Vec<_> = items.iter().map(String::as_str).collect();
    if commas == Commas::Typed {
        check_spelling(&items, is_value)?;
        check_order(&items, is_value)?;
    }

    let mut values = Vec::new();
    for item in items.iter().map(|item| item.trim()) {
        if item.is_empty() {
            refuse!("a value is missing from the list");
        }
        let item = unquoted(item)?;
        // A list in brackets is one value, even if it holds a range.
        if item.starts_with('[') {
            values.push(item);
        } else {
            add_values(&item, &mut values)?;
        }
    }
    Ok(VariedKey { key, values })
}

/// Parses a list of strategies, in which a threshold may be a range such as `sum:2..12`.
fn parse_strategies(list: &str) -> Result<Vec<String>> {
    let mut values = Vec::new();
    for item in list.split(',').map(unquoted) {
        let item = item?;
        let is_family =
            |name: &str| ThresholdKind::ALL.iter().any(|it| it.name() == key_name(name));
        // The range may follow `S; raise`.
        let family = item.rsplit_once(':').filter(|(start, _)| start.split(' ').any(is_family));
        if let Some((start, levels)) = family {
            let earlier = values.len();
            add_values(levels, &mut values)?;
            for level in &mut values[earlier..] {
                *level = format!("{start}:{level}");
            }
        } else if item.is_empty() {
            refuse!("a value is missing from the list");
        } else {
            values.push(item);
        }
    }
    Ok(values)
}

/// Parses a list of odds, as `--vary` does for a key that takes odds.
pub(crate) fn parse_odds_list(list: &str, commas: Commas) -> Result<Vec<String>> {
    Ok(parse_axis(&format!("pays.five-aces={list}"), commas)?.values)
}

/// Splits `list` at each comma that is outside square brackets.
///
/// The comma in odds such as `1,000 to 1` is kept, since those can be read in only one way.
/// `1,500 to 1` can be read in two, so it is refused if it was typed, and kept whole if it was
/// recorded.
fn split_list(list: &str, commas: Commas, is_value: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let mut depth = 0i32;
    let splits_here = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    };
    let mut items: Vec<String> = Vec::new();
    for item in list.split(splits_here) {
        let lowered = item.to_ascii_lowercase();
        let is_odds = ODDS_SEPARATORS.iter().any(|separator| lowered.contains(separator));
        let starts_odds = |head: &&mut String| {
            head.trim().parse::<u16>().is_ok()
                && may_group(head, item)
                && is_value(&format!("{head},{item}"))
        };
        match items.last_mut().filter(|head| is_odds && starts_odds(head)) {
            Some(_) if commas == Commas::Typed && !item.starts_with('0') => {
                return Err(grouped_thousands_error(list));
            }
            Some(head) => head.extend([",", item]),
            None => items.push(item.into()),
        }
    }
    Ok(items)
}

/// Splits `KEY=VALUE` at its first equals sign.
pub(super) fn key_and_value(text: &str) -> Result<(String, &str)> {
    match text.split_once('=') {
        Some((key, value)) if !key.trim().is_empty() => Ok((key.trim().into(), value.trim())),
        _ => refuse!("expected KEY=VALUE, such as ties=dealer"),
    }
}

/// Removes the quotes from around `value`, if it has any.
pub(super) fn unquoted(value: &str) -> Result<String> {
    let value = value.trim();
    match ['"', '\''].into_iter().find(|&quote| value.starts_with(quote)) {
        Some(quote) => value[1..]
            .strip_suffix(quote)
            .map(Into::into)
            .ok_or_else(|| Error::input("unclosed quote")),
        None => Ok(value.into()),
    }
}

/// Whether the comma between the items `before` and `after` stands where a thousands separator
/// could.
pub(super) fn may_group(before: &str, after: &str) -> bool {
    let head = before.rsplit(' ').next().unwrap_or_default();
    let group = after.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    head.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
        && is_grouped_in_thousands(&format!("{head},{group}"), |c| c == ',')
}

pub(super) fn grouped_thousands_error(list: &str) -> Error {
    Error::input(format!(
        "{} is ambiguous: it seems to group thousands, but commas part the values here. Write \
         thousands as 1500 or 1.5k, or put a space after every comma",
        quoted(list)
    ))
}

/// Refuses `items` whose spelling suggests grouped thousands: an item such as `000`, or a comma
/// with no space after it in a list whose other values are spaced. `is_value` says whether the list
/// could hold a given number.
pub(super) fn check_spelling(items: &[&str], is_value: impl Fn(&str) -> bool) -> Result<()> {
    let is_group = |item: &&str| {
        let digits = item.bytes().take_while(u8::is_ascii_digit).count();
        digits == GROUP_LENGTH && item.starts_with('0')
    };
    let is_spaced = |item: &&str| item.starts_with(' ') || is_several_numbers(item);
    let is_joinable = |pair: &[&str]| joined_value(pair[0], pair[1], &is_value).is_some();
    if items.iter().any(is_group)
        || (items.iter().any(is_spaced) && items.windows(2).any(is_joinable))
    {
        return Err(grouped_thousands_error(&items.join(",")));
    }
    Ok(())
}

/// Refuses a list of alternatives whose order suggests grouped thousands. People list each
/// alternative once, and in order. So `1,500,2,500` and `500,1,250` are refused, and `50,100,200`
/// is not.
pub(super) fn check_order(items: &[&str], is_value: impl Fn(&str) -> bool) -> Result<()> {
    let (mut regrouped, mut heads, mut repeats) = (Vec::new(), Vec::new(), false);
    let mut rest = items;
    while let [item, others @ ..] = rest {
        // A list of hundreds, such as `300,100,200`, may be in any order.
        let next = others.first().filter(|_| item.trim().len() < GROUP_LENGTH);
        match next.and_then(|next| Some((next, joined_value(item, next, &is_value)?))) {
            Some((group, whole)) => {
                repeats |= items.iter().filter(|it| it.trim() == group.trim()).count() > 1;
                heads.push(item.trim().len());
                regrouped.push(whole);
                rest = &others[1..];
            }
            None => {
                regrouped.push((*item).to_owned());
                rest = others;
            }
        }
    }
    // One two-digit value that is out of order, as in `100,50,200`, is too little evidence.
    let is_enough_evidence = !matches!(heads[..], [] | [2]);
    if repeats || (is_enough_evidence && !is_in_order(items) && is_in_order(&regrouped)) {
        return Err(grouped_thousands_error(&items.join(",")));
    }
    Ok(())
}

/// Returns the single value that `before` and `after` would make if the comma between them grouped
/// thousands, provided that `is_value` accepts it.
fn joined_value(before: &str, after: &str, is_value: impl Fn(&str) -> bool) -> Option<String> {
    let head = before.rsplit(' ').next().unwrap_or_default();
    let whole = format!("{head}{}", after.split(' ').next().unwrap_or_default());
    (may_group(before, after) && is_value(&whole)).then_some(whole)
}

fn is_several_numbers(item: &str) -> bool {
    item.split_whitespace().filter(|word| word.parse::<u64>().is_ok()).count() > 1
        && !item.contains(|c: char| !c.is_ascii_digit() && c != ' ')
}

/// Whether the plain numbers among `items` strictly rise or strictly fall.
fn is_in_order(items: &[impl AsRef<str>]) -> bool {
    let numbers: Vec<_> = items.iter().flat_map(|item| parse_amount(item.as_ref())).collect();
    numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str, commas: Commas) -> Result<String> {
        Ok(parse_axis(text, commas)?.values.join("|"))
    }

    #[test]
    fn a_list_that_shows_grouped_thousands_is_refused() {
        for text in [
            "pays.five-aces=1,500,2,500",
            "pays.five-aces=500,1,500",
            "pays.five-aces=500,1,250",
            "pays.five-aces=2k,2,500,3k",
            "pays.five-aces=1,250,2,750",
            "pays.five-aces=2,500,1,250,800",
            "pays.five-aces=50, 1,500",
            "pays.five-aces=500,1,000",
            "pays.five-aces=1,000..1002",
            "pays.five-aces=1..2,000",
            "pays.five-aces=3:2,1,500 to 1",
            "max_ante=12,500,17,250",
            "max_ante=1...3",
        ] {
            let error = values(text, Commas::Typed).expect_err(text);
            assert!(error.to_string().contains("ambiguous"), "{text}: {error}");
        }
    }

    #[test]
    fn any_other_list_is_split_at_its_commas() {
        for (text, expected) in [
            ("pays.five-aces=50,100,200", "50|100|200"),
            ("pays.five-aces=1,500", "1|500"),
            ("pays.five-aces=1,2,5,100,500", "1|2|5|100|500"),
            ("pays.five-aces=1, 500, 2, 500", "1|500|2|500"),
            ("pays.five-aces=100 to 1,500 to 1,1,000 to 1", "100 to 1|500 to 1|1,000 to 1"),
            ("max_ante=100,50,200", "100|50|200"),
            ("max_ante=300,100,200", "300|100|200"),
            ("players=2,100", "2|100"),
            ("rake=0..2%,2.500%", "0%|1%|2%|2.500%"),
            ("strategy=always,sum:4..8..2,../a.csv", "always|sum:4|sum:6|sum:8|../a.csv"),
            ("lose=[2..4],[12]", "[2..4]|[12]"),
        ] {
            assert_eq!(values(text, Commas::Typed).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_recorded_list_keeps_the_values_that_it_was_written_from() {
        let recorded = values("pays.five-aces=1,500,2,500,2,500:1", Commas::Recorded);
        assert_eq!(recorded.as_deref(), Ok("1|500|2|500|2,500:1"));
    }
}
