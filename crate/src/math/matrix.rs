use serde::{Serialize, Serializer};

/// Numbers stored row after row. It serialises as an array of rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    values: Vec<f64>,
    height: usize,
    width: usize,
}

impl Matrix {
    pub fn new(values: Vec<f64>, height: usize, width: usize) -> Self {
        assert_eq!(values.len(), height * width);
        Self { values, height, width }
    }

    pub fn zeros(height: usize, width: usize) -> Self {
        Self::new(vec![0.0; height * width], height, width)
    }

    pub fn from_fn(height: usize, width: usize, mut cell: impl FnMut(usize, usize) -> f64) -> Self {
        let mut matrix = Self::zeros(height, width);
        for i in 0..height {
            for (j, value) in matrix.row_mut(i).iter_mut().enumerate() {
                *value = cell(i, j);
            }
        }
        matrix
    }

    pub fn from_rows<R: AsRef<[f64]>>(rows: &[R]) -> Self {
        let values = rows.iter().flat_map(|row| row.as_ref()).copied().collect();
        Self::new(values, rows.len(), rows.first().map_or(0, |row| row.as_ref().len()))
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    #[inline(always)]
    pub fn row(&self, i: usize) -> &[f64] {
        &self.values[i * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, i: usize) -> &mut [f64] {
        &mut self.values[i * self.width..][..self.width]
    }

    /// Brings rows into the processor's cache. Loads that wait on nothing overlap, and so cost little more than one.
    #[inline(always)]
    pub fn prefetch(&self, rows: &[usize]) {
        const FITS_IN_CACHE: usize = 1 << 15;
        if self.values.len() > FITS_IN_CACHE {
            let mut bits = 0;
            for &i in rows {
                let row = self.row(i);
                bits ^= row[0].to_bits() ^ row[row.len() / 2].to_bits() ^ row[row.len() - 1].to_bits();
            }
            std::hint::black_box(bits);
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f64]> {
        (0..self.height).map(|i| self.row(i))
    }

    pub fn column(&self, j: usize) -> impl ExactSizeIterator<Item = f64> + Clone {
        (0..self.height).map(move |i| self.values[i * self.width + j])
    }

    /// The cells of a column that are not missing.
    pub fn present(&self, j: usize) -> Vec<f64> {
        let (mut present, mut count) = (vec![0.0; self.height], 0);
        for i in 0..self.height {
            present[count] = self.values[i * self.width + j];
            count += usize::from(!present[count].is_nan());
        }
        present.truncate(count);
        present
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let mut values = Vec::with_capacity(rows.len() * self.width);
        // A copy leaves the wasm module, so rows that follow one another go together.
        for run in rows.chunk_by(|a, b| a + 1 == *b) {
            values.extend_from_slice(&self.values[run[0] * self.width..][..run.len() * self.width]);
        }
        Self::new(values, rows.len(), self.width)
    }

    pub fn select_columns(&self, columns: &[usize]) -> Self {
        Self::from_fn(self.height, columns.len(), |i, j| self.row(i)[columns[j]])
    }

    pub fn slice_rows(&self, rows: std::ops::Range<usize>) -> Self {
        Self::new(
            self.values[rows.start * self.width..rows.end * self.width].to_vec(),
            rows.len(),
            self.width,
        )
    }

    pub fn append_rows(&mut self, more: &Self) {
        self.values.extend_from_slice(&more.values);
        self.height += more.height;
        self.width = more.width;
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height, |j, i| self.values[i * self.width + j])
    }
}

impl Serialize for Matrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl From<&Matrix> for serde_json::Value {
    fn from(matrix: &Matrix) -> Self {
        matrix.rows().collect()
    }
}
