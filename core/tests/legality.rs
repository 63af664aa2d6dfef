//! GlobalISel's minimum legality, on the cases in tests/legality and on the gallery's examples.

mod findings;

use findings::{ROOT, apply, check_cases, codes, evaluate, read};
use tdlab_core::legality::Cell;

#[test]
fn cases_match_their_snapshots() {
    check_cases("tests/legality", |_, _| {});
}

#[test]
fn examples_show_what_they_promise() {
    let found = |name| codes(&read(&format!("examples/legality/{name}.td")));
    assert_eq!(found("01-scalable-vectors"), ["missing-implicit-def"; 2]);
    assert_eq!(
        found("02-narrow-types"),
        ["missing-anyext", "missing-trunc", "missing-trunc", "missing-bitcast"]
    );
}

#[test]
fn taking_fix_after_fix_meets_the_minimum_and_each_edit_agrees_with_a_fresh_run() {
    let mut text = read("tests/legality/sides.td").trim_end().to_string() + "  // no line end";
    let mut project = evaluate(&text);
    for _ in 0..30 {
        let findings = project.findings();
        assert_eq!(findings, evaluate(&text).findings());
        let Some(first) = findings.first() else { return };
        text = apply(&text, first.fix.as_ref().unwrap());
        project.refresh(&[(ROOT, &text)], ROOT);
        project.run(&[(ROOT, &text)], u64::MAX);
    }
    panic!("fixes do not converge:\n{text}");
}

#[test]
fn a_file_without_rules_or_with_a_class_of_the_same_name_is_left_alone() {
    assert_eq!(codes("include \"tdlab/legality.td\""), [""; 0]);
    assert_eq!(codes("class Legal; def Contract : Legal;"), [""; 0]);
}

#[test]
fn the_table_marks_rules_and_holes() {
    let table = evaluate(&read("tests/legality/sides.td"))
        .backend::<tdlab_core::legality::Legality>()
        .unwrap()
        .table();
    let columns = table.columns.iter().map(|column| (&*column.name, column.is_produced, column.is_consumed));
    let expected = [
        ("i8", true, false),
        ("i32", false, true),
        ("i64", true, false),
        ("p0", true, true),
        ("p1", false, true),
    ];
    assert_eq!(columns.collect::<Vec<_>>(), expected);

    let mark = |cell: &Cell| match *cell {
        Cell::Blank => '.',
        Cell::Legal { .. } => '+',
        Cell::Hole { .. } => 'X',
    };
    let rows = table.rows.iter().map(|row| {
        format!(
            "{} {} {}",
            row.cells.iter().map(mark).collect::<String>(),
            row.opcode,
            row.other_types.concat().join(" ")
        )
    });
    let expected = [
        "+.XX. G_IMPLICIT_DEF ",
        "+XXXX G_PHI ",
        ".X... G_ANYEXT i8",
        ".X... G_TRUNC i64",
        "...+. G_FRAME_INDEX ",
        "...X. G_BLOCK_ADDR ",
        "...+. G_PTR_ADD i32",
        "+.+.. G_LOAD p1",
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
    let Cell::Hole { finding } = table.rows[3].cells[1] else { unreachable!() };
    assert_eq!(table.findings[finding].code, "missing-trunc");
}

#[test]
fn a_rule_with_too_many_types_is_refused() {
    let text = r#"include "tdlab/legality.td"
        foreach n = 1...513 in def s#n : ValueType<n>;
        def : Legal<[G_PHI], [!foreach(n, !range(1, 514), !cast<ValueType>("s" # n))]>;"#;
    assert_eq!(codes(text), ["legality-type"]);
}
