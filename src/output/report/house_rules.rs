//! Describes changed rules in a few words each, for the report's headings and advice.

use crate::game::{KeyHelp, RuleValue};
use crate::output::words::{alternatives, count, list, to_one};
use crate::scenario::Rules;

const MAX_NAMED: usize = 3;

/// Describes all the changes in `rules`, such as "with ties to the dealer and a commission of 2%",
/// or else says "as published".
pub(super) fn in_words(rules: &Rules) -> String {
    let keys = rules.keys();
    let is_limit = |key: &&KeyHelp| key.name.ends_with("_ante");
    let changed = || keys.iter().filter(|key| !key.is_default);
    let mut phrases: Vec<_> = changed().filter(|key| !is_limit(key)).map(phrase).collect();
    // The report advises on the limits, so mention them only if no other rule was changed.
    if phrases.is_empty() {
        phrases = changed().map(phrase).collect();
    }
    if phrases.len() > MAX_NAMED {
        let others = phrases.drain(MAX_NAMED - 1..).count();
        phrases.push(count(others as u64, "other change"));
    }
    if phrases.is_empty() { "as published".into() } else { format!("with {}", list(&phrases)) }
}

/// The keys of `rules` whose values differ from those in `given`.
fn changed_keys(rules: &Rules, given: &Rules) -> impl Iterator<Item = KeyHelp> {
    let pairs = rules.keys().into_iter().zip(given.keys());
    pairs.filter(|(ours, theirs)| ours.value != theirs.value).map(|(ours, _)| ours)
}

/// Describes how `rules` differ from `given`, to follow "with".
pub(super) fn change(rules: &Rules, given: &Rules) -> String {
    list(&changed_keys(rules, given).map(|key| phrase(&key)).collect::<Vec<_>>())
}

/// How `rules` differ from `given`, as settings such as `ties=dealer`.
pub(super) fn settings(rules: &Rules, given: &Rules) -> String {
    let setting = |key: KeyHelp| format!("{}={}", key.name, key.value);
    changed_keys(rules, given).map(setting).collect::<Vec<_>>().join(" ")
}

fn phrase(key: &KeyHelp) -> String {
    let (kind, hand) = key.name.split_once('.').unwrap_or((key.name, ""));
    let (hand, value) = (hand.replace('-', " "), &key.value);
    let totals =
        |totals: &[u8]| alternatives(&totals.iter().map(u8::to_string).collect::<Vec<_>>());
    match (kind, value) {
        ("sides", _) => format!("{value}-sided dice"),
        ("selection", _) => "the best five of seven dice".into(),
        ("kickers", _) => "spare dice that never break a tie".into(),
        ("low_straight", _) => "a low straight".into(),
        ("ties", RuleValue::Name("push")) => "ties returned".into(),
        ("ties", _) => format!("ties to the {value}"),
        ("play_wager", _) => format!("a play wager of {value} antes"),
        ("raise_wager", _) => format!("a raise of {value} antes"),
        ("dealer_shown", RuleValue::Whole(1)) => "one of the dealer's dice shown first".into(),
        ("dealer_shown", _) => "the dealer's dice shown first".into(),
        ("board_shown", _) => format!("{value} of the board's dice shown first"),
        ("side_bet", _) => "a side bet".into(),
        ("pays", &RuleValue::Hundredths(odds)) => format!("{hand} paying {}", to_one(odds)),
        ("bonus", _) => format!("a bonus for {hand}"),
        ("side", _) => format!("a side prize for {hand}"),
        ("dealer_qualifies", _) => {
            let hand = value.to_string().replace('-', " ");
            let article =
                if ["pair", "straight", "full house"].contains(&&*hand) { "a " } else { "" };
            format!("a dealer who needs {article}{hand} to qualify")
        }
        ("commission" | "rake", _) => format!("a {kind} of {value}"),
        ("rounding", RuleValue::Name("nearest")) => "rounding to the nearest coin".into(),
        ("rounding", _) => format!("rounding {value} to whole coins"),
        ("fee", &RuleValue::Whole(fee)) => format!("a fee of {} from each pot", count(fee, "coin")),
        ("dice", _) => "two real dice".into(),
        ("start", _) => "the first chair always starting".into(),
        ("win" | "lose", RuleValue::List(none)) if none.is_empty() => {
            format!("no roll to {kind} on")
        }
        ("win" | "lose", RuleValue::List(all)) => format!("{} to {kind}", totals(all)),
        ("min_ante", _) => format!("a minimum of {value}"),
        ("max_ante", _) => format!("a maximum of {value}"),
        _ => format!("{}={value}", key.name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_words() {
        for key in Rules::published().iter().flat_map(Rules::keys) {
            assert!(!phrase(&key).contains(['=', '_']), "{}", key.name);
        }
    }

    #[test]
    fn a_long_list_is_cut_short_and_limits_come_last_of_all() {
        let words = |settings| in_words(&Rules::hand().changed(settings));
        assert_eq!([words(""), words("max_ante=7")], ["as published", "with a maximum of 7"]);
        assert_eq!(
            words("ties=dealer pays.five-aces=100 max_ante=7"),
            "with ties to the dealer and five aces paying 100 to 1"
        );
        assert_eq!(
            words("sides=8 ties=push bonus.quads=1 commission=1%"),
            "with 8-sided dice, ties returned and 2 other changes"
        );
    }
}
