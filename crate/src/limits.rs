//! The largest inputs that are accepted. Each is checked before anything that large is allocated.

use crate::error;
use crate::error::Result;

pub const FILE_BYTES: usize = 100_000_000;
pub const ROWS: usize = 500_000;
pub const COLUMNS: usize = 2_000;
pub const CELLS: usize = 30_000_000;
/// A class and its shade of confidence share one byte of a raster.
pub const CLASSES: usize = 50;
/// A study's fits in all, the values that it tries for one parameter, and the cells of a grid.
pub const FITS: usize = 10_000;
pub const VALUES_TRIED: usize = 50;
pub const GRID_CELLS: usize = 400;
/// The other models and data sets in a comparison.
pub const RIVALS: usize = 24;
pub const DATA_SETS: usize = 6;
pub const RASTER_SIDE: usize = 8_192;
/// The largest cell. Its square and its `f32` copy are still finite.
pub const MAGNITUDE: f64 = 1e30;

pub fn check_shape(field: &str, rows: usize, columns: usize) -> Result<()> {
    if rows > ROWS {
        Err(error!(field, "error.too_many_rows", limit = ROWS))
    } else if columns > COLUMNS {
        Err(error!(field, "error.too_many_columns", count = columns, limit = COLUMNS))
    } else if rows * columns > CELLS {
        Err(error!(field, "error.too_many_cells", rows = rows, columns = columns, limit = CELLS))
    } else {
        Ok(())
    }
}
