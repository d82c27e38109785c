//! Turns a tally of a crowd's nights into estimates.
//!
//! The profit is not estimated from the coins counted. The sum of each ante times its exact edge
//! has the same mean and far less error. The difference between the two serves as the cross-check.

use super::simulation::{CrowdSimulation, Request, TableTallies};
use super::tally::HouseTally;
use super::terms::{CrowdTerms, GuestTerms};
use crate::game::UNIT;
use crate::stats::{Check, Estimate, Figure, Hits, Ratio, float, ratio};
use crate::study::bankroll::hangs_on_rare_nights;
use crate::study::ruin::BankNeeded;

/// How a table fares under one pair of limits, in one case.
#[derive(Debug, Clone)]
pub(crate) struct HouseFigures {
    /// The nights that were played.
    pub nights: u64,
    /// The mean take of a night, in coins. It has an interval even if it hangs on rare nights. No
    /// night's expected take is below 0 where the house has an edge, so the low end is still safe.
    pub take: Estimate,
    /// The mean take less the cost, in coins.
    pub profit_per_night: Figure,
    /// The mean of the coins counted, if the profit depends on nights too rare to have come up.
    pub hangs_on_rare_nights: Option<f64>,
    pub take_std_dev: Figure,
    pub losing_night: Figure,
    /// The chance of ruin for each bank that was asked about, with the house's own first.
    pub ruin_by_bank: Vec<Figure>,
    /// The chance that the house's own bank ever runs out, if that was asked for.
    pub ruin_ever: Figure,
    /// The smallest bank that keeps ruin within the goal. If the trials are too few to be sure of
    /// any bank, it has no interval, or no estimate at all.
    pub bank_needed: Figure,
    /// A bank that does so on any seed, if the trials can show one.
    pub enough_bank: Option<u128>,
    /// This and the next two rates have no estimate if there was no guest to count.
    pub guest_survival: Figure,
    pub priced_out_rate: Figure,
    pub turned_away_rate: Figure,
    /// The index of the kind that is ruined most often, and the share of them who are not.
    pub worst_guest: Option<(usize, f64)>,
    /// The share of nights on which each of a party is ruined, if they sit down. Empty for a crowd.
    pub party_ruin: Vec<Option<f64>>,
    /// Whether anyone could ever sit down.
    pub has_guests: bool,
    pub check: Check,
}

impl HouseFigures {
    pub(crate) fn house_ruin(&self) -> &Figure {
        &self.ruin_by_bank[0]
    }
}

/// What becomes of one kind of guest.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GuestOutlook {
    /// The kind's name.
    pub guest: String,
    /// How many sit down on an average night.
    pub seated_per_night: f64,
    /// The mean number of rounds that one of them spends at the table, if any sat down.
    pub mean_rounds: Option<f64>,
    /// What the house takes from all of them on an average night, in coins.
    pub take_per_night: f64,
    /// The share of those seated who are ruined, if any sat down.
    pub ruin_rate: Option<f64>,
}

impl CrowdSimulation<'_> {
    /// The figures of a table with these terms. `tallies` must hold at least one night.
    pub(super) fn figures(
        &self,
        crowd_terms: &CrowdTerms,
        tallies: &TableTallies,
        request: &Request,
    ) -> HouseFigures {
        let (tally, arriving_kinds) = (&tallies.house, self.arriving_kinds(crowd_terms));
        let nights = tally.take.count();
        let seatable: Vec<&GuestTerms> = arriving_kinds.iter().flatten().copied().collect();
        let rate = |hits, of| Figure::rate(None, Some(Hits { hits, of }));
        let certain_if = |is_sure: bool, value, figure: Figure| match figure.estimate {
            Some(_) if is_sure => Figure::estimated(Estimate::certain(value)),
            _ => figure,
        };
        let (take, hangs_on_rare_nights) = self.expected_take(&seatable, tally);
        let std_dev =
            tally.take.moments().sample_variance(UNIT).map(|variance| float(&variance).sqrt());
        let is_safe = |GuestTerms { night, .. }: &&GuestTerms| {
            night.purse / night.cover >= (night.rounds * night.max_ante).saturating_add(night.ante)
        };
        let mut profit_per_night = take.affine(&Ratio::ONE, &-Ratio::from(request.house.cost));
        if hangs_on_rare_nights.is_some() {
            profit_per_night.estimate = profit_per_night.estimate.map(Estimate::without_error);
        }
        let (ruin_by_bank, needed) = self.ruin(crowd_terms, tallies, request);
        let can_lose = request.house.cost > 0 || self.largest_prize(crowd_terms) > 0.0;
        let ruin_ever = tallies.ruin_ever.as_ref().map(|ever| match can_lose {
            true => ever.ruin(0).at_least(ruin_by_bank[0].value),
            false => Estimate::certain(0.0),
        });
        let survival_by_kind = (tally.kinds.iter().enumerate())
            .filter(|(_, counts)| counts.seated > 0)
            .map(|(kind, counts)| (kind, 1.0 - counts.ruined as f64 / counts.seated as f64));
        HouseFigures {
            nights,
            take: take.estimate.expect("a night was played"),
            profit_per_night,
            hangs_on_rare_nights,
            take_std_dev: std_dev
                .map(|it| Figure::estimated(Estimate::certain(it).without_error()))
                .unwrap_or_default(),
            losing_night: rate(tally.losing_nights, nights),
            ruin_by_bank: ruin_by_bank.into_iter().map(Figure::estimated).collect(),
            ruin_ever: ruin_ever.map(Figure::estimated).unwrap_or_default(),
            bank_needed: needed.map(|it| Figure::estimated(it.estimate)).unwrap_or_default(),
            enough_bank: needed.and_then(|it| it.enough).map(|bank| bank as u128),
            guest_survival: certain_if(seatable.iter().all(is_safe), 1.0, tally.survivors.figure()),
            priced_out_rate: match seatable.len() {
                0 => certain_if(true, 1.0, tally.priced_out.figure()),
                kinds => certain_if(kinds == arriving_kinds.len(), 0.0, tally.priced_out.figure()),
            },
            turned_away_rate: certain_if(self.is_party, 0.0, tally.turned_away.figure()),
            worst_guest: survival_by_kind.min_by(|(_, a), (_, b)| a.total_cmp(b)),
            party_ruin: match self.is_party {
                true => self.outlooks(tally).iter().map(|guest| guest.ruin_rate).collect(),
                false => Vec::new(),
            },
            has_guests: !seatable.is_empty(),
            check: self.check(&seatable, tally),
        }
    }

    pub(super) fn outlooks(&self, tally: &HouseTally) -> Vec<GuestOutlook> {
        let nights = tally.take.count();
        let outlooks = self.setup.guests.iter().zip(&tally.kinds).map(|(guest, counts)| {
            let each =
                |count: u64| (counts.seated > 0).then(|| count as f64 / counts.seated as f64);
            GuestOutlook {
                guest: guest.name.clone(),
                seated_per_night: counts.seated as f64 / nights as f64,
                mean_rounds: each(counts.rounds),
                take_per_night: float(&ratio(
                    counts.expected_take,
                    u128::from(nights) * u128::from(UNIT),
                )),
                ruin_rate: each(counts.ruined),
            }
        });
        outlooks.collect()
    }

    /// The terms of each kind of guest that ever arrives, with `None` for those priced out.
    fn arriving_kinds<'p>(&self, crowd_terms: &'p CrowdTerms) -> Vec<Option<&'p GuestTerms>> {
        let arriving =
            crowd_terms.iter().zip(&self.setup.guests).filter(|(_, it)| it.per_night > 0.0);
        arriving.map(|(terms, _)| terms.as_ref()).collect()
    }

    /// Estimates a night's take. If that depends on rare nights, the mean of the coins counted is
    /// returned beside it.
    fn expected_take(&self, seatable: &[&GuestTerms], tally: &HouseTally) -> (Figure, Option<f64>) {
        // The error allows for an unseen night with one guest more or fewer than those sampled.
        let one_guest = |GuestTerms { night, strategy, .. }: &&GuestTerms| {
            (night.ante * night.rounds) as f64 * self.table.edge(*strategy, night.ante).abs()
        };
        let reach = seatable.iter().map(one_guest).fold(0.0, f64::max);
        let take = Figure::unsolved_mean(&tally.expected_take.moments(), UNIT, reach);
        let counted = tally.expected_range.filter(|_| reach > 0.0).and_then(|(lowest, highest)| {
            let extremes = [lowest, highest].map(|night| night as f64 / UNIT as f64);
            hangs_on_rare_nights(&tally.take.moments(), &take, &take, &extremes)
        });
        (take, counted)
    }

    /// The most that all the chairs can ante in a round.
    fn most_staked(&self, seatable: &[&GuestTerms]) -> f64 {
        self.setup.chairs as f64
            * seatable.iter().map(|terms| terms.night.max_ante).max().unwrap_or(0) as f64
    }

    /// The most that one seat can win in one round, in coins.
    pub(super) fn largest_prize(&self, crowd_terms: &CrowdTerms) -> f64 {
        let antes =
            self.arriving_kinds(crowd_terms).into_iter().flatten().map(|it| it.night.max_ante);
        antes.max().unwrap_or(0) as f64 * self.take_bounds.worst_loss
    }

    /// The chance of ruin for each of the banks, and the bank that the goal needs.
    fn ruin(
        &self,
        crowd_terms: &CrowdTerms,
        TableTallies { house: tally, ruin, .. }: &TableTallies,
        Request { house, banks, .. }: &Request,
    ) -> (Vec<Estimate>, Option<BankNeeded>) {
        let worst_round = self.largest_prize(crowd_terms) * self.setup.chairs as f64;
        let worst_night = worst_round * house.night_rounds as f64 + house.cost as f64;
        let safe_bank = worst_night * house.nights as f64;
        let at_bank = |(at, &bank): (usize, &u64)| match bank as f64 >= safe_bank {
            true => Estimate::certain(0.0),
            false => ruin.ruin(at),
        };
        let by_bank: Vec<_> = banks.iter().enumerate().map(at_bank).collect();
        let mut needed =
            ruin.bank_needed(house.max_ruin, house.caution_to_repeat(tally.take.count()));
        if let Some(BankNeeded { estimate, .. }) = &mut needed {
            // The bank needed is interpolated. It must not contradict the ruin of the house's own.
            let (own, is_enough) = (house.bank as f64, by_bank[0].value <= house.max_ruin);
            let value =
                if is_enough { estimate.value.min(own) } else { estimate.value.max(own + 1.0) };
            let interval = estimate.interval.map(|(low, high)| (low.min(value), high.max(value)));
            *estimate = Estimate { value, interval, ..*estimate };
        }
        // Where the house cannot lose a round, the worst possible run is near enough to be of use.
        if worst_round == 0.0 {
            let estimate = Estimate::certain(safe_bank).without_error();
            let needed = needed.get_or_insert(BankNeeded { estimate, enough: None });
            if house.max_ruin == 0.0 {
                needed.estimate = Estimate::certain(safe_bank);
            } else if needed.estimate.interval.is_none() {
                needed.estimate = Estimate::within(needed.estimate.value, (0.0, safe_bank));
            }
            needed.enough = Some(needed.enough.map_or(safe_bank, |bank| bank.min(safe_bank)));
        }
        (by_bank, needed)
    }

    /// Checks the coins counted against the expected take. Seats that share a dealer are
    /// correlated, but their variance is never more than that of one seat with all their stakes.
    fn check(&self, seatable: &[&GuestTerms], tally: &HouseTally) -> Check {
        let (take_bounds, squares) = (&self.take_bounds, tally.stakes_squared as f64);
        let drift =
            float(&ratio(tally.take.moments().sum - tally.expected_take.moments().sum, UNIT));
        // Expected takes are added up in floats, and rounded on each night.
        let nights = tally.take.count() as f64;
        let most_staked_in_all = (squares * nights * self.setup.night_rounds as f64).sqrt();
        let rounding = 1e-9 * most_staked_in_all + nights / UNIT as f64;
        Check::of_martingale(
            "the coins counted, against the stakes times their exact edges",
            (drift.abs() - rounding).max(0.0),
            take_bounds.std_dev * take_bounds.std_dev * squares,
            take_bounds.reach * self.most_staked(seatable),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{ANTE, TakeBounds};
    use crate::study::bankroll::millionths;
    use crate::study::cases::WhatIf;
    use crate::study::crowd::tally::{KindCounts, NightCounts};
    use crate::study::house::House;
    use crate::study::ruin::{Horizon, PlayedNight, RuinTally};
    use crate::{Crowd, Guest, Rules};

    const HOUSE: House = House { night_rounds: 25, nights: 3, cost: 7, ..House::DEFAULT };

    /// Calls `then` with a table of three chairs. Its regulars bring `purse` and ante 5 for up to
    /// 10 rounds, and its other kind of guest never comes. A round costs the house at most two
    /// antes, and gains it a tenth of one on average.
    fn with_simulation<T>(purse: u64, then: impl Fn(&mut CrowdSimulation, &CrowdTerms) -> T) -> T {
        let guests =
            [Guest::new("regular", 2.0, purse, 5).rounds(10), Guest::new("ghost", 0.0, 1, 1)];
        let crowd = Crowd::new(guests).chairs(3);
        let rules = Rules::craps().changed("rake=10% min_ante=1");
        let game = crowd.table(&rules).solve().unwrap();
        let mut simulation =
            CrowdSimulation::new(&rules, &game, &crowd, HOUSE.night_rounds).unwrap();
        simulation.take_bounds.worst_loss = 2.0;
        let mut crowd_terms =
            simulation.terms_at(game.money().ante_limits(), WhatIf::AsDescribed).unwrap();
        crowd_terms[0].as_mut().unwrap().night.cover = 2;
        then(&mut simulation, &crowd_terms)
    }

    /// Tallies made-up `nights`, each given as its coins counted, expected take and stakes squared.
    /// On each night one regular sits down, and one is turned away.
    fn tally(nights: impl IntoIterator<Item = (i128, f64, f64)>) -> HouseTally {
        let mut tally =
            HouseTally { kinds: vec![KindCounts::default(); 2], ..HouseTally::default() };
        for (take, expected_take, stakes_squared) in nights {
            let mut night =
                NightCounts { take, stakes_squared, turned_away: 1, ..NightCounts::new(2) };
            night.add_stay(0, 1, false, expected_take);
            tally.add_night(&night, 0);
        }
        tally
    }

    /// The figures of `tally` for a house with this `bank`, which no night has lowered.
    fn figures(
        simulation: &CrowdSimulation,
        crowd_terms: &CrowdTerms,
        tally: &HouseTally,
        bank: u64,
    ) -> HouseFigures {
        let mut ruin = RuinTally::new(Horizon::Nights(HOUSE.nights), &[bank], 1);
        ruin.add(&[PlayedNight::new(0.0, 0.0, 0.0, 0.0)], 0.0);
        let tallies = TableTallies { house: tally.clone(), ruin, ruin_ever: None };
        let house = House { bank, ..HOUSE };
        simulation.figures(crowd_terms, &tallies, &Request::new(house, house.plan(1), &[bank]))
    }

    fn is_certain(figure: &Figure) -> bool {
        figure.estimate.unwrap().std_error == Some(0.0)
    }

    #[test]
    fn a_rate_is_certain_only_if_the_worst_possible_run_leaves_it_so() {
        let with = |bank, purse| {
            with_simulation(purse, |simulation, crowd_terms| {
                let tally = tally([(0, 0.0, 0.0)]);
                assert_eq!(simulation.outlooks(&tally)[1].mean_rounds, None);
                figures(simulation, crowd_terms, &tally, bank)
            })
        };
        // Three nights of 25 rounds, each losing two antes of 5 to three chairs; and the cost.
        let bank = 3 * (25 * 2 * 5 * 3 + 7);
        let (safe, short) = (with(bank, 110), with(bank - 1, 109));
        let rates = [safe.house_ruin(), &safe.guest_survival, &safe.priced_out_rate];
        assert_eq!(rates.map(is_certain), [true; 3]);
        assert_eq!([short.house_ruin(), &short.guest_survival].map(is_certain), [false; 2]);
        assert_eq!(safe.turned_away_rate.value(), Some(0.5));
    }

    #[test]
    fn a_profit_that_hangs_on_rare_nights_has_no_interval() {
        let judged = |odd_night: f64, counted_besides: i128| {
            with_simulation(110, |simulation, crowd_terms| {
                let takes = [8.0, 12.0].repeat(50).into_iter().chain([odd_night]);
                let nights =
                    takes.map(|it| (it as i128 * millionths(1) + counted_besides, it, 0.0));
                let figures = figures(simulation, crowd_terms, &tally(nights), 0);
                let has_interval = figures.profit_per_night.estimate.unwrap().interval.is_some();
                assert_eq!(has_interval, figures.hangs_on_rare_nights.is_none());
                has_interval
            })
        };
        assert!(judged(10.0, 0));
        assert_eq!([judged(-90.0, 0), judged(90.0, 0), judged(10.0, millionths(9))], [false; 3]);
    }

    #[test]
    fn nights_that_were_all_alike_could_still_have_had_one_guest_more() {
        with_simulation(110, |simulation, crowd_terms| {
            let tally = tally([(millionths(10), 10.0, 0.0); 100]);
            // One guest brings a tenth of 10 antes of 5.
            let allowing = Figure::unsolved_mean(&tally.expected_take.moments(), ANTE as u64, 5.0);
            let error = |figure: Figure| figure.estimate.unwrap().std_error.unwrap();
            let found = error(figures(simulation, crowd_terms, &tally, 0).profit_per_night);
            assert!(found > 0.0 && found == error(allowing));
        });
    }

    #[test]
    fn where_nobody_can_sit_down_nothing_hangs_on_rare_nights() {
        with_simulation(110, |simulation, _| {
            let tally = tally([(millionths(9), 0.0, 0.0); 2]);
            assert_eq!(figures(simulation, &vec![None; 2], &tally, 0).hangs_on_rare_nights, None);
        });
    }

    #[test]
    fn the_coins_counted_may_stray_by_rounding_and_by_the_swing_of_their_stakes() {
        with_simulation(110, |simulation, crowd_terms| {
            let surprise = |simulation: &CrowdSimulation, drift, stakes_squared| {
                let nights = [drift, 0, 0, 0].map(|take| (take, 0.0, stakes_squared));
                figures(simulation, crowd_terms, &tally(nights), 0).check.surprise
            };
            // Rounding may be a billionth of the 10^7 coins staked, and a millionth on each of
            // four nights.
            let [rounded, strayed] =
                [10_003, 10_005].map(|drift| surprise(simulation, drift, 2.5e11));
            assert_eq!((rounded, strayed), (0.0, f64::INFINITY));
            simulation.take_bounds =
                TakeBounds { std_dev: 3.0, reach: 4.0, ..simulation.take_bounds };
            let expected = Check::of_martingale("", 900.0, 9.0 * 400.0, 4.0 * 15.0).surprise;
            assert!(
                expected > 1.0
                    && (surprise(simulation, millionths(900), 100.0) - expected).abs() < 1e-6
            );
        });
    }

    #[test]
    fn stakes_past_64_bits_are_still_added_up() {
        assert_eq!(tally([(0, 0.0, 2f64.powi(70))]).stakes_squared, 1 << 70);
    }
}
