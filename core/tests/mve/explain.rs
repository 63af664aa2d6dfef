//! What is said of one intrinsic, and how intrinsics are found.

use tdlab_core::Severity;
use tdlab_core::mve::{Catalog, Function, Link};

use crate::{INCLUDE, evaluate};

fn with_catalog<T>(statements: &str, read: impl FnOnce(Catalog<'_>) -> T) -> T {
    let project = evaluate(&format!("{INCLUDE}{statements}"));
    let (mve, input) = (project.backend::<tdlab_core::mve::Mve>().unwrap(), project.input());
    read(mve.catalog(input))
}

pub fn function(statements: &str, name: &str) -> Function {
    with_catalog(statements, |catalog| catalog.explain(name).remove(0).function.unwrap())
}

fn names(links: &[Link]) -> Vec<&str> {
    links.iter().map(|link| link.name.as_str()).collect()
}

const FAMILIES: &str = "let params = [s8, s16] in {
  def vneg : Intrinsic<HalfVector, (args Vector:$a), (bitcast $a, HalfVector)>;
  // Between statements.
  defm vneg :
    IntrinsicMX<Vector, (args Vector:$a),
                (sub $inactive, $a)>;
}
let params = [f32] in def other : Intrinsic<Vector, (args Vector:$a), (fneg $a)>, NameOverride<\"vneg\">;";

#[test]
fn a_type_is_derived_step_by_step() {
    let result = function(FAMILIES, "vneg_s16").result;
    assert_eq!((result.written.as_str(), result.c_type.as_str()), ("HalfVector", "int8x16_t"));
    assert_eq!(result.lanes.unwrap().to_string(), "16 × 8-bit signed");
    let expected = [
        "`HalfScalar = HalfSize<Scalar>` of `s16` is `s8`",
        "`HalfVector = VecOf<HalfScalar>` of `s8` is `int8x16_t`",
    ];
    assert_eq!(result.derivation, expected);
}

#[test]
fn relatives_are_found_across_records() {
    let vneg = function(FAMILIES, "__arm_vneg_s16");
    assert_eq!(names(&vneg.siblings), ["vneg_m_s16", "vneg_x_s16"]);
    assert_eq!(names(&vneg.overloads), ["vneg_f32"]);
}

#[test]
fn a_failing_row_leaves_its_family_whole() {
    with_catalog(FAMILIES, |catalog| {
        assert_eq!(catalog.count(), 6);
        let severities: Vec<_> = catalog.families().iter().map(|it| (it.name(), it.severity())).collect();
        assert_eq!(severities, [("vneg", Some(Severity::Error)), ("vneg_m", None), ("vneg_x", None)]);
        let members = catalog.family("vneg").unwrap().members().collect::<Vec<_>>();
        let outcomes: Vec<_> =
            members.iter().map(|it| (&*it.name, it.function.is_some(), it.findings.len())).collect();
        assert_eq!(outcomes, [("vneg_s8", false, 1), ("vneg_s16", true, 0), ("vneg_f32", true, 0)]);
    });
}

#[test]
fn a_line_leads_to_what_its_statement_makes() {
    with_catalog(FAMILIES, |catalog| {
        let counts: Vec<_> = (1..=10).map(|line| catalog.made_at(crate::ROOT, line).len()).collect();
        assert_eq!(counts, [0, 0, 2, 0, 4, 4, 4, 0, 1, 0]);
        let statements = catalog.explain("vneg_x_s8").remove(0).statements;
        let texts: Vec<_> = statements.iter().map(|statement| statement.text.as_str()).collect();
        assert_eq!(texts, ["def vneg_x", "defm vneg : IntrinsicMX"]);
    });
}

#[test]
fn an_immediate_judges_literals() {
    let judge = |bounds: &str, literal: &str| {
        let text =
            format!("let params = [u16] in def f : Intrinsic<Void, (args Immediate<{bounds}>), (seq)>;");
        function(&text, "f_u16").arguments.remove(0).immediate.unwrap().admits(literal)
    };
    let refused = |reason: &str| Err(reason.to_owned());

    let offset = "sint, IB_ConstRange<-8, 8>, \"Multiple\", \"4\"";
    for literal in ["-8", " 0x8 ", "010", "0b100", "4u", "0"] {
        assert_eq!(judge(offset, literal), Ok(true), "{literal}");
    }
    assert_eq!(judge(offset, "-6"), refused("not a multiple of 4"));
    assert_eq!(judge(offset, "12"), refused("outside -8 to 8"));
    for literal in ["", "-", "é", "08", "1e3", "0x", "99999999999999999999"] {
        assert_eq!(judge(offset, literal), refused("not a 64-bit integer"), "{literal}");
    }

    let pattern = "Scalar, IB_UEltValue, \"ShiftedByteOrXXFF\", \"!lanesize\"";
    let admitted = ["0xAB00", "0xABFF", "-256", "0xAB01"].map(|literal| judge(pattern, literal).is_ok());
    assert_eq!(admitted, [true, true, true, false]);
    assert_eq!(judge(pattern, "0x10000"), refused("too wide for uint16_t"));
    assert_eq!(judge("sint, IB_EltBit<0>, \"Multiple\", \"0\"", "3"), Ok(false));
}
