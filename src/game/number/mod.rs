//! Numbers to and from text.

mod odds;
mod printing;
mod reading;

pub(crate) use odds::parse_odds;
pub(crate) use printing::{grouped, hundredths, spaced};
pub(crate) use reading::{
    check_point, is_grouped_in_threes, parse_amount, parse_chance, parse_count, parse_decimal,
    parse_part, parse_share, whole_number,
};
