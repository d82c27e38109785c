//! Tests of the search for checklists, against lists found by another program and by brute force.

use std::collections::BTreeMap;

use crate::hand::{Action, HandOdds, StartingHand, chart_of};
use crate::scenario::AnyOdds;
use crate::study::tune::SimpleStrategies;
use crate::{Fraction, Rules, Scenario, parse_strategy};

fn search(settings: &str) -> (HandOdds, SimpleStrategies) {
    let game = Scenario::new(Rules::hand().changed(settings)).solve().unwrap();
    let AnyOdds::Hand(odds) = game.exact() else { panic!("these are the hand game's rules") };
    let found = SimpleStrategies::find(&odds).unwrap();
    (HandOdds::clone(&odds), found)
}

fn cost(odds: &HandOdds, strategy: &str) -> Fraction {
    let chart = chart_of(&parse_strategy(strategy).unwrap(), &odds.scorer.positions).unwrap();
    odds.scorer.score(&chart).cost.counted().clone()
}

/// Asserts what every table of checklists promises.
fn assert_is_sound(odds: &HandOdds, found: &SimpleStrategies) {
    let costs: Vec<_> = found.checklists.iter().map(|it| it.score().cost()).collect();
    assert!(costs.is_sorted_by(|above, below| above >= below), "{costs:?}");
    let first_free = costs.iter().position(|cost| cost.0.is_zero());
    assert_eq!(costs.len(), first_free.map_or(6, |at| at + 1));
    for (lines, checklist) in (1..).zip(&found.checklists) {
        let strategy = checklist.score().strategy();
        assert_eq!(checklist.lines(), lines);
        assert!(strategy.matches(';').count() <= lines, "{strategy}");
        assert_eq!(&cost(odds, strategy), checklist.score().cost(), "{strategy}");
        for negated in strategy.split("not ").skip(1) {
            assert!(negated.split([' ', ';']).next().unwrap().ends_with("pair"), "{strategy}");
        }
    }
    for (thumb, cost) in found.rules_of_thumb.iter().zip(costs).filter(|_| !odds.may_raise()) {
        assert!(cost <= thumb.score().cost(), "{thumb:?}");
    }
}

#[test]
fn known_lists_are_priced_alike_and_none_is_cheaper_than_what_is_found() {
    let known: [(&str, &[f64], &str); 4] = [
        (
            "play_wager=2 dealer_qualifies=pair dealer_shown=2",
            &[0.0478121515, 0.0266264590, 0.0167128510, 0.0137183514, 0.0050865142, 0.0026707183],
            "fold if high == dealer_high and not low >= dealer_low; \
             fold if dealer_pair and not low > dealer_high; play if pair; \
             fold if low == dealer_low and not high >= dealer_high; \
             fold if dealer_low >= 2 and high == dealer_low; \
             fold if not gap <= 2 and not high >= dealer_low; else play",
        ),
        (
            "play_wager=2 dealer_qualifies=pair dealer_shown=1",
            &[0.0160252496, 0.0021404446, 0.0007918291, 0.0004891278, 0.0002689882, 0.0001877661],
            "play if pair; play if low >= 3 and gap <= 3; \
             fold if not low >= 4 and not high > dealer_high; \
             fold if not high >= 11 and not sum >= 4; play if dealer_high >= 10 and gap <= 4; \
             fold if not sum >= 16 and not high >= dealer_high; else play",
        ),
        (
            "play_wager=2 dealer_qualifies=pair board_shown=3",
            &[0.0502626919, 0.0230517696, 0.0189847826, 0.0159348062, 0.0150367215, 0.0143900521],
            "play if pair and not high == board_high; play if board_pair and high >= 10; \
             play if low >= 5 and not board_high >= 10; \
             play if not high >= 6 and not board_high >= 6; \
             play if low >= 6 and not board_high >= 11; \
             fold if not matches >= 1 and not sum >= 15; else play",
        ),
        (
            "ties=dealer dealer_qualifies=pair raise_wager=2",
            &[0.0001398866, 0.0],
            "play if not pair and not sum >= 17; play if not high >= 12 and not gap <= 4; else raise",
        ),
    ];
    const ROUNDING: f64 = 1e-10;
    for (settings, costs, longest) in known {
        let (odds, found) = search(settings);
        assert_is_sound(&odds, &found);
        assert!((cost(&odds, longest).to_f64() - costs[costs.len() - 1]).abs() < ROUNDING);
        assert_eq!(found.checklists.len(), costs.len());
        for (checklist, known) in found.checklists.iter().zip(costs) {
            assert!(checklist.score().cost().to_f64() < known + ROUNDING, "{checklist:?}");
        }
    }
}

#[test]
fn a_list_has_no_line_that_it_can_do_without() {
    let first = |settings| search(settings).1.checklists[0].score().strategy().to_owned();
    assert_eq!(first(""), "else play");
    assert_eq!(first("sides=6 play_wager=10 commission=99% ties=dealer"), "else fold");
}

#[test]
fn the_table_is_sound_with_huge_prizes_and_with_three_dice_shown() {
    for settings in [
        "sides=13 play_wager=9 raise_wager=10 pays.four-of-a-kind=10000 pays.two-pair=10000",
        "sides=7 play_wager=3 dealer_shown=2 board_shown=1",
        "sides=6 play_wager=2 dealer_shown=1 board_shown=2",
    ] {
        let (odds, found) = search(settings);
        assert_is_sound(&odds, &found);
    }
}

/// Each set of positions that a line can take, with the fewest conditions that take it. The
/// conditions are written out and parsed, so that they owe nothing to the search.
fn every_test(positions: &[StartingHand]) -> BTreeMap<u128, usize> {
    let shown = positions[0].view.shown();
    let mut texts = Vec::from(["pair", "board_pair", "dealer_pair"].map(String::from));
    texts.extend(texts.clone().iter().map(|text| format!("not {text}")));
    let dice = ["dealer_high", "dealer_low", "board_high"];
    for operator in ["<", "<=", "==", "!=", ">=", ">"] {
        for variable in ["low", "high", "sum", "gap", "matches"].iter().chain(&dice) {
            texts.extend((0..=12).map(|number| format!("{variable} {operator} {number}")));
        }
        for own in ["low", "high"] {
            texts.extend(dice.map(|die| format!("{own} {operator} {die}")));
        }
    }
    let mut singles = BTreeMap::new();
    for condition in texts.iter().map(|text| parse_strategy(text).unwrap()) {
        if condition.check_shown(shown.dealer, shown.board).is_ok() {
            let bits = positions.iter().rev().map(|position| u128::from(condition.plays(position)));
            singles.insert(bits.fold(0, |set, bit| set << 1 | bit), 1);
        }
    }
    let mut tests = BTreeMap::new();
    for one in singles.keys() {
        tests.extend(singles.keys().map(|other| (one & other, 2)));
    }
    tests.extend(singles);
    tests
}

/// The least loss of all lists of at most one line and of at most two, each with the fewest
/// conditions that lose so little. There must be at most 128 positions.
fn brute_force(positions: &[StartingHand]) -> [(i128, usize); 2] {
    let may_take = |action: &Action| positions[0].may_raise || *action != Action::Raise;
    let actions: Vec<_> = Action::ALL.into_iter().filter(may_take).collect();
    // For each byte of a set and each value of it, what each action loses in those positions.
    let mut by_byte = vec![[[0; Action::COUNT]; 256]; positions.len().div_ceil(8)];
    for (at, position) in positions.iter().enumerate() {
        for byte in (0..256).filter(|byte| byte >> (at % 8) & 1 == 1) {
            for &action in &actions {
                by_byte[at / 8][byte][action as usize] -= position.total_net(action);
            }
        }
    }
    let least_loss = |set: u128| {
        let bytes = || by_byte.iter().zip(set.to_le_bytes());
        let loss = |&action: &Action| -> i128 {
            bytes().map(|(losses, byte)| losses[usize::from(byte)][action as usize]).sum()
        };
        actions.iter().map(loss).min().unwrap()
    };
    let (tests, mut best) = (every_test(positions), [(least_loss(!0), 0); 2]);
    for (&first, &conditions) in &tests {
        let own = least_loss(first);
        best[0] = best[0].min((own + least_loss(!first), conditions));
        for (&second, &more) in &tests {
            let loss = own + least_loss(second & !first) + least_loss(!second & !first);
            best[1] = best[1].min((loss, conditions + more));
        }
    }
    [best[0], best[0].min(best[1])]
}

#[test]
fn on_six_sided_dice_no_list_of_one_line_or_two_is_cheaper_or_has_fewer_conditions() {
    for settings in [
        "play_wager=3 ties=dealer",
        "play_wager=6 pays.straight=3 selection=best-five",
        "play_wager=2 raise_wager=4",
        "play_wager=4 raise_wager=9 pays.straight=4 ties=dealer",
        "play_wager=3 ties=dealer dealer_shown=1",
        "play_wager=2 raise_wager=4 board_shown=1",
    ] {
        let (odds, found) = search(&format!("sides=6 {settings}"));
        assert_is_sound(&odds, &found);
        let positions = &odds.scorer.positions;
        let rank = |lines| {
            let list = &found.with_lines(lines).list;
            let chart = chart_of(list, positions).unwrap();
            let nets =
                positions.iter().zip(chart.actions()).map(|(it, action)| it.total_net(action));
            let conditions = list.lines.iter().map(|(_, test)| test.conditions().count());
            (-nets.sum::<i128>(), conditions.sum())
        };
        assert_eq!([rank(1), rank(2)], brute_force(positions), "{settings}");
    }
}
