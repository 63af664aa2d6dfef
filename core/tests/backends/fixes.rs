//! A fix applies only to the text that it was made for, and says how many other records it changes.

use tdlab_core::{Fix, Project};

use crate::{edit, evaluate};

fn only_fix(project: &Project) -> Fix {
    let all = [project.diagnostics(), &project.findings()].concat();
    let [fix] = &all.into_iter().filter_map(|it| it.fix).collect::<Vec<_>>()[..] else {
        panic!("not one fix")
    };
    fix.clone()
}

/// `nodes` defines `a_copy` with a stray glue operand, which its build lacks.
fn mend_of(nodes: &str) -> Fix {
    only_fix(&evaluate(&format!("include \"tdlab/sdnode.td\"\n{nodes}\ndef : BuiltNode<[ch], (a_copy ch)>;")))
}

const NODE: &str = "SDNode<\"ToyISD::\" # NAME, SDTNone, [SDNPHasChain, SDNPInGlue]>";

#[test]
fn a_fix_of_a_records_own_text_changes_no_other() {
    let fix = mend_of("def a_copy : SDNode<\"ToyISD::COPY\", SDTNone, [SDNPHasChain, SDNPInGlue]>;");
    assert_eq!((fix.shared, &*fix.label()), (0, "Remove SDNPInGlue from `a_copy`"));
}

#[test]
fn a_fix_in_a_multiclass_counts_the_other_records_that_it_makes() {
    let multiclass = format!("multiclass Nodes {{ def _copy : {NODE}; }} defm a : Nodes;");
    assert_eq!(mend_of(&multiclass).shared, 0);
    let fix = mend_of(&format!("{multiclass} defm b : Nodes; defm c : Nodes;"));
    assert_eq!(fix.label(), "Remove SDNPInGlue from `a_copy` (also changes 2 other records)");
}

#[test]
fn a_fix_in_a_loop_counts_the_other_turns() {
    let node = NODE.replace("NAME", "x");
    assert_eq!(mend_of(&format!("foreach x = [\"a\", \"b\"] in def x#_copy : {node};")).shared, 1);
}

#[test]
fn a_fix_of_a_let_counts_the_defs_that_it_suits() {
    let project = evaluate(
        "class New { int Watts; } class Old : New { int Wats; } let Wats = 1 in { def A : Old; def B : New; }",
    );
    assert_eq!(only_fix(&project).label(), "Change to `Watts` (also changes 1 other record)");
}

#[test]
fn a_fix_follows_later_edits_and_refuses_any_other_text() {
    let (first, second) = ("class Lamp; def A : Lamb;", "class Lamp; def A : Lamb; def B;");
    let mut project = evaluate(first);
    let early = only_fix(&project);
    assert_eq!(early.apply(first.as_bytes()).unwrap(), b"class Lamp; def A : Lamp;");
    assert_eq!(early.apply(second.as_bytes()), None);
    edit(&mut project, second);
    assert_eq!(only_fix(&project).apply(second.as_bytes()).unwrap(), b"class Lamp; def A : Lamp; def B;");
}
