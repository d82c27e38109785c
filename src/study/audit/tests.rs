//! Tests of the fairness tests: their rate of false alarms, their power, and their statistics.

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::*;
use crate::engine::{Die, Stream};
use crate::scenario::Rules;

fn solved(rules: &Rules) -> AnyGame {
    Scenario::new(rules.clone()).solve().unwrap()
}

fn two_dice_craps() -> Rules {
    Rules::craps().changed("dice=2d6")
}

/// Records with one file, to which throws can be added.
fn empty(rules: &Rules, players: usize) -> Records {
    let mut records = Records::new(rules.clone());
    (0..players).for_each(|at| assert_eq!(records.roster.player(&format!("p{at}")), Ok(at)));
    records.sources.push(Source::default());
    records
}

fn throw(records: &mut Records, player: PlayerId, faces: &[u8]) {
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

/// The records' lengths are log-uniform. Players join one by one, and half the records have two
/// dice to a throw, written in sorted order.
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

/// Simulates 1,000 records of five players with 120 rolls each, in which the third player cheats.
/// Returns how many have that player flagged by the test `by`, and nobody else flagged.
///
/// `roll` makes the cheat's roll from two fair rolls, the cheat's last roll, and a random number
/// from 0 to 1.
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
            AnyGame::Hand(game) => game.position(dice, Default::default()).equity().to_f64(),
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

/// Of 400 dice with 200 rolls each, nearly all are flagged at the reported share, and under half
/// are flagged at half of that bias.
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
    assert!(flagged(unseen) >= 380);
    assert!(flagged(unseen.midpoint(1.0 / 12.0)) < 200);
}

/// Tests one player's `throws` in Common Man's Hand, played with dice of `sides` sides.
fn tested(sides: u8, throws: &[&[u8]]) -> TestedDie {
    let rules = Rules::hand().with("sides", &sides.to_string()).unwrap();
    let mut records = empty(&rules, 1);
    throws.iter().for_each(|faces| throw(&mut records, 0, faces));
    test_dice(&records, &solved(&rules)).remove(0)
}

#[test]
fn favour_counts_a_pair_of_dice_once_and_each_test_gives_its_statistic() {
    let die = tested(6, &[&[6], &[6], &[2], &[9], &[6, 6], &[6, 6]]);
    let [_, favour, streaks, impossible] = die.findings() else { panic!("there are four tests") };
    // A 6 beats five faces and a 2 loses to three more than it beats. Two 6s beat all 35 other
    // rolls.
    let pairs = RollScores::new(&solved(&Rules::hand().changed("sides=6")), 6).pairs.unwrap();
    let pair_variance = pairs.iter().map(|it| it * it).sum::<f64>() / 36.0;
    let lead = (5.0 + 5.0 - 3.0) / 6.0 + 2.0 * 35.0 / 36.0;
    let z = lead / (3.0 * 35.0 / 108.0 + 2.0 * pair_variance).sqrt();
    assert!((favour.statistic.unwrap() - z).abs() < 1e-12, "{favour:?}");
    assert!((favour.shares.0 - (1.0 + lead / 5.0) / 2.0).abs() < 1e-12);
    assert_eq!((streaks.samples, streaks.shares), (6, (0.5, 1.0 / 6.0)));
    assert_eq!((impossible.statistic, impossible.p_value, die.rolls()), (Some(1.0), Some(0.0), 8));
}

#[test]
fn a_die_is_called_sorted_only_if_that_kept_its_streaks_from_being_tested() {
    let singly = |faces: Vec<u8>| tested(12, &faces.chunks(1).collect::<Vec<_>>()).was_sorted();
    let runs = |faces: &[u8]| faces.iter().flat_map(|&face| [face; 30]).collect();
    assert_eq!([vec![5], vec![1, 2, 3], runs(&[3, 7, 9])].map(singly), [false, false, true]);
    // One more rise than falls does not count as sorted, however many repeats lie between.
    assert!(!singly(runs(&[3, 7, 5, 9])));
}

#[test]
fn the_unseen_share_is_just_past_the_most_that_one_face_can_have_unflagged() {
    for rolls in [1, 2, 3, 4, 5, 6, 7, 8, 13, 60] {
        let with_sixes = |sixes: usize| {
            let mut records = Records::new(Rules::hand());
            let faces = (1..6).cycle().take(rolls - sixes).chain(std::iter::repeat_n(6, sixes));
            records.add_rolls("Ann", 6, faces).unwrap();
            test_dice(&records, &solved(&Rules::hand().changed("sides=6"))).remove(0)
        };
        let most = (0..=rolls).rfind(|&sixes| !with_sixes(sixes).findings()[0].flagged).unwrap();
        assert_eq!(with_sixes(0).unseen_share(), crate::stats::wilson(most as u64, rolls as u64).1);
    }
}
