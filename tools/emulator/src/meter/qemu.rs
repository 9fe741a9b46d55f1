//! QEMU as a meter, driven through its GDB stub.
//!
//! The board is mps3-an547 because its memory map matches the RP2040's. Its Cortex-M55 runs
//! Cortex-M33 and Cortex-M4 code instruction for instruction.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStderr, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{EXIT, LIMIT, Machine, Profile, START, STOP, VALUE, hard_fault_handler};
use crate::image::Image;

const STOPPED: &str = "QEMU stopped: the image is bad or the core locked up";

pub(super) struct Qemu {
    process: Child,
    input: ChildStdin,
    packets: Receiver<String>,
    /// Reads the log of instructions, if a profile is wanted.
    tracer: Option<JoinHandle<Profile>>,
}

impl Qemu {
    pub fn boot(image: &Image, profile: Option<Profile>) -> Result<Self> {
        let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
        let mut process = Command::new("qemu-system-arm")
            .args("-M mps3-an547 -display none -serial null -monitor none -nic none".split(' '))
            // Recording makes `info replay` give the count; a high shift keeps QEMU interruptible.
            .args(["-S", "-gdb", "stdio", "-icount"])
            .arg(format!("shift=10,rr=record,rrfile={nowhere}"))
            .arg("-kernel")
            .arg(&image.path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(if profile.is_some() { Stdio::piped() } else { Stdio::null() })
            .spawn()
            .context("cannot start qemu-system-arm: install it, or pass `--core m0plus`")?;
        let input = process.stdin.take().context(STOPPED)?;
        let output = BufReader::new(process.stdout.take().context(STOPPED)?);
        let (sender, packets) = mpsc::channel();
        // A packet is `$TEXT#`, then a checksum that a pipe has no need of.
        thread::spawn(move || {
            for bytes in output.split(b'#').map_while(Result::ok) {
                if let Some((_, text)) = String::from_utf8_lossy(&bytes).split_once('$') {
                    let _ = sender.send(text.to_owned());
                }
            }
        });

        let tracer = (profile.zip(process.stderr.take()))
            .map(|(profile, log)| thread::spawn(move || trace(log, profile)));

        let mut qemu = Self { process, input, packets, tracer };
        if qemu.tracer.is_some() {
            // The log then has a line for each instruction. QEMU 8.1 renamed the command.
            qemu.monitor("singlestep on")?;
            qemu.monitor("one-insn-per-tb on")?;
        }
        // The stub refuses to set registers until it has described them.
        qemu.ask("qXfer:features:read:target.xml:0,ffb")?;
        // Data that only looks like a call is never executed, so its breakpoint does no harm.
        let calls = ((image.origin..).step_by(2).zip(image.flash.chunks(2)))
            .filter(|(_, opcode)| [START, STOP, VALUE, EXIT].iter().any(|call| call == opcode))
            .map(|(address, _)| address);
        for address in calls.chain([hard_fault_handler(image)?]) {
            qemu.ask(&format!("Z1,{address:x},2"))?;
        }
        Ok(qemu)
    }

    /// Stops QEMU, and returns the profile that it was booted with, or else an empty one.
    pub fn finish(mut self) -> Profile {
        let tracer = self.tracer.take();
        drop(self);
        tracer.and_then(|tracer| tracer.join().ok()).unwrap_or_default()
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.input.write_all(text.as_bytes()).context(STOPPED)
    }

    /// Acknowledges the last packet received, then sends this one.
    fn send(&mut self, packet: &str) -> Result<()> {
        let checksum = packet.bytes().fold(0, u8::wrapping_add);
        self.write(&format!("+${packet}#{checksum:02x}"))
    }

    fn receive(&mut self) -> Result<String> {
        self.packets.recv().context(STOPPED)
    }

    fn ask(&mut self, packet: &str) -> Result<String> {
        self.send(packet)?;
        self.receive()
    }

    /// Gives QEMU's monitor a command, and returns what it prints.
    fn monitor(&mut self, command: &str) -> Result<String> {
        let (mut reply, mut text) = (self.ask(&format!("qRcmd,{}", hex::encode(command)))?, vec![]);
        while reply != "OK" {
            text.extend(hex::decode(reply.trim_start_matches('O'))?);
            reply = self.receive()?;
        }
        Ok(String::from_utf8(text)?)
    }

    fn instructions(&mut self) -> Result<u64> {
        let text = self.monitor("info replay")?;
        Ok(text.split_whitespace().last().context("no instruction count")?.parse()?)
    }

    fn registers(&mut self) -> Result<[u32; 16]> {
        let bytes = hex::decode(self.ask("g")?)?;
        let words = bytes.as_chunks().0.first_chunk().context("too few registers")?;
        Ok(words.map(u32::from_le_bytes))
    }
}

/// Counts each instruction in QEMU's log, whose lines are like `Trace 0: 0x7f… [0/ADDRESS/0/0]`.
fn trace(log: ChildStderr, mut profile: Profile) -> Profile {
    let address = |line: String| u32::from_str_radix(line.split('/').nth(1)?, 16).ok();
    let lines = BufReader::new(log).lines().map_while(Result::ok);
    lines.filter_map(address).for_each(|address| profile.record(address, 1));
    profile
}

impl Machine for Qemu {
    fn resume(&mut self, profiling: bool) -> Result<([u32; 16], u64)> {
        if self.tracer.is_some() {
            self.monitor(if profiling { "log exec,nochain" } else { "log none" })?;
        }
        let mut previous = None;
        loop {
            self.send("c")?;
            let stop = self.packets.recv_timeout(Duration::from_secs(2)).or_else(|_| {
                // Interrupt it, to see whether it is getting anywhere.
                self.write("\x03")?;
                self.receive()
            })?;
            let (registers, count) = (self.registers()?, self.instructions()?);
            if stop.starts_with("T05") || count > LIMIT {
                return Ok((registers, count));
            }
            ensure!(previous.replace(count) != Some(count), "asleep at {:#010x}", registers[15]);
        }
    }

    fn set_pc(&mut self, pc: u32) -> Result<()> {
        self.ask(&format!("Pf={}", hex::encode(pc.to_le_bytes()))).map(drop)
    }

    fn read(&mut self, address: u32) -> Result<u8> {
        u8::from_str_radix(&self.ask(&format!("m{address:x},1"))?, 16)
            .with_context(|| format!("{address:#010x} is outside flash and RAM"))
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
