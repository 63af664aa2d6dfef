//! `tdlab explain`, which prints what a diagnostic's code means.

use clap::Args;
use tdlab_core::{explain, explanations};

use crate::{Failure, Outcome, output};

#[derive(Args)]
pub struct Command {
    /// The code, as it stands in square brackets after a message
    code: Option<String>,
}

impl Command {
    pub fn run(self) -> Outcome {
        let Some(code) = self.code else {
            return output::print(&explanations().map(|(code, _)| format!("{code}\n")).collect::<String>());
        };
        match explain(code.trim_matches(['[', ']'])) {
            Some(text) => output::print(&format!("{text}\n")),
            None => Err(Failure::Message(format!("there is no code `{code}`; `tdlab explain` lists them"))),
        }
    }
}
