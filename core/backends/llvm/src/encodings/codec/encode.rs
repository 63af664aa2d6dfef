//! Finds the instruction or the alias that a line of assembly is.

use serde::Serialize;
use tdlab_backend::diagnostic::cut;
use tdlab_backend::order::sort_by_key;
use tdlab_backend::records::Def;
use ts_rs::TS;

use super::blanks::own_blanks;
use super::index::Mnemonics;
use super::matching::{Matcher, Mismatch};
use super::operands::{Fields, Hook};
use super::{Codec, MachineWord, OperandValue, input, quoted};
use crate::encodings::encoding::{Encoding, Role, is_set};
use crate::target::{Alias, Model, Syntax};

/// What a line of assembly comes to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Encoded {
    pub text: String,
    /// The instruction; none if there is a problem.
    pub record: Option<String>,
    /// Whether the line is an `InstAlias` of it.
    pub is_alias: bool,
    /// The hardware mode, if the encoding is that of one.
    pub mode: Option<String>,
    /// In hex, with `?` for each digit that C++ decides.
    pub word: Option<String>,
    /// In the order of memory; none if C++ decides any.
    pub bytes: Option<Vec<u8>>,
    /// Where C++ decides: this instruction's word with each number, as written, for its raw field, if all fit.
    pub raw: Option<MachineWord>,
    pub operands: Vec<OperandValue>,
    /// The functions that may change any of its bits.
    pub hooks: Vec<Hook>,
    /// The other instructions that it fits.
    pub alternatives: Vec<String>,
    pub problem: Option<String>,
}

/// Why a line is not one instruction. A greater one is nearer to being it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Stranger,
    /// The mnemonic and this many bytes match.
    Partly(usize),
    /// An operand does not fit.
    Shape,
    Disabled,
}

type Attempt = Result<Encoded, (Nearness, String)>;

impl<'a> Codec<'a> {
    /// Reads one instruction, or an alias of one.
    pub fn encode(&self, line: &str) -> Encoded {
        let line = line.trim();
        let outcome = input::expect_short(line).and_then(|()| self.best(self.without_comment(line)));
        Encoded {
            text: line.into(),
            ..outcome.unwrap_or_else(|it| Encoded { problem: Some(it), ..Encoded::default() })
        }
    }

    fn without_comment<'l>(&self, line: &'l str) -> &'l str {
        // Without a space after it, `#` starts a number.
        let starts = ["//", "# ", &self.dialects.parsed[0].comment].into_iter().filter(|it| !it.is_empty());
        line[..starts.filter_map(|start| line.find(start)).min().unwrap_or(line.len())].trim_end()
    }

    fn best(&self, line: &str) -> Result<Encoded, String> {
        let mut attempts = Vec::new();
        let (mnemonic, operands) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
        self.attempt_all(line, &mut attempts);
        for &def in self.mnemonics().aliases_of(mnemonic) {
            if let Some(to) = def.text("ToMnemonic").filter(|_| self.unmet(def).is_empty()) {
                self.attempt_all(&format!("{to}{operands}"), &mut attempts);
            }
        }
        if let Some(best) = self.choose(attempts.iter().flatten().collect()) {
            return Ok(best);
        }
        match attempts.into_iter().rev().filter_map(Result::err).max_by(|left, right| left.0.cmp(&right.0)) {
            None | Some((Nearness::Stranger, _)) => {
                let near = self.mnemonics().closest(mnemonic);
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                Err(format!("no instruction or alias is written `{}`{hint}", cut(mnemonic, 40)))
            }
            Some((_, problem)) => Err(problem),
        }
    }

    /// The likeliest of the readings that fit. Between equally likely ones the assembler's C++ chooses, so the
    /// digits in which their words differ are not known.
    fn choose(&self, mut fitting: Vec<&Encoded>) -> Option<Encoded> {
        let doubt = |it: &Encoded| {
            let record = it.record.as_ref().and_then(|name| self.input.records.def(name));
            let unwritten = it.operands.iter().filter(|it| it.raw.is_none() && !it.hooks.is_empty());
            (record.is_some_and(|it| self.is_unlikely(it)), unwritten.count())
        };
        sort_by_key(&mut fitting, |it| (doubt(it), it.is_alias, it.bytes.is_none()));
        let (&first, others) = fitting.split_first()?;
        let mut best = first.clone();
        for other in others {
            let name = other
                .record
                .clone()
                .filter(|it| other.record != best.record && !best.alternatives.contains(it));
            best.alternatives.extend(name);
            if let Some((word, rival)) = best.word.as_mut().zip(other.word.as_ref())
                && word != rival
                && doubt(other) == doubt(first)
            {
                best.raw =
                    best.bytes.take().map(|bytes| MachineWord { word: word.clone(), bytes }).or(best.raw);
                let is_agreed = |at: usize| {
                    at < 2 || word.len() == rival.len() && word.get(at..=at) == rival.get(at..=at)
                };
                *word =
                    word.char_indices().map(|(at, digit)| if is_agreed(at) { digit } else { '?' }).collect();
            }
        }
        Some(best)
    }

    fn mnemonics(&self) -> &Mnemonics<'a> {
        self.mnemonics.get_or_init(|| self.read_mnemonics())
    }

    fn read_mnemonics(&self) -> Mnemonics<'a> {
        let (records, encodings) = (self.input.records, &self.backend.encodings);
        let own = encodings.chunk_by(|left, right| left.instruction == right.instruction);
        let own =
            own.filter(|it| it[0].role != Role::Additional).map(|it| (records.def_at(it[0].instruction), it));
        let alias_defs = || self.backend.aliases.with_defs().map(|(def, ())| records.def_at(def));
        let aliases = alias_defs().filter_map(|def| {
            Some((def, encodings.of(def.get("ResultInst")?.as_dag()?.operator().value.as_def()?.id())))
        });
        Mnemonics::new(own.chain(aliases).collect(), alias_defs())
    }

    fn attempt_all(&self, line: &str, attempts: &mut Vec<Attempt>) {
        for (def, encodings) in self.mnemonics().starting(line) {
            let Some(whole) = def.text("AsmString") else { continue };
            if is_set(def, "isCodeGenOnly") {
                continue;
            }
            let usable =
                |it: &&Encoding| it.is_fixed_width() && it.role != Role::Additional && self.is_in_mode(it);
            let encoding = encodings.iter().filter(usable).min_by_key(|it| it.role != Role::InMode(None));
            let Some(fields) = encoding.and_then(|encoding| self.fields(encoding)) else { continue };
            let parsed = self.dialects.parsed.iter().filter(|it| it.takes(def)).map(|it| it.variant);
            for variant in self.variant.map_or_else(|| parsed.collect(), |chosen| vec![chosen]) {
                attempts.push(self.attempt(line, def, &fields, &Syntax::new(&whole, variant)));
            }
        }
    }

    /// Holds a line against the string of `def`, which is the instruction or an alias of it.
    pub(super) fn attempt_one(
        &self,
        line: &str,
        fields: &Fields<'a>,
        syntax: &Syntax<'_>,
    ) -> Result<Encoded, String> {
        self.attempt(line, fields.instruction.def, fields, syntax).map_err(|it| it.1)
    }

    fn attempt(&self, line: &str, def: Def<'a>, fields: &Fields<'a>, syntax: &Syntax<'_>) -> Attempt {
        let (instruction, stranger) = (fields.instruction.def, || (Nearness::Stranger, String::new()));
        let (blanks, mut taken) = if def == instruction {
            (own_blanks(fields), Vec::new())
        } else {
            self.alias_blanks(
                &Alias::read(def, self.input.shared::<Model>()).map_err(|_| stranger())?,
                fields,
            )
        };
        let form = || format!("`{}`", syntax.text.split_whitespace().collect::<Vec<_>>().join(" "));
        let pieces = syntax.pieces().map_err(|_| stranger())?;
        taken.extend(Matcher::run(self, line, &pieces, &blanks).map_err(|Mismatch { at, problem }| {
            match problem {
                Some(problem) => (Nearness::Partly(at), format!("in {}, {problem}", form())),
                None => stranger(),
            }
        })?);
        let encoded =
            self.assemble(fields, &taken).map_err(|it| (Nearness::Shape, format!("in {}, {it}", form())))?;
        match self.unmet(def) {
            unmet if unmet.is_empty() => Ok(Encoded { is_alias: def != instruction, ..encoded }),
            unmet => Err((
                Nearness::Disabled,
                format!("it would be `{}`, which needs {}", instruction.name(), quoted(unmet)),
            )),
        }
    }
}
