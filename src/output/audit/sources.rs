//! The files in an audit: what was read from each, what was skipped, and how to get it read.

use crate::game::number::grouped;
use crate::input::records::{EXAMPLE_PATTERN, MESSAGE_FORMS};
use crate::output::document::{Document, MAX_ROWS};
use crate::output::words::{count, list};
use crate::study::audit::{
    Audited, Records, Skip, Skipped, SmallerDie, Source, SourceKind, TABLE, TESTED_SIDES,
};

/// The opening sentences of an audit that left some real play unread or untested.
pub(super) fn unread(records: &Records) -> Option<String> {
    let mut smaller =
        records.sources.iter().flat_map(|it| it.smaller_dice.iter().map(move |die| (it, die)));
    let set_aside: u64 = smaller.clone().map(|(_, die)| die.rolls).sum();
    let lines = match records.unread_lines() {
        0 => None,
        1 => Some("1 line that looks like a roll or a hand was not read".to_owned()),
        lines => {
            Some(format!("{} lines that look like rolls or hands were not read", grouped(lines)))
        }
    };
    let rolls = (set_aside > 0).then(|| format!("{} were not tested", count(set_aside, "roll")));
    let unread = list(&lines.into_iter().chain(rolls).collect::<Vec<_>>());
    let why = smaller.next().map(|(source, die)| format!(" {}", smaller_die(records, source, die)));
    (!unread.is_empty())
        .then(|| format!("{unread}, so this audit is incomplete.{}", why.unwrap_or_default()))
}

/// The opening sentence of an audit with a list whose numbers may not be dice.
pub(super) fn doubtful_column(records: &Records) -> Option<String> {
    let mut doubtful = records.sources.iter().filter(|source| source.doubtful_column.is_some());
    let (first, others) = (doubtful.next()?, doubtful.count() as u64);
    let others = (others > 0).then(|| format!(" and {}", count(others, "more file")));
    Some(format!(
        "In {}{}, the column {} may not be dice, so it gets no verdict; if it is, call it `roll`.",
        first.title(),
        others.unwrap_or_default(),
        first.doubtful_column.as_ref()?
    ))
}

/// Says why no mistakes are counted on sheets whose dice were sorted.
pub(super) fn sorted_dice(audited: &Audited, records: &Records) -> Option<String> {
    let first = &records.sources[*audited.sorted_sheets.first()?];
    let others = audited.sorted_sheets.len() as u64 - 1;
    let others = (others > 0).then(|| format!(" and {}", count(others, "more sheet")));
    Some(format!(
        "In {}{}, the dealer's or the board's dice seem to be sorted, so which were shown cannot be \
         told. No mistakes are counted there, and any are part of the luck. Write the shown dice \
         first.",
        first.title(),
        others.unwrap_or_default()
    ))
}

/// An aside for after the number of rolls, if roll messages that players typed were left out.
pub(super) fn typed_messages_note(records: &Records) -> String {
    let typed = records.sources.iter().filter_map(|source| source.skipped.get(&Skip::Typed));
    match typed.map(|lines| lines.count).sum::<u64>() {
        0 => String::new(),
        lines => format!(" ({} left out)", count(lines, "typed message")),
    }
}

fn smaller_die(records: &Records, source: &Source, die: &SmallerDie) -> String {
    let whose = match records.roster.names[die.player].as_str() {
        TABLE => String::new(),
        name => format!(" for {name}"),
    };
    format!(
        "In {}, nothing above {top} came up{whose}, so that seems to be a d{top}, and not the \
         game's d{}. To name the die, give the list the header `face,sides`, and each row its sides.",
        source.title(),
        records.rules.die(),
        top = die.highest_face
    )
}

pub(super) fn add(document: &mut Document, records: &Records) {
    let sources = &records.sources;
    document.subheading("What was read");
    // If there are too many files to list, those with notes come first.
    let (notable, plain): (Vec<_>, Vec<_>) =
        sources.iter().partition(|it| sources.len() <= MAX_ROWS || !notes(records, it).is_empty());
    let shown = notable.iter().chain(&plain).take(MAX_ROWS);
    let more = sources.len().saturating_sub(MAX_ROWS) as u64;
    let more = (more > 0).then(|| format!("And {}.", count(more, "more file")));
    let each =
        shown.flat_map(|source| std::iter::once(summary(source)).chain(notes(records, source)));
    document.bullets(each.chain(more));
    let with_rolls = || sources.iter().filter(|source| source.rolls > 0);
    if with_rolls().count() > 1
        && with_rolls().any(|it| matches!(it.kind, SourceKind::List | SourceKind::Tally))
    {
        document.text(
            "Lists and tallies are added to the rest, so their rolls must be in no other file.",
        );
    }
    if needs_forms(records) {
        document.text("In a chat log, these roll messages are read:");
        document.bullets(MESSAGE_FORMS.map(|(example, _)| example.into()));
        document.text(OTHER_FORMS);
        document.text(pattern_option());
        document.text(LISTS);
    }
}

/// Whether to list the forms of roll message that are understood. That helps if nothing was read,
/// or if a log has rolls only in an unknown form.
fn needs_forms(records: &Records) -> bool {
    let is_empty = |it: &Source| it.rolls == 0 && it.smaller_dice.is_empty();
    let is_unknown = |it: &Source| is_empty(it) && it.skipped.contains_key(&Skip::Unknown);
    records.sources.iter().all(is_empty) || records.sources.iter().any(is_unknown)
}

/// The notes on the files as warnings, for output such as CSV that does not print the document.
pub(crate) fn warnings(audited: &Audited, records: &Records) -> Vec<String> {
    let notes = records.sources.iter().flat_map(|source| notes(records, source));
    let cautions = [doubtful_column(records), unread(records), sorted_dice(audited, records)];
    let mut warnings: Vec<_> = cautions.into_iter().flatten().chain(notes.take(MAX_ROWS)).collect();
    if needs_forms(records) && records.sources.iter().all(|source| source.rolls == 0) {
        let forms = list(&MESSAGE_FORMS.map(|(example, _)| format!("`{example}`")));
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
        SourceKind::Sheet => {
            let rows: usize = source.rounds.iter().map(|round| round.seats.len()).sum();
            let rounds = count(source.rounds.len() as u64, "round");
            format!("a sheet of {} in {rounds}", count(rows as u64, "hand"))
        }
        SourceKind::List | SourceKind::Tally => {
            let set_aside = source.smaller_dice.iter().map(|die| die.rolls).sum::<u64>();
            let what = if source.kind == SourceKind::List { "list" } else { "tally" };
            format!("a {what} of {}", count(source.rolls + set_aside, "roll"))
        }
        SourceKind::Other => "no header of a record, so it was passed over".into(),
        SourceKind::Chat => {
            let (all, used) = source.lines;
            let others = match all - used {
                1 => "was".into(),
                others => format!("{} were", grouped(others)),
            };
            let (used, all) = (grouped(used), count(all, "line"));
            format!("chat, with {rolls} on {used} of its {all}; the other {others} skipped")
        }
    };
    format!("{}: {holds}.", source.title())
}

fn notes(records: &Records, source: &Source) -> Vec<String> {
    let (title, other) = (source.title(), |at: usize| records.sources[at].title());
    let shared = source.shared.iter().map(|&(with, many)| {
        let what =
            count(many, if source.kind == SourceKind::Sheet { "round" } else { "roll message" });
        format!("{title} shares {what} with {}; each counts once.", other(with))
    });
    let same_counts = source.same_counts_as.map(|at| {
        format!("{title} has the very same counts as {}. Both are added up, so leave one out if it is a copy.", other(at))
    });
    let skipped = source.skipped.iter().map(|(&why, lines)| skipped(source, why, lines));
    shared.chain(same_counts).chain(skipped).collect()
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
        Skip::OddColour => {
            "maybe typed by a player, since it is not coloured as the log's other rolls are".into()
        }
        Skip::Total => "a total, which hides its dice and so cannot be tested".into(),
        Skip::OddDie => {
            format!("a die that does not run from 1, or has over {} sides", TESTED_SIDES.end())
        }
        Skip::Unknown => "may be a roll, in a form that needs --pattern".into(),
        Skip::NoRecord => "skipped as a title, a comment or a total".into(),
        Skip::NotRead => "looks like play, but is in a comment or under no header".into(),
        Skip::OutsideLimits => "an ante outside the table's limits, settled all the same".into(),
    };
    let place = if source.is_workbook { "row" } else { "line" };
    let plural = if skipped.count == 1 { "" } else { "s" };
    format!("{}, {place}{plural} {}: {what}: {}", source.title(), list(&lines), skipped.first_text)
}
