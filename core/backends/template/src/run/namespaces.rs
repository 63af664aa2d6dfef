//! Frees a run's namespaces. They can hold one another: left to themselves, a chain of them would be freed
//! by a recursion as deep as it is long, and a ring never.

use std::cell::RefCell;

use minijinja::{Environment, Value, context};
use tdlab_backend::intern::Map;

/// Every namespace of a run, none of which is freed before the run ends.
#[derive(Default)]
pub(crate) struct Namespaces(RefCell<Vec<Value>>);

impl Namespaces {
    pub fn keep(&self, namespace: &Value) {
        self.0.borrow_mut().push(namespace.clone());
    }

    /// Only `set` can make a chain past the limit of nesting, so this clears each attribute that it can name.
    pub fn release(&self) {
        let (all, mut holders) = (self.0.take(), Map::<String, Vec<Value>>::default());
        for namespace in &all {
            for key in namespace.try_iter().into_iter().flatten() {
                let is_holder = namespace.get_item(&key).is_ok_and(|value| value.as_object().is_some());
                if let Some(name) = key.as_str().filter(|name| is_holder && is_identifier(name)) {
                    holders.entry_ref(name).or_default().push(namespace.clone());
                }
            }
        }
        // minijinja lets only a template write to a namespace.
        let environment = Environment::empty();
        for (name, holders) in holders {
            let clearing = format!("{{% for it in holders %}}{{% set it.{name} = none %}}{{% endfor %}}");
            _ = environment.render_str(&clearing, context! { holders => Value::from(holders) });
        }
    }
}

fn is_identifier(name: &str) -> bool {
    name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || !it.is_ascii())
}
