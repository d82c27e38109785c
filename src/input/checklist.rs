//! Parses a checklist, such as `fold if dealer_pair and not pair; raise if pair; else play`.

use super::expression::{Expression, check_size};
use crate::error::{Error, Result, refuse};
use crate::hand::{Action, DecisionList, checklist_line};

/// The most lines that a checklist may have, not counting `else`.
const MAX_LINES: usize = 50;

/// Whether `text` has one of the two words that only a checklist has.
pub(super) fn has_if_or_else(text: &str) -> bool {
    let mut words = text.split(|c: char| !is_in_word(c));
    words.any(|word| word.eq_ignore_ascii_case("if") || word.eq_ignore_ascii_case("else"))
}

pub(super) fn parse_checklist(text: &str) -> Result<DecisionList<Expression>> {
    let written: Vec<_> = text.split(';').map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut lines = Vec::new();
    for (at, line) in written.iter().enumerate() {
        let at_line = |error: Error| error.at(checklist_line(at, line));
        let (first, rest) = split_word(line);
        if first == "else" {
            if let Some(next) = written.get(at + 1) {
                refuse!("{}: `else` must be the last line", checklist_line(at + 1, next));
            }
            check_size(text).map_err(|error| error.at("checklist"))?;
            return Ok(DecisionList { lines, otherwise: parse_else(rest).map_err(at_line)? });
        }
        if at == MAX_LINES {
            refuse!(
                "{}: past the limit of {MAX_LINES} lines; a chart can say the same",
                checklist_line(at, line)
            );
        }
        lines.push(parse_line(&first, rest).map_err(at_line)?);
    }
    let last = checklist_line(written.len().saturating_sub(1), written.last().unwrap_or(&""));
    refuse!("{last}: no `else` follows; end the list with one, as in `; else play`")
}

/// Parses a line that has been split after its `first` word.
fn parse_line(first: &str, rest: &str) -> Result<(Action, Expression)> {
    let (second, test) = split_word(rest);
    if second != "if" || test.is_empty() {
        refuse!("a line is an action, `if` and an expression, as in `fold if sum < 5`");
    }
    if has_if_or_else(test) {
        refuse!("a `;` must stand between one line and the next");
    }
    Ok((parse_action(first)?, Expression::parse(test)?))
}

/// Parses what follows the word `else`.
fn parse_else(rest: &str) -> Result<Action> {
    if rest.is_empty() || has_if_or_else(rest) {
        refuse!("`else` takes just an action, as in `else play`");
    }
    parse_action(rest)
}

fn parse_action(word: &str) -> Result<Action> {
    let named = Action::ALL.into_iter().find(|it| word.eq_ignore_ascii_case(&it.to_string()));
    named.ok_or_else(|| Error::unknown("action", word, &["fold", "play", "raise"]))
}

/// Returns the word that starts `text`, in lower case, and the rest.
fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    (word.to_lowercase(), rest.trim())
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
