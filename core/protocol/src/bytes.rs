//! Bytes that need not be text.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A file as it is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(transparent)]
#[ts(type = "Uint8Array")]
pub struct Bytes(#[serde(with = "serde_bytes")] pub Vec<u8>);
