//! The commands that ask about the records of a file.

use clap::Subcommand;

use crate::Outcome;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Outcome {
        match self {}
    }
}
