//! The money in an audit: where the house's take came from, how lucky it was, and who was paid
//! wrongly.

use crate::game::Rulebook;
use crate::game::number::grouped;
use crate::output::document::Document;
use crate::output::grid::TextGrid;
use crate::output::plot::{
    AxisKind, LinePlot, Plot, PlotContext, Series, Stroke, VERMILION, percentile_bands,
};
use crate::output::words::{coins, count, decimal, percent, signed};
use crate::stats::Hits;
use crate::study::audit::{Account, Audited, Luck, Mispayment, Records, RunningTake};

pub(crate) const TAKE_PLOT: &str = "take";

pub(crate) const CROWD_GUESSES: &str = "In the crowd, each `purse` is a guess, since a sheet does \
    not show what a player brought. `strategy` is the simple rule that fits their folds best, and \
    `top_ante` the most that they were seen to ante. The other columns are counted.";

/// With more wrong payments than this, the rules may be what is wrong.
const MANY_MISPAYMENTS: usize = 25;

pub(super) fn add(document: &mut Document, audited: &Audited, records: &Records, seed: u64) {
    let Some((table, players)) = audited.accounts().split_last() else { return };
    let seats = || records.rounds().flat_map(|round| &round.seats);
    let (paid, all) = (seats().filter(|seat| seat.paid.is_some()).count(), seats().count());
    document.lead.push(take_and_luck(table, paid > 0));
    document.lead.push(match audited.mispayments().len() as u64 {
        0 if paid == 0 => "No payments were written down.".into(),
        0 if audited.unread() > 0 => "No wrong payment is among those read.".into(),
        0 if paid < all => "Every payment that was written down is right.".into(),
        0 => "Every payment was right.".into(),
        wrong => {
            let effect = match table.mispaid {
                ..0.0 => format!("cost it {}", coins(-table.mispaid)),
                0.0 => "cancelled out".into(),
                gain => format!("gained it {}", coins(gain)),
            };
            format!("{} {effect}.", count(wrong, "wrong payment"))
        }
    });
    document.support.grid(accounts("Player", [table].into_iter().chain(players), "accounts"));
    add_mispayments(document, audited.mispayments(), records.sources.len() > 1);

    let details = &mut document.details;
    details.subheading("The columns").text(key(audited.accounts(), seed));
    if audited.nights().len() > 1 {
        details.subheading("Each night").grid(accounts("Night", audited.nights(), "nights"));
    }
    if !audited.take_so_far.is_empty() {
        details.plots([take_plot(records.rules.book(), &audited.take_so_far)]);
    }
    details.subheading("As a crowd").text(format!(
        "--out DIR writes these players to DIR/crowd.csv, which `oddsmith limits` takes as its \
         --crowd. {CROWD_GUESSES}"
    ));
}

/// Says what the house took, and how lucky that was.
fn take_and_luck(table: &Account, has_payments: bool) -> String {
    let did = match (has_payments, table.take) {
        (false, ..0.0) => "was due to lose",
        (false, _) => "was due to take",
        (true, ..0.0) => "lost",
        (true, _) => "took",
    };
    let luck = match table.luck_at_or_below {
        ..0.001 => "very rare bad luck",
        ..0.05 => "unusually bad luck",
        0.95.. if table.luck > 0.0 => "unusually good luck",
        _ => "ordinary luck",
    };
    let take = coins((table.take.abs() * 100.0).round() / 100.0);
    format!("The house {did} {take} in {}, with {luck}.", count(table.rounds, "round"))
}

/// Where the house's take came from, in each of `accounts`.
fn accounts<'a>(
    whose: &str,
    accounts: impl IntoIterator<Item = &'a Account>,
    table: &'static str,
) -> TextGrid {
    TextGrid::list(accounts, table)
        .left(whose, |account| &*account.player)
        .right("Anted", |account| grouped(account.anted))
        .right("House\ntook", |account| decimal(account.take, 2))
        .right("From\nits edge", |account| decimal(account.expected, 2))
        .right("From\nmistakes", |account| decimal(account.mistakes, 2))
        .right("From wrong\npayments", |account| decimal(account.mispaid, 2))
        .right("From\nluck", |account| decimal(account.luck, 2))
        .right("Chance of\nluck as bad", |account| how_often(account.luck_chance))
        .into()
}

/// The chance of luck this bad, no more precisely than its method allows.
fn how_often(luck: Luck) -> String {
    let roughly = |share: f64| {
        format!("{}%", decimal(share * 100.0, usize::from(share < 0.1) + usize::from(share < 0.01)))
    };
    match luck {
        // This result did happen, so its chance is never shown as 0%.
        Luck::Solved(chance) => percent(chance.max(f64::EPSILON)),
        // The normal approximation is unreliable this far into the tail.
        Luck::Normal(..0.001) => "<0.1%".into(),
        Luck::Replayed(Hits { hits: ..10, of }) => format!("<{}", roughly(10.0 / of as f64)),
        _ if luck.chance() >= 0.99 => ">99%".into(),
        _ => format!("~{}", roughly(luck.chance())),
    }
}

/// Explains the columns of the accounts.
fn key(accounts: &[Account], seed: u64) -> String {
    let replays = accounts.iter().find_map(|account| match account.luck_chance {
        Luck::Replayed(Hits { of, .. }) => {
            Some(format!(", from {} with seed {seed}", count(of, "replay")))
        }
        _ => None,
    });
    format!(
        "The edge is that against best play. Mistakes are what the players' choices gave away, on \
         average. The last column is how often the same antes, on fair dice, bring the house luck \
         as bad or worse; among several players, one will often have rare luck. A ~ marks an \
         estimate{}.",
        replays.unwrap_or_default()
    )
}

fn add_mispayments(document: &mut Document, all: &[Mispayment], has_other_files: bool) {
    if all.is_empty() {
        return;
    }
    document.support.grid(
        TextGrid::list(all, "mispayments")
            .left("Wrongly paid", |wrong| &*wrong.player)
            .left("File", |wrong| has_other_files.then_some(&wrong.file))
            .right("Line", |wrong| wrong.line.to_string())
            .right("Round", |wrong| &*wrong.round)
            .right("Net paid", |wrong| signed(decimal(wrong.paid, 6)))
            .right("Net due", |wrong| signed(decimal(wrong.due, 6))),
    );
    let each = |holds: fn(&Mispayment) -> bool| all.len() > 1 && all.iter().all(holds);
    document.support.text(if each(|wrong| wrong.paid == -wrong.due) {
        "Each has only its sign wrong. `paid` is the player's net: a loss has a minus."
    } else if each(|wrong| (wrong.paid - wrong.due).abs() < 1.0) {
        "Each is off by less than a coin, as when payouts are rounded."
    } else if all.len() > MANY_MISPAYMENTS {
        "With so many, check that the rules below are those that the table played."
    } else {
        ""
    });
}

/// Draws the real take, round by round, over the range of takes in replays with fair dice.
fn take_plot(book: &Rulebook, so_far: &[RunningTake]) -> Plot {
    let mut series = percentile_bands(
        "replays",
        &so_far.iter().map(|it| (it.rounds, it.spread)).collect::<Vec<_>>(),
    );
    series.last_mut().expect("a fan has a median").stroke = Stroke::Dotted;
    let taken = so_far.iter().map(|it| (it.rounds as f64, it.take));
    series.push(Series::new("The real take", VERMILION, Stroke::Solid, taken));
    LinePlot::fitted(
        ("Rounds played", AxisKind::Whole),
        ("Take so far, in coins", AxisKind::Whole),
        &[],
        series,
    )
    .plot(&PlotContext::standalone(book), TAKE_PLOT, "The take, round by round".into())
}
