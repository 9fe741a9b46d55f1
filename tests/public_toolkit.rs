//! The toolkit's source, built outside the crate: this compiles only if it keeps to the public API.
#![allow(dead_code, unused_imports, unfulfilled_lint_expectations, reason = "it is only compiled")]

use fixel::*;

#[path = "../src/math/arrays.rs"]
mod arrays;
#[path = "../src/toolkit/mod.rs"]
mod toolkit;

mod math {
    pub use fixel::math::*;

    pub(crate) use crate::arrays::{each, table};
}
