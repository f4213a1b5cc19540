//! What one parameter accepts, and how its control looks.

use serde::Serialize;
use serde_json::Value;

use crate::text;

pub const SEED: Param = Param::whole("random_state", 0, 0, u32::MAX);

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: &'static str,
    pub default: Literal,
    pub accepts: Accepts,
    /// Words that it takes beside what it `accepts`.
    pub words: &'static [&'static str],
    pub nullable: bool,
    pub slider: Option<Slider>,
    /// Its control is folded away.
    pub rare: bool,
    /// It matters only while another parameter has one of these values.
    pub only_when: Option<(&'static str, &'static [&'static str])>,
}

#[derive(Clone, Copy, Debug)]
pub enum Literal {
    Null,
    Flag(bool),
    Number(f64),
    Word(&'static str),
    Model(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accepts {
    WordsOnly,
    Flag,
    Number {
        kind: Numbers,
        min: f64,
        max: f64,
    },
    /// A list of column names or indices.
    Columns,
    /// A model, written like the Experiment's.
    Model,
    /// A list or an object that its owner checks, with its TypeScript type.
    Structured(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbers {
    Real,
    Whole,
    /// A fraction under 1, or else a whole count.
    Share,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Slider {
    pub min: f64,
    pub max: f64,
    pub log: bool,
}

impl Param {
    const fn new(name: &'static str, default: Literal, accepts: Accepts) -> Self {
        Self {
            name,
            default,
            accepts,
            words: &[],
            nullable: false,
            slider: None,
            rare: false,
            only_when: None,
        }
    }

    pub const fn real(name: &'static str, default: f64, min: f64, max: f64) -> Self {
        Self::new(name, Literal::Number(default), Accepts::Number { kind: Numbers::Real, min, max })
    }

    pub const fn whole(name: &'static str, default: u32, min: u32, max: u32) -> Self {
        let accepts = Accepts::Number { kind: Numbers::Whole, min: min as f64, max: max as f64 };
        Self::new(name, Literal::Number(default as f64), accepts)
    }

    pub const fn share(name: &'static str, default: f64) -> Self {
        Self::new(
            name,
            Literal::Number(default),
            Accepts::Number { kind: Numbers::Share, min: 0.0, max: 1e9 },
        )
    }

    pub const fn flag(name: &'static str, default: bool) -> Self {
        Self::new(name, Literal::Flag(default), Accepts::Flag)
    }

    /// The first word is the default.
    pub const fn choice(name: &'static str, words: &'static [&'static str]) -> Self {
        Self::new(name, Literal::Null, Accepts::WordsOnly).or_words(words)
    }

    pub const fn columns(name: &'static str) -> Self {
        Self::new(name, Literal::Null, Accepts::Columns).or_null()
    }

    pub const fn model(name: &'static str, default_type: &'static str) -> Self {
        Self::new(name, Literal::Model(default_type), Accepts::Model)
    }

    pub const fn structured(name: &'static str, typescript: &'static str) -> Self {
        Self::new(name, Literal::Null, Accepts::Structured(typescript)).or_null()
    }

    /// Takes these words too. The first becomes the default.
    pub const fn or_words(self, words: &'static [&'static str]) -> Self {
        Self { words, default: Literal::Word(words[0]), ..self }
    }

    /// Takes `null` too, which becomes the default.
    pub const fn or_null(self) -> Self {
        Self { nullable: true, default: Literal::Null, ..self }
    }

    pub const fn by_default(self, default: Literal) -> Self {
        Self { default, ..self }
    }

    pub const fn slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some(Slider { min, max, log: false }), ..self }
    }

    pub const fn log_slider(self, min: f64, max: f64) -> Self {
        Self { slider: Some(Slider { min, max, log: true }), ..self }
    }

    pub const fn rare(self) -> Self {
        Self { rare: true, ..self }
    }

    pub const fn only_when(self, other: &'static str, words: &'static [&'static str]) -> Self {
        Self { only_when: Some((other, words)), ..self }
    }

    pub fn allows(&self, value: &Value) -> bool {
        match (value, self.accepts) {
            (Value::Null, _) => self.nullable,
            (Value::String(word), _) => self.words.contains(&word.as_str()),
            (Value::Bool(_), Accepts::Flag) | (Value::Object(_), Accepts::Model) => true,
            (Value::Array(_) | Value::Object(_), Accepts::Structured(_)) => true,
            (Value::Array(items), Accepts::Columns) => {
                items.iter().all(|item| item.is_string() || item.is_u64())
            }
            (Value::Number(number), Accepts::Number { kind, min, max }) => {
                number.as_f64().is_some_and(|number| {
                    (min..=max).contains(&number)
                        && match kind {
                            Numbers::Real => true,
                            Numbers::Whole => number.fract() == 0.0,
                            Numbers::Share => number > 0.0 && (number < 1.0 || number.fract() == 0.0),
                        }
                })
            }
            _ => false,
        }
    }

    /// Its `label`, `help` or `option`. A message for this owner's parameter comes before the one that all owners share.
    pub fn message(&self, owner: &str, group: &str, rest: &str) -> String {
        let own = text::lookup(&format!("{group}.{owner}.{}{rest}", self.name));
        own.map_or_else(|| text!(&format!("{group}.{}{rest}", self.name)), String::from)
    }

    /// One of its values, as its control shows it.
    pub fn spell(&self, owner: &str, value: &Value) -> String {
        match value {
            Value::Number(number) => text::number(number.as_f64().unwrap_or_default(), 4),
            Value::String(word) => self.message(owner, "option", &format!(".{word}")),
            Value::Null => self.message(owner, "option", ".null"),
            Value::Bool(flag) => text!(if *flag { "expect.yes" } else { "expect.no" }),
            _ => "…".into(),
        }
    }

    /// What it accepts, in words.
    pub fn expectation(&self) -> String {
        let main = match self.accepts {
            Accepts::WordsOnly => None,
            Accepts::Flag => Some(text!("expect.flag")),
            Accepts::Number { kind: Numbers::Real, min, max } => {
                Some(text!("expect.real", min = text::number(min, 6), max = text::number(max, 6)))
            }
            Accepts::Number { kind: Numbers::Whole, min, max } => {
                Some(text!("expect.whole", min = min, max = max))
            }
            Accepts::Number { kind: Numbers::Share, .. } => Some(text!("expect.share")),
            Accepts::Columns => Some(text!("expect.columns")),
            Accepts::Model => Some(text!("expect.model")),
            Accepts::Structured(shape) => Some(shape.into()),
        };
        let words = self.words.iter().map(|word| format!("\"{word}\""));
        let options: Vec<_> =
            main.into_iter().chain(words).chain(self.nullable.then(|| "null".into())).collect();
        options.join(&text!("expect.or"))
    }
}

impl From<Literal> for Value {
    fn from(literal: Literal) -> Self {
        match literal {
            Literal::Null => Value::Null,
            Literal::Flag(flag) => flag.into(),
            Literal::Number(number) if number.fract() == 0.0 => (number as i64).into(),
            Literal::Number(number) => number.into(),
            Literal::Word(word) => word.into(),
            Literal::Model(name) => serde_json::json!({ "type": name }),
        }
    }
}
