//! The `tdlab` command: files, flags and the terminal. All that knows TableGen is in `tdlab-core`.

mod arguments;
mod check;
mod completions;
mod destination;
mod diff;
mod docs;
mod explain;
mod fmt;
mod generate;
mod github;
mod headers;
mod input;
mod inspect;
mod language;
mod live;
mod locate;
mod lsp;
mod machine_code;
mod mve;
mod opcodes;
mod output;
mod paths;
mod patterns;
mod progress;
mod report;
mod settings;
mod show;
mod source;
mod stand_in;
mod switch;
mod template;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::CommandFactory;

/// Why a command failed.
enum Failure {
    /// It has said why.
    Reported,
    /// Something outside the input is wrong: a flag, a file or the terminal.
    Message(String),
}

impl Failure {
    fn report(&self) {
        if let Self::Message(message) = self {
            report::to_stderr(&format!("tdlab: error: {message}\n"));
        }
    }
}

type Outcome<T = ()> = Result<T, Failure>;

fn run() -> Outcome {
    let Arguments { command, generate } = arguments::parse(std::env::args_os())?;
    match command {
        None => generate.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Generate(template)) => template.run(),
        Some(Command::Inspect(inspect)) => inspect.run(),
        Some(Command::Diff(diff)) => diff.run(),
        Some(Command::Explain(explain)) => explain.run(),
        Some(Command::Show(show)) => show.run(),
        Some(Command::Opcodes(opcodes)) => opcodes.run(),
        Some(Command::Mve(mve)) => mve.run(),
        Some(Command::Patterns(patterns)) => patterns.run(),
        Some(Command::MachineCode(command)) => command.run(),
        Some(Command::Fmt(fmt)) => fmt.run(),
        Some(Command::Lsp(lsp)) => lsp.run(),
        Some(Command::Test(test)) => test.run(),
        Some(Command::Completions(completions)) => completions.run(Arguments::command()),
    }
}

fn main() -> ExitCode {
    // A second thread could have such a stack too, but glibc grows its heap by a system call for every few pages.
    let outcome = stacker::grow(source::STACK, run);
    outcome.inspect_err(Failure::report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
