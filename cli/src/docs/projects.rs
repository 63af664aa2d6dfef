//! Keeps the projects of a document's last programs, so that a block which continues one costs only itself.

use std::cell::RefCell;
use std::collections::HashMap;

use tdlab_core::template::is_template;
use tdlab_core::{BACKENDS, Files, Lookup, Options, Project};

use super::page::{Example, Page, Program};
use crate::progress;

/// Each may hold all of LLVM's headers.
const MOST_KEPT: usize = 4;

/// The one that was used last is at the end.
#[derive(Default)]
pub struct Projects(Vec<Kept>);

struct Kept {
    first_part: Option<String>,
    project: Project,
    asked: Asked,
}

/// Each path that a project has read, with the block that gave the file, if one did.
type Asked = RefCell<HashMap<String, Option<usize>>>;

struct Noting<'a>(Program<'a>, &'a Asked);

impl Files for Noting<'_> {
    fn read(&self, path: &str) -> Lookup {
        self.1.borrow_mut().insert(path.into(), self.0.0.giver_of(path));
        self.0.read(path)
    }
}

impl Projects {
    /// An example's project, evaluated and with its templates, but with no setting of a backend.
    pub fn of(&mut self, page: &Page, example: &Example, options: Options) -> &mut Project {
        let first_part = example.parts.first().cloned();
        let is_alike =
            |it: &Kept| it.first_part == first_part && it.project.options().language == options.language;
        let mut kept = match self.0.iter().position(is_alike) {
            Some(at) => self.0.remove(at),
            None => Kept { first_part, project: Project::new(options), asked: Asked::default() },
        };
        kept.bring_to(page, example);
        if self.0.len() == MOST_KEPT {
            self.0.remove(0);
        }
        let at = self.0.len();
        self.0.push(kept);
        &mut self.0[at].project
    }
}

impl Kept {
    fn bring_to(&mut self, page: &Page, example: &Example) {
        let Self { project, asked, .. } = self;
        for setting in BACKENDS.iter().flat_map(|backend| backend.settings) {
            _ = project.unset(setting.name);
        }
        crate::template::unload_all(project);
        let is_stale = |(path, giver): &(&String, &Option<usize>)| {
            *path == Program::ROOT || page.giver_of(path) != **giver
        };
        let stale: Vec<_> = asked.borrow().iter().filter(is_stale).map(|(path, _)| path.clone()).collect();
        let files = Noting(Program(page, example), asked);
        stale.iter().for_each(|path| project.refresh(&files, path));
        progress::run(project, &files);
        for template in example.parts.iter().filter(|part| is_template(part)) {
            project.load_template(&files.0, template);
        }
    }
}
