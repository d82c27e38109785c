//! A table of Cretzer Craps, solved, and its metrics and tables.

use super::fast::Kernel;
use super::rules::Start;
use super::tally::Tally;
use super::{Rules, Solution, plain};
use crate::engine::{Batch, Die, Engine, Plan, Runner};
use crate::game::{
    ANTE, AnteLimits, DetailRow, Game, Headline, Label, NetChances, Odds, Party, PlayBlock,
    RuleSet, Sample, UNIT,
};
use crate::stats::{Figure, Hits, Law, Metric, Moments, Ratio, Seat, float, ratio};

pub(crate) struct CrapsGame {
    rules: Rules,
    players: usize,
    solution: Solution,
}

impl CrapsGame {
    pub(crate) fn new(rules: Rules, players: usize) -> Self {
        Self { solution: Solution::new(&rules, players), rules, players }
    }

    fn fair_share(&self) -> Ratio {
        ratio(1, self.players)
    }

    /// The pot after the rake, in antes.
    fn prize(&self) -> Ratio {
        ratio(self.rules.winnings(self.players) + ANTE, UNIT)
    }

    fn start_rate(&self, chair: usize) -> Ratio {
        match self.rules.start {
            Start::RollOff => self.fair_share(),
            Start::Fixed => u8::from(chair == 0).into(),
        }
    }

    fn chair_win_rate(&self, chair: usize) -> Ratio {
        match self.rules.start {
            // Every chair is as likely as any other to get each place.
            Start::RollOff => self.fair_share(),
            Start::Fixed => self.solution.win_rate(chair),
        }
    }

    pub(super) fn play(&self, engine: Engine, plan: Plan, runner: &Runner) -> Tally {
        let empty = || Tally::new(self.players);
        let tallies = match engine {
            Engine::Fast => {
                let kernel = Kernel::new(&self.rules, self.players);
                let counts = runner.run(
                    plan,
                    || kernel.new_counts(),
                    |counts, batch| kernel.play_batch(counts, batch),
                );
                counts.into_iter().map(|counts| kernel.tally(counts)).collect()
            }
            Engine::Plain => runner.run(plan, empty, |tally, batch: &mut Batch| {
                while batch.take(1).is_some() {
                    let mut roll = |sides| Die::new(sides).roll(&mut batch.stream);
                    plain::play_game(&self.rules, self.players, &mut roll, tally);
                }
            }),
        };
        tallies.into_iter().fold(empty(), Tally::merged)
    }

    pub(super) fn odds(&self, simulated: Option<(&Tally, u64)>) -> Odds {
        let tally = simulated.map(|(tally, _)| tally);
        let games = tally.map_or(0, Tally::games);
        let rate = |exact: Ratio, hits: Option<u64>| {
            Figure::rate(Some(exact.into()), hits.map(|hits| Hits { hits, of: games }))
        };
        let wins: Vec<Figure> = (0..self.players)
            .map(|place| {
                rate(self.solution.win_rate(place), tally.map(|tally| tally.wins_by_place[place]))
            })
            .collect();

        let by_place = (1..).zip(&wins).flat_map(|(place, win)| {
            [
                ("win_rate", win.clone()),
                ("house_edge", win.affine(&-self.prize(), &Ratio::ONE)),
                ("fair_ante", win.scaled(&self.players.into())),
            ]
            .map(|(name, figure)| Metric::new(Seat::Number(place), name, figure))
        });
        let rakes = tally.map(|_| Moments::of([(self.rules.rake_from(self.players), games)]));
        let rake = Law { mean: self.rules.rake.ratio().into(), variance: 0.0, reach: 0.0 };
        let table = [
            ("first_mover_advantage", wins[0].affine(&Ratio::ONE, &-self.fair_share())),
            ("house_edge", Figure::mean(Some(rake), rakes.as_ref(), UNIT * self.players as u64)),
            (
                "rolls_per_game",
                Figure::mean(Some(self.solution.rolls()), tally.map(Tally::rolls).as_ref(), 1),
            ),
            (
                "last_standing_rate",
                rate(self.solution.last_standing_rate(), tally.map(|tally| tally.last_standing)),
            ),
        ];
        let metrics =
            by_place.chain(table.map(|(name, figure)| Metric::new(Seat::Table, name, figure)));

        let sample = simulated.map(|(_, seed)| Sample { size: games, seed });
        let mut odds = Odds::new(self.label(), sample, metrics.collect());
        let chairs = (0..self.players).map(|chair| {
            DetailRow::new(format!("chair {}", chair + 1))
                .cell("chair", chair + 1)
                .figure(
                    "start_rate",
                    rate(self.start_rate(chair), tally.map(|tally| tally.starts_by_chair[chair])),
                )
                .figure(
                    "win_rate",
                    rate(self.chair_win_rate(chair), tally.map(|tally| tally.wins_by_chair[chair])),
                )
        });
        odds.add_detail("chairs", chairs);
        odds
    }

    /// The first roller's chance to win, and the variance of whether they do.
    fn first_roller(&self) -> (Ratio, Ratio) {
        let first = self.solution.win_rate(0);
        let variance = &first * (Ratio::ONE - &first);
        (first, variance)
    }
}

impl Game for CrapsGame {
    fn label(&self) -> Label {
        Label {
            book: Rules::BOOK,
            rules: self.rules.changes(),
            players: self.players,
            strategies: Vec::new(),
        }
    }

    fn exact(&self) -> Odds {
        self.odds(None)
    }

    fn simulate(&self, engine: Engine, plan: Plan, runner: &Runner) -> Odds {
        self.odds(Some((&self.play(engine, plan, runner), plan.seed)))
    }

    fn headline(&self) -> Headline {
        let (first, variance) = self.first_roller();
        Headline {
            house_edge: self.rules.rake.ratio(),
            fold_rate: None,
            variance: variance * self.prize().sqr(),
            first_mover_advantage: Some(first - self.fair_share()),
        }
    }

    fn precision_target(&self) -> (&'static str, f64) {
        ("first_mover_advantage", float(&self.first_roller().1))
    }

    fn ante_limits(&self) -> AnteLimits {
        self.rules.antes
    }

    fn cover(&self) -> u64 {
        1
    }

    fn chairs_at_risk(&self) -> Vec<usize> {
        vec![if self.rules.start == Start::Fixed { self.solution.worst_place() } else { 0 }]
    }

    fn take(&self) -> (Ratio, Ratio) {
        (ratio(self.rules.rake_from(self.players), UNIT), Ratio::ZERO)
    }

    fn net_chances(&self, party: Party) -> Option<NetChances> {
        let mut chances = match party {
            Party::House => vec![(self.rules.rake_from(self.players), 1.0)],
            Party::Chair(chair) => {
                let win = self.chair_win_rate(chair);
                vec![
                    (-ANTE, float(&(Ratio::ONE - &win))),
                    (self.rules.winnings(self.players), float(&win)),
                ]
            }
        };
        chances.retain(|&(_, chance)| chance > 0.0);
        Some(chances)
    }

    fn rounds(&self, party: Party) -> PlayBlock<'_> {
        let Party::Chair(chair) = party else {
            // The rake is the same whoever wins, so there is nothing to roll for.
            return Box::new(|_, nets| nets.fill(self.rules.rake_from(self.players)));
        };
        let (kernel, winnings) =
            (Kernel::new(&self.rules, self.players), self.rules.winnings(self.players));
        let mut felt = kernel.new_felt();
        Box::new(move |dice, nets| {
            *nets = kernel
                .play_winners(dice, &mut felt)
                .map(|winner| if winner == chair { winnings } else { -ANTE });
        })
    }
}
