//! A tree of JSON in which every value knows its place in its file.

use crate::content::diagnostics::Span;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub json: Json,
}

#[derive(Clone, Debug)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    List(Vec<Node>),
    Object(Vec<Member>),
    /// Stands where a mistake has been reported already.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: Rc<str>,
    pub key_span: Span,
    pub value: Node,
}

impl Node {
    pub fn items(&self) -> &[Node] {
        if let Json::List(items) = &self.json { items } else { &[] }
    }

    pub fn members(&self) -> &[Member] {
        if let Json::Object(members) = &self.json { members } else { &[] }
    }

    pub fn text(&self) -> Option<&str> {
        if let Json::Text(text) = &self.json { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.members().iter().find(|member| &*member.key == key).map(|member| &member.value)
    }

    /// The place to blame for a key: its value or, where it is left out, this object.
    pub fn at(&self, key: &str) -> &Node {
        self.get(key).unwrap_or(self)
    }

    /// The place to blame for the value at this position of a list or an object.
    pub fn nth(&self, index: usize) -> &Node {
        self.items().get(index).or(self.members().get(index).map(|member| &member.value)).unwrap_or(self)
    }

    /// The items of its list under `key` or, where it has no such key, itself.
    pub fn listed_in(&self, key: &str) -> &[Node] {
        self.get(key).map_or(std::slice::from_ref(self), Node::items)
    }

    pub fn take(&mut self, key: &str) -> Option<Node> {
        let Json::Object(members) = &mut self.json else { return None };
        Some(members.remove(members.iter().position(|member| &*member.key == key)?).value)
    }

    pub fn push(&mut self, key: &str, value: Node) {
        if let Json::Object(members) = &mut self.json {
            members.push(Member { key: key.into(), key_span: value.span, value });
        }
    }

    /// What a copy of it counts against the limit on values.
    pub fn weight(&self) -> usize {
        let text = |text: &str| text.len() / 100;
        let items = self.items().iter().map(Self::weight);
        let members = self.members().iter().map(|member| text(&member.key) + member.value.weight());
        1 + self.text().map_or(0, text) + items.chain(members).sum::<usize>()
    }
}
