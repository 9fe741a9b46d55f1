//! Macros that build arrays.

/// An array of three from an expression of the index. `map` and `from_fn` would do, but become
/// loops and calls in a build that is optimised for size.
macro_rules! each {
    (|$index:ident| $entry:expr) => {
        [
            {
                let $index: usize = 0;
                $entry
            },
            {
                let $index: usize = 1;
                $entry
            },
            {
                let $index: usize = 2;
                $entry
            },
        ]
    };
}
pub(crate) use each;

/// Builds an array at compile time from an expression of the index.
macro_rules! table {
    ($length:expr, |$index:ident| $entry:expr) => {{
        let mut entries = [0; $length];
        let mut $index = 0;
        while $index < entries.len() {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}
pub(crate) use table;
