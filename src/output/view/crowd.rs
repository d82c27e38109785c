//! What is said of a crowd wherever there is one.

use crate::game::Label;
use crate::game::number::grouped;
use crate::input::TAVERN_FILE;
use crate::output::document::{Document, Grid};
use crate::output::words::{count, decimal, rules_used};
use crate::study::crowd::Crowd;

/// Names the game, the rules and the crowd.
pub(super) fn terms(label: &Label, crowd: &Crowd) -> String {
    let name = crowd.name.as_deref().unwrap_or("as given");
    let aside = if crowd.is_illustration { " (an illustration)" } else { "" };
    format!(
        "{}, {}, crowd {name}{aside}. Rules: {}.",
        label.book.title,
        count(crowd.chairs as u64, "chair"),
        rules_used(&label.rules)
    )
}

/// If the crowd is the built-in one, says so, and how to give another.
pub(super) fn add_how_to_replace(document: &mut Document, crowd: &Crowd) {
    if crowd.is_illustration {
        document.subheading("Describe your own guests");
        document.text(
            "The tavern crowd is an illustration, not a measurement. Save these lines as \
             crowd.csv, change them to fit your guests, and add --crowd crowd.csv:",
        );
        document.text(TAVERN_FILE.trim_end());
    }
}

/// Who they are, in brief.
pub(super) fn add_guests(document: &mut Document, crowd: &Crowd) {
    let rows = crowd.guests.iter().map(|guest| {
        let [purse, ante, top] = [guest.purse, guest.ante, guest.highest_minimum()].map(grouped);
        [guest.name.clone(), decimal(guest.per_night, 2), purse, ante, top]
    });
    let header = ["Guest", "Come a night", "Bring", "Like to ante", "Accept a minimum of"];
    document.grid(Grid::new(header, rows));
    if crowd.is_illustration {
        document.text(
            "These guests are made up, and measure no real table. Yours will differ, and so will \
             the limits that suit them: have the report made again with a list of your own.",
        );
    }
}
