//! Reads which module of the source names which, following re-exports to where each item is defined.

use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMod, ItemUse, UseTree, Visibility};

/// Its path from the crate's root.
pub type Module = Vec<String>;

#[derive(Default)]
struct File {
    /// What each `use` calls the path that it names. Both sides of a `cfg` count.
    bindings: Vec<(String, Vec<String>)>,
    /// Every path in its code and its private `use`s.
    paths: Vec<Vec<String>>,
    children: Vec<String>,
    /// Each child with the stem of its file. One whose `path` depends on the system has several.
    unread: Vec<(String, String)>,
    has_glob: bool,
}

pub struct Crate {
    files: BTreeMap<Module, File>,
    imports: BTreeSet<(Module, Module)>,
}

impl Crate {
    /// `text` is given a path under `src`. Modules that exist only for tests are left out.
    pub fn read(text: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut source = Self { files: BTreeMap::new(), imports: BTreeSet::new() };
        let mut waiting = vec![(Module::new(), "lib".to_owned())];
        while let Some((module, path)) = waiting.pop() {
            let code = text(&format!("{path}.rs")).or_else(|| text(&format!("{path}/mod.rs"))).expect(&path);
            let file = source.files.entry(module.clone()).or_default();
            file.visit_file(&syn::parse_file(&code).expect(&path));
            for (child, stem) in std::mem::take(&mut file.unread) {
                let inside = |name| [&module[..], &[name]].concat();
                waiting.push((inside(child), inside(stem).join("/")));
            }
        }
        let named = source.files.iter().flat_map(|(module, file)| {
            let targets = file.paths.iter().flat_map(|path| source.resolve(module, path, 0));
            targets.filter(move |target| target != module).map(move |target| (module.clone(), target))
        });
        source.imports = named.collect();
        source
    }

    pub fn imports(&self) -> impl Iterator<Item = (&Module, &Module)> {
        self.imports.iter().map(|(from, to)| (from, to))
    }

    pub fn is_folder(&self, module: &[String]) -> bool {
        !self.files[module].children.is_empty()
    }

    pub fn users_of(&self, dependency: &str) -> impl Iterator<Item = &Module> {
        self.files.iter().filter(move |(_, file)| file.paths.iter().any(|path| path[0] == dependency)).map(|it| it.0)
    }

    pub fn with_globs(&self) -> impl Iterator<Item = &Module> {
        self.files.iter().filter(|(_, file)| file.has_glob).map(|(module, _)| module)
    }

    /// The modules that define what a path names. A path that ends at a module names nothing in it yet.
    fn resolve(&self, from: &[String], path: &[String], depth: usize) -> Vec<Module> {
        let Some((first, rest)) = path.split_first().filter(|_| depth < 40) else { return Vec::new() };
        let file = &self.files[from];
        let bound: Vec<_> =
            file.bindings.iter().filter(|(name, target)| name == first && target[0] != *first).collect();
        match first.as_str() {
            "crate" => self.resolve(&[], rest, depth + 1),
            "self" => self.resolve(from, rest, depth + 1),
            "super" => self.resolve(&from[..from.len().saturating_sub(1)], rest, depth + 1),
            _ if file.children.contains(first) && !rest.is_empty() => {
                self.resolve(&[from, &path[..1]].concat(), rest, depth + 1)
            }
            _ if !bound.is_empty() => {
                bound.iter().flat_map(|(_, target)| self.resolve(from, &[target, rest].concat(), depth + 1)).collect()
            }
            _ if file.children.contains(first) => Vec::new(),
            _ => vec![from.to_vec()],
        }
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions =
        attributes.iter().filter(|it| it.path().is_ident("cfg")).filter_map(|it| it.meta.require_list().ok());
    conditions
        .map(|list| list.tokens.to_string())
        .any(|condition| condition == "test" || condition.starts_with("all (test"))
}

fn file_stems(item: &ItemMod) -> Vec<String> {
    let lists = item.attrs.iter().filter_map(|it| it.meta.require_list().ok()).map(|list| list.tokens.to_string());
    let stems: Vec<_> =
        lists.filter_map(|list| Some(list.split_once("path = \"")?.1.strip_suffix(".rs\"")?.to_owned())).collect();
    if stems.is_empty() { vec![item.ident.to_string()] } else { stems }
}

impl File {
    fn add_use(&mut self, tree: &UseTree, prefix: &[String], is_private: bool) {
        let longer = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.add_use(&path.tree, &longer(&path.ident), is_private),
            UseTree::Group(group) => return group.items.iter().for_each(|it| self.add_use(it, prefix, is_private)),
            UseTree::Glob(_) => return self.has_glob = true,
            UseTree::Name(name) if name.ident == "self" => (prefix[prefix.len() - 1].clone(), prefix.to_vec()),
            UseTree::Name(name) => (name.ident.to_string(), longer(&name.ident)),
            UseTree::Rename(rename) => (rename.rename.to_string(), longer(&rename.ident)),
        };
        self.paths.extend(is_private.then(|| path.clone()));
        self.bindings.push((name, path));
    }
}

impl Visit<'_> for File {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !is_for_tests(&item.attrs) {
            if item.content.is_none() {
                self.children.push(item.ident.to_string());
                self.unread.extend(file_stems(item).into_iter().map(|stem| (item.ident.to_string(), stem)));
            }
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_fn(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.add_use(&item.tree, &[], matches!(item.vis, Visibility::Inherited));
        }
    }

    /// `pub(in crate::sim)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}
