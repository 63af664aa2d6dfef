//! The flags by which a build says where generated text goes.

use std::io::Write;

use clap::Args;

use crate::switch::Switch;
use crate::{Failure, Outcome, output};

#[derive(Args)]
pub struct Destination {
    /// Write the output to a file, which is left as it is on an error
    #[arg(short = 'o', value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub output: String,
    /// Write a Make rule that lists the files which the output depends on; needs -o
    #[arg(short = 'd', value_name = "FILE")]
    dependencies: Option<String>,
    /// Leave the output file alone if it already holds the result
    #[arg(long, switch())]
    write_if_changed: Option<bool>,
}

impl Destination {
    /// Refuses flags that do not go together, before any time is spent on evaluation.
    pub fn require_sound(&self) -> Outcome {
        if self.dependencies.is_some() && self.output == "-" {
            return Err(Failure::Message("`-d` needs `-o`, which names the target of the rule".into()));
        }
        Ok(())
    }

    /// Writes the output, and the rule if one is wanted. If either fails, the output file is left as it was.
    pub fn write(
        &self,
        produce: impl FnOnce(&mut dyn Write) -> Outcome,
        rule: impl FnOnce() -> String,
    ) -> Outcome {
        output::write(&self.output, self.write_if_changed == Some(true), |out| {
            produce(out)?;
            let Some(path) = &self.dependencies else { return Ok(()) };
            output::write(path, false, |out| {
                out.write_all(rule().as_bytes()).map_err(|error| output::failure(path, &error))
            })
        })
    }
}
