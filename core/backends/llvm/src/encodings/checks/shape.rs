//! Whether `Inst` is there, and agrees with `Size`, `SoftFail` and the other instructions.

use tdlab_backend::diagnostic::count;
use tdlab_backend::point::Step;
use tdlab_backend::records::{Def, Records};

use super::{Examiner, Flaw};
use crate::encodings::encoding::{Encoding, Form, Role};
use crate::encodings::layout::{Bit, Layout, Taken};
use crate::encodings::limits::VARIABLE_SIZE;
use crate::encodings::variable::Refused;
use crate::encodings::word::{Word, bits_of};
use crate::target::{Mistake, Spot};

/// The most instructions without an encoding that are reported.
const MOST_ODD: usize = 20;

/// The instructions that are not encoded as most are. If most have no encoding, the target has no emitter yet.
pub fn odd_ones(encodings: &[Encoding], records: &Records) -> Vec<Mistake> {
    let emitted = || encodings.iter().filter(|it| it.is_emitted());
    let share = |form| emitted().filter(|it| it.form == form).count();
    let usual = if share(Form::Variable) > share(Form::Fixed) { Form::Variable } else { Form::Fixed };
    let Some(model) = emitted().find(|it| it.form == usual).filter(|_| share(usual) > share(Form::Missing))
    else {
        return Vec::new();
    };
    let odd = emitted().filter(|it| it.form != usual).take(MOST_ODD).map(|encoding| {
        let (def, title, wanted) =
            (records.def_at(encoding.def), encoding.title(records), model.field_type());
        let mistake = match def.get("Inst") {
            Some(_) => {
                let message = format!("{title} should have a `{wanted}` with a value, as the others have");
                Mistake::error("encoding-missing", def, Spot::field(def, "Inst"), message)
            }
            None => {
                let message = format!("{title} has no field `Inst`, so it cannot be encoded");
                Mistake::error("encoding-missing", def, Spot::def(def), message)
            }
        };
        mistake.with_help(format!("give it a `{wanted}`; or, if it is never emitted, `let isPseudo = true`"))
    });
    odd.collect()
}

/// The bits past `width` that are neither 0 nor `?`.
fn beyond(layout: Layout<'_>, width: usize) -> Word {
    let is_idle = |bit| matches!(layout.get(bit), Bit::Fixed(false) | Bit::Unset);
    let used = (width..layout.width()).filter(|&bit| !is_idle(bit));
    Word::of(used.map(|bit| layout.renumbered(bit).min(Word::BITS - 1)))
}

impl<'a> Examiner<'a> {
    /// `soft_and_open` are the bits of `SoftFail` that `Inst` does not fix.
    pub fn fixed(
        &mut self,
        encoding: &mut Encoding,
        layout: Layout<'a>,
        taken: &[Taken],
        soft_and_open: Word,
    ) {
        let def = self.records.def_at(encoding.def);
        if encoding.is_decoded {
            let misfit = self.rules.is_strict.then(|| self.size(encoding, layout)).flatten();
            // With the wrong size it would be in the wrong table, and might conflict there.
            encoding.is_decoded = misfit.is_none();
            let mistake = misfit.or_else(|| self.soft_fail(encoding, def, layout, soft_and_open));
            encoding.flaws.extend(mistake.map(Flaw::Certain));
        }
        let read = [
            ("DecoderNamespace", encoding.is_decoded),
            ("DecoderMethod", encoding.is_decoded),
            ("PostEncoderMethod", encoding.role == Role::Own),
        ];
        let unset = read
            .into_iter()
            .find(|&(field, is_read)| is_read && def.get(field).is_some_and(|it| it.is_unset()));
        if let Some(error) = unset.and_then(|(field, _)| def.string(field).err()) {
            encoding.flaws.push(Flaw::Certain(Mistake::wrong_shape(def, error)));
        }
        self.operands(encoding, taken);
    }

    fn size(&self, encoding: &Encoding, layout: Layout<'_>) -> Option<Mistake> {
        let (def, width) = (self.records.def_at(encoding.def), encoding.width);
        let beyond = beyond(layout, width);
        let problem = match layout.width() {
            bits if bits < width => format!("its `Inst` has only {}", count(bits, "bit")),
            _ if !beyond.is_zero() => format!("it uses `{}`", bits_of("Inst", beyond)),
            _ => return None,
        };
        let (title, size) = (encoding.title(self.records), count(width / 8, "byte"));
        let message = format!("the `Size` of {title} is {size}, or {width} bits, but {problem}");
        let mut mistake = Mistake::error("encoding-size", def, Spot::field(def, "Size"), message);
        if layout.width().is_multiple_of(8) {
            mistake = mistake.with_fix(Spot::field(def, "Size"), (layout.width() / 8).to_string());
        }
        Some(mistake.with_note(Spot::Text(self.declaration(def, "Inst")), "`Inst` is declared here"))
    }

    fn soft_fail(&self, encoding: &Encoding, def: Def<'_>, inst: Layout<'_>, open: Word) -> Option<Mistake> {
        def.get("SoftFail")?;
        let soft = Layout::of(def, "SoftFail").filter(|soft| soft.width() == inst.width());
        let problem = match soft {
            None if self.rules.is_strict => format!("should be `bits<{}>`, as its `Inst` is", inst.width()),
            Some(soft) if self.rules.is_strict && !beyond(soft, encoding.width).is_zero() => {
                format!("has bits beyond its `Size` of {}", count(encoding.width / 8, "byte"))
            }
            _ if (open & Word::low(encoding.width)).is_zero() => return None,
            _ => format!("marks `{}`, which should then be 0 or 1", bits_of("Inst", open)),
        };
        let message = format!("the `SoftFail` of {} {problem}", encoding.title(self.records));
        let mistake = Mistake::error("soft-fail", def, Spot::field(def, "SoftFail"), message);
        Some(if self.rules.is_strict { mistake } else { mistake.demoted() })
    }

    pub fn repeated_mode(&self, encoding: &mut Encoding, place: usize) {
        let def = self.records.def_at(encoding.instruction);
        let message = format!("`{}` is given a second encoding for this mode", def.name());
        let spot = Spot::field(def, "EncodingInfos").then(Step::Field("Modes")).then(Step::Element(place));
        let mistake = Mistake::error("encoding-modes", def, spot, message);
        encoding.flaws.push(Flaw::Certain(if self.rules.is_strict { mistake } else { mistake.demoted() }));
    }

    pub fn refused_piece(&self, encoding: &mut Encoding, (path, problem): Refused) {
        let mistake = self.piece(encoding, path, &problem);
        encoding.flaws.push(Flaw::Certain(mistake));
    }

    pub fn too_large(&self, encoding: &mut Encoding) {
        let (def, title, bits) =
            (self.records.def_at(encoding.def), encoding.title(self.records), Word::BITS);
        let message = format!("{title} is not checked: it has over {bits} bits, or {VARIABLE_SIZE} pieces");
        encoding.flaws.push(Flaw::Certain(Mistake::warning("limit", def, Spot::def(def), message)));
    }
}
