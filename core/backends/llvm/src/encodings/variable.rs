//! A variable-length encoding: `dag Inst = (ascend 0b0101, (operand "$rd", 4), (slice "$k", 7, 0))`.

use std::borrow::Cow;

use tdlab_backend::point::Step;
use tdlab_backend::records::{Dag, ValueKind, ValueRef};

use super::word::Pattern;

/// The way from `Inst` to one of its pieces.
pub type Path = Vec<Step<'static>>;

/// A piece that LLVM refuses, and why.
pub type Refused = (Path, String);

#[derive(Default)]
pub struct Variable<'a> {
    pub width: usize,
    pub pattern: Pattern,
    /// Each `"$name"` that it takes bits from.
    pub operands: Vec<(Path, Cow<'a, str>)>,
}

impl<'a> Variable<'a> {
    pub fn read(inst: Dag<'a>) -> Result<Self, Refused> {
        let (mut read, mut pending) = (Self::default(), vec![(Path::new(), inst.value())]);
        while let Some((path, piece)) = pending.pop() {
            let bits: Option<Vec<_>> = match piece.kind() {
                ValueKind::Bit(is_set) => Some(vec![is_set]),
                ValueKind::Bits(bits) => bits.map(|bit| Some(bit.as_int()? != 0)).collect(),
                ValueKind::Dag(dag) => {
                    read.dag(dag, &path, &mut pending)?;
                    continue;
                }
                _ => {
                    let piece = piece.abridged(40);
                    return Err((path, format!("`{piece}` should be bits, such as `0b0101`, or a dag")));
                }
            };
            let bits = bits.ok_or_else(|| (path, "these bits should all be 0 or 1".into()))?;
            for is_set in bits {
                read.pattern.fix(read.width, is_set);
                read.width = read.width.saturating_add(1);
            }
        }
        Ok(read)
    }

    fn dag(
        &mut self,
        dag: Dag<'a>,
        path: &Path,
        pending: &mut Vec<(Path, ValueRef<'a>)>,
    ) -> Result<(), Refused> {
        let to = |index| [&path[..], &[Step::Operand(index)]].concat();
        let arguments: Vec<_> = dag.arguments().map(|it| it.value).collect();
        let pieces = arguments.iter().enumerate().map(|(index, &piece)| (to(index), piece));
        let number = |index: usize, least| match arguments[index].kind() {
            ValueKind::Int(number) if number >= least => Ok(number.unsigned_abs()),
            _ => Err((to(index), format!("this should be an integer, {least} or more"))),
        };
        let short = |usage| Err((path.clone(), format!("this should have the form `{usage}`")));
        let (width, hooks) = match &*dag.operator().value.abridged(40) {
            "ascend" => {
                pending.extend(pieces.rev());
                return Ok(());
            }
            "descend" => {
                pending.extend(pieces);
                return Ok(());
            }
            "operand" if arguments.len() < 2 => return short("(operand \"$name\", width)"),
            "slice" if arguments.len() < 3 => return short("(slice \"$name\", high, low)"),
            "operand" => (number(1, 1)?, 2),
            "slice" => (number(1, 0)?.abs_diff(number(2, 0)?) + 1, 3),
            _ => return Ok(()),
        };
        let name = arguments[0].as_string();
        let name = name.ok_or_else(|| (to(0), "this should be an operand's name, such as \"$rd\"".into()))?;
        for (path, hook) in pieces.skip(hooks).filter_map(|(path, hook)| Some((path, hook.as_dag()?))) {
            let kind = hook.operator().value.abridged(40);
            let function = hook.arguments().next().and_then(|it| it.value.as_string());
            if function.is_none() && matches!(&*kind, "encoder" | "decoder") {
                return Err((path, format!("`{kind}` should be given the name of a function, in quotes")));
            }
        }
        self.operands.push((to(0), name));
        self.width = self.width.saturating_add(width.try_into().unwrap_or(usize::MAX));
        Ok(())
    }
}
