//! Holds the generated files equal to what the Rust types give. `cargo xtask schema` writes them anew.

use std::path::Path;
use std::{env, fs};

use serde_json::{Map, json};
use tdlab_core::BACKENDS;

fn hold(name: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(name);
    let stored = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    if stored != generated {
        assert!(env::var_os("TDLAB_WRITE_SCHEMA").is_some(), "{name} is stale: run `cargo xtask schema`");
        fs::write(path, generated).unwrap();
    }
}

#[test]
fn the_typescript_types_are_current() {
    hold("schema.d.ts", &tdlab_protocol::typescript::schema());
}

/// The page reads it without waiting for the module that has the backends.
#[test]
fn what_the_backends_say_of_themselves_is_current() {
    let settings: Map<_, _> = BACKENDS.iter().map(|it| (it.name.into(), json!(it.settings))).collect();
    let cues: Vec<_> = BACKENDS.iter().flat_map(|backend| backend.cues).collect();
    hold("backends.json", &format!("{:#}\n", json!({ "cues": cues, "settings": settings })));
}
