//! The parts that every plot is built from: the SVG around it, axes, lines and bands. Each job
//! draws its own plots with these.

mod axis;
pub(super) mod bars;
mod lines;
pub(super) mod shaded_grid;
mod svg;

pub(super) use axis::{AxisKind, PlotAxis};
pub(super) use lines::{LinePlot, Series, Stroke, percentile_bands};
pub(super) use svg::{
    BLUE, DARK_INK, GREEN, GREY, INK, LINE_HEIGHT, PlotContext, VERMILION, WIDTH, px,
};
pub(crate) use svg::{Plot, file_name};
