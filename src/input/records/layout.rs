//! Tells which kind of record a file holds, by what is in it.

use super::chat::Look;
use super::{list, log_line, sheet};
use crate::input::cells::named_action;
use crate::input::parse_dice;
use crate::input::table::{Header, Row, TableFile};

/// So many lines show whether a text is a table.
const LINES_SAMPLED: usize = 100;

pub(super) enum Layout<'a> {
    Sheet,
    List,
    /// One face a line, with no header, from this one on.
    Bare(Header<'a>),
}

/// A header with a column missing still shows what was meant, and so gets the right error.
pub(super) fn layout(file: &TableFile) -> Option<Layout<'_>> {
    let [of_sheet, of_list] = [&sheet::COLUMNS, &list::COLUMNS].map(|it| file.most_named(it));
    if of_sheet.len() > of_list.len().max(2) {
        Some(Layout::Sheet)
    } else if of_list.len() > 1 || of_list == ["face"] {
        Some(Layout::List)
    } else {
        list::first_face(file).map(Layout::Bare)
    }
}

/// Judges by the `start` alone, since a log may be too long to hold; a table's layout is found again
/// once it is whole. Anything else is taken for chat, in which nearly anything may stand.
pub(super) fn holds_table(start: &str, look: Look) -> bool {
    let is_table = |file: TableFile| match layout(&file) {
        // A lone word or number may have been said in chat.
        Some(Layout::List | Layout::Bare(_)) if look.has_rolls => {
            file.most_named(&list::COLUMNS).len() > 1
        }
        Some(_) => true,
        None => !look.has_rolls && !look.is_mostly_messages && has_columns(start),
    };
    !look.is_log && TableFile::text(String::new(), start.as_bytes()).is_ok_and(is_table)
}

/// Whether most lines of a text have the same number of cells, some of which are numbers.
fn has_columns(text: &str) -> bool {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(LINES_SAMPLED);
    // The comma in a chat line's date parts no cells.
    let lines: Vec<_> = lines.map(|line| log_line::parts(line).words).collect();
    let is_number = |cell: &str| cell.trim().trim_matches('"').parse::<f64>().is_ok();
    [',', ';', '\t', '|', ' '].into_iter().any(|delimiter| {
        let cells = |line: &&'_ str| -> Vec<bool> {
            line.split(delimiter)
                .filter(|it| delimiter != ' ' || !it.is_empty())
                .map(is_number)
                .collect()
        };
        let rows: Vec<_> = lines.iter().map(cells).collect();
        let Some(width) = rows.get(rows.len() / 2).map(Vec::len).filter(|&it| it > 1) else {
            return false;
        };
        let alike: Vec<_> = rows.iter().filter(|row| row.len() == width).collect();
        let is_all_numbers = alike.iter().all(|row| !row.contains(&false));
        let has_header = alike.len() > 1 && !alike[0].contains(&true);
        let has_numbers = alike.iter().any(|row| row.contains(&true));
        // Sentences have spaces, and now and then a comma, so those need more to show for it.
        let is_telling = match delimiter {
            ' ' => {
                is_all_numbers || (has_header && alike[1..].iter().all(|row| row.contains(&true)))
            }
            _ => has_numbers || (alike.len() > 1 && !lines.iter().any(|line| line.contains(", "))),
        };
        4 * alike.len() >= 3 * rows.len() && is_telling
    })
}

/// Whether a row that was not read has two dice and an action.
pub(super) fn looks_like_hand(row: &Row) -> bool {
    row.cells().any(|cell| named_action(cell.text).is_some())
        && row.cells().any(|cell| parse_dice(cell.text, 2..=2, u8::MAX).is_ok())
}

/// Whether a row that was not read ends in a face or a count, with at most a name and a face before.
pub(super) fn looks_like_roll(row: &Row) -> bool {
    let is_small = |text: &str| text.parse::<u8>().is_ok_and(|face| (1..=100).contains(&face));
    row.cells().count() <= 3 && row.cells().last().is_some_and(|last| is_small(last.text))
}
