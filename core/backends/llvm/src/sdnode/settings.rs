//! What the checks and the generator cannot read from the records.

use tdlab_backend::source::SourceId;
use tdlab_backend::{Input, Setting, SettingKind, Steers, string_table};

pub const NAMESPACE: Setting = Setting {
    name: "sdnode-namespace",
    label: "Namespace",
    help: "The namespace of the target's SDNodes [default: the target's name and ISD]",
    kind: SettingKind::Name,
    steers: Steers::Both,
};

pub const WARN_ON_SKIPPED: Setting = Setting {
    name: "warn-on-skipped-nodes",
    label: "Say which nodes are skipped",
    help: "Whether --gen-sd-node-info says which nodes it skips [default: true]",
    kind: SettingKind::Switch { default: true },
    steers: Steers::Actions,
};

const DUMP: Setting = Setting {
    name: "dag",
    label: "DAG dump",
    help: "Verify the nodes in this output of `llc -debug-only=isel`",
    kind: SettingKind::Document,
    steers: Steers::Checks,
};

const POINTER_WIDTH: Setting = Setting {
    name: "pointer-width",
    label: "Pointer width",
    help: "The width in bits of pointers in built nodes [default: any]",
    kind: SettingKind::Number,
    steers: Steers::Checks,
};

const MODE: Setting = Setting {
    name: "hw-mode",
    label: "Hardware mode",
    help: "The HwMode of built nodes [default: any]",
    kind: SettingKind::Name,
    steers: Steers::Checks,
};

pub const ALL: &[Setting] =
    &[NAMESPACE, WARN_ON_SKIPPED, string_table::LONG_LITERALS, DUMP, POINTER_WIDTH, MODE];

/// The machine that built nodes are judged for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// In bits. Without it, any scalar integer will do.
    pub pointer_width: Option<u32>,
    /// The name of the hardware mode. Without it, any mode will do.
    pub mode: Option<String>,
}

impl Settings {
    pub fn of(Input { settings, .. }: Input<'_>) -> Self {
        Self { pointer_width: settings.number(&POINTER_WIDTH), mode: settings.name(&MODE).map(String::from) }
    }
}

/// The log whose nodes are to be verified, with the revision of its text.
pub fn dump(input: Input<'_>) -> Option<(SourceId, u32)> {
    input.settings.document(&DUMP).map(|source| (source, input.sources.revision(source)))
}
