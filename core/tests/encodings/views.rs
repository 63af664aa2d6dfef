//! Diagrams, samples and maps of the opcode space.

use tdlab_core::encodings::{Choice, Encodings, FieldContent, MapQuery, OpcodeMap};

use crate::findings::evaluate;
use crate::small_machine;

fn map(query: MapQuery) -> Result<OpcodeMap, String> {
    let project = evaluate(&small_machine());
    project.backend::<Encodings>().unwrap().opcode_map(project.input(), &query)
}

#[test]
fn a_diagram_has_a_field_for_each_assignment() {
    let project = evaluate(&small_machine());
    let backend = project.backend::<Encodings>().unwrap();
    let diagrams = backend.diagrams(project.input(), project.records().def("LD").unwrap());
    let [diagram] = &diagrams[..] else { panic!("it has one encoding") };
    let fields = diagram.fields.iter().map(|field| {
        let written = String::from_utf8_lossy(project.sources().slice(field.place.unwrap()));
        let content = match &field.content {
            FieldContent::Fixed { bits, .. } => bits.clone(),
            FieldContent::Operand { name, high, low } => format!("{name}[{high}:{low}]"),
            FieldContent::Unset => "?".into(),
        };
        format!("{}-{} {content} from {written}", field.high, field.low)
    });
    assert_eq!(
        fields.collect::<Vec<_>>(),
        ["15-12 1000 from opcode", "11-9 rd[2:0] from rd", "8-6 ra[2:0] from ra", "5-0 k[6:1] from k{6...1}"]
    );
    let range = diagram.operands[2].range.as_ref().unwrap();
    assert_eq!([&range.least, &range.most, &range.step], ["0", "126", "2"]);
    assert_eq!((diagram.operands[0].registers.as_deref(), &diagram.operands[0].range), (Some("GPR"), &None));
}

#[test]
fn an_operand_with_a_hook_has_no_range() {
    let text = small_machine().replace("def uimm9 :", "let DecoderMethod = \"signed\" in def uimm9 :");
    let project = evaluate(&text);
    let backend = project.backend::<Encodings>().unwrap();
    let k = &backend.diagrams(project.input(), project.records().def("LI").unwrap())[0].operands[1];
    assert_eq!((k.bits, &k.range, &*k.hooks[0].name), (9, &None, "signed"));
}

#[test]
fn a_sample_has_other_values_for_each_operand() {
    let project = evaluate(&small_machine());
    let backend = project.backend::<Encodings>().unwrap();
    let codec = backend.codec(project.input(), &Choice::default()).unwrap();
    let sample =
        |name| codec.sample(project.records().def(name).unwrap()).map(|it| (it.text, it.bytes.unwrap()));
    assert_eq!(sample("SUB").unwrap(), ("sub r1, r2, r3".into(), vec![0x99, 0x02]));
    assert_eq!(sample("ST").unwrap(), ("st r1, [r2, 6]".into(), vec![0x83, 0x92]));
    assert_eq!(sample("GPR").unwrap_err(), "`GPR` has no encoding of a fixed width");
}

#[test]
fn a_map_shows_what_is_taken_and_what_is_free() {
    let top = map(MapQuery::default()).unwrap();
    assert_eq!((top.width, &top.bits[..]), (16, &[15, 14, 13, 12][..]));
    let counts: Vec<_> = top.cells.iter().map(|cell| cell.count).collect();
    assert_eq!(counts, [5, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0]);
    let state = |at: usize| (top.cells[at].is_full, top.cells[at].free.as_deref());
    assert_eq!(
        [0, 1, 4].map(state),
        [(false, Some("0000---------110")), (true, None), (false, Some("0100------------"))]
    );

    let inner = map(MapQuery { fixed: Some(top.cells[0].pattern.clone()), ..MapQuery::default() }).unwrap();
    let names: Vec<_> = inner.cells.iter().map(|cell| cell.records.concat()).collect();
    assert_eq!(names, ["ADD", "SUB", "AND", "XOR", "MUL", "", "", ""]);
}

#[test]
fn a_query_that_makes_no_sense_is_refused() {
    let over = |bits: Vec<usize>, fixed: &str| {
        map(MapQuery { bits: Some(bits), fixed: Some(fixed.into()), ..MapQuery::default() }).unwrap_err()
    };
    assert_eq!(over(vec![16], ""), "a word of 16 bits has no bit 16");
    assert_eq!(over((0..13).collect(), ""), "a map is drawn over at most 12 bits, all different");
    assert_eq!(over(vec![0], "1"), "bit 0 cannot be both fixed and picked");
    assert_eq!(over(vec![0], "2"), "`2` should be at most 16 of `0`, `1` and `-`");
    assert!(map(MapQuery { width: Some(32), ..MapQuery::default() }).is_err());
}
