//! Suggests the label column, and the columns that no model should see.

use foldhash::HashSet;

use crate::data::Column;
use crate::limits::CLASSES;

const LABEL_WORDS: &[&str] = &[
    "class",
    "classes",
    "label",
    "labels",
    "target",
    "species",
    "outcome",
    "diagnosis",
    "survived",
    "churn",
    "klasse",
    "classe",
    "clase",
    "类别",
    "标签",
    "分类",
];
/// Often the label, and often a feature.
const LIKELY_WORDS: &[&str] = &[
    "y",
    "type",
    "category",
    "variety",
    "quality",
    "result",
    "status",
    "response",
    "decision",
    "default",
    "group",
    "cluster",
    "digit",
    "disease",
    "fraud",
    "spam",
    "approved",
    "purchased",
    "exited",
    "attrition",
    "结果",
];
const FEATURE_WORDS: &[&str] = &["sex", "gender", "age", "year", "month", "day", "hour", "性别", "年龄"];
const ID_WORDS: &[&str] = &["id", "uuid", "idx", "unnamed", "rownames", "rowid", "编号", "序号"];
const REMARK_NAMES: &[&str] = &["remark", "remarks", "notes", "comment", "comments", "备注"];
/// These mean an id only as the whole name: a body mass index is none.
const ID_NAMES: &[&str] = &["index", "no", "no.", "nr", "#", "row", "key"];

/// `given_names` are as the file has them, empty where it has none.
pub fn ignored(columns: &[Column], given_names: &[&str]) -> Vec<usize> {
    let has_header = given_names.iter().any(|name| !name.is_empty());
    let is_ignored = |&index: &usize| {
        let column = &columns[index];
        let count = || present(column).count();
        let is_index = index == 0 && has_header && given_names[0].is_empty();
        present(column).next().is_none()
            || column.categories.as_ref().is_some_and(|kinds| is_free_text(column, kinds.len(), count()))
            || ((is_index || is_named_id(given_names[index]))
                && is_discrete(column)
                && is_varied(column, count()))
            || (counts_rows(column) && count() >= if index == 0 { 5 } else { 20 })
            || (index == 0 && !has_header && holds_serial_numbers(column, count()))
    };
    (0..columns.len()).filter(is_ignored).collect()
}

fn is_free_text(column: &Column, kinds: usize, count: usize) -> bool {
    REMARK_NAMES.contains(&column.name.to_lowercase().as_str())
        || kinds > 2 * CLASSES
        || (kinds > 20 && kinds * 2 > count)
        || (kinds >= 8 && kinds == count)
}

fn is_named_id(name: &str) -> bool {
    has_word(name, ID_WORDS) || ID_NAMES.contains(&name.to_lowercase().as_str())
}

/// Too many different values for a code such as `class_id`.
fn is_varied(column: &Column, count: usize) -> bool {
    let kinds = distinct(column, CLASSES + 1);
    kinds > CLASSES || kinds * 4 > count * 3
}

fn counts_rows(column: &Column) -> bool {
    column.categories.is_none()
        && column.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
        && is_discrete(column)
}

/// Long whole numbers that hardly ever repeat.
fn holds_serial_numbers(column: &Column, count: usize) -> bool {
    let long = present(column).filter(|&value| value >= 10_000.0).count();
    count >= 20 && is_discrete(column) && long * 10 >= count * 9 && distinct(column, count) * 10 >= count * 8
}

/// The column with the most points for its name, its place and its values.
pub fn target(columns: &[Column], ignored: &[usize]) -> usize {
    let kept: Vec<usize> = (0..columns.len()).filter(|index| !ignored.contains(index)).collect();
    let text_columns = kept.iter().filter(|&&index| columns[index].categories.is_some()).count();
    let classes: Vec<usize> = kept.iter().map(|&index| distinct(&columns[index], CLASSES + 1)).collect();
    let score = |place: usize| {
        let column = &columns[kept[place]];
        let is_text = column.categories.is_some();
        let neighbour = classes.get(if place == 0 { 1 } else { place - 1 });
        let clues = [
            (place + 1 == kept.len(), 12),
            (place == 0, 8),
            (is_text, 4),
            (is_text && text_columns == 1, 5),
            (is_sorted_into(column, classes[place]), 3),
            // One of a run of flags or ratings.
            (!is_text && neighbour == Some(&classes[place]), -2),
            (column.missing() > 0, -6),
        ];
        let for_classes = match classes[place] {
            0 | 1 => -80,
            _ if !holds_classes(column) => -16,
            2 => 8,
            3..=5 => 6,
            6..=10 => 3,
            _ => 0,
        };
        let for_clues: i32 = clues.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum();
        points_for_name(&column.name) + for_classes + for_clues
    };
    (0..kept.len()).max_by_key(|&place| score(place)).map_or(columns.len() - 1, |place| kept[place])
}

fn points_for_name(name: &str) -> i32 {
    let whole = name.to_lowercase();
    if LABEL_WORDS.contains(&whole.as_str()) {
        // A travel class or a school class is a feature, so any other such name wins a tie.
        if whole == "class" { 26 } else { 32 }
    } else if has_word(name, LABEL_WORDS) || LIKELY_WORDS.contains(&whole.as_str()) {
        14
    } else if has_word(name, FEATURE_WORDS) {
        -12
    } else if has_word(name, LIKELY_WORDS) {
        4
    } else {
        0
    }
}

pub fn holds_classes(column: &Column) -> bool {
    let classes = distinct(column, CLASSES + 1);
    (2..=CLASSES).contains(&classes) && (is_discrete(column) || classes * 10 <= column.values.len().min(50))
}

/// Whether the rows of each class lie together.
fn is_sorted_into(column: &Column, classes: usize) -> bool {
    column.values.len() >= 2 * classes
        && column.values.chunk_by(|a, b| a == b).take(classes + 1).count() == classes
}

fn is_discrete(column: &Column) -> bool {
    present(column).all(|value| value.fract() == 0.0)
}

fn present(column: &Column) -> impl Iterator<Item = f64> {
    column.values.iter().copied().filter(|value| !value.is_nan())
}

/// Counts the different values, up to `most`.
fn distinct(column: &Column, most: usize) -> usize {
    if let Some(categories) = &column.categories {
        return categories.len().min(most);
    }
    let mut seen = HashSet::default();
    present(column).filter(|value| seen.insert(value.to_bits())).take(most).count()
}

/// Whether `PassengerId` or `passenger_id` has one of these words in it.
fn has_word(name: &str, words: &[&str]) -> bool {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.to_lowercase().split(|letter: char| !letter.is_alphanumeric()).any(|word| words.contains(&word))
}
