//! Writes sheets of simulated rounds, paid by the exact route's ranking and the payout table, and
//! tests that an audit finds nothing wrong with them, nor with those of `deal`.

use std::array::from_fn;
use std::fmt::Write;
use std::sync::Arc;

use proptest::prelude::*;
use rand::SeedableRng;

use super::game;
use super::properties::{any_settings, any_shown, by_sum, seeded};
use crate::engine::{Die, Stream};
use crate::game::number::spaced;
use crate::game::{Game, in_coins};
use crate::hand::outcome::{Comparison, Outcome};
use crate::hand::{Action, BestPlay, HandGame, best_five};
use crate::scenario::{GameRules, Rules};
use crate::stats::float;
use crate::{Audit, Deal, Engine, Records, Scenario, Seat, Simulation};

/// A sheet of 20 rounds in which seats act at random. Also returns the house's total take and the
/// total of the antes.
fn sheet(game: &HandGame, seed: u64) -> (String, f64, u64) {
    let (rules, stream) = (&game.rules.showdown, &mut Stream::seed_from_u64(seed));
    let mut roll = |sides| Die::new(sides).roll(stream);
    let mut text = String::from("round,player,ante,hand,action,dealer,board,roll_off,paid\n");
    let (mut take, mut anted) = (0, 0);
    for round in 1..=20 {
        let (dealer, board) = (from_fn(|_| roll(rules.sides)), from_fn(|_| roll(rules.sides)));
        let against = best_five(dealer, board, rules).rank;
        for seat in 1..=roll(3) {
            let (own, ante) = (from_fn(|_| roll(rules.sides)), u64::from(roll(4)));
            let action = Action::ALL[usize::from(roll(3)) - 1];
            let action = game.rules.check_action(action).unwrap_or(Action::Play);
            let (rank, wins_roll_off) = (best_five(own, board, rules).rank, roll(2) == 1);
            let tie = [Comparison::TiedLostRollOff, Comparison::TiedWonRollOff];
            let comparison =
                [Comparison::Behind, tie[usize::from(wins_roll_off)], Comparison::Ahead]
                    [(rank.cmp(&against) as i8 + 1) as usize];
            let dealer_qualified = against.category >= rules.dealer_qualifies;
            let outcome = Outcome { category: rank.category, dealer_qualified, comparison };
            let paid = i128::from(game.payouts.net(action, outcome)) * i128::from(ante);
            // In every other round the roll-off is left blank, so the audit must infer it from the
            // payment.
            let roll_off = ["lose", "win", "", ""][usize::from(wins_roll_off) + round % 2 * 2];
            let [own, dealer, board] = [&own[..], &dealer, &board].map(spaced);
            let cells = format!("{ante},{own},{action},{dealer},{board},{roll_off}");
            writeln!(text, "{round},seat {seat},{cells},{}", in_coins(paid)).unwrap();
            (take, anted) = (take - paid, anted + ante);
        }
    }
    (text, in_coins(take), anted)
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_dealt_sheet_has_no_mispayment_and_the_totals_of_the_plain_engine(settings in any_shown(6..=7), seed in any::<u64>()) {
        let (rules, antes) = (Rules::hand().changed(&settings), [1, 3]);
        let table = Scenario { strategies: vec![by_sum(7)], ..Scenario::new(rules.clone()).players(2) };
        let (deal, mut sheet) = (Deal::new(seed).rounds(40).antes(antes), Vec::new());
        deal.write_csv(&table, &mut sheet).unwrap();
        let mut records = Records::new(rules);
        records.read_bytes(&sheet, None).unwrap();
        let (audited, dealt) = (Audit::new(1).run(&records).unwrap(), deal.run(&table).unwrap());
        prop_assert_eq!(audited.mispayments(), []);
        let whole = audited.accounts().last().unwrap();
        prop_assert_eq!((whole.take, whole.mispaid, whole.rounds), (dealt.take(), 0.0, 40));

        let odds = Simulation::new(seed).rounds(40).engine(Engine::Plain).run(&table).unwrap();
        for (at, net) in dealt.nets().into_iter().enumerate() {
            let edge = odds.metric(Seat::Number(at + 1), "house_edge").unwrap().estimate().unwrap();
            prop_assert!((net + edge.value * 40.0 * antes[at] as f64).abs() < 1e-6);
        }
    }

    #[test]
    fn a_simulated_sheet_has_no_mispayment_and_its_accounts_add_up(settings in any_settings(6..=9), seed in any::<u64>()) {
        let game = game(&settings, vec![Arc::new(BestPlay)]);
        let (text, take, anted) = sheet(&game, seed);
        let mut records = Records::new(Rules(GameRules::Hand(game.rules.clone())));
        records.read_bytes(text.as_bytes(), None).unwrap();
        let audited = Audit::new(1).run(&records).unwrap();
        prop_assert_eq!(audited.mispayments(), []);

        let (table, players) = audited.accounts().split_last().unwrap();
        prop_assert_eq!((table.take, table.anted, table.rounds), (take, anted, 20));
        let is_close = |one: f64, other: f64| (one - other).abs() < 1e-9 * (1.0 + other.abs());
        prop_assert!(is_close(table.expected, anted as f64 * float(&game.headline().house_edge)));
        let parts = |it: &crate::Account| [it.expected, it.mistakes, it.mispaid, it.luck];
        for account in audited.accounts() {
            prop_assert!(is_close(parts(account).iter().sum(), account.take));
            prop_assert!(account.mistakes >= 0.0 && (0.0..=1.0).contains(&account.luck_at_or_below));
        }
        for (at, whole) in parts(table).into_iter().enumerate() {
            prop_assert!(is_close(players.iter().map(|it| parts(it)[at]).sum(), whole));
        }
    }
}
