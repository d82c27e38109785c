//! Computes the figures of a table from its exact counts and, if there was a simulation, its tally.
//!
//! Most figures are computed by one closure that is applied to both: to `exact`, which counts ways
//! to roll, and to `sample`, which counts rounds played.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use num_integer::Integer;

use super::scoring::Scorer;
use super::{
    FinalHandOdds, HandOdds, LineOdds, ReturnLine, SeatOdds, SideOdds, StartingHandOdds, WagerOdds,
    Ways,
};
use crate::game::{Game, MeanAndVariance, Money, Net, Returns, Sample, UNIT, in_antes};
use crate::hand::exact::ranking::rank;
use crate::hand::game::HandGame;
use crate::hand::multiset;
use crate::hand::outcome::{Action, Category, Chart, Outcome, OutcomeCounts};
use crate::hand::payout::{Payouts, WagerResult, ante_net, side_net, side_results, wager};
use crate::hand::rules::Rules;
use crate::hand::tally::{HandTally, SeatTally, Settlements};
use crate::stats::{Estimate, ExactMoments, Figure, Hits, Moments, Ratio, float, ratio};

/// Computes every figure. `played` is a simulation's tally and seed, if there was one.
pub(crate) fn odds(game: &HandGame, played: Option<(&HandTally, u64)>) -> HandOdds {
    let tally = played.map(|(tally, _)| tally);
    let settle = |seats: &[Chart]| vec![game.settlements(&seats[0]); seats.len()];
    let exact: Vec<_> = game.charts.chunk_by(|a, b| a == b).flat_map(settle).collect();
    let seats = exact.iter().enumerate().map(|(at, exact)| {
        let sample = tally.map(|tally| &tally.seats[at]);
        let side = game.rules.offers_side_bet().then(|| side_bet(game, at, sample));
        seat_odds(game, exact, sample.map(|seat| &seat.settlements), side)
    });
    let [house_edge, variance] = table_odds(game, &exact, tally.map(|tally| &tally.table));
    let first_seat = tally.map(|tally| &tally.seats[0]);
    HandOdds {
        label: game.label(),
        sample: played.map(|(tally, seed)| Sample { size: tally.table.count, seed }),
        seats: seats.collect(),
        house_edge,
        variance,
        starting_hands: starting_hands(game, first_seat),
        final_hands: final_hands(game, first_seat),
        ante: ante_odds(game, first_seat),
        side: game.rules.offers_side_bet().then(|| side_wager_odds(game, first_seat)),
        side_bet: game.rules.side_bet,
        scorer: Scorer {
            positions: Arc::clone(&game.positions),
            best: game.best_chart(),
            payouts: game.payouts.clone(),
            exact: Arc::clone(&game.showdowns),
            played: (first_seat.filter(|_| !game.rules.showdown.shown.any()))
                .map(|seat| Arc::new(seat.showdowns.iter().collect())),
        },
        plain_route_checks: played.map_or(Vec::new(), |(_, seed)| game.plain_route_checks(seed)),
    }
}

/// The rate `count / whole`, exact in `exact` and estimated in `sample`.
fn share<T>(
    exact: &T,
    sample: Option<&T>,
    count: impl Fn(&T) -> u64,
    whole: impl Fn(&T) -> u64,
) -> Figure {
    let hits = sample.map(|sample| Hits { hits: count(sample), of: whole(sample) });
    Figure::rate(Some(ratio(count(exact), whole(exact)).into()), hits)
}

/// The dice that make a seat's own hand, and those that settle its round.
const DICE_OF_HAND: u32 = 7;
const DICE_OF_ROUND: u32 = 9;

/// Returns a function that restates each of the exact `counts` of a distribution, out of all the
/// ordered rolls of so many `dice`. If a roll-off leaves half a roll, it counts in halves.
fn ways_to_roll(
    rules: &Rules,
    dice: u32,
    counts: impl Iterator<Item = u64>,
) -> impl Fn(u64) -> Ways {
    let (mut total, mut common) = (0, 0);
    for count in counts {
        total += count;
        common = count.gcd(&common);
    }
    let out_of = u64::from(rules.showdown.sides).pow(dice).lcm(&(total / common));
    move |count| Ways { ways: count / (total / out_of), out_of }
}

/// The largest win or loss, in antes.
fn largest(exact: &Settlements) -> f64 {
    in_antes(exact.nets().keys().map(|net| net.abs()).max().unwrap_or(0))
}

fn seat_odds(
    HandGame { rules, payouts, .. }: &HandGame,
    exact: &Settlements,
    sample: Option<&Settlements>,
    side: Option<SideOdds>,
) -> SeatOdds {
    let rate = |count: fn(&Settlements) -> u64| share(exact, sample, count, Settlements::total);
    let (ways, moments) = (exact.moments(), sample.map(Settlements::moments));
    let net = Figure::mean(ExactMoments::of(exact.nets(), UNIT), moments.as_ref(), UNIT);
    let (mean, variance) = (ways.mean(UNIT), ways.variance(UNIT));
    let rates = [
        rate(|seat| seat.played_for(1..)),
        rate(|seat| seat.played_for(0..=0)),
        rate(|seat| seat.played_for(..0)),
        rate(Settlements::folds),
        rate(Settlements::raises),
    ];
    let nets = sample.map(Settlements::nets);
    let mut net_results = distribution(rules, DICE_OF_ROUND, &exact.nets(), nets, |net| net);
    // A probability that equals one of the rates is not checked a second time.
    for result in net_results.iter_mut().filter(|result| rates.contains(&result.probability)) {
        result.probability.surprise = None;
    }
    let [win_rate, push_rate, loss_rate, fold_rate, raise_rate] = rates;
    // A rate that is just 1 minus another rate gets no cross-check of its own.
    let mirrors_wins = exact.played_for(0..=0) + exact.folds() == 0;
    let mirrors_folds = exact.raises() + exact.folds() == exact.total();
    let element_of_risk = element_of_risk(payouts, exact, sample);
    SeatOdds {
        win_rate,
        push_rate,
        loss_rate: loss_rate.unchecked_if(mirrors_wins),
        fold_rate,
        tie_rate: rate(|seat| seat.ties),
        house_edge: net.negated(),
        return_to_player: element_of_risk.affine(&Ratio::NEG_ONE, &Ratio::ONE),
        element_of_risk,
        variance: Figure::variance(variance, &mean, largest(exact), moments.as_ref(), UNIT),
        raise_rate: payouts.may_raise.then(|| raise_rate.unchecked_if(mirrors_folds)),
        side,
        payouts: net_results,
    }
}

/// The side bet's metrics for the seat with index `at`, whose simulated rounds are in `seat`.
fn side_bet(game: &HandGame, at: usize, seat: Option<&SeatTally>) -> SideOdds {
    let results = |showdowns: &[_]| side_results(&game.rules, &OutcomeCounts::sum(showdowns));
    let (exact, sample) = (results(game.by_hand()), seat.map(|seat| results(&seat.showdowns)));
    let (ways, moments) = (Moments::of(exact.clone()), sample.clone().map(Moments::of));
    let (mean, variance) = (ways.mean(UNIT), ways.variance(UNIT));
    let largest = in_antes(exact.iter().map(|(net, _)| net.abs()).max().unwrap_or(0));
    let hit_rate = share(
        &exact,
        sample.as_ref(),
        |results| results.iter().filter(|(net, _)| *net > 0).map(|(_, count)| count).sum(),
        |results| results.iter().map(|(_, count)| count).sum(),
    );
    // If only one category pays, seat 1's hit rate is the chance of that final hand, which is
    // already checked.
    let is_one_final_hand = at == 0 && exact.iter().filter(|(net, _)| *net > 0).count() == 1;
    SideOdds {
        hit_rate: hit_rate.unchecked_if(is_one_final_hand),
        variance: Figure::variance(variance, &mean, largest, moments.as_ref(), UNIT),
        edge: Figure::mean(ExactMoments::of(exact, UNIT), moments.as_ref(), UNIT).negated(),
    }
}

/// The expected loss per coin staked. It is a ratio of two means that are both checked elsewhere,
/// so it needs no check of its own.
fn element_of_risk(payouts: &Payouts, exact: &Settlements, sample: Option<&Settlements>) -> Figure {
    // Returns the ratio, and its variance for one round by the delta method.
    let measure = |seat: &Settlements| {
        let staked = seat.staked(payouts);
        let risk = -ratio(seat.moments().sum, staked) / Ratio::from(UNIT);
        let squares = seat.all().map(|(action, net, times)| {
            let residual = float(&(ratio(net, UNIT) + &risk * Ratio::from(payouts.stake(action))));
            residual * residual * times as f64
        });
        let variance = squares.sum::<f64>() * seat.total() as f64 / (staked as f64 * staked as f64);
        (risk, variance)
    };
    let (risk, variance) = measure(exact);
    let estimate = sample.filter(|sample| sample.total() > 0).map(|sample| {
        let ((seen, spread), rounds) = (measure(sample), sample.total());
        let unbiased = (rounds > 1).then(|| spread * rounds as f64 / (rounds - 1) as f64);
        Estimate::of_mean(float(&seen), rounds, unbiased, Some((float(&risk), variance)))
    });
    Figure { exact: Some(risk.into()), estimate, surprise: None }
}

/// The odds of each line that is counted in `exact` or in `sample`, given its `net` result. They
/// hang on so many `dice`.
fn distribution<Line: Copy + Ord>(
    rules: &Rules,
    dice: u32,
    exact: &BTreeMap<Line, u64>,
    sample: Option<BTreeMap<Line, u64>>,
    net: impl Fn(Line) -> Net,
) -> Vec<LineOdds<Line>> {
    // A line that only the simulation produced is listed too, so that it fails the cross-check.
    let lines: BTreeSet<_> = exact.keys().chain(sample.iter().flat_map(BTreeMap::keys)).collect();
    let ways = ways_to_roll(rules, dice, exact.values().copied());
    let odds = |&line: &Line| {
        let times = |counts: &BTreeMap<Line, u64>| counts.get(&line).copied().unwrap_or(0);
        let probability = share(exact, sample.as_ref(), times, |counts| counts.values().sum());
        let contribution = probability.scaled(&ratio(net(line), UNIT));
        LineOdds { line, ways: ways(times(exact)), probability, contribution }
    };
    lines.into_iter().map(odds).collect()
}

/// The table's house edge and variance. With one seat they repeat that seat's, and so are not
/// checked again.
fn table_odds(game: &HandGame, seats: &[Settlements], sample: Option<&Moments>) -> [Figure; 2] {
    let MeanAndVariance { mean, variance } = game.table_spread();
    let largest: f64 = seats.iter().map(largest).sum();
    let exact_moments = ExactMoments {
        variance: float(variance),
        reach: largest + float(mean).abs(),
        mean: mean.clone().into(),
    };
    [
        Figure::mean(exact_moments, sample, UNIT).scaled(&ratio(-1, seats.len())),
        Figure::variance(variance.clone(), mean, largest, sample, UNIT),
    ]
    .map(|figure| figure.unchecked_if(seats.len() == 1))
}

fn starting_hands(game: &HandGame, seat: Option<&SeatTally>) -> Vec<StartingHandOdds> {
    let all_ways = game.showdowns.sum.total();
    let rounds = seat.map_or(0, |seat| seat.settlements.total());
    // Equity is the mean score when a win is worth two half points and a tie is worth one.
    let half_points = |counts: &OutcomeCounts| {
        let (ahead, tied) = (counts.ahead(), counts.tied());
        [(2, ahead), (1, tied), (0, counts.total() - ahead - tied)]
    };
    let hands = game.starting_hands();
    let mut best_ways = vec![[0; Action::COUNT]; hands.len()];
    for (position, hand) in game.positions.iter().zip((0..hands.len()).cycle()) {
        best_ways[hand][position.best_action() as usize] += position.ways;
    }
    let odds = |index: usize| {
        let (exact, sample) = (&game.by_hand()[index], seat.map(|seat| &seat.showdowns[index]));
        let dealt = sample.map(|sample| Hits { hits: sample.total(), of: rounds });
        let points = sample.map(|sample| Moments::of(half_points(sample)));
        let worth = |action| {
            let nets = |counts| game.payouts.weighted_without_side(action, counts);
            let moments = sample.map(nets).map(Moments::of);
            Figure::mean(ExactMoments::of(nets(exact), UNIT), moments.as_ref(), UNIT)
        };
        StartingHandOdds {
            hand: hands[index].clone(),
            best_ways: best_ways[index],
            chance: Figure::rate(Some(ratio(exact.total(), all_ways).into()), dealt),
            win: share(exact, sample, OutcomeCounts::ahead, OutcomeCounts::total),
            tie: share(exact, sample, OutcomeCounts::tied, OutcomeCounts::total),
            equity: Figure::mean(ExactMoments::of(half_points(exact), 2), points.as_ref(), 2),
            ev_play: worth(Action::Play),
            ev_raise: if game.rules.may_raise() { worth(Action::Raise) } else { Figure::default() },
        }
    };
    (0..hands.len()).map(odds).collect()
}

fn final_hands(game: &HandGame, seat: Option<&SeatTally>) -> Vec<FinalHandOdds> {
    let rules = &game.rules.showdown;
    let mut in_five_dice = [0; Category::COUNT];
    for dice in multiset::all(rules.sides) {
        in_five_dice[rank(multiset::faces(dice), rules).category as usize] += multiset::ways(&dice);
    }
    let exact = &game.showdowns.sum;
    let sample = seat.map(|seat| OutcomeCounts::sum(&seat.showdowns));
    let counts = Category::all().map(|category| exact.in_category(category));
    let ways = ways_to_roll(&game.rules, DICE_OF_HAND, counts);
    let odds = |category: Category| {
        let held = |counts: &OutcomeCounts| counts.in_category(category);
        FinalHandOdds {
            category,
            pays: game.rules.pays[category as usize],
            bonus: game.rules.bonus[category as usize],
            side: game.rules.side[category as usize],
            ways_in_five_dice: in_five_dice[category as usize],
            ways: ways(held(exact)),
            probability: share(exact, sample.as_ref(), held, OutcomeCounts::total),
        }
    };
    Category::all().map(odds).collect()
}

fn ante_odds(game: &HandGame, seat: Option<&SeatTally>) -> WagerOdds {
    let rules = &game.rules;
    wager_odds(game, seat, DICE_OF_ROUND, |action, outcome| ReturnLine {
        category: outcome.category,
        verdict: WagerResult::of(action, outcome, rules),
        action: Some(action),
        net: ante_net(action, outcome, rules),
        staked: 1 + wager(action, rules),
    })
}

fn side_wager_odds(game: &HandGame, seat: Option<&SeatTally>) -> WagerOdds {
    wager_odds(game, seat, DICE_OF_HAND, |_, Outcome { category, .. }| {
        let net = side_net(game.rules.side[category as usize]);
        let verdict = if net > 0 { WagerResult::Win } else { WagerResult::Lose };
        ReturnLine { category, verdict, action: None, net, staked: 1 }
    })
}

/// Groups seat 1's rounds by the line that `settle` gives each action and outcome. The wager hangs
/// on so many `dice`. The lines need no checks, since they only regroup figures that have them.
fn wager_odds(
    game: &HandGame,
    seat: Option<&SeatTally>,
    dice: u32,
    settle: impl Fn(Action, Outcome) -> ReturnLine,
) -> WagerOdds {
    let count = |by_action: &[OutcomeCounts; Action::COUNT]| {
        let mut lines = BTreeMap::new();
        for (action, counts) in Action::ALL.into_iter().zip(by_action) {
            for (outcome, count) in Outcome::all().zip(counts.0).filter(|&(_, count)| count > 0) {
                *lines.entry(settle(action, outcome)).or_default() += count;
            }
        }
        lines
    };
    let exact = count(&game.showdowns.by_action(&game.charts[0]));
    let sample = seat.map(|seat| count(&seat.by_action));
    let mut lines = distribution(&game.rules, dice, &exact, sample, |line| line.net);
    lines.sort_by_key(|odds| Reverse(odds.line.category));
    WagerOdds { lines, returns: wager_returns(&exact) }
}

fn wager_returns(ways: &BTreeMap<ReturnLine, u64>) -> Returns {
    let mut nets: BTreeMap<Net, u64> = BTreeMap::new();
    for (line, ways) in ways {
        *nets.entry(line.net).or_default() += ways;
    }
    let share = |part: u64| ratio(part, ways.values().sum::<u64>());
    Returns {
        chances: nets.into_iter().map(|(net, ways)| (net, share(ways))).collect(),
        staked: share(ways.iter().map(|(line, ways)| line.staked * ways).sum()),
    }
}
