//! Runs every check, and ends with what passed, what failed and what was skipped.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use crate::module::{self, Build};
use crate::process::{self, run_watching};
use crate::setup::{add_component, find_test_browser, tools};
use crate::{Result, dist, site};

/// How a test that cannot run here begins the line that says why.
const SKIPPED: &str = "SKIPPED:";

const NATIVE_TESTS: &str = "cargo test --workspace --exclude xtask-bindgen";

type Step = fn(&mut Run) -> Result;

const STEPS: &[(&str, Step)] = &[
    ("rustfmt", Run::rustfmt),
    ("clippy", Run::clippy),
    ("rust", Run::rust),
    ("docs", Run::docs),
    ("lint", Run::lint),
    ("unit", Run::unit),
    ("browser", Run::browser),
    ("install", Run::install),
];

struct Run {
    build: Build,
    has_site: bool,
    skipped: BTreeSet<String>,
}

impl Run {
    fn test(&mut self, command: &mut Command) -> Result {
        run_watching(command, |line| self.skipped.extend(line.find(SKIPPED).map(|at| line[at..].into())))
    }

    fn build_site(&mut self) -> Result {
        if !self.has_site {
            site::build(self.build)?;
        }
        self.has_site = true;
        Ok(())
    }

    fn rustfmt(&mut self) -> Result {
        add_component("rustfmt", "fmt")?;
        process::run(&mut tools()?.command("cargo fmt --all --check"))
    }

    fn clippy(&mut self) -> Result {
        add_component("clippy", "clippy")?;
        process::run(&mut tools()?.command("cargo clippy --workspace --all-targets -- -D warnings"))
    }

    fn rust(&mut self) -> Result {
        // Without --nocapture, a passing test's reason for skipping would be swallowed.
        self.test(&mut tools()?.command(&format!("{NATIVE_TESTS} --no-fail-fast -- --nocapture")))
    }

    /// The TableGen in our manual and in the sample sites, and the workflow.
    fn docs(&mut self) -> Result {
        let mut pages = vec![process::root().join("README.md")];
        for folder in
            ["docs/guides", "docs/reference", "docs/internals", "examples/sphinx", "examples/mdbook/src"]
        {
            for entry in std::fs::read_dir(process::root().join(folder))? {
                let is_page = |path: &PathBuf| path.extension().is_some_and(|it| it == "md" || it == "rst");
                pages.extend(Some(entry?.path()).filter(is_page));
            }
        }
        process::run(Command::new(build_command()?).current_dir(process::root()).arg("test").args(pages))?;
        if tools()?.find("actionlint").is_none() {
            self.skipped.insert(format!("{SKIPPED} the workflow's check, since actionlint is not on PATH"));
            return Ok(());
        }
        process::run(&mut tools()?.command("actionlint .github/workflows/pages.yml"))
    }

    /// Prettier, ESLint and `tsc`. The last two need the module's declarations.
    fn lint(&mut self) -> Result {
        module::build(self.build)?;
        process::run(&mut tools()?.command("npm run --silent lint"))
    }

    /// Some of these compare the module with the native program.
    fn unit(&mut self) -> Result {
        module::build(self.build)?;
        build_command()?;
        self.test(&mut tools()?.command("vitest run"))
    }

    fn browser(&mut self) -> Result {
        let chromium = find_test_browser()?;
        self.build_site()?;
        self.test(tools()?.command("playwright test").env("TDLAB_CHROMIUM", chromium))
    }

    /// Installs each package outside the checkout, and uses it.
    fn install(&mut self) -> Result {
        let chromium = find_test_browser()?;
        self.build_site()?;
        dist::pack()?;
        let line = "playwright test --config tests/install/playwright.config.js";
        self.test(tools()?.command(line).env("TDLAB_CHROMIUM", chromium))
    }
}

/// Builds `tdlab` as its own tests do, since `cargo build` would pick other features and compile core again.
fn build_command() -> Result<PathBuf> {
    process::run(&mut tools()?.command(&format!("{NATIVE_TESTS} --quiet --no-run --test command")))?;
    Ok(process::target().join("debug/tdlab"))
}

/// Runs the named steps, or all of them. A failure does not stop those that follow.
pub fn run(build: Build, names: &[&str]) -> Result {
    let known: Vec<&str> = STEPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
        return Err(format!("there is no step `{unknown}`; there are: {}", known.join(" ")).into());
    }
    tools()?;
    let mut run = Run { build, has_site: false, skipped: BTreeSet::new() };
    let mut outcomes = Vec::new();
    for (name, step) in STEPS.iter().filter(|(name, _)| names.is_empty() || names.contains(name)) {
        println!("\n== {name}");
        let start = Instant::now();
        outcomes.push((name, step(&mut run), start.elapsed().as_secs()));
    }

    println!("\n== summary");
    for (name, outcome, seconds) in &outcomes {
        match outcome {
            Ok(()) => println!("{name:8} passed {seconds:4} s"),
            Err(error) => println!("{name:8} FAILED {seconds:4} s  {error}"),
        }
    }
    for line in &run.skipped {
        println!("{line}");
    }
    match outcomes.iter().filter(|(_, outcome, _)| outcome.is_err()).count() {
        0 => Ok(()),
        failed => Err(format!("{failed} of {} steps failed", outcomes.len()).into()),
    }
}
