use super::*;

/// The target and the ignored columns of 60 rows, each made from its number.
fn suggest(header: &str, row: impl Fn(usize) -> String) -> (usize, Vec<usize>) {
    let table = read(format!("{header}\n{}", (0..60).map(row).collect::<Vec<_>>().join("\n")));
    (table.target, table.ignored)
}

#[test]
fn a_telling_name_beats_the_last_place() {
    let row = |n| format!("{},{},{},Person {n},,{}", n * 7 % 61, n % 2, n % 3, ["S", "C", "Q"][n % 3]);
    assert_eq!(suggest("PassengerId,Survived,Pclass,Name,Note,Port", row), (1, vec![0, 3, 4]));
}

#[test]
fn the_label_may_follow_an_unnamed_id() {
    let row = |n| format!("{},{},{n}.5,0.{n}", 842_000 + n * 37 % 101, ["M", "B"][n % 2]);
    assert_eq!(suggest("", row), (1, vec![0]));
}

#[test]
fn the_label_is_first_when_the_last_column_holds_measurements() {
    assert_eq!(suggest("", |n| format!("{},{n}.5,{}", n / 20, 500 + 3 * n)), (0, vec![]));
}

#[test]
fn the_label_is_last_when_both_ends_hold_classes() {
    assert_eq!(suggest("", |n| format!("{},{n}.5,{}", n / 20, n % 3)), (2, vec![]));
}

#[test]
fn an_index_is_ignored_even_when_shuffled() {
    assert_eq!(
        suggest(",body mass index,y", |n| format!("{},{},{}", n * 7 % 60, 90 - n, n % 2)),
        (2, vec![0])
    );
}

#[test]
fn a_table_without_classes_is_noted() {
    assert_noted(&read("x,price\n1.5,2.5\n3.5,4.25"), "“price” is the likeliest label");
}
