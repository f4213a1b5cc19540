//! The classic data sets. `data/README.md` says where they come from.

use super::{Column, Dataset, Feature, Frame, Source};
use crate::math::Matrix;
use crate::text;

pub const IRIS: Source = Source { name: "iris", params: &[], method: |_| Ok(iris()) };

/// The copy that the book uses has two mistyped rows.
pub const IRIS_UCI: Source = Source {
    name: "iris_uci",
    params: &[],
    method: |_| {
        let mut data = iris();
        for row in [34, 37] {
            data.frame.x.row_mut(row).copy_from_slice(&[4.9, 3.1, 1.5, 0.1]);
        }
        Ok(data)
    },
};

pub const WINE: Source =
    Source { name: "wine", params: &[], method: |_| Ok(parse("wine", include_str!("../../data/wine.csv"))) };

pub const BREAST_CANCER: Source = Source {
    name: "breast_cancer",
    params: &[],
    method: |_| Ok(parse("breast_cancer", include_str!("../../data/breast_cancer.csv"))),
};

fn iris() -> Dataset {
    parse("iris", include_str!("../../data/iris.csv"))
}

/// Our own files: a line of names, then numbers with the label last.
fn parse(name: &str, file: &str) -> Dataset {
    let mut lines = file.lines();
    let mut features: Vec<_> = lines.next().unwrap_or_default().split(',').map(|name| Feature::numeric(name.into())).collect();
    features.pop();
    let (mut cells, mut labels) = (Vec::new(), Vec::new());
    for line in lines {
        cells.extend(line.split(',').map(|cell| cell.parse().unwrap_or(f64::NAN)));
        labels.extend(cells.pop());
    }
    let frame = Frame { x: Matrix::new(cells, labels.len(), features.len()), features };
    let mut data = Dataset::new(frame, &Column::of_numbers(String::new(), labels));
    for class in &mut data.classes {
        class.name = text!(&format!("class.{name}.{}", class.label));
    }
    data
}
