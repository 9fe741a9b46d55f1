//! Building the proofs' programs, and running them on the host or under QEMU.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env::consts::EXE_SUFFIX, fmt};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use wait_timeout::ChildExt;

use crate::project::{self, Firmware};

const FOLDER: &str = "dev/proof";

/// A Cortex-M33, which has the instructions of the M3, M4 and M23 too.
const M33: &str = "qemu-system-arm -M mps2-an505";

/// A program that runs for longer is taken to hang.
const TIMEOUT: Duration = Duration::from_secs(1200);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Machine {
    /// This computer, in a debug build
    HostDebug,
    /// This computer
    Host,
    /// Cortex-M0+, as QEMU's Cortex-M0, which has the same instructions
    M0plus,
    /// Cortex-M33
    M33,
    /// Cortex-M33, without its DSP instructions
    M33Plain,
    /// Armv7-M, as on Cortex-M3
    M3,
    /// Armv7E-M, as on Cortex-M4
    M4,
    /// Armv8-M Baseline, as on Cortex-M23
    M23,
    /// RV32IMAC
    Rv32,
    /// Cortex-M0+, in a debug build
    M0plusDebug,
}

impl fmt::Display for Machine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Machine {
    pub const CHIPS: [Self; 3] = [Self::M0plus, Self::M33, Self::Rv32];

    /// Whether it is there only for its instruction set, which the seeded cases cover.
    pub fn runs_seeds_only(self) -> bool {
        matches!(self, Self::M3 | Self::M4 | Self::M23)
    }

    /// Rust's target, and QEMU's command line.
    fn chip(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::HostDebug | Self::Host => None,
            Self::M0plus | Self::M0plusDebug => Some((
                "thumbv6m-none-eabi",
                "qemu-system-arm -M microbit \
                 -global nrf51-soc.flash-size=0x1000000 -global nrf51-soc.sram-size=0x200000",
            )),
            Self::M33 | Self::M33Plain => Some(("thumbv8m.main-none-eabihf", M33)),
            Self::M3 => Some(("thumbv7m-none-eabi", M33)),
            Self::M4 => Some(("thumbv7em-none-eabihf", M33)),
            Self::M23 => Some(("thumbv8m.base-none-eabi", M33)),
            Self::Rv32 => {
                Some(("riscv32imac-unknown-none-elf", "qemu-system-riscv32 -M virt -bios none"))
            }
        }
    }

    /// `cargo build` for this machine, and the folder that it builds in.
    pub fn cargo(self) -> Result<(Command, PathBuf)> {
        let is_debug = matches!(self, Self::HostDebug | Self::M0plusDebug);
        let profile = if is_debug { "debug" } else { "release" };
        let Some((target, _)) = self.chip() else {
            let mut cargo = project::cargo(FOLDER);
            cargo.args(["build", "--quiet", "--target-dir"]).arg(project::path("target"));
            cargo.args((!is_debug).then_some("--release"));
            return Ok((cargo, project::path("target").join(profile)));
        };
        let mut cargo = Firmware { folder: FOLDER, target }.cargo_in("build", profile)?;
        // The benchmark's settings, and so its builds of the dependencies.
        cargo.arg("--config").arg(project::path("dev/bench/.cargo/config.toml"));
        if matches!(self, Self::M33Plain | Self::M0plusDebug) {
            cargo.env("RUSTFLAGS", "-Clink-arg=-Tlink.x -Clink-arg=--nmagic");
        }
        Ok((cargo, project::path("target/boards").join(target).join(profile)))
    }

    /// Builds one program, and returns its file.
    pub fn build(self, bin: &str, configure: impl FnOnce(&mut Command)) -> Result<PathBuf> {
        let (mut cargo, folder) = self.cargo()?;
        configure(cargo.args(["--bin", bin]));
        project::run(&mut cargo)?;
        let suffix = if self.chip().is_some() { "" } else { EXE_SUFFIX };
        Ok(folder.join(format!("{bin}{suffix}")))
    }

    /// Runs a program, and returns the lines of numbers that it reports.
    pub fn run(self, program: &Path) -> Result<Vec<Vec<u32>>> {
        let mut command = Command::new(program);
        if let Some((_, qemu)) = self.chip() {
            let line = format!(
                "{qemu} -display none -serial null -monitor none -nic none \
                 -chardev stdio,id=out -semihosting-config enable=on,chardev=out -kernel"
            );
            let words: Vec<_> = line.split(' ').collect();
            command = Command::new(words[0]);
            command.args(&words[1..]).arg(program);
        }
        let stem = program.file_stem().unwrap_or_default().display();
        let log = project::output_folder("proof")?.join(format!("{stem}-{self}.txt"));
        let started = command.stdin(Stdio::null()).stdout(File::create(&log)?).spawn();
        let name = command.get_program().display();
        let mut child = started.with_context(|| format!("cannot run {name}"))?;
        child.wait_timeout(TIMEOUT)?;
        child.kill()?;

        let text = fs::read_to_string(log)?;
        let numbers = |line: &str| {
            line.split_whitespace().map(|word| u32::from_str_radix(word, 16).ok()).collect()
        };
        let rows: Vec<_> = text.lines().map_while(numbers).collect();
        if !child.wait()?.success() {
            let last_words: Vec<_> = text.lines().skip(rows.len()).collect();
            let (name, done) = (program.display(), rows.len());
            bail!("{name} stopped on {self} after {done} cases: {}", last_words.join(" "));
        }
        ensure!(!rows.is_empty(), "{} reports nothing on {self}", program.display());
        Ok(rows)
    }
}
