//! Builds the site around the Wasm module, and serves it.

use crate::Result;
use crate::module::{self, Build};
use crate::process::{root, run};
use crate::setup::{find_llvm, tools};

/// Leaves the site in `target/site`.
pub fn build(build: Build) -> Result {
    module::build(build)?;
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
