//! The flags that name an input, and reading it from disk.

use std::path::Path;

use anstream::ColorChoice;
use clap::{Args, ValueEnum};
use tdlab_core::{Contents, Files, Language, Lookup, Options, Project, Search, is_macro_name};

use crate::headers::Headers;
use crate::input::{read_file, read_input};
use crate::switch::Switch;
use crate::{Outcome, language, locate, progress, report};

/// The command chooses its own stack, so unlike a page it can follow a chain of fields as far as LLVM does.
const RESOLUTION_DEPTH: u32 = 50_000;
/// The stack that evaluation needs for that.
pub const STACK: usize = 64 << 20;

/// LLVM's tools spell the choice as a truth value.
#[derive(Clone, Copy, ValueEnum)]
enum Color {
    Auto,
    #[value(aliases = ["1", "true"])]
    Always,
    #[value(aliases = ["0", "false"])]
    Never,
}

#[derive(Args)]
#[group(id = "source")]
pub struct Flags {
    /// Add a folder in which includes are sought
    #[arg(short = 'I', value_name = "FOLDER")]
    include_dirs: Vec<String>,
    /// Define a macro
    #[arg(short = 'D', value_name = "MACRO", value_parser = macro_name)]
    macros: Vec<String>,
    /// Seek no root and no include folders, as the form without a command never does
    #[arg(long)]
    as_given: bool,
    /// Which TableGen to accept [default: that of the LLVM that the input lies in or includes, or 22]
    #[arg(long, value_enum)]
    language: Option<language::Flag>,
    /// Do not warn of template arguments that are never read
    #[arg(long, switch())]
    no_warn_on_unused_template_args: Option<bool>,
    /// When to write in colour [default: on a terminal, unless NO_COLOR is set]
    #[arg(long, value_enum, value_name = "WHEN", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "always")]
    color: Option<Color>,
    /// Set where only an action will run, which needs none of the headers that checks consult.
    #[arg(skip)]
    pub is_for_action: bool,
}

fn macro_name(name: &str) -> Result<String, &'static str> {
    if is_macro_name(name) {
        Ok(name.into())
    } else {
        Err("a macro is a name of letters, digits and `_`, and has no value")
    }
}

/// The file system, and the root as it was read once already.
struct Disk {
    root: String,
    text: Contents,
    headers: Headers,
}

impl Disk {
    fn with_root(file: &str) -> Outcome<Self> {
        let (root, text) = read_input(file)?;
        Ok(Self { root: root.into(), text: text.into(), headers: Headers::default() })
    }
}

impl Files for Disk {
    fn read(&self, path: &str) -> Lookup {
        if path == self.root {
            Lookup::Found(self.text.to_vec())
        } else {
            read_file(path).map_or(Lookup::Missing, Lookup::Found)
        }
    }

    fn share(&self, path: &str) -> Option<Contents> {
        (path == self.root).then(|| self.text.clone())
    }

    fn search(&self, folders: &[String], word: &str) -> Search {
        self.headers.search(Path::new(""), folders, word)
    }

    fn installed_headers(&self) -> Option<String> {
        locate::installed_headers()
    }
}

impl Flags {
    /// Evaluates `file`, which is standard input if it is `-`, through its root if it needs one. The project
    /// lasts as long as the process, since freeing a large target only delays the exit.
    pub fn evaluate(&self, file: &str) -> Outcome<&'static mut Project> {
        let disk = Disk::with_root(file)?;
        Ok(Box::leak(Box::new(self.evaluate_in(self.options(&disk.root), Path::new(""), &disk))))
    }

    /// The same, with no root or folder but those that were given.
    pub fn evaluate_as_given(&self, file: &str) -> Outcome<&'static mut Project> {
        let disk = Disk::with_root(file)?;
        let options = self.with_language(self.options(&disk.root), Path::new(""), &disk);
        Ok(Box::leak(Box::new(progress::evaluate(options, &disk))))
    }

    /// Evaluates files whose relative paths start from `home`.
    pub fn evaluate_in(&self, options: Options, home: &Path, files: &dyn Files) -> Project {
        self.settle(progress::evaluate(self.with_language(options, home, files), files), home, files)
    }

    /// An evaluated project, or if it lacks a root or folders that can be found, one that has them.
    pub fn settle(&self, mut project: Project, home: &Path, files: &dyn Files) -> Project {
        if self.as_given {
            return project;
        }
        let file = project.options().root.clone();
        if let Some((options, line)) = locate::improve(&project, home, files) {
            report::to_stderr(&line);
            drop(project);
            project = progress::evaluate(self.with_language(options, home, files), files);
        }
        if project.options().root == file && file != Options::STANDARD_INPUT {
            project.mark_rootless();
            project.run(files, u64::MAX);
        }
        project
    }

    /// Whether no root and no folders are to be sought.
    pub fn is_as_given(&self) -> bool {
        self.as_given
    }

    /// The options with the language of their tree, unless one was given. Relative paths start from `home`.
    pub fn with_language(&self, mut options: Options, home: &Path, files: &dyn Files) -> Options {
        if self.language.is_none() {
            options.language = language::of_tree(&options, home, files).unwrap_or_default();
        }
        options
    }

    /// The options for evaluating `root`. From here on, output follows `--color`.
    pub fn options(&self, root: &str) -> Options {
        match self.color {
            Some(Color::Always) => ColorChoice::Always.write_global(),
            Some(Color::Never) => ColorChoice::Never.write_global(),
            Some(Color::Auto) | None => {}
        }
        let mut options = Options::new(root);
        (options.include_dirs, options.macros) = (self.include_dirs.clone(), self.macros.clone());
        options.consults_headers = !self.is_for_action;
        options.resolution_depth = RESOLUTION_DEPTH;
        options.warn_unused_arguments = self.no_warn_on_unused_template_args != Some(true);
        options.language = self.language.map(Language::from).unwrap_or_default();
        options
    }
}
