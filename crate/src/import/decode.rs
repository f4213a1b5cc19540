//! Turns bytes into text, and turns away files that hold no table.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use memchr::{memchr, memchr_iter};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::{Options, Result, Table, quote};
use crate::{error, text};

/// How other kinds of file begin, and what to tell their owner.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"%PDF", "import.is_pdf"),
    (b"\xD0\xCF\x11\xE0", "import.is_xls"),
    (b"\x1F\x8B", "import.is_archive"),
    (b"7z\xBC\xAF", "import.is_archive"),
    (b"Rar!\x1A", "import.is_archive"),
    (b"\xFD7zXZ", "import.is_archive"),
];

/// The detector is slow, so it gets three such blocks, around the first that is not plain ASCII.
const BLOCK_BYTES: usize = 32_768;

/// The file's text, with `\n` for every line end.
pub fn text_of<'a>(bytes: &'a [u8], options: &Options, table: &mut Table) -> Result<Cow<'a, str>> {
    if let Some((_, message)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(error!("", message).into());
    }
    let encoding = match &options.encoding {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| error!("options.encoding", "import.unknown_encoding", label = quote(label)))?,
        None => detect(bytes),
    };
    // A byte-order mark overrules the encoding that is passed in.
    let (text, used, damaged) = encoding.decode(bytes);
    if let Some(message) = other_content(&text) {
        return Err(error!("", message).into());
    }

    table.settings.encoding = Some(used.name());
    if damaged {
        table.notes.push(text!("import.note.damaged_text", encoding = used.name()));
    } else if options.encoding.is_none() && used.output_encoding() != UTF_8 {
        table.notes.push(text!("import.note.encoding", encoding = used.name()));
    }
    Ok(normalise(with_unix_line_ends(text)))
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let ascii = Encoding::ascii_valid_up_to(bytes);
    let telling_block = if ascii < bytes.len() { ascii / BLOCK_BYTES } else { 0 };
    let start = telling_block.saturating_sub(1) * BLOCK_BYTES;
    let end = bytes.len().min(start + 3 * BLOCK_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let mut unix = String::with_capacity(text.len());
    let mut start = 0;
    for end in memchr_iter(b'\r', text.as_bytes()) {
        unix.push_str(&text[start..end]);
        start = end + 1;
        if !text[start..].starts_with('\n') {
            unix.push('\n');
        }
    }
    (unix + &text[start..]).into()
}

/// Makes text that looks the same be the same: an accent may be stored apart, a space may be non-breaking.
pub fn normalise(text: Cow<'_, str>) -> Cow<'_, str> {
    const SPACES: [char; 4] = ['\u{a0}', '\u{2009}', '\u{202f}', '\u{3000}'];
    if beyond_ascii(&text).all(|run| is_nfc_quick(run.chars()) == IsNormalized::Yes && !run.contains(SPACES))
    {
        return text;
    }
    text.nfc().map(|letter| if SPACES.contains(&letter) { ' ' } else { letter }).collect()
}

/// The runs of characters that are not ASCII.
fn beyond_ascii(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let rest = &text[Encoding::ascii_valid_up_to(text.as_bytes())..];
        let run;
        (run, text) = rest.split_at(rest.bytes().position(|byte| byte.is_ascii()).unwrap_or(rest.len()));
        (!run.is_empty()).then_some(run)
    })
}

/// The message for text that is plainly something else.
fn other_content(text: &str) -> Option<&'static str> {
    let opening: String = text.chars().take(2_000).collect();
    let controls = opening.chars().filter(|letter| letter.is_control() && !letter.is_whitespace()).count();
    let packed = opening.split_whitespace().collect::<String>().to_ascii_lowercase();
    let opens_with = |openings: &[&str]| openings.iter().any(|opening| packed.starts_with(opening));
    if controls > 2 && controls * 25 > opening.chars().count() {
        Some("import.is_binary")
    } else if opens_with(&["{\"", "{}", "[{", "[[", "[\"", "[]"]) {
        Some("import.is_json")
    } else if opens_with(&["<!doctype", "<html", "<?xml", "<table", "<svg", "{\\rtf"]) {
        Some("import.is_markup")
    } else {
        None
    }
}
