//! `tdlab check`, which evaluates a file and runs the checks of every subject on its records.

use clap::Args;
use tdlab_core::{Severity, explain, predicates};

use crate::report::{self, Format};
use crate::{Failure, Outcome, output, sdnode, source};

#[derive(Args)]
pub struct Command {
    /// The file to check; `-` is standard input
    file: String,
    #[command(flatten)]
    source: source::Flags,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Do not report findings or warnings with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = known_code)]
    allow: Vec<String>,
    /// Also report each `let` that is always overridden
    #[arg(long)]
    hints: bool,
    /// Report every predicate that a real instruction loses, whether or not a processor is affected
    #[arg(long)]
    all_lost_predicates: bool,
    /// The class of the features that stand for generations of processors
    #[arg(long, value_name = "CLASS", default_value_t = predicates::Settings::default().generation_class)]
    generation_class: String,
    /// Text goes to standard error, and JSON to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    sdnode: sdnode::CheckFlags,
}

fn known_code(code: &str) -> Result<String, &'static str> {
    explain(code).map(|_| code.into()).ok_or("there is no such code; `tdlab explain` lists them")
}

impl Command {
    pub fn run(self) -> Outcome {
        let project = self.source.evaluate(&self.file)?;
        self.sdnode.apply(project)?;
        let mut settings = predicates::Settings::default();
        (settings.is_plain, settings.generation_class) =
            (self.all_lost_predicates, self.generation_class.clone());
        project.configure_predicates(settings);
        let is_allowed = |code: &str| self.allow.iter().any(|allowed| allowed == code);
        // An error of evaluation cannot be allowed: the records that it cost were never checked.
        let mut diagnostics: Vec<_> = project
            .diagnostics()
            .iter()
            .filter(|it| it.is_error() || !is_allowed(it.code))
            .cloned()
            .collect();
        let hints = if self.hints { project.hints(&|_| true) } else { Vec::new() };
        diagnostics
            .extend(project.findings().into_iter().chain(hints).filter(|finding| !is_allowed(finding.code)));

        let count =
            |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        if self.format == Format::Json {
            output::print(&report::to_json(&diagnostics, project.sources()))?;
        } else {
            report::print(&diagnostics, project.sources());
            let counted =
                |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
            let defs = counted(project.records().def_count(), "def");
            report::to_stderr(&format!(
                "{defs} checked: {}, {}\n",
                counted(errors, "error"),
                counted(warnings, "warning")
            ));
        }
        if errors > 0 || self.deny_warnings && warnings > 0 { Err(Failure::Reported) } else { Ok(()) }
    }
}
