//! The message catalogue. Every word that a user sees is looked up here, by the frontend too.
//!
//! English is compiled in. A translation is handed over at run time, so a page fetches only the one that it shows.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::{LazyLock, OnceLock};

use serde_json::Value;

const ENGLISH: &[&str] = &[
    include_str!("../locales/en/errors.json"),
    #[cfg(any(feature = "lab", feature = "import"))]
    include_str!("../locales/en/figures.json"),
    #[cfg(feature = "lab")]
    include_str!("../locales/en/page.json"),
    include_str!("../locales/en/params.json"),
    #[cfg(feature = "full")]
    include_str!("../locales/en/views.json"),
    // The page words its own parts with its first build, so the widget need not carry these.
    #[cfg(all(feature = "lab", not(feature = "full")))]
    include_str!("../locales/en/playground.json"),
    #[cfg(feature = "import")]
    include_str!("../locales/en/import.json"),
];

static CATALOGUE: LazyLock<Vec<Value>> =
    LazyLock::new(|| ENGLISH.iter().map(|part| serde_json::from_str(part).unwrap_or_default()).collect());

static TRANSLATION: OnceLock<Value> = OnceLock::new();

thread_local! {
    static IS_TRANSLATING: Cell<bool> = const { Cell::new(false) };
    static HAS_TERMS: Cell<bool> = const { Cell::new(false) };
}

/// Takes a translation: one JSON object with the same keys as the English. Only the first one counts.
pub fn learn(catalogue: &str) {
    TRANSLATION.get_or_init(|| serde_json::from_str(catalogue).unwrap_or_default());
}

/// Switches this thread between the translation and English.
pub fn translate(is_on: bool) {
    IS_TRANSLATING.set(is_on);
}

/// Says whether the table being worked on is built in. A user's own column names are never translated.
pub fn use_terms(is_on: bool) {
    HAS_TERMS.set(is_on);
}

/// A feature's name, as it is shown.
pub fn term(name: &str) -> &str {
    if HAS_TERMS.get() && IS_TRANSLATING.get() {
        lookup(&format!("term.{name}")).unwrap_or(name)
    } else {
        name
    }
}

/// A message with its `{placeholders}` filled in: `text!("error.too_many_rows", limit = 10)`.
#[macro_export]
macro_rules! text {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::fill($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

pub fn lookup(key: &str) -> Option<&'static str> {
    let translation = TRANSLATION.get().filter(|_| IS_TRANSLATING.get());
    translation.into_iter().chain(CATALOGUE.iter()).find_map(|part| part[key].as_str())
}

/// Fills the template in one pass, so braces in a user's own text are left alone.
/// `{count|row|rows}` picks the first word when `count` is 1.
pub fn fill(key: &str, values: &[(&str, &dyn Display)]) -> String {
    debug_assert!(lookup(key).is_some() || !cfg!(feature = "lab"), "no message for {key}");
    let mut rest = lookup(key).unwrap_or(key);
    let mut filled = String::new();
    while let Some((before, after)) = rest.split_once('{') {
        filled.push_str(before);
        let (placeholder, beyond) = after.split_once('}').unwrap_or((after, ""));
        let mut parts = placeholder.split('|');
        let name = parts.next();
        let Some(value) =
            values.iter().find(|(known, _)| Some(*known) == name).map(|(_, value)| value.to_string())
        else {
            filled.push('{');
            rest = after;
            continue;
        };
        filled.push_str(parts.nth(usize::from(value != "1")).unwrap_or(&value));
        rest = beyond;
    }
    filled + rest
}

/// Cuts a user's text down to `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// The first few items, separated by commas.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 16;
    let mut shown: Vec<_> = items.into_iter().take(MOST + 1).map(|item| shorten(item.as_ref(), 40)).collect();
    if let Some(extra) = shown.get_mut(MOST) {
        *extra = "…".into();
    }
    shown.join(", ")
}

/// Reads a plain number with the JSON parser, since the standard library's would add its own large tables.
pub fn parse(number: &str) -> Option<f64> {
    serde_json::from_str::<Value>(number).ok()?.as_f64()
}

/// The nearest number with so many significant digits.
pub fn round(value: f64, digits: usize) -> f64 {
    parse(&format!("{value:.*e}", digits.max(1) - 1)).unwrap_or(value)
}

/// A number to so many significant digits, with an exponent only if it is very large or small.
pub fn number(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return if value < 0.0 { "-∞" } else { "∞" }.into();
    }
    let rounded: f64 = round(value, digits);
    let plain = rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs());
    if plain { (rounded + 0.0).to_string() } else { format!("{rounded:e}") }
}

/// Three decimals, so that a column of them lines up, unless that would hide the number.
pub fn decimal(value: f64) -> String {
    let digits = if (5e-3..1e5).contains(&value.abs()) { format!("{value:.3}") } else { number(value, 3) };
    digits.replacen('-', "−", usize::from(value < 0.0))
}

/// Only the whole reads as 100%.
pub fn percent(share: f64) -> String {
    let share = if share < 1.0 - 1e-9 { share.min(0.999) } else { share };
    format!("{:.1}%", share * 100.0)
}
