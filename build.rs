//! Tells the crate which Thumb instructions it may use, which stable Rust has no `cfg` for.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(thumb, thumb1, thumb2, assembly)");
    let target = env::var("TARGET").unwrap_or_default();
    let version = match target.split('-').next().unwrap_or_default() {
        "thumbv6m" | "thumbv8m.base" => 1,
        "thumbv7m" | "thumbv7em" | "thumbv8m.main" => 2,
        _ => return,
    };
    println!("cargo::rustc-cfg=thumb");
    println!("cargo::rustc-cfg=thumb{version}");
    if env::var_os("CARGO_FEATURE_PORTABLE").is_none() {
        println!("cargo::rustc-cfg=assembly");
    }
}
