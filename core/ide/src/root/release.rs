//! Which release of LLVM a tree is, and so which TableGen it is written in.

use tdlab_base::options::Language;

/// The folders at the top of llvm-project that hold TableGen.
const SUBPROJECTS: [&str; 9] =
    ["llvm", "mlir", "clang", "clang-tools-extra", "flang", "lldb", "lld", "libc", "offload"];
/// From the top of a checkout. LLVM has had it since release 19.
const IN_CHECKOUT: &str = "cmake/Modules/LLVMVersion.cmake";
/// From the include folder of a build or an installation.
const IN_HEADERS: &str = "llvm/Config/llvm-config.h";

/// The files that may state the release of a root with these include folders, likeliest first.
pub fn version_files(root: &str, include_dirs: &[String]) -> Vec<String> {
    let paths = [root].into_iter().chain(include_dirs.iter().map(String::as_str));
    let checkouts = paths.flat_map(checkouts_above).map(|top| format!("{top}{IN_CHECKOUT}"));
    let headers = include_dirs.iter().map(|folder| format!("{}/{IN_HEADERS}", folder.trim_end_matches('/')));
    let mut files = Vec::new();
    for file in checkouts.chain(headers) {
        if !files.contains(&file) {
            files.push(file);
        }
    }
    files
}

/// The starts of a path that a subproject follows, nearest first.
fn checkouts_above(path: &str) -> impl Iterator<Item = &str> {
    let starts = path.rmatch_indices(['/', '\\']).map(|(at, _)| at + 1).chain([0]);
    starts.map(|at| path.split_at(at)).filter_map(|(top, rest)| {
        let (name, rest) = rest.split_once(['/', '\\']).unwrap_or((rest, ""));
        let is_header = top.trim_end_matches(['/', '\\']).ends_with("include") && !rest.is_empty();
        (SUBPROJECTS.contains(&name) && !is_header).then_some(top)
    })
}

/// The language of the release that one of the [`version_files`] states.
pub fn language_in(text: &str) -> Option<Language> {
    let major = text.split("LLVM_VERSION_MAJOR").skip(1).find_map(|rest| {
        rest.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    })?;
    Some(language_of_release(major))
}

/// The language of a branch or tag of llvm-project, if its name tells.
pub fn language_of_ref(name: &str) -> Option<Language> {
    if ["main", "HEAD"].contains(&name) {
        return Some(Language::Trunk);
    }
    let version = name.strip_prefix("llvmorg-").or(name.strip_prefix("release/"))?;
    Some(language_of_release(version.split(['.', '-']).next()?.parse().ok()?))
}

fn language_of_release(major: u32) -> Language {
    match major {
        ..=22 => Language::Llvm22,
        23 => Language::Llvm23,
        _ => Language::Trunk,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkout_goes_before_installed_headers() {
        let folders = ["third/llvm/mlir/include".into(), "/opt/include/".into()];
        assert_eq!(
            version_files("llvm/include/llvm/IR/A.td", &folders),
            [
                "cmake/Modules/LLVMVersion.cmake",
                "third/llvm/cmake/Modules/LLVMVersion.cmake",
                "third/cmake/Modules/LLVMVersion.cmake",
                "third/llvm/mlir/include/llvm/Config/llvm-config.h",
                "/opt/include/llvm/Config/llvm-config.h",
            ]
        );
        assert_eq!(version_files("toy/Ops.td", &[]), [""; 0]);
    }

    #[test]
    fn the_major_version_decides() {
        let cmake =
            |major| format!("if(NOT DEFINED LLVM_VERSION_MAJOR)\n  set(LLVM_VERSION_MAJOR {major})\n");
        assert_eq!(language_in(&cmake(21)), Some(Language::Llvm22));
        assert_eq!(language_in(&cmake(24)), Some(Language::Trunk));
        assert_eq!(language_in("#define LLVM_VERSION_MAJOR 23\r\n"), Some(Language::Llvm23));
        assert_eq!(language_in("<h1>Not found</h1>"), None);
        let refs = ["llvmorg-21.1.0", "release/23.x", "main", "users/me/23"].map(language_of_ref);
        assert_eq!(refs, [Some(Language::Llvm22), Some(Language::Llvm23), Some(Language::Trunk), None]);
    }
}
