//! Figures from nights that are made up, or that leave nothing to luck.

use super::floor::Posting;
use super::tally::{HouseTally, KindCounts, NightCounts};
use super::venue::Venue;
use super::*;
use crate::game::{ANTE, Swing};
use crate::stats::{Check, Figure};
use crate::study::bankroll::millionths;
use crate::study::house::House;
use crate::{Rules, Scenario, Takings};

const HOUSE: House = House { night_rounds: 25, nights: 3, cost: 7, ..House::DEFAULT };

/// Three chairs, for regulars with this purse who ante 5 for up to 10 rounds, and guests who never
/// come. A round costs the house at most two antes, and gains it a tenth of one on average.
fn with_venue<T>(house: House, purse: u64, then: impl Fn(&mut Venue, &Posting) -> T) -> T {
    let guests = [Guest::new("regular", 2.0, purse, 5).rounds(10), Guest::new("ghost", 0.0, 1, 1)];
    let crowd = Crowd::new(guests).chairs(3);
    let game = crowd.table(&Rules::craps().changed("rake=10% min_ante=1")).solve().unwrap();
    let mut venue = Venue::new(&game, &crowd, house).unwrap();
    venue.swing.worst_loss = 2.0;
    let mut posting = venue.posting(game.money().ante_limits()).unwrap();
    posting[0].as_mut().unwrap().night.cover = 2;
    then(&mut venue, &posting)
}

/// Each night has its coins counted, its expected take and its stakes squared. One regular sits
/// down, and one is turned away.
fn tally(venue: &Venue, nights: impl IntoIterator<Item = (i128, f64, f64)>) -> HouseTally {
    let mut tally = HouseTally { trials: 1, ..venue.blank_tally() };
    for (take, expected_take, stakes_squared) in nights {
        let regulars =
            KindCounts { seated: 1, turned_away: 1, expected_take, ..Default::default() };
        let kinds = vec![regulars, KindCounts::default()];
        tally.add_night(&NightCounts { take, low: 0, stakes_squared, kinds });
    }
    tally
}

fn is_certain(figure: &Figure) -> bool {
    figure.estimate.unwrap().std_error == Some(0.0)
}

#[test]
fn a_rate_is_certain_only_if_the_worst_possible_run_leaves_it_so() {
    let figures = |bank, purse| {
        with_venue(House { bank, ..HOUSE }, purse, |venue, posting| {
            let tally = tally(venue, [(0, 0.0, 0.0)]);
            assert_eq!(venue.outlooks(&tally)[1].mean_rounds, None);
            venue.figures(posting, &tally)
        })
    };
    // Three nights of 25 rounds, each losing two antes of 5 to three chairs; and the cost.
    let bank = 3 * (25 * 2 * 5 * 3 + 7);
    let (safe, short) = (figures(bank, 110), figures(bank - 1, 109));
    assert!(
        [&safe.house_ruin, &safe.guest_survival, &safe.priced_out_rate].map(is_certain)
            == [true; 3]
    );
    assert_eq!([&short.house_ruin, &short.guest_survival].map(is_certain), [false; 2]);
    assert_eq!(safe.turned_away_rate.value(), Some(0.5));
}

#[test]
fn a_profit_that_hangs_on_rare_nights_has_no_interval() {
    let judged = |odd_night: f64, counted_besides: i128| {
        with_venue(HOUSE, 110, |venue, posting| {
            let takes = [8.0, 12.0].repeat(50).into_iter().chain([odd_night]);
            let nights = takes.map(|it| (it as i128 * millionths(1) + counted_besides, it, 0.0));
            let figures = venue.figures(posting, &tally(venue, nights));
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
    with_venue(HOUSE, 110, |venue, posting| {
        let tally = tally(venue, [(millionths(10), 10.0, 0.0); 100]);
        // One guest brings a tenth of 10 antes of 5.
        let allowing = Figure::unsolved_mean(&tally.expected_take.moments(), ANTE as u64, 5.0);
        let error = |figure: Figure| figure.estimate.unwrap().std_error.unwrap();
        let found = error(venue.figures(posting, &tally).profit_per_night);
        assert!(found > 0.0 && found == error(allowing));
    });
}

#[test]
fn where_nobody_can_sit_down_nothing_hangs_on_rare_nights() {
    with_venue(HOUSE, 110, |venue, _| {
        let tally = tally(venue, [(millionths(9), 0.0, 0.0); 2]);
        assert_eq!(venue.figures(&vec![None; 2], &tally).hangs_on_rare_nights, None);
    });
}

#[test]
fn the_coins_counted_may_stray_by_rounding_and_by_the_swing_of_their_stakes() {
    with_venue(HOUSE, 110, |venue, posting| {
        let surprise = |venue: &Venue, drift, stakes_squared| {
            let nights = [drift, 0, 0, 0].map(|take| (take, 0.0, stakes_squared));
            venue.figures(posting, &tally(venue, nights)).check.surprise
        };
        // A billionth of the 10^7 coins staked, and a millionth for each of two kinds on four nights.
        let [rounded, strayed] = [10_007, 10_009].map(|drift| surprise(venue, drift, 2.5e11));
        assert_eq!((rounded, strayed), (0.0, f64::INFINITY));
        venue.swing = Swing { std_dev: 3.0, reach: 4.0, ..venue.swing };
        let expected = Check::of_drift("", 900.0, 9.0 * 400.0, 4.0 * 15.0).surprise;
        assert!(
            expected > 1.0 && (surprise(venue, millionths(900), 100.0) - expected).abs() < 1e-6
        );
    });
}

#[test]
fn stakes_past_64_bits_are_still_added_up() {
    let stakes =
        with_venue(HOUSE, 110, |venue, _| tally(venue, [(0, 0.0, 2f64.powi(70))]).stakes_squared);
    assert_eq!(stakes, 1 << 70);
}

#[test]
fn the_cost_alone_can_ruin_a_bank_which_is_noted_night_by_night() {
    // A night's rake is 5, and its cost 15.
    let table = Scenario::new(Rules::craps().changed("rake=5%"));
    let play = |nights| {
        let takings = Takings::new(1).night_rounds(5).nights(nights).cost(15).bank(20).trials(2);
        takings.took(5.0).run_antes(&table, &[10, 10]).unwrap()
    };
    let ruin = |nights| play(nights).house_ruin().estimate().unwrap().value;
    assert_eq!([2, 3].map(ruin), [0.0, 1.0]);
    let long = play(401);
    let noted = (0..401).step_by(3).chain([401]).map(|night| (night, 20.0 - 10.0 * night as f64));
    for (&(night, bank), (expected_night, expected)) in long.bank.iter().zip(noted) {
        assert!(night == expected_night && (bank.p50 - expected).abs() < 1e-6, "{night} {bank:?}");
    }
    assert_eq!((long.bank.len(), long.took.unwrap().1.shown()), (135, Some(1.0)));
}

#[test]
fn fixed_antes_have_an_exact_deviation_and_say_when_a_chance_is_too_large_to_solve() {
    let takings = Takings::new(1).night_rounds(4).nights(1).trials(2);
    let fair = takings.run_antes(&Scenario::new(Rules::hand().changed("sides=6")), &[5]).unwrap();
    assert_eq!(fair.figures.take_std_dev.exact_value(), Some(20.0));
    let fine = Rules::hand().changed("sides=6 commission=3.33% pays.straight=10000");
    let unsolved = takings.run_antes(&Scenario::new(fine.clone()), &[1]).unwrap();
    let crowded = takings.run(&fine, &Crowd::new([Guest::new("one", 1.0, 9, 1)])).unwrap();
    assert_eq!([fair, unsolved, crowded].map(|it| it.too_large_to_solve), [false, true, false]);
}
