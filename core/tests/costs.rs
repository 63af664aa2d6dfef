//! Inputs so large that each test would take minutes, if its cost grew with their square.

#[allow(dead_code, reason = "these tests have no cases")]
mod findings;

use findings::{evaluate, read};
use tdlab_core::diff::{CauseKind, Comparison};
use tdlab_core::encodings::{Choice, Encodings};
use tdlab_core::inspect::Query;

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn each_field_of_a_wide_def_is_traced_to_its_own_cause() {
    const FIELDS: usize = 50_000;
    let version = |by: usize| {
        let fields = numbered(FIELDS, |at| format!("int F{at} = {by};\n"));
        evaluate(&format!("class C {{\n{fields}}}\ndef D : C {{ let F7 = 5; let F8 = 5; let F8 = {by}; }}"))
    };
    let (old, new) = (version(0), version(1));
    let mut comparison = Comparison::new(&old, &new);
    let groups = comparison.diff().groups;
    let of_defs: Vec<_> = groups.iter().filter(|group| !group.cause.is_of_classes()).collect();
    assert_eq!(of_defs.len(), FIELDS - 1);
    for group in of_defs {
        let (field, (_, span)) = (comparison.field(&group.changes[0]).unwrap(), group.cause.place.unwrap());
        assert_eq!(group.cause.kind, CauseKind::EditedAssignment);
        assert_eq!(new.sources().slice(span), format!("{field} = 1").as_bytes());
        assert_eq!(new.sources().line_number(span) as usize > FIELDS + 1, field == "F8");
    }
}

#[test]
fn a_query_may_name_very_many_classes() {
    let classes = numbered(60_000, |at| format!("class C{at}; class E{at} : C{at}; def : E{at};\n"));
    let project = evaluate(&(classes + "class Other; def : Other;"));
    assert_eq!(Query::parse("class:C*").unwrap().defs(&project).len(), 60_000);
}

#[test]
fn each_unknown_opcode_of_a_dump_gets_its_nearest() {
    let nodes = numbered(10_000, |at| format!("def n{at} : SDNode<\"ToyISD::KNOWN_{at}\", SDTIntBinOp>;\n"));
    let mut project = evaluate(&format!("include \"tdlab/sdnode.td\"\n{nodes}"));
    let dump = numbered(10_000, |at| format!("t1: i32 = ToyISD::KNOWS_{at} t0, t0\n"));
    project.set_document("dag", "a.log", dump.into()).unwrap();
    let findings = project.findings();
    assert_eq!(findings.len(), 10_000);
    for (at, finding) in findings.iter().enumerate() {
        assert!(finding.message.ends_with(&format!("`ToyISD::KNOWN_{at}`")), "{}", finding.message);
    }
}

#[test]
fn many_records_may_share_one_fix() {
    let class =
        "class Misspelt : Op<D, NAME> { let arguments = (ins I32:$lhs); let assemblyFormat = \"$lhz\"; }";
    let ops = numbered(5_000, |at| format!("def Op{at} : Misspelt;\n"));
    let text = format!("include \"tdlab/mlir.td\"\ndef D : Dialect {{ let name = \"d\"; }}\n{class}\n{ops}");
    let findings = evaluate(&text).findings();
    let (first, meant) = (&findings[0], findings[0].records.len().max(1));
    assert_eq!(first.fix.as_ref().unwrap().shared, 5_000 - meant);
}

#[test]
fn a_format_may_have_very_many_members() {
    let members = numbered(30_000, |at| format!(", I32:$v{at}"));
    let format = numbered(30_000, |at| format!("$v{at} "));
    let project = evaluate(&format!(
        r#"include "tdlab/mlir.td"
        def D : Dialect {{ let name = "d"; }}
        let assemblyFormat = "{format}" in {{
          def O : Op<D, "o"> {{ let arguments = (ins I32Attr:$last{members}); }}
          def T : TypeDef<D, "T"> {{ let mnemonic = "t"; let parameters = (ins I32:$last{members}); }}
        }}"#
    ));
    let messages: Vec<_> = project.findings().into_iter().map(|it| it.message).collect();
    assert!(
        matches!(&messages[..], [op, ty] if op.contains("`attr-dict` is missing") && ty.contains("`$last` is missing")),
        "{messages:?}"
    );
}

/// The small machine with so many more instructions, and a scheduling model `M` with a write `W`.
fn large_machine(instructions: usize) -> String {
    let class = r#"class Long<int n> : Instruction {
      bits<32> Inst = n;  let Size = 4;  let Namespace = "Finch";  let AsmString = "long" # n;
    }
    def M : SchedMachineModel { let CompleteModel = false; }
    def : ProcessorModel<"m", M, []>;
    def W : SchedWriteRes<[]> { let SchedModel = M; }
    "#;
    let defs = numbered(instructions, |at| format!("def LONG{at} : Long<{at}>;\n"));
    read("examples/instructions/01-a-small-machine.td") + class + &defs
}

#[test]
fn each_line_and_word_is_held_against_few_instructions() {
    let project = evaluate(&large_machine(20_000));
    let backend = project.backend::<Encodings>().unwrap();
    let codec = backend.codec(project.input(), &Choice::default()).unwrap();
    for at in 0..20_000 {
        let word = codec.encode(&format!("long{at}")).word.unwrap();
        assert_eq!(codec.decode(&word).record, Some(format!("LONG{at}")));
    }
    for at in 0..5_000 {
        let problem = codec.encode(&format!("lung{at}")).problem.unwrap();
        assert!(problem.ends_with(&format!("did you mean `long{at}`?")), "{problem}");
    }
}

#[test]
fn many_expressions_may_match_nothing() {
    let set = |at| format!("def : InstRW<[W], (instregex \"LUNG{at}$\")> {{ let SchedModel = M; }}\n");
    let findings = evaluate(&(large_machine(10_000) + &numbered(10_000, set))).findings();
    let unmatched = findings.iter().find(|it| it.code == "sched-instructions").unwrap();
    assert!(unmatched.message.ends_with("did you mean `\"LONG0$\"`?"), "{}", unmatched.message);
}

#[test]
fn an_argument_of_a_dag_is_reached_without_those_before_it() {
    const COUNT: usize = 200_000;
    let arguments = numbered(COUNT, |at| format!(", {at}"));
    let project = evaluate(&format!("def op; def Wide {{ dag All = (op -1{arguments}); }}"));
    let dag = project.records().def("Wide").unwrap().dag("All").unwrap();
    for at in 0..COUNT {
        assert_eq!(dag.arguments().nth(at + 1).unwrap().value.as_int(), Some(at as i64));
    }
}

#[test]
fn the_arm_that_a_long_loop_skips_does_not_count_against_it() {
    let rare =
        format!("!size(!listconcat(!range(i), [{}]))", numbered(1_000, |at| format!("!add(i, {at}), ")));
    let sum = format!("!foldl(0, !range(20000), sum, i, !add(sum, !if(i, 1, {rare})))");
    let called = format!("class Count<int n> {{ int Sum = {}; }}", sum.replace("20000", "n"));
    let project = evaluate(&format!("{called}\ndef D {{ list<int> Sums = [{sum}, Count<20000>.Sum]; }}"));
    let def = project.records().def("D").unwrap();
    assert_eq!(def.get("Sums").unwrap().to_string(), "[20999, 20999]");
}
