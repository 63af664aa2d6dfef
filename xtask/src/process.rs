//! Finds programs, and runs them from the repository's root.

use std::env;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use crate::Result;

/// The root of the checkout.
pub fn root() -> PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.parent().unwrap_or(here).to_path_buf()
}

/// The folders that programs are sought in: our own tools first, then the user's `PATH`.
pub struct SearchPath(Vec<PathBuf>);

impl SearchPath {
    /// The user's `PATH`, after `first`.
    pub fn new(first: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(first.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())).collect())
    }

    /// Where a program is, given its name or its path.
    pub fn find(&self, program: impl AsRef<Path>) -> Option<PathBuf> {
        let suffixes: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ""] } else { &[""] };
        let spell = |folder: &PathBuf, suffix| {
            let mut path = folder.join(&program).into_os_string();
            path.push(suffix);
            PathBuf::from(path)
        };
        let mut paths = self.0.iter().flat_map(|folder| suffixes.iter().map(move |end| spell(folder, end)));
        paths.find(|path| path.is_file())
    }

    /// A command from words between spaces. Add arguments that may hold spaces with [`Command::arg`].
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap_or_default();
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command.args(words).current_dir(root());
        command.env("PATH", env::join_paths(&self.0).unwrap_or_default());
        // `cargo run` describes this crate in these. Build scripts that watch them would run again.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                command.env_remove(name);
            }
        }
        command
    }
}

fn check(command: &Command, status: io::Result<ExitStatus>) -> Result {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{}` failed ({status})", words.join(" ")).into()),
        Err(error) => Err(format!("cannot run `{}`: {error}", words.join(" ")).into()),
    }
}

/// Runs a command on our terminal.
pub fn run(command: &mut Command) -> Result {
    let status = command.status();
    check(command, status)
}

/// Runs a command, passing on its output and showing each line to `watch`.
pub fn run_watching(command: &mut Command, mut watch: impl FnMut(&str)) -> Result {
    let (reader, writer) = io::pipe()?;
    let child = command.stdout(writer.try_clone()?).stderr(writer).spawn();
    // The command holds the pipe's other end, and reading stops only when that is closed.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    for line in BufReader::new(reader).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        writeln!(io::stdout(), "{line}")?;
        watch(&line);
    }
    check(command, child.and_then(|mut child| child.wait()))
}

/// What a command prints, trimmed; none if it cannot run or fails.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Where Cargo leaves what it builds.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}
