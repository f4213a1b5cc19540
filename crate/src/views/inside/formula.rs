//! Formulas are tokens with spaces between them, which the page sets as MathML.
//! `w_1` is a subscript, `x^2` a power and `1⁄2` a fraction.

use crate::text;

/// Longer sums and vectors end in "…".
const MOST_TERMS: usize = 3;

pub fn number(value: f64) -> String {
    text::number(value, if value.abs() >= 1000.0 { 4 } else { 3 }).replace('-', "−")
}

/// A number that follows an operator.
pub fn operand(value: f64) -> String {
    if value < 0.0 { format!("( {} )", number(value)) } else { number(value) }
}

pub fn join(count: usize, separator: &str, term: &dyn Fn(usize) -> String) -> String {
    let terms: Vec<String> =
        (0..count.min(MOST_TERMS + 1)).map(|i| if i < MOST_TERMS { term(i) } else { "…".into() }).collect();
    terms.join(separator)
}

pub fn vector(values: &[f64]) -> String {
    format!("( {} )", join(values.len(), " , ", &|j| number(values[j])))
}

/// Puts each value in place of a `#`: as a plain number, or with `#!` as one that follows an operator.
pub fn fill(template: &str, values: &[f64]) -> String {
    let mut values = values.iter();
    let mut next = |spell: fn(f64) -> String| values.next().map(|&value| spell(value)).unwrap_or_default();
    let tokens: Vec<String> = template
        .split(' ')
        .map(|token| match token {
            "#" => next(number),
            "#!" => next(operand),
            "#⁄#" => next(number) + "⁄" + &next(number),
            _ => token.into(),
        })
        .collect();
    tokens.join(" ")
}
