//! Looking things up by name in a `const`.

/// The first of `$items` that is called `$name`, with its index.
macro_rules! find {
    ($items:expr, $name:expr) => {{
        let (mut index, mut rest) = (0, $items);
        loop {
            match rest {
                [] => break None,
                [item, ..] if $crate::toolkit::names::same(item.name, $name) => {
                    break Some((index, item));
                }
                [_, others @ ..] => (index, rest) = (index + 1, others),
            }
        }
    }};
}

pub(super) use find;

/// `a == b`, which is not `const`.
pub const fn same(a: &str, b: &str) -> bool {
    let mut rest = (a.as_bytes(), b.as_bytes());
    loop {
        match rest {
            ([], []) => return true,
            ([x, a @ ..], [y, b @ ..]) if *x == *y => rest = (a, b),
            _ => return false,
        }
    }
}
