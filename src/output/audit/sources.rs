//! The files in an audit: what was read from each, what was skipped, and how to get it read.

use crate::game::number::grouped;
use crate::input::records::{EXAMPLE_PATTERN, MESSAGE_FORMS};
use crate::output::document::Document;
use crate::output::words::{count, first_few, list};
use crate::study::audit::{
    Audited, Records, Skip, Skipped, SmallerDie, Source, SourceKind, TABLE, TESTED_SIDES,
};

/// The most notes on the files that are given.
const MAX_NOTES: usize = 25;

pub(super) fn add(document: &mut Document, audited: &Audited, records: &Records) {
    let (sources, Document { notices, cautions, .. }) = (&records.sources, &mut *document);
    notices.splice(..0, unread(records));
    let doubtful: Vec<_> = sources.iter().filter(|it| it.doubtful_column.is_some()).collect();
    if let Some(column) = doubtful.first().and_then(|source| source.doubtful_column.as_ref()) {
        notices.push(format!(
            "In {}, the column {column} may not be dice, so it gets no verdict; if it is, call it \
             `roll`.",
            titles(doubtful.iter().copied())
        ));
    }
    if !audited.sorted_sheets.is_empty() {
        cautions.push(format!(
            "In {}, the dealer's or the board's dice seem to be sorted, so which were shown cannot \
             be told. No mistakes are counted there, and any are part of the luck. Write the shown \
             dice first.",
            titles(audited.sorted_sheets.iter().map(|&at| &sources[at]))
        ));
    }
    let notes: Vec<_> = sources.iter().flat_map(|source| notes(records, source)).collect();
    let more = notes.len().saturating_sub(MAX_NOTES) as u64;
    cautions.extend(notes.into_iter().take(MAX_NOTES));
    if more > 0 {
        cautions.push(format!("There are {} like these.", count(more, "more note")));
    }
    if needs_forms(records) {
        let forms = list(&MESSAGE_FORMS.map(|(example, _)| format!("`{example}`")));
        cautions.push(format!("In a chat log, these messages are read: {forms}."));
        cautions.push(format!("{OTHER_FORMS}\n--pattern '{EXAMPLE_PATTERN}'"));
        cautions.push(LISTS.into());
    }

    document.details.subheading("What was read").bullets(sources.iter().map(summary));
    let with_rolls = || sources.iter().filter(|source| source.rolls > 0);
    if with_rolls().count() > 1
        && with_rolls().any(|it| matches!(it.kind, SourceKind::List | SourceKind::Tally))
    {
        document
            .details
            .text("Lists and tallies are added up, so their rolls must be in no other file.");
    }
}

fn titles<'a>(sources: impl Iterator<Item = &'a Source>) -> String {
    first_few(&sources.map(|source| &source.origin).collect::<Vec<_>>(), 1)
}

/// Says so, if some real play was left unread or untested.
fn unread(records: &Records) -> Option<String> {
    let mut smaller =
        records.sources.iter().flat_map(|it| it.smaller_dice.iter().map(move |die| (it, die)));
    let mut parts = Vec::new();
    match records.unread_lines() {
        0 => {}
        1 => parts.push("1 line that looks like a roll or a hand was not read".into()),
        all => parts
            .push(format!("{} lines that look like rolls or hands were not read", grouped(all))),
    }
    let set_aside: u64 = smaller.clone().map(|(_, die)| die.rolls).sum();
    parts.extend((set_aside > 0).then(|| format!("{} were not tested", count(set_aside, "roll"))));
    let why = smaller.next().map(|(source, die)| format!(" {}", smaller_die(records, source, die)));
    (!parts.is_empty()).then(|| {
        format!("{}, so this audit is incomplete.{}", list(&parts), why.unwrap_or_default())
    })
}

fn smaller_die(records: &Records, source: &Source, die: &SmallerDie) -> String {
    let whose = match records.roster.names[die.player].as_str() {
        TABLE => String::new(),
        name => format!(" for {name}"),
    };
    format!(
        "In {}, nothing above {top} came up{whose}, so that seems to be a d{top}, and not the \
         game's d{}. To name the die, give the list the header `face,sides`, and each row its sides.",
        source.origin,
        records.rules.die(),
        top = die.highest_face
    )
}

/// Whether to list the forms of roll message that are understood. That helps if nothing was read,
/// or if a log has rolls only in an unknown form.
fn needs_forms(records: &Records) -> bool {
    let is_empty = |it: &Source| it.rolls == 0 && it.smaller_dice.is_empty();
    let is_unknown = |it: &Source| is_empty(it) && it.skipped.contains_key(&Skip::Unknown);
    records.sources.iter().all(is_empty) || records.sources.iter().any(is_unknown)
}

const LISTS: &str = "A list of rolls has one face a line, or a column called face. A sheet of \
    hands has the columns round, player, ante, hand, action, dealer and board.";

const OTHER_FORMS: &str = "For any other, give --pattern a regular expression with the groups \
    player, face and, unless the die is the game's, sides. For \"Ann throws 7 on a d12\":";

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
            format!("chat, with {rolls} on {} of its {}", grouped(used), count(all, "line"))
        }
    };
    format!("{}: {holds}.", source.origin)
}

fn notes(records: &Records, source: &Source) -> Vec<String> {
    let (title, other) = (&source.origin, |at: usize| &records.sources[at].origin);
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
    let place = source.origin.line_word();
    let plural = if skipped.count == 1 { "" } else { "s" };
    format!("{}, {place}{plural} {}: {what}: {}", source.origin, list(&lines), skipped.first_text)
}
