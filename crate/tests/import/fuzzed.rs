//! The fuzzers' seeds, among which is every input that has ever broken a parser.

use crate::any_input;

#[test]
fn every_seed_holds() {
    for (folder, check) in [
        ("table", any_input::table as fn(&[u8])),
        ("arff", any_input::table),
        ("libsvm", any_input::table),
        ("link", any_input::link),
    ] {
        let files: Vec<_> = std::fs::read_dir(format!("../fuzz/seeds/{folder}")).unwrap().collect();
        assert!(!files.is_empty());
        files.into_iter().for_each(|file| check(&std::fs::read(file.unwrap().path()).unwrap()));
    }
}
