//! An attribute where MLIR's class takes a type, as in `Variadic<StrAttr>`, or the reverse.

use tdlab_backend::Input;
use tdlab_base::diagnostic::{Diagnostic, Fix};
use tdlab_records::Records;
use tdlab_syntax::tree::{Node, NodeKind, Tree};

pub(super) fn reword(Input { sources, records, .. }: Input<'_>, error: &mut Diagnostic) -> Option<()> {
    let given = Tree::of(sources, error.span.source)?.value_at(error.span.into())?;
    let call =
        given.ancestors().find(|&node| node.kind() == NodeKind::Call && node.extent() != given.extent())?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let (wrapper, name) = (text(call.first_token().text()), text(given.text()));
    if call.child(NodeKind::Arguments)?.values().next()?.extent() != given.extent() {
        return None;
    }
    let (is_attribute, is_type) = (is_a(records, given, "Attr"), is_a(records, given, "TypeConstraint"));
    let (help, mended) = match &*wrapper {
        "Variadic" if is_attribute => {
            let array = name.strip_suffix("Attr").map(|stem| format!("{stem}ArrayAttr"));
            let array = array.into_iter().chain(["ArrayAttr".into()]).find(|it| records.def(it).is_some())?;
            (
                format!("only operands and results can be variadic; a list of attributes is one `{array}`"),
                Some(array),
            )
        }
        "Optional" if is_attribute => {
            let mended = format!("OptionalAttr<{name}>");
            (format!("an attribute that may be absent is `{mended}`"), Some(mended))
        }
        "OptionalAttr" if is_type => {
            let mended = format!("Optional<{name}>");
            (format!("an operand that may be absent is `{mended}`"), Some(mended))
        }
        "DefaultValuedAttr" | "DefaultValuedOptionalAttr" | "ConfinedAttr" if is_type => {
            ("only an attribute, such as `I32Attr`, can have a default or be confined".into(), None)
        }
        _ => return None,
    };
    let (takes, is) = if is_attribute { ("a type", "an attribute") } else { ("an attribute", "a type") };
    error.message = format!("`{wrapper}` takes {takes}, but `{name}` is {is}");
    error.help = Some(help);
    let span = call.extent().in_source(error.span.source);
    let fix = mended.map(|text| Fix::new(format!("Change to `{text}`"), span, text));
    error.fix = fix.map(|fix| Fix { revision: sources.revision(span.source), ..fix });
    Some(())
}

/// Whether a name or a class call gives a record of a class.
fn is_a(records: &Records, value: Node<'_>, class: &str) -> bool {
    let name = String::from_utf8_lossy(value.first_token().text());
    match value.kind() {
        NodeKind::Name => records.def(&name).is_some_and(|def| def.is_a(class)),
        NodeKind::Call => records
            .class(&name)
            .is_some_and(|called| called.superclasses().iter().chain([&called]).any(|it| it.name() == class)),
        _ => false,
    }
}
