//! The `header` outputs: `arm_mve.h` and `arm_cde.h`.

use std::fmt::Write;

use super::Extension;
use crate::mve::model::{Intrinsic, LaneKind, Macro, Model, Scalar, Type};

const PREDICATE_TYPEDEF: &str = "typedef uint16_t mve_pred16_t;\n";
const FLOAT_TYPEDEFS: &str = "typedef __fp16 float16_t;\ntypedef float float32_t;\n";

/// The text is passed on whenever there is this much of it, since fresh memory is slower than writing.
const CHUNK: usize = 32 << 10;

/// The sorts of type in an intrinsic's signature.
#[derive(Clone, Copy)]
struct Needs {
    floats: bool,
    vectors: bool,
}

impl Needs {
    fn of(intrinsic: &Intrinsic) -> Self {
        Self { floats: intrinsic.uses_floats(), vectors: intrinsic.uses_vectors() }
    }
}

/// What one `#if` guards.
struct Section<'a> {
    condition: &'a str,
    typedefs: String,
    /// Which intrinsics are declared here, and what goes before their names.
    holds: fn(Needs) -> bool,
    prefix: &'a str,
    macros: &'a [Macro],
}

impl<'a> Section<'a> {
    fn new(condition: &'a str, typedefs: String, prefix: &'a str, holds: fn(Needs) -> bool) -> Self {
        Self { condition, typedefs, holds, prefix, macros: &[] }
    }
}

/// The preprocessor condition under which an intrinsic's header declares it.
pub(crate) fn guard(intrinsic: &Intrinsic) -> &'static str {
    let Needs { floats, vectors } = Needs::of(intrinsic);
    match (intrinsic.is_cde(), floats) {
        (false, false) => "__ARM_FEATURE_MVE",
        (false, true) => "__ARM_FEATURE_MVE & 2",
        (true, true) => "__ARM_FEATURE_CDE && (__ARM_FEATURE_MVE & 2)",
        (true, false) if vectors => "__ARM_FEATURE_CDE && __ARM_FEATURE_MVE",
        (true, false) => "__ARM_FEATURE_CDE",
    }
}

fn mve_sections(model: &Model) -> Vec<Section<'static>> {
    let [integers, floats] = typedefs(model, &|text, lane| {
        vector_typedef(text, lane);
        for count in [2, 4] {
            let (vector, tuple) = (Type::Vector(lane.vector()), Type::Tuple(lane.vector(), count));
            let _ = writeln!(text, "typedef struct {{ {vector} val[{count}]; }} {tuple};");
        }
    });
    let plain = "(!defined __ARM_MVE_PRESERVE_USER_NAMESPACE)";
    let plain_floats = "(__ARM_FEATURE_MVE & 2) && (!defined __ARM_MVE_PRESERVE_USER_NAMESPACE)";
    vec![
        Section::new("", integers, "__arm_", |it| !it.floats),
        Section::new("(__ARM_FEATURE_MVE & 2)", floats, "__arm_", |it| it.floats),
        Section::new(plain, String::new(), "", |it| !it.floats),
        Section::new(plain_floats, String::new(), "", |it| it.floats),
    ]
}

fn cde_sections<'a>(model: &Model, macros: &'a [Macro]) -> Vec<Section<'a>> {
    let [integers, floats] = typedefs(model, &|text, lane| {
        if (lane.kind, lane.bits) != (LaneKind::Float, 64) {
            vector_typedef(text, lane);
        }
    });
    let vectors = Section::new("__ARM_FEATURE_MVE", integers, "__arm_", |it| !it.floats && it.vectors);
    vec![
        Section::new("", String::new(), "__arm_", |it| !it.floats && !it.vectors),
        Section { macros, ..vectors },
        Section::new("__ARM_FEATURE_MVE & 2", floats, "__arm_", |it| it.floats),
    ]
}

/// The typedefs for integers and those for floats, with what `write` adds for each type of lane.
fn typedefs(model: &Model, write: &dyn Fn(&mut String, &Scalar)) -> [String; 2] {
    let mut texts = [PREDICATE_TYPEDEF, FLOAT_TYPEDEFS].map(String::from);
    for lane in model.primitives.iter().map(|primitive| &primitive.scalar).filter(|it| it.c_name.is_none()) {
        write(&mut texts[usize::from(lane.kind == LaneKind::Float)], lane);
    }
    texts.map(|text| text + "\n")
}

fn vector_typedef(out: &mut String, lane: &Scalar) {
    let vector = lane.vector();
    let _ = writeln!(
        out,
        "typedef __attribute__((__neon_vector_type__({}), __clang_arm_mve_strict_polymorphism)) {} {};",
        vector.lanes,
        Type::Scalar(lane.clone()),
        Type::Vector(vector),
    );
}

/// Declares an intrinsic by its full name and by its polymorphic one. `rest` is room for what those share.
fn declare(out: &mut String, rest: &mut String, [prefix, extension, full]: [&str; 3], intrinsic: &Intrinsic) {
    rest.clear();
    rest.push('(');
    for (index, argument) in intrinsic.arguments.iter().enumerate() {
        if index > 0 {
            *rest += ", ";
        }
        *rest += &argument.typed.c_name;
    }
    *rest += ");\n";
    for (name, is_overloaded) in intrinsic.declared_names(full) {
        *out += "static __inline__ __attribute__((";
        if is_overloaded {
            *out += "__overloadable__, ";
        }
        *out += "__clang_arm_builtin_alias(__builtin_arm_";
        *out += extension;
        out.push('_');
        *out += full;
        *out += ")))\n";
        let result = &intrinsic.result.c_name;
        out.extend([result, Type::space_after(result), prefix, name, rest]);
    }
}

/// `drain` may take away what has been written so far.
pub(super) fn write(
    out: &mut String,
    drain: &mut dyn FnMut(&mut String),
    model: &Model,
    extension: Extension,
    macros: &[Macro],
) {
    let (file, feature) = (extension.name(), extension.name().to_ascii_uppercase());
    write_opening(out, file, &feature);
    let sections = match extension {
        Extension::Mve => mve_sections(model),
        Extension::Cde => cde_sections(model, macros),
    };
    let intrinsics: Vec<_> = model.intrinsics().map(|(name, it)| (name, it, Needs::of(it))).collect();
    let mut rest = String::new();
    for Section { condition, typedefs, holds, prefix, macros } in sections {
        if !condition.is_empty() {
            out.extend(["#if ", condition, "\n\n"]);
        }
        *out += &typedefs;
        for &(name, intrinsic, _) in intrinsics.iter().filter(|&&(.., needs)| holds(needs)) {
            let builtin = if extension == Extension::Mve { file } else { &intrinsic.extension };
            declare(out, &mut rest, [prefix, builtin, name], intrinsic);
            if out.len() > CHUNK {
                drain(out);
            }
        }
        for Macro { name, parameters, expansion } in macros {
            let _ = writeln!(out, "#define __arm_{name}({}) {expansion}", parameters.join(", "));
        }
        *out += "\n";
        if !condition.is_empty() {
            out.extend(["#endif /* ", condition, " */\n\n"]);
        }
    }
    let _ =
        write!(out, "#ifdef __cplusplus\n}} /* extern \"C\" */\n#endif\n\n#endif /* __ARM_{feature}_H */\n");
}

fn write_opening(out: &mut String, file: &str, feature: &str) {
    let _ = write!(
        out,
        r#"/*===---- arm_{file}.h - ARM {feature} intrinsics -----------------------------------===
 *
 *
 * Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
 * See https://llvm.org/LICENSE.txt for license information.
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 *===-----------------------------------------------------------------------===
 */

#ifndef __ARM_{feature}_H
#define __ARM_{feature}_H

#if !__ARM_FEATURE_{feature}
#error "{feature} support not enabled"
#endif

#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

"#
    );
}
