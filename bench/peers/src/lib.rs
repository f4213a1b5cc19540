//! smartcore's and linfa's classifiers behind one small interface, set up as scikit-learn's defaults are.

mod with_linfa;
mod with_smartcore;

use wasm_bindgen::prelude::*;

/// Numbers, row after row.
struct Rows {
    values: Vec<f64>,
    height: usize,
    width: usize,
}

impl Rows {
    fn new(values: Vec<f64>, width: usize) -> Self {
        Self { height: values.len() / width, width, values }
    }
}

/// For models that borrow their rows. A benchmark fits too few for the memory to matter.
fn forever<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

struct Settings {
    classes: usize,
    gamma: f64,
    trees: usize,
}

type Predictor = Box<dyn Fn(Rows) -> Result<Vec<usize>, JsError>>;

#[wasm_bindgen]
pub struct Fitted(Predictor);

#[wasm_bindgen]
impl Fitted {
    #[wasm_bindgen(constructor)]
    pub fn new(
        library: &str,
        model: &str,
        gamma: f64,
        trees: usize,
        x: Vec<f64>,
        y: Vec<usize>,
    ) -> Result<Self, JsError> {
        let settings = Settings { classes: y.iter().max().map_or(0, |last| last + 1), gamma, trees };
        let width = x.len() / y.len();
        let fit = if library == "linfa" { with_linfa::fit } else { with_smartcore::fit };
        Ok(Self(fit(model, &settings, Rows::new(x, width), y)?))
    }

    pub fn predict(&self, x: Vec<f64>, width: usize) -> Result<Vec<usize>, JsError> {
        self.0(Rows::new(x, width))
    }
}
