//! Installs what a build needs and is missing, and finds what it can do without.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::{env, fs};

use crate::Result;
use crate::process::{SearchPath, output, root, run};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// The user's own `PATH`.
pub fn system() -> SearchPath {
    SearchPath::new([])
}

/// Sets up Node's tools, once, and gives the path on which the tools are found.
pub fn tools() -> Result<&'static SearchPath> {
    static TOOLS: OnceLock<SearchPath> = OnceLock::new();
    static SETTING_UP: Mutex<()> = Mutex::new(());
    let _alone = SETTING_UP.lock();
    if let Some(tools) = TOOLS.get() {
        return Ok(tools);
    }
    check_node()?;
    let folder = install_npm_packages()?;
    Ok(TOOLS.get_or_init(|| SearchPath::new([folder])))
}

fn check_node() -> Result {
    let found = output(&mut system().command("node --version")).unwrap_or_else(|| "none".into());
    if runs_vite(&found) {
        return Ok(());
    }
    Err(format!("Node 20.19, or 22.12 or later, is needed, from https://nodejs.org; found {found}").into())
}

/// `engines` of `package.json` says the same.
fn runs_vite(version: &str) -> bool {
    let numbers: Vec<u32> = version.trim_start_matches('v').split('.').flat_map(str::parse).collect();
    matches!(numbers[..], [20, (19..), ..] | [22, (12..), ..] | [(23..), ..])
}

pub fn add_wasm_target() -> Result {
    let folder = output(system().command("rustc --print target-libdir --target").arg(WASM_TARGET));
    if folder.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    run(system().command("rustup target add").arg(WASM_TARGET))
}

/// Adds `rustfmt` or `clippy` to a toolchain that was installed without it.
pub fn add_component(component: &str, subcommand: &str) -> Result {
    match output(system().command("cargo").args([subcommand, "--version"])) {
        Some(_) => Ok(()),
        None => run(system().command("rustup component add").arg(component)),
    }
}

fn install_npm_packages() -> Result<PathBuf> {
    let (modules, lock) = (root().join("node_modules"), fs::read(root().join("package-lock.json"))?);
    let installed = modules.join(".installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        run(&mut system().command("npm ci --no-audit --no-fund"))?;
        fs::write(installed, lock)?;
    }
    Ok(modules.join(".bin"))
}

/// An installed LLVM that has its `.td` headers.
pub struct Llvm {
    pub version: String,
    pub include_dir: PathBuf,
}

/// The LLVM that `TDLAB_LLVM_CONFIG` names, or else one on `PATH`, 22 for preference.
pub fn find_llvm() -> Option<Llvm> {
    let setting = env::var("TDLAB_LLVM_CONFIG").map(|program| vec![program]);
    let programs = setting.unwrap_or_else(|_| vec!["llvm-config-22".into(), "llvm-config".into()]);
    programs.iter().find_map(|program| {
        let program = system().find(program)?;
        let ask = |flag| output(std::process::Command::new(&program).arg(flag));
        let llvm = Llvm { version: ask("--version")?, include_dir: ask("--includedir")?.into() };
        llvm.include_dir.join("llvm/Target/Target.td").is_file().then_some(llvm)
    })
}

/// The browser for tests. A page costs the headless shell a third of what it costs the whole browser.
pub fn find_test_browser() -> Result<PathBuf> {
    let shell = system().find("chromium-headless-shell").filter(|_| env::var_os("TDLAB_CHROMIUM").is_none());
    shell.map_or_else(find_chromium, Ok)
}

/// The browser that `TDLAB_CHROMIUM` names, or else a Chromium or Chrome on `PATH`.
pub fn find_chromium() -> Result<PathBuf> {
    const NAMES: &[&str] = &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    let found = match env::var("TDLAB_CHROMIUM") {
        Ok(setting) => system().find(&setting).ok_or(format!("TDLAB_CHROMIUM: there is no `{setting}`")),
        Err(_) => NAMES.iter().find_map(|name| system().find(name)).ok_or(
            "no Chromium: install it (`sudo apt install chromium`), or set TDLAB_CHROMIUM to its path".into(),
        ),
    };
    Ok(found?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn vite_has_a_gap_in_its_versions_of_node() {
        let versions = ["none", "v20.18.3", "v20.19.0", "v21.7.3", "v22.11.0", "v22.12.0", "v24.0.0"];
        assert_eq!(versions.map(super::runs_vite), [false, false, true, false, false, true, true]);
    }
}
