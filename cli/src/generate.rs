//! `tdlab [flags] [FILE]`, which stands in for `llvm-tblgen` and `clang-tblgen`.

use std::collections::BTreeSet;
use std::time::Instant;

use clap::Parser;
use tdlab_core::{Diagnostic, GenerateError, LIBRARIES, Project};

use crate::destination::Destination;
use crate::report::{self, Format};
use crate::stand_in::phases;
use crate::{Failure, Outcome, output, settings, source};

#[derive(Parser)]
#[command(version, args_override_self = true)]
pub struct Command {
    /// The file to evaluate; `-` is standard input
    #[arg(default_value = "-")]
    file: String,
    #[command(flatten)]
    source: source::Flags,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    phases: phases::Flags,
    /// How diagnostics are written to standard error
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    settings: settings::ActionFlags,
    /// Set by the flag of an action's name.
    #[arg(long, hide = true, default_value = "print-records")]
    action: String,
}

impl Command {
    pub fn run(mut self) -> Outcome {
        self.source.is_for_action = true;
        let Self { destination, action, format, .. } = &self;
        self.destination.require_sound()?;
        let start = Instant::now();
        let project = self.source.evaluate_as_given(&self.file)?;
        self.settings.apply(project)?;
        let evaluated = Instant::now();
        let mut diagnostics = project.diagnostics().to_vec();
        if *format == Format::Text {
            report::print(&std::mem::take(&mut diagnostics), project.sources());
        }
        let outcome = if project.has_errors() {
            Err(Failure::Reported)
        } else {
            let path = &destination.output;
            destination.write(
                |out| keep_diagnostics(project.generate(action, out), &mut diagnostics, action, path),
                || rule(project, path),
            )
        };
        match format {
            Format::Text => report::print(&diagnostics, project.sources()),
            Format::Json => report::to_stderr(&report::to_json(&diagnostics, project.sources())),
        }
        outcome.and(self.phases.report(start, evaluated))
    }
}

fn keep_diagnostics(
    result: Result<Vec<Diagnostic>, GenerateError>,
    kept: &mut Vec<Diagnostic>,
    action: &str,
    path: &str,
) -> Outcome {
    match result {
        Ok(warnings) => kept.extend(warnings),
        Err(GenerateError::Refused(errors)) => {
            kept.extend(errors);
            return Err(Failure::Reported);
        }
        Err(GenerateError::Io(error)) => return Err(output::failure(path, &error)),
        Err(_) => return Err(Failure::Message(format!("tdlab does not have the action `-{action}`"))),
    }
    Ok(())
}

fn rule(project: &Project, target: &str) -> String {
    let included: BTreeSet<_> =
        project.sources().ids().skip(1).map(|source| project.sources().path(source)).collect();
    let on_disk = included.into_iter().filter(|file| LIBRARIES.iter().all(|(name, _)| name != file));
    let inputs: String = on_disk.map(|file| format!(" {file}")).collect();
    format!("{target}:{inputs}\n")
}
