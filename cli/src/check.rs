//! `tdlab check`, which evaluates a file and runs the checks of every backend on its records.

use std::path::Path;

use clap::Args;
use serde_json::Value;
use tdlab_core::diff::KnownFindings;
use tdlab_core::{Diagnostic, Project, Severity, decode, explain};

use crate::diff::{Tree, one_standard_input};
use crate::report::{self, Format, counted};
use crate::{Failure, Outcome, output, settings, source};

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
    /// Report only what is new since this earlier tree, version of the file, or output of `--format json`
    #[arg(long, value_name = "PATH")]
    baseline: Option<String>,
    /// Check the files as this unified diff would leave them; they stay as they are
    #[arg(long)]
    patch: Option<String>,
    /// Text goes to standard error, and JSON to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    settings: settings::CheckFlags,
}

fn known_code(code: &str) -> Result<String, &'static str> {
    explain(code).map(|_| code.into()).ok_or("there is no such code; `tdlab explain` lists them")
}

impl Command {
    pub fn run(self) -> Outcome {
        one_standard_input([&self.file].into_iter().chain(&self.baseline).chain(&self.patch))?;
        let known = self.baseline.as_deref().map(|path| self.known_findings(path)).transpose()?;
        let project = match &self.patch {
            None => self.source.evaluate(&self.file)?,
            Some(patch) => {
                let tree = Tree::alone(".", &self.file);
                tree.with_patch(patch, tree.evaluate(&self.source)?)?.evaluate(&self.source)?
            }
        };
        self.settings.require_classes(project)?;
        let mut diagnostics = self.diagnostics(project)?;
        let all = diagnostics.len();
        // An error of evaluation is never passed over: the records that it cost were not checked.
        if let Some(known) = known {
            let findings =
                diagnostics.split_off(project.diagnostics().iter().filter(|it| it.is_error()).count());
            diagnostics.extend(known.filter(findings));
        }

        let count =
            |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        if self.format == Format::Json {
            output::print(&report::to_json(&diagnostics, project.sources()))?;
        } else {
            report::print(&diagnostics, project.sources());
            let defs = counted(project.records().def_count(), "def");
            let mut line =
                format!("{defs} checked: {}, {}", counted(errors, "error"), counted(warnings, "warning"));
            if self.settings.is_on("hints") {
                line += &format!(", {}", counted(count(Severity::Hint), "hint"));
            }
            if self.baseline.is_some() {
                line += &format!("; {} in the baseline already", all - diagnostics.len());
            }
            report::to_stderr(&(line + "\n"));
        }
        if errors > 0 || self.deny_warnings && warnings > 0 { Err(Failure::Reported) } else { Ok(()) }
    }

    /// All that is not allowed. With a baseline, the errors of evaluation come first.
    fn diagnostics(&self, project: &mut Project) -> Outcome<Vec<Diagnostic>> {
        self.settings.apply(project)?;
        let is_wanted = |it: &Diagnostic| self.allow.iter().all(|allowed| allowed != it.code);
        let mut diagnostics: Vec<_> =
            project.diagnostics().iter().filter(|it| it.is_error() || is_wanted(it)).cloned().collect();
        if self.baseline.is_some() {
            diagnostics.sort_by_key(|it| !it.is_error());
        }
        diagnostics.extend(project.findings().into_iter().filter(is_wanted));
        Ok(diagnostics)
    }

    fn known_findings(&self, baseline: &str) -> Outcome<KnownFindings> {
        let bytes = if Path::new(baseline).is_dir() { None } else { Some(source::read_input(baseline)?.1) };
        let text = decode(bytes.clone().unwrap_or_default()).0;
        // No TableGen starts with a bracket.
        if matches!(text.trim_ascii_start().first(), Some(b'[' | b'{')) {
            return saved_findings(&text).map_err(|reason| {
                Failure::Message(format!(
                    "`{baseline}` is not the output of `tdlab check --format json`: {reason}"
                ))
            });
        }
        let tree = Tree::baseline(baseline, &self.file)?;
        if let Some(bytes) = bytes {
            tree.know_root(bytes);
        }
        let project = tree.evaluate(&self.source)?;
        if let Some(error) = project.diagnostics().iter().find(|it| it.is_error()) {
            report::to_stderr(
                "tdlab: warning: the baseline has errors, so old findings may pass for new. The first:\n",
            );
            report::print(std::slice::from_ref(error), project.sources());
        }
        Ok(KnownFindings::of(&self.diagnostics(project)?))
    }
}

fn saved_findings(json: &[u8]) -> Result<KnownFindings, String> {
    let findings: Vec<Value> = serde_json::from_slice(json).map_err(|error| error.to_string())?;
    let mut known = KnownFindings::default();
    for (number, finding) in (1..).zip(&findings) {
        let text =
            |key: &str| finding[key].as_str().ok_or_else(|| format!("finding {number} has no `{key}`"));
        let records = finding["records"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let records: Vec<_> = records.map(String::from).collect();
        known.add(text("code")?, text("message")?, finding["record"].as_str(), &records);
    }
    Ok(known)
}
