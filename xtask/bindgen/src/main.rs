//! The steps of a build that read a Wasm module. `bind` is what `wasm-bindgen --target web` does, without that
//! program's HTTP server and TLS stack to compile.

mod traps;

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bind", module, folder, name] => bind(module, folder, name),
        ["trap", module] => traps::trap_at_once(module),
        _ => Err("usage: xtask-bindgen bind MODULE FOLDER NAME | trap MODULE".into()),
    }
}

fn bind(module: &str, folder: &str, name: &str) -> Result<(), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(false);
    Ok(bindgen.generate(folder)?)
}
