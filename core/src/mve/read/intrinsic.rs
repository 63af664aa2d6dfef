//! Reads an `Intrinsic` record: once for what its rows share, and then for each entry of `params`.

use std::borrow::Cow;
use std::rc::Rc;

use super::Reader;
use super::code::Builder;
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::{Argument, Intrinsic, Row, Type};
use crate::mve::spelling;
use crate::records::{Dag, Def, ValueRef};

/// The fields that schemas before LLVM 11 lack, with the values that stand in for them.
pub(in crate::mve) const ASSUMED_FIELDS: [(&str, &str); 2] =
    [("builtinExtension", "\"mve\""), ("headerOnly", "0")];

/// The work that all rows together may take, which is some twenty times that of Clang's `arm_mve.td`.
const MOST_WORK: usize = 2_000_000;
/// The work of a row, besides its arguments and steps.
const ROW_WORK: usize = 20;

/// The fields of a record that do not depend on the parameter type.
struct Template<'a> {
    result: ValueRef<'a>,
    arguments: Vec<WrittenArgument<'a>>,
    codegen: Dag<'a>,
    naming: Naming<'a>,
    extension: Rc<str>,
    is_polymorphic_only: bool,
    is_non_evaluating: bool,
    is_header_only: bool,
}

struct WrittenArgument<'a> {
    name: Option<Rc<str>>,
    ty: ValueRef<'a>,
    immediate: Option<Def<'a>>,
    is_promoted: bool,
}

/// A `PolymorphicNameType`.
struct Naming<'a> {
    def: Def<'a>,
    suffixes: i64,
    also: Option<Cow<'a, str>>,
}

impl<'a> Template<'a> {
    fn read(def: Def<'a>) -> Read<Self> {
        let argument = |argument: crate::records::DagArgument<'a>| WrittenArgument {
            name: argument.name.filter(|name| !name.is_empty()).map(Rc::from),
            ty: argument.value,
            immediate: argument.value.as_def().filter(|ty| ty.is_a("Immediate")),
            is_promoted: !argument.value.as_def().is_some_and(|ty| ty.is_a("unpromoted")),
        };
        let has = |field| def.get(field).is_some();
        Ok(Self {
            result: def.read("ret", "a type", |ty| ty.as_def().map(|_| ty))?,
            arguments: def.dag("args")?.arguments().map(argument).collect(),
            codegen: def.dag("codegen")?,
            naming: Naming::read(def.def("pnt")?)?,
            extension: if has("builtinExtension") {
                def.string("builtinExtension")?.into()
            } else {
                "mve".into()
            },
            is_polymorphic_only: def.bit("polymorphicOnly")?,
            is_non_evaluating: def.bit("nonEvaluating")?,
            is_header_only: has("headerOnly") && def.bit("headerOnly")?,
        })
    }
}

impl<'a> Naming<'a> {
    fn read(def: Def<'a>) -> Read<Self> {
        let also = def.read("ExtraSuffixToDiscard", "a string or `?`", |also| {
            if also.is_unset() { Some(None) } else { also.as_string().map(Some) }
        })?;
        Ok(Self { def, suffixes: def.int("NumTypeSuffixesToDiscard")?, also })
    }

    fn polymorphic_name(&self, full: &str) -> Read<Option<String>> {
        let mut parts: Vec<_> = full.split('_').collect();
        let Some(kept) = usize::try_from(self.suffixes).ok().and_then(|count| parts.len().checked_sub(count))
        else {
            let problem = format!("`{}` drops more parts than the name has", spelling::of_def(self.def));
            return Err(Mistake::error("mve-bad-polymorphic-name", problem).at(spelling::word(self.def)));
        };
        parts.truncate(kept);
        if let Some(index) = parts.iter().rposition(|part| Some(*part) == self.also.as_deref()) {
            parts.remove(index);
        }
        Ok(Some(parts.join("_")).filter(|name| name != full))
    }
}

impl<'a> Reader<'a> {
    /// Adds a row for each entry of `params`, or a failing one if the record cannot be read that far.
    pub(super) fn rows(&mut self, def: Def<'a>, rows: &mut Vec<Row>) {
        let family = if def.is_a("NameOverride") { def.string("basename") } else { Ok(def.name()) };
        let name = family.as_ref().map_or_else(|_| def.name().into(), ToString::to_string);
        let row = |suffix: &str, parameter, outcome, work| Row {
            def: def.id(),
            name: [&name, suffix].concat(),
            family: name.clone(),
            parameter,
            outcome,
            work,
        };
        let shared = || -> Read<_> {
            family?;
            Ok((parameters(def)?, def.string("overrideKindLetter")?, Template::read(def)?))
        };
        let (parameters, letter, template) = match shared() {
            Ok(shared) => shared,
            Err(mistake) => return rows.push(row("", Type::Void, Err(mistake), self.work)),
        };
        for written in parameters {
            self.work += ROW_WORK + template.arguments.len();
            if self.work > MOST_WORK {
                let mistake =
                    Mistake::error("mve-too-complex", "there are too many intrinsics before this one");
                return rows.push(row("", Type::Void, Err(mistake), self.work));
            }
            rows.push(match self.parameter(written, &letter) {
                Ok((parameter, suffix)) => {
                    let outcome = self.intrinsic(&template, &[name.as_str(), &suffix].concat(), &parameter);
                    row(&suffix, parameter, outcome, self.work)
                }
                Err(mistake) => row("", Type::Void, Err(mistake), self.work),
            });
        }
    }

    /// An entry of `params`, and the suffix that it gives the name.
    fn parameter(&mut self, written: ValueRef<'_>, letter: &str) -> Read<(Type, String)> {
        let parameter = self.resolve(written, &Type::Void)?;
        let suffix = match &parameter {
            Type::Void => String::new(),
            Type::Scalar(scalar) => {
                let letter = if letter.is_empty() { scalar.kind.letter() } else { letter };
                ["_", letter, itoa::Buffer::new().format(scalar.bits)].concat()
            }
            _ => {
                let problem =
                    format!("`params` holds `{}`, which gives no suffix", spelling::of_value(written));
                return Err(
                    Mistake::error("mve-bad-params", problem).with_help("list number types, such as `s16`")
                );
            }
        };
        Ok((parameter, suffix))
    }

    fn intrinsic(&mut self, template: &Template<'a>, name: &str, parameter: &Type) -> Read<Intrinsic> {
        let result = self.typed(template.result, parameter)?;
        let polymorphic_name = template.naming.polymorphic_name(name)?;
        let mut arguments = Vec::with_capacity(template.arguments.len());
        for written in &template.arguments {
            let typed = self.typed(written.ty, parameter)?;
            let immediate =
                written.immediate.map(|def| self.immediate(def, &typed.ty, parameter)).transpose()?;
            arguments.push(Argument {
                name: written.name.clone(),
                typed,
                immediate: immediate.map(Box::new),
            });
        }
        let mut builder = Builder::new(self, parameter);
        for (index, (argument, written)) in arguments.iter().zip(&template.arguments).enumerate() {
            builder.bind_argument(index, argument, written.is_promoted);
        }
        Ok(Intrinsic {
            body: builder.finish(template.codegen)?,
            polymorphic_name,
            extension: template.extension.clone(),
            is_polymorphic_only: template.is_polymorphic_only,
            is_non_evaluating: template.is_non_evaluating,
            is_header_only: template.is_header_only,
            result,
            arguments,
        })
    }
}

fn parameters(def: Def<'_>) -> Read<Vec<ValueRef<'_>>> {
    if def.get("params").is_some_and(ValueRef::is_unset) {
        let problem = "`params` is not set, so there are no types to generate it for";
        let help =
            "put `let params = T.Int in` before it, or `let params = [Void] in` for a name with no suffix";
        return Err(Mistake::error("mve-bad-params", problem).with_help(help));
    }
    Ok(def.read("params", "a list of types", |list| {
        list.as_list()?.map(|ty| ty.as_def().map(|_| ty)).collect()
    })?)
}
