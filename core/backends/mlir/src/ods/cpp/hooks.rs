//! The functions that an op's author must write, or the dialect does not link.

use tdlab_backend::records::{Def, ValueRef};

use super::{Hook, builders, declare};
use crate::ods::format::tree::Element;
use crate::ods::model::{Arity, Op, Role, cpp_class, elements, infers_by_hand, is_set};

/// An accessor may be what an interface asks for, and a builder may have given way to a wider one.
pub fn list(op: &Op<'_>, format: &[Element<'_>], accessors: &[String], builders: &[String]) -> Vec<Hook> {
    let mut hooks = Vec::new();
    let mut add = |signature: String, cause: &str| {
        if !hooks.iter().any(|it: &Hook| it.signature == signature) {
            hooks.push(Hook { signature, cause: cause.into() });
        }
    };
    for (field, signature) in switched(op).into_iter().filter(|(field, _)| is_set(op.def, field)) {
        if field != "hasCustomAssemblyFormat" || format.is_empty() {
            add(signature, field);
        }
    }
    for builder in
        elements(op.def, "builders").filter_map(ValueRef::as_def).filter(|&it| it.text("body").is_none())
    {
        let signature = builders::signature(&builders::declared(builder));
        if builders.contains(&signature) {
            add(signature, "builders");
        }
    }
    for name in Element::leaves(format).into_iter().filter_map(Element::custom_name) {
        let cause = format!("custom<{name}>");
        add(format!("::mlir::ParseResult parse{name}(::mlir::OpAsmParser &parser, …)"), &cause);
        add(format!("void print{name}(::mlir::OpAsmPrinter &printer, ::mlir::Operation *op, …)"), &cause);
    }
    for interface in op.traits.iter().map(|it| it.def).filter(|it| it.is_a("DeclareInterfaceMethods")) {
        let cause = interface.text("cppInterfaceName").unwrap_or_default();
        let overridden: Vec<_> =
            elements(interface, "alwaysOverriddenMethods").filter_map(ValueRef::as_string).collect();
        for method in elements(interface, "methods").filter_map(ValueRef::as_def) {
            let name = method.text("name").unwrap_or_default();
            let is_wanted = method.text("body").is_none()
                && (method.text("defaultBody").is_none() || overridden.contains(&name));
            let is_generated = name == "inferReturnTypes" && !infers_by_hand(op);
            if is_wanted && !is_generated && !is_accessor(&name, accessors) {
                add(signature_of(method, &name), &cause);
            }
        }
    }
    hooks
}

/// MLIR also writes a `getXAttrName` for each `getXAttr`.
fn is_accessor(name: &str, accessors: &[String]) -> bool {
    let name = name.strip_suffix("Name").filter(|it| it.ends_with("Attr")).unwrap_or(name);
    accessors
        .iter()
        .filter_map(|it| it.split('(').next()?.rsplit([' ', '&', '*']).next())
        .any(|it| it == name)
}

/// Each field that declares a function, with that function.
fn switched(op: &Op<'_>) -> [(&'static str, String); 7] {
    let class = cpp_class(op.def);
    let class = class.rsplit("::").next().unwrap_or_default();
    let results: Vec<_> = op.with_role(Role::Result).map(|(_, it)| it.arity).collect();
    let fold = match results[..] {
        [Arity::One] => "::mlir::OpFoldResult fold(FoldAdaptor adaptor)",
        _ => {
            "::llvm::LogicalResult fold(FoldAdaptor adaptor, ::llvm::SmallVectorImpl<::mlir::OpFoldResult> &results)"
        }
    };
    let patterns = "static void getCanonicalizationPatterns(::mlir::RewritePatternSet &results, ::mlir::MLIRContext *context)";
    let parse =
        "static ::mlir::ParseResult parse(::mlir::OpAsmParser &parser, ::mlir::OperationState &result)";
    [
        ("hasCustomAssemblyFormat", parse.into()),
        ("hasCustomAssemblyFormat", "void print(::mlir::OpAsmPrinter &p)".into()),
        ("hasVerifier", "::llvm::LogicalResult verify()".into()),
        ("hasRegionVerifier", "::llvm::LogicalResult verifyRegions()".into()),
        ("hasFolder", fold.into()),
        ("hasCanonicalizer", patterns.into()),
        (
            "hasCanonicalizeMethod",
            format!(
                "static ::llvm::LogicalResult canonicalize({class} op, ::mlir::PatternRewriter &rewriter)"
            ),
        ),
    ]
}

fn signature_of(method: Def<'_>, name: &str) -> String {
    let arguments =
        method.get("arguments").and_then(ValueRef::as_dag).into_iter().flat_map(|dag| dag.arguments());
    let parameters: Vec<_> = arguments
        .map(|it| declare(&it.value.as_string().unwrap_or_default(), &it.name.unwrap_or_default()))
        .collect();
    let storage = if method.is_a("StaticInterfaceMethod") { "static " } else { "" };
    format!(
        "{storage}{}({})",
        declare(&method.text("returnType").unwrap_or_default(), name),
        parameters.join(", ")
    )
}
