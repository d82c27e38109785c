//! Percentiles of a stream of values, in memory that does not grow with its length.

/// The buckets in a page. There is a page for each sign and each doubling of a value's size, and it
/// is allocated when it is first used.
const PAGE: usize = 256;

/// Enough pages for any value under 2^127 steps.
const PAGES: usize = 256;

/// [`Percentiles::add_all`] finds the buckets of this many values at a time, in a loop that the
/// compiler can vectorise.
const CHUNK: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq)]
struct Bucket {
    count: u64,
    /// The lowest value seen. It represents the bucket, so a percentile is always a value that
    /// really occurred.
    lowest: f64,
}

impl Bucket {
    const EMPTY: Self = Self { count: 0, lowest: f64::INFINITY };

    #[inline(always)]
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.lowest = if self.lowest < other.lowest { self.lowest } else { other.lowest };
    }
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

    /// Applies `change`, which must preserve order, to each percentile.
    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        let [p5, p25, p50, p75, p95] = self.named().map(|(_, value)| change(value));
        Self { p5, p25, p50, p75, p95 }
    }
}

/// A log-linear histogram of values that are multiples of a fixed step. The result is the same in
/// whatever order it is filled and merged. Values that share a bucket differ by under 0.4%.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Percentiles {
    steps_in_one: f64,
    pages: Box<[Option<Box<[Bucket; PAGE]>>; PAGES]>,
}

impl Percentiles {
    pub(crate) fn new(step: u64) -> Self {
        Self { steps_in_one: 1.0 / step as f64, pages: Box::new([const { None }; PAGES]) }
    }

    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        self.bucket(self.place(value)).merge(Bucket { count: 1, lowest: value });
    }

    /// Adds `value - origin` for each of `values`.
    #[inline(always)]
    pub(crate) fn add_all(&mut self, values: &[f64], origin: f64) {
        let mut places = [0; CHUNK];
        for values in values.chunks(CHUNK) {
            for (place, value) in places.iter_mut().zip(values) {
                *place = self.place(value - origin);
            }
            for (&place, value) in places.iter().zip(values) {
                self.bucket(place).merge(Bucket { count: 1, lowest: value - origin });
            }
        }
    }

    /// Adds the values of `other`, which must have the same step.
    pub(crate) fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.pages.iter_mut().zip(&*other.pages) {
            if let Some(theirs) = theirs {
                let ours = ours.get_or_insert_with(blank_page);
                ours.iter_mut().zip(&**theirs).for_each(|(ours, &theirs)| ours.merge(theirs));
            }
        }
    }

    /// The index of the bucket for `value`. The low eight bits are the bucket within its page, and
    /// the higher bits are the page. Negative values use the upper half of the pages.
    ///
    /// The index is read from the exponent and leading mantissa bits of the float `steps + 256`,
    /// where `steps` is the value's size in steps. So the first 256 steps have a bucket each, the
    /// next 512 have one for every two, and so on. Adding a further half step keeps rounding errors
    /// from moving a value to the bucket below.
    #[inline(always)]
    fn place(&self, value: f64) -> u64 {
        let size = (value.abs() * self.steps_in_one + (PAGE as f64 + 0.5)).to_bits();
        let rank = (size - (PAGE as f64).to_bits()) >> (f64::MANTISSA_DIGITS - 1 - PAGE.ilog2());
        rank + if value < 0.0 { (PAGES * PAGE / 2) as u64 } else { 0 }
    }

    #[inline(always)]
    fn bucket(&mut self, place: u64) -> &mut Bucket {
        let page = &mut self.pages[place as usize / PAGE % PAGES];
        &mut page.get_or_insert_with(blank_page)[place as usize % PAGE]
    }

    /// The buckets that are not empty, lowest first.
    fn buckets(&self) -> Vec<Bucket> {
        let (gains, losses) = self.pages.split_at(PAGES / 2);
        let losses = losses.iter().flatten().flat_map(|page| &**page).rev();
        let gains = gains.iter().flatten().flat_map(|page| &**page);
        losses.chain(gains).filter(|bucket| bucket.count > 0).copied().collect()
    }

    /// The standard percentiles, or `None` if there are no values.
    pub(crate) fn quantiles(&self) -> Option<Quantiles> {
        let [p5, p25, p50, p75, p95] = self.at([5, 25, 50, 75, 95]);
        Some(Quantiles { p5: p5?, p25: p25?, p50: p50?, p75: p75?, p95: p95? })
    }

    /// For each of `percentages`, the lowest value with at least that percentage of all values at
    /// or below it.
    fn at<const N: usize>(&self, percentages: [u64; N]) -> [Option<f64>; N] {
        let buckets = self.buckets();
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

#[cold]
fn blank_page() -> Box<[Bucket; PAGE]> {
    Box::new([Bucket::EMPTY; PAGE])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl Iterator<Item = i32>) -> Percentiles {
        let mut percentiles = Percentiles::new(1);
        values.for_each(|value| percentiles.add(value.into()));
        percentiles
    }

    #[test]
    fn few_distinct_values_give_exact_percentiles() {
        let mut merged = of(-49..=0);
        merged.merge(&of(1..=50));
        assert_eq!(merged.at([5, 50, 95]), [Some(-45.0), Some(0.0), Some(45.0)]);
        assert_eq!(Percentiles::new(1).at([50]), [None]);
    }

    #[test]
    fn many_values_stay_small_and_close_in_any_order() {
        let rising = of(1..=1_000_000);
        assert_eq!(rising, of((1..=1_000_000).rev()));
        // Eleven whole pages reach 2^19 - 256, and the twelfth has a bucket for every 2,048.
        assert_eq!(rising.buckets().len(), 11 * 256 + (1_000_256 - (1 << 19)) / 2048);
        assert!((498_000.0..=500_000.0).contains(&rising.at([50])[0].unwrap()));
    }

    #[test]
    fn values_that_share_a_bucket_differ_by_under_one_in_256_at_any_step_and_size() {
        for step in [1, 49, 50_000, 1_000_000] {
            let steps = (-20_000..20_000).map(f64::from).chain([-1.7e32, 1.7e32]);
            let values: Vec<_> = steps.map(|steps| steps * step as f64).collect();
            let mut percentiles = Percentiles::new(step);
            percentiles.add_all(&values, 0.0);
            assert!(percentiles.buckets().is_sorted_by(|a, b| a.lowest < b.lowest));
            for value in values {
                let lowest = percentiles.bucket(percentiles.place(value)).lowest;
                assert!((0.0..=value.abs() / 256.0).contains(&(value - lowest)), "{value}");
            }
        }
    }
}
