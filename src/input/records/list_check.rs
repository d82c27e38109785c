//! Judges whether a table that has the columns of a list of rolls really holds dice.

use rustc_hash::{FxHashMap, FxHashSet};

use super::list::{COLUMNS, read_die};
use crate::error::{Result, quoted, refuse};
use crate::game::key_name;
use crate::input::table::{InputCell, InputTable, is_numbering};
use crate::study::audit::{PlayerDie, Source};

/// Whether a column with a heading such as `Result` holds numbers that could be faces, rather than
/// winnings or words.
pub(super) fn holds_faces(table: &InputTable) -> bool {
    let values = table.alias("face").and_then(|heading| table.numbers(heading.column));
    values.is_some_and(|values| values.iter().all(|value| (0.0..=100.0).contains(value)))
}

/// Headings that show a table to be about money, so that its `result` column holds no faces.
pub(super) const LEDGER_HEADINGS: [&str; 9] =
    ["ante", "bet", "stake", "wager", "pot", "paid", "payout", "winner", "balance"];

/// The fewest different faces that make a table look like a tally.
const MIN_FACES: usize = 4;

/// How many of a table's unknown columns are examined.
const COLUMNS_EXAMINED: usize = 50;

/// The advice for a table whose dice stand side by side.
pub(super) const ONE_ROLL_A_ROW: &str = "give each die a row of its own under the header \
    `player,face`, as in `Ann,7`, or put the dice of a throw in one cell, as in `Ann,7 3`";

/// Detects a table that has the columns of a list of rolls, but is something else: a ledger, a
/// tally whose counts have another heading, or dice side by side. Reading one of those as a list
/// would make fair dice look biased.
#[derive(Default)]
pub(super) struct ListCheck {
    /// The headings of the unknown columns that hold figures, other than row numbers.
    other_figures: Vec<String>,
    dice: FxHashMap<PlayerDie, FacesSeen>,
    rolls: usize,
    /// How many rolls show a number that their die does not have.
    impossible: usize,
    /// Whether any number is negative.
    has_losses: bool,
}

/// What the rows of one die have shown so far.
#[derive(Default)]
struct FacesSeen {
    faces: FxHashSet<i64>,
    last: i64,
    repeats_a_face: bool,
    /// Whether the faces ever break the sequence 1, 2, 3 and so on, which may start again from 1.
    is_out_of_sequence: bool,
    names_its_sides: bool,
}

impl ListCheck {
    /// Starts the check, and refuses a table whose header and first rows show that it is not a
    /// list.
    pub(super) fn new(table: &InputTable, game_die: u8) -> Result<Self> {
        let others = table.unknown_headings().take(COLUMNS_EXAMINED);
        let figures = others.filter_map(|name| Some((name, table.numbers(name.column)?)));
        let figures: Vec<_> = figures.filter(|(_, values)| !is_numbering(values)).collect();
        let is_face = |value: &f64| value.fract() == 0.0 && (1.0..=game_die.into()).contains(value);
        let faces = figures.iter().filter(|(_, values)| values.iter().all(is_face));
        // A column that never changes, such as a table's number, is no die.
        let varied = faces.clone().filter(|(_, values)| values.iter().any(|it| *it != values[0]));

        let alias = table.alias("face").filter(|_| !table.has("count"));
        let numbers_rows =
            alias.and_then(|it| table.numbers(it.column)).is_some_and(|it| is_numbering(&it));
        let is_wide = faces.clone().any(|(name, _)| is_named_as_die(name))
            || (alias.is_some() && varied.count() > 1);
        if is_wide && !table.has("count") {
            refuse!("{}: the dice stand side by side; {ONE_ROLL_A_ROW}", table.place());
        }
        if let Some(alias) = alias
            && numbers_rows
            && !figures.is_empty()
        {
            refuse!(
                "{}: {} seems to number the rows or the faces; call the column of faces `face`, and \
                 any column of counts `count`",
                table.place(),
                quoted(alias.text)
            );
        }
        check_other_columns(table, game_die)?;
        let other_figures = figures.iter().map(|(name, _)| quoted(name.text)).collect();
        Ok(Self { other_figures, ..Self::default() })
    }

    /// Notes one row's `faces`. `names_its_sides` says whether the file gave the size of the die.
    pub(super) fn add(&mut self, die: PlayerDie, faces: &[i64], names_its_sides: bool) {
        let listed = self.dice.entry(die).or_default();
        listed.names_its_sides |= names_its_sides;
        for &face in faces {
            let is_on_die = (1..=die.1.into()).contains(&face);
            listed.repeats_a_face |= !is_on_die || !listed.faces.insert(face);
            listed.is_out_of_sequence |= face != 1 && face != listed.last.saturating_add(1);
            listed.last = face;
            self.rolls += 1;
            self.impossible += usize::from(!is_on_die);
            self.has_losses |= face < 0;
        }
    }

    /// Refuses a table whose rows, taken together, show that it is not a list. Then sets aside the
    /// rolls of any die that seems to be smaller than the game's.
    pub(super) fn finish(self, table: &InputTable, source: &mut Source) -> Result<()> {
        let lists_each_once = |(die, it): (&PlayerDie, &FacesSeen)| {
            let is_whole = it.faces.len() + 1 >= die.1.into();
            it.faces.len() >= MIN_FACES
                && (!it.is_out_of_sequence || (is_whole && !it.repeats_a_face))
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
        if are_no_faces && let Some(alias) = table.alias("face") {
            refuse!(
                "{}: {} holds numbers that the die does not have, so it may not hold faces at all; {}",
                table.place(),
                quoted(alias.text),
                COLUMNS.advice
            );
        }
        // Results may be winnings or scores, unless something else in the table speaks of dice.
        let tallies_faces = table.has("count") && is_tally;
        let result = table.alias("face").filter(|heading| is_only_result(heading.text));
        if let Some(heading) = result.filter(|_| !tallies_faces && !speaks_of_dice(table)) {
            source.doubtful_column = Some(quoted(heading.text));
            return Ok(());
        }
        // A tally that lists the top face, even with a count of 0, has shown the size of its die.
        let unnamed = self
            .dice
            .iter()
            .filter(|(die, it)| !it.names_its_sides && !it.faces.contains(&die.1.into()));
        let mut unnamed: Vec<_> = unnamed.map(|(&die, _)| die).collect();
        unnamed.sort_unstable();
        for die in unnamed {
            source.set_aside_if_smaller(die);
        }
        Ok(())
    }
}

/// Whether `heading` says `result`, and nothing of dice.
fn is_only_result(heading: &str) -> bool {
    let lowered = heading.to_lowercase();
    !["die", "dice", "roll", "face"].iter().any(|word| lowered.contains(word))
}

/// Whether `table` names its dice, or numbers its rows as rolls.
fn speaks_of_dice(table: &InputTable) -> bool {
    let is_die = |text: &String| text.contains(['d', 'D']) && read_die(text).is_ok();
    let is_sign = |heading: InputCell| {
        let numbers_rolls = key_name(heading.text).starts_with("roll")
            && table.numbers(heading.column).is_some_and(|values| is_numbering(&values));
        numbers_rolls || table.sample(heading.column).first().is_some_and(is_die)
    };
    table.has("sides") || table.unknown_headings().take(COLUMNS_EXAMINED).any(is_sign)
}

/// Refuses a table with an unknown column that changes what its faces mean.
fn check_other_columns(table: &InputTable, game_die: u8) -> Result<()> {
    let alias = table.alias("face").filter(|_| !table.has("count")).map(|it| it.text);
    for other in table.unknown_headings().take(COLUMNS_EXAMINED) {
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
            name if LEDGER_HEADINGS.contains(&name) => "this looks like a ledger",
            _ => continue,
        };
        refuse!(
            "{place}: with {shown}, {what}, so {} is not taken for faces; {}",
            quoted(alias),
            COLUMNS.advice
        );
    }
    Ok(())
}

/// Whether `heading` names one of several dice, as `Die 2`, `face2` and `Second roll` do.
fn is_named_as_die(heading: &InputCell) -> bool {
    let lowered = heading.text.to_lowercase();
    let mut words = lowered.split(|c: char| !c.is_alphabetic());
    words.any(|word| ["die", "dice", "face", "roll", "d"].contains(&word))
        && lowered.contains(|c: char| !c.is_alphabetic())
}
