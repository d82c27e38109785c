//! Tests that all three routes agree on which hand is better.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{ordered_rolls, rules};
use crate::engine::{BLOCK, Block, ByteLanes};
use crate::game::Choice;
use crate::hand::exact::ranking::rank;
use crate::hand::exact::strength::{self, StrengthTable};
use crate::hand::fast::board::{Board, OwnDice};
use crate::hand::rules::ShowdownRules;
use crate::hand::{Category, Rules, best_five, multiset, plain};

const VARIANTS: [&str; 4] =
    ["", "kickers=false", "low_straight=true", "low_straight=true kickers=false sides=6"];

/// The category and the faces that count, found by trying each category from the highest down.
fn naive_rank(dice: [u8; 5], rules: &ShowdownRules) -> (Category, Vec<u8>) {
    let shown = |times: usize| -> Vec<u8> {
        (1..=rules.sides)
            .rev()
            .filter(|face| dice.iter().filter(|die| *die == face).count() == times)
            .collect()
    };
    let has = |faces: [u8; 5]| faces.iter().all(|face| dice.contains(face));
    let run_to = (5..=rules.sides).find(|top| has([0, 1, 2, 3, 4].map(|below| top - below)));
    let (singles, pairs, threes) = (shown(1), shown(2), shown(3));
    let (name, mut faces, kickers) = if dice == [rules.sides; 5] {
        ("five-aces", vec![], vec![])
    } else if run_to == Some(rules.sides) {
        ("top-straight", vec![], vec![])
    } else if !shown(5).is_empty() {
        ("five-of-a-kind", shown(5), vec![])
    } else if !shown(4).is_empty() {
        ("four-of-a-kind", shown(4), singles)
    } else if !threes.is_empty() && !pairs.is_empty() {
        ("full-house", [threes, pairs].concat(), vec![])
    } else if let Some(top) = run_to {
        ("straight", vec![top], vec![])
    } else if rules.low_straight && has([rules.sides, 1, 2, 3, 4]) {
        ("straight", vec![4], vec![])
    } else if !threes.is_empty() {
        ("three-of-a-kind", threes, singles)
    } else if !pairs.is_empty() {
        (["pair", "two-pair"][pairs.len() - 1], pairs, singles)
    } else {
        ("high-die", vec![singles[0]], singles)
    };
    if rules.kickers {
        faces.extend(kickers);
    }
    (Category::parse(name).unwrap(), faces)
}

/// Asserts that the first and second values of `pairs` sort in the same order, ties included.
fn assert_same_order<A: Ord, B: Ord + std::fmt::Debug>(pairs: impl Iterator<Item = (A, B)>) {
    let mut scale = BTreeMap::new();
    for (one, other) in pairs {
        match scale.get(&one) {
            Some(earlier) => assert_eq!(earlier, &other),
            None => drop(scale.insert(one, other)),
        }
    }
    assert!(scale.len() > 10 && scale.values().is_sorted_by(|a, b| a < b));
}

#[test]
fn the_ranking_agrees_with_a_naive_one_on_every_roll() {
    for rules in VARIANTS.map(|settings| rules(settings).showdown) {
        assert_same_order(ordered_rolls(rules.sides).map(|dice| {
            let (ours, naive) = (rank(dice, &rules), naive_rank(dice, &rules));
            assert_eq!(ours.category, naive.0, "{dice:?}");
            (ours, naive)
        }));
    }
}

#[test]
fn the_strength_table_agrees_with_the_plain_engine_on_every_board_and_hand() {
    for selection in ["two-plus-three", "best-five"] {
        for rules in
            VARIANTS.map(|settings| rules(&format!("{settings} selection={selection}")).showdown)
        {
            let table = StrengthTable::new(&rules);
            let hands = || multiset::all(rules.sides).map(multiset::faces);
            for (board, row) in multiset::all(rules.sides)
                .map(multiset::faces)
                .zip(table.entries.chunks(table.hands()))
            {
                let chosen: Vec<_> =
                    hands().map(|own| plain::best_hand(own, board, &rules)).collect();
                for (&ours, theirs) in row.iter().zip(&chosen) {
                    let weaker =
                        chosen.iter().zip(&table.hand_ways).filter(|(other, _)| *other < theirs);
                    let expected = (theirs.0, weaker.map(|(_, ways)| ways).sum());
                    assert_eq!(
                        (strength::category(ours), strength::weaker_rolls(ours)),
                        expected,
                        "{board:?}"
                    );
                }
            }
        }
    }
}

/// `hands` holds the four dice of two hands in each lane. Returns, for each lane, the first hand's
/// category, whether it beats the second, and whether they tie.
#[inline(always)]
fn ranked_in_registers<S: Simd>(
    simd: S,
    board: [u8; 5],
    hands: &[Block<u8>; 4],
    rules: ShowdownRules,
) -> [Block<u8>; 3] {
    let board = Board::<S>::new(board.map(|die| S::u8s::splat(simd, die)), rules);
    let mut found = [[0; BLOCK]; 3];
    for start in S::u8s::starts() {
        let die = |die: usize| S::u8s::read(simd, &hands[die], start);
        let first = board.rank(OwnDice::new(die(0), die(1)));
        let (ahead, tied) = first.against(board.rank(OwnDice::new(die(3), die(2))));
        first.category.write(&mut found[0], start);
        die(0).all(1).only_if(ahead).write(&mut found[1], start);
        die(0).all(1).only_if(tied).write(&mut found[2], start);
    }
    found
}

/// Compares each hand with the next stronger and the next weaker, which determines the whole order.
fn assert_registers_agree_with_table(settings: &str, instructions: Level) {
    let rules = rules(settings).showdown;
    let table = StrengthTable::new(&rules);
    let all_hands: Vec<[u16; 2]> = multiset::all(rules.sides).collect();
    for (number, (board, row)) in
        multiset::all::<5>(rules.sides).zip(table.entries.chunks(table.hands())).enumerate()
    {
        // Shuffle each board differently, so that every order of five dice is tried on some board.
        let mut board = board.map(|die| die as u8);
        for (at, orders) in [(1, 1), (2, 2), (3, 6), (4, 24)] {
            board.swap(at, number / orders % (at + 1));
        }
        let mut order: Vec<usize> = (0..row.len()).collect();
        order.sort_unstable_by_key(|&hand| row[hand]);
        for shift in [1, row.len() - 1] {
            let pairs = || order.iter().zip(order[shift..].iter().chain(&order)).enumerate();
            let mut hands = [[0; BLOCK]; 4];
            for (lane, (&one, &other)) in pairs() {
                let dice = [all_hands[one], all_hands[other]];
                (0..4).for_each(|die| hands[die][lane] = dice.as_flattened()[die] as u8);
            }
            let found =
                dispatch!(instructions, simd => ranked_in_registers(simd, board, &hands, rules));
            for (lane, (&one, &other)) in pairs() {
                let (ours, theirs) = (row[one], row[other]);
                assert_eq!(
                    [found[0][lane], found[1][lane], found[2][lane]],
                    [
                        strength::category(ours) as u8,
                        (ours > theirs).into(),
                        (ours == theirs).into()
                    ],
                    "{settings}: {:?} and {:?} on {board:?}",
                    all_hands[one],
                    all_hands[other]
                );
            }
        }
    }
}

#[test]
fn ranking_in_registers_agrees_with_the_strength_table_on_every_board_and_hand() {
    for selection in ["two-plus-three", "best-five"] {
        for settings in VARIANTS.into_iter().chain(["sides=7", "sides=20 low_straight=true"]) {
            let settings = format!("{settings} selection={selection}");
            assert_registers_agree_with_table(&settings, Level::new());
        }
        let settings = format!("sides=10 low_straight=true selection={selection}");
        for level in crate::engine::every_level() {
            assert_registers_agree_with_table(&settings, level);
        }
    }
}

#[test]
fn the_dice_shown_are_those_the_plain_engine_would_choose() {
    for selection in ["two-plus-three", "best-five"] {
        let rules = rules(&format!("sides=6 low_straight=true selection={selection}")).showdown;
        assert_same_order(ordered_rolls::<7>(6).step_by(7).map(|[a, b, board @ ..]| {
            let shown = best_five([a, b], board, &rules);
            assert_eq!(rank(shown.dice, &rules), shown.rank);
            (shown.rank, plain::best_hand([a, b], board, &rules))
        }));
    }
    let wheel = best_five([12, 1], [2, 3, 4, 9, 9], &rules("low_straight=true").showdown);
    assert_eq!(wheel.dice, [4, 3, 2, 1, 12]);
}

#[test]
fn the_published_example_goes_to_the_dealer() {
    let show = |own| best_five(own, [3, 12, 8, 6, 4], &Rules::default().showdown);
    let dealer = show([4, 4]);
    assert_eq!((dealer.rank.category, dealer.dice), (Category::ThreeOfAKind, [4, 4, 4, 12, 8]));
    for player in [show([11, 9]), show([11, 5])] {
        assert_eq!((player.rank.category, player.dice[0]), (Category::HighDie, 12));
        assert!(dealer.rank > player.rank);
    }
}

#[test]
fn larger_groups_are_compared_before_higher_faces() {
    let rank = |dice| rank(dice, &Rules::default().showdown);
    assert!(rank([7, 7, 2, 2, 1]) > rank([6, 6, 5, 5, 12]));
    assert!(rank([3, 3, 3, 1, 1]) > rank([2, 2, 2, 12, 12]));
}

#[test]
fn all_instructions_give_the_same_strengths() {
    for rules in ["", "sides=17 selection=best-five"].map(|settings| rules(settings).showdown) {
        let best = StrengthTable::new(&rules);
        for level in crate::engine::every_level() {
            assert!(StrengthTable::with_instructions(&rules, level).entries == best.entries);
        }
    }
}
