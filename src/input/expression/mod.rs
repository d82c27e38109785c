//! Strategies written as expressions, such as `sum >= 10 or pair`. They are evaluated exactly.

mod syntax;

use syntax::Syntax;

use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_decimal, parse_share};
use crate::hand::{StartingHand, Strategy};
use crate::stats::Ratio;

pub(super) const VARIABLES: [&str; 6] = ["low", "high", "sum", "gap", "pair", "equity"];

const MAX_LENGTH: usize = 10_000;
const MAX_DEPTH: usize = 50;

/// Exact products grow with every factor, and so does the time they take.
const MAX_MULTIPLICATIONS: usize = 100;

type Formula<T> = Box<dyn Fn(&StartingHand) -> T + Send + Sync>;

pub(super) struct Expression {
    written: String,
    plays: Formula<bool>,
}

impl Expression {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let written = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let compiled =
            check_size(text).and_then(|()| condition(&syntax::parse(&written.to_lowercase())?));
        Ok(Self {
            plays: compiled
                .map_err(|error| error.at(format_args!("expression {}", quoted(&written))))?,
            written,
        })
    }
}

impl Strategy for Expression {
    fn name(&self) -> String {
        // The same expression, in a form that no spreadsheet takes for a formula.
        if self.written.starts_with(['+', '-']) {
            format!("({})", self.written)
        } else {
            self.written.clone()
        }
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        (self.plays)(hand)
    }
}

fn check_size(text: &str) -> Result<()> {
    if text.len() > MAX_LENGTH {
        refuse!("it is longer than the limit of {MAX_LENGTH} characters; a chart can say the same");
    }
    let depths = text.chars().scan(0isize, |depth, c| {
        *depth += isize::from(c == '(') - isize::from(c == ')');
        Some(*depth)
    });
    if depths.max() > Some(MAX_DEPTH as isize) {
        refuse!("its brackets nest deeper than the limit of {MAX_DEPTH}");
    }
    if text.matches('*').count() > MAX_MULTIPLICATIONS {
        refuse!("it has more than the limit of {MAX_MULTIPLICATIONS} multiplications");
    }
    Ok(())
}

fn condition(syntax: &Syntax) -> Result<Formula<bool>> {
    Ok(match syntax {
        Syntax::Name("pair") => Box::new(StartingHand::is_pair),
        Syntax::Not(times, inner) => {
            let (inner, flips) = (condition(inner)?, times % 2 == 1);
            Box::new(move |hand| inner(hand) != flips)
        }
        Syntax::Chain(first, rest) if matches!(rest[0].0, "and" | "or") => {
            let operands = std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand));
            let operands: Vec<_> = operands.map(condition).collect::<Result<_>>()?;
            match rest[0].0 {
                "and" => Box::new(move |hand| operands.iter().all(|operand| operand(hand))),
                _ => Box::new(move |hand| operands.iter().any(|operand| operand(hand))),
            }
        }
        Syntax::Chain(left, rest) if !is_arithmetic(rest[0].0) => {
            let [(operator, right)] = &rest[..] else {
                refuse!(
                    "comparisons cannot be chained; join them with `and`, as in `3 < low and low < 7`"
                );
            };
            let holds: fn(&Ratio, &Ratio) -> bool = match *operator {
                "<" => Ratio::lt,
                "<=" => Ratio::le,
                ">" => Ratio::gt,
                ">=" => Ratio::ge,
                "==" => Ratio::eq,
                _ => Ratio::ne,
            };
            check_equity_bound(left, right).and(check_equity_bound(right, left))?;
            let (left, right) = (number(left)?, number(right)?);
            Box::new(move |hand| holds(&left(hand), &right(hand)))
        }
        _ => {
            // An unknown name is the better thing to report.
            drop(number(syntax)?);
            refuse!(
                "a number stands where a yes-or-no answer is needed; compare it with something, as in `sum >= 10`"
            )
        }
    })
}

/// `equity >= 40` is never true, and surely means 40%.
fn check_equity_bound(one: &Syntax, other: &Syntax) -> Result<()> {
    match (one, other) {
        (Syntax::Name("equity"), Syntax::Number(bound)) => parse_share(bound).map(drop),
        _ => Ok(()),
    }
}

fn is_arithmetic(operator: &str) -> bool {
    matches!(operator, "+" | "-" | "*")
}

fn number(syntax: &Syntax) -> Result<Formula<Ratio>> {
    Ok(match syntax {
        Syntax::Number(text) => {
            let value = if text.ends_with('%') { parse_share(text)? } else { parse_decimal(text)? };
            Box::new(move |_| value.clone())
        }
        Syntax::Name("low") => Box::new(|hand| hand.low().into()),
        Syntax::Name("high") => Box::new(|hand| hand.high().into()),
        Syntax::Name("a" | "ace") => Box::new(|hand| hand.ace.into()),
        Syntax::Name("sum") => Box::new(|hand| hand.sum().into()),
        Syntax::Name("gap") => Box::new(|hand| (hand.high() - hand.low()).into()),
        Syntax::Name("equity") => Box::new(|hand| hand.equity().0),
        Syntax::Name(name) if *name != "pair" => {
            return Err(Error::unknown("name", name, &VARIABLES));
        }
        Syntax::Negative(times, inner) => {
            let (inner, flips) = (number(inner)?, times % 2 == 1);
            Box::new(move |hand| if flips { -inner(hand) } else { inner(hand) })
        }
        Syntax::Chain(first, rest) if is_arithmetic(rest[0].0) => {
            let first = number(first)?;
            let rest: Vec<_> = rest
                .iter()
                .map(|(operator, operand)| Ok((*operator, number(operand)?)))
                .collect::<Result<_>>()?;
            Box::new(move |hand| {
                rest.iter().fold(first(hand), |so_far, (operator, operand)| match *operator {
                    "+" => so_far + operand(hand),
                    "-" => so_far - operand(hand),
                    _ => so_far * operand(hand),
                })
            })
        }
        _ => refuse!("a yes-or-no answer stands where a number is needed"),
    })
}
