use super::*;

#[test]
fn separators_and_units_are_read() {
    let cases = [
        ("x;y\n1.234,5;1.000\n2;3", "x: 1234.5 2 | y: 1000 3"),
        ("x,y\n\"1,234\",0.5\n\"2,000\",1", "x: 1234 2000 | y: 0.5 1"),
        ("x;y\n1\u{a0}234,5;1'000\n-2 000;3", "x: 1234.5 -2000 | y: 1000 3"),
        ("x;y\n0,125;1,234", "x: 0.125 | y: 1.234"),
        ("x,y\n(1.5),2\n3,4-", "x: -1.5 3 | y: 2 -4"),
        ("x,y\n1.234,.5e1", "x: 1.234 | y: 5"),
        ("x,y,z\n$5,10%,3 kg\n$6,2.5%,4 kg", "x: 5 6 | y: 10 2.5 | z: 3 4"),
        ("x,y,z\n1,01.02.2024,3 kg\n2,12 34,4 g", "x: 1 2 | y: '01.02.2024' '12 34' | z: '3 kg' '4 g'"),
    ];
    for (file, expected) in cases {
        assert_eq!(show(&read(file)), expected, "{file:?}");
    }
    assert_noted(&read("x,y\n5%,1"), "without the “%”");
}

#[test]
fn an_ambiguous_mark_is_the_users_choice() {
    let file = "x\ty\n7\t1\n1,234\t2";
    let failure = assert_refused(file, "{}", "“1,234” on line 3");
    assert_eq!(outcomes(file, &failure), ["x: 7 1234 | y: 1 2", "x: 7 1.234 | y: 1 2"]);
    assert_eq!(failure.choices[1].label, "Decimal comma: 1,234 is 1.234");
    assert_refused("x;y\n1.234;2", "{}", "“1.234” on line 2");
    assert_refused("x\ty\n950\t1\n1.200\t2", "{}", "“1.200” on line 3");
}

#[test]
fn missing_values_depend_on_the_kind_of_column() {
    let table = read("x,y\n1,None\nNA,-\n?,NA\n-,\nNone,b\n#DIV/0!,?\n-inf,b\n1e31,b");
    assert_eq!(show(&table), "x: 1 _ _ _ _ _ _ _ | y: 'None' '-' _ _ 'b' _ 'b' 'b'");
    assert_noted(&table, "#DIV/0!, -, ?, NA, None");
    assert_noted(&table, "2 infinite or enormous numbers are now missing, such as “-inf” on line 8");
}

#[test]
fn a_stray_word_keeps_a_column_as_text_until_it_is_forced() {
    let file = "x,y\n1,07\nabout 2,8\n3,9\n4,9";
    assert_eq!(show(&read(file)), "x: '1' 'about 2' '3' '4' | y: 7 8 9 9");
    assert_noted(&read(file), "“about 2” on line 3");

    let forced = try_read(file, r#"{"kinds": {"0": "number", "1": "text"}}"#).unwrap();
    assert_eq!(show(&forced), "x: 1 _ 3 4 | y: '07' '8' '9' '9'");
    assert_noted(&forced, "1 cell that is not a number");
}

#[test]
fn accents_are_unified_and_lookalikes_noted() {
    let table = read("n,drink\n1,thé\n2,the\u{301}\n3,Thé");
    assert_eq!(show(&table), "n: 1 2 3 | drink: 'thé' 'thé' 'Thé'");
    assert_noted(&table, "“Thé” and “thé”");
}
