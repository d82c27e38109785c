//! Percentiles of a stream of values, in memory that does not grow with its length.

use rustc_hash::FxHashMap;

/// Values share a bucket when their sign, exponent and this many leading bits are equal: they
/// then differ by under 0.4%.
const KEPT_BITS: u32 = 8;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Bucket {
    count: u64,
    /// Stands for the bucket, so a percentile is always a value that really occurred.
    lowest: f64,
}

/// The 5th, 25th, 50th, 75th and 95th percentiles.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Quantiles {
    pub p5: f64,
    pub p25: f64,
    pub p50: f64,
    pub p75: f64,
    pub p95: f64,
}

impl Quantiles {
    pub(crate) fn named(self) -> [(&'static str, f64); 5] {
        let Self { p5, p25, p50, p75, p95 } = self;
        [("p5", p5), ("p25", p25), ("p50", p50), ("p75", p75), ("p95", p95)]
    }

    /// Takes a change that keeps their order.
    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        let [p5, p25, p50, p75, p95] = self.named().map(|(_, value)| change(value));
        Self { p5, p25, p50, p75, p95 }
    }
}

/// A histogram that comes out the same in whatever order it is filled and merged.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Percentiles(FxHashMap<u32, Bucket>);

impl Percentiles {
    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        self.add_bucket(Bucket { count: 1, lowest: value });
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.0.values().for_each(|&bucket| self.add_bucket(bucket));
    }

    #[inline]
    fn add_bucket(&mut self, new: Bucket) {
        let key = (new.lowest.to_bits() >> (f64::MANTISSA_DIGITS - 1 - KEPT_BITS)) as u32;
        let bucket = self.0.entry(key).or_insert(Bucket { count: 0, ..new });
        bucket.count += new.count;
        bucket.lowest = bucket.lowest.min(new.lowest);
    }

    /// `None` if there are no values.
    pub(crate) fn quantiles(&self) -> Option<Quantiles> {
        let [p5, p25, p50, p75, p95] = self.at([5, 25, 50, 75, 95]);
        Some(Quantiles { p5: p5?, p25: p25?, p50: p50?, p75: p75?, p95: p95? })
    }

    /// For each percentage, the lowest value that at least so many do not exceed.
    fn at<const N: usize>(&self, percentages: [u64; N]) -> [Option<f64>; N] {
        let mut buckets: Vec<Bucket> = self.0.values().copied().collect();
        buckets.sort_by(|a, b| a.lowest.total_cmp(&b.lowest));
        let total: u64 = buckets.iter().map(|bucket| bucket.count).sum();
        percentages.map(|percentage| {
            let mut so_far = 0;
            buckets.iter().find_map(|bucket| {
                so_far += bucket.count;
                (so_far * 100 >= total * percentage).then_some(bucket.lowest)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl Iterator<Item = i32>) -> Percentiles {
        let mut percentiles = Percentiles::default();
        values.for_each(|value| percentiles.add(value.into()));
        percentiles
    }

    #[test]
    fn few_distinct_values_give_exact_percentiles() {
        let mut merged = of(-49..=0);
        merged.merge(&of(1..=50));
        assert_eq!(merged.at([5, 50, 95]), [Some(-45.0), Some(0.0), Some(45.0)]);
        assert_eq!(Percentiles::default().at([50]), [None]);
    }

    #[test]
    fn many_values_stay_small_and_close_in_any_order() {
        let rising = of(1..=1_000_000);
        assert_eq!(rising, of((1..=1_000_000).rev()));
        // 255 small values have a bucket each, and then each doubling takes 256.
        assert_eq!(rising.0.len(), 255 + 11 * 256 + (1_000_000 - (1 << 19)) / 2048 + 1);
        assert!((498_000.0..=500_000.0).contains(&rising.at([50])[0].unwrap()));
    }
}
