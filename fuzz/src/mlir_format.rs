//! Any text, as the `assemblyFormat` of an op and of a type, is checked and shown, with each finding in its place.

#![cfg_attr(fuzzing, no_main)]

use std::cell::RefCell;

use tdlab_core::{Options, Palette, Project, show};

/// The formats come last, so that only they are evaluated for each input.
const DIALECT: &str = r#"include "tdlab/mlir.td"
def D : Dialect { let name = "d"; let useDefaultTypePrinterParser = true; }
class Rich : Op<D, "op", [AttrSizedOperandSegments, AllTypesMatch<["a", "r"]>]> {
  let arguments = (ins AnyType:$a, I32:$b, Optional<AnyType>:$o, Variadic<AnyFloat>:$v,
                       I32Attr:$n, UnitAttr:$u, OptionalAttr<AnyAttr>:$any);
  let results = (outs AnyType:$r);
  let regions = (region AnyRegion:$body);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$next);
}
class Held : TypeDef<D, "Held"> {
  let mnemonic = "held";
  let parameters = (ins "unsigned":$a, OptionalParameter<"int">:$o, DefaultValuedParameter<"int", "1">:$n);
}
"#;

thread_local!(static PROJECT: RefCell<Project> = RefCell::new(Project::new(Options::new("a"))));

fn check(data: &[u8]) {
    let format = String::from_utf8_lossy(data).replace("}]", "} ]").replace('\0', " ");
    let text =
        format!("{DIALECT}let assemblyFormat = [{{{format} }}] in {{ def O : Rich; def T : Held; }}\n");
    PROJECT.with_borrow_mut(|project| {
        project.refresh(&[("a", &text)], "a");
        project.run(&[("a", &text)], u64::MAX);
        assert!(!project.has_errors(), "{:?}", project.diagnostics());
        for finding in project.findings() {
            assert!(finding.span.start <= finding.span.end && finding.span.end as usize <= text.len());
            assert!(finding.render(project.sources(), Palette::Plain).starts_with("a:"));
            assert!(finding.fix.is_none_or(|fix| fix.apply(text.as_bytes()).is_some()));
        }
        for name in ["O", "T"] {
            assert!(show::card(project, name).is_ok(), "`{name}` has no card");
        }
    });
}

tdlab_fuzz::target!(check);
