//! How LLVM, Clang, MLIR and the projects built on them lay out their `.td` files.

use super::file_name;

/// The folders of llvm-project whose headers are included as `NAME/...`, from `NAME/include`.
const PROJECTS: [&str; 5] = ["llvm", "mlir", "clang", "flang", "lldb"];

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.into() } else { format!("{folder}/{name}") }
}

/// The folders that hold a path, nearest first and ending with the top, which is empty.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder_of(path)), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

/// The project whose header an `include` names.
pub(super) fn project_of(name: &str) -> Option<&str> {
    name.split_once('/').map(|(first, _)| first).filter(|first| PROJECTS.contains(first))
}

/// The include folders that might hold `name`, likeliest first, since each guess may cost a request.
pub(super) fn include_folders(root: &str, includer: &str, name: &str) -> Vec<String> {
    let home = folder_of(root);
    let Some((first, _)) = name.split_once('/') else {
        return [home, folder_of(includer), folder_of(home)].map(String::from).into();
    };
    // `include/toy/Ops.td` includes `toy/Base.td`.
    let enclosing = ancestors(root).filter(|it| file_name(it) == first).map(|it| folder_of(it).to_owned());
    let beside_lib = ancestors(root).filter(|it| ["lib", "tools", "test"].contains(&file_name(it)));
    let beside_lib = beside_lib.map(|it| join(folder_of(it), "include"));
    if project_of(name).is_some() {
        let is_project =
            |it: &&str| PROJECTS.contains(&file_name(it)) && file_name(folder_of(it)) != "include";
        let checkout = ancestors(root).filter(is_project).last().map(folder_of);
        let headers = checkout.map(|top| join(top, &format!("{first}/include")));
        return headers.into_iter().chain(enclosing).chain(beside_lib).collect();
    }
    let above = ancestors(root).map(|it| join(it, "include"));
    enclosing.chain([home.into()]).chain(beside_lib).chain(above).chain([String::new()]).collect()
}

/// The files that by their names might include `file`, likeliest first. It may be among them.
pub(super) fn roots(file: &str) -> Vec<String> {
    let name = file_name(file);
    if let Some(folder) = ancestors(file).find(|it| folder_of(it).ends_with("lib/Target")) {
        let target = match file_name(folder) {
            "PowerPC" => "PPC",
            "AMDGPU" if ["R600", "R700", "Evergreen", "Cayman"].iter().any(|it| name.starts_with(it)) => {
                "R600"
            }
            other => other,
        };
        return ["", "GISel"].map(|kind| join(folder, &format!("{target}{kind}.td"))).into();
    }
    // `Diagnostic.td` for `DiagnosticSemaKinds.td`, and `arm_mve.td` for `arm_mve_defs.td`.
    let word_ends = name.bytes().zip(name.bytes().skip(1)).zip(1..).filter_map(|((before, next), at)| {
        (next == b'_' || before.is_ascii_alphanumeric() && next.is_ascii_uppercase()).then_some(at)
    });
    let folder = folder_of(file);
    let stems = word_ends.take(4).filter_map(|at| name.get(..at)).filter(|stem| stem.len() > 1);
    let stems = stems.chain(Some(file_name(folder)).filter(|it| !it.is_empty()));
    stems.map(|stem| join(folder, &format!("{stem}.td"))).collect()
}
