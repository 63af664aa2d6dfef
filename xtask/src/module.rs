//! Builds the two Wasm modules, with their JavaScript and their declarations.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs, thread};

use crate::Result;
use crate::dist::copy_folder;
use crate::process::{output, root, run, target};
use crate::setup::{WASM_TARGET, add_wasm_target, system, tools};

/// The oldest Binaryen that is known to read what rustc writes.
const WASM_OPT_VERSION: u32 = 121;

/// How the Wasm module is built.
#[derive(Clone, Copy, Debug)]
pub enum Build {
    /// With link-time optimisation and `wasm-opt`.
    Shipped,
    /// With link-time optimisation, and without the work that only shortens a download.
    Local,
    /// In the dev profile, which links in seconds.
    Quick,
}

/// One of the two builds of the module.
#[derive(Clone, Copy)]
struct Variant {
    package: &'static str,
    folder: &'static str,
}

const FULL: Variant = Variant { package: "tdlab-wasm", folder: "wasm/pkg" };
const SMALL: Variant = Variant { package: "tdlab-wasm-small", folder: "wasm/pkg/small" };
/// What wasm-bindgen writes.
const FILES: [&str; 4] = ["tdlab.js", "tdlab.d.ts", "tdlab_bg.wasm", "tdlab_bg.wasm.d.ts"];
/// Holds the build and the time of the module that a folder was made from.
const STAMP: &str = ".stamp";

/// Leaves the full module, its JavaScript and its declarations in `wasm/pkg`, and the small one in
/// `wasm/pkg/small`. Any but the shipped build has the full one in both.
pub fn build(build: Build) -> Result {
    if let Some(built) = env::var_os("TDLAB_WASM").filter(|folder| !folder.is_empty()) {
        return take(&fs::canonicalize(built)?);
    }
    add_wasm_target()?;
    // A link and wasm-opt each keep only one core busy, so all else runs beside them.
    let binder = OnceLock::new();
    let binder = || binder.get_or_init(|| Binder::prepare().map_err(|error| error.to_string())).clone();
    thread::scope(|scope| {
        let packages = scope.spawn(|| tools().map(drop));
        scope.spawn(binder);
        let module = FULL.compile(build)?;
        let full = scope.spawn(move || FULL.finish(&module, build, binder()?));
        if let Build::Shipped = build {
            SMALL.finish(&SMALL.compile(build)?, build, binder()?)?;
        }
        [packages, full].into_iter().try_for_each(|work| work.join().map_err(|_| "a thread panicked")?)
    })?;
    match build {
        Build::Shipped => Ok(()),
        Build::Local | Build::Quick => use_full_for_small(),
    }
}

/// Copies a package that was built elsewhere.
fn take(built: &Path) -> Result {
    let package = root().join(FULL.folder);
    if fs::canonicalize(&package).is_ok_and(|package| package == built) {
        return Ok(());
    }
    if package.exists() {
        fs::remove_dir_all(&package)?;
    }
    copy_folder(built, &package)?;
    if built.join("small").is_dir() { Ok(()) } else { use_full_for_small() }
}

fn use_full_for_small() -> Result {
    let (full, small) = (root().join(FULL.folder), root().join(SMALL.folder));
    if small.exists() {
        fs::remove_dir_all(&small)?;
    }
    fs::create_dir(&small)?;
    for file in FILES {
        fs::copy(full.join(file), small.join(file))?;
    }
    Ok(())
}

impl Variant {
    fn compile(self, build: Build) -> Result<PathBuf> {
        let (profile, folder) = match build {
            Build::Shipped | Build::Local => ("wasm", "wasm"),
            Build::Quick => ("dev", "debug"),
        };
        let cargo = format!("cargo build --locked --package {} --profile {profile}", self.package);
        run(system().command(&cargo).args(["--target", WASM_TARGET]))?;
        Ok(target().join(WASM_TARGET).join(folder).join(self.package.replace('-', "_") + ".wasm"))
    }

    /// Binding and optimising take long, so they are done only for a module that has changed.
    fn finish(self, module: &Path, build: Build, binder: Binder) -> Result {
        let folder = root().join(self.folder);
        let stamp = format!("{build:?} {:?}", fs::metadata(module)?.modified()?);
        if fs::read_to_string(folder.join(STAMP)).is_ok_and(|found| found == stamp) {
            return Ok(());
        }
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(STAMP), "")?;
        binder.bind(module, &folder)?;
        if let Build::Shipped = build {
            optimise(&folder.join("tdlab_bg.wasm"))?;
        }
        Ok(fs::write(folder.join(STAMP), stamp)?)
    }
}

/// The wasm-bindgen on `PATH` if it is the version in `Cargo.lock`, and otherwise that version's library.
#[derive(Clone, Copy)]
enum Binder {
    Installed,
    Compiled,
}

impl Binder {
    fn prepare() -> Result<Self> {
        let lock = fs::read_to_string(root().join("Cargo.lock"))?;
        let wanted = locked_version(&lock, "wasm-bindgen").ok_or("Cargo.lock has no wasm-bindgen")?;
        let installed = output(&mut system().command("wasm-bindgen --version"));
        if installed.is_some_and(|line| line.split(' ').nth(1) == Some(wanted)) {
            return Ok(Self::Installed);
        }
        run(&mut system().command("cargo build --locked --package xtask-bindgen"))?;
        Ok(Self::Compiled)
    }

    fn bind(self, module: &Path, folder: &Path) -> Result {
        match self {
            Self::Installed => {
                let mut bindgen = system().command("wasm-bindgen --target web --out-name tdlab --out-dir");
                run(bindgen.arg(folder).arg(module))
            }
            Self::Compiled => run(own_tool().arg("bind").arg(module).arg(folder).arg("tdlab")),
        }
    }
}

fn own_tool() -> Command {
    system().command("cargo run --quiet --locked --package xtask-bindgen --")
}

/// Writes the files that are generated from the protocol's Rust types.
pub fn write_schema() -> Result {
    let mut test = system().command("cargo test --quiet --package tdlab-protocol --test schema");
    run(test.env("TDLAB_WRITE_SCHEMA", "1"))
}

fn locked_version<'a>(lock: &'a str, name: &str) -> Option<&'a str> {
    let entry = format!("name = \"{name}\"");
    lock.lines().skip_while(|line| *line != entry).nth(1)?.strip_prefix("version = \"")?.strip_suffix('"')
}

fn optimise(module: &Path) -> Result {
    run(own_tool().arg("trap").arg(module))?;
    // Inlining a function into its one caller would add its locals to each frame of a recursion.
    // Sorted by name, the instances of a generic function stand near enough for gzip to see that they are alike.
    let flags = ["-O3", "--one-caller-inline-max-function-size=20", "--reorder-functions-by-name"];
    run(wasm_opt()?.args(flags).arg(module).arg("-o").arg(module))
}

/// A native wasm-opt on `PATH` is faster than the one in `package-lock.json`.
fn wasm_opt() -> Result<Command> {
    let installed = output(&mut system().command("wasm-opt --version"));
    let version = installed.and_then(|line| line.split(' ').nth(2)?.parse::<u32>().ok());
    Ok(if version >= Some(WASM_OPT_VERSION) {
        system().command("wasm-opt")
    } else {
        tools()?.command("wasm-opt")
    })
}

#[cfg(test)]
mod tests {
    use super::locked_version;

    #[test]
    fn the_locked_version_is_that_of_the_exact_name() {
        let lock =
            "name = \"tool-macro\"\r\nversion = \"2.0.0\"\r\n\r\nname = \"tool\"\r\nversion = \"1.4.2\"\r\n";
        assert_eq!(locked_version(lock, "tool"), Some("1.4.2"));
        assert_eq!(locked_version(lock, "other"), None);
    }
}
