//! `tdlab check`, which evaluates a file and runs the checks of every backend on its records.

use std::path::Path;

use clap::{Args, ValueEnum};
use serde_json::Value;
use tdlab_core::diff::KnownFindings;
use tdlab_core::template::is_template;
use tdlab_core::{Diagnostic, Files, Project, Severity, decode, explain};

use crate::diff::{Tree, one_standard_input};
use crate::input::read_input;
use crate::live::{self, LiveFiles};
use crate::report::{self, counted, printable};
use crate::template::Disk;
use crate::{Failure, Outcome, github, output, settings, source, template};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// As `FILE:LINE:COL: error: ...`, on standard error
    Text,
    /// As one array of objects, on standard output
    Json,
    /// As annotations for GitHub Actions, on standard output
    Github,
}

#[derive(Args)]
pub struct Command {
    /// The file to check; `-` is standard input
    file: String,
    #[command(flatten)]
    source: source::Flags,
    /// Also report what this template finds; may be repeated
    #[arg(long = "template", value_name = "FILE")]
    templates: Vec<String>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Do not report findings or warnings with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = known_code)]
    allow: Vec<String>,
    /// Report only what is new since this earlier tree, version of the file, or output of `--format json`
    #[arg(long, value_name = "PATH")]
    baseline: Option<String>,
    /// Report only what is new since this commit
    #[arg(long, value_name = "REV", conflicts_with = "baseline")]
    git: Option<String>,
    /// Check again whenever a file changes, from the first statement that the change touches
    #[arg(long, conflicts_with = "patch")]
    watch: bool,
    /// Check the files as this unified diff would leave them; they stay as they are
    #[arg(long)]
    patch: Option<String>,
    /// How to write the findings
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
        self.templates.iter().try_for_each(|path| template::require(path))?;
        if self.watch {
            return self.watch();
        }
        let Some(patch) = &self.patch else {
            let project = self.source.evaluate(&self.file)?;
            return self.report(self.known_findings(project)?, project, &Disk);
        };
        let tree = Tree::alone(".", &self.file);
        let before = tree.evaluate(&self.source)?;
        let project = tree.with_patch(patch, before)?.evaluate_like(&self.source, &tree, before)?;
        self.report(self.known_findings(before)?, project, &Disk)
    }

    /// Reports after each change, until it is interrupted.
    fn watch(&self) -> Outcome {
        if self.file == "-" {
            return Err(Failure::Message("`--watch` needs a file, not the standard input".into()));
        }
        read_input(&self.file)?;
        let (mut files, home) = (LiveFiles::default(), Path::new(""));
        let mut project = self.source.evaluate_in(self.source.options(&self.file), home, &files);
        let known = self.known_findings(&project)?;
        loop {
            template::unload_all(&mut project);
            if let Err(Failure::Message(message)) = self.report(known.clone(), &mut project, &files) {
                if self.templates.iter().all(|path| Path::new(path).exists()) {
                    return Err(Failure::Message(message));
                }
                // A template that is gone may come back, as any other file may.
                report::to_stderr(&format!("tdlab: error: {}\n", printable(&message)));
            }
            for document in project.sources().attachments() {
                files.target(project.sources().path(document));
            }
            report::to_stderr("watching for changes; Ctrl+C ends it\n");
            let changed = next_change(&mut files, &project);
            let before = project.statements_run();
            changed.iter().for_each(|path| project.refresh(&files, path));
            project.run(&files, u64::MAX);
            let again = counted((project.statements_run() - before) as usize, "statement");
            report::to_stderr(&format!("\n{} changed; {again} evaluated\n", printable(&changed.join(", "))));
            project = self.source.settle(project, home, &files);
        }
    }

    fn has_baseline(&self) -> bool {
        self.baseline.is_some() || self.git.is_some()
    }

    fn report(&self, known: Option<KnownFindings>, project: &mut Project, files: &dyn Files) -> Outcome {
        self.settings.require_classes(project)?;
        let mut diagnostics = self.diagnostics(project, files)?;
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
            if self.format == Format::Github {
                output::print(&github::annotations(&diagnostics, project.sources()))?;
            } else {
                report::print(&diagnostics, project.sources());
            }
            let defs = counted(project.records().def_count(), "def");
            let mut line =
                format!("{defs} checked: {}, {}", counted(errors, "error"), counted(warnings, "warning"));
            if self.settings.is_on("hints") {
                line += &format!(", {}", counted(count(Severity::Hint), "hint"));
            }
            if self.has_baseline() {
                line += &format!("; {} in the baseline already", all - diagnostics.len());
            }
            report::to_stderr(&(line + "\n"));
        }
        if errors > 0 || self.deny_warnings && warnings > 0 { Err(Failure::Reported) } else { Ok(()) }
    }

    /// All that is not allowed. With a baseline, the errors of evaluation come first.
    fn diagnostics(&self, project: &mut Project, files: &dyn Files) -> Outcome<Vec<Diagnostic>> {
        self.settings.apply(project)?;
        for path in &self.templates {
            template::load(project, files, path)?;
        }
        let is_wanted = |it: &Diagnostic| self.allow.iter().all(|allowed| allowed != it.code);
        let mut diagnostics: Vec<_> =
            project.diagnostics().iter().filter(|it| it.is_error() || is_wanted(it)).cloned().collect();
        if self.has_baseline() {
            diagnostics.sort_by_key(|it| !it.is_error());
        }
        diagnostics.extend(project.findings().into_iter().filter(is_wanted));
        Ok(diagnostics)
    }

    /// The findings of the baseline, if there is one. It is evaluated like the `present` version.
    fn known_findings(&self, present: &Project) -> Outcome<Option<KnownFindings>> {
        match (&self.git, &self.baseline) {
            (Some(revision), _) => {
                self.findings_of(&Tree::at_commit(revision, &self.file)?, present).map(Some)
            }
            (_, Some(baseline)) => self.findings_at(baseline, present).map(Some),
            _ => Ok(None),
        }
    }

    fn findings_at(&self, baseline: &str, present: &Project) -> Outcome<KnownFindings> {
        let bytes = if Path::new(baseline).is_dir() { None } else { Some(read_input(baseline)?.1) };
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
        self.findings_of(&tree, present)
    }

    fn findings_of(&self, tree: &Tree, present: &Project) -> Outcome<KnownFindings> {
        let project = tree.evaluate_like(&self.source, &Tree::alone(".", &self.file), present)?;
        if let Some(error) = project.diagnostics().iter().find(|it| it.is_error()) {
            report::to_stderr(
                "tdlab: warning: the baseline has errors, so old findings may pass for new. The first:\n",
            );
            report::print(std::slice::from_ref(error), project.sources());
        }
        Ok(KnownFindings::of(&self.diagnostics(project, &Disk)?))
    }
}

/// Waits until files that the project asked for have changed, and then stay as they are for a moment.
fn next_change(files: &mut LiveFiles, project: &Project) -> Vec<String> {
    let mut changed = Vec::new();
    loop {
        std::thread::sleep(live::INTERVAL);
        let mut more = files.changed();
        more.retain(|path| {
            is_template(path)
                || project.sources().known(path).is_some()
                || project.sources().attached(path).is_some()
        });
        if more.is_empty() && !changed.is_empty() {
            changed.sort();
            changed.dedup();
            return changed;
        }
        changed.extend(more);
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
