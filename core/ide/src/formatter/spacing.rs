//! The space between two words of a line.

use tdlab_syntax::tree::{NodeKind, PieceKind, TokenKind};

use super::words::Word;

/// How many spaces belong between two words. Where LLVM has both styles, a space stays if there is one.
pub(super) fn wanted(left: &Word, right: &Word) -> u32 {
    use NodeKind::*;
    let as_written = right.gap.min(1);
    let (PieceKind::Token(_), PieceKind::Token(right_kind)) = (left.kind, right.kind) else {
        return if left.is_comment() || right.is_comment() { as_written } else { 1 };
    };
    let (before, after) =
        ((left.mark().unwrap_or(0), left.holder), (right.mark().unwrap_or(0), right.holder));
    match (before, after) {
        // `[{` would begin a code block, and `#if...` at the start of a line a directive.
        ((b'[', _), (b'{', _)) | ((b'}', _), (b']', _)) | ((b'#', _), _) | (_, (b'#', _)) => as_written,
        ((b'[', _), _) if right_kind == TokenKind::Code => as_written,
        ((b'{' | b'}', _), (b'}', _)) | ((b',', _), (b']' | b'}' | b')' | b'>', _)) => as_written,
        (_, (b',' | b';', _)) => 0,
        ((b'{' | b',', Some(Bits)), _) | (_, (b'}', Some(Bits))) | ((b',', Some(Ranges | Slice)), _) => {
            as_written
        }
        ((b'(' | b'[' | b'<' | b'.', _) | (b'{', Some(Ranges)), _) => 0,
        (_, (b')' | b']' | b'>' | b'.', _) | (b'}', Some(Ranges))) => 0,
        ((b'=', Some(NamedArgument)), _) | (_, (b'=', Some(NamedArgument))) => as_written,
        ((b':', Some(DagEntry)), _) | (_, (b':', Some(DagEntry))) => 0,
        (_, (b':', Some(Operands))) => as_written,
        ((b'=' | b',' | b':', _), _) => 1,
        (_, (b'<', _) | (b'{', Some(Ranges)) | (b'[', Some(Slice)) | (b'(', Some(Operands))) => 0,
        ((_, Some(Range)), _) | (_, (_, Some(Range))) => as_written,
        // The end of the range `3-7` is the number `-7`.
        _ if right_kind == TokenKind::Number && right.gap == 0 && left.holder != Some(Body) => as_written,
        _ => 1,
    }
}
