//! Lists and ranges of values, and the ways in which one may be meant otherwise than it is read.

use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{is_grouped_in_threes, parse_amount};

/// How far the commas of a list can be trusted to part its values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Commas {
    /// A person typed them, and may have meant some to group thousands.
    Typed,
    /// They are from a run's record, which was written from values that had been parted.
    Recorded,
}

/// The two ends of `LOW..HIGH`, if the text is a range.
pub(super) fn range_ends(text: &str) -> Result<Option<(&str, &str)>> {
    if text.contains("...") {
        refuse!(
            "{} is ambiguous, since a third dot may be a decimal point; a range has two, as in 0%..5%",
            quoted(text)
        );
    }
    Ok(text.split_once(".."))
}

/// Whether the comma between two items of a list stands where one that groups thousands would.
pub(super) fn may_group(before: &str, after: &str) -> bool {
    let head = before.rsplit(' ').next().unwrap_or_default();
    let group = after.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    head.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
        && is_grouped_in_threes(&format!("{head},{group}"))
}

pub(super) fn grouped_thousands(list: &str) -> Error {
    Error::input(format!(
        "{} is ambiguous: it seems to group thousands, but commas part the values here. Write \
         thousands as 1500 or 1.5k, or put a space after every comma",
        quoted(list)
    ))
}

/// Refuses `items` whose spelling shows grouped thousands: a value such as `000`, or a comma with
/// no space after it in a list whose other values have one. `is_value` tells which numbers the list
/// could hold.
pub(super) fn check_spelling(items: &[&str], is_value: impl Fn(&str) -> bool) -> Result<()> {
    let is_group = |item: &&str| {
        let digits = item.bytes().take_while(u8::is_ascii_digit).count();
        digits == 3 && item.starts_with('0')
    };
    let is_spaced = |item: &&str| item.starts_with(' ') || is_several_numbers(item);
    let is_joinable = |pair: &[&str]| joined(pair[0], pair[1], &is_value).is_some();
    if items.iter().any(is_group)
        || (items.iter().any(is_spaced) && items.windows(2).any(is_joinable))
    {
        return Err(grouped_thousands(&items.join(",")));
    }
    Ok(())
}

/// Refuses a list of alternatives whose values show grouped thousands. People list each alternative
/// once, and in order. So `1,500,2,500` and `500,1,250` are refused, and `50,100,200` is not.
pub(super) fn check_order(items: &[&str], is_value: impl Fn(&str) -> bool) -> Result<()> {
    let (mut regrouped, mut heads, mut repeats) = (Vec::new(), Vec::new(), false);
    let mut rest = items;
    while let [item, others @ ..] = rest {
        // A list of hundreds, such as `300,100,200`, may be in any order.
        let next = others.first().filter(|_| item.trim().len() < 3);
        match next.and_then(|next| Some((next, joined(item, next, &is_value)?))) {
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
    // One value of two digits that is out of order, as in `100,50,200`, shows too little.
    let is_telling = !matches!(heads[..], [] | [2]);
    if repeats || (is_telling && !is_in_order(items) && is_in_order(&regrouped)) {
        return Err(grouped_thousands(&items.join(",")));
    }
    Ok(())
}

/// The one value that two items would be, were the comma between them to group thousands.
fn joined(before: &str, after: &str, is_value: impl Fn(&str) -> bool) -> Option<String> {
    let head = before.rsplit(' ').next().unwrap_or_default();
    let whole = format!("{head}{}", after.split(' ').next().unwrap_or_default());
    (may_group(before, after) && is_value(&whole)).then_some(whole)
}

fn is_several_numbers(item: &str) -> bool {
    item.split_whitespace().filter(|word| word.parse::<u64>().is_ok()).count() > 1
        && !item.contains(|c: char| !c.is_ascii_digit() && c != ' ')
}

/// Whether the plain numbers among the items only rise, or only fall.
fn is_in_order(items: &[impl AsRef<str>]) -> bool {
    let numbers: Vec<_> = items.iter().flat_map(|item| parse_amount(item.as_ref())).collect();
    numbers.is_sorted_by(|a, b| a < b) || numbers.is_sorted_by(|a, b| a > b)
}
