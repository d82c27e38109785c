//! Names into betting systems.

use crate::error::{Error, Result, refuse};
use crate::game::number::{parse_chance, parse_part};
use crate::game::{Share, key_name};
use crate::study::bankroll::{Betting, BettingSystem};

/// A built-in betting system, as `--betting` names it: `flat`, `martingale`, `paroli`,
/// `dalembert`, a share of the purse such as `fraction:2%`, or `best`.
///
/// `best` gives the highest chance of the goal. Its plan is solved by the study that it is given
/// to, so it cannot be asked for an ante from inside another system.
pub fn parse_betting(text: &str) -> std::result::Result<impl BettingSystem + use<>, Error> {
    built_in_betting(text)
}

pub(crate) fn built_in_betting(text: &str) -> Result<Betting> {
    let name = key_name(text).replace(['\'', '’'], "");
    if let Some((_, share)) = text.split_once(':').filter(|_| name.starts_with("fraction:")) {
        let share = if share.contains('%') { parse_chance(share)? } else { parse_part(share)? };
        if share.is_zero() {
            refuse!("the share of the purse must be above 0");
        }
        return Share::new(&share).map(Betting::Fraction);
    }
    if name == Betting::Best.name() {
        return Ok(Betting::Best);
    }
    let found = Betting::NAMED.iter().find(|(known, _)| *known == name);
    found.map(|&(_, system)| system).ok_or_else(|| {
        let allowed =
            [&Betting::NAMED.map(|(name, _)| name)[..], &["fraction:2%", "best"]].concat();
        Error::unknown("betting system", text, &allowed)
    })
}
