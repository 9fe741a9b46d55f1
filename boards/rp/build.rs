//! Lets a program's `memory.x` include the linker scripts.

fn main() {
    let package = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
    println!("cargo::rustc-link-search={package}/link");
    println!("cargo::rerun-if-changed=link");
}
