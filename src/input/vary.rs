//! A key and a list of its values, as `--vary` takes them.

use super::ambiguity::{point_warning, reading};
use super::flags::{key_and_value, unquoted};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{grouped, is_grouped_in_threes, parse_count};
use crate::study::sweep::{Axis, MAX_RULE_SETS};

pub(crate) struct Varied {
    pub axis: Axis,
    /// Each names another way to read the list.
    pub warnings: Vec<String>,
}

impl Varied {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let (key, list) = key_and_value(text)?;
        let mut depth = 0i32;
        let splits_here = |c: char| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            c == ',' && depth == 0
        };
        // In `1,000 to 1` the comma groups thousands. Between plain numbers it parts them.
        let is_odds = |item: &str| item.contains([':', '/']) || has_word(item, ["to", "for"]);
        let items = join_thousands(&key, list.split(splits_here), is_odds);

        let mut values = Vec::new();
        for item in items.iter().map(|item| item.trim()) {
            if item.is_empty() {
                refuse!("a value is missing from the list");
            }
            let first = item.split_once("..").map_or(item, |(first, _)| first);
            if first.len() == 3 && first.starts_with('0') && is_digits(first) {
                refuse!(
                    "{} is ambiguous: commas separate values here, so write thousands as 1000 or 1_000",
                    quoted(list)
                );
            }
            match item.split_once("..") {
                Some(ends) => values.extend(range(item, ends, values.len())?),
                None => values.push(unquoted(item)?),
            }
        }
        let point = items.iter().find_map(|item| point_warning(&key, &unquoted(item).ok()?));
        let warnings = comma_warning(&key, &items).into_iter().chain(point).collect();
        Ok(Self { axis: Axis { key, values }, warnings })
    }

    /// A list of odds, which is read as for any key that takes them.
    pub(crate) fn parse_odds(list: &str) -> Result<Self> {
        const KEY: &str = "pays.five-aces";
        let Self { axis, warnings } = Self::parse(&format!("{KEY}={list}"))?;
        let without_key = |warning: String| warning.replacen(&format!("{KEY}: "), "", 1);
        Ok(Self { axis, warnings: warnings.into_iter().map(without_key).collect() })
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn has_word(text: &str, words: [&str; 2]) -> bool {
    words.iter().any(|word| text.to_ascii_lowercase().contains(word))
}

/// Puts back each comma that could group thousands, where the item after it `may_join` and the
/// key takes the result.
fn join_thousands<'a>(
    key: &str,
    items: impl Iterator<Item = &'a str>,
    may_join: impl Fn(&str) -> bool,
) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for item in items {
        let group = item.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let joins = |last: &str| {
            is_digits(&last.replace(',', ""))
                && is_grouped_in_threes(&format!("{last},{group}"))
                && reading(key, &format!("{last},{item}")).is_some()
        };
        match joined.last_mut() {
            Some(last) if may_join(item) && joins(last.trim_start()) => last.extend([",", item]),
            _ => joined.push(item.into()),
        }
    }
    joined
}

fn comma_warning(key: &str, items: &[String]) -> Option<String> {
    let joined = join_thousands(key, items.iter().map(String::as_str), |_| true);
    (joined.len() < items.len()).then(|| {
        let other: Vec<_> = joined.iter().map(|item| item.trim().replace(',', "")).collect();
        format!(
            "{key}: {} is read as {} values, since commas separate them. If some group thousands, \
             write {}; if none do, put a space after each.",
            quoted(&items.join(",")),
            items.len(),
            quoted(&other.join(","))
        )
    })
}

/// The values of `1..3`, `1%..5%` or `d6..d12`, which are to follow so many `earlier` ones.
fn range(item: &str, (first, last): (&str, &str), earlier: usize) -> Result<Vec<String>> {
    let end = |text: &str| {
        let text = text.trim();
        let (number, unit) = text.strip_suffix('%').map_or((text, ""), |number| (number, "%"));
        let number = parse_count(number.strip_prefix(['d', 'D']).unwrap_or(number), 0..=u64::MAX);
        number.map(|number| (number, unit)).map_err(|_| {
            Error::input(
                "a range takes whole numbers or whole percents, such as 1..3 or 1%..5%; \
                 list other values as A,B,C",
            )
        })
    };
    let ((first, first_unit), (last, unit)) = (end(first)?, end(last)?);
    if first_unit != unit && (first != 0 || unit.is_empty()) {
        refuse!("{} is ambiguous: give both ends a % sign, or neither", quoted(item));
    }
    if first > last {
        refuse!("the range {} runs backwards", quoted(item));
    }
    if (last - first).saturating_add(earlier as u64) >= MAX_RULE_SETS {
        refuse!(
            "the range {} takes the sweep past its limit of {} rule sets",
            quoted(item),
            grouped(MAX_RULE_SETS)
        );
    }
    Ok((first..=last).map(|value| format!("{value}{unit}")).collect())
}

#[cfg(test)]
mod tests {
    use super::Varied;

    #[test]
    fn a_list_that_could_mean_two_things_keeps_its_meaning_and_names_the_other() {
        for (text, count, other) in [
            ("pays.five-aces=1,500,2,500", 4, "`1500,2500`"),
            ("max_ante=500,1,250,500", 4, "`500,1250500`"),
            ("pays.five-aces=5,1.000", 2, "If you meant 1000"),
        ] {
            let Varied { axis, warnings } = Varied::parse(text).unwrap();
            assert_eq!((axis.values.len(), warnings.len()), (count, 1), "{text}");
            assert!(warnings[0].contains(other), "{warnings:?}");
        }
    }

    #[test]
    fn a_range_does_not_start_inside_a_grouped_number() {
        let error = Varied::parse("pays.five-aces=1,000..1002").err().unwrap();
        assert!(error.to_string().contains("ambiguous"), "{error}");
    }

    #[test]
    fn a_list_with_one_meaning_has_no_warning() {
        for (text, values) in [
            ("pays.five-aces=50,100,200", "50|100|200"),
            ("pays.five-aces=1, 500", "1|500"),
            ("pays.five-aces=100 to 1,500 to 1,1,000 to 1", "100 to 1|500 to 1|1,000 to 1"),
            ("pays.five-aces=3:2,2,500:1,10,000 for 1", "3:2|2,500:1|10,000 for 1"),
            ("players=2,100", "2|100"),
            ("rake=0..2%,2.500%", "0%|1%|2%|2.500%"),
        ] {
            let Varied { axis, warnings } = Varied::parse(text).unwrap();
            assert_eq!((axis.values.join("|"), warnings), (values.into(), Vec::new()));
        }
    }
}
