//! Describes changed rules in a few words each, for the report's headings and advice.

use crate::game::{KeyHelp, RuleValue};
use crate::output::words::{alternatives, count, list, to_one};
use crate::scenario::Rules;

/// More prizes of one kind than this are named together.
const MAX_PRIZES_NAMED: usize = 2;

/// Whether a rule's name is followed by what it means, as it is where a reader first meets it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wording {
    Brief,
    Explained,
}

/// Describes all the changes in `rules`, such as "with ties to the dealer and a commission of 2%",
/// or else says "as published".
pub(super) fn in_words(rules: &Rules, wording: Wording) -> String {
    let changed = rules.keys().into_iter().filter(|key| !key.is_default);
    let (limits, others): (Vec<_>, Vec<_>) = changed.partition(|key| key.name.ends_with("_ante"));
    // The report advises on the limits, so mention them only if no other rule was changed.
    match if others.is_empty() { limits } else { others } {
        none if none.is_empty() => "as published".into(),
        keys => format!("with {}", describe(&keys, wording)),
    }
}

/// The keys of `rules` whose values differ from those in `given`.
fn changed_keys(rules: &Rules, given: &Rules) -> impl Iterator<Item = KeyHelp> {
    let pairs = rules.keys().into_iter().zip(given.keys());
    pairs.filter(|(ours, theirs)| ours.value != theirs.value).map(|(ours, _)| ours)
}

/// Describes how `rules` differ from `given`, to follow "with".
pub(super) fn change(rules: &Rules, given: &Rules, wording: Wording) -> String {
    describe(&changed_keys(rules, given).collect::<Vec<_>>(), wording)
}

fn describe(keys: &[KeyHelp], wording: Wording) -> String {
    let kind = |key: &KeyHelp| key.name.split('.').next();
    let one = |key: &KeyHelp| match meaning(key).filter(|_| wording == Wording::Explained) {
        Some(meaning) => format!("{} ({meaning})", phrase(key)),
        None => phrase(key),
    };
    let phrases = keys.chunk_by(|a, b| kind(a) == kind(b)).flat_map(|alike| {
        let hands = count(alike.len() as u64, "hand");
        match kind(&alike[0]) {
            _ if alike.len() <= MAX_PRIZES_NAMED => alike.iter().map(one).collect(),
            Some("pays") => vec![format!("special odds for {hands}")],
            Some("bonus") => vec![format!("bonuses for {hands}")],
            _ => vec![format!("a side bet that pays on {hands}")],
        }
    });
    list(&phrases.collect::<Vec<_>>())
}

/// What a rule means, if its name is a term of the trade.
fn meaning(key: &KeyHelp) -> Option<&'static str> {
    Some(match (key.name, &key.value) {
        ("ties", RuleValue::Name("dealer")) => "the dealer wins when hands are equal",
        ("ties", RuleValue::Name("player")) => "the player wins when hands are equal",
        ("ties", _) => "nobody wins when hands are equal",
        ("dealer_qualifies", _) => "a dealer with less pays only the ante",
        ("play_wager", _) => "what a player adds to stay in",
        ("commission", _) => "the house's share of each win",
        ("rake", _) => "the house's share of each pot",
        _ => return None,
    })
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
        ("rake_cap", &RuleValue::Whole(cap)) => format!("a rake of at most {}", count(cap, "coin")),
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
    fn every_change_is_named_and_limits_only_if_there_is_no_other() {
        let words = |settings| in_words(&Rules::hand().changed(settings), Wording::Brief);
        assert_eq!([words(""), words("max_ante=7")], ["as published", "with a maximum of 7"]);
        assert_eq!(
            words("ties=dealer pays.five-aces=100 max_ante=7"),
            "with ties to the dealer and five aces paying 100 to 1"
        );
        assert_eq!(
            words("sides=8 ties=push bonus.quads=1 side.pair=1 side.straight=2 side.quads=3"),
            "with 8-sided dice, ties returned, a bonus for four of a kind and a side bet that pays on 3 hands"
        );
    }
}
