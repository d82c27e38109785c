//! Files that share rolls, and the limits on what is kept.

use rand::SeedableRng;

use super::*;
use crate::engine::{Die, Stream};
use crate::scenario::Rules;

fn fair_rolls(seed: u64, rolls: usize) -> Vec<i64> {
    let (mut stream, die) = (Stream::seed_from_u64(seed), Die::new(12));
    (0..rolls).map(|_| die.roll(&mut stream).into()).collect()
}

/// Which of these files of one player's rolls are counted.
fn counted(files: &[(Kind, &[i64])]) -> Vec<bool> {
    let mut records = Records::new(Rules::hand());
    for &(kind, faces) in files {
        let mut source = Source::new("file".into(), kind);
        for face in faces.chunks(1) {
            source.add(&mut records.roster, (0, 12), face, Throw::Own).unwrap();
        }
        records.add_file(source);
    }
    records.sources.iter().map(|source| source.repeats.is_none()).collect()
}

#[test]
fn long_files_are_seen_to_share_rolls_wherever_those_stand() {
    let (night, other) = (fair_rolls(1, 9000), fair_rolls(2, 5000));
    let lists =
        |files: &[&[i64]]| counted(&files.iter().map(|&it| (Kind::List, it)).collect::<Vec<_>>());
    assert_eq!(lists(&[&night, &other]), [true, true]);
    assert_eq!(lists(&[&night[..5000], &night[4000..]]), [true, false]);
    assert_eq!(lists(&[&night[..4000], &night[5000..], &night]), [false, false, true]);
    // However many runs were dropped on the way, the last ones have their chance to be kept.
    assert_eq!(lists(&[&night, &night[8500..]]), [true, false]);
}

#[test]
fn equal_counts_in_two_kinds_of_file_are_a_copy_only_if_they_are_many() {
    let both = |rolls| {
        let faces = fair_rolls(1, rolls);
        let backward: Vec<_> = faces.iter().rev().copied().collect();
        counted(&[(Kind::Chat, &faces), (Kind::Tally, &backward)])
    };
    assert_eq!([both(29), both(30)], [[true, true], [true, false]]);
}

#[test]
fn a_name_is_one_player_however_its_accent_is_stored() {
    let mut roster = Records::new(Rules::hand()).roster;
    let [whole, in_two, bare] =
        ["Zo\u{eb}", "ZOE\u{308}", "Zoe"].map(|name| roster.player(name).unwrap());
    assert!(whole == in_two && whole != bare && roster.knows("zoe\u{308}"));
}

#[test]
fn names_and_dice_are_taken_up_to_their_limits() {
    let mut records = Records::new(Rules::hand());
    let mut takes_name = |length| records.add_rolls(&"n".repeat(length), 6, []).is_ok();
    assert_eq!([100, 101].map(&mut takes_name), [true, false]);
    let mut dice = (0..100).flat_map(|player| (2..=100).map(move |sides| (player, sides)));
    let refused = dice
        .position(|(player, sides)| records.add_rolls(&player.to_string(), sides, [1]).is_err());
    assert_eq!(refused, Some(5000));
}

#[test]
fn only_the_first_skipped_lines_and_impossible_faces_are_told_apart() {
    let mut source = Source::new("file".into(), Kind::List);
    (1..=7).for_each(|line| source.skip(Skip::Typed, line, &format!("line {line}")));
    let Skipped { count, first_lines, first_text } = &source.skipped[&Skip::Typed];
    assert_eq!((*count, &first_lines[..], &**first_text), (7, &[1, 2, 3, 4, 5][..], "`line 1`"));

    let mut tally = RollTally::new(6);
    tally.add(&[7], Throw::Tally(0));
    tally.add(&(10..40).chain([10]).collect::<Vec<_>>(), Throw::Own);
    let told_apart = (10..30).map(|face| (face, 1 + u64::from(face == 10)));
    assert!(tally.impossible == 31 && tally.impossible_faces.into_iter().eq(told_apart));
}
