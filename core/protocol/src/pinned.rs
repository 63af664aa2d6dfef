//! The pinned version that a session holds beside the present one, and how the two differ.

use std::cell::OnceCell;

use tdlab_core::Diagnostic;
use tdlab_core::diff::Diff;

use crate::version::Version;

pub(crate) struct Baseline {
    /// The client's number for it.
    pub key: u32,
    pub version: Version,
    pub is_done: bool,
    /// Kept until either version changes.
    pub compared: OnceCell<Compared>,
}

pub(crate) struct Compared {
    pub diff: Diff,
    pub new_findings: Vec<Diagnostic>,
    pub gone_findings: Vec<Diagnostic>,
}
