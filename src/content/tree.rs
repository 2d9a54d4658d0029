//! JSON as people write it, read into a tree in which every value knows its place in its file.

use super::limits::{NESTING, TEXT, VALUES};
use super::report::{Report, quote};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Bytes of one of the documents being loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The level is 0.
    pub document: u16,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn is_in_level(self) -> bool {
        self.document == 0
    }

    pub fn holds(self, inner: Self) -> bool {
        self.document == inner.document && self.start <= inner.start && inner.end <= self.end
    }
}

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

/// Plain JSON, plus comments and trailing commas. `NaN` is let through, to be refused as out of range.
pub const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: true,
    allow_extended_string_escapes: false,
};

/// Reads a document that must be one object.
pub fn parse(document: u16, text: &str, report: &mut Report) -> Option<Node> {
    let mut parser = Parser { document, report };
    parser.measure(text)?;
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX);
    match parsed.map_err(|error| parser.syntax_error(&error)).ok()?.value {
        Some(object @ ast::Value::Object(_)) => Some(parser.node(object)),
        Some(other) => report.fail(Span { document, ..span_of(&other) }, "the file must be one object, in `{ }`"),
        None => report.fail(Span { document, start: 0, end: 0 }, "the file is empty; it must be one object, in `{ }`"),
    }
}

fn span_of(value: &impl Ranged) -> Span {
    Span { document: 0, start: value.start() as u32, end: value.end() as u32 }
}

struct Parser<'a> {
    document: u16,
    report: &'a mut Report,
}

impl Parser<'_> {
    fn span(&self, value: &impl Ranged) -> Span {
        Span { document: self.document, ..span_of(value) }
    }

    /// Refuses what is past a limit before any memory is spent on it.
    fn measure(&mut self, text: &str) -> Option<()> {
        let mut scanner = Scanner::new(text, &ScannerOptions::default());
        let (mut depth, mut values) = (0_usize, 0);
        // The parser stops at the same bad token, and explains it.
        while let Ok(Some(token)) = scanner.scan() {
            let (start, end) = (scanner.token_start() as u32, scanner.token_end() as u32);
            let span = Span { document: self.document, start, end };
            match token {
                Token::OpenBrace | Token::OpenBracket => (depth, values) = (depth + 1, values + 1),
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                Token::Comma => values += 1,
                Token::String(text) if text.len() > TEXT && text.chars().count() > TEXT => {
                    return self.report.fail(span, format!("this text is longer than the limit of {TEXT} characters"));
                }
                _ => {}
            }
            if depth > NESTING {
                return self.report.fail(span, format!("nesting is deeper than the limit of {NESTING}"));
            }
            if values > VALUES {
                return self.report.fail(span, format!("the file holds more than the limit of {VALUES} values"));
            }
        }
        Some(())
    }

    fn syntax_error(&mut self, error: &ParseError) {
        let span = self.span(&error.range());
        let cause = error.kind().to_string();
        let (first, rest) = cause.split_at_checked(1).unwrap_or_default();
        let finding = self.report.error(span, format!("this is not JSON: {}{rest}", first.to_lowercase()));
        if matches!(
            error.kind(),
            ParseErrorKind::UnexpectedWord
                | ParseErrorKind::UnexpectedToken
                | ParseErrorKind::ExpectedStringObjectProperty
        ) {
            finding.help("keys and text go in straight double quotes, as in \"actor\": \"ghoul\"");
        }
    }

    fn node(&mut self, value: ast::Value) -> Node {
        let span = self.span(&value);
        let json = match value {
            ast::Value::NullKeyword(_) => Json::Null,
            ast::Value::BooleanLit(literal) => Json::Bool(literal.value),
            ast::Value::NumberLit(literal) => Json::Number(literal.value.parse().unwrap_or(f64::NAN)),
            ast::Value::StringLit(literal) => Json::Text(literal.value.into()),
            ast::Value::Array(list) => Json::List(list.elements.into_iter().map(|item| self.node(item)).collect()),
            ast::Value::Object(object) => Json::Object(self.members(object)),
        };
        Node { span, json }
    }

    fn members(&mut self, object: ast::Object) -> Vec<Member> {
        let mut seen = BTreeSet::new();
        let mut members = Vec::with_capacity(object.properties.len());
        for property in object.properties {
            let (key, key_span): (Rc<str>, _) = (property.name.as_str().into(), self.span(&property.name));
            if seen.insert(key.clone()) {
                members.push(Member { key, key_span, value: self.node(property.value) });
            } else if !self.report.is_swamped() {
                self.report.error(key_span, format!("the key {} is given twice", quote(&key))).help("keep one of them");
            }
        }
        members
    }
}
