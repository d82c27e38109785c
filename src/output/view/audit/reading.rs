//! What was read, and what was skipped.

use super::MOST_ROWS;
use crate::game::number::grouped;
use crate::input::records::{EXAMPLE_PATTERN, FORMS};
use crate::output::document::Document;
use crate::output::words::{count, list};
use crate::study::audit::{Kind, Records, Skip, Skipped, Source, TESTED_SIDES};

pub(super) fn add(document: &mut Document, records: &Records) {
    let sources = &records.sources;
    document.subheading("What was read");
    // Of many files, those with nothing to remark on go last.
    let (notable, plain): (Vec<_>, Vec<_>) =
        sources.iter().partition(|it| sources.len() <= MOST_ROWS || !notes(it).is_empty());
    let shown = notable.iter().chain(&plain).take(MOST_ROWS);
    let more = sources.len().saturating_sub(MOST_ROWS) as u64;
    let more = (more > 0).then(|| format!("And {}.", count(more, "more file")));
    let each = shown.flat_map(|source| std::iter::once(summary(source)).chain(notes(source)));
    document.bullets(each.chain(more));
    if records.counted().filter(|source| source.rolls > 0).count() > 1 {
        document.text("The files are added together, so each roll must be in only one of them.");
    }
    let is_unread = |it: &Source| it.kind == Kind::Chat && it.rolls == 0;
    if sources.iter().all(|source| source.rolls == 0) || sources.iter().any(is_unread) {
        document.text("In a chat log, these roll messages are read:");
        document.bullets(FORMS.map(String::from));
        document.text(OTHER_FORMS);
        document.text(pattern_option());
        document.text(LISTS);
    }
}

/// For output that leaves the document out.
pub(crate) fn warnings(records: &Records) -> Vec<String> {
    let mut warnings: Vec<_> = records.sources.iter().flat_map(notes).take(MOST_ROWS).collect();
    if records.sources.iter().all(|source| source.rolls == 0) {
        let forms = list(&FORMS.map(|form| format!("`{form}`")));
        warnings.push(format!(
            "no rolls were found. In a chat log, these messages are read: {forms}. {OTHER_FORMS} {} {LISTS}",
            pattern_option()
        ));
    }
    warnings
}

const LISTS: &str = "A list of rolls has one face a line, or a column called face. A sheet of \
    hands has the columns round, player, ante, hand, action, dealer and board.";

const OTHER_FORMS: &str = "For any other, give --pattern a regular expression with the groups \
    player, face and, unless the die is the game's, sides. For \"Ann throws 7 on a d12\":";

fn pattern_option() -> String {
    format!("--pattern '{EXAMPLE_PATTERN}'")
}

fn summary(source: &Source) -> String {
    let rolls = count(source.rolls, "roll");
    let holds = match source.kind {
        Kind::Sheet => {
            let rows: usize = source.rounds.iter().map(|round| round.seats.len()).sum();
            let (rows, rounds) =
                (count(rows as u64, "hand"), count(source.rounds.len() as u64, "round"));
            format!("a sheet of {rows} in {rounds}, with {rolls}")
        }
        Kind::List => format!("a list of {rolls}"),
        Kind::Tally => format!("a tally of {rolls}"),
        Kind::Chat => {
            let (all, used) = source.lines;
            let others = match all - used {
                1 => "was".into(),
                others => format!("{} were", grouped(others)),
            };
            let (used, all) = (grouped(used), count(all, "line"));
            format!("chat, with {rolls} on {used} of its {all}; the other {others} skipped")
        }
    };
    let part = if source.is_workbook { ", first sheet only" } else { "" };
    format!("{}{part}: {holds}.", source.name)
}

fn notes(source: &Source) -> Vec<String> {
    let repeats = source.repeats.iter().map(|other| {
        format!(
            "{} has some of the same rolls as {other}, so it is left out as a copy.",
            source.name
        )
    });
    let skipped = source.skipped.iter().map(|(&why, lines)| skipped(source, why, lines));
    let ignored = (!source.ignored.is_empty()).then(|| {
        let named = &source.ignored[..source.ignored.len().min(MOST_ROWS)];
        format!("{}: these columns were not read: {}.", source.name, named.join(", "))
    });
    repeats.chain(ignored).chain(skipped).collect()
}

fn skipped(source: &Source, why: Skip, skipped: &Skipped) -> String {
    let more = skipped.count - skipped.first_lines.len() as u64;
    let more = (more > 0).then(|| format!("{} more", grouped(more)));
    let lines: Vec<_> = skipped.first_lines.iter().map(usize::to_string).chain(more).collect();
    let what = match why {
        Skip::Typed => "a roll message that a player typed, which is no roll".into(),
        Skip::Doubtful => {
            "a roll message behind a name or a tag, or outside the chat, which a player may have \
             typed; if it is the server's, read it with --pattern"
                .into()
        }
        Skip::Total => "a total without its dice, which cannot be tested".into(),
        Skip::OddDie => {
            format!("a die that does not run from 1, or has over {} sides", TESTED_SIDES.end())
        }
        Skip::Unknown => "may be a roll, in a form that needs --pattern".into(),
        Skip::NoRecord => "skipped as a title, a comment or a total".into(),
        Skip::RollOff => {
            "a tie whose payment fits neither result. It is taken as the nearer, or else as lost, \
             so what was due is a guess until roll_off is filled in"
                .into()
        }
        Skip::OutsideLimits => "an ante outside the table's limits, settled all the same".into(),
    };
    let place = if source.is_workbook { "row" } else { "line" };
    let plural = if skipped.count == 1 { "" } else { "s" };
    format!("{}, {place}{plural} {}: {what}: {}", source.name, list(&lines), skipped.first_text)
}
