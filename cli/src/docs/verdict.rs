//! Evaluates an example, holds the result to what it expects, and places any failure in the document.

use tdlab_core::backend::SettingKind;
use tdlab_core::inspect::Query;
use tdlab_core::{BACKENDS, Diagnostic, Palette, Project, Severity};

use super::page::{Example, Page, Program};
use super::projects::Projects;
use crate::source;

pub enum Verdict {
    Passed,
    Skipped,
}

pub struct Failed {
    reason: String,
    /// The diagnostics that show it, as they are printed.
    evidence: String,
}

impl From<String> for Failed {
    fn from(reason: String) -> Self {
        Self { reason, evidence: String::new() }
    }
}

impl Failed {
    /// With colours, which the stream takes out again unless they are wanted.
    pub fn render(&self, path: &str, line: usize) -> String {
        let reason = self.reason.replace(char::is_control, " ");
        format!("\x1b[1m{path}:{line}:1: \x1b[31merror:\x1b[0m {reason}\n{}\n", self.evidence)
    }
}

pub fn judge(
    page: &Page,
    example: &Example,
    projects: &mut Projects,
    flags: &source::Flags,
    deny_warnings: bool,
) -> Result<Verdict, Failed> {
    let mut options = flags.options(Program::ROOT);
    options.language = example.settings.language.unwrap_or(options.language);
    let project = projects.of(page, example, options);
    apply_settings(project, example)?;
    if example.settings.is_optional && project.has_errors() {
        return Ok(Verdict::Skipped);
    }
    let mut given = project.diagnostics().to_vec();
    given.extend(project.findings());

    let expected = example.settings.errors.as_deref();
    let is_expected = |it: &Diagnostic| {
        expected.is_some_and(|codes| codes.is_empty() || codes.iter().any(|code| code == it.code))
    };
    let fail = |reason: String, shown: Vec<&Diagnostic>| {
        Err(Failed { reason, evidence: shown.into_iter().map(|it| placed(it, project, page)).collect() })
    };
    match expected {
        Some([]) if !given.iter().any(Diagnostic::is_error) => {
            return fail("this block should give an error, and gives none".into(), Vec::new());
        }
        Some(codes) => {
            if let Some(code) = codes.iter().find(|code| given.iter().all(|it| it.code != *code)) {
                return fail(
                    format!("this block should give `{code}`, and does not"),
                    given.iter().collect(),
                );
            }
        }
        None => {}
    }
    let least = if deny_warnings { Severity::Warning } else { Severity::Error };
    let unexpected: Vec<_> = given.iter().filter(|it| it.severity >= least && !is_expected(it)).collect();
    if let Some(first) = unexpected.first() {
        let reason =
            format!("this block gives `{0}`; if it is meant to, add the option `error={0}`", first.code);
        return fail(reason, unexpected);
    }
    if let Some(query) = &example.settings.records {
        find_records(project, query)?;
    }
    Ok(Verdict::Passed)
}

fn apply_settings(project: &mut Project, example: &Example) -> Result<(), String> {
    for setting in BACKENDS.iter().flat_map(|backend| backend.settings) {
        let Some(value) = example.options.get(setting.name) else { continue };
        match setting.kind {
            SettingKind::Document => {
                project
                    .set_document(setting.name, setting.name, value.clone().into())
                    .map_err(|it| it.to_string())?;
            }
            _ => project.set(setting.name, value).map_err(|it| it.to_string())?,
        }
    }
    Ok(())
}

fn find_records(project: &Project, text: &str) -> Result<(), String> {
    let query = Query::parse(text).map_err(|error| format!("`records` is not a query: {error}"))?;
    if query.defs(project).is_empty() && query.classes(project).is_empty() {
        let doubt = query.doubt(project).map(|doubt| format!(": {doubt}")).unwrap_or_default();
        return Err(format!("no record matches `{text}`{doubt}"));
    }
    Ok(())
}

/// A diagnostic's text, with the places in blocks turned into places in their document.
fn placed(diagnostic: &Diagnostic, project: &Project, page: &Page) -> String {
    let (mut diagnostic, sources) = (diagnostic.clone(), project.sources());
    diagnostic.trace.retain(|step| sources.path(step.span.source) != Program::ROOT);
    let moved = |heading: &str| {
        let (place, rest) = heading.strip_prefix("\x1b[1m")?.split_once(":\x1b")?;
        let (place, column) = place.rsplit_once(':')?;
        let (name, line) = place.rsplit_once(':')?;
        let file = page.files.get(name)?;
        let line = line.parse::<usize>().ok()? + file.line - 1;
        let column = column.parse::<usize>().ok()? + file.indent;
        Some(format!("\x1b[1m{}:{line}:{column}:\x1b{rest}", file.home))
    };
    let text = diagnostic.render(sources, Palette::Ansi);
    text.split_inclusive('\n').map(|line| moved(line).unwrap_or_else(|| line.into())).collect()
}
