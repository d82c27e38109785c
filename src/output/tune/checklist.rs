//! A checklist or a rule of thumb, in the words that one would say to a player.

use crate::hand::{Action, HandOdds, Shown, Variable};
use crate::output::document::Part;
use crate::output::plot::{
    AxisKind, BLUE, INK, LinePlot, Plot, PlotContext, Series, Stroke, VERMILION,
};
use crate::output::words::{count, percent, round_percent};
use crate::study::tune::{
    ADVISED_COST, CHECKLISTS, Checklist, Condition, List, MAX_LINES, Measure, Relation,
    SimpleStrategies,
};

pub(crate) const FIRST_FIT: &str = "Follow the first line that fits.";

/// A list in words.
pub(crate) struct Steps {
    /// A sentence for each line, to be numbered.
    pub lines: Vec<String>,
    /// What to do if no line fits, which is all there is to say if there are no lines.
    pub otherwise: String,
}

impl Steps {
    pub(crate) fn new(list: &List, odds: &HandOdds) -> Self {
        let mut lines = Vec::new();
        for (action, test) in &list.lines {
            let clauses: Vec<_> = test.conditions().map(|it| clause(it, odds)).collect();
            let mut line = format!("{action} if {}.", clauses.join(" and "));
            line[..1].make_ascii_uppercase();
            lines.push(line);
        }
        let otherwise = match list.otherwise {
            action if !lines.is_empty() => format!("If no line fits, {action}."),
            Action::Play if odds.may_raise() => "Always play: never fold, and never raise.".into(),
            Action::Play => "Never fold.".into(),
            action => format!("Always {action}."),
        };
        Self { lines, otherwise }
    }

    pub(crate) fn add_to(&self, part: &mut Part) {
        part.numbered(&self.lines);
        part.text(&self.otherwise);
    }
}

/// Says what `checklist` costs. One with no lines is so short that this gives it too.
pub(crate) fn summary(checklist: &Checklist, odds: &HandOdds) -> String {
    let (list, score) = (&checklist.list, checklist.score());
    let lines = count(list.lines.len() as u64, "line");
    let cost = format!("costs {} of the ante more than best play", percent(score.cost().to_f64()));
    match (list.lines.is_empty(), score.cost().0.is_zero()) {
        (true, true) => Steps::new(list, odds).otherwise + " No way of playing does better.",
        (true, false) => format!("{} That {cost}.", Steps::new(list, odds).otherwise),
        (false, true) => format!("A checklist of {lines} gives best play."),
        (false, false) => format!("A checklist of {lines} {cost}."),
    }
}

/// Draws what each checklist costs, which shows where more lines stop paying.
pub(crate) fn plot(context: &PlotContext, simple: &SimpleStrategies) -> Plot {
    let point = |it: &Checklist| (it.lines() as f64, it.score().cost().to_f64());
    let span = (1.0, MAX_LINES as f64);
    let series = vec![
        Series::new("Cheapest found", BLUE, Stroke::Solid, simple.checklists.iter().map(point)),
        Series::new("On the card", VERMILION, Stroke::Points, [point(simple.advised())]),
        Series::horizontal(round_percent(ADVISED_COST), INK, ADVISED_COST, span),
    ];
    let axes = [("Lines", AxisKind::Whole), ("Cost over best play", AxisKind::Percent)];
    let title = "What a checklist costs, by its length";
    LinePlot::fitted(axes[0], axes[1], &[0.0], series).plot(context, CHECKLISTS.0, title.into())
}

fn clause(condition: Condition, odds: &HandOdds) -> String {
    let (Condition { measure, relation, level }, shown) = (condition, odds.shown());
    let variable = match measure {
        Measure::Value(variable) => variable,
        Measure::Versus(own, other) => {
            let stands = match (relation, level) {
                (Relation::Below, 1) => "is below",
                (Relation::Below, _) => "is equal to or below",
                (Relation::AtLeast, 1) => "is equal to or above",
                (Relation::AtLeast, _) => "is above",
                (Relation::Exactly, _) => "equals",
                (Relation::OtherThan, _) => "does not equal",
            };
            return format!("{} {stands} {}", die(own, shown), die(other, shown));
        }
    };
    let either = |yes: &str, no: &str| if relation == Relation::Below { no } else { yes }.into();
    let amount = |lowest, highest| amount(condition, lowest, highest);
    let sides = odds.sides();
    match variable {
        Variable::Pair if shown.board == 0 => either("you have a pair", "you have no pair"),
        Variable::Pair => either("your own dice are a pair", "your own dice are not a pair"),
        Variable::DealerPair => {
            either("the dealer's own dice are a pair", "the dealer's own dice are not a pair")
        }
        Variable::BoardPair => either("two board dice are alike", "no two board dice are alike"),
        Variable::Matches
            if level == 1 && matches!(relation, Relation::Below | Relation::AtLeast) =>
        {
            either("a board die matches one of yours", "no board die matches either of yours")
        }
        Variable::Matches => {
            format!(
                "the number of board dice that match one of yours is {}",
                amount(0, shown.board)
            )
        }
        Variable::Sum => format!("your dice add up to {}", amount(2, 2 * sides)),
        Variable::Gap => format!("your dice differ by {}", amount(0, sides - 1)),
        _ => format!("{} is {}", die(variable, shown), amount(1, sides)),
    }
}

/// The numbers from `lowest` to `highest` that meet `condition`. A bound is always worded as the
/// last number that counts, so that nobody has to wonder whether it does.
fn amount(Condition { relation, level, .. }: Condition, lowest: u8, highest: u8) -> String {
    match relation {
        Relation::Below if level - 1 == lowest => lowest.to_string(),
        Relation::Below => format!("{} or less", level - 1),
        Relation::AtLeast if level == highest => highest.to_string(),
        Relation::AtLeast => format!("{level} or more"),
        Relation::Exactly => format!("exactly {level}"),
        Relation::OtherThan => format!("anything but {level}"),
    }
}

/// Names the die that `variable` stands for.
fn die(variable: Variable, shown: Shown) -> &'static str {
    match variable {
        Variable::Low => "your lower die",
        Variable::High => "your higher die",
        Variable::BoardHigh if shown.board == 1 => "the board die",
        Variable::BoardHigh => "the highest board die",
        _ if shown.dealer == 1 => "the dealer's shown die",
        Variable::DealerLow => "the dealer's lower die",
        _ => "the dealer's higher die",
    }
}
