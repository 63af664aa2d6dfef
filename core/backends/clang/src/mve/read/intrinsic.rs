//! Reads an `Intrinsic` record: once for what its rows share, and then for each entry of `params`.

use std::borrow::Cow;
use std::rc::Rc;

use super::codegen::Codegen;
use super::script::Builder;
use super::{BYTES_PER_STEP, Reader, fragment, key_of};
use crate::mve::mistake::{Mistake, Read};
use crate::mve::model::{Argument, Intrinsic, Row, Type};
use crate::mve::spelling;
use tdlab_backend::records::{Class, DagArgument, Def, ValueRef};

/// The fields that schemas before LLVM 11 lack, with the values that stand in for them.
pub(crate) const ASSUMED_FIELDS: [(&str, &str); 2] = [("builtinExtension", "\"mve\""), ("headerOnly", "0")];

/// The work that all rows together may take, which is enough for tens of thousands of usual ones.
const MOST_WORK: usize = 2_000_000;
/// The work of a row, besides its arguments and steps.
const ROW_WORK: usize = 20;

/// The fields of a record that do not depend on the parameter type.
struct Template<'a> {
    result: ValueRef<'a>,
    written_arguments: ValueRef<'a>,
    arguments: Vec<WrittenArgument<'a>>,
    /// A mistake here is one of each row, so that it is reported with the parameter types.
    codegen: Read<Codegen<'a>>,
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
}

/// A `PolymorphicNameType`.
struct Naming<'a> {
    def: Def<'a>,
    suffixes: i64,
    also: Option<Cow<'a, str>>,
}

impl<'a> Template<'a> {
    fn read(reader: &mut Reader<'a>, def: Def<'a>) -> Read<Self> {
        let dag = def.dag("args")?;
        let written = dag.arguments();
        let (immediate, unpromoted) = (reader.immediate, reader.unpromoted);
        let (mut builder, mut arguments) = (Builder::new(reader), Vec::with_capacity(written.len()));
        for (index, DagArgument { value: ty, name }) in written.enumerate() {
            let wrapper =
                |class: Option<Class>| ty.as_def().filter(|ty| class.is_some_and(|it| ty.derives_from(it)));
            let name = name.filter(|name| !name.is_empty());
            arguments.push(WrittenArgument {
                name: name.as_deref().map(Rc::from),
                ty,
                immediate: wrapper(immediate),
            });
            if let Some(name) = name {
                builder.bind_argument(name, index, wrapper(unpromoted).is_none());
            }
        }
        let has = |field| def.get(field).is_some();
        Ok(Self {
            result: def.read("ret", "a type", |ty| ty.as_def().map(|_| ty))?,
            written_arguments: dag.value(),
            arguments,
            codegen: builder.finish(def.dag("codegen")?),
            naming: Naming::read(def.def("pnt")?)?,
            extension: if has("builtinExtension") {
                fragment(def, "builtinExtension")?.into()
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
        let kept = u64::try_from(self.suffixes).ok().and_then(|count| without_last_parts(full, count));
        let kept = kept.ok_or_else(|| {
            let problem = format!("`{}` drops more parts than the name has", spelling::of_def(self.def));
            Mistake::error("mve-bad-polymorphic-name", problem).at(self.def)
        })?;
        let name = self.also.as_deref().map_or_else(|| kept.into(), |part| without_part(kept, part));
        Ok(Some(name).filter(|name| name != full))
    }
}

/// A name without so many of the parts that `_` divides it into; none if it has fewer.
fn without_last_parts(name: &str, count: u64) -> Option<&str> {
    let mut kept = Some(name);
    for _ in 0..count {
        let parts = kept?;
        kept = parts.bytes().rposition(|byte| byte == b'_').map(|end| &parts[..end]);
    }
    Some(kept.unwrap_or_default())
}

/// A name without the last of its parts that is `unwanted`.
fn without_part(name: &str, unwanted: &str) -> String {
    let mut parts: Vec<_> = name.split(['_']).collect();
    if let Some(position) = parts.iter().rposition(|&part| part == unwanted) {
        parts.remove(position);
    }
    parts.join("_")
}

impl<'a> Reader<'a> {
    /// Adds a row for each entry of `params`, or a failing one if the record cannot be read that far.
    pub(super) fn rows(&mut self, def: Def<'a>, rows: &mut Vec<Row>) {
        let family = if def.is_a("NameOverride") { fragment(def, "basename") } else { Ok(def.name()) };
        let name: Rc<str> = family.as_deref().unwrap_or(&def.name()).into();
        let row = |full_name, parameter, outcome, work| Row {
            def: def.id(),
            name: full_name,
            family: name.clone(),
            parameter,
            outcome,
            work,
        };
        // Clang looks at nothing else of a record that is generated for no type.
        if def.get("params").and_then(ValueRef::as_list).is_some_and(|types| types.len() == 0) {
            return;
        }
        let shared = || -> Read<_> {
            family?;
            self.spend(0)?;
            Ok((parameters(def)?, fragment(def, "overrideKindLetter")?, Template::read(self, def)?))
        };
        let (parameters, letter, template) = match shared() {
            Ok(shared) => shared,
            Err(mistake) => return rows.push(row(name.to_string(), Type::Void, Err(mistake), self.work)),
        };
        let size = template.arguments.len() + template.codegen.as_ref().map_or(0, Codegen::size);
        let row_work = ROW_WORK + size + name.len() / BYTES_PER_STEP;
        rows.reserve_exact(parameters.len());
        for written in parameters {
            if let Err(mistake) = self.spend(row_work) {
                return rows.push(row(name.to_string(), Type::Void, Err(mistake), self.work));
            }
            rows.push(match self.parameter(written, &name, &letter) {
                Ok((parameter, full_name)) => {
                    let outcome = self.intrinsic(&template, &full_name, &parameter);
                    row(full_name, parameter, outcome, self.work)
                }
                Err(mistake) => row(name.to_string(), Type::Void, Err(mistake), self.work),
            });
        }
    }

    fn spend(&mut self, work: usize) -> Read<()> {
        self.work += work;
        if self.work > MOST_WORK {
            return Err(Mistake::error("mve-too-complex", "there are too many intrinsics before this one"));
        }
        Ok(())
    }

    /// An entry of `params`, and the full name that it gives.
    fn parameter(&mut self, written: ValueRef<'_>, family: &str, letter: &str) -> Read<(Type, String)> {
        let parameter = self.resolve(written, &Type::Void)?;
        let name = match &parameter {
            Type::Void => family.into(),
            Type::Scalar(scalar) => {
                let letter = if letter.is_empty() { scalar.kind.letter() } else { letter };
                let mut name = String::with_capacity(family.len() + letter.len() + "_128".len());
                name.extend([family, "_", letter, itoa::Buffer::new().format(scalar.bits)]);
                name
            }
            _ => {
                let problem =
                    format!("`params` holds `{}`, which gives no suffix", spelling::of_value(written));
                return Err(
                    Mistake::error("mve-bad-params", problem).with_help("list number types, such as `s16`")
                );
            }
        };
        Ok((parameter, name))
    }

    fn arguments(&mut self, template: &Template<'a>, parameter: &Type) -> Read<Rc<[Argument]>> {
        let key = key_of(template.written_arguments, parameter);
        if let Some(known) = key.and_then(|key| self.arguments.get(&key)) {
            return Ok(known.clone());
        }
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
        let arguments: Rc<[_]> = arguments.into();
        self.arguments.extend(key.map(|key| (key, arguments.clone())));
        Ok(arguments)
    }

    fn intrinsic(&mut self, template: &Template<'a>, name: &str, parameter: &Type) -> Read<Intrinsic> {
        let result = self.typed(template.result, parameter)?;
        let polymorphic_name = template.naming.polymorphic_name(name)?;
        let arguments = self.arguments(template, parameter)?;
        let codegen = template.codegen.as_ref().map_err(Box::clone)?;
        Ok(Intrinsic {
            body: codegen.body.clone(),
            code_types: codegen.resolve(self, parameter)?,
            parameter_kind: parameter.kind(),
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
    let types = def.read("params", "a list of types", |list| {
        list.as_list()?.map(|ty| ty.as_def().map(|_| ty)).collect()
    });
    if types.is_err() && def.get("params").is_some_and(ValueRef::is_unset) {
        let problem = "`params` is not set, so there are no types to generate it for";
        let help =
            "put `let params = T.Int in` before it, or `let params = [Void] in` for a name with no suffix";
        return Err(Mistake::error("mve-bad-params", problem).with_help(help));
    }
    Ok(types?)
}
