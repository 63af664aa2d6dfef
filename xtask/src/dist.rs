//! Lays out what is published: the static site and the npm package, in `dist`.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::process::{root, run};
use crate::setup::tools;

pub fn copy_folder(from: &Path, to: &Path) -> Result {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from).map_err(|error| format!("cannot read {}: {error}", from.display()))? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// From the built site, writes the files that `package.json` lists: `dist/site`, `dist/types` and
/// `dist/command.js`.
pub fn lay_out() -> Result {
    let dist = root().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    copy_folder(&root().join("target/site"), &dist.join("site"))?;
    run(&mut tools()?.command("tsc --project web/src/api/tsconfig.types.json"))?;
    run(&mut tools()?.command("vite build --logLevel warn --config web/src/api/vite.config.ts"))
}

/// Adds the tarball to those.
pub fn pack() -> Result {
    lay_out()?;
    let mut npm = tools()?.command("npm pack --loglevel warn --pack-destination dist");
    run(npm.env("TDLAB_PREPARED", "1"))?;
    eprintln!("The site and the npm package are in {}.", root().join("dist").display());
    Ok(())
}
