use super::*;

pub const ARFF: &str = r#"% A comment
@RELATION weather
@attribute 'wind speed'	REAL
@attribute sky{NA, 'it\'s, wet'}
@attribute "play" {0,1}
@DATA
1.5, 'it\'s, wet', 1 % and another
?,NA,?
{1 "it's, wet"}, {3}
{0 4, 2 1}
"#;

pub const LIBSVM: &str = "# A comment\n+1 1:0.5 3:-2 \n-1\n-1 qid:4 2:1e2 # and another\n";

#[test]
fn arff_mixes_dense_and_sparse_rows() {
    let table = read(ARFF);
    assert_eq!(
        show(&table),
        "wind speed: 1.5 _ 0 4 | sky: 'it's, wet' 'NA' 'it's, wet' 'NA' | play: '1' _ '0' '1'"
    );
    assert_noted(&table, "weights");
}

#[test]
fn faults_in_arff_name_their_line() {
    assert_refused(format!("{ARFF}1,NA"), "{}", "Line 11 (“1,NA”) has 2 cells");
    assert_refused(format!("{ARFF}1,'NA,0"), "{}", "Line 11");
    assert_refused(format!("{ARFF}{{4000000000 1}}"), "{}", "Line 11");
    assert_refused(ARFF.replace("REAL", "relational"), "{}", "Line 3");
}

#[test]
fn libsvm_fills_in_zeros() {
    let table = read(LIBSVM);
    assert_eq!(show(&table), "label: 1 -1 -1 | feature 1: 0.5 0 0 | feature 2: 0 0 100 | feature 3: -2 0 0");
    assert_eq!(table.target, 0);
    assert_eq!(show(&read("1 0:7\n2 1:8")), "label: 1 2 | feature 0: 7 0 | feature 1: 0 8");
}

#[test]
fn faults_in_libsvm_name_their_line() {
    assert_refused("1 1:2\n0 1:x", "{}", "Line 2 has “1:x”");
    assert_refused("1 1:2 1:3", "{}", "Line 1 gives index 1 twice");
    assert_refused("1 4000000000:2", "{}", "4000000001 columns");
    assert_refused("1 1999:2\n".repeat(20_000), "{}", "cells");
}
