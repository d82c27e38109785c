//! The promise of few false alarms, the power that is left beside it, and the chance of luck.

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::luck::{BUDGET, BestPlayTable, Stakes};
use super::*;
use crate::engine::{Die, Stream};
use crate::game::ANTE;
use crate::hand::{Action, HandGame};
use crate::scenario::Rules;
use crate::study::showdown::Play;

fn solved(rules: &Rules) -> AnyGame {
    Scenario::new(rules.clone()).solve().unwrap()
}

fn two_dice_craps() -> Rules {
    Rules::craps().with("dice", "2d6").unwrap()
}

/// Records with one file, to which throws can be added.
fn empty(rules: &Rules, players: usize) -> Records {
    let mut records = Records::new(rules.clone());
    (0..players).for_each(|at| assert_eq!(records.roster.player(&format!("p{at}")), Ok(at)));
    records.sources.push(Source::new("file".into(), Kind::List));
    records
}

fn throw(records: &mut Records, player: Player, faces: &[u8]) {
    let faces: Vec<_> = faces.iter().map(|&face| face.into()).collect();
    let die = (player, records.rules.die());
    records.sources[0].add(&mut records.roster, die, &faces, Throw::Own).unwrap();
}

fn flags(records: &Records, game: &AnyGame) -> Vec<(String, DiceTest)> {
    let flags = |die: &TestedDie| -> Vec<_> {
        let flagged = die.findings().iter().filter(|finding| finding.flagged);
        flagged.map(|finding| (die.player().into(), finding.test)).collect()
    };
    test_dice(records, game).iter().flat_map(flags).collect()
}

/// Lengths are spread evenly over their logarithms. Players join one by one, and half the records
/// are of two dice a throw, written sorted.
#[test]
fn at_most_one_honest_record_in_100_is_ever_flagged_as_it_grows() {
    const RECORDS: u64 = 2_100;
    let games = [Rules::hand(), Rules::craps(), two_dice_craps()].map(|it| (solved(&it), it));
    let is_ever_flagged = |seed: &u64| {
        let (stream, (game, rules)) =
            (&mut Stream::seed_from_u64(*seed), &games[*seed as usize % 3]);
        let (players, at_once) = (stream.random_range(1..=7), stream.random_range(1..=2));
        let throws = (5.0 * libm::pow(1000.0, stream.random())) as usize / at_once;
        let (mut records, die) = (empty(rules, players), Die::new(rules.die()));
        (1..=10).any(|look| {
            for _ in throws * (look - 1) / 10..throws * look / 10 {
                let mut faces: Vec<_> = (0..at_once).map(|_| die.roll(stream)).collect();
                faces.sort_unstable();
                throw(&mut records, stream.random_range(0..players.min(2 * look)), &faces);
            }
            !flags(&records, game).is_empty()
        })
    };
    let flagged = (0..RECORDS).into_par_iter().filter(is_ever_flagged).count() as u64;
    println!("{flagged} of {RECORDS} honest records were flagged");
    assert!(flagged <= RECORDS / 100);
}

/// In how many of 1,000 records of five players with 120 rolls each the third is flagged, alone.
/// Its `roll` takes two fair ones, its own last, and a number from 0 to 1.
fn caught(rules: &Rules, by: DiceTest, roll: impl Fn([u8; 2], u8, f64) -> u8 + Sync) -> usize {
    let (game, die) = (solved(rules), Die::new(rules.die()));
    let is_caught = |seed: &u64| {
        let (stream, mut records) = (&mut Stream::seed_from_u64(*seed), empty(rules, 5));
        let mut last = die.roll(stream);
        for player in (0..5).cycle().take(5 * 120) {
            let fair = [die.roll(stream), die.roll(stream)];
            if player == 2 {
                last = roll(fair, last, stream.random());
            }
            throw(&mut records, player, &[if player == 2 { last } else { fair[0] }]);
        }
        let flags = flags(&records, &game);
        flags.iter().all(|(player, _)| player == "p2") && flags.iter().any(|&(_, test)| test == by)
    };
    let caught = (0..1000).into_par_iter().filter(is_caught).count();
    println!("{}: {by} catches {caught} of 1,000", rules.book().name);
    caught
}

#[test]
fn whoever_keeps_the_better_of_two_rolls_is_flagged_alone_19_times_in_20() {
    assert!(caught(&Rules::hand(), DiceTest::Favour, |[one, other], _, _| one.max(other)) >= 950);
}

#[test]
fn in_craps_the_better_roll_is_the_one_that_wins() {
    let worth = |face: &u8| i8::from([7, 11].contains(face)) - i8::from([2, 3, 12].contains(face));
    let better = |two: [u8; 2], _, _| two.into_iter().max_by_key(worth).unwrap();
    assert!(caught(&Rules::craps(), DiceTest::Favour, better) >= 900);
    assert!(caught(&Rules::hand(), DiceTest::Favour, better) <= 10);
}

#[test]
fn a_die_that_repeats_itself_one_time_in_five_is_mostly_flagged() {
    let sticky = |[fair, _]: [u8; 2], last, chance| if chance < 0.2 { last } else { fair };
    assert!(caught(&Rules::hand(), DiceTest::Streaks, sticky) >= 600);
}

#[test]
fn the_better_of_two_throws_of_two_dice_is_flagged_for_favour() {
    let totals = |[one, other]: [u8; 2]| match one + other {
        7 | 11 => 1.0,
        2 | 3 | 12 => -1.0,
        _ => 0.0,
    };
    for rules in [Rules::hand(), two_dice_craps()] {
        let (game, mut records) = (solved(&rules), empty(&rules, 1));
        let worth = |dice| match &game {
            AnyGame::Hand(game) => game.starting_hand(dice).equity().to_f64(),
            AnyGame::Craps(_) => totals(dice),
        };
        let (stream, die) = (&mut Stream::seed_from_u64(1), Die::new(rules.die()));
        for _ in 0..300 {
            let [one, other] = [(); 2].map(|()| [die.roll(stream), die.roll(stream)]);
            throw(&mut records, 0, &if worth(one) > worth(other) { one } else { other });
        }
        assert!(flags(&records, &game).contains(&("p0".into(), DiceTest::Favour)));
    }
}

fn flagged_tests(faces: impl IntoIterator<Item = u8>) -> Vec<DiceTest> {
    let mut records = Records::new(Rules::hand());
    records.add_rolls("Ann", 12, faces).unwrap();
    flags(&records, &solved(&records.rules)).into_iter().map(|(_, test)| test).collect()
}

#[test]
fn each_fault_is_put_down_to_its_own_test() {
    let (stream, die) = (&mut Stream::seed_from_u64(1), Die::new(12));
    let fair: Vec<_> = (0..5000).map(|_| die.roll(stream)).collect();
    // A heavy face repeats often, with no memory.
    let heavy = fair.iter().map(|&face| if [5, 7, 8].contains(&face) { 6 } else { face });
    assert_eq!(flagged_tests(heavy), [DiceTest::Faces]);
    assert_eq!(flagged_tests((1..=12).cycle().take(120)), [DiceTest::Streaks]);
    assert_eq!(flagged_tests(fair.iter().copied().chain([0, 13])), [DiceTest::Impossible]);
}

#[test]
fn rolls_that_were_sorted_in_any_way_are_no_streak() {
    let (stream, die) = (&mut Stream::seed_from_u64(1), Die::new(12));
    let mut sorted = |rolls, key: fn(&u8) -> String| {
        let mut faces: Vec<_> = (0..rolls).map(|_| die.roll(stream)).collect();
        faces.sort_by_key(key);
        faces
    };
    let by_size = |face: &u8| format!("{face:02}");
    for faces in [
        sorted(5000, by_size),
        sorted(18, by_size),
        sorted(100, u8::to_string),
        [sorted(60, by_size), vec![9, 4, 2]].concat(),
        [sorted(60, by_size), sorted(60, by_size)].concat(),
    ] {
        assert_eq!(flagged_tests(faces), []);
    }
}

#[test]
fn many_short_files_add_up_to_no_streak() {
    let (stream, die) = (&mut Stream::seed_from_u64(1), Die::new(12));
    let mut records = Records::new(Rules::hand());
    (0..3000)
        .for_each(|_| records.add_rolls("Ann", 12, [(); 3].map(|()| die.roll(stream))).unwrap());
    let tested = test_dice(&records, &solved(&records.rules)).remove(0);
    assert_eq!((tested.findings()[2].samples, tested.is_flagged()), (6000, false));
}

/// Of 400 dice with 200 rolls each: nearly all at the share that is given, and under half at a
/// share halfway to it.
#[test]
fn a_bias_past_the_unseen_share_is_nearly_always_flagged() {
    let game = solved(&Rules::hand());
    let tested = |share: f64, seed| {
        let (stream, mut records) = (&mut Stream::seed_from_u64(seed), empty(&Rules::hand(), 1));
        for _ in 0..200 {
            let other = Die::new(11).roll(stream);
            let face = if stream.random_bool(share) { 6 } else { other + u8::from(other >= 6) };
            throw(&mut records, 0, &[face]);
        }
        test_dice(&records, &game).remove(0)
    };
    let flagged = |share| (0..400).filter(|&seed| tested(share, seed).is_flagged()).count();
    let unseen = tested(1.0 / 12.0, 0).unseen_share();
    assert!(flagged(unseen) >= 380 && flagged(unseen.midpoint(1.0 / 12.0)) < 200);
}

fn table(settings: &str, seats: usize) -> Box<HandGame> {
    let keys = settings.split(' ').map(|setting| setting.split_once('=').unwrap());
    let rules = keys.fold(Rules::hand(), |rules, (key, value)| rules.with(key, value).unwrap());
    let Ok(AnyGame::Hand(game)) = Scenario::new(rules).players(seats).solve() else { panic!() };
    game
}

fn stakes<'a>(rounds: impl Iterator<Item = &'a [u64]>) -> Stakes {
    let mut stakes = Stakes::default();
    rounds.for_each(|antes| stakes.add(antes.iter().copied()));
    stakes
}

#[test]
fn the_luck_of_even_antes_is_that_which_takings_solves() {
    let (game, runner) = (table("ties=dealer", 4), Runner::new(None).unwrap());
    let night = stakes(std::iter::repeat_n(&[10; 4][..], 120));
    let luck = BestPlayTable::new(&game).luck(&night, (-900 * ANTE).into(), BUDGET, &runner);
    assert!(matches!(luck, Some(Luck::Solved(it)) if (it - 0.047_978_797_205).abs() < 1e-11));
}

#[test]
fn the_bell_curve_is_used_only_where_it_is_close() {
    let (game, runner) = (table("ties=dealer", 3), Runner::new(None).unwrap());
    let luck = |game: &HandGame, rounds, budget| {
        let stakes = stakes([&[1, 2, 5][..], &[3], &[2, 2]].into_iter().cycle().take(rounds));
        BestPlayTable::new(game).luck(&stakes, (600 * ANTE).into(), budget, &runner)
    };
    let (Some(Luck::Solved(solved)), Some(Luck::Normal(normal))) =
        (luck(&game, 9000, BUDGET), luck(&game, 9000, 0))
    else {
        panic!()
    };
    assert!((0.1..0.4).contains(&solved) && (solved - normal).abs() < 0.004, "{solved} {normal}");
    assert_eq!(luck(&game, 300, 0), None);
    assert_eq!(luck(&table("ties=dealer pays.five-aces=10000", 3), 9000, 0), None);
}

/// Within four standard errors, for each of three players and for the table.
#[test]
fn replays_agree_with_the_solved_luck_of_uneven_antes() {
    let game = table("sides=6 ties=push play_wager=2 raise_wager=3 commission=5%", 3);
    let seat = |(player, &ante): (usize, &u64)| {
        let play = Play { ante, dice: [1, 1], action: Action::Play };
        SettledSeat { line: 0, player, play, net: 0, paid: None }
    };
    let antes = [&[1, 2, 5][..], &[3], &[2, 4], &[1, 2, 5]];
    let rounds = antes.map(|antes| Round {
        label: String::new(),
        seats: antes.iter().enumerate().map(seat).collect(),
    });
    let (runner, most) =
        (Runner::new(None).unwrap(), [0, -4, 15, -9].map(|it| i128::from(it * ANTE)));
    let books = Books { game: &game, rounds: &rounds.each_ref(), seed: 1 };
    let (hits, trials) = books.replays_at_or_below(&most, &runner);
    for page in 0..4 {
        let own = antes
            .iter()
            .filter_map(|&all| if page == 3 { Some(all) } else { all.get(page..=page) });
        let luck = BestPlayTable::new(&game).luck(&stakes(own), most[page], BUDGET, &runner);
        let Some(Luck::Solved(solved)) = luck else { panic!("{luck:?}") };
        let error = (solved * (1.0 - solved) / trials as f64).sqrt();
        assert!((hits[page] as f64 / trials as f64 - solved).abs() < 4.0 * error, "{page}");
    }
}
