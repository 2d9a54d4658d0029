//! One value as a form sees it: what is written, what is inherited, and the edits that change it.

use crate::app::tools::editor::context::PanelContext;
use crate::app::tools::editor::document::{Edit, KeyPath};
use crate::app::tools::editor::language::{inheritance, names, shapes};
use crate::app::tools::editor::schedule;
use crate::content::schema::{Form, Key, Shape};
use serde_json::Value;
use std::borrow::Cow;

pub struct Slot<'a> {
    pub path: KeyPath,
    pub shape: &'a Shape,
    pub role: Role<'a>,
    /// What counts: that which is written, over that which is inherited, or else the default. `null` for none.
    pub value: Cow<'a, Value>,
    /// A written `null` takes away what is inherited.
    written: Option<&'a Value>,
    inherited: &'a Value,
    /// Whether it lies in an inherited list, which has to be copied before it can be changed.
    is_borrowed: bool,
    /// What goes when it is reset: itself, or the objects round it that would be left saying nothing.
    removal: KeyPath,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// What the inspector shows as a whole.
    Page,
    Key(&'a Key),
    /// Of a table.
    Entry,
    /// Of a list, which must keep `least` of them.
    Item {
        index: usize,
        count: usize,
        least: usize,
    },
}

impl<'a> Slot<'a> {
    pub fn page(json: &'a Value, path: &KeyPath, shape: &'a Shape, inherited: &'a Value) -> Self {
        Self::new(path.clone(), shape, Role::Page, Some(path.read(json)).filter(|it| !it.is_null()), inherited)
    }

    fn new(path: KeyPath, shape: &'a Shape, role: Role<'a>, written: Option<&'a Value>, inherited: &'a Value) -> Self {
        let value = match (written, role) {
            // A whole level is too much to merge in every frame, and only its keys are shown.
            (Some(written), Role::Page) => Cow::Borrowed(written),
            (Some(written), _) if inherited.is_object() => Cow::Owned(inheritance::merged(inherited, written)),
            _ => Cow::Borrowed(written.unwrap_or(inherited)),
        };
        let value = match role {
            Role::Key(Key { default: Some(default), .. }) if value.is_null() => Cow::Borrowed(default),
            _ => value,
        };
        Self { removal: path.clone(), path, shape, role, value, written, inherited, is_borrowed: false }
    }

    pub fn key(&self, key: &'a Key) -> Self {
        self.member(&key.name, &key.shape, Role::Key(key))
    }

    pub(super) fn entry(&self, name: &str, shape: &'a Shape) -> Self {
        self.member(name, shape, Role::Entry)
    }

    fn member(&self, name: &str, shape: &'a Shape, role: Role<'a>) -> Self {
        let is_replaced = self.written.is_some_and(|written| !written.is_object());
        let inherited = if is_replaced { &Value::Null } else { &self.inherited[name] };
        let mut member =
            Self::new(self.path.join(name), shape, role, self.written.and_then(|it| it.get(name)), inherited);
        let is_alone = self.written.and_then(Value::as_object).is_some_and(|members| members.len() == 1);
        if is_alone && self.can_reset() && (self.inherits() || !shapes::may_be_absent(self.shape)) {
            member.removal = self.removal.clone();
        }
        Self { is_borrowed: self.is_borrowed, ..member }
    }

    pub(super) fn items(&self, shape: &'a Shape, least: usize) -> impl Iterator<Item = Self> {
        let items = self.written.unwrap_or(self.inherited).as_array().map_or(&[][..], Vec::as_slice);
        items.iter().enumerate().map(move |(index, item)| {
            let role = Role::Item { index, count: items.len(), least };
            Self {
                is_borrowed: !self.is_own(),
                ..Self::new(self.path.join(index), shape, role, Some(item), &Value::Null)
            }
        })
    }

    pub(super) fn label(&self) -> String {
        if let Role::Item { index, .. } = self.role {
            (index + 1).to_string()
        } else {
            self.path.last().trim_end_matches(".json").into()
        }
    }

    pub(super) fn about(&self) -> String {
        if let Role::Key(key) = self.role { key.about.replace('`', "") } else { String::new() }
    }

    /// The one that it has, or the first if it is missing or a mistake.
    pub fn form(&self) -> Option<&'a Form> {
        shapes::form_of(self.shape, &self.value).or(shapes::forms(self.shape).next())
    }

    /// Whether it holds rows of its own. A point or a rectangle fits on one line.
    pub(super) fn is_nested(&self) -> bool {
        match self.form() {
            Some(Form::List { least, most, .. }) => least != most,
            form => matches!(form, Some(Form::Record(_) | Form::Table(_))),
        }
    }

    /// The choice among a union's records stands where its first key would, and so does not count here.
    pub(super) fn has_other_forms(&self) -> bool {
        let is_variant = shapes::is_union(self.shape) && matches!(self.form(), Some(Form::Record(_)));
        shapes::forms(self.shape).count() > 1 && !is_variant
    }

    pub(super) fn is_item(&self) -> bool {
        matches!(self.role, Role::Item { .. })
    }

    pub(super) fn is_own(&self) -> bool {
        self.written.is_some() && !self.is_borrowed
    }

    pub(super) fn inherits(&self) -> bool {
        !self.inherited.is_null()
    }

    pub(super) fn is_required(&self) -> bool {
        !matches!(self.role, Role::Key(Key { is_required: false, .. }) | Role::Entry)
    }

    pub(super) fn can_reset(&self) -> bool {
        self.written.is_some() && (!self.is_required() || self.inherits() && !matches!(self.role, Role::Page))
    }

    /// What is nested has its switch for that.
    pub(super) fn can_take_out(&self) -> bool {
        self.inherits() && !self.is_nested() && (shapes::may_be_absent(self.shape) || matches!(self.role, Role::Entry))
    }

    pub(super) fn set(&self, editor: &mut PanelContext, value: Value) {
        editor.set(self.path.clone(), inheritance::in_place_of(self.inherited, value));
    }

    /// Goes back to what is inherited, or to the default.
    pub(super) fn reset(&self, editor: &mut PanelContext) {
        editor.edits.extend(self.written.map(|_| Edit::Remove(self.removal.clone())));
    }

    pub(super) fn take_out(&self, editor: &mut PanelContext) {
        if self.inherits() { self.set(editor, Value::Null) } else { self.reset(editor) }
    }

    /// Goes, and leaves the object round it for the key that comes in its place.
    pub(super) fn make_way(mut self, editor: &mut PanelContext) {
        self.removal = self.path.clone();
        self.take_out(editor);
    }

    /// Gives a value to one that has none.
    pub(super) fn put_in(&self, editor: &mut PanelContext) {
        match self.form() {
            Some(form) if !self.inherits() => self.recast(editor, form),
            _ => self.reset(editor),
        }
    }

    pub(super) fn recast(&self, editor: &mut PanelContext, form: &Form) {
        let draft = editor.draft;
        let value = match (&self.path.steps()[..], form) {
            // Any smaller number would cut waves off.
            (["wave_count"], Form::Number { .. }) => schedule::waves_shown(&draft.json).into(),
            _ => shapes::recast(&self.value, form, &|noun| names::first(draft, noun, &self.path)),
        };
        self.set(editor, value);
    }

    /// Lists replace, so an inherited one is written out before the first of the edits that `change` asks for.
    pub(super) fn change_items<T>(&self, editor: &mut PanelContext, change: impl FnOnce(&mut PanelContext) -> T) -> T {
        let (before, result) = (editor.edits.len(), change(editor));
        if editor.edits.len() > before && self.written.is_none() && self.inherits() {
            editor.edits.insert(before, Edit::Set(self.path.clone(), self.inherited.clone()));
        }
        result
    }
}
