//! The plot of a sweep that varies the strategy: the house edge against the threshold, with a line
//! for each rule set.

use crate::hand::ThresholdKind;
use crate::output::plot::{
    AxisKind, BLUE, GREEN, INK, LinePlot, Plot, PlotContext, Series, Stroke, VERMILION,
};
use crate::study::sweep::{RuleGrid, STRATEGY, Variant};

pub(crate) const THRESHOLDS_PLOT: &str = "thresholds";

const COLOURS: [&str; 4] = [BLUE, VERMILION, GREEN, INK];
const STROKES: [Stroke; 3] = [Stroke::Solid, Stroke::Dashed, Stroke::Dotted];

/// The most lines that can be told apart.
const MAX_LINES: usize = COLOURS.len() * STROKES.len();

/// Returns `None` unless some of `variants` follow a threshold that was varied. Sums and higher dice
/// can share an axis, but equities cannot, so those are drawn only if there are no others.
pub(super) fn edge_by_threshold(grid: &RuleGrid, variants: &[Variant]) -> Option<Plot> {
    let mut points: Vec<_> = variants.iter().filter_map(|it| Some((it, it.threshold()?))).collect();
    let is_equity = points.iter().all(|(_, (family, _))| *family == ThresholdKind::Equity);
    points.retain(|(_, (family, _))| (*family == ThresholdKind::Equity) == is_equity);
    let &(_, (first_family, _)) = points.first()?;
    let is_one_family = points.iter().all(|(_, (family, _))| *family == first_family);

    let (mut lines, mut is_cut_short): (Vec<Series>, _) = (Vec::new(), false);
    for (variant, (family, least)) in points {
        let others = variant.values.iter().filter(|(key, _)| *key != STRATEGY);
        let others = others.map(|(key, value)| format!("{key}={value}"));
        let name: Vec<_> = others.chain((!is_one_family).then(|| family.name().into())).collect();
        let name = if name.is_empty() { family.name().into() } else { name.join(" ") };
        let (point, count) = ((least, variant.house_edge()), lines.len());
        match lines.iter_mut().find(|line| line.name == name) {
            Some(line) => line.points.push(point),
            None if count == MAX_LINES => is_cut_short = true,
            None => {
                let (colour, stroke) =
                    (COLOURS[count % COLOURS.len()], STROKES[count % STROKES.len()]);
                lines.push(Series::new(name, colour, stroke, [point]));
            }
        }
    }
    for line in lines.iter_mut() {
        line.points.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    let x_axis = match first_family {
        ThresholdKind::Equity => ("Plays with an equity of at least", AxisKind::Percent),
        ThresholdKind::Sum if is_one_family => ("Plays with a sum of at least", AxisKind::Whole),
        ThresholdKind::High if is_one_family => ("Plays with a die of at least", AxisKind::Whole),
        ThresholdKind::Sum | ThresholdKind::High => ("Plays with at least", AxisKind::Whole),
    };
    let some = if is_cut_short { format!(" (the first {MAX_LINES} lines)") } else { String::new() };
    let (context, title) =
        (PlotContext::standalone(grid.base.rules.book()), format!("House edge by threshold{some}"));
    let plot = LinePlot::fitted(x_axis, ("House edge", AxisKind::Percent), &[0.0], lines);
    Some(plot.plot(&context, THRESHOLDS_PLOT, title))
}
