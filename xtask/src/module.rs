//! Builds the Wasm module, with its JavaScript and its declarations.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::Result;
use crate::dist::copy_folder;
use crate::process::{output, root, run, target};
use crate::setup::{WASM_TARGET, system, tools};

/// The oldest Binaryen that is known to read what rustc writes.
const WASM_OPT_VERSION: u32 = 121;

/// How the Wasm module is built.
#[derive(Clone, Copy, Debug)]
pub enum Build {
    /// With link-time optimisation and `wasm-opt`.
    Shipped,
    /// In the dev profile, which links in seconds.
    Quick,
}

/// Leaves the module, its JavaScript and its TypeScript declarations in `wasm/pkg`.
pub fn build(build: Build) -> Result {
    let package = root().join("wasm/pkg");
    if let Some(built) = env::var_os("TDLAB_WASM").filter(|folder| !folder.is_empty()) {
        let built = fs::canonicalize(built)?;
        let is_in_place = fs::canonicalize(&package).is_ok_and(|package| package == built);
        return if is_in_place { Ok(()) } else { copy_folder(&built, &package) };
    }
    let (profile, folder) = match build {
        Build::Shipped => ("web", "web"),
        Build::Quick => ("dev", "debug"),
    };
    let cargo = format!("cargo build --locked --lib --package tdlab-wasm --profile {profile} --target");
    run(tools()?.command(&cargo).arg(WASM_TARGET))?;

    // Binding and optimising take long, so they are done only for a module that has changed.
    let module = target().join(WASM_TARGET).join(folder).join("tdlab_wasm.wasm");
    let stamp = format!("{build:?} {:?}", fs::metadata(&module)?.modified()?);
    let stamp_file = package.join(".stamp");
    if fs::read_to_string(&stamp_file).is_ok_and(|found| found == stamp) {
        return Ok(());
    }
    if package.exists() {
        fs::remove_dir_all(&package)?;
    }
    bind(&module, &package, "tdlab")?;
    if let Build::Shipped = build {
        optimise(&package.join("tdlab_bg.wasm"))?;
    }
    Ok(fs::write(stamp_file, stamp)?)
}

/// Runs the wasm-bindgen on `PATH` if it is the version in `Cargo.lock`, and otherwise that version's library.
fn bind(module: &Path, folder: &Path, name: &str) -> Result {
    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let wanted = locked_version(&lock, "wasm-bindgen").ok_or("Cargo.lock has no wasm-bindgen")?;
    let installed = output(&mut system().command("wasm-bindgen --version"));
    if installed.is_some_and(|line| line.split(' ').nth(1) == Some(wanted)) {
        let mut bindgen = system().command("wasm-bindgen --target web --out-name");
        return run(bindgen.arg(name).arg("--out-dir").arg(folder).arg(module));
    }
    run(system().command("cargo run --locked --package xtask-bindgen --").arg(module).arg(folder).arg(name))
}

fn locked_version<'a>(lock: &'a str, name: &str) -> Option<&'a str> {
    let entry = format!("name = \"{name}\"");
    lock.lines().skip_while(|line| *line != entry).nth(1)?.strip_prefix("version = \"")?.strip_suffix('"')
}

fn optimise(module: &Path) -> Result {
    // Inlining a function into its one caller would add its locals to each frame of a recursion.
    let flags = ["-O3", "--one-caller-inline-max-function-size=20"];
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
