//! Reads the encodings of a def, and has each examined on the way.

use tdlab_backend::records::{Def, ValueRef};

use super::Examiner;
use crate::encodings::encoding::{Encoding, Form, Role, by_mode, is_set, soft_bits};
use crate::encodings::flaw::Flaw;
use crate::encodings::layout::Layout;
use crate::encodings::limits::VARIABLE_SIZE;
use crate::encodings::variable::Variable;
use crate::encodings::word::{Pattern, Word};
use crate::target::{Mistake, read};

impl Encoding {
    /// Those of an instruction, or the one that an `AdditionalEncoding` is.
    pub fn read_all<'a>(def: Def<'a>, examiner: &mut Examiner<'a>) -> Vec<Self> {
        let original = def.get("AliasOf").filter(|_| def.is_a("AdditionalEncoding"));
        let Some(instruction) = original.map_or(Some(def), ValueRef::as_def) else { return Vec::new() };
        if is_set(instruction, "isPseudo")
            || instruction.text("Namespace").is_some_and(|it| it == "TargetOpcode")
        {
            return Vec::new();
        }
        let Some(choice) = def.get("EncodingInfos").and_then(ValueRef::as_def) else {
            let role = if original.is_some() { Role::Additional } else { Role::Own };
            return vec![Self::read(def, instruction, role, examiner)];
        };
        let mut encodings = Vec::<Self>::new();
        for (place, (mode, def)) in by_mode(choice).into_iter().enumerate() {
            let role = Role::InMode(mode);
            match encodings.iter_mut().find(|it| it.role == role) {
                Some(first) => examiner.repeated_mode(first, place),
                None => encodings.push(Self::read(def, instruction, role, examiner)),
            }
        }
        if let (Err(error), Some(first)) = (read::by_mode(choice), encodings.first_mut()) {
            first.flaws.push(Flaw::Certain(Mistake::wrong_shape(choice, error)));
        }
        encodings
    }

    fn read<'a>(def: Def<'a>, instruction: Def<'a>, role: Role, examiner: &mut Examiner<'a>) -> Self {
        let mut encoding = Self {
            def: def.id(),
            instruction: instruction.id(),
            role,
            form: Form::Missing,
            namespace: def.get("DecoderNamespace").and_then(|it| it.raw().as_text()),
            width: 0,
            pattern: Pattern::default(),
            is_decoded: !is_set(instruction, "isAsmParserOnly") && !is_set(instruction, "isCodeGenOnly"),
            flaws: Vec::new(),
        };
        if let Some(layout) = Layout::of(def, "Inst") {
            encoding.read_fixed(def, layout.reversed_if(examiner.rules.is_reversed), examiner);
        } else if let Some(inst) = def.get("Inst").and_then(ValueRef::as_dag) {
            encoding.form = Form::Variable;
            match (def.records().size_of(inst.value().raw()) <= VARIABLE_SIZE).then(|| Variable::read(inst)) {
                Some(Ok(variable)) => {
                    (encoding.width, encoding.pattern) = (variable.width, variable.pattern);
                    examiner.variable(&mut encoding, &variable);
                }
                Some(Err(refused)) => examiner.refused_piece(&mut encoding, refused),
                None => examiner.too_large(&mut encoding),
            }
            encoding.is_decoded &= !encoding.pattern.mask.is_zero();
        } else {
            encoding.is_decoded = false;
        }
        if encoding.is_decoded && encoding.width > Word::BITS {
            encoding.is_decoded = false;
            examiner.too_large(&mut encoding);
        }
        encoding
    }

    fn read_fixed<'a>(&mut self, def: Def<'a>, layout: Layout<'a>, examiner: &mut Examiner<'a>) {
        self.form = Form::Fixed;
        match def.int("Size") {
            Ok(size) => self.width = usize::try_from(size).unwrap_or(0).saturating_mul(8),
            // An instruction's unset `Size` is reported with its other fields.
            Err(error) if self.is_decoded && def.get("Size").is_some() && !def.is_a("Instruction") => {
                self.flaws.push(Flaw::Certain(Mistake::wrong_shape(def, error)));
            }
            Err(_) => {}
        }
        self.is_decoded &= self.width > 0 && !layout.is_blank();
        let (pattern, fields) = layout.summary();
        let soft = soft_bits(def);
        self.pattern = pattern.within(Word::low(self.width) & !soft);
        examiner.fixed(self, layout, &fields, soft & !pattern.mask);
    }
}
