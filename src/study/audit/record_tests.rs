//! Names, and the limits on what is kept.

use super::*;
use crate::scenario::Rules;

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
