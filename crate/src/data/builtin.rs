//! The classic data sets. `data/README.md` says where they come from.

use std::rc::Rc;

use super::{Column, Dataset, Frame, Source};
use crate::error::{Error, IS_LEAN};
use crate::{math, text};

pub const IRIS: Source = Source { name: "iris", params: &[], method: |_| Ok(iris()) };

/// The copy that the book uses has two mistyped rows.
pub const IRIS_UCI: Source = Source {
    name: "iris_uci",
    params: &[],
    method: |_| {
        let mut data = iris();
        for row in [34, 37] {
            Rc::make_mut(&mut data.frame).x.row_mut(row).copy_from_slice(&[4.9, 3.1, 1.5, 0.1]);
        }
        Ok(data)
    },
};

pub const WINE: Source = Source {
    name: "wine",
    params: &[],
    method: |_| Ok(named("wine", parse(include_str!("../../data/wine.csv")))),
};

/// This one is larger than all the others together, so the page's first build goes without.
pub const BREAST_CANCER: Source = Source {
    name: "breast_cancer",
    params: &[],
    method: |_| match IS_LEAN {
        true => Err(Error::needs_full_build()),
        false => Ok(named("breast_cancer", unpack_breast_cancer())),
    },
};

/// Enough of it for a thumbnail.
pub fn breast_cancer_sketch() -> Dataset {
    parse(include_str!("../../data/breast_cancer_sketch.csv"))
}

pub const PENGUINS: Source =
    Source { name: "penguins", params: &[], method: |_| Ok(parse(include_str!("../../data/penguins.csv"))) };

/// The book's two toy tables. It gives the first no labels, so those are ours.
pub const TOY_MISSING: Source = Source {
    name: "toy_missing",
    params: &[],
    method: |_| Ok(parse("A,B,C,D,label\n1,2,3,4,0\n5,6,,8,1\n10,11,12,,1")),
};

pub const TOY_CATEGORIES: Source = Source {
    name: "toy_categories",
    params: &[],
    method: |_| {
        Ok(parse("colour,size,price,label\ngreen,M,10.1,class1\nred,L,13.5,class2\nblue,XL,15.3,class1"))
    },
};

fn iris() -> Dataset {
    named("iris", parse(include_str!("../../data/iris.csv")))
}

/// Gives the numbered classes their names.
fn named(name: &str, mut data: Dataset) -> Dataset {
    for class in &mut data.classes {
        class.name = text!(&format!("class.{name}.{}", class.label));
    }
    data
}

/// Our own files: a line of names, then plain cells with the label last. An empty cell is missing.
fn parse(file: &str) -> Dataset {
    let lines: Vec<Vec<&str>> = file.lines().map(|line| line.split(',').collect()).collect();
    let column = |(j, name): (usize, &&str)| {
        let cells = lines[1..].iter().map(|line| Some(line[j]).filter(|cell| !cell.is_empty()));
        match cells.clone().map(|cell| cell.map_or(Some(f64::NAN), text::parse)).collect() {
            Some(numbers) => Column::of_numbers((*name).into(), numbers),
            None => Column::of_text((*name).into(), cells),
        }
    };
    label_last(lines[0].iter().enumerate().map(column).collect())
}

/// Reads what `build.rs` wrote.
fn unpack_breast_cancer() -> Dataset {
    const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/breast_cancer.bin"));
    let (high, low) = PACKED.split_at(PACKED.len() / 3 * 2);
    let value = |i: usize| {
        (f64::from(high[2 * i + 1]) * 100.0 + f64::from(low[i])) / math::power(10.0, high[2 * i].into())
    };
    let names: Vec<&str> = env!("BREAST_CANCER_HEADER").split(',').collect();
    let rows = low.len() / names.len();
    label_last(
        (0..names.len())
            .map(|j| Column::of_numbers(names[j].into(), (j * rows..(j + 1) * rows).map(value).collect()))
            .collect(),
    )
}

fn label_last(mut columns: Vec<Column>) -> Dataset {
    let target = columns.pop().unwrap_or_default();
    Dataset::new(Frame::from_columns(columns), &target)
}
