//! Tables that have the columns of a list of rolls, but are something else: a ledger, a tally whose
//! counts have another name, or dice side by side. To read one would accuse fair dice.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, quoted, refuse};
use crate::game::key_name;
use crate::input::table::{Cell, Table, is_numbering};
use crate::study::audit::{Die, Source};

/// Columns that show a table to be about money, where `result` is no face.
const OF_LEDGER: [&str; 9] =
    ["ante", "bet", "stake", "wager", "pot", "paid", "payout", "winner", "balance"];

/// A tally has at least so many faces.
const MIN_FACES: usize = 4;

/// Only so many of the columns that are not read are looked into.
const COLUMNS_EXAMINED: usize = 50;

pub(super) const ONE_ROLL_A_ROW: &str = "give each die a row of its own under the header \
    `player,face`, as in `Ann,7`, or put the dice of a throw in one cell, as in `Ann,7 3`";

/// Watches the rows of a list as they are read.
pub(super) struct ListCheck {
    /// The columns that are not read, and that hold figures which do not just number the rows.
    other_figures: Vec<String>,
    dice: FxHashMap<Die, Listed>,
    rolls: usize,
    impossible: usize,
    has_losses: bool,
}

/// What the rows of one die have shown.
#[derive(Default)]
struct Listed {
    faces: FxHashSet<i64>,
    last: i64,
    repeats_a_face: bool,
    /// Whether it ever goes otherwise than 1, 2, 3 and so on, and perhaps from 1 again.
    is_out_of_turn: bool,
    names_its_sides: bool,
}

impl ListCheck {
    /// Refuses what the header and the first rows already show to be no list.
    pub(super) fn new(table: &Table, game_die: u8) -> Result<Self> {
        let others = table.strangers().take(COLUMNS_EXAMINED);
        let figures = others.filter_map(|name| Some((name, table.numbers(name.column)?)));
        let figures: Vec<_> = figures.filter(|(_, values)| !is_numbering(values)).collect();
        let is_face = |value: &f64| value.fract() == 0.0 && (1.0..=game_die.into()).contains(value);
        let faces = figures.iter().filter(|(_, values)| values.iter().all(is_face));
        let faces: Vec<_> = faces.map(|&(name, _)| name).collect();

        let alias = table.alias("face").filter(|_| !table.has("count"));
        let numbers_rows =
            alias.and_then(|it| table.numbers(it.column)).is_some_and(|it| is_numbering(&it));
        let is_wide = faces.iter().any(is_named_as_die) || (alias.is_some() && faces.len() > 1);
        if is_wide && !table.has("count") {
            refuse!("{}: the dice stand side by side; {ONE_ROLL_A_ROW}", table.place());
        }
        if let (Some(alias), true, Some(_)) = (alias, numbers_rows, figures.first()) {
            refuse!(
                "{}: {} seems to number the rows or the faces; call the column of faces `face`, and \
                 any column of counts `count`",
                table.place(),
                quoted(alias.text)
            );
        }
        check_other_columns(table, game_die)?;
        let other_figures = figures.iter().map(|(name, _)| quoted(name.text)).collect();
        Ok(Self {
            other_figures,
            dice: FxHashMap::default(),
            rolls: 0,
            impossible: 0,
            has_losses: false,
        })
    }

    pub(super) fn add(&mut self, die: Die, faces: &[i64], names_its_sides: bool) {
        let listed = self.dice.entry(die).or_default();
        listed.names_its_sides |= names_its_sides;
        for &face in faces {
            let is_on_die = (1..=die.1.into()).contains(&face);
            listed.repeats_a_face |= !is_on_die || !listed.faces.insert(face);
            listed.is_out_of_turn |= face != 1 && face != listed.last.saturating_add(1);
            listed.last = face;
            self.rolls += 1;
            self.impossible += usize::from(!is_on_die);
            self.has_losses |= face < 0;
        }
    }

    /// Refuses what the whole table shows to be no list, and sets aside the rolls of any die that
    /// seems to be smaller than the game's.
    pub(super) fn finish(self, table: &Table, source: &mut Source) -> Result<()> {
        let lists_each_once = |(die, it): (&Die, &Listed)| {
            let is_whole = it.faces.len() + 1 >= die.1.into();
            it.faces.len() >= MIN_FACES && (!it.is_out_of_turn || (is_whole && !it.repeats_a_face))
        };
        let is_tally = self.rolls > 0 && self.dice.iter().all(lists_each_once);
        if is_tally && !table.has("count") && !self.other_figures.is_empty() {
            refuse!(
                "{}: this lists each face once, like a tally, but has no `count` column; if {} holds \
                 the counts that were seen, call it that",
                table.place(),
                self.other_figures.join(" or ")
            );
        }
        let are_no_faces =
            self.has_losses || (self.impossible > 2 && 10 * self.impossible > self.rolls);
        if let (Some(alias), true) = (table.alias("face"), are_no_faces) {
            refuse!(
                "{}: {} holds numbers that the die does not have, so it may not hold faces at all; {}",
                table.place(),
                quoted(alias.text),
                table.advice()
            );
        }
        // A tally that lists the top face, even with a count of 0, has said which die it is.
        let unnamed = self
            .dice
            .iter()
            .filter(|(die, it)| !it.names_its_sides && !it.faces.contains(&die.1.into()));
        let mut unnamed: Vec<_> = unnamed.map(|(&die, _)| die).collect();
        unnamed.sort_unstable();
        unnamed.into_iter().for_each(|die| source.set_aside_if_smaller(die));
        Ok(())
    }
}

/// Refuses a table with a column that is not read, but changes what its faces mean.
fn check_other_columns(table: &Table, game_die: u8) -> Result<()> {
    let alias = table.alias("face").filter(|_| !table.has("count")).map(|it| it.text);
    for other in table.strangers().take(COLUMNS_EXAMINED) {
        let (place, name, shown) = (table.place(), key_name(other.text), quoted(other.text));
        let is_other_die = |text: &String| {
            let parts =
                text.split_once(['d', 'D']).map(|(count, sides)| (count, sides.parse::<u8>()));
            matches!(parts, Some(("" | "1", Ok(sides))) if sides != game_die)
                || matches!(parts, Some((count, Ok(_))) if count.parse::<u8>().is_ok_and(|it| it > 1) && alias.is_some())
        };
        if !table.has("sides") && table.sample(other.column).iter().any(is_other_die) {
            refuse!(
                "{place}: {shown} seems to name the dice; call it `sides`, and give each die's own face"
            );
        }
        let Some(alias) = alias else { continue };
        let what = match &*name {
            "modifier" | "mod" | "bonus" if key_name(alias) == "result" => {
                "something was added to each roll"
            }
            name if OF_LEDGER.contains(&name) => "this looks like a ledger",
            _ => continue,
        };
        refuse!(
            "{place}: with {shown}, {what}, so {} is not taken for faces; {}",
            quoted(alias),
            table.advice()
        );
    }
    Ok(())
}

/// Such as `Die 2`, `face2` or `Second roll`.
fn is_named_as_die(heading: &Cell) -> bool {
    let lowered = heading.text.to_lowercase();
    let mut words = lowered.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["die", "dice", "face", "roll", "d"].contains(&word))
        && lowered.contains(|c: char| !c.is_alphabetic())
}
