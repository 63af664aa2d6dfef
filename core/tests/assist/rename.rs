//! Renaming across files, and what stands in its way.

use tdlab_core::{Options, Project};

const LAMPS: &str = "class Lamp<int watts> { int Watts = watts; }
multiclass Pair<int w> { def Left : Lamp<w>; def Right : Lamp<watts = w>; }
";

/// Both files after the name at `‸` has become `new`.
fn rename(room: &str, new: &str) -> Result<String, String> {
    let room = format!("include \"lamps.td\"\n{room}");
    let (offset, room) = (room.find('‸').unwrap() as u32, room.replace('‸', ""));
    let files = [("room.td", room.as_str()), ("lamps.td", LAMPS)];
    let project = Project::evaluate(Options::new("room.td"), &files);
    let edits = project.rename(&files, &[], "room.td", offset, new)?;
    let edited = files.map(|(path, text)| {
        let mut text = text.to_string();
        for edit in edits.iter().rev().filter(|edit| *edit.location.path == *path) {
            text.replace_range(edit.location.start as usize..edit.location.end as usize, &edit.text);
        }
        text
    });
    Ok(edited.concat().replace("include \"lamps.td\"\n", ""))
}

#[test]
fn a_class_a_field_and_an_argument_are_renamed_in_every_file() {
    let room = "def Desk : Lamp<watts = 4> { let Watts = 5; } defvar w = Desk.Watts;\n";
    for (old, new) in [("Lamp", "Light"), ("Watts", "Power"), ("watts", "power"), ("Desk", "Table")] {
        let renamed = rename(&room.replacen(old, &format!("‸{old}"), 1), new);
        assert_eq!(renamed, Ok(format!("{room}{LAMPS}").replace(old, new)));
    }
}

#[test]
fn the_names_that_a_defm_made_follow_it() {
    let room = "defm ‸Wall : Pair<7>; defvar both = [WallLeft, !cast<Lamp>(\"WallRight\")];\n";
    let expected = format!("{}{LAMPS}", room.replace('‸', "").replace("Wall", "Hall"));
    assert_eq!(rename(room, "Hall"), Ok(expected));
    let room = "multiclass M { def ‸rr; } defm Arr : M; defvar a = Arrrr;\n";
    assert!(
        rename(room, "_x").unwrap().starts_with("multiclass M { def _x; } defm Arr : M; defvar a = Arr_x;")
    );
}

#[test]
fn what_cannot_follow_is_refused_with_the_reason() {
    for (room, new, reason) in [
        ("defm Wall : Pair<7>; defvar a = ‸WallLeft;", "B", "pasted together, by `defm Wall` and `def Left`"),
        ("foreach i = [1] in def R#i; defvar a = ‸R1;", "B", "pasted together, by `def R#i`"),
        (
            "defm ‸Wall : Pair<7>;\nforeach s = [\"Left\"] in def : Lamp<!cast<Lamp>(\"Wall\" # s).Watts>;",
            "Hall",
            "`!cast` finds no def named `WallLeft`",
        ),
        (
            "def ‸A1 : Lamp<1>; def B { bit Has = !exists<Lamp>(\"A\" # 1); }",
            "C",
            "`B` at room.td:2 would get other",
        ),
        ("def ‸A; def B;", "B", "room.td:2 would have an error"),
        (
            "defvar g = 1; class C<int ‸a> { int X = !add(a, g); } def D : C<5>;",
            "g",
            "`D` at room.td:2 would get",
        ),
        (
            "def ‸A1 : Lamp<1>; defvar a = !cast<Lamp>(\"A\" # 1);",
            "B",
            "the variable `a` would have no value",
        ),
        ("def ‸A;", "class", "`class` cannot be a name"),
        ("def ‸A;", "B C", "`B C` cannot be a name"),
        ("multiclass M { def A { string S = ‸NAME; } }", "N", "`NAME` is built in"),
        ("include \"tdlab/sdnode.td\"\nclass A { ‸SDNode N; }", "word", "which is built in"),
        ("defvar a = ‸1;", "b", "There is no name here"),
    ] {
        let refusal = rename(room, new).unwrap_err();
        assert!(refusal.contains(reason), "{room}: {refusal}");
    }
}

#[test]
fn text_that_has_not_been_evaluated_is_renamed_too() {
    let files = [("a.td", "def A;")];
    let project = Project::evaluate(Options::new("a.td"), &files);
    let edits = project.rename(&files, &[("a.td", b"def A; defvar a = A;")], "a.td", 4, "B").unwrap();
    assert_eq!(edits.iter().map(|edit| edit.location.start).collect::<Vec<_>>(), [4, 18]);
}
