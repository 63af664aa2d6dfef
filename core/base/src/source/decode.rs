//! Turns a file as an editor saved it into the bytes that are lexed.

use unicode_bom::Bom;

/// How a file was saved, where LLVM would refuse that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8 after a byte-order mark.
    Utf8WithMark,
    /// UTF-16 of either byte order, after its mark.
    Utf16,
}

/// Drops a byte-order mark and converts UTF-16 to UTF-8. Any other file comes back as it is.
/// Spans are offsets into the result.
pub fn decode(bytes: Vec<u8>) -> (Vec<u8>, Option<Encoding>) {
    recode(&bytes).map_or((bytes, None), |(text, encoding)| (text, Some(encoding)))
}

/// The same, for only the files that change.
pub(super) fn recode(bytes: &[u8]) -> Option<(Vec<u8>, Encoding)> {
    let mark = Bom::from(bytes);
    let rest = &bytes[mark.len()..];
    let unit = match mark {
        Bom::Utf8 => return Some((rest.to_vec(), Encoding::Utf8WithMark)),
        Bom::Utf16Le => u16::from_le_bytes,
        Bom::Utf16Be => u16::from_be_bytes,
        _ => return None,
    };
    let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    Some((String::from_utf16_lossy(&units).into_bytes(), Encoding::Utf16))
}
