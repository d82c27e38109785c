//! An axis of a plot: its range, its ticks at round numbers, and where a value falls along it.

use crate::output::words::decimal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AxisKind {
    /// A linear axis, with ticks only at whole numbers.
    Whole,
    Percent,
    /// A logarithmic axis, with ticks at powers of ten.
    Logarithmic,
}

pub(crate) struct PlotAxis {
    pub label: String,
    kind: AxisKind,
    low: f64,
    high: f64,
}

impl PlotAxis {
    /// The shortest axis that includes all of `values`. It has some length even if they are all
    /// equal.
    pub(crate) fn new(label: &str, kind: AxisKind, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = values
            .into_iter()
            .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = match kind {
            _ if low < high => (low, high),
            _ if low > high => (1.0, 10.0),
            AxisKind::Whole => (low - 1.0, high + 1.0),
            AxisKind::Percent => (low - 0.01, high + 0.01),
            AxisKind::Logarithmic => (low, high * 10.0),
        };
        Self { label: label.into(), kind, low, high }
    }

    /// Extends the axis so that it begins and ends on a tick.
    pub(crate) fn rounded(self) -> Self {
        let step = self.step();
        Self {
            low: (self.low / step + 1e-9).floor() * step,
            high: (self.high / step - 1e-9).ceil() * step,
            ..self
        }
    }

    /// Where `value` falls: 0 at the low end, 1 at the high end, and outside those if it is off the
    /// axis.
    pub(crate) fn position(&self, value: f64) -> f64 {
        let along = |value: f64| {
            if self.kind == AxisKind::Logarithmic { libm::log10(value) } else { value }
        };
        (along(value) - along(self.low)) / (along(self.high) - along(self.low))
    }

    /// The distance between ticks on a linear axis: 1, 2 or 5 times a power of ten.
    fn step(&self) -> f64 {
        let rough = (self.high - self.low) / 6.5;
        let power = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(10.0 * power);
        if self.kind == AxisKind::Whole { step.max(1.0) } else { step }
    }

    /// The value and label of each tick, thinned to at most `max_ticks`.
    pub(crate) fn ticks(&self, max_ticks: usize) -> Vec<(f64, String)> {
        let between = |low: f64, high: f64| {
            ((low - 1e-9).ceil() as i64..=(high + 1e-9).floor() as i64).map(|count| count as f64)
        };
        let step = self.step();
        let values: Vec<f64> = match self.kind {
            AxisKind::Logarithmic => {
                between(libm::log10(self.low), libm::log10(self.high)).map(libm::exp10).collect()
            }
            AxisKind::Whole | AxisKind::Percent => {
                between(self.low / step, self.high / step).map(|count| count * step).collect()
            }
        };
        let every = values.len().div_ceil(max_ticks).max(1);
        values.into_iter().step_by(every).map(|value| (value, self.tick_label(value))).collect()
    }

    fn tick_label(&self, value: f64) -> String {
        if self.kind == AxisKind::Percent {
            return format!("{}%", decimal(value * 100.0, 4));
        }
        let suffixes = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
        let step = if self.kind == AxisKind::Logarithmic { value } else { self.step() };
        let (size, suffix) = suffixes
            .into_iter()
            .find(|&(size, _)| value.abs() >= size && step * 10.0 >= size)
            .unwrap_or((1.0, ""));
        format!("{}{suffix}", decimal(value / size, 1))
    }
}
