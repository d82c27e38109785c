//! Player survival and house ruin by ante, each on its own scale, with the range to post.

use maud::html;

use super::axis::{Axis, Kind};
use super::lines::{LinePlot, Series, Stroke};
use super::study::level;
use super::{BLUE, Frame, GREEN, INK, Plot, VERMILION};
use crate::game::number::grouped;
use crate::output::words::{count, round_percent};
use crate::study::limits::{AnteOutlook, LimitAdvice};

/// The scale of ruin runs to so many times its goal.
const RUIN_SHOWN: f64 = 4.0;

/// That of antes, for survival, runs at most to so many times the highest minimum.
const SURVIVAL_SHOWN: f64 = 4.0;

const PANEL_HEIGHT: f64 = 130.0;

pub(crate) fn risks_by_ante(frame: &Frame, limits: &LimitAdvice) -> Plot {
    let (goals, reach) = (&limits.goals, frame.antes.iter().copied().fold(1.0, f64::max));
    let panel = |label,
                 (reach, top): (f64, f64),
                 mut series: Vec<Series>,
                 shaded: Option<(String, u64, u64)>| {
        // A single ante would have no width.
        let margin = reach / 100.0;
        let band = shaded.map(|(name, from, to)| {
            let ends = [from as f64 - margin, to as f64 + margin].map(|ante| (ante, 0.0, top));
            Series::band(&name, GREEN, 0.3, &ends)
        });
        series.splice(..0, band);
        let x = Axis::new("Ante, in coins", Kind::Whole, [0.0, reach]);
        LinePlot { x, y: Axis::new(label, Kind::Percent, [0.0, top]), series }.draw(PANEL_HEIGHT)
    };
    let line = |value: fn(&AnteOutlook) -> f64, reach: f64| {
        let points = limits.antes().iter().map(move |row| (row.ante as f64, value(row)));
        points.filter(move |&(ante, _)| ante <= reach)
    };
    let goal = |share, side, reach| {
        level(format!("Goal: {} or {side}", round_percent(share)), INK, share, (0.0, reach))
    };
    let (minimums, maximum) = (limits.workable_minimums(), limits.highest_maximum());

    // A large bank would squeeze all that happens to a small purse against the axis.
    let lasting = limits.highest_minimum().max(limits.lowest_minimum()).unwrap_or(0);
    let near = reach.min(SURVIVAL_SHOWN * lasting.max(5) as f64);
    let lasts = Series::new(
        "A player lasts the night",
        BLUE,
        Stroke::Solid,
        line(AnteOutlook::player_survival, near),
    );
    let to_post = minimums.map(|(low, high)| ("Minimum to post".into(), low, high));
    let (survival, above) = panel(
        "Survival",
        (near, 1.0),
        vec![lasts, goal(goals.min_survival, "more", near)],
        to_post,
    );

    let ruined = format!("House ruined in {}", count(goals.house.nights, "night"));
    let ruined =
        Series::new(ruined, VERMILION, Stroke::Solid, line(AnteOutlook::house_ruin, reach));
    let to_post = minimums.zip(maximum).map(|((low, _), high)| match high < goals.top_ante() {
        true => (format!("Post {} to {}", grouped(low), grouped(high)), low, high),
        false => (format!("Post {} and up", grouped(low)), low, high),
    });
    let top =
        if goals.max_ruin > 0.0 { (RUIN_SHOWN * goals.max_ruin).clamp(1e-5, 1.0) } else { 0.01 };
    let (ruin, below) =
        panel("Ruin", (reach, top), vec![ruined, goal(goals.max_ruin, "less", reach)], to_post);

    let body = html! { (survival) g transform={ "translate(0 " (above) ")" } { (ruin) } };
    let title = format!("The risks at a full table of {}", limits.label.players);
    Plot::new(frame, "limits", title, (body, above + below))
}
