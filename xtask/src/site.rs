//! Builds the Wasm module and the site around it, and serves them.

use std::{env, fs};

use crate::Result;
use crate::dist::copy_folder;
use crate::process::{root, run, target};
use crate::setup::{WASM_TARGET, find_llvm, tools};

/// How the Wasm module is built.
#[derive(Clone, Copy, Debug)]
pub enum Build {
    /// With link-time optimisation and `wasm-opt`.
    Shipped,
    /// In the dev profile, which links in seconds.
    Quick,
}

/// Leaves the module, its JavaScript and its TypeScript declarations in `wasm/pkg`.
pub fn build_wasm(build: Build) -> Result {
    if let Some(built) = env::var_os("TDLAB_WASM").filter(|folder| !folder.is_empty()) {
        let (built, pkg) = (fs::canonicalize(built)?, root().join("wasm/pkg"));
        return if fs::canonicalize(&pkg).is_ok_and(|pkg| pkg == built) {
            Ok(())
        } else {
            copy_folder(&built, &pkg)
        };
    }
    let tools = tools()?;
    let (profile, folder) = match build {
        Build::Shipped => ("web", "web"),
        Build::Quick => ("dev", "debug"),
    };
    let cargo = format!("cargo build --lib --package tdlab-wasm --profile {profile} --target {WASM_TARGET}");
    run(&mut tools.command(&cargo))?;

    // wasm-pack would run wasm-bindgen and wasm-opt again even if the module has not changed.
    let module = target().join(WASM_TARGET).join(folder).join("tdlab_wasm.wasm");
    let inputs = [module, root().join("wasm/Cargo.toml"), root().join("package-lock.json")];
    let times = inputs.iter().map(|input| fs::metadata(input)?.modified());
    let stamp = times.collect::<std::io::Result<Vec<_>>>().ok().map(|times| format!("{build:?} {times:?}"));
    let stamp_file = root().join("wasm/pkg/.stamp");
    if stamp.is_some() && stamp == fs::read_to_string(&stamp_file).ok() {
        return Ok(());
    }
    if stamp_file.exists() {
        fs::remove_file(&stamp_file)?;
    }
    let pack = "wasm-pack --quiet build wasm --mode no-install --target web --out-name tdlab --no-pack";
    let mode = match build {
        Build::Shipped => format!("--profile {profile}"),
        Build::Quick => "--dev".into(),
    };
    run(&mut tools.command(&format!("{pack} {mode}")))?;
    Ok(fs::write(stamp_file, stamp.unwrap_or_default())?)
}

/// Leaves the site in `target/site`.
pub fn build(build: Build) -> Result {
    build_wasm(build)?;
    let llvm = find_llvm();
    match &llvm {
        Some(llvm) => eprintln!("Packing the .td headers of LLVM {}.", llvm.version),
        None => eprintln!("No LLVM was found, so `include \"llvm/...\"` will not work on this site."),
    }
    for config in ["vite.config.ts", "web/src/embed/vite.config.ts"] {
        let mut vite = tools()?.command("vite build --logLevel warn --config");
        if let Some(llvm) = &llvm {
            vite.env("TDLAB_LLVM_INCLUDE", &llvm.include_dir).env("TDLAB_LLVM_VERSION", &llvm.version);
        }
        run(vite.arg(config))?;
    }
    eprintln!("The site is in {}.", root().join("target/site").display());
    Ok(())
}

/// Serves on loopback until interrupted. Without a port, takes the first free one from 4173.
pub fn serve(kind: Build, port: Option<u16>) -> Result {
    build(kind)?;
    let port = port.map(|port| format!(" --strictPort --port {port}")).unwrap_or_default();
    run(&mut tools()?.command(&format!("vite preview{port}")))
}
