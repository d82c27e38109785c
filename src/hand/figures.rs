//! Turns exact ways, and a tally of rounds if there is one, into metrics and tables.

use std::collections::BTreeSet;

use super::outcome::OutcomeCounts;
use super::ranking::rank;
use super::tally::{SeatTally, Settlements, Tally};
use super::{Category, HandGame, multiset};
use crate::game::{ANTE, Choice, DetailRow, Game, Net, Odds, Sample, UNIT};
use crate::stats::{Estimate, Figure, Hits, Law, Metric, Moments, Ratio, Seat, float, ratio};

pub(super) fn odds(game: &HandGame, simulated: Option<(&Tally, Sample)>) -> Odds {
    let tally = simulated.map(|(tally, _)| tally);
    let exact: Vec<Settlements> = game.charts.iter().map(|chart| game.settlements(chart)).collect();
    let seats = || {
        let sample = move |seat: usize| tally.map(|tally| &tally.seats[seat].settlements);
        exact.iter().enumerate().map(move |(seat, exact)| (seat + 1, exact, sample(seat)))
    };
    let metrics = seats()
        .flat_map(|(seat, exact, sample)| seat_metrics(game, Seat::Number(seat), exact, sample))
        .chain(table_metrics(game, &exact, tally.map(|tally| &tally.table)));
    let mut odds = Odds::new(game.label(), simulated.map(|(_, sample)| sample), metrics.collect());
    // Seats are correlated, so pooling them would understate the errors: these use seat 1 alone.
    let first_seat = tally.map(|tally| &tally.seats[0]);
    odds.add_detail("starting-hands", starting_hands(game, first_seat));
    odds.add_detail("hands", categories(game, first_seat));
    odds.add_detail(
        "payouts",
        seats().flat_map(|(seat, exact, sample)| payouts(seat, exact, sample)),
    );
    odds
}

/// The share of the whole that `count` picks out, in the exact ways and in the sample alike.
fn share<T>(
    exact: &T,
    sample: Option<&T>,
    count: impl Fn(&T) -> u64,
    whole: impl Fn(&T) -> u64,
) -> Figure {
    let hits = sample.map(|sample| Hits { hits: count(sample), of: whole(sample) });
    Figure::rate(Some(ratio(count(exact), whole(exact)).into()), hits)
}

/// The largest win or loss, in antes.
fn largest(exact: &Settlements) -> f64 {
    exact.nets().map(|(net, _)| net.abs()).max().unwrap_or(0) as f64 / UNIT as f64
}

fn seat_metrics(
    game: &HandGame,
    seat: Seat,
    exact: &Settlements,
    sample: Option<&Settlements>,
) -> [Metric; 8] {
    let rate = |count: fn(&Settlements) -> u64| share(exact, sample, count, Settlements::total);
    let (ways, moments) = (exact.moments(), sample.map(Settlements::moments));
    let net = Figure::mean(Some(Law::of(exact.nets(), UNIT)), moments.as_ref(), UNIT);
    let variance = Figure::variance(
        ways.variance(UNIT),
        &ways.mean(UNIT),
        largest(exact),
        moments.as_ref(),
        UNIT,
    );
    [
        ("win_rate", rate(|seat| seat.played_for(1..))),
        ("push_rate", rate(|seat| seat.played_for(0..=0))),
        ("loss_rate", rate(|seat| seat.played_for(..0))),
        ("fold_rate", rate(|seat| seat.folds)),
        ("tie_rate", rate(|seat| seat.ties)),
        ("house_edge", net.scaled(&Ratio::NEG_ONE)),
        ("element_of_risk", element_of_risk(game.cover(), exact, sample)),
        ("variance", variance),
    ]
    .map(|(name, figure)| Metric::new(seat, name, figure))
}

/// A ratio of two means. Both are checked elsewhere, so it needs no check of its own.
fn element_of_risk(cover: u64, exact: &Settlements, sample: Option<&Settlements>) -> Figure {
    // The ratio, and by the delta method its variance over one round.
    let measure = |seat: &Settlements| {
        let wagered = seat.folds + cover * seat.played_for(..);
        let risk = -ratio(seat.moments().sum, wagered) / Ratio::from(UNIT);
        let residual =
            |net: Net, wager: u64| float(&(ratio(net, UNIT) + &risk * Ratio::from(wager)));
        let played = seat.played.iter().map(|(&net, &count)| (residual(net, cover), count));
        let squares: f64 = (played.chain([(residual(-ANTE, 1), seat.folds)]))
            .map(|(residual, count)| residual * residual * count as f64)
            .sum();
        let variance = squares * seat.total() as f64 / (wagered as f64 * wagered as f64);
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

fn table_metrics(game: &HandGame, seats: &[Settlements], sample: Option<&Moments>) -> [Metric; 2] {
    let (mean, variance) = (game.table_mean(), game.table_variance());
    let largest: f64 = seats.iter().map(largest).sum();
    let law = Law {
        variance: float(variance),
        reach: largest + float(&mean).abs(),
        mean: mean.clone().into(),
    };
    let edge = Figure::mean(Some(law), sample, UNIT).scaled(&ratio(-1, seats.len()));
    let variance = Figure::variance(variance.clone(), &mean, largest, sample, UNIT);
    [Metric::new(Seat::Table, "house_edge", edge), Metric::new(Seat::Table, "variance", variance)]
}

fn starting_hands(game: &HandGame, seat: Option<&SeatTally>) -> impl Iterator<Item = DetailRow> {
    let all_ways = OutcomeCounts::sum(game.showdowns.iter()).total();
    let rounds = seat.map_or(0, |seat| seat.settlements.total());
    game.hands.iter().zip(game.showdowns.iter()).enumerate().map(move |(index, (hand, exact))| {
        let sample = seat.map(|seat| &seat.showdowns[index]);
        let dealt = sample.map(|sample| Hits { hits: sample.total(), of: rounds });
        let half_points = |counts: &OutcomeCounts| {
            let (ahead, tied) = (counts.ahead(), counts.tied());
            [(2, ahead), (1, tied), (0, counts.total() - ahead - tied)]
        };
        let points = sample.map(|sample| Moments::of(half_points(sample)));
        let nets = sample.map(|sample| Moments::of(game.payouts.weighted(sample)));
        DetailRow::new(format!("starting hand {}-{}", hand.high(), hand.low()))
            .cell("low", hand.low())
            .cell("high", hand.high())
            .figure("chance", Figure::rate(Some(ratio(exact.total(), all_ways).into()), dealt))
            .figure("win", share(exact, sample, OutcomeCounts::ahead, OutcomeCounts::total))
            .figure("tie", share(exact, sample, OutcomeCounts::tied, OutcomeCounts::total))
            .figure(
                "equity",
                Figure::mean(Some(Law::of(half_points(exact), 2)), points.as_ref(), 2),
            )
            .figure(
                "ev_play",
                Figure::mean(
                    Some(Law::of(game.payouts.weighted(exact), UNIT)),
                    nets.as_ref(),
                    UNIT,
                ),
            )
            .cell("action", hand.best_action())
    })
}

fn categories(game: &HandGame, seat: Option<&SeatTally>) -> impl Iterator<Item = DetailRow> {
    let rules = &game.rules.showdown;
    let mut ways = [0; Category::COUNT];
    for dice in multiset::all(rules.sides) {
        ways[rank(multiset::faces(dice), rules).category as usize] += multiset::ways(&dice);
    }
    let exact = OutcomeCounts::sum(game.showdowns.iter());
    let sample = seat.map(|seat| OutcomeCounts::sum(&seat.showdowns));
    Category::all().map(move |category| {
        let probability = share(
            &exact,
            sample.as_ref(),
            |counts| counts.in_category(category),
            OutcomeCounts::total,
        );
        DetailRow::new(category.name().into())
            .cell("category", category.name())
            .cell("ways_in_five_dice", ways[category as usize])
            .figure("probability", probability)
    })
}

fn payouts(
    seat: usize,
    exact: &Settlements,
    sample: Option<&Settlements>,
) -> impl Iterator<Item = DetailRow> {
    // A payout that only the simulation made gets a row too, and there fails the cross-check.
    let nets: BTreeSet<Net> =
        [exact].into_iter().chain(sample).flat_map(Settlements::nets).map(|(net, _)| net).collect();
    nets.into_iter().map(move |net| {
        let probability = share(exact, sample, |seat| seat.count(net), Settlements::total);
        let antes = ratio(net, UNIT);
        let contribution = Figure { surprise: None, ..probability.scaled(&antes) };
        DetailRow::new(format!("seat {seat} netting {}", float(&antes)))
            .cell("seat", seat)
            .cell("net", float(&antes))
            .figure("probability", probability)
            .figure("contribution", contribution)
    })
}
