//! Tables, and their export.

use tdlab_core::inspect::{Query, RecordId, Table};

use crate::project;

const TEXT: &str = r#"
class F<string s> { string S = s; }  def A : F<"a">;  def B : F<"b">;
class Row { int Same = 1; int N = -3; string T = ?; bits<4> Code; list<F> Needs = []; dag D = (A 1:$x); }
def "=One" : Row { let T = "=1+2"; let Code = 6; let Needs = [A, B]; F Only = A; }
class Wide {
  int Short = -999999999999999; int Long = 9007199254740993; int Low = 0x8000000000000000;
  bits<64> Ones = -1; string Digits = "1234567890123456";
}
def Masks : Wide;
def Two : Row { let N = 0; let T = " @x, \"y\"\n\t"; let Code{0} = 1; }
"#;

fn export(query: &str, columns: &str, is_csv: bool) -> String {
    let (project, table, mut out) = (project(TEXT), Table::parse(columns).unwrap(), Vec::new());
    let rows: Vec<RecordId> =
        Query::parse(query).unwrap().defs(&project).into_iter().map(Into::into).collect();
    let write = if is_csv { Table::write_csv } else { Table::write_json };
    write(&table, project.records(), &rows, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn no_cell_of_csv_is_a_formula() {
    assert_eq!(
        export("class:Row", "N, T,Code,Needs.S,Only,N", true).split("\r\n").collect::<Vec<_>>(),
        [
            r#""NAME","N","T","Code","Needs.S","Only""#,
            r#""'=One",-3,"'=1+2",6,"[""a"", ""b""]","A""#,
            "\"Two\",0,\"' @x, \"\"y\"\"\n\t\",\"{ ???, 1 }\",\"[]\",",
            ""
        ]
    );
}

#[test]
fn a_number_that_a_spreadsheet_would_round_is_text_in_csv() {
    assert_eq!(
        export("class:Wide", "Short,Long,Low,Ones,Digits", true).lines().nth(1).unwrap(),
        r#""Masks",-999999999999999,"'9007199254740993","'-9223372036854775808","'18446744073709551615","'1234567890123456""#
    );
    assert!(export("class:Wide", "Ones", false).contains(r#""Ones": 18446744073709551615}"#));
}

#[test]
fn json_has_numbers_lists_and_text() {
    assert_eq!(
        export("class:Row", "T,Code{2-1},Needs,Only.S,D", false).lines().collect::<Vec<_>>(),
        [
            "[",
            r#"  {"NAME": "=One", "T": "=1+2", "Code{2-1}": 3, "Needs": ["A", "B"], "Only.S": "a", "D": "(A 1:$x)"},"#,
            r#"  {"NAME": "Two", "T": " @x, \"y\"\n\u0009", "Code{2-1}": "{ ?? }", "Needs": [], "D": "(A 1:$x)"}"#,
            "]"
        ]
    );
}

#[test]
fn fields_that_differ_are_suggested() {
    let project = project(TEXT);
    let fields = Table::fields(project.records(), &mut project.records().defs_of("Row").map(Into::into));
    let differing: Vec<_> = fields.iter().filter(|field| field.1).map(|field| &*field.0).collect();
    assert_eq!((differing, &*fields[6].0), (vec!["N", "T", "Code", "Needs"], "Only"));
    assert!(Table::parse("A,b c").unwrap_err().contains("`b c` is not a field"));
}
