//! The command that compares two versions of a project.

use clap::Subcommand;

use crate::Outcome;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Outcome {
        match self {}
    }
}
