//! The source keeps the shape that docs/architecture.md draws.

mod imports;

use imports::{Crate, Module};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

fn source() -> Crate {
    Crate::read(&|path| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)).ok())
}

/// Within each folder, the files and subfolders that import a subfolder which imports them back, at any remove.
fn circles(source: &Crate) -> BTreeSet<String> {
    // An import counts in the innermost folder that holds both its ends, between two of that folder's children.
    // The folder's own `mod.rs` is one of them.
    let mut edges = BTreeMap::<_, BTreeSet<&[String]>>::new();
    for (from, to) in source.imports() {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let [from, to] = [from, to].map(|module| &module[..module.len().min(shared + 1)]);
        edges.entry((&from[..shared], from)).or_default().insert(to);
    }
    let mut found = BTreeSet::new();
    for &(folder, subfolder) in edges.keys().filter(|(folder, child)| child != folder && source.is_folder(child)) {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![subfolder]);
        while let Some(child) = waiting.pop() {
            for &next in edges.get(&(folder, child)).into_iter().flatten() {
                if next == subfolder {
                    found.insert(format!("{} and {}", subfolder.join("/"), child.join("/")));
                } else if seen.insert(next) {
                    waiting.push(next);
                }
            }
        }
    }
    found
}

#[test]
fn no_circle_of_imports_crosses_a_folder() {
    assert_eq!(circles(&source()), BTreeSet::new());
}

#[test]
fn a_circle_is_found_through_a_re_export_and_a_plain_path() {
    let with_state = |state: &'static str| {
        let files = BTreeMap::from([
            ("lib.rs", "mod state; mod systems; mod tick;"),
            ("tick.rs", "use crate::{state::World, systems::fly}; pub struct Clock;"),
            ("systems/mod.rs", "mod bullets; pub use bullets::fly;"),
            ("systems/bullets.rs", "use super::super::state; pub fn fly(_: state::World) {}"),
            ("state/mod.rs", "mod world; pub use world::World;"),
            ("state/world.rs", state),
        ]);
        circles(&Crate::read(&|path| files.get(path).map(|text| text.to_string()))).len()
    };
    assert_eq!(with_state("pub struct World;"), 0);
    assert_eq!(with_state("pub struct World; #[cfg(test)] mod tests { use crate::tick::Clock; }"), 0);
    assert!(with_state("pub struct World; fn step() { crate::systems::fly(World) }") > 0);
    assert!(with_state("use crate::tick::Clock; pub struct World(Clock);") > 0);
}

#[test]
fn each_top_folder_uses_only_those_before_it() {
    let order = ["cpu", "map", "content", "sim", "play", "net", "platform", "profile", "audio", "view", "app", "cli"];
    let place = |module: &Module| order.iter().position(|folder| module.first().is_some_and(|top| top == folder));
    for (from, to) in source().imports().filter(|(from, _)| place(from).is_some()) {
        assert!(place(to) <= place(from), "{from:?} imports {to:?}");
    }
}

#[test]
fn state_imports_no_system_and_the_simulation_nothing_above_it() {
    let is_in = |module: &Module, folder: &str| format!("{}/", module.join("/")).starts_with(&format!("{folder}/"));
    let (source, mut of_state) = (source(), 0);
    for (from, to) in source.imports().filter(|(from, _)| is_in(from, "sim")) {
        let allowed: &[&str] =
            if is_in(from, "sim/storage") { &["sim/storage", "cpu"] } else { &["sim", "content", "map", "cpu"] };
        assert!(allowed.iter().any(|folder| is_in(to, folder)), "{from:?} imports {to:?}");
        assert!(!(is_in(from, "sim/state") && is_in(to, "sim/systems")), "{from:?} imports {to:?}");
        of_state += usize::from(is_in(from, "sim/systems") && is_in(to, "sim/state"));
    }
    assert!(of_state > 20, "the imports were not read");
}

#[test]
fn only_physics_names_rapier_and_nothing_is_imported_by_a_glob() {
    let source = source();
    let users: BTreeSet<_> = source.users_of("rapier2d").map(|module| module[..2].join("/")).collect();
    assert_eq!(users, BTreeSet::from(["sim/physics".into()]));
    assert_eq!(source.with_globs().collect::<Vec<_>>(), Vec::<&Module>::new());
}
