//! `cargo xtask`: sets up whatever is missing, then builds, serves, tests or measures tdlab.

mod dist;
mod module;
mod process;
mod setup;
mod site;
mod test;

use std::process::ExitCode;

use module::Build;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const USAGE: &str = "\
usage: cargo xtask COMMAND [--quick]

  serve [--port N]   build the site and serve it on loopback
  build              build the site into target/site
  dist [--no-pack]   write the site and the npm package's tarball into dist
  wasm               build only the Wasm modules, into wasm/pkg
  schema             write the TypeScript types of the protocol, after a change to its Rust types
  test [STEP...]     run every check, or those named: rustfmt clippy rust docs lint unit browser install
  bench [OPTION...]  time the shipped builds against llvm-tblgen-22; `bench --help` lists the options

  --quick            link only the full Wasm module, and do not optimise it: for iterating, not for shipping

docs/internals/development.md lists the settings.";

fn run(mut arguments: Vec<&str>) -> Result {
    let build = if arguments.contains(&"--quick") { Build::Quick } else { Build::Shipped };
    let served = if let Build::Quick = build { build } else { Build::Local };
    arguments.retain(|&argument| argument != "--quick");
    match arguments[..] {
        ["serve"] => site::serve(served, None),
        ["serve", "--port", port] => {
            site::serve(served, Some(port.parse().map_err(|_| format!("`{port}` is not a port"))?))
        }
        ["build"] => site::build(build),
        ["dist"] => site::build(build).and_then(|()| dist::pack()),
        ["dist", "--no-pack"] => site::build(build).and_then(|()| dist::lay_out()),
        ["wasm"] => module::build(build),
        ["schema"] => module::write_schema(),
        ["test", ref steps @ ..] => test::run(build, steps),
        ["bench", ref options @ ..] => bench(options),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("cannot understand `{}`\n\n{USAGE}", arguments.join(" ")).into()),
    }
}

/// The measuring is in JavaScript, which can drive the browser.
fn bench(options: &[&str]) -> Result {
    let tools = setup::tools()?;
    let mut script = tools.command("node xtask/bench/main.js");
    if !options.contains(&"--help") {
        let llvm = setup::find_llvm().ok_or("the benchmark compares with LLVM 22, and none was found")?;
        script.env("TDLAB_CHROMIUM", setup::find_chromium()?).env("TDLAB_LLVM_INCLUDE", llvm.include_dir);
        process::run(&mut tools.command("cargo build --release --package tdlab"))?;
        site::build(Build::Shipped)?;
    }
    process::run(script.args(options))
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(arguments.iter().map(String::as_str).collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
