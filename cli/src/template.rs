//! `tdlab generate`, which runs a template over a file's records.

use std::collections::BTreeSet;

use clap::Args;
use tdlab_core::template::{self, limits};
use tdlab_core::{Files, LIBRARIES, Lookup, Options, Project, SourceId};

use crate::destination::Destination;
use crate::input::{read_file, read_input};
use crate::report::{self, Format};
use crate::{Failure, Outcome, output, source};

#[derive(Args)]
pub struct Command {
    /// The template, whose name ends in .jinja
    template: String,
    /// The file to evaluate; `-` is standard input
    file: String,
    #[command(flatten)]
    source: source::Flags,
    #[command(flatten)]
    destination: Destination,
    /// Stop the template after so many steps
    #[arg(long, value_name = "N", default_value_t = limits::STEPS)]
    steps: u64,
    /// How diagnostics are written to standard error
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        read_file(path).map_or(Lookup::Missing, Lookup::Found)
    }
}

/// Refuses what is no template, or cannot be read, before any time is spent on evaluation.
pub fn require(path: &str) -> Outcome {
    if !template::is_template(path) {
        return Err(Failure::Message(format!(
            "`{path}` is no template, since its name does not end in .jinja"
        )));
    }
    read_input(path).map(drop)
}

/// Gives a project a template, with those that it names.
pub fn load(project: &mut Project, files: &dyn Files, path: &str) -> Outcome<SourceId> {
    project.load_template(files, path).ok_or_else(|| Failure::Message(format!("cannot read `{path}`")))
}

/// Takes a project's templates from it, so that none stays whose file is gone or is no longer named.
pub fn unload_all(project: &mut Project) {
    let sources = project.sources();
    let paths: Vec<_> = sources.attachments().map(|source| sources.path(source).to_owned()).collect();
    for path in paths.iter().filter(|path| template::is_template(path)) {
        project.set_template(path, None);
    }
}

impl Command {
    pub fn run(self) -> Outcome {
        self.destination.require_sound()?;
        require(&self.template)?;
        let project = self.source.evaluate(&self.file)?;
        let template = load(project, &Disk, &self.template)?;
        let (mut diagnostics, mut text) = (project.diagnostics().to_vec(), None);
        if !project.has_errors() {
            let output = template::render(project.input(), template, self.steps);
            diagnostics.extend(output.diagnostics);
            text = output.text;
        }
        match self.format {
            Format::Text => report::print(&diagnostics, project.sources()),
            Format::Json => report::to_stderr(&report::to_json(&diagnostics, project.sources())),
        }
        let text = text.ok_or(Failure::Reported)?;
        let path = &self.destination.output;
        self.destination.write(
            |out| out.write_all(text.as_bytes()).map_err(|error| output::failure(path, &error)),
            || rule(project, path),
        )
    }
}

/// Unlike LLVM's, it names the root too, and quotes as Make and Ninja need.
fn rule(project: &Project, target: &str) -> String {
    let sources = project.sources();
    let read: BTreeSet<_> =
        sources.ids().chain(sources.attachments()).map(|source| sources.path(source)).collect();
    let is_on_disk =
        |path: &&str| *path != Options::STANDARD_INPUT && LIBRARIES.iter().all(|(name, _)| name != path);
    let quoted = |path: &str| path.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
    let inputs: String =
        read.into_iter().filter(is_on_disk).map(|path| format!(" {}", quoted(path))).collect();
    format!("{}:{inputs}\n", quoted(target))
}
