//! The `header` outputs: `arm_mve.h` and `arm_cde.h`.

use std::fmt::Write;

use crate::mve::model::{Intrinsic, LaneKind, Macro, Model, Scalar, Type};

const PREDICATE_TYPEDEF: &str = "typedef uint16_t mve_pred16_t;\n";
const FLOAT_TYPEDEFS: &str = "typedef __fp16 float16_t;\ntypedef float float32_t;\n";

/// The declarations that one `#if` guards.
struct Section {
    condition: &'static str,
    text: String,
}

impl Section {
    fn new(condition: &'static str, opening: &str) -> Self {
        Self { condition, text: opening.into() }
    }
}

/// The preprocessor condition under which an intrinsic's header declares it.
pub(in crate::mve) fn guard(intrinsic: &Intrinsic) -> &'static str {
    match (intrinsic.is_cde(), intrinsic.uses_floats()) {
        (false, false) => "__ARM_FEATURE_MVE",
        (false, true) => "__ARM_FEATURE_MVE & 2",
        (true, true) => "__ARM_FEATURE_CDE && (__ARM_FEATURE_MVE & 2)",
        (true, false) if intrinsic.uses_vectors() => "__ARM_FEATURE_CDE && __ARM_FEATURE_MVE",
        (true, false) => "__ARM_FEATURE_CDE",
    }
}

pub(super) fn write_mve(out: &mut String, model: &Model) {
    let mut reserved =
        [Section::new("", PREDICATE_TYPEDEF), Section::new("(__ARM_FEATURE_MVE & 2)", FLOAT_TYPEDEFS)];
    let mut plain = [
        Section::new("(!defined __ARM_MVE_PRESERVE_USER_NAMESPACE)", ""),
        Section::new("(__ARM_FEATURE_MVE & 2) && (!defined __ARM_MVE_PRESERVE_USER_NAMESPACE)", ""),
    ];
    for lane in lane_types(model) {
        let text = &mut reserved[usize::from(lane.kind == LaneKind::Float)].text;
        vector_typedef(text, lane);
        for count in [2, 4] {
            let (vector, tuple) = (Type::Vector(lane.vector()), Type::Tuple(lane.vector(), count));
            let _ = writeln!(text, "typedef struct {{ {vector} val[{count}]; }} {tuple};");
        }
    }
    reserved.iter_mut().for_each(|section| section.text.push('\n'));

    let mut signature = Signature::default();
    for (name, intrinsic) in model.intrinsics() {
        let section = usize::from(intrinsic.uses_floats());
        signature.set(intrinsic);
        signature.declare(&mut reserved[section].text, "__arm_", "mve", name, intrinsic);
        signature.declare(&mut plain[section].text, "", "mve", name, intrinsic);
    }
    let ([integers, floats], [plain_integers, plain_floats]) = (reserved, plain);
    write_file(out, "MVE", &[integers, floats, plain_integers, plain_floats]);
}

pub(super) fn write_cde(out: &mut String, model: &Model, macros: &[Macro]) {
    let mut scalars = Section::new("", "");
    let mut integers = Section::new("__ARM_FEATURE_MVE", PREDICATE_TYPEDEF);
    let mut floats = Section::new("__ARM_FEATURE_MVE & 2", FLOAT_TYPEDEFS);
    for lane in lane_types(model) {
        match (lane.kind, lane.bits) {
            (LaneKind::Float, 64) => {}
            (LaneKind::Float, _) => vector_typedef(&mut floats.text, lane),
            _ => vector_typedef(&mut integers.text, lane),
        }
    }
    integers.text.push('\n');
    floats.text.push('\n');

    let mut signature = Signature::default();
    for (name, intrinsic) in model.intrinsics() {
        let section = match (intrinsic.uses_floats(), intrinsic.uses_vectors()) {
            (true, _) => &mut floats,
            (false, true) => &mut integers,
            (false, false) => &mut scalars,
        };
        signature.set(intrinsic);
        signature.declare(&mut section.text, "__arm_", &intrinsic.extension, name, intrinsic);
    }
    for Macro { name, parameters, expansion } in macros {
        let _ = writeln!(integers.text, "#define __arm_{name}({}) {expansion}", parameters.join(", "));
    }
    write_file(out, "CDE", &[scalars, integers, floats]);
}

fn lane_types(model: &Model) -> impl Iterator<Item = &Scalar> {
    model.primitives.iter().map(|primitive| &primitive.scalar).filter(|scalar| scalar.c_name.is_none())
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

/// The text on either side of a function's name, which up to four declarations share.
#[derive(Default)]
struct Signature {
    result: String,
    arguments: String,
}

impl Signature {
    fn set(&mut self, intrinsic: &Intrinsic) {
        self.result.clear();
        self.arguments.clear();
        intrinsic.result.ty.push_declarator(&mut self.result);
        for (index, ty) in intrinsic.argument_types().enumerate() {
            self.arguments += if index == 0 { "" } else { ", " };
            ty.push_c_name(&mut self.arguments);
        }
    }

    fn declare(&self, out: &mut String, prefix: &str, extension: &str, full: &str, intrinsic: &Intrinsic) {
        for (name, is_overloaded) in intrinsic.declared_names(full) {
            out.extend([
                "static __inline__ __attribute__((",
                if is_overloaded { "__overloadable__, " } else { "" },
            ]);
            out.extend(["__clang_arm_builtin_alias(__builtin_arm_", extension, "_", full, ")))\n"]);
            out.extend([&self.result, prefix, name, "(", &self.arguments, ");\n"]);
        }
    }
}

fn write_file(out: &mut String, feature: &str, sections: &[Section]) {
    out.reserve(sections.iter().map(|section| section.text.len()).sum::<usize>() + 2000);
    let file = feature.to_ascii_lowercase();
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
    for Section { condition, text } in sections {
        if condition.is_empty() {
            out.extend([text, "\n"]);
        } else {
            out.extend(["#if ", condition, "\n\n", text, "\n#endif /* ", condition, " */\n\n"]);
        }
    }
    let _ =
        write!(out, "#ifdef __cplusplus\n}} /* extern \"C\" */\n#endif\n\n#endif /* __ARM_{feature}_H */\n");
}
