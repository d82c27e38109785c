//! The parts of the report that differ between the games.

use super::page::{ReportSection, Topic};
use super::plots;
use crate::craps::CrapsOdds;
use crate::game::Headline;
use crate::hand::{HandOdds, ThresholdKind};
use crate::output::document::{Document, TextGrid};
use crate::output::odds::{craps, hand};
use crate::output::plot::PlotContext;
use crate::output::strategies::losing_wagers;
use crate::output::tune::{charts, hand as tune};
use crate::output::words::{percent, round_percent, strategy};
use crate::scenario::{AnyOdds, Scenario};
use crate::stats::{Figure, Seat, float};
use crate::study::report::{CrossCheck, GameStudy, RuleSetStudy, tempting_sum};
use crate::study::tune::Tuning;

/// What the report needs from a game. It is implemented by each game's odds, and called on the odds
/// of the main scenario.
pub(super) trait GameReport {
    /// The main figures, each beside its estimate.
    fn figures(&self) -> TextGrid;

    /// Adds what each wager pays and returns, if the game posts odds.
    fn add_wagers(&self, document: &mut Document);

    /// The house edge, in a sentence or two.
    fn edge(&self) -> String;

    /// The findings in plain words, each with the topic of the section that supports it.
    fn answers(&self, study: RuleSetStudy) -> Vec<(Topic, String)>;

    /// Whether going first matters, in brief, in a game that is played in turns.
    fn going_first(&self, _: RuleSetStudy) -> Option<String> {
        None
    }

    /// The section on how the game is best played, or on whom it favours.
    fn play(&self, study: RuleSetStudy, context: &PlotContext) -> ReportSection;

    fn titles(&self) -> Titles;

    /// What distinguishes `scenario` from the others with the same number of players.
    fn variant(&self, scenario: &CrossCheck) -> String;
}

pub(super) struct Titles {
    /// The heading of the column of [`GameReport::variant`].
    pub variant: &'static str,
    /// The name of the game's main figure, for the axis of a plot.
    pub main_figure: &'static str,
    /// A shorter name for the main figure, for a narrow column.
    pub main_figure_in_brief: &'static str,
}

pub(super) fn game_report(odds: &AnyOdds) -> &dyn GameReport {
    match odds {
        AnyOdds::Hand(odds) => &**odds,
        AnyOdds::Craps(odds) => &**odds,
    }
}

impl GameReport for HandOdds {
    fn figures(&self) -> TextGrid {
        hand::seat_figures(&self.seats[0])
    }

    fn add_wagers(&self, document: &mut Document) {
        hand::add_wagers(document, self);
    }

    fn edge(&self) -> String {
        hand::house_edge(self)
    }

    fn answers(&self, RuleSetStudy { main, depth, .. }: RuleSetStudy) -> Vec<(Topic, String)> {
        let mut edge = vec![hand::answer(self)];
        // Under best play with no side bet, the house edge already shows whether the house loses.
        let hidden = self.label.skill.iter().filter(|it| !it.is_best || it.side_bet.is_some());
        edge.extend(hidden.flat_map(losing_wagers));
        edge.extend(other_reading(self, &main.scenario, &depth.other_reading));
        let play = depth.tuning.iter().map(cost_of_cautious_folding);
        let about = |topic| move |text| (topic, text);
        edge.into_iter().map(about(Topic::Edge)).chain(play.map(about(Topic::Play))).collect()
    }

    fn play(
        &self,
        RuleSetStudy { depth, .. }: RuleSetStudy,
        context: &PlotContext,
    ) -> ReportSection {
        let heading = if self.may_raise() { "Where to fold and raise" } else { "Where to fold" };
        let mut section = ReportSection::new(Topic::Play, heading);
        // "Never fold" needs no rule of thumb.
        let has_choice = |it: &&Tuning| self.may_raise() || !it.best().fold_rate().0.is_zero();
        let thumb = depth.tuning.iter().filter(has_choice);
        let thumb = thumb.map(|it| tune::rule_of_thumb_advice(it.best_rule_of_thumb()).join(" "));
        let thumb: String = thumb.map(|rule| format!(" A rule of thumb: {rule}")).collect();
        section.shown.text(hand::best_play(self) + &thumb);
        charts::plots(context, self).into_iter().for_each(|plot| section.shown.plot(plot));
        if let Some(tuning) = &depth.tuning {
            let collapsed = section.collapsible("What simple rules cost");
            collapsed.plot(plots::edge_by_threshold(context, tuning));
            if self.may_raise() {
                collapsed.text(
                    "Those fold thresholds never raise, which is part of their cost. Here are the \
                     cheapest simple rules for raising, and the cost of raising every hand:",
                );
                tune::add_raise_thresholds(collapsed, tuning);
            }
        }
        section
    }

    fn titles(&self) -> Titles {
        Titles {
            variant: "Strategy",
            main_figure: "House edge",
            main_figure_in_brief: "House edge",
        }
    }

    fn variant(&self, scenario: &CrossCheck) -> String {
        strategy(scenario.fast.label(), Seat::Table)
    }
}

/// Gives the edge under the `other` reading of the rules, if it differs or there is a side bet.
fn other_reading(odds: &HandOdds, scenario: &Scenario, other: &Headline) -> Option<String> {
    let side = other.skill.as_ref().and_then(|skill| skill.side_bet.as_ref());
    let side = side.map(|side| format!(", and the side bet's is {}", percent(float(&side.edge))));
    (odds.house_edge.counted().0 != other.house_edge || side.is_some()).then(|| {
        format!(
            "If the table {}, the edge is {}{}.",
            scenario.rules.other_reading().reading(),
            percent(float(&other.house_edge)),
            side.unwrap_or_default()
        )
    })
}

/// Says what it costs to fold low sums, which feels prudent to many players.
fn cost_of_cautious_folding(tuning: &Tuning) -> String {
    // The family's thresholds start at the lowest sum, which is 2.
    let least = tempting_sum(tuning.table.sides());
    let cost = percent(tuning.family(ThresholdKind::Sum)[usize::from(least) - 2].cost().to_f64());
    let rest = if tuning.table.may_raise() { "never raises" } else { "nothing else" };
    format!(
        "A cautious player who folds every sum under {least}, and {rest}, loses {cost} of the ante \
         more than with best play."
    )
}

impl GameReport for CrapsOdds {
    fn figures(&self) -> TextGrid {
        craps::table_figures(self)
    }

    fn add_wagers(&self, _: &mut Document) {}

    fn edge(&self) -> String {
        match self.house_edge.counted().to_f64() {
            _ if let Some(cut) = craps::cut(self) => {
                format!("{cut} It differs at other antes, and with other numbers of players.")
            }
            0.0 => "The house takes nothing from the pot, so its edge is exactly 0.".into(),
            rake => {
                format!(
                    "The house edge is the rake: exactly {} of every ante.",
                    round_percent(rake)
                )
            }
        }
    }

    /// Covers the smallest table, and the table sizes that limits are given for.
    fn answers(
        &self,
        RuleSetStudy { game, findings, depth, .. }: RuleSetStudy,
    ) -> Vec<(Topic, String)> {
        let chairs = findings.decision.given.advice.as_ref().map(|advice| advice.crowd.chairs);
        let sizes = [Some(self.label.players), Some(depth.limits.label.players), chairs];
        let tables =
            game.by_table_size().filter(|it| sizes.contains(&Some(it[0].scenario.players)));
        let going_first = tables.map(|table| (Topic::Play, first_roller(table)));
        let chairs = (Topic::Play, opening_roll(self).into());
        [(Topic::Edge, self.edge()), chairs].into_iter().chain(going_first).collect()
    }

    fn going_first(&self, RuleSetStudy { game, depth, .. }: RuleSetStudy) -> Option<String> {
        let players = depth.limits.label.players;
        let table = game.scenarios.iter().find(|it| it.scenario.players == players)?;
        let wins = percent(table.fast.summary().win_rates[0].counted().to_f64());
        Some(format!(
            "With {players} players the first roller wins {wins} of games. {}",
            opening_roll(self)
        ))
    }

    fn play(
        &self,
        RuleSetStudy { game, depth, .. }: RuleSetStudy,
        context: &PlotContext,
    ) -> ReportSection {
        let mut section = ReportSection::new(Topic::Play, "Who gains from going first");
        section.shown.text(format!("{} The first roller's chance to win:", opening_roll(self)));
        section.shown.grid(first_rollers(game));
        let mut sizes = game.by_table_size();
        let table = sizes.find(|it| it[0].scenario.players == depth.limits.label.players);
        let lines =
            table.into_iter().flatten().map(|it| (kind_of_table(it), it.fast.summary().win_rates));
        section.shown.plot(plots::win_rate_by_place(context, &lines.collect::<Vec<_>>()));
        section
    }

    fn titles(&self) -> Titles {
        Titles {
            variant: "Dice",
            main_figure: "First-mover advantage",
            main_figure_in_brief: "First mover",
        }
    }

    fn variant(&self, scenario: &CrossCheck) -> String {
        scenario.scenario.rules.reading_name().into()
    }
}

fn opening_roll(odds: &CrapsOdds) -> &'static str {
    match odds.start_is_rolled {
        true => "Every chair has the same chance, because the opening roll decides who starts.",
        false => "The first chair always starts. An opening roll would make every chair equal.",
    }
}

fn kind_of_table(table: &CrossCheck) -> String {
    format!("Table {}", table.scenario.rules.reading())
}

/// Gives the first roller's chance to win. `tables` is one table size, first with the dice in the
/// rules and last with the other kind.
fn first_roller(tables: &[CrossCheck]) -> String {
    let [own, other] = [&tables[0], &tables[tables.len() - 1]].map(|it| it.fast.summary());
    let players = tables[0].scenario.players;
    // The exact fraction is only short enough to read with two players.
    let wins = |rates: &[&Figure]| match players {
        2 => craps::fraction_and_percent(rates[0].counted()),
        _ => percent(rates[0].counted().to_f64()),
    };
    format!(
        "With {players} players {}: the first roller wins {} against a fair {}, or {} if the table {}.",
        craps::effect_of_going_first(own.main_figure.counted()),
        wins(&own.win_rates),
        percent(1.0 / players as f64),
        wins(&other.win_rates),
        tables[tables.len() - 1].scenario.rules.reading()
    )
}

/// The first roller's chance to win at each table size, with each kind of dice.
fn first_rollers(game: &GameStudy) -> TextGrid {
    let kinds = game.by_table_size().next().unwrap_or_default().iter().map(kind_of_table);
    let wins = |it: &CrossCheck| percent(it.fast.summary().win_rates[0].counted().to_f64());
    let rows = game.by_table_size().map(|table| {
        let players = table[0].scenario.players;
        [players.to_string(), percent(1.0 / players as f64)]
            .into_iter()
            .chain(table.iter().map(wins))
    });
    TextGrid::new(["Players", "A fair share"].map(String::from).into_iter().chain(kinds), rows)
}
