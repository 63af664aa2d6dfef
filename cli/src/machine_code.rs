//! `tdlab decode` and `tdlab encode`, which go between words and lines of assembly.

use std::fmt::Write;

use clap::{Args, Subcommand, ValueEnum};
use tdlab_core::encodings::{Choice, Codec, Decoded, Encoded, Encodings, Hook};

use crate::input::read_input;
use crate::report::{Format, printable};
use crate::{Failure, Outcome, output, report, source};

#[derive(Subcommand)]
pub enum Command {
    /// Give the instruction, operands and assembly of words in hex
    Decode {
        /// The target's root file
        file: String,
        /// Words such as 0x00a50533, or the bytes of one such as '33 05 a5 00' [default: each line of standard input]
        words: Vec<String>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Give the bytes of lines of assembly
    Encode {
        /// The target's root file
        file: String,
        /// Instructions such as 'add r1, r2, r3' [default: each line of standard input]
        lines: Vec<String>,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Endian {
    Little,
    Big,
}

#[derive(Args)]
#[group(id = "machine")]
pub struct Flags {
    /// Enable only what this processor has [default: every instruction]
    #[arg(long, alias = "mcpu", value_name = "NAME")]
    cpu: Option<String>,
    /// Turn features on or off, as in +m,-c
    #[arg(long, alias = "mattr", value_name = "LIST", allow_hyphen_values = true)]
    features: Option<String>,
    /// Use the encodings of this hardware mode [default: the one that the features select]
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// Use this variant of the assembly strings, counted from 0
    #[arg(long, value_name = "NUMBER")]
    variant: Option<usize>,
    /// The order of a word's bytes, which the records do not give
    #[arg(long, value_enum, default_value = "little")]
    endian: Endian,
    /// How to print the answers
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    source: source::Flags,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Decode { file, words, flags } => flags.run(&file, words, |codec, word| {
                let decoded = codec.decode(word);
                (describe_word(&decoded), serde_json::json!(decoded))
            }),
            Self::Encode { file, lines, flags } => flags.run(&file, lines, |codec, line| {
                let encoded = codec.encode(line);
                (describe_line(&encoded), serde_json::json!(encoded))
            }),
        }
    }
}

impl Flags {
    /// `answer` gives the lines of text and the JSON for one input.
    fn run(
        self,
        file: &str,
        given: Vec<String>,
        answer: fn(&Codec<'_>, &str) -> (Vec<String>, serde_json::Value),
    ) -> Outcome {
        if file == "-" && given.is_empty() {
            return Err(Failure::Message(
                "standard input is the target, so give the rest as arguments".into(),
            ));
        }
        let project = self.source.evaluate(file)?;
        report::print(project.diagnostics(), project.sources());
        if project.has_errors() {
            return Err(Failure::Reported);
        }
        let backend = project.backend::<Encodings>();
        let backend =
            backend.ok_or_else(|| Failure::Message("this build has no backend for encodings".into()))?;
        let Self { cpu, features, mode, variant, .. } = self;
        let choice = Choice { cpu, features, mode, variant, big_endian: Some(self.endian == Endian::Big) };
        let codec = backend.codec(project.input(), &choice).map_err(|it| Failure::Message(printable(&it)))?;
        let inputs = if given.is_empty() { standard_input()? } else { given };
        let (texts, objects): (Vec<_>, Vec<_>) = inputs.iter().map(|input| answer(&codec, input)).unzip();
        if self.format == Format::Json {
            // Each object has its own `problem`, for a script to weigh.
            return output::print(&format!("{:#}\n", serde_json::Value::from(objects)));
        }
        output::print(&texts.iter().flatten().map(|line| printable(line) + "\n").collect::<String>())?;
        if objects.iter().all(|it| it["problem"].is_null()) { Ok(()) } else { Err(Failure::Reported) }
    }
}

/// Its lines, without those that are blank or only a comment.
fn standard_input() -> Outcome<Vec<String>> {
    let bytes = read_input("-")?.1;
    if bytes.len() > tdlab_core::limits::FILE_SIZE {
        return Err(Failure::Message("standard input is too large".into()));
    }
    let text = String::from_utf8_lossy(&tdlab_core::decode(bytes).0).into_owned();
    let is_wanted =
        |line: &&str| !line.is_empty() && !line.starts_with(['#', ';']) && !line.starts_with("//");
    Ok(text.lines().map(str::trim).filter(is_wanted).map(String::from).collect())
}

/// "decoded by `f`, printed by `g`"
fn describe_hooks(hooks: &[Hook]) -> String {
    hooks.iter().map(Hook::to_string).collect::<Vec<_>>().join(", ")
}

fn describe_bytes(bytes: &[u8]) -> String {
    format!("[{}]", bytes.iter().map(|byte| format!("{byte:#04x}")).collect::<Vec<_>>().join(","))
}

fn describe_word(decoded: &Decoded) -> Vec<String> {
    let Decoded { word, record: Some(record), text: Some(text), .. } = decoded else {
        return vec![format!("{}  error: {}", decoded.word, decoded.problem.as_deref().unwrap_or_default())];
    };
    let mode = decoded.mode.as_ref().map(|mode| format!(" in {mode}")).unwrap_or_default();
    let values = decoded
        .operands
        .iter()
        .filter_map(|it| Some(format!(" {}={}", it.name, it.value.as_ref().or(it.raw.as_ref())?)));
    let mut lines = vec![format!("{word}  {text}  // {record}{mode}{}", values.collect::<String>())];
    for operand in decoded.operands.iter().filter(|it| !it.hooks.is_empty()) {
        let raw = operand.raw.as_ref().map_or("no bits".into(), |raw| format!("raw field {raw}"));
        lines.push(format!("  ${}: {raw}, {}", operand.name, describe_hooks(&operand.hooks)));
    }
    lines.extend(
        (!decoded.hooks.is_empty()).then(|| format!("  the whole is {}", describe_hooks(&decoded.hooks))),
    );
    lines.extend(decoded.is_soft_fail.then(|| "  it differs from the encoding in bits of `SoftFail`".into()));
    if !decoded.alternatives.is_empty() {
        lines.push(format!("  C++ may take it for {}", decoded.alternatives.join(" or ")));
    }
    lines
}

fn describe_line(encoded: &Encoded) -> Vec<String> {
    let text = encoded.text.replace('\t', " ");
    let Encoded { record: Some(record), word: Some(word), .. } = encoded else {
        return vec![format!("{text}  error: {}", encoded.problem.as_deref().unwrap_or_default())];
    };
    let mut first = format!("{text}  // {record}");
    if let Some(mode) = &encoded.mode {
        let _ = write!(first, " in {mode}");
    }
    let bytes = encoded.bytes.as_ref().map(|bytes| format!(" {}", describe_bytes(bytes))).unwrap_or_default();
    let mut lines = vec![format!("{first} {word}{bytes}")];
    for operand in encoded.operands.iter().filter(|it| !it.hooks.is_empty()) {
        let given = operand.value.as_deref().unwrap_or("not written");
        lines.push(format!("  ${}: {given}, {}", operand.name, describe_hooks(&operand.hooks)));
    }
    lines.extend(
        (!encoded.hooks.is_empty()).then(|| format!("  the whole is {}", describe_hooks(&encoded.hooks))),
    );
    if let Some(raw) = &encoded.raw {
        lines.push(format!("  with the numbers as raw fields: {} {}", raw.word, describe_bytes(&raw.bytes)));
    }
    if !encoded.alternatives.is_empty() {
        lines.push(format!("  C++ may take it for {}", encoded.alternatives.join(" or ")));
    }
    lines
}
