//! Parameters are declared once, as data. Validation, the page's controls, the TypeScript types and the
//! reference page all come from these declarations.

mod component;
mod declaration;
mod values;

pub use component::{Choice, Component};
pub use declaration::{Accepts, Literal, Numbers, Param, SEED, Slider};
pub use values::{Params, Share, check_keys, describe, object};
