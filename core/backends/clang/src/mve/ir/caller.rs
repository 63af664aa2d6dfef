//! A C function that calls one intrinsic, and a FileCheck test of it in the form of Clang's own.

use std::rc::Rc;

use tdlab_backend::intern::Set;

use crate::mve::model::{Intrinsic, Type};

/// Names that would be taken for the function's label or, by FileCheck, for one of its values.
fn is_reserved(name: &str) -> bool {
    let numbered = |start| name.strip_prefix(start).is_some_and(|rest| rest.parse::<usize>().is_ok());
    name == "entry" || numbered("tmp") || numbered("arg")
}

/// What a function passes for each argument: a parameter of its own, or a constant for an immediate.
pub(super) struct Caller {
    pub names: Vec<Rc<str>>,
    pub constants: Vec<Option<i128>>,
}

impl Caller {
    pub fn of(intrinsic: &Intrinsic) -> Self {
        let mut names: Vec<Rc<str>> = Vec::new();
        for (index, argument) in intrinsic.arguments.iter().enumerate() {
            let is_usable = |name: &Rc<str>| {
                tdlab_backend::options::is_macro_name(name)
                    && !is_reserved(&name.to_ascii_lowercase())
                    && !names.iter().any(|taken| taken.eq_ignore_ascii_case(name))
            };
            let own = argument.name.clone().filter(is_usable);
            names.push(own.unwrap_or_else(|| format!("arg{}", index + 1).into()));
        }
        let constants = intrinsic.arguments.iter().map(|it| it.immediate.as_ref().map(|it| it.sample()));
        Self { names, constants: constants.collect() }
    }

    /// The function's own parameters.
    pub fn parameters<'a>(&'a self, intrinsic: &'a Intrinsic) -> Vec<(&'a Type, &'a str)> {
        let all = intrinsic.argument_types().zip(&self.names).zip(&self.constants);
        all.filter(|(_, constant)| constant.is_none()).map(|((ty, name), _)| (ty, &**name)).collect()
    }

    /// The call under each name that the header declares, the full one first.
    pub fn calls(&self, full_name: &str, intrinsic: &Intrinsic) -> Vec<String> {
        let passed = self.names.iter().zip(&self.constants);
        let passed =
            passed.map(|(name, constant)| constant.map_or_else(|| name.to_string(), |it| it.to_string()));
        let (passed, prefix) =
            (passed.collect::<Vec<_>>().join(", "), if intrinsic.is_cde() { "__arm_" } else { "" });
        intrinsic.declared_names(full_name).map(|(name, _)| format!("{prefix}{name}({passed})")).collect()
    }

    /// The function in C, after comments that expect it to be `instructions`.
    pub fn test(&self, full_name: &str, intrinsic: &Intrinsic, instructions: &[&str]) -> String {
        let mut text = format!("// CHECK-LABEL: @test_{full_name}(\n// CHECK-NEXT:  entry:\n");
        let mut seen = Set::default();
        for instruction in instructions {
            text.extend(["// CHECK-NEXT:    ", &with_variables(instruction, &mut seen), "\n"]);
        }
        let declare = |ty: &Type, name: &str| {
            let mut declaration = String::new();
            ty.push_declarator(&mut declaration);
            declaration + name
        };
        let parameters: Vec<_> =
            self.parameters(intrinsic).iter().map(|(ty, name)| declare(ty, name)).collect();
        let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
        text.extend(["//\n", &declare(&intrinsic.result.ty, "test_"), full_name, "(", &parameters, ")\n{\n"]);
        let start = if intrinsic.result.ty == Type::Void { "    " } else { "    return " };
        match self.calls(full_name, intrinsic).as_slice() {
            [full, polymorphic] => text.extend([
                "#ifdef POLYMORPHIC\n",
                start,
                polymorphic,
                ";\n#else /* POLYMORPHIC */\n",
                start,
                full,
                ";\n#endif /* POLYMORPHIC */\n",
            ]),
            calls => calls.iter().for_each(|call| text.extend([start, call, ";\n"])),
        }
        text + "}\n"
    }
}

/// Puts a variable of FileCheck's for each `%name`, which its first use defines.
fn with_variables(instruction: &str, seen: &mut Set<String>) -> String {
    let mut pieces = instruction.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(piece.len());
        let (name, rest) = piece.split_at(end);
        let variable =
            if name.parse::<usize>().is_ok() { format!("TMP{name}") } else { name.to_ascii_uppercase() };
        let is_new = seen.insert(variable.clone());
        text.extend(["[[", &variable, if is_new { ":%.*]]" } else { "]]" }, rest]);
    }
    text
}

/// What stands before the functions of a test: the commands that `lit` runs, and the header.
pub(crate) fn test_opening(is_cde: bool) -> String {
    // A CDE intrinsic's first immediate is the number of a coprocessor, and its sample is 1.
    let (header, feature) = if is_cde { ("cde", " -target-feature +cdecp1") } else { ("mve", "") };
    let run = |defined: &str| {
        format!(
            "// RUN: %clang_cc1 -triple thumbv8.1m.main-none-none-eabi -target-feature +mve.fp{feature} \
             -mfloat-abi hard -O0 -disable-O0-optnone{defined} -emit-llvm -o - %s \
             | opt -S -passes=mem2reg,sroa | FileCheck %s\n"
        )
    };
    format!(
        "{}{}\n// REQUIRES: arm-registered-target\n\n#include <arm_{header}.h>\n",
        run(""),
        run(" -DPOLYMORPHIC")
    )
}
