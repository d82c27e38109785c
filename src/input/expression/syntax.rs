//! The grammar of strategy expressions. From loosest to tightest: `or`, `and`, `not`,
//! comparisons, `+` and `-`, `*`, a sign.

use winnow::ascii::multispace0;
use winnow::combinator::{alt, cut_err, delimited, opt, preceded, repeat};
use winnow::error::ContextError;
use winnow::token::take_while;
use winnow::{ModalResult, Parser};

use crate::error::{Error, Result, quoted};

/// A run of one kind of operator is a list, not a nest, so only brackets make the tree deep.
#[derive(Debug, Clone)]
pub(super) enum Syntax<'a> {
    Number(&'a str),
    Name(&'a str),
    /// So many `not`s, and what they apply to.
    Not(usize, Box<Self>),
    /// The same for minus signs.
    Negative(usize, Box<Self>),
    /// The first operand, then each operator with the next.
    Chain(Box<Self>, Vec<(&'static str, Self)>),
}

pub(super) fn parse(text: &str) -> Result<Syntax<'_>> {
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

/// Reads one of these spellings, and gives the operator it stands for.
fn operator<'a>(
    spellings: &'static [(&str, &str)],
) -> impl Parser<&'a str, &'static str, winnow::error::ErrMode<ContextError>> {
    move |input: &mut &'a str| {
        let rest = input.trim_start();
        let next_word = word(&mut { rest }).unwrap_or_default();
        let is_here = |spelling: &str| {
            if next_word.is_empty() { rest.starts_with(spelling) } else { next_word == spelling }
        };
        let Some(&(spelling, operator)) = spellings.iter().find(|(spelling, _)| is_here(spelling))
        else {
            return winnow::combinator::fail(input);
        };
        *input = &rest[spelling.len()..];
        Ok(operator)
    }
}

fn chain<'a>(
    input: &mut &'a str,
    spellings: &'static [(&str, &str)],
    operand: fn(&mut &'a str) -> Parsed<'a>,
) -> Parsed<'a> {
    let first = operand(input)?;
    let rest: Vec<_> = repeat(0.., (operator(spellings), cut_err(operand))).parse_next(input)?;
    Ok(if rest.is_empty() { first } else { Syntax::Chain(first.into(), rest) })
}

fn any_of<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &[("or", "or"), ("||", "or")], all_of)
}

fn all_of<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &[("and", "and"), ("&&", "and")], negation)
}

fn negation<'a>(input: &mut &'a str) -> Parsed<'a> {
    let nots: usize = repeat(0.., operator(&[("not", "not"), ("!", "not")])).parse_next(input)?;
    let operand = comparison(input)?;
    Ok(if nots == 0 { operand } else { Syntax::Not(nots, operand.into()) })
}

fn comparison<'a>(input: &mut &'a str) -> Parsed<'a> {
    const SPELLINGS: &[(&str, &str)] = &[
        ("<=", "<="),
        (">=", ">="),
        ("==", "=="),
        ("!=", "!="),
        ("<>", "!="),
        ("<", "<"),
        (">", ">"),
        ("=", "=="),
    ];
    chain(input, SPELLINGS, sum)
}

fn sum<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &[("+", "+"), ("-", "-")], product)
}

fn product<'a>(input: &mut &'a str) -> Parsed<'a> {
    chain(input, &[("*", "*")], signed)
}

fn signed<'a>(input: &mut &'a str) -> Parsed<'a> {
    let signs: Vec<_> = repeat(0.., operator(&[("+", "+"), ("-", "-")])).parse_next(input)?;
    let number =
        (take_while(1.., |c: char| c.is_ascii_digit() || c == '.'), opt((multispace0, '%'))).take();
    let bracketed = preceded('(', cut_err((any_of, multispace0, ')'))).map(|(inner, ..)| inner);
    let operand =
        preceded(multispace0, alt((number.map(Syntax::Number), word.map(Syntax::Name), bracketed)))
            .parse_next(input)?;
    let minuses = signs.iter().filter(|&&sign| sign == "-").count();
    Ok(if signs.is_empty() { operand } else { Syntax::Negative(minuses, operand.into()) })
}
