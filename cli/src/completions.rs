//! `tdlab completions`, which writes the script that teaches a shell our flags.

use clap::{Arg, ArgAction, Args};
use clap_complete::Shell;
use tdlab_core::Project;

use crate::{Outcome, output};

#[derive(Args)]
pub struct Command {
    /// The shell that will read the script
    shell: Shell,
}

impl Command {
    pub fn run(self, program: clap::Command) -> Outcome {
        // The parser takes every action as the value of one hidden flag, but a user types them as flags.
        let flags =
            Project::actions().into_iter().map(|name| Arg::new(name).long(name).action(ArgAction::SetTrue));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program.args(flags), "tdlab", &mut script);
        output::print(&String::from_utf8_lossy(&script))
    }
}
