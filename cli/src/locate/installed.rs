//! The headers of an LLVM that is installed on this machine.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The versions whose `llvm-config-N` is tried if there is neither LLVM 22 nor a plain `llvm-config`.
const OTHER_VERSIONS: std::ops::RangeInclusive<u32> = 14..=30;

/// The include folder of the first LLVM that has one of the files.
pub fn folder_with(names: &[String]) -> Option<PathBuf> {
    let names: Vec<_> = names.iter().filter(|name| name.contains('/') && !name.starts_with('/')).collect();
    if names.is_empty() {
        return None;
    }
    let mut folders = programs().into_iter().filter_map(|program| {
        let output = Command::new(program).arg("--includedir").stdin(Stdio::null()).output().ok()?;
        let folder = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
        Some(PathBuf::from(folder.trim_end()))
    });
    folders.find(|folder| folder.is_absolute() && names.iter().any(|name| folder.join(name).is_file()))
}

fn programs() -> Vec<OsString> {
    if let Some(chosen) = std::env::var_os("TDLAB_LLVM_CONFIG") {
        return Vec::from_iter((!chosen.is_empty()).then_some(chosen));
    }
    let others = OTHER_VERSIONS.rev().map(|version| format!("llvm-config-{version}").into());
    ["llvm-config-22".into(), "llvm-config".into()].into_iter().chain(others).collect()
}
