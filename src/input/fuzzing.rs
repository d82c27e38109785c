//! The fuzz targets that `scripts/fuzz.sh` runs: each parser, with the properties that it must
//! keep. This module is compiled only for tests and for fuzzing.

use std::path::Path;
use std::sync::LazyLock;

use super::chart::ChartFile;
use super::checklist::parse_checklist;
use super::expression::Expression;
use super::records::Pattern;
use super::rule_file::RuleFile;
use super::text::TextFile;
use crate::error::Error;
use crate::hand::{StartingHand, Strategy, action_of};
use crate::scenario::{AnyGame, Rules, Scenario};
use crate::study::audit::{Audit, Records, TestedDie};
use crate::study::crowd::Crowd;

static HANDS: LazyLock<Vec<StartingHand>> =
    LazyLock::new(|| Scenario::new(Rules::hand()).solve().map(hands_of).unwrap());

fn hands_of(game: AnyGame) -> Vec<StartingHand> {
    let AnyGame::Hand(game) = game else { panic!("only the hand game has starting hands") };
    game.positions.to_vec()
}

/// Feeds `bytes` to the parser that `parser` names.
///
/// # Panics
///
/// Panics if the parser panics, gives an error that is unfit to print, or gives an inconsistent
/// result. Also panics if no parser has that name.
pub fn fuzz(parser: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let outcome = match parser {
        "rule_file" => TextFile::new("file".into(), bytes)
            .and_then(|file| RuleFile::parse(&file))
            .map(|file| assert_round_trips(&file.rules)),
        "chart" => ChartFile::parse("file".into(), bytes).and_then(|chart| chart.check_sides(12)),
        "crowd" => Crowd::parse("file".into(), bytes, [Path::new(""); 2])
            .and_then(|crowd| crowd.check(&Rules::hand(), 120)),
        "records" => audit(bytes, None),
        // The first line is the pattern, and the rest the log.
        "pattern" => {
            let (pattern, log) = text.split_once('\n').unwrap_or((&text, ""));
            Pattern::parse(pattern).and_then(|pattern| audit(log.as_bytes(), Some(&pattern)))
        }
        "expression" => assert_name_round_trips(&text, Expression::parse),
        "checklist" => assert_name_round_trips(&text, parse_checklist),
        #[cfg(feature = "cli")]
        "flags" => {
            every_flag(&text);
            Ok(())
        }
        _ => panic!("no parser is called {parser}"),
    };
    outcome.unwrap_or_else(|error| assert_printable(&error));
}

/// Asserts that an error's message is short and has no control characters.
fn assert_printable(error: &Error) {
    let message = error.to_string();
    assert!(message.len() < 2000 && !message.contains(char::is_control), "{message:?}");
}

/// Reads `bytes` as records and tests their dice. The rounds of a sheet are settled as they are
/// read, and then dropped, because working out the players' accounts is too slow to fuzz.
fn audit(bytes: &[u8], pattern: Option<&Pattern>) -> Result<(), Error> {
    let mut records = Records::new(Rules::hand().with("sides", "6")?);
    // A form feed splits the input into files, which may overlap.
    let mut files = bytes.splitn(3, |&byte| byte == 0x0c && !bytes.starts_with(b"PK"));
    files.try_for_each(|file| records.read_bytes(file, pattern))?;
    records.sources.iter_mut().for_each(|source| source.rounds.clear());
    let audited = Audit::new(1).run(&records)?;
    let counted: u64 = audited.dice().iter().map(TestedDie::rolls).sum();
    match &records.sources[..] {
        [only] => assert_eq!(counted, only.rolls),
        all => assert!(counted <= all.iter().map(|source| source.rolls).sum()),
    }
    let mut findings = audited.dice().iter().flat_map(TestedDie::findings);
    assert!(findings.all(|it| it.p_value.is_none_or(|chance| (0.0..=1.0).contains(&chance))));
    Ok(())
}

/// Asserts that printing every key of `rules` and parsing it again gives the same rules.
fn assert_round_trips(rules: &Rules) {
    let mut again = Rules::named(rules.book().name).unwrap();
    rules.keys().iter().for_each(|key| again.set(key.name, &key.value.to_string()).unwrap());
    assert_eq!(&again, rules);
}

/// Parses `text`, and asserts that the strategy's name parses to one that does the same.
fn assert_name_round_trips<S: Strategy>(
    text: &str,
    parse: fn(&str) -> Result<S, Error>,
) -> Result<(), Error> {
    let strategy = parse(text)?;
    // A name can gain brackets or spaces, which may take it past a size limit.
    if let Ok(again) = parse(&strategy.name()) {
        for hand in HANDS.iter().step_by(19) {
            assert_eq!(action_of(&again, hand), action_of(&strategy, hand));
        }
    }
    Ok(())
}

/// Feeds `text` to the parser of every flag and of every rule key.
#[cfg(feature = "cli")]
fn every_flag(text: &str) {
    use super::dice::parse_dice;
    use super::lists::{self, Commas};
    use super::strategy::built_in_betting;
    use super::{amounts, flags};
    use crate::game::number::parse_count;

    let mut errors = vec![
        flags::setting(text).err(),
        lists::parse_axis(text, Commas::Typed).err(),
        lists::parse_odds_list(text, Commas::Typed).err(),
        flags::edge(text).err(),
        flags::max_std_dev(text).err(),
        flags::precision(text).err(),
        flags::max_ruin(text).err(),
        flags::min_survival(text).err(),
        parse_dice(text, 0..=5, 12).err(),
        flags::parse_hand(text, 12).err(),
        flags::parse_totals(text, 100, 1..=12).err(),
        amounts::alternative_antes(text).err(),
        amounts::signed_coins(text).err(),
        built_in_betting(text).err(),
        parse_count(text, 0..=u64::MAX).err(),
    ];
    for rules in Rules::published() {
        errors.extend(
            rules.keys().iter().map(|key| {
                rules.clone().with(key.name, text).map(|it| assert_round_trips(&it)).err()
            }),
        );
    }
    errors.iter().flatten().for_each(assert_printable);
}

#[cfg(test)]
mod tests {
    use super::fuzz;

    #[test]
    fn inputs_that_once_failed_are_handled() {
        let findings: &[&[u8]] = &[b"a =\x08% ", &[0xa7; 45], &[0xa7; 157]];
        let parsers =
            ["rule_file", "chart", "crowd", "records", "pattern", "expression", "checklist"];
        for parser in parsers.into_iter().chain(cfg!(feature = "cli").then_some("flags")) {
            findings.iter().for_each(|bytes| fuzz(parser, bytes));
        }
    }
}
