//! Turns a file as an editor saved it into the bytes that are lexed.

/// How a file was saved, where LLVM would refuse that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8 after a byte-order mark.
    Utf8WithMark,
    /// UTF-16 of either byte order, with or without a mark.
    Utf16,
}

/// Drops a byte-order mark and converts UTF-16 to UTF-8. Any other file comes back as it is.
/// Spans are offsets into the result.
pub fn decode(bytes: Vec<u8>) -> (Vec<u8>, Option<Encoding>) {
    let (rest, is_big_endian) = match &bytes[..] {
        [0xEF, 0xBB, 0xBF, rest @ ..] => return (rest.to_vec(), Some(Encoding::Utf8WithMark)),
        [0xFF, 0xFE, rest @ ..] => (rest, false),
        [0xFE, 0xFF, rest @ ..] => (rest, true),
        // TableGen begins with ASCII, which UTF-16 pads with zeros.
        [1..=127, 0, 1..=127, 0, ..] => (&bytes[..], false),
        [0, 1..=127, 0, 1..=127, ..] => (&bytes[..], true),
        _ => return (bytes, None),
    };
    let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
    (String::from_utf16_lossy(&units).into_bytes(), Some(Encoding::Utf16))
}
