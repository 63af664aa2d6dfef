//! The questions of the SDNodes view.

use std::collections::BTreeMap;

impl crate::Engine {
    pub(crate) fn apply_sdnode_options(&mut self, _: &BTreeMap<String, String>) {}
}
