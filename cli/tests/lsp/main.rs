//! `tdlab lsp`, with a real editor and with a client that sends just what a test says.

mod client;
mod protocol;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

const LAMPS: &str = "// Gives light.
class Lamp<int watts, string colour = \"white\"> { int Watts = watts; string Colour = colour; }
multiclass Pair<int w> {
  def Left : Lamp<w>;
  def Right : Lamp<!mul(w, 2)>;
}
";
const PART: &str = "/* é😀 */ def Desk : Lamp<40, \"red\">;
defm Wall : Pair<7>;
defvar favourite = WallRight;
";

/// `Room.td` includes `RoomParts.td`, and `RoomPlan.td` is a second root.
fn project() -> TempDir {
    let folder = TempDir::with_prefix("a room é").unwrap();
    for (path, text) in [
        ("include/lamps/Lamps.td", LAMPS),
        ("lib/Room.td", "include \"lamps/Lamps.td\"\ninclude \"RoomParts.td\"\n"),
        ("lib/RoomParts.td", PART),
        ("lib/RoomPlan.td", "include \"Room.td\"\ndefvar planned = WallLeft;\n"),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fs::create_dir(folder.path().join(".git")).unwrap();
    folder
}

#[test]
fn neovim_works_with_the_manuals_lines() {
    let (folder, here) = (project(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let manual = fs::read_to_string(here.join("../docs/guides/lsp.md")).unwrap();
    let lines = manual.split("```lua\n").nth(1).unwrap().split("```").next().unwrap();
    fs::write(folder.path().join("setup.lua"), lines).unwrap();
    fs::write(folder.path().join("test.lua"), include_str!("neovim.lua")).unwrap();

    let ours = Path::new(env!("CARGO_BIN_EXE_tdlab")).parent().unwrap().to_path_buf();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "--clean", "-n", "-c", "luafile test.lua", "-c", "cquit"]);
    neovim.current_dir(folder.path()).env("PATH", path.unwrap()).stdin(Stdio::null());
    neovim.envs(
        ["XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"].map(|name| (name, folder.path().join(".nvim"))),
    );
    match neovim.output() {
        Ok(output) => assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr)),
        // Written past the test harness, which would hide it.
        Err(_) => {
            _ = writeln!(
                std::io::stderr(),
                "SKIPPED: the language server in Neovim, because `nvim` is absent"
            )
        }
    }
}
