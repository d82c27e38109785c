//! A chance that was worked out in floating point, or sampled.

/// A probability that was computed in floating point, or sampled.
///
/// Rounding and underflow can make a possible event look impossible, or a certain one look
/// doubtful. So the caller states separately whether the event can happen and can fail.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Chance {
    pub value: f64,
    /// Whether the event is neither impossible nor certain.
    pub is_open: bool,
}

impl Chance {
    pub(crate) fn new(value: f64, can_happen: bool, can_fail: bool) -> Self {
        let is_open = can_happen && can_fail;
        let value = if is_open { value.clamp(0.0, 1.0) } else { u8::from(can_happen).into() };
        Self { value, is_open }
    }

    pub(crate) fn opposite(self) -> Self {
        Self { value: 1.0 - self.value, ..self }
    }

    /// The probability for display: 0 only if the event is impossible, and 1 only if it is certain.
    pub(crate) fn shown(self) -> f64 {
        if self.is_open { self.value.clamp(f64::EPSILON, 1.0 - f64::EPSILON) } else { self.value }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_open_is_never_shown_as_certain() {
        let shown = |value, can_fail| Chance::new(value, true, can_fail).shown();
        assert!(0.0 < shown(0.0, true) && shown(1.0, true) < 1.0);
        assert_eq!(shown(0.3, false), 1.0);
    }
}
