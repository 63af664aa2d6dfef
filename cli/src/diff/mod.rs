//! `tdlab diff`, which compares the records of two versions of a project.

mod git;
mod json;
mod lines;
mod markdown;
mod print;
mod tree;

use std::path::Path;

use clap::{Args, Subcommand};
use tdlab_core::Project;
use tdlab_core::diff::Comparison;
pub use tree::Tree;

use crate::{Failure, Outcome, output, report, source};

const USAGE: &str = "tdlab diff [OPTIONS] OLD_FILE NEW_FILE
       tdlab diff [OPTIONS] OLD_TREE NEW_TREE FILE
       tdlab diff [OPTIONS] [TREE] FILE --patch PATCH
       tdlab diff [OPTIONS] FILE --git REV";

#[derive(Subcommand)]
pub enum Command {
    /// Show the records that a change adds, removes and alters
    #[command(override_usage = USAGE)]
    Diff(Diff),
}

#[derive(Args)]
pub struct Diff {
    /// The two versions. FILE and each `-I` are sought in each tree; a file may be `-`, standard input
    #[arg(value_name = "PATH", required = true, num_args = 1..=3)]
    paths: Vec<String>,
    /// Compare with what this unified diff would make of the files, which stay as they are; `-` is standard input
    #[arg(long)]
    patch: Option<String>,
    /// Compare this commit with the work tree, which stays as it is
    #[arg(long, value_name = "REV", conflicts_with = "patch")]
    git: Option<String>,
    #[command(flatten)]
    source: source::Flags,
    /// List the causes, without their changes
    #[arg(long)]
    summary: bool,
    /// Exit with 1 if any record differs
    #[arg(long)]
    exit_code: bool,
    /// How to write the changes
    #[arg(long, value_enum, default_value = "text")]
    format: print::Format,
}

impl Command {
    pub fn run(self) -> Outcome {
        let Self::Diff(command) = self;
        one_standard_input(command.paths.iter().chain(&command.patch))?;
        let (old_tree, new_tree) = command.trees()?;
        let flags = &command.source;
        let (old, new) = if let Some(patch) = &command.patch {
            let old = old_tree.evaluate(flags)?;
            command.require_sound(old, &old_tree, "old")?;
            let new = new_tree.with_patch(patch, old)?.evaluate_like(flags, &old_tree, old)?;
            (old, new)
        } else {
            let new = new_tree.evaluate(flags)?;
            let old = old_tree.evaluate_like(flags, &new_tree, new)?;
            command.require_sound(old, &old_tree, "old")?;
            (old, new)
        };
        command.require_sound(new, &new_tree, "new")?;

        let mut comparison = Comparison::new(old, new);
        let diff = comparison.diff();
        output::write("-", false, |out| {
            print::write(&mut comparison, &diff, command.format, command.summary, out)
                .map_err(|error| output::failure("-", &error))
        })?;
        if command.exit_code && !diff.groups.is_empty() { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// A second reading would find it empty, which would pass for a version without records.
pub fn one_standard_input<'a>(inputs: impl Iterator<Item = &'a String>) -> Outcome {
    match inputs.filter(|input| *input == "-").count() {
        ..=1 => Ok(()),
        _ => Err(Failure::Message("only one input can be `-`, the standard input".into())),
    }
}

impl Diff {
    fn trees(&self) -> Outcome<(Tree, Tree)> {
        let paths: Vec<_> = self.paths.iter().map(|path| (path.as_str(), Path::new(path).is_dir())).collect();
        if let Some(revision) = &self.git {
            let [(file, false)] = paths[..] else {
                return Err(Failure::Message(format!("with `--git`, give one file\n\nUsage: {USAGE}")));
            };
            return Ok((Tree::at_commit(revision, file)?, Tree::alone(".", file)));
        }
        let twice = |tree: Tree| Ok((tree.clone(), tree));
        match (&paths[..], self.patch.is_some()) {
            (&[.., (last, false)], false) if last.ends_with(".diff") || last.ends_with(".patch") => {
                Err(Failure::Message(format!("give a patch as `--patch {last}`")))
            }
            (&[(file, false)], true) => twice(Tree::alone(".", file)),
            (&[(tree, true), (file, false)], true) => twice(Tree::alone(tree, file)),
            (&[(old, false), (new, false)], false) => Ok(Tree::of_files(old, new).into()),
            (&[(old, true), (new, true), (file, false)], false) => {
                Ok(Tree::in_folders([old, new].map(Path::new), file).into())
            }
            (&[(_, true), (_, true)], false) | (&[(_, true)], true) => {
                Err(Failure::Message(format!("name the file to evaluate, too\n\nUsage: {USAGE}")))
            }
            _ => Err(Failure::Message(
                match paths[..paths.len() - 1].iter().find(|it| !Path::new(it.0).exists()) {
                    Some((missing, _)) => format!("there is no file or folder `{missing}`"),
                    None => format!("give two versions, or one and a patch\n\nUsage: {USAGE}"),
                },
            )),
        }
    }

    /// Records that are missing for an error would pass for a change, so a version with one is refused.
    fn require_sound(&self, project: &Project, tree: &Tree, version: &str) -> Outcome {
        if !project.has_errors() {
            return Ok(());
        }
        let errors: Vec<_> = project.diagnostics().iter().filter(|it| it.is_error()).cloned().collect();
        report::print(&errors, project.sources());
        let commit = self.git.clone().filter(|_| version == "old");
        let place = commit.unwrap_or_else(|| tree.folder().display().to_string());
        Err(Failure::Message(format!("the {version} version, in `{place}`, has errors")))
    }
}
