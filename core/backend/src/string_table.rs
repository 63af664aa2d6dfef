//! Writes an `llvm::StringTable`, as several of LLVM's generators do.

use std::fmt::Write;

use crate::{Setting, SettingKind, Settings, Steers};

/// One backend lists it, and all that write tables follow it.
pub const LONG_LITERALS: Setting = Setting {
    name: "long-string-literals",
    label: "Long string literals",
    help: "Whether a table of over 64 KiB may be one literal, which MSVC miscompiles [default: true]",
    kind: SettingKind::Switch { default: true },
    steers: Steers::Actions,
};

const LONGEST_SAFE_LITERAL: usize = 64 << 10;

/// The definition of the table `name`. Each string in `text` ends with a zero, and the first is empty.
pub fn definition(name: &str, text: &str, settings: &Settings) -> String {
    let is_literal = text.len() <= LONGEST_SAFE_LITERAL || settings.is_on(&LONG_LITERALS);
    let mut out = String::from("\n#ifdef __GNUC__\n#pragma GCC diagnostic push\n");
    out += "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#endif\n";
    out.extend(["static constexpr char ", name, "Storage[] =", if is_literal { "\n" } else { "{\n" }]);
    for string in text.split_terminator('\0') {
        if is_literal {
            out += "  \"";
            string.bytes().for_each(|byte| push_escaped(&mut out, byte));
            out += "\\0\"\n";
        } else {
            out += "  ";
            for byte in string.bytes() {
                out += "'";
                push_escaped(&mut out, byte);
                out += "', ";
            }
            out += "'\\0',\n";
        }
    }
    out += if is_literal { "  ;" } else { "};" };
    out += "\n#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif\n\n";
    out.extend(["static constexpr llvm::StringTable\n", name, " = ", name, "Storage;\n"]);
    out
}

/// Appends a byte as LLVM writes it in a C literal.
pub fn push_escaped(out: &mut String, byte: u8) {
    match byte {
        b'\t' | b'\n' | b'"' | b'\\' => out.extend(byte.escape_ascii().map(char::from)),
        b' '..=b'~' => out.push(byte.into()),
        _ => _ = write!(out, "\\{byte:03o}"),
    }
}
