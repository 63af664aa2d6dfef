//! `--time-phases`, which says where the time went.

use std::fs::File;
use std::io::Write;
use std::time::Instant;

use clap::Args;

use crate::switch::Switch;
use crate::{Outcome, output, report};

#[derive(Args)]
#[group(id = "phases")]
pub struct Flags {
    /// Say how long evaluation and the action took
    #[arg(long, switch())]
    time_phases: Option<bool>,
    /// Append that to a file, in place of standard error
    #[arg(long, value_name = "FILE")]
    info_output_file: Option<String>,
}

impl Flags {
    /// To be called when the action is over.
    pub fn report(&self, start: Instant, evaluated: Instant) -> Outcome {
        if self.time_phases != Some(true) {
            return Ok(());
        }
        let phases = [
            ("Parse, build records", evaluated - start),
            ("Backend overall", evaluated.elapsed()),
            ("Total", start.elapsed()),
        ];
        let text = phases.map(|(name, time)| format!("{:9.4} s  {name}\n", time.as_secs_f64())).concat();
        match self.info_output_file.as_deref() {
            None | Some("") => report::to_stderr(&text),
            Some("-") => output::print(&text)?,
            Some(path) => {
                let file = File::options().append(true).create(true).open(path);
                let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
                written.map_err(|error| output::failure(path, &error))?;
            }
        }
        Ok(())
    }
}
