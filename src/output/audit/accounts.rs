//! The money in an audit: where the house's take came from, how lucky it was, and who was paid
//! wrongly.

use crate::game::Rulebook;
use crate::game::number::grouped;
use crate::output::document::{Document, MAX_ROWS};
use crate::output::plot::{
    AxisKind, LinePlot, Plot, PlotContext, Series, Stroke, VERMILION, percentile_bands,
};
use crate::output::words::{chance, coins, count, decimal, one_in, percent, signed};
use crate::stats::Hits;
use crate::study::audit::{Account, Audited, Luck, Mispayment, Records, RunningTake};

pub(crate) const TAKE_PLOT: &str = "take";

/// Counts the seats that have a payment written down, and then all the seats.
fn seats_paid(records: &Records) -> (usize, usize) {
    let seats = || records.sources.iter().flat_map(|it| &it.rounds).flat_map(|round| &round.seats);
    (seats().filter(|seat| seat.paid.is_some()).count(), seats().count())
}

/// A clause that says what the house took, and how lucky that was.
pub(super) fn answer(table: &Account, records: &Records) -> String {
    let did = match (seats_paid(records).0, table.take) {
        (0, ..0.0) => "was due to lose",
        (0, _) => "was due to take",
        (_, ..0.0) => "lost",
        _ => "took",
    };
    let take = coins((table.take.abs() * 100.0).round() / 100.0);
    let lead = format!("The house {did} {take} in {}", count(table.rounds, "round"));
    let luck = match table.luck_at_or_below {
        ..0.001 => "very rare bad luck",
        ..0.05 => "unusually bad luck",
        0.95.. if table.luck > 0.0 => {
            return format!("{lead}, with good luck: few such nights go better");
        }
        _ => "ordinary luck",
    };
    format!(
        "{lead}, with {luck}: {} of such nights go as badly or worse",
        how_often(table.luck_chance)
    )
}

/// Words the chance of luck this bad, no more precisely than its method allows.
fn how_often(luck: Luck) -> String {
    match luck {
        // The worst result that the rules allow is still possible, so never show a chance of 0.
        Luck::Solved(..1e-9) => "under 1 in 1,000,000,000".into(),
        Luck::Solved(it @ 0.1..) => roughly(it),
        Luck::Solved(it) => chance(it),
        // The normal approximation is unreliable this far into the tail.
        Luck::Normal(..0.001) => "under about 1 in 1,000".into(),
        Luck::Replayed(Hits { hits: ..10, of }) => {
            format!("under about {}", one_in(10.0 / of as f64))
        }
        _ if luck.chance() >= 0.99 => roughly(luck.chance()),
        Luck::Normal(_) | Luck::Replayed(_) => format!("about {}", roughly(luck.chance())),
    }
}

/// Formats `share` as a percentage of about two significant digits.
fn roughly(share: f64) -> String {
    match share {
        0.99.. => "over 99%".into(),
        _ => format!(
            "{}%",
            decimal(share * 100.0, usize::from(share < 0.1) + usize::from(share < 0.01))
        ),
    }
}

/// A clause that says whether any payment was wrong, and what that cost the house.
pub(super) fn payments(audited: &Audited, records: &Records) -> String {
    let gain = audited.accounts().last().map_or(0.0, |table| table.mispaid);
    match (audited.mispayments().len() as u64, seats_paid(records)) {
        (0, (0, _)) => "no payments were written down".into(),
        (0, _) if audited.unread() > 0 => "no wrong payment is among those read".into(),
        (0, (paid, all)) if paid < all => "every payment that was written down is right".into(),
        (0, _) => "every payment was right".into(),
        (wrong, _) => {
            let effect = match gain {
                ..0.0 => format!("cost it {}", coins(-gain)),
                0.0 => "cancelled out".into(),
                _ => format!("gained it {}", coins(gain)),
            };
            format!("{} {effect}", count(wrong, "wrong payment"))
        }
    }
}

pub(super) fn add(document: &mut Document, audited: &Audited, records: &Records, seed: u64) {
    let Some((table, players)) = audited.accounts().split_last() else { return };
    document.subheading("Where the house's take came from, in coins");
    let rows = players.iter().take(MAX_ROWS).chain([table]).map(row);
    document.truncated_grid(header("Player"), rows, (players.len() + 1, "accounts"));
    if let nights @ [_, _, ..] = audited.nights() {
        let rows = nights.iter().take(MAX_ROWS).map(row);
        document.truncated_grid(header("Night"), rows, (nights.len(), "nights"));
    }
    document.text(key(audited.accounts(), seed));
    if !audited.take_so_far.is_empty() {
        document.plot(take_plot(records.rules.book(), &audited.take_so_far));
    }
    add_mispayments(document, audited.mispayments());
    document.subheading("These players as a crowd");
    document.text(format!(
        "--out DIR writes them to DIR/crowd.csv, and `oddsmith limits` takes that as its --crowd. \
         {CROWD_GUESSES}"
    ));
}

pub(crate) const CROWD_GUESSES: &str = "In the crowd, each `purse` is a guess, since a sheet does \
    not show what a player brought. `strategy` is the simple rule that fits their folds best, and \
    `top_ante` the most that they were seen to ante. The other columns are counted.";

fn header(whose: &str) -> [&str; 9] {
    [whose, "Rounds", "Anted", "Take", "Edge", "Mistakes", "Mispaid", "Luck", "As bad"]
}

fn row(it: &Account) -> [String; 9] {
    let [take, edge, mistakes, mispaid, luck] =
        [it.take, it.expected, it.mistakes, it.mispaid, it.luck].map(|it| decimal(it, 2));
    let as_bad = match it.luck_chance {
        // This result did happen, so its chance is never shown as 0%.
        Luck::Solved(chance) => percent(chance.max(f64::EPSILON)),
        Luck::Normal(..0.001) => "<0.1%".into(),
        Luck::Replayed(Hits { hits: ..10, of }) => format!("<{}", roughly(10.0 / of as f64)),
        _ if it.luck_at_or_below >= 0.99 => ">99%".into(),
        _ => format!("~{}", roughly(it.luck_at_or_below)),
    };
    let (rounds, anted) = (grouped(it.rounds), grouped(it.anted));
    [it.player.clone(), rounds, anted, take, edge, mistakes, mispaid, luck, as_bad]
}

/// Explains the columns of the accounts.
fn key(accounts: &[Account], seed: u64) -> String {
    let replays = accounts.iter().find_map(|account| match account.luck_chance {
        Luck::Replayed(Hits { of, .. }) => {
            Some(format!(", from {} with seed {seed}", count(of, "replay")))
        }
        _ => None,
    });
    let is_rough = accounts.iter().any(|it| !matches!(it.luck_chance, Luck::Solved(_)));
    let rough = is_rough.then(|| format!(" A ~ marks an estimate{}.", replays.unwrap_or_default()));
    // Some player always has the best night, and that alone is no sign of anything.
    let many =
        (accounts.len() > 2).then_some(" Among several players, one will often have rare luck.");
    format!(
        "The take is the edge against best play, plus what the players' choices gave away on \
         average, plus wrong payments, plus luck. \"As bad\" is how often the same antes, on fair \
         dice, bring the house luck as bad or worse.{}{}",
        rough.unwrap_or_default(),
        many.unwrap_or_default()
    )
}

fn add_mispayments(document: &mut Document, all: &[Mispayment]) {
    let Some(first) = all.first() else { return };
    let in_one_file = all.iter().all(|it| it.file == first.file);
    let rows = all.iter().take(MAX_ROWS).map(|it| {
        let [paid, due] = [it.paid, it.due].map(|net| signed(decimal(net, 6)));
        let file = if in_one_file { String::new() } else { it.file.clone() };
        [file, it.line.to_string(), it.round.clone(), it.player.clone(), paid, due]
    });
    let place = if in_one_file { format!(" in {}", first.file) } else { String::new() };
    document.subheading(format!("Wrong payments{place}, as the player's net"));
    let header = ["File", "Line", "Round", "Player", "Paid", "Due"];
    document.truncated_grid(header, rows, (all.len(), "mispayments"));
    let each = |holds: fn(&Mispayment) -> bool| all.len() > 1 && all.iter().all(holds);
    if each(|it| it.paid == -it.due) {
        document
            .text("Each has only its sign wrong. `paid` is the player's net: a loss has a minus.");
    } else if each(|it| (it.paid - it.due).abs() < 1.0) {
        document.text("Each is off by less than a coin, as when payouts are rounded.");
    } else if all.len() > MAX_ROWS {
        document.text("With so many, check that the rules above are those that the table played.");
    }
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
