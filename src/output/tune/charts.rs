//! Best play as a grid, in text or as a plot of shaded cells.
//!
//! If dice are shown, there are too many positions for any grid. The grids then give the share of
//! each starting hand that is played, and the share against each of the dealer's dice.

use maud::{Markup, html};

use crate::hand::{Action, HandOdds, StartingHand, StartingHandOdds};
use crate::output::grid::TextGrid;
use crate::output::plot::shaded_grid::{LEFT, ShadedCell, draw, shade};
use crate::output::plot::{DARK_INK, GREY, LINE_HEIGHT, Plot, PlotContext, WIDTH, px};
use crate::output::words::fixed;

const STARTING_HANDS: &str = "starting-hands";
const AGAINST_DEALER: &str = "against-dealer";

/// From Okabe and Ito's palette, like the other colours.
const YELLOW: &str = "#f0e442";

/// The name of every plot that [`plots`] can draw.
pub(crate) const PLOT_NAMES: [&str; 2] = [STARTING_HANDS, AGAINST_DEALER];

/// A grid of every starting hand, with one die across and the other down.
fn by_hand(odds: &HandOdds, cell: impl Fn(&StartingHandOdds) -> String) -> TextGrid {
    let mut grid = TextGrid::of(1..=odds.sides()).right("", |face| face.to_string());
    for one in 1..=odds.sides() {
        grid = grid.right(&one.to_string(), |other| {
            let dice = (one.min(other), one.max(other));
            let hand =
                odds.starting_hands.iter().find(|it| (it.hand.low(), it.hand.high()) == dice);
            format!("{:>2}", cell(hand.expect("any two faces make a hand")))
        });
    }
    grid.into()
}

/// Best play as a grid, after its key. The rules must show no dice.
pub(crate) fn decisions(odds: &HandOdds) -> (String, TextGrid) {
    let mark = |it: &StartingHandOdds| match it.hand.best_action() {
        Action::Play => "P".into(),
        Action::Raise => "R".into(),
        Action::Fold => "-".into(),
    };
    let raises = if odds.may_raise() { "R raises, " } else { "" };
    (format!("{raises}P plays, - folds"), by_hand(odds, mark))
}

/// How often best play stays in and raises where dice are shown, as grids that follow their keys.
pub(super) fn shares(odds: &HandOdds) -> Vec<(String, TextGrid)> {
    const PLAYED: &str = "rounds in 100 that are not folded";
    let played = by_hand(odds, |it| in_hundred(share_played(it)));
    let mut grids = vec![(format!("{PLAYED}, by your two dice"), played)];
    if let Some(against) = AgainstDealer::of(odds) {
        let across = against.dealers_dice.to_lowercase();
        let key = format!("{PLAYED}, by your higher die (down) and {across} (across)");
        grids.push((key, against.grid()));
    }
    if odds.may_raise() {
        let raised = by_hand(odds, |it| {
            in_hundred(it.best_ways[Action::Raise as usize] as f64 / it.hand.ways as f64)
        });
        grids.push(("rounds in 100 that are raised, by your two dice".into(), raised));
    }
    grids
}

/// The share of the rounds with `hand` that best play does not fold.
fn share_played(hand: &StartingHandOdds) -> f64 {
    1.0 - hand.best_ways[Action::Fold as usize] as f64 / hand.hand.ways as f64
}

/// Formats a share as a whole percentage, which is 0 or 100 only if the share is exactly that.
fn in_hundred(share: f64) -> String {
    let is_certain = share == 0.0 || share == 1.0;
    fixed(if is_certain { 100.0 * share } else { (100.0 * share).clamp(1.0, 99.0) }, 0)
}

/// The share of rounds that best play does not fold, by a seat's dice and by the dealer's shown
/// ones. Two dice are classed by the higher one, and all pairs make one class.
struct AgainstDealer {
    /// The labels of the seat's classes, and of the dealer's.
    rows: Vec<String>,
    columns: Vec<String>,
    shares: Vec<Vec<f64>>,
    /// What the columns stand for.
    dealers_dice: &'static str,
}

impl AgainstDealer {
    /// Returns `None` unless the dice that are shown are all the dealer's.
    fn of(odds: &HandOdds) -> Option<Self> {
        let (shown, sides) = (odds.shown(), odds.sides());
        if shown.dealer == 0 || shown.board > 0 {
            return None;
        }
        let class = |dice: &[u8]| match *dice {
            [high, low] if high == low => usize::from(sides) - 1,
            [high, _] => usize::from(high) - 2,
            _ => usize::from(dice[0]) - 1,
        };
        let mut ways = vec![vec![[0; 2]; sides.into()]; sides.into()];
        for position in odds.scorer.positions.iter() {
            let cell =
                &mut ways[class(&[position.high(), position.low()])][class(position.dealer())];
            cell[usize::from(position.best_action() == Action::Fold)] += position.ways;
        }
        let share = |&[played, folded]: &[u64; 2]| played as f64 / (played + folded) as f64;
        let faces = |from: u8| (from..=sides).map(|face| face.to_string());
        let of_two: Vec<_> = faces(2).chain(["pair".into()]).collect();
        let (columns, dealers_dice) = match shown.dealer {
            1 => (faces(1).collect(), "The dealer's die"),
            _ => (of_two.clone(), "The dealer's higher die"),
        };
        let shares = ways.iter().map(|row| row.iter().map(share).collect()).collect();
        Some(Self { rows: of_two, columns, shares, dealers_dice })
    }

    fn grid(&self) -> TextGrid {
        let mut grid = TextGrid::of(0..self.rows.len()).right("", |row| &*self.rows[row]);
        for (column, title) in self.columns.iter().enumerate() {
            grid = grid.right(title, |row| in_hundred(self.shares[row][column]));
        }
        grid.into()
    }

    fn plot(&self, context: &PlotContext, size: f64) -> Plot {
        let cells = self.shares.iter().enumerate().flat_map(|(row, shares)| {
            shares.iter().enumerate().map(move |(column, &share)| played_cell((column, row), share))
        });
        let body = draw(
            cells,
            (size, size),
            [(self.dealers_dice, &self.columns), ("Your higher die", &self.rows)],
        );
        let title = "Rounds in 100 that best play does not fold, against the dealer's dice";
        Plot::new(context, AGAINST_DEALER, title.into(), body)
    }
}

/// Draws what each starting hand is worth. If dice are shown, it draws how often each is played
/// instead.
pub(crate) fn plots(context: &PlotContext, odds: &HandOdds) -> Vec<Plot> {
    let at = |hand: &StartingHand| (usize::from(hand.low()) - 1, usize::from(hand.high()) - 1);
    let faces: Vec<_> = (1..=odds.sides()).map(|face| face.to_string()).collect();
    let axes = [("Lower die", &faces[..]), ("Higher die", &faces[..])];
    let (hands, size) = (odds.starting_hands.iter(), (WIDTH - LEFT - 2.0) / faces.len() as f64);
    if !odds.shown().any() {
        let cells = hands.map(|start| worth_cell(at(&start.hand), &start.hand, size));
        let (grid, height) = draw(cells, (size, size), axes);
        let (title, body) =
            ("What each starting hand is worth", html! { (grid) (worth_key(odds)) });
        return vec![Plot::new(context, STARTING_HANDS, title.into(), (body, height))];
    }
    let cells = hands.map(|start| played_cell(at(&start.hand), share_played(start)));
    let title = "Rounds in 100 that best play does not fold, for each starting hand";
    let by_hand = Plot::new(context, STARTING_HANDS, title.into(), draw(cells, (size, size), axes));
    [by_hand].into_iter().chain(AgainstDealer::of(odds).map(|it| it.plot(context, size))).collect()
}

fn played_cell(at: (usize, usize), share: f64) -> ShadedCell {
    ShadedCell { at, colour: shade(2.0 * share - 1.0), label: in_hundred(share), mark: None }
}

/// The cell of a hand's expected net under best play, per 100 anted, or `F` for a fold.
fn worth_cell(at: (usize, usize), hand: &StartingHand, size: f64) -> ShadedCell {
    let is_raised = hand.best_action() == Action::Raise;
    let worth = hand.ev_raise().filter(|_| is_raised).unwrap_or_else(|| hand.ev_play()).to_f64();
    let (colour, label) = match worth * 100.0 {
        _ if hand.best_action() == Action::Fold => (GREY.into(), "F".into()),
        large @ 999.5.. => (shade(worth), format!("{}k", fixed(large / 1000.0, 0))),
        coins => (shade(worth), fixed(coins, 0)),
    };
    ShadedCell { at, colour, label, mark: is_raised.then(|| raise_mark(size - 1.0, 0.0, 7.0)) }
}

/// Marks a hand to raise with, by a triangle in the top right corner of its cell.
fn raise_mark(right: f64, top: f64, size: f64) -> Markup {
    let outline = format!("M{} {}h-{size}l{size} {size}z", px(right), px(top), size = px(size));
    html! { path d=(outline) fill=(YELLOW) stroke=(DARK_INK) stroke-width="0.75" {} }
}

/// Draws the key to [`worth_cell`], in the corner that the triangle of hands leaves empty.
fn worth_key(odds: &HandOdds) -> Markup {
    const STEP: f64 = 16.0;
    let (right, line) = (WIDTH - 2.0, |number: f64| px(number * LINE_HEIGHT - 5.0));
    let takes = |action| odds.starting_hands.iter().any(|it| it.best_action() == Some(action));
    let left = right - 10.0 * STEP;
    html! {
        @for step in (0..10).map(f64::from) {
            rect x=(px(left + step * STEP)) y=(px(2.0 * LINE_HEIGHT + 4.0)) width=(STEP) height="10" fill=(shade((step - 4.5) / 4.5)) {}
        }
        text x=(px(left)) y=(line(4.0)) { "-100" }
        g text-anchor="end" {
            text x=(right) y=(line(1.0)) { "Coins won per 100 anted," }
            text x=(right) y=(line(2.0)) { "on average, if played" }
            text x=(right) y=(line(4.0)) { "100 or more" }
            text x=(right) y=(line(5.2)) { "Folding is worth -100" }
            text x=(right) y=(line(6.2)) { (if takes(Action::Fold) { "F: best to fold" } else { "so never fold" }) }
            @if takes(Action::Raise) {
                text x=(right - 14.0) y=(line(7.2)) { "Best to raise" }
                (raise_mark(right, 7.2 * LINE_HEIGHT - 15.0, 10.0))
            }
        }
    }
}
