//! The files of a commit, as they differ from the work tree. Git is only asked, and writes nothing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::paths::{normal, real};
use crate::report::printable;
use crate::{Failure, Outcome};

/// How a commit had a file that is not the same in the work tree.
#[derive(Clone)]
enum Then {
    Absent,
    /// The top of its repository, and its name for `git cat-file`.
    Blob(PathBuf, String),
}

/// Files that Git ignores, such as those that a build made, and files outside the repository are not in it.
#[derive(Clone, Default)]
pub struct Commit(HashMap<PathBuf, Then>);

fn git(folder: &Path, arguments: &[&str]) -> Outcome<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(["--no-optional-locks", "-c", "diff.autoRefreshIndex=false"]);
    let output = command.args(arguments).stdin(Stdio::null()).output();
    let output = output.map_err(|error| Failure::Message(format!("cannot run git: {error}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    Err(Failure::Message(format!("git says: {}", printable(said.lines().next().unwrap_or_default()))))
}

fn git_text(folder: &Path, arguments: &[&str]) -> Outcome<String> {
    Ok(String::from_utf8_lossy(&git(folder, arguments)?).trim_end_matches('\n').into())
}

impl Commit {
    /// The commit `revision` of the repository that holds `file`.
    pub fn open(revision: &str, file: &str) -> Outcome<Self> {
        let file = real(&normal(Path::new(file)));
        let folder = file.ancestors().find(|folder| folder.is_dir()).unwrap_or(&file);
        let top = real(Path::new(&git_text(folder, &["rev-parse", "--show-toplevel"])?));
        let name = format!("{revision}^{{commit}}");
        let hash = git_text(&top, &["rev-parse", "--verify", "--end-of-options", &name]).map_err(|_| {
            Failure::Message(format!("`{}` has no commit `{}`", top.display(), printable(revision)))
        })?;
        let mut commit = Self::default();
        commit.add_differences(&top, &hash)?;
        Ok(commit)
    }

    fn add_differences(&mut self, top: &Path, hash: &str) -> Outcome {
        const SUBMODULE: &str = ":160000";
        const NOTHING: &str = ":000000";
        let untracked = git_text(top, &["ls-files", "-z", "--others", "--exclude-standard"])?;
        self.0.extend(untracked.split_terminator('\0').map(|path| (top.join(path), Then::Absent)));

        let changes = git_text(top, &["diff-index", "-z", "--ignore-submodules=none", hash, "--"])?;
        let mut fields = changes.split_terminator('\0');
        while let Some((change, path)) = fields.next().zip(fields.next()) {
            let place = top.join(path);
            match change.split(' ').collect::<Vec<_>>()[..] {
                [SUBMODULE, _, pinned, ..] if place.join(".git").exists() => {
                    self.add_differences(&place, pinned)?;
                }
                [SUBMODULE | NOTHING, ..] => _ = self.0.insert(place, Then::Absent),
                _ => _ = self.0.insert(place, Then::Blob(top.into(), format!("{hash}:{path}"))),
            }
        }
        Ok(())
    }

    /// The bytes that a checkout would give the file at a real path, or that it had none. Gives nothing if
    /// the work tree's file is the one to read.
    pub fn read(&self, path: &Path) -> Option<Option<Vec<u8>>> {
        Some(match self.0.get(path)? {
            Then::Absent => None,
            Then::Blob(top, name) => git(top, &["cat-file", "--filters", name]).ok(),
        })
    }
}
