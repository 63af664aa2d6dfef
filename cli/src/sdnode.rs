//! The flags that concern SelectionDAG nodes.

use clap::{ArgAction, Args, builder::BoolishValueParser, value_parser};
use tdlab_core::sdnode::Settings;
use tdlab_core::{Project, limits};

use crate::{Failure, Outcome, source};

#[derive(Args)]
struct Namespace {
    /// The namespace of the target's SDNodes [default: the target's name and ISD]
    #[arg(long, value_name = "NAME")]
    sdnode_namespace: Option<String>,
}

#[derive(Args)]
pub struct EmitterFlags {
    #[command(flatten)]
    namespace: Namespace,
    /// Whether --gen-sd-node-info says which nodes it skips
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    #[arg(num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true")]
    warn_on_skipped_nodes: bool,
}

#[derive(Args)]
pub struct CheckFlags {
    #[command(flatten)]
    namespace: Namespace,
    /// Verify the nodes in this output of `llc -debug-only=isel`
    #[arg(long, value_name = "FILE")]
    dag: Option<String>,
    /// The width of pointers in built nodes [default: any]
    #[arg(long, value_name = "BITS", value_parser = value_parser!(u32).range(1..))]
    pointer_width: Option<u32>,
    /// The HwMode of built nodes [default: any]
    #[arg(long, value_name = "NAME")]
    hw_mode: Option<String>,
}

impl Namespace {
    fn configure(&self, project: &mut Project, mut settings: Settings) {
        settings.namespace.clone_from(&self.sdnode_namespace);
        // Asking for the nodes reads them, which most actions can do without.
        if settings != Settings::default() {
            let (nodes, input) = project.sdnodes();
            nodes.configure(settings, input);
        }
    }
}

impl EmitterFlags {
    pub fn apply(&self, project: &mut Project) -> Outcome {
        let mut settings = Settings::default();
        settings.skip_silently = !self.warn_on_skipped_nodes;
        self.namespace.configure(project, settings);
        Ok(())
    }
}

impl CheckFlags {
    pub fn apply(&self, project: &mut Project) -> Outcome {
        let mut settings = Settings::default();
        (settings.pointer_width, settings.mode) = (self.pointer_width, self.hw_mode.clone());
        if let Some(path) = &self.dag {
            let unread = |reason: String| Failure::Message(format!("cannot read `{path}`: {reason}"));
            let text = source::read_file(path).map_err(|error| unread(error.to_string()))?;
            if text.len() > limits::FILE_SIZE {
                return Err(unread("it is too large; keep only the function in question".into()));
            }
            settings.dump = Some(project.attach(path, text));
        }
        self.namespace.configure(project, settings);
        Ok(())
    }
}
