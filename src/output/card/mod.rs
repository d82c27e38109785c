//! The output of `card`: a sign with the rules in force, and a card of advice for the players. Both
//! use the words of the table, with no rule key, command or term of statistics.
//!
//! `hand` and `craps` write the [`Card`] of each game. It is then laid out as a document or a CSV
//! table here, as a printed page in `page`, or as chat messages in `chat`.

pub(crate) mod chat;
mod craps;
mod hand;
pub(crate) mod page;

use super::document::{Document, with_numbers};
use super::grid::TextGrid;
use super::tune::checklist::Steps;
use crate::error::Result;
use crate::game::number::grouped;
use crate::game::{AnteLimits, Game, Rulebook};
use crate::hand::{HandOdds, STARTING_HANDS};
use crate::scenario::AnyGame;
use crate::study::tune::{CHECKLISTS, RULES_OF_THUMB, SimpleStrategies};
use crate::tables::{Layout, Table};

pub(crate) const DEFAULT_CURRENCY: &str = "coins";

pub(crate) struct Card {
    pub title: &'static str,
    /// The limits, in the few words that head a printed sign.
    pub ante: String,
    /// The rules, to post at the table.
    pub sign: Vec<CardSection>,
    /// The player's card.
    pub advice: Vec<CardSection>,
    /// The odds and the strategies behind the advice, if the game has a fold.
    tuned: Option<(HandOdds, SimpleStrategies)>,
}

/// The strategy that a player's card teaches.
#[derive(Clone, Copy)]
pub(crate) enum Lesson {
    /// The checklist of at most this many lines, or else the one that is advised.
    Checklist(Option<usize>),
    /// The rule of thumb of at most this many conditions.
    RuleOfThumb(usize),
}

/// The heading of the sign's section on the limits, whose first sentence gives them.
const LIMITS: &str = "Limits";

#[derive(Default)]
pub(crate) struct CardSection {
    pub heading: &'static str,
    pub sentences: Vec<String>,
    /// A checklist that follows the sentences.
    pub steps: Option<Steps>,
    /// How to read the grid, if that needs saying.
    pub key: Option<String>,
    pub grid: Option<TextGrid>,
    /// The grid as sentences, for formats that have no columns, such as chat.
    pub grid_in_words: Vec<String>,
}

impl CardSection {
    /// Makes a section with no grid. A sentence may be `None`, if these rules do not call for it.
    pub(crate) fn new(
        heading: &'static str,
        sentences: impl IntoIterator<Item = impl Into<Option<String>>>,
    ) -> Self {
        let sentences = sentences.into_iter().filter_map(Into::into).collect();
        Self { heading, sentences, ..Self::default() }
    }

    /// The section's sentences, followed by its checklist and its grid as sentences.
    pub(crate) fn all_sentences(&self) -> Vec<String> {
        let mut all = self.sentences.clone();
        if let Some(Steps { lines, otherwise }) = &self.steps {
            all.extend(with_numbers(lines).chain([otherwise.clone()]));
        }
        all.extend_from_slice(&self.grid_in_words);
        all
    }
}

impl Card {
    pub(crate) fn new(game: &AnyGame, details: &TableDetails, lesson: Lesson) -> Result<Self> {
        let game = match game {
            AnyGame::Hand(game) => game,
            AnyGame::Craps(game) => return Ok(craps::card(&game.rules, details)),
        };
        let odds = game.exact();
        let simple = SimpleStrategies::find(&odds)?;
        let advice = match lesson {
            Lesson::Checklist(lines) => {
                let checklist = lines.map_or(simple.advised(), |lines| simple.with_lines(lines));
                hand::advice(&odds, "How to play", &checklist.list, checklist.score())
            }
            Lesson::RuleOfThumb(conditions) => {
                let thumb = &simple.rules_of_thumb[conditions - 1];
                hand::advice(&odds, "Rule of thumb", &thumb.list, thumb.score())
            }
        };
        let card = hand::card(&game.rules, advice, details);
        Ok(Self { tuned: Some((odds, simple)), ..card })
    }

    /// The names of the [`tables`](Self::tables) of a card for `game`.
    pub(crate) fn table_names(game: &AnyGame) -> &'static [&'static str] {
        match game {
            AnyGame::Hand(_) => &[SENTENCES.0, RULES_OF_THUMB.0, STARTING_HANDS.0, CHECKLISTS.0],
            AnyGame::Craps(_) => &[SENTENCES.0],
        }
    }

    pub(crate) fn tables(&self) -> Vec<(&'static str, Table)> {
        let mut tables = vec![(SENTENCES.0, SENTENCES.1(self))];
        if let Some((odds, simple)) = &self.tuned {
            tables.push((RULES_OF_THUMB.0, RULES_OF_THUMB.1(simple)));
            tables.push((STARTING_HANDS.0, STARTING_HANDS.1(odds)));
            tables.push((CHECKLISTS.0, CHECKLISTS.1(simple)));
        }
        tables
    }

    /// The sign and the players' card, each with its heading.
    pub(crate) fn parts(&self) -> [(String, &[CardSection]); 2] {
        [
            (format!("{}: rules of this table", self.title), &self.sign),
            (format!("{}: player's card", self.title), &self.advice),
        ]
    }

    pub(crate) fn document(&self) -> Document {
        let mut document = Document { may_run_long: true, ..Document::default() };
        let card = &mut document.support;
        for (heading, sections) in self.parts() {
            card.heading(heading);
            for CardSection { heading, sentences, steps, key, grid, .. } in sections {
                card.subheading(*heading).bullets(sentences.iter().cloned());
                if let Some(steps) = steps {
                    steps.add_to(card);
                }
                if let Some(grid) = grid {
                    card.text(key.clone().unwrap_or_default());
                    card.grid(grid.clone());
                }
            }
        }
        document
    }
}

/// What a sign must say about the table that is not in the rules.
pub(crate) struct TableDetails<'a> {
    /// What the coins are called.
    pub currency: &'a str,
    /// The most players that the table seats.
    pub chairs: usize,
    /// Every ante must be a multiple of this.
    pub step: u64,
}

impl<'a> TableDetails<'a> {
    /// With no number of `chairs`, the table seats all that the game allows.
    pub(crate) fn new(book: &Rulebook, currency: &'a str, chairs: Option<usize>) -> Self {
        Self { currency, chairs: chairs.unwrap_or(*book.players.end()), step: 1 }
    }

    /// The limits as a headline, such as "Ante 4 to 25 coins".
    fn ante(&self, AnteLimits { min, max }: AnteLimits) -> String {
        match max {
            1 => "Ante 1".into(),
            _ if min == max => format!("Ante {} {}", grouped(min), self.currency),
            _ => format!("Ante {} to {} {}", grouped(min), grouped(max), self.currency),
        }
    }

    /// The section on the limits. Every payment is whole coins at antes that are multiples of `step`.
    fn limits(&self, limits: AnteLimits, step: u64) -> CardSection {
        let AnteLimits { min, max } = limits;
        let currency = self.currency;
        let ante = match min == max {
            // Only the currency's plural is known, so avoid saying "1 coins".
            true => format!("The ante, in {currency}, is always {}.", grouped(min)),
            false => format!("The ante is {} to {} {currency}.", grouped(min), grouped(max)),
        };
        let in_steps = (self.step > 1 && min < max)
            .then(|| format!("Antes go in steps of {}.", grouped(self.step)));
        let exception = match min.next_multiple_of(step) <= max {
            true => format!(", unless the ante is a multiple of {}", grouped(step)),
            false => String::new(),
        };
        let is_whole = limits.are_multiples_of(step) || self.step.is_multiple_of(step);
        let small_change = (!is_whole).then(|| {
            format!("This table needs small change: payments are not always whole {currency}{exception}.")
        });
        CardSection::new(LIMITS, [Some(ante), in_steps, small_change])
    }
}

/// The `card` table has one row for each sentence, for those who want to make their own layout.
const SENTENCES: Layout<Card> = ("card", sentences);

fn sentences(card: &Card) -> Table {
    let mut rows = Vec::new();
    for (part, sections) in [("sign", &card.sign), ("player", &card.advice)] {
        for section in sections {
            let row = |text: String| [part.into(), section.heading.into(), text.into()];
            rows.extend(section.all_sentences().into_iter().map(row));
        }
    }
    Table::with_columns(["part", "section", "text"], rows)
}
