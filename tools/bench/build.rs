//! Shows the linker the scripts for this architecture.

use std::env::var;

fn main() -> Result<(), std::env::VarError> {
    let (package, architecture) = (var("CARGO_MANIFEST_DIR")?, var("CARGO_CFG_TARGET_ARCH")?);
    println!("cargo::rerun-if-changed=link");
    println!("cargo::rustc-link-search={package}/link/{architecture}");
    Ok(())
}
