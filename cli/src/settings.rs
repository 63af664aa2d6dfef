//! The flags that the backends' settings give a command.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use tdlab_core::backend::{Setting, SettingKind, Steers};
use tdlab_core::{BACKENDS, Project};

use crate::input::read_file;
use crate::switch::Switch;
use crate::{Failure, Outcome};

/// Those that steer checks, or with `OF_ACTIONS`, those that steer actions.
pub struct Flags<const OF_ACTIONS: bool> {
    given: Vec<(&'static Setting, String)>,
}

pub type CheckFlags = Flags<false>;
pub type ActionFlags = Flags<true>;

fn flag(setting: &Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).help(setting.help);
    match setting.kind {
        SettingKind::Switch { .. } => flag.switch(),
        SettingKind::Number => flag.value_name("NUMBER").value_parser(value_parser!(u32).range(1..)),
        SettingKind::Name => flag.value_name("NAME"),
        SettingKind::Class { .. } => flag.value_name("CLASS"),
        SettingKind::Text { .. } => flag.value_name("TEXT"),
        SettingKind::Document => flag.value_name("FILE"),
    }
}

impl<const OF_ACTIONS: bool> Flags<OF_ACTIONS> {
    fn settings() -> impl Iterator<Item = &'static Setting> {
        let other = if OF_ACTIONS { Steers::Checks } else { Steers::Actions };
        BACKENDS.iter().flat_map(|backend| backend.settings).filter(move |setting| setting.steers != other)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.given.iter().any(|(setting, value)| setting.name == name && value == "true")
    }

    pub fn apply(&self, project: &mut Project) -> Outcome {
        for (Setting { name, kind, .. }, value) in &self.given {
            if *kind == SettingKind::Document {
                let unread = |reason: String| Failure::Message(format!("cannot read `{value}`: {reason}"));
                let text = read_file(value).map_err(|error| unread(error.to_string()))?;
                project.set_document(name, value, text).map_err(|error| unread(error.to_string()))?;
            } else {
                project.set(name, value).map_err(|error| Failure::Message(error.to_string()))?;
            }
        }
        Ok(())
    }

    /// Refuses a flag that names a class which the records lack, unless an error may have cost it.
    pub fn require_classes(&self, project: &Project) -> Outcome {
        for (Setting { name, kind, .. }, class) in &self.given {
            let is_lacking = || !project.has_errors() && project.records().class(class).is_none();
            if matches!(kind, SettingKind::Class { default } if default != class) && is_lacking() {
                return Err(Failure::Message(format!(
                    "`--{name}` names `{class}`, but there is no such class"
                )));
            }
        }
        Ok(())
    }
}

impl<const OF_ACTIONS: bool> FromArgMatches for Flags<OF_ACTIONS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |setting: &Setting| match setting.kind {
            SettingKind::Switch { .. } => matches.get_one(setting.name).map(bool::to_string),
            SettingKind::Number => matches.get_one(setting.name).map(u32::to_string),
            _ => matches.get_one::<String>(setting.name).cloned(),
        };
        Ok(Self { given: Self::settings().filter_map(|setting| Some((setting, value(setting)?))).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.given.extend(Self::from_arg_matches(matches)?.given);
        Ok(())
    }
}

impl<const OF_ACTIONS: bool> Args for Flags<OF_ACTIONS> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
