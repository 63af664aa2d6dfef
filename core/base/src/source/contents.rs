//! The bytes of a file, held by all that read them.

use std::ops::Deref;
use std::sync::Arc;

/// Bytes that are cheap to clone. Unlike an `Arc<[u8]>`, it takes a vector over without a copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents(Arc<Vec<u8>>);

impl Deref for Contents {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Vec<u8>> for Contents {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl From<&[u8]> for Contents {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}
