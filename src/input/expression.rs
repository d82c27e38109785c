//! Strategies that are written as expressions, such as `sum >= 10 or pair`.
//!
//! The text is parsed into a [`Syntax`] tree, which is compiled into closures that use exact
//! arithmetic. From loosest to tightest, the operators are `or`, `and`, `not`, comparisons, `+` and
//! `-`, `*`, and a sign.

use std::ops::{Add, Mul, Sub};

use winnow::ascii::multispace0;
use winnow::combinator::{alt, cut_err, delimited, opt, preceded, repeat};
use winnow::error::{ContextError, ErrMode};
use winnow::token::{take, take_while};
use winnow::{ModalResult, Parser};

use crate::error::{Error, Result, quoted, refuse};
use crate::game::number::{parse_decimal, parse_share};
use crate::hand::{StartingHand, Strategy, Variable};
use crate::stats::Ratio;

/// The one variable that cannot be read off the dice.
const EQUITY: &str = "equity";

pub(super) fn is_variable(word: &str) -> bool {
    word == EQUITY || Variable::named(word).is_some()
}

const AND: &[&str] = &["and", "&&"];
const OR: &[&str] = &["or", "||"];

const MAX_LENGTH: usize = 10_000;
const MAX_DEPTH: usize = 50;

/// An exact product grows with every factor, and so does the time that it takes.
const MAX_MULTIPLICATIONS: usize = 100;

/// A compiled part of an expression, which gives its value for a starting hand.
type Formula<T> = Box<dyn Fn(&StartingHand) -> T + Send + Sync>;

/// A strategy that plays the hands for which an expression is true.
pub(super) struct Expression {
    written: String,
    plays: Formula<bool>,
}

impl Expression {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let written = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let compiled = check_size(text)
            .and_then(|()| compile_condition(&parse_syntax(&written.to_lowercase())?));
        Ok(Self {
            plays: compiled
                .map_err(|error| error.at(format_args!("expression {}", quoted(&written))))?,
            written,
        })
    }
}

impl Strategy for Expression {
    fn name(&self) -> String {
        // Brackets keep the meaning, and stop a spreadsheet from reading a formula.
        if self.written.starts_with(['+', '-']) {
            format!("({})", self.written)
        } else {
            self.written.clone()
        }
    }

    fn plays(&self, hand: &StartingHand) -> bool {
        (self.plays)(hand)
    }

    fn check_shown(&self, dealer: u8, board: u8) -> Result<()> {
        let lowered = self.written.to_lowercase();
        let words = lowered.split(|c: char| !c.is_alphabetic() && c != '_');
        for variable in words.filter_map(Variable::named) {
            let (name, needs) = (variable.name(), variable.needs());
            for (key, shown, needed) in
                [("dealer_shown", dealer, needs.dealer), ("board_shown", board, needs.board)]
            {
                if shown < needed {
                    refuse!(
                        "expression {}: `{name}` needs dice that these rules do not show: {key} is \
                         {shown}, and must be at least {needed}",
                        quoted(&self.written)
                    );
                }
            }
        }
        Ok(())
    }
}

pub(super) fn check_size(text: &str) -> Result<()> {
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

/// Compiles `syntax`, which must have a yes-or-no value.
fn compile_condition(syntax: &Syntax) -> Result<Formula<bool>> {
    Ok(match syntax {
        Syntax::Name(name)
            if let Some(variable) = Variable::named(name).filter(|it| it.is_yes_or_no()) =>
        {
            Box::new(move |hand| variable.of(hand) == 1)
        }
        Syntax::Not(times, inner) => {
            let (inner, flips) = (compile_condition(inner)?, times % 2 == 1);
            Box::new(move |hand| inner(hand) != flips)
        }
        Syntax::Chain(first, rest) if AND.contains(&rest[0].0) || OR.contains(&rest[0].0) => {
            let operands = std::iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand));
            let operands: Vec<_> = operands.map(compile_condition).collect::<Result<_>>()?;
            if AND.contains(&rest[0].0) {
                Box::new(move |hand| operands.iter().all(|operand| operand(hand)))
            } else {
                Box::new(move |hand| operands.iter().any(|operand| operand(hand)))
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
                "==" | "=" => Ratio::eq,
                _ => Ratio::ne,
            };
            check_equity_bound(left, right).and(check_equity_bound(right, left))?;
            let (left, right) = (compile_number(left)?, compile_number(right)?);
            Box::new(move |hand| holds(&left(hand), &right(hand)))
        }
        _ => {
            // If the operand also has an unknown name in it, that is the more useful error.
            drop(compile_number(syntax)?);
            refuse!(
                "a number stands where a yes-or-no answer is needed; compare it with something, as in `sum >= 10`"
            )
        }
    })
}

/// Refuses a comparison such as `equity >= 40`, which is never true and surely means 40%.
fn check_equity_bound(one: &Syntax, other: &Syntax) -> Result<()> {
    match (one, other) {
        (Syntax::Name(EQUITY), Syntax::Number(bound)) => parse_share(bound).map(drop),
        _ => Ok(()),
    }
}

fn is_arithmetic(operator: &str) -> bool {
    matches!(operator, "+" | "-" | "*")
}

/// Compiles `syntax`, which must have a numeric value.
fn compile_number(syntax: &Syntax) -> Result<Formula<Ratio>> {
    Ok(match syntax {
        Syntax::Number(text) => {
            let value = if text.ends_with('%') { parse_share(text)? } else { parse_decimal(text)? };
            Box::new(move |_| value.clone())
        }
        Syntax::Name("a" | "ace") => Box::new(|hand| hand.ace.into()),
        Syntax::Name(EQUITY) => Box::new(|hand| hand.equity().0),
        Syntax::Name(name)
            if let Some(variable) = Variable::named(name).filter(|it| !it.is_yes_or_no()) =>
        {
            Box::new(move |hand| variable.of(hand).into())
        }
        Syntax::Name(name) if !is_variable(name) => {
            let mut names = Variable::ALL.map(Variable::name).to_vec();
            names.push(EQUITY);
            return Err(Error::unknown("name", name, &names));
        }
        Syntax::Negative(times, inner) => {
            let (inner, flips) = (compile_number(inner)?, times % 2 == 1);
            Box::new(move |hand| if flips { -inner(hand) } else { inner(hand) })
        }
        Syntax::Chain(first, rest) if is_arithmetic(rest[0].0) => {
            let (first, mut steps) = (compile_number(first)?, Vec::new());
            for (operator, operand) in rest {
                let apply: fn(Ratio, Ratio) -> Ratio = match *operator {
                    "+" => Add::add,
                    "-" => Sub::sub,
                    _ => Mul::mul,
                };
                steps.push((apply, compile_number(operand)?));
            }
            Box::new(move |hand| {
                steps
                    .iter()
                    .fold(first(hand), |so_far, (apply, operand)| apply(so_far, operand(hand)))
            })
        }
        _ => refuse!("a yes-or-no answer stands where a number is needed"),
    })
}

/// The syntax tree. A run of operators of equal precedence is kept as a flat list, so only brackets
/// make the tree deep, and [`MAX_DEPTH`] bounds the recursion.
#[derive(Debug, Clone)]
enum Syntax<'a> {
    Number(&'a str),
    Name(&'a str),
    /// The number of `not`s, and the operand that they apply to.
    Not(usize, Box<Self>),
    /// The number of minus signs, and the operand that they apply to.
    Negative(usize, Box<Self>),
    /// The first operand, then each operator with the operand that follows it.
    Chain(Box<Self>, Vec<(&'a str, Self)>),
}

/// Parses the whole of `text`, which must be in lower case.
fn parse_syntax(text: &str) -> Result<Syntax<'_>> {
    delimited(multispace0, any_of, multispace0).parse(text).map_err(|error| {
        let rest = text[error.offset()..].trim();
        Error::input(match rest {
            "" => "it ends too soon: a value or a closing bracket is missing".into(),
            _ => format!(
                "cannot read it from {} on; the operators are + - * < <= > >= == != and or not",
                quoted(rest)
            ),
        })
    })
}

type Parsed<'a> = ModalResult<Syntax<'a>>;

fn word<'a>(input: &mut &'a str) -> ModalResult<&'a str> {
    take_while(1.., |c: char| c.is_alphanumeric() || c == '_').parse_next(input)
}

/// Returns a parser for any of the operators in `spellings`.
fn operator<'a>(
    spellings: &'static [&str],
) -> impl Parser<&'a str, &'a str, ErrMode<ContextError>> {
    let sign = alt((alt(["<=", ">=", "==", "!=", "<>", "&&", "||"]), take(1usize)));
    preceded(multispace0, alt((word, sign))).verify(|token: &str| spellings.contains(&token))
}

/// Parses one or more of `operand`, joined by the operators in `spellings`.
fn chain<'a>(
    input: &mut &'a str,
    spellings: &'static [&str],
    operand: fn(&mut &'a str) -> Parsed<'a>,
) -> Parsed<'a> {
    let first = operand(input)?;
    let rest: Vec<_> = repeat(0.., (operator(spellings), cut_err(operand))).parse_next(input)?;
    Ok(if rest.is_empty() { first } else { Syntax::Chain(first.into(), rest) })
}

fn any_of<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, OR, all_of)
}

fn all_of<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, AND, negation)
}

fn negation<'a>(input: &mut &'a str) -> Parsed<'a> {
    let nots: usize = repeat(0.., operator(&["not", "!"])).parse_next(input)?;
    let operand = comparison(input)?;
    Ok(if nots == 0 { operand } else { Syntax::Not(nots, operand.into()) })
}

fn comparison<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &["<", "<=", ">", ">=", "==", "=", "!=", "<>"], sum)
}

fn sum<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &["+", "-"], product)
}

fn product<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &["*"], signed)
}

fn signed<'a>(input: &mut &'a str) -> Parsed<'a> {
    let signs: Vec<_> = repeat(0.., operator(&["+", "-"])).parse_next(input)?;
    let number =
        (take_while(1.., |c: char| c.is_ascii_digit() || c == '.'), opt((multispace0, '%'))).take();
    let bracketed = preceded('(', cut_err((any_of, multispace0, ')'))).map(|(inner, ..)| inner);
    let operand =
        preceded(multispace0, alt((number.map(Syntax::Number), word.map(Syntax::Name), bracketed)))
            .parse_next(input)?;
    let minuses = signs.iter().filter(|&&sign| sign == "-").count();
    Ok(if signs.is_empty() { operand } else { Syntax::Negative(minuses, operand.into()) })
}
