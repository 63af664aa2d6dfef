//! Reads a word or a number as people write them.

use tdlab_backend::diagnostic::abridge;

use crate::encodings::limits::LINE_LENGTH;
use crate::encodings::word::Word;

/// A word that is to be decoded.
pub struct Given {
    pub word: Word,
    /// In bits, going by its digits.
    pub width: usize,
    /// Whether it was given byte by byte, so that it has no zeros left out.
    pub is_whole: bool,
}

pub fn expect_short(line: &str) -> Result<(), String> {
    if line.len() > LINE_LENGTH {
        Err(format!("a line may have at most {LINE_LENGTH} bytes"))
    } else {
        Ok(())
    }
}

/// `0x00a50533` or `00a50533`; or bytes in the order of memory, as `[0x33,0x05,0xa5,0x00]` or `33 05 a5 00`.
pub fn word(text: &str, is_big_endian: bool) -> Result<Given, String> {
    expect_short(text)?;
    let pieces = text.split([' ', '\t', ',', '[', ']']).filter(|piece| !piece.is_empty());
    let digits = |piece: &str| {
        let digits = piece.strip_prefix("0x").or(piece.strip_prefix("0X")).unwrap_or(piece).chars();
        let digits: Option<Vec<_>> =
            digits.filter(|&c| c != '_').map(|c| Some(c.to_digit(16)? as u8)).collect();
        digits.filter(|digits| !digits.is_empty())
    };
    let byte = |digits: &[u8]| digits.iter().fold(0, |byte, digit| byte << 4 | digit);
    let pieces: Vec<_> = pieces.map(digits).collect::<Option<_>>().unwrap_or_default();
    let bytes: Vec<_> = match &pieces[..] {
        [word] => word.rchunks(2).map(byte).collect(),
        [_, ..] if pieces.iter().all(|piece| piece.len() <= 2) => {
            let bytes = pieces.iter().map(|piece| byte(piece));
            if is_big_endian { bytes.rev().collect() } else { bytes.collect() }
        }
        _ => {
            return Err(format!(
                "`{}` is neither one word in hex, such as `0x1a2b`, nor its bytes",
                abridge(text)
            ));
        }
    };
    if 8 * bytes.len() > Word::BITS {
        return Err(format!("a word may have at most {} bits", Word::BITS));
    }
    Ok(Given { word: Word::from_bytes(&bytes), width: 8 * bytes.len(), is_whole: pieces.len() > 1 })
}

pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The number with which some text starts, and its length. It may follow `#` or `$`. One too large for any field
/// is given as the largest that there is.
pub fn number(text: &str) -> Option<(i128, usize)> {
    let signed = text.strip_prefix(['#', '$']).unwrap_or(text);
    let unsigned = signed.strip_prefix(['-', '+']).unwrap_or(signed);
    let spelt = &unsigned[..unsigned.find(|c| !is_in_name(c)).unwrap_or(unsigned.len())];
    let (radix, digits) = match spelt.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if spelt.starts_with('0') => (8, spelt),
        _ => (10, spelt),
    };
    if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) {
        return None;
    }
    let size = i128::from_str_radix(digits, radix).unwrap_or(i128::MAX);
    Some((if signed.starts_with('-') { -size } else { size }, text.len() - unsigned.len() + spelt.len()))
}
