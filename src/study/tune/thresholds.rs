//! The thresholds that are worth scoring.

use dashu_int::UBig;

use crate::hand::{Family, StartingHand, Threshold};
use crate::stats::{Ratio, float, ratio};

/// One threshold for each distinct chart that `family` can give, starting with the one that plays
/// most hands.
pub(super) fn thresholds(family: Family, hands: &[StartingHand]) -> Vec<Threshold> {
    let mut levels: Vec<Ratio> = hands.iter().map(|hand| family.measure(hand)).collect();
    levels.sort();
    levels.dedup();
    let under_all = Ratio::NEG_ONE;
    let below = std::iter::once(&under_all).chain(&levels);
    let threshold = |(below, level): (&Ratio, &Ratio)| {
        let (least, written) = match family {
            Family::Equity => shortest_percentage(below, level),
            Family::Sum | Family::High => (level.clone(), level.to_string()),
        };
        Threshold { family, least, written }
    };
    below.zip(&levels).map(threshold).collect()
}

/// The percentage with the fewest decimals that is over `above` and at most `up_to`, so that the
/// threshold as printed gives the same chart.
fn shortest_percentage(above: &Ratio, up_to: &Ratio) -> (Ratio, String) {
    let candidates = (0..).map(|decimals| {
        let scale = UBig::from(10u8).pow(decimals + 2);
        (ratio((up_to * &scale).floor(), scale), decimals)
    });
    let (share, decimals) =
        candidates.into_iter().find(|(share, _)| share > above).expect("the two differ");
    let written = format!("{:.decimals$}%", float(&(&share * Ratio::from(100))));
    (share, written)
}
