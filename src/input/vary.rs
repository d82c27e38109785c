//! A key and a list of its values, as `--vary` takes them.

use super::flags::{key_and_value, unquoted};
use super::lists::{self, Commas, grouped_thousands, may_group, range_ends};
use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{grouped, parse_count};
use crate::scenario::Rules;
use crate::study::sweep::{Axis, MAX_RULE_SETS};

/// Reads `KEY=A,B,C`, in which any value may be a range such as `1..3`.
pub(crate) fn parse_axis(text: &str, commas: Commas) -> Result<Axis> {
    let (key, list) = key_and_value(text)?;
    let is_value =
        |value: &str| Rules::published().into_iter().any(|rules| rules.with(&key, value).is_ok());
    let items = items(list, commas, is_value)?;
    let items: Vec<_> = items.iter().map(String::as_str).collect();
    if commas == Commas::Typed {
        lists::check_spelling(&items, is_value)?;
        lists::check_order(&items, is_value)?;
    }

    let mut values = Vec::new();
    for item in items.iter().map(|item| item.trim()) {
        if item.is_empty() {
            refuse!("a value is missing from the list");
        }
        match range_ends(item)? {
            Some(ends) => values.extend(range(item, ends, values.len())?),
            None => values.push(unquoted(item)?),
        }
    }
    Ok(Axis { key, values })
}

/// A list of odds, which is read as for any key that takes them.
pub(crate) fn parse_odds_list(list: &str, commas: Commas) -> Result<Vec<String>> {
    Ok(parse_axis(&format!("pays.five-aces={list}"), commas)?.values)
}

/// Parts a list at each comma that is outside brackets, but for the one in odds such as
/// `1,000 to 1`, which have no other reading. `1,500 to 1` has, and only a record may hold it.
fn items(list: &str, commas: Commas, is_value: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let mut depth = 0i32;
    let parts_here = |c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth == 0
    };
    let mut items: Vec<String> = Vec::new();
    for item in list.split(parts_here) {
        let lowered = item.to_ascii_lowercase();
        let is_odds = [":", "/", "to", "for"].iter().any(|join| lowered.contains(join));
        let starts_odds = |head: &&mut String| {
            head.trim().parse::<u16>().is_ok()
                && may_group(head, item)
                && is_value(&format!("{head},{item}"))
        };
        match items.last_mut().filter(|head| is_odds && starts_odds(head)) {
            Some(_) if commas == Commas::Typed && !item.starts_with('0') => {
                return Err(grouped_thousands(list));
            }
            Some(head) => head.extend([",", item]),
            None => items.push(item.into()),
        }
    }
    Ok(items)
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
    fn any_other_list_is_parted_at_its_commas() {
        for (text, parted) in [
            ("pays.five-aces=50,100,200", "50|100|200"),
            ("pays.five-aces=1,500", "1|500"),
            ("pays.five-aces=1,2,5,100,500", "1|2|5|100|500"),
            ("pays.five-aces=1, 500, 2, 500", "1|500|2|500"),
            ("pays.five-aces=100 to 1,500 to 1,1,000 to 1", "100 to 1|500 to 1|1,000 to 1"),
            ("max_ante=100,50,200", "100|50|200"),
            ("max_ante=300,100,200", "300|100|200"),
            ("players=2,100", "2|100"),
            ("rake=0..2%,2.500%", "0%|1%|2%|2.500%"),
        ] {
            assert_eq!(values(text, Commas::Typed).as_deref(), Ok(parted));
        }
    }

    #[test]
    fn a_recorded_list_keeps_the_values_that_it_was_written_from() {
        let recorded = values("pays.five-aces=1,500,2,500,2,500:1", Commas::Recorded);
        assert_eq!(recorded.as_deref(), Ok("1|500|2|500|2,500:1"));
    }
}
