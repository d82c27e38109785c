//! The public description of a crowd: the kinds of guest who come to a table.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::grouped;
use crate::game::{AnteLimits, Payoff};
use crate::hand::{SharedStrategy, Strategy};
use crate::scenario::{Rules, Scenario};
use crate::study::bankroll::{Betting, BettingSystem, GoalProblem, Night, Turn, start_betting};
use crate::study::bounds;

const DEFAULT_CHAIRS: usize = 7;
pub(crate) const MAX_KINDS: usize = 100;

/// One seated guest's clone of a custom betting system, as a function that names each ante.
pub(super) type CustomAntes = Box<dyn FnMut(&Turn) -> u64>;

/// One kind of guest. Amounts are in coins.
///
/// # Examples
///
/// ```
/// use oddsmith::{Guest, parse_betting};
///
/// // Two come on an average night, with 100 coins each, and open with an ante of 5.
/// let chaser = Guest::new("chaser", 2.0, 100, 5).goal(150).betting(parse_betting("martingale")?);
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Guest {
    pub(crate) name: String,
    pub(crate) per_night: f64,
    pub(crate) purse: u64,
    pub(crate) ante: u64,
    pub(crate) top_ante: Option<u64>,
    pub(crate) rounds: Option<u64>,
    pub(crate) goal: Option<u64>,
    /// `None` stands for best play.
    pub(crate) strategy: Option<SharedStrategy>,
    pub(super) betting: Betting,
    /// If `betting` is [`Betting::Custom`], this clones the system for a guest who sits down.
    pub(super) custom_betting: Option<Arc<dyn Fn() -> CustomAntes + Send + Sync>>,
    /// The file and line that this guest was read from.
    pub(crate) place: Option<String>,
    /// The files that the strategy was read from.
    pub(crate) charts: Vec<PathBuf>,
    /// Whether any of the `charts` is not beside the crowd file.
    pub(crate) has_chart_elsewhere: bool,
}

impl Guest {
    /// A kind of guest of whom `per_night` come on an average night, each with `purse` coins and a
    /// preferred `ante`. By default they bet flat, follow best play, and stay until they are ruined
    /// or the table closes.
    pub fn new(name: &str, per_night: f64, purse: u64, ante: u64) -> Self {
        Self {
            name: name.into(),
            per_night,
            purse,
            ante,
            top_ante: None,
            rounds: None,
            goal: None,
            strategy: None,
            betting: Betting::Flat,
            custom_betting: None,
            place: None,
            charts: Vec::new(),
            has_chart_elsewhere: false,
        }
    }

    /// One member of a [party](Crowd::party), with `purse` coins and a preferred `ante`.
    pub fn one(name: &str, purse: u64, ante: u64) -> Self {
        Self::new(name, 1.0, purse, ante)
    }

    /// The highest table minimum at which they still sit down; by default, their ante.
    pub fn top_ante(self, top_ante: u64) -> Self {
        Self { top_ante: Some(top_ante), ..self }
    }

    /// The most rounds that they stay.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// The purse at which they leave.
    pub fn goal(self, goal: u64) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Their strategy for folding and raising. A game with no such choice ignores it.
    pub fn strategy(self, strategy: impl Strategy + 'static) -> Self {
        Self { strategy: Some(Arc::new(strategy)), ..self }
    }

    /// How they bet. Each guest who sits down gets a fresh clone.
    pub fn betting(self, system: impl BettingSystem + 'static) -> Self {
        let betting = Betting::of(&system);
        let start = move || Box::new(start_betting(&system)) as CustomAntes;
        let custom_betting = (betting == Betting::Custom).then(|| Arc::new(start) as _);
        Self { betting, custom_betting, ..self }
    }

    /// The guest of [`WhatIf::Stranger`](crate::WhatIf::Stranger), at a table with this `maximum`
    /// where a round takes `cover` antes.
    pub(super) fn stranger(maximum: u64, cover: u64) -> Self {
        Self::new("stranger", 0.2, 15 * cover * maximum, maximum).rounds(30)
    }

    pub(crate) fn highest_minimum(&self) -> u64 {
        self.top_ante.unwrap_or(self.ante)
    }

    fn sits_down(&self, limits: AnteLimits, cover: u64) -> bool {
        let ante = self.ante.clamp(limits.min, limits.max);
        limits.min <= self.highest_minimum() && cover * ante <= self.purse
    }

    /// The terms of this guest's night under `limits`, or `None` if the guest is priced out. The
    /// maximum is cut to what the guest could ever stake, so that limits which differ only above
    /// that give equal terms.
    pub(super) fn night(&self, limits: AnteLimits, cover: u64, night_rounds: u64) -> Option<Night> {
        let ante = self.ante.clamp(limits.min, limits.max);
        let (rounds, richest) = (self.stay(night_rounds), self.goal.unwrap_or(u64::MAX));
        self.sits_down(limits, cover).then(|| Night {
            purse: self.purse,
            ante,
            max_ante: self.highest_ante(ante, rounds, richest, cover).min(limits.max),
            cover,
            rounds,
            goal: self.goal,
            // The cut depends on how many are seated, so `by_round` takes it for each game.
            payoff: Payoff::SCALING,
        })
    }

    /// The most that this guest could stake under any limits. One who has no goal is assumed to win
    /// at most `winnings` coins.
    pub(crate) fn highest_stake(&self, cover: u64, night_rounds: u64, winnings: u64) -> u64 {
        let base = self.ante.max(self.highest_minimum());
        let richest = self.goal.unwrap_or(self.purse + winnings);
        self.highest_ante(base, self.stay(night_rounds), richest, cover).min(richest / cover)
    }

    /// The highest ante that the betting system can reach in `rounds` rounds from `base`, and that
    /// a purse of `richest` coins covers. A custom system gets no bound, since it is shown the
    /// table's maximum and must see the real one.
    fn highest_ante(&self, base: u64, rounds: u64, richest: u64, cover: u64) -> u64 {
        let highest = self.betting.highest_ante(base, rounds, richest);
        if self.betting == Betting::Custom { highest } else { highest.min(richest / cover) }
    }

    /// Adds to `error` which guest it is about.
    pub(super) fn locate_error(&self, error: Error) -> Error {
        error.at(self.place.clone().unwrap_or_else(|| format!("guest {}", quoted(&self.name))))
    }

    fn stay(&self, night_rounds: u64) -> u64 {
        self.rounds.map_or(night_rounds, |rounds| rounds.min(night_rounds))
    }

    fn check(&self, table: &Scenario, night_rounds: u64) -> Result<()> {
        bounds::check("purse", self.purse, bounds::PURSE)?;
        bounds::check("goal", self.goal, bounds::PURSE)?;
        bounds::check("ante", self.ante, bounds::ANTE)?;
        bounds::check("top_ante", self.top_ante, bounds::ANTE)?;
        bounds::check("rounds", self.rounds, bounds::NIGHT_ROUNDS)?;
        if let Some(goal) = self.goal.filter(|&goal| goal <= self.purse) {
            refuse!("the goal ({goal}) must be above the purse ({})", self.purse);
        }
        if self.betting == Betting::Best && self.goal.is_none() {
            return Err(GoalProblem::no_goal());
        }
        if !(0.0..=night_rounds as f64).contains(&self.per_night) {
            refuse!(
                "per_night is {}, but must be from 0 to the {} rounds of a night: at most one \
                 guest of a kind comes each round",
                self.per_night,
                grouped(night_rounds)
            );
        }
        let strategy = self.strategy.as_ref().filter(|_| table.rules.takes_strategy());
        strategy.map_or(Ok(()), |strategy| table.check_strategy(&**strategy))
    }
}

impl fmt::Debug for Guest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Guest").field("name", &self.name).field("per_night", &self.per_night))
            .field("purse", &self.purse)
            .field("ante", &self.ante)
            .finish_non_exhaustive()
    }
}

/// The kinds of guest who come to a table, and the chairs that it has for them. They arrive at
/// random through the night, unless they are a [party](Self::party).
///
/// # Examples
///
/// ```
/// use oddsmith::{Crowd, Guest, Rules, Takings};
///
/// let guests = [Guest::new("regular", 6.0, 200, 5), Guest::new("visitor", 2.0, 50, 10)];
/// let crowd = Crowd::new(guests).chairs(4);
/// let nights = Takings::new(42).trials(2).run(&Rules::craps(), &crowd)?;
/// assert_eq!(nights.guests()[1].guest, "visitor");
/// # Ok::<(), oddsmith::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Crowd {
    pub(crate) guests: Vec<Guest>,
    pub(crate) chairs: usize,
    pub(crate) is_party: bool,
    /// The name of the file that the crowd was read from, or of the built-in crowd.
    pub(crate) name: Option<String>,
    /// Whether the crowd is made up, and measures no real table.
    pub(crate) is_illustration: bool,
    /// The columns of its file that were not read.
    pub(crate) unread_columns: Vec<String>,
}

impl Crowd {
    /// A crowd of up to 100 kinds of guest, at a table of seven chairs. Guests who arrive in the
    /// same round are seated in the order of `guests`.
    pub fn new(guests: impl IntoIterator<Item = Guest>) -> Self {
        let guests = guests.into_iter().collect();
        Self {
            guests,
            chairs: DEFAULT_CHAIRS,
            is_party: false,
            name: None,
            is_illustration: false,
            unread_columns: Vec::new(),
        }
    }

    /// A party, with a chair for each guest. All sit down before the first round of every night, in
    /// this order and with fresh purses. Each is one person, whatever their `per_night`.
    ///
    /// # Examples
    ///
    /// ```
    /// use oddsmith::{Crowd, Guest, Rules, Takings};
    ///
    /// let party = Crowd::party([Guest::one("Ana", 40, 2), Guest::one("Bo", 100, 5)]);
    /// let evening = Takings::new(42).night_rounds(15).nights(1).trials(1000);
    /// assert_eq!(evening.run(&Rules::hand(), &party)?.guests()[1].seated_per_night, 1.0);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn party(guests: impl IntoIterator<Item = Guest>) -> Self {
        let crowd = Self::new(guests.into_iter().map(|guest| Guest { per_night: 1.0, ..guest }));
        Self { chairs: crowd.guests.len(), is_party: true, ..crowd }
    }

    /// Whether this is a [party](Self::party).
    pub fn is_party(&self) -> bool {
        self.is_party
    }

    /// Sets the number of chairs: 1 to 7 at the hand table, 2 to 100 in craps.
    pub fn chairs(self, chairs: usize) -> Self {
        Self { chairs, ..self }
    }

    /// The highest minimum at which at least half of the guests would sit down.
    pub(crate) fn usual_ante(&self) -> u64 {
        let sitting = |minimum: u64| -> f64 {
            let guests = self.guests.iter().filter(|it| it.highest_minimum() >= minimum);
            guests.map(|it| it.per_night).sum()
        };
        let minimums = self.guests.iter().map(Guest::highest_minimum);
        minimums.filter(|&minimum| 2.0 * sitting(minimum) >= sitting(0)).max().unwrap_or(1)
    }

    /// The share of all who come that will not sit down under `limits`.
    pub(crate) fn priced_out(&self, limits: AnteLimits, cover: u64) -> f64 {
        let (mut all, mut priced_out) = (0.0, 0.0);
        for guest in &self.guests {
            all += guest.per_night;
            priced_out += if guest.sits_down(limits, cover) { 0.0 } else { guest.per_night };
        }
        if all > 0.0 { priced_out / all } else { 0.0 }
    }

    /// The scenario with a seat for each of the crowd's chairs.
    pub(crate) fn table(&self, rules: &Rules) -> Scenario {
        Scenario::new(rules.clone()).players(self.chairs)
    }

    /// Each kind of guest's strategy, followed by best play, which is the stranger's.
    pub(super) fn strategies(&self, rules: &Rules) -> Vec<SharedStrategy> {
        // A scenario that names no strategy seats best play.
        let best = self.table(rules).seats().swap_remove(0);
        let own = self.guests.iter().map(|guest| guest.strategy.as_ref().unwrap_or(&best));
        own.chain([&best]).cloned().collect()
    }

    /// Refuses a party that the game or the chairs cannot seat.
    pub(crate) fn check_seats(&self, rules: &Rules) -> Result<()> {
        let (book, guests) = (rules.book(), self.guests.len());
        if self.is_party && !book.players.contains(&guests) {
            let (fewest, most) = (book.players.start(), book.players.end());
            refuse!("{} takes {fewest} to {most} players, but the party has {guests}", book.title);
        }
        if self.is_party && guests > self.chairs {
            refuse!(
                "a party of {guests} needs a chair for each, but the table has {}",
                self.chairs
            );
        }
        Ok(())
    }

    pub(crate) fn check(&self, rules: &Rules, night_rounds: u64) -> Result<()> {
        self.check_seats(rules)?;
        if !(1..=MAX_KINDS).contains(&self.guests.len()) {
            refuse!("a crowd has 1 to {MAX_KINDS} kinds of guest, not {}", self.guests.len());
        }
        let table = self.table(rules);
        self.guests.iter().try_for_each(|it| {
            it.check(&table, night_rounds).map_err(|error| it.locate_error(error))
        })
    }
}
