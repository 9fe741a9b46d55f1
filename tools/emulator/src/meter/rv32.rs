//! QEMU's `virt` as a meter for RV32IMAC. The firmware reads `minstret`, and prints its readings.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::{sync::mpsc, thread, time::Duration};

use anyhow::{Context, Result, ensure};

use super::{Profile, Readings};
use crate::image::Image;

/// Firmware that runs for longer is taken to be stuck.
const PATIENCE: Duration = Duration::from_secs(300);

/// A running QEMU, which ends when it is dropped.
struct Qemu(Child);

impl Qemu {
    fn start(image: &Image, options: &str, [stdout, stderr]: [Stdio; 2]) -> Result<Self> {
        Command::new("qemu-system-riscv32")
            .args("-M virt -bios none -display none -serial stdio -monitor none".split(' '))
            .args(options.split(' '))
            .arg("-kernel")
            .arg(&image.path)
            .stdin(Stdio::null())
            .stdout(stdout)
            .stderr(stderr)
            .spawn()
            .map(Self)
            .context("cannot start qemu-system-riscv32: install it, or pass `--core m0plus`")
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(super) fn run(image: &Image) -> Result<Readings> {
    let mut qemu = Qemu::start(image, "-icount shift=0", [Stdio::piped(), Stdio::inherit()])?;
    let mut serial = qemu.0.stdout.take().context("no serial port")?;
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut text = String::new();
        sender.send(serial.read_to_string(&mut text).map(|_| text))
    });
    let text = output.recv_timeout(PATIENCE).context("the firmware does not finish")??;
    let readings = parse(&text).with_context(|| format!("the firmware printed {text:?}"))?;
    if let Ok(address) = readings.get("trap") {
        anyhow::bail!("trap at {address:#010x}");
    }
    let status = qemu.0.wait()?;
    ensure!(status.success(), "the firmware ended with {status}");
    Ok(readings)
}

/// Reads lines like `NAME instructions=N` and `NAME value=N`.
fn parse(text: &str) -> Option<Readings> {
    let mut readings = Readings::default();
    for line in text.lines() {
        let (name, reading) = line.rsplit_once(' ')?;
        let (kind, number) = reading.split_once('=')?;
        let list = if kind == "value" { &mut readings.values } else { &mut readings.costs };
        list.push((name.into(), number.parse().ok()?));
    }
    Some(readings)
}

/// Runs without `-icount`, under which QEMU would log blocks that it then abandons.
pub(super) fn profile(image: &Image, index: usize, profile: &mut Profile) -> Result<()> {
    let mut qemu = Qemu::start(image, "-d in_asm,exec,nochain", [Stdio::null(), Stdio::piped()])?;
    let log = BufReader::with_capacity(1 << 16, qemu.0.stderr.take().context("no log")?);
    follow(log, index, profile)
}

/// Follows QEMU's log until measurement `index` ends. The log lists each block's instructions
/// once, as `0xADDRESS: …`, and then has `Trace 0: BLOCK …` each time that the block runs.
fn follow(mut log: impl BufRead, index: usize, profile: &mut Profile) -> Result<()> {
    let mut blocks: HashMap<String, Vec<(u32, bool)>> = HashMap::new();
    let (mut line, mut listed, mut readings) = (String::new(), Vec::new(), 0);
    while readings < 2 * index + 2 {
        line.clear();
        ensure!(log.read_line(&mut line)? > 0, "QEMU's log ends before the measurement does");
        if let Some((address, text)) = line.strip_prefix("0x").and_then(|at| at.split_once(':')) {
            listed.push((u64::from_str_radix(address, 16)? as u32, text.contains("minstret")));
        } else if let Some(rest) = line.strip_prefix("Trace 0: ") {
            let block = rest.split(' ').next().unwrap_or_default();
            if !listed.is_empty() {
                blocks.insert(block.into(), std::mem::take(&mut listed));
            }
            for &(address, reads_counter) in blocks.get(block).context("an unlisted block ran")? {
                if reads_counter {
                    readings += 1;
                } else if readings == 2 * index + 1 {
                    profile.record(address, 1);
                }
            }
        }
    }
    Ok(())
}
