//! Describes changed rules in a few words each, for the report's headings and advice.

use crate::game::{KeyHelp, RuleValue};
use crate::output::words::{alternatives, count, list, to_one};
use crate::scenario::Rules;

/// More prizes of one kind than this are named together.
const MAX_PRIZES_NAMED: usize = 2;

/// The changed keys of `rules`, apart from the limits, on which the report gives its own advice.
fn changed_keys(rules: &Rules) -> Vec<KeyHelp> {
    let mut keys = rules.keys();
    keys.retain(|key| !key.is_default && !key.name.ends_with("_ante"));
    keys
}

/// Describes `rules`, such as "with the dealer winning ties", or else says "as published".
pub(super) fn in_words(rules: &Rules) -> String {
    match &changed_keys(rules)[..] {
        [] => "as published".into(),
        keys => format!("with {}", describe(keys)),
    }
}

/// What to call the `rules` that the report was given.
pub(super) fn given(rules: &Rules) -> &'static str {
    if changed_keys(rules).is_empty() { "As published" } else { "As given" }
}

/// Names every change in `rules`. It is empty if there is none.
pub(super) fn changes(rules: &Rules) -> String {
    describe(&changed_keys(rules))
}

/// The keys of `rules` whose values differ from those in `given`.
pub(super) fn differences(rules: &Rules, given: &Rules) -> Vec<KeyHelp> {
    let pairs = rules.keys().into_iter().zip(given.keys());
    pairs.filter(|(ours, theirs)| ours.value != theirs.value).map(|(ours, _)| ours).collect()
}

/// Describes how `rules` differ from `given`, to follow "with".
pub(super) fn change(rules: &Rules, given: &Rules) -> String {
    describe(&differences(rules, given))
}

fn describe(keys: &[KeyHelp]) -> String {
    let kind = |key: &KeyHelp| key.name.split('.').next();
    let phrases = keys.chunk_by(|a, b| kind(a) == kind(b)).flat_map(|alike| {
        let hands = count(alike.len() as u64, "hand");
        match kind(&alike[0]) {
            _ if alike.len() <= MAX_PRIZES_NAMED => alike.iter().map(phrase).collect(),
            Some("pays") => vec![format!("special odds for {hands}")],
            Some("bonus") => vec![format!("bonuses for {hands}")],
            _ => vec![format!("a side bet that pays on {hands}")],
        }
    });
    list(&phrases.collect::<Vec<_>>())
}

fn phrase(key: &KeyHelp) -> String {
    let (kind, hand) = key.name.split_once('.').unwrap_or((key.name, ""));
    let (hand, value) = (hand.replace('-', " "), &key.value);
    match (kind, value) {
        ("sides", _) => format!("{value}-sided dice"),
        ("selection", _) => "the best five of seven dice".into(),
        ("kickers", _) => "spare dice that never break a tie".into(),
        ("low_straight", _) => "a low straight".into(),
        ("ties", RuleValue::Name("push")) => "ties returned".into(),
        ("ties", _) => format!("the {value} winning ties"),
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
        ("commission", _) => format!("a {value} commission on wins"),
        ("rake", _) => format!("a {value} rake from each pot"),
        ("rounding", RuleValue::Name("nearest")) => "rounding to the nearest coin".into(),
        ("rounding", _) => format!("rounding {value} to whole coins"),
        ("rake_cap", &RuleValue::Whole(cap)) => format!("a rake of at most {}", count(cap, "coin")),
        ("fee", &RuleValue::Whole(fee)) => format!("a fee of {} from each pot", count(fee, "coin")),
        ("dice", _) => "two real dice".into(),
        ("start", _) => "the first chair always starting".into(),
        ("win" | "lose", RuleValue::List(none)) if none.is_empty() => {
            format!("no roll to {kind} on")
        }
        ("win" | "lose", RuleValue::List(all)) => format!("{} to {kind}", alternatives(all)),
        _ => format!("{}={value}", key.name),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_words() {
        let keys = Rules::published().into_iter().flat_map(|rules| rules.keys());
        for key in keys.filter(|key| !key.name.ends_with("_ante")) {
            assert!(!phrase(&key).contains(['=', '_']), "{}", key.name);
        }
    }

    #[test]
    fn every_change_is_named_but_the_limits() {
        let words = |settings| in_words(&Rules::hand().changed(settings));
        assert_eq!(words("max_ante=7"), "as published");
        assert_eq!(
            words("ties=dealer pays.five-aces=100 max_ante=7"),
            "with the dealer winning ties and five aces paying 100 to 1"
        );
        assert_eq!(
            words("sides=8 ties=push bonus.quads=1 side.pair=1 side.straight=2 side.quads=3"),
            "with 8-sided dice, ties returned, a bonus for four of a kind and a side bet that pays on 3 hands"
        );
    }
}
