//! `tdlab mve`, which shows one intrinsic.

use clap::Args;

use crate::{Failure, Outcome, source};

#[derive(Args)]
#[group(id = "mve")]
pub struct Command {
    file: String,
    name: String,
    #[command(flatten)]
    source: source::Flags,
}

impl Command {
    pub fn run(self) -> Outcome {
        self.source.evaluate(&self.file)?;
        Err(Failure::Message(format!("there is no intrinsic `{}`", self.name)))
    }
}
