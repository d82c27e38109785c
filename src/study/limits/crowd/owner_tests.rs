//! Tests of the advice as a whole, for owners whose rules, crowd and goals are drawn at random.
//!
//! Nothing here uses the search's own cases or verdicts. Limits are replayed with `Takings`, on
//! rules and crowds that are changed by hand for each case.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::race::TAKE_TOLERANCE;
use crate::engine::Stream;
use crate::game::AnteLimits;
use crate::stats::{Metric, Seat};
use crate::study::limits::goals::Remedy;
use crate::{Crowd, Goal, Guest, Limits, Rules, Scenario, Takings, parse_betting, parse_strategy};

const HAND_RULES: [&str; 7] = [
    "ties=dealer",
    "ties=dealer play_wager=2",
    "commission=5%",
    "ties=dealer commission=10%",
    "ties=dealer side.quads=9",
    "ties=dealer pays.five-aces=20",
    "ties=push",
];
const CRAPS_RULES: [&str; 5] =
    ["rake=5%", "rake=5% rounding=up", "rake=10% rounding=down", "fee=1", "rake=2% fee=3"];

/// A figure that is this many standard errors from its goal is not too close to call.
const CLEARLY: f64 = 4.0;

#[derive(Clone)]
struct Owner {
    rules: Rules,
    crowd: Crowd,
    goals: Limits,
}

fn one_of<T: Copy>(stream: &mut Stream, choices: &[T]) -> T {
    *choices.choose(stream).unwrap()
}

/// An ordinary guest, a rich one, a poor one, or a martingale with no goal.
fn any_guest(stream: &mut Stream) -> Guest {
    let (per_night, ante) = (stream.random_range(0.5..5.0), stream.random_range(2..20));
    let guest = match stream.random_range(0..6) {
        0 => Guest::new("rich", per_night / 4.0, 5000 * ante, 40 * ante),
        1 => Guest::new("poor", per_night, 3 * ante, 1).top_ante(2),
        2 => Guest::new("chaser", per_night / 2.0, 400 * ante, ante)
            .betting(parse_betting("martingale").unwrap()),
        _ => Guest::new("regular", per_night, stream.random_range(10..60) * ante, ante)
            .top_ante(stream.random_range(1..4) * ante)
            .betting(parse_betting(one_of(stream, &["flat", "flat", "paroli"])).unwrap()),
    };
    let guest = guest.rounds(stream.random_range(5..30));
    if stream.random_bool(0.4) { guest.strategy(parse_strategy("sum:6").unwrap()) } else { guest }
}

impl Owner {
    fn new(number: u64) -> Self {
        let stream = &mut Stream::seed_from_u64(number);
        let rules = match stream.random_bool(0.6) {
            true => Rules::hand().changed("sides=6").changed(one_of(stream, &HAND_RULES)),
            false => Rules::craps().changed(one_of(stream, &CRAPS_RULES)),
        };
        let guests: Vec<_> = (0..stream.random_range(1..=4)).map(|_| any_guest(stream)).collect();
        let nights = one_of(stream, &[1, 7, 30, 90]);
        let goals = Limits::new(number)
            .night_rounds(one_of(stream, &[20, 40]))
            .nights(nights)
            .trials(8000 / nights)
            .bank(one_of(stream, &[100, 1000, 5000, 20_000, 200_000]))
            .cost(one_of(stream, &[0, 0, 5, 20, 100]))
            .max_ruin(one_of(stream, &[0.01, 0.05]))
            .min_survival(one_of(stream, &[0.7, 0.9]));
        Self { rules, crowd: Crowd::new(guests).chairs(stream.random_range(2..=7)), goals }
    }

    fn chosen(&self) -> Option<AnteLimits> {
        let advice = self.goals.run_crowd(&self.rules, &self.crowd).unwrap();
        assert_eq!(advice.disagreements(), [""; 0]);
        advice.chosen().map(|pair| pair.limits())
    }

    /// This owner after taking a `remedy`, on the dice of `seed`.
    fn with(&self, remedy: &Remedy, seed: u64) -> Self {
        let mut goals = self.goals.clone();
        goals.house.seed = seed;
        goals.house.bank = remedy.bank.map_or(goals.house.bank, |bank| bank as u64);
        goals.house.cost = remedy.cost.unwrap_or(goals.house.cost);
        goals.min_survival = remedy.min_survival.unwrap_or(goals.min_survival);
        goals.max_priced_out = remedy.max_priced_out.or(goals.max_priced_out);
        Self { goals, ..self.clone() }
    }

    /// The rules with every guest making the side bet, if there is one.
    fn with_side_bet(&self) -> Rules {
        let has_it = self.rules.to_string().contains("side.");
        if has_it { self.rules.clone().changed("side_bet=1") } else { self.rules.clone() }
    }

    /// Whether one good player who stakes this `maximum` leaves the bank safe.
    fn is_under_ceiling(&self, maximum: u64) -> bool {
        let house = self.goals.house;
        if !self.rules.takes_strategy() {
            return true;
        }
        let alone =
            Scenario::new(self.with_side_bet().with_limits(AnteLimits { min: 1, max: maximum }));
        let takings = Takings::new(0).night_rounds(house.night_rounds).cost(0).bank(house.bank);
        let nights =
            takings.nights(house.nights.div_ceil(30)).trials(1).run_antes(&alone, &[maximum]);
        nights.unwrap().house_ruin().exact().unwrap() <= house.max_ruin
    }

    /// Plays all the trials of each case at `limits`, on other dice than the search had. Returns a
    /// night's mean take, and the goal that is furthest from being met, with its margin in standard
    /// errors.
    fn replay(&self, limits: AnteLimits) -> (f64, Goal, f64) {
        let (house, is_hand) = (self.goals.house, self.rules.takes_strategy());
        let mut takings = Takings::new(0);
        takings.house = crate::study::house::House { seed: !house.seed, ..house };
        let play = |rules: &Rules, guests: Vec<Guest>| {
            let crowd = Crowd::new(guests).chairs(self.crowd.chairs);
            takings.run(&rules.with_limits(limits), &crowd).unwrap()
        };
        let guests = || self.crowd.guests.clone();
        let cover = Scenario::new(self.rules.clone()).players(2).solve().unwrap().money().cover();
        let stranger = Guest::new("stranger", 0.2, 15 * cover * limits.max, limits.max).rounds(30);
        let mut learned = guests();
        learned.iter_mut().for_each(|guest| guest.strategy = None);
        let (described, best) = (play(&self.rules, guests()), play(&self.rules, learned));
        let visited = play(&self.rules, [guests(), vec![stranger]].concat());
        let side_bet = play(&self.with_side_bet(), guests());

        let above = |metric: Metric, least: f64| {
            let Some(estimate) = metric.estimate() else { return f64::INFINITY };
            (estimate.value - least + 1e-9) / estimate.std_error.unwrap_or(f64::MAX)
        };
        let below = |metric, most: f64| -above(metric, most + 2e-9);
        let exactly = |is_met| if is_met { f64::INFINITY } else { f64::NEG_INFINITY };
        let of_guests = |name| described.odds().metric(Seat::Table, name).unwrap().clone();
        let take = |nights: &crate::HouseNights| nights.figures().take.value;
        let fee = ["fee=3", "fee=1", "rounding=up"].map(|key| self.rules.to_string().contains(key));
        let fee = 3 * u64::from(fee[0]) + u64::from(fee[1]) + u64::from(fee[2]);
        let mut margins = vec![
            (Goal::Edge, exactly(take(&best) > 1e-5)),
            (Goal::Profit, above(described.profit_per_night(), 0.0)),
            (Goal::Profit, above(best.profit_per_night(), 0.0)),
            (Goal::Ceiling, exactly(self.is_under_ceiling(limits.max))),
            (Goal::Survival, above(of_guests("guest_survival"), self.goals.min_survival)),
            (Goal::PricedOut, below(of_guests("priced_out_rate"), self.goals.priced_out_allowed())),
            (Goal::Cut, exactly(is_hand || limits.min >= 5 * fee)),
        ];
        for case in [&described, &best, &visited, &side_bet] {
            margins.push((Goal::Ruin, below(case.house_ruin(), house.max_ruin)));
        }
        let (goal, margin) = margins.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        (take(&described), goal, margin)
    }
}

/// Checks all that is advised to the owner with this `number`. Returns how many pairs of limits and
/// how many remedies that was.
fn check_advice(number: u64) -> [usize; 2] {
    let owner = Owner::new(number);
    let advice = owner.goals.run_crowd(&owner.rules, &owner.crowd).unwrap();
    let mut pairs = 0;
    for choice in advice.by_bank() {
        let Some(limits) = choice.chosen().map(|pair| pair.limits()) else { continue };
        let goals = owner.goals.clone().bank(choice.bank());
        let (_, goal, margin) = Owner { goals, ..owner.clone() }.replay(limits);
        assert!(margin > -CLEARLY, "owner {number}: {limits:?} fails {goal:?} by {margin}");
        pairs += 1;
    }
    let own_bank = advice.chosen().and_then(|pair| {
        let bank = pair.enough_bank.filter(|&bank| bank <= owner.goals.house.bank.into())?;
        Some(Remedy { bank: Some(bank), ..Remedy::none(pair.limits()) })
    });
    let remedies: Vec<_> =
        advice.remedies.iter().chain(&advice.smallest_bank).chain(&own_bank).collect();
    for remedy in &remedies {
        for seed in [number, !number] {
            let chosen = owner.with(remedy, seed).chosen();
            assert!(chosen.is_some(), "owner {number}: {remedy:?} fails on seed {seed}");
        }
    }
    [pairs, remedies.len()]
}

fn check_owners(numbers: std::ops::Range<u64>) {
    let (owners, mut checked) = (numbers.end - numbers.start, [0; 2]);
    for [pairs, remedies] in numbers.map(check_advice) {
        checked = [checked[0] + pairs, checked[1] + remedies];
    }
    println!("{owners} owners: {} pairs and {} remedies hold", checked[0], checked[1]);
    assert!(checked.iter().all(|&count| count as u64 >= owners / 2), "too little was advised");
}

#[test]
fn what_is_advised_meets_every_goal_on_other_dice_and_what_is_named_as_enough_is_enough() {
    check_owners(0..8);
}

#[test]
#[ignore = "takes some minutes; scripts/calibrate.sh runs it"]
fn the_advice_holds_for_500_owners() {
    check_owners(0..500);
}

/// The naive twin of the race: plays every pair to the full number of trials. Returns its choice,
/// or `None` if that is too close to call.
fn naive_choice(owner: &Owner, pairs: &[AnteLimits]) -> Option<Option<AnteLimits>> {
    let replayed: Vec<_> = pairs.iter().map(|&limits| (limits, owner.replay(limits))).collect();
    let choose = |least_margin: f64, tolerance: f64| {
        let met = replayed.iter().filter(|(_, (_, _, margin))| *margin > least_margin);
        let best = met.clone().map(|(_, (take, ..))| *take).reduce(f64::max)?;
        let alike = met.filter(|(_, (take, ..))| *take >= (1.0 - tolerance) * best);
        alike.map(|&(limits, _)| limits).min_by_key(|it| (it.min, std::cmp::Reverse(it.max)))
    };
    let (narrow, wide) = (TAKE_TOLERANCE / 2.0, 2.0 * TAKE_TOLERANCE);
    let choices = [(CLEARLY, narrow), (CLEARLY, wide), (-CLEARLY, narrow), (-CLEARLY, wide)]
        .map(|(least_margin, tolerance)| choose(least_margin, tolerance));
    choices.iter().all(|choice| *choice == choices[0]).then_some(choices[0])
}

/// Returns for how many of the owners with these `numbers` the twin clearly chose a pair.
fn check_against_twin(numbers: std::ops::Range<u64>) -> usize {
    let (minimums, maximums) = ([2, 15, 40], [5, 15, 60, 300]);
    let pairs = minimums.iter().flat_map(|&min| maximums.map(|max| AnteLimits { min, max }));
    let pairs: Vec<_> = pairs.filter(|limits| limits.min <= limits.max).collect();
    let mut agreed = 0;
    for number in numbers {
        let mut owner = Owner::new(number);
        // Listed minimums are exempt from the goal for the cut, which the twin knows nothing of.
        let fair = Scenario::new(owner.rules.clone()).players(2).solve().unwrap();
        let lowest = fair.money().payoff().lowest_fair_ante();
        let listed = minimums.into_iter().filter(|&min| min >= lowest);
        owner.goals = owner.goals.minimums(listed).maximums(maximums);
        if let Some(choice) = naive_choice(&owner, &pairs) {
            assert_eq!(owner.chosen(), choice, "owner {number}");
            agreed += usize::from(choice.is_some());
        }
    }
    agreed
}

#[cfg(feature = "cli")]
#[test]
fn the_report_advises_what_limits_does_under_the_same_rules() {
    use crate::engine::Runner;
    use crate::study::report::RuleAdvisor;

    let mut advised = 0;
    for Owner { rules, crowd, goals } in (0..6).map(Owner::new) {
        let advisor = RuleAdvisor {
            goals: goals.clone(),
            crowd: crowd.clone(),
            crowd_was_given: true,
            purse_table: None,
            counts: Default::default(),
        };
        let decision = advisor.decide(&rules, &Runner::new(None).unwrap()).unwrap();
        for offer in [&decision.given, decision.first()] {
            let owner =
                Owner { rules: offer.rules.clone(), crowd: crowd.clone(), goals: goals.clone() };
            assert_eq!(offer.pair_to_post().map(|pair| pair.limits()), owner.chosen());
        }
        advised += usize::from(decision.advised_rules().is_some());
    }
    assert!(advised >= 2);
}

#[test]
fn the_race_chooses_as_its_naive_twin_does() {
    assert!(check_against_twin(0..8) >= 2);
}

#[test]
#[ignore = "takes some minutes; scripts/calibrate.sh runs it"]
fn the_race_chooses_as_its_naive_twin_does_for_200_owners() {
    let agreed = check_against_twin(0..200);
    println!("the race and its twin chose the same pair for {agreed} of 200 owners");
    assert!(agreed >= 40);
}
