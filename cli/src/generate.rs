//! `tdlab [flags] [FILE]`, which stands in for `llvm-tblgen` and `clang-tblgen`.

use std::collections::BTreeSet;
use std::time::Instant;

use clap::Args;
use tdlab_core::{Diagnostic, GenerateError, LIBRARIES, Project};

use crate::report::{self, Format};
use crate::stand_in::{Switch, phases};
use crate::{Failure, Outcome, output, settings, source};

#[derive(Args)]
pub struct Command {
    /// The file to evaluate; `-` is standard input
    #[arg(default_value = "-")]
    file: String,
    #[command(flatten)]
    source: source::Flags,
    /// Write the output to a file, which is left as it is on an error
    #[arg(short = 'o', value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: String,
    /// Write a Make rule that lists the included files; needs -o
    #[arg(short = 'd', value_name = "FILE")]
    dependencies: Option<String>,
    /// Leave the output file alone if it already holds the result
    #[arg(long, switch())]
    write_if_changed: Option<bool>,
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
        let Self { output: path, action, format, .. } = &self;
        if self.dependencies.is_some() && path == "-" {
            return Err(Failure::Message("`-d` needs `-o`, which names the target of the rule".into()));
        }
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
            output::write(path, self.write_if_changed == Some(true), |out| {
                let result = project.generate(action, out);
                keep_diagnostics(result, &mut diagnostics, action, path)?;
                self.dependencies.as_deref().map_or(Ok(()), |rule| write_dependencies(project, path, rule))
            })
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

fn write_dependencies(project: &Project, target: &str, path: &str) -> Outcome {
    let included: BTreeSet<_> =
        project.sources().ids().skip(1).map(|source| project.sources().path(source)).collect();
    let on_disk = included.into_iter().filter(|file| LIBRARIES.iter().all(|(name, _)| name != file));
    let rule: String = on_disk.map(|file| format!(" {file}")).collect();
    output::write(path, false, |out| {
        writeln!(out, "{target}:{rule}").map_err(|error| output::failure(path, &error))
    })
}
