//! The calls that a core is in, and their names, to say where a program went wrong.

use crate::{Function, Image};

/// The most functions that a message names.
const NAMED: usize = 4;

/// A shadow of a core's stack: each call's address, or `None` for an exception, and the stack
/// pointer at the time. Returns are not seen, but show in the stack pointer.
#[derive(Default)]
pub(super) struct Calls(Vec<(Option<u32>, u32)>);

impl Calls {
    pub fn enter(&mut self, from: Option<u32>, stack: u32) {
        while self.0.pop_if(|&mut (_, then)| then <= stack).is_some() {}
        self.0.push((from, stack));
    }

    /// `pc` and the calls that led to it, innermost first, back to the start of any handler.
    pub fn trace(&self, pc: u32, stack: u32) -> Vec<u32> {
        let open = self.0.iter().rev().filter(|&&(_, then)| then >= stack);
        [pc].into_iter().chain(open.map_while(|&(from, _)| from)).collect()
    }
}

/// A program's functions.
pub(super) struct Names<'i> {
    image: &'i Image,
    functions: Vec<Function>,
    /// Where the functions of `core` that start a panic begin, in order.
    panics: Vec<u32>,
}

impl<'i> Names<'i> {
    pub fn new(image: &'i Image) -> Self {
        let functions = image.functions();
        let panics = functions.iter().filter(|function| is_panic(&function.name));
        Self { image, panics: panics.map(|function| function.addresses.start).collect(), functions }
    }

    pub fn starts_panic(&self, address: u32) -> bool {
        self.panics.binary_search(&address).is_ok()
    }

    pub fn function(&self, address: u32) -> Option<&str> {
        let after = self.functions.partition_point(|function| function.addresses.start <= address);
        let function = self.functions[..after].last()?;
        function.addresses.contains(&address).then_some(&function.name)
    }

    /// "in `f` (file:line), called from `g`", without Rust's own library, and of other people's
    /// crates only the innermost function.
    pub fn describe(&self, trace: &[u32]) -> String {
        let sources = self.image.sources(trace).unwrap_or_else(|_| vec![Vec::new(); trace.len()]);
        let mut places: Vec<(String, String)> = Vec::new();
        for (&address, inlined) in trace.iter().zip(sources) {
            let symbol = self.function(address);
            if inlined.iter().all(|source| source.function.is_empty()) {
                let own = symbol.filter(|name| !name.starts_with("core::") && *name != "Reset");
                places.extend(own.map(|name| (name.to_owned(), String::new())));
                continue;
            }
            for source in inlined {
                let is_borrowed = source.file.contains("/registry/src/") && !places.is_empty();
                if !source.file.contains("/library/") && !is_borrowed {
                    let name = source.function.split('<').next().filter(|name| !name.is_empty());
                    let file = source.file.rsplit('/').next().unwrap_or_default();
                    let line =
                        if source.line > 0 { format!(":{}", source.line) } else { String::new() };
                    places.push((
                        name.unwrap_or(&source.function).into(),
                        format!(" ({file}{line})"),
                    ));
                }
            }
        }
        // cortex-m-rt renames `main` and the handlers, and calls them from a trampoline.
        let named = places.iter().filter(|(name, _)| !name.ends_with("_trampoline"));
        let mut named: Vec<_> =
            named.map(|(name, at)| (name.replace("__cortex_m_rt_", ""), at)).collect();
        named.dedup_by(|(a, _), (b, _)| a == b);
        let named: Vec<_> =
            named.iter().take(NAMED).map(|(name, at)| format!("`{name}`{at}")).collect();
        if named.is_empty() {
            format!("at {:#010x}", trace[0])
        } else {
            format!("in {}", named.join(", called from "))
        }
    }
}

fn is_panic(name: &str) -> bool {
    let is_failure =
        name.contains("::panic_") || name.ends_with("_fail") || name.ends_with("_failed");
    name.starts_with("core::panicking::")
        || name.starts_with("core::") && is_failure && !name.starts_with("core::panic::")
        || name.ends_with("rust_begin_unwind")
}
