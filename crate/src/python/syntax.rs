//! Python's literals and calls, laid out to be read. A user's text enters a script only through [`string`].

use serde_json::Value;

const WIDTH: usize = 88;

pub fn string(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\'' => letter.into(),
        '"' | '\\' | '\n' | '\r' | '\t' => letter.escape_default().to_string(),
        _ if letter.escape_debug().len() == 1 => letter.into(),
        // What cannot be seen, or could reorder the line on screen.
        '\0'..='\u{ffff}' => format!("\\u{:04x}", u32::from(letter)),
        _ => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub fn is_whole(value: f64) -> bool {
    value.fract() == 0.0 && value.abs() < 1e15
}

/// Whole numbers become `int`, which scikit-learn tells apart from fractions.
pub fn number(value: f64) -> String {
    if is_whole(value) { (value as i64).to_string() } else { format!("{value:?}") }
}

pub fn literal(value: &Value) -> String {
    match value {
        Value::Null | Value::Object(_) => "None".into(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Number(_) => number(value.as_f64().unwrap_or_default()),
        Value::String(text) => string(text),
        Value::Array(items) => list(items.iter().map(literal)),
    }
}

pub fn cell(value: &Value) -> String {
    if value.is_null() { "np.nan".into() } else { literal(value) }
}

pub fn call(name: &str, arguments: impl IntoIterator<Item = String>) -> String {
    enclose(&format!("{name}("), arguments.into_iter().collect(), ")", false)
}

pub fn dict(entries: impl IntoIterator<Item = (String, String)>) -> String {
    enclose("{", entries.into_iter().map(|(key, value)| format!("{key}: {value}")).collect(), "}", false)
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    let are_short = items.iter().all(|item| item.len() < WIDTH / 3);
    enclose("[", items, "]", are_short)
}

/// On one line if they fit. Otherwise one to a line, or with `fill`, as many as a line holds.
fn enclose(open: &str, items: Vec<String>, close: &str, fill: bool) -> String {
    let one_line = format!("{open}{}{close}", items.join(", "));
    if one_line.len() <= WIDTH && !one_line.contains('\n') {
        return one_line;
    }
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if fill && line.len() + item.len() < WIDTH => *line += &format!(" {item},"),
            _ => lines.push(format!("{item},")),
        }
    }
    format!("{open}\n    {}\n{close}", lines.join("\n").replace('\n', "\n    "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_quotes() {
        assert_eq!(string("a\"\\\n'猫\0\u{202e}\u{e0001}"), r#""a\"\\\n'猫\u0000\u202e\U000e0001""#);
    }

    #[test]
    fn numbers_keep_their_kind_and_every_digit() {
        assert_eq!([3.0, 0.1 + 0.2, 1e-7, 1e30].map(number), ["3", "0.30000000000000004", "1e-7", "1e30"]);
    }
}
