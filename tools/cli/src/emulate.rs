//! `fixel emulate`.

use std::fmt::Display;

use fixel_emulator::pico::Emulation;
use fixel_import::{Error, Report, Result};

pub fn run(emulation: &Emulation, report: &mut Report) -> Result<()> {
    let options = &emulation.reporting;
    let recording = emulation.record().map_err(with_causes)?;
    if let Some(path) = &options.output {
        report.files.push(emulation.firmware.clone());
        crate::write(path, &recording.encode(options).map_err(with_causes)?, report)?;
    }
    crate::print(&recording.report(options))?;
    recording.check_rate(options).map_err(with_causes)
}

fn with_causes(error: impl Display) -> Error {
    Error::new(format!("{error:#}"))
}
