//! Reads JSON as people write it into a tree, and stops at the first limit passed. The tokens are `jsonc_parser`'s;
//! its own tree would take several times the memory.

use super::tree::{Json, Member, Node};
use crate::content::diagnostics::{Report, Span, quote};
use crate::content::limits::{NAMES, NESTING, TEXT, VALUES};
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use std::collections::BTreeSet;
use std::rc::Rc;

/// `NaN` and `Infinity` are let through, to be refused under the name of their key.
const TOKENS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: true,
    allow_extended_string_escapes: false,
};

const NOT_FINITE: &str = "a number cannot be NaN or infinite";

/// Reads a document that must be one object. Comments and trailing commas are allowed.
pub fn parse(document: u16, text: &str, report: &mut Report) -> Option<Node> {
    let span = Span { document, start: 0, end: 0 };
    let mut parser = Parser { text, scanner: Scanner::new(text, &TOKENS), token: None, span, values: 0, report };
    parser.advance()?;
    if parser.token.is_none() {
        return report.fail(span, "the file is empty; it must be one object, in `{ }`");
    }
    let root = parser.value(0)?;
    parser.advance()?;
    match root.json {
        Json::Object(_) if parser.token.is_none() => Some(root),
        Json::Object(_) => parser.not_json(parser.span, "there is more after the last `}`"),
        _ => report.fail(root.span, "the file must be one object, in `{ }`"),
    }
}

/// What JSON calls another language's word.
fn json_word(word: &str) -> Option<&'static str> {
    match word.to_ascii_lowercase().as_str() {
        "true" => Some("true"),
        "false" => Some("false"),
        "null" | "none" | "nil" | "undefined" => Some("null"),
        _ => None,
    }
}

struct Parser<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    /// The token in hand, which is `None` at the end of the file, and its place.
    token: Option<Token<'a>>,
    span: Span,
    values: usize,
    report: &'a mut Report,
}

impl Parser<'_> {
    fn advance(&mut self) -> Option<()> {
        let document = self.span.document;
        let span = |start: usize, end: usize| Span { document, start: start as u32, end: end as u32 };
        self.token = loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => break token,
                Err(error) => {
                    let cause = error.kind().to_string();
                    let (first, rest) = cause.split_at_checked(1).unwrap_or_default();
                    let place = span(error.range().start, error.range().end);
                    let cause = first.to_lowercase() + rest;
                    let is_stray = matches!(error.kind(), ParseErrorKind::UnexpectedToken);
                    return match is_stray {
                        _ if self.is_not_finite(place) => self.not_json(place, NOT_FINITE),
                        true if self.values == 0 => self.not_an_object(place),
                        true => self.unquoted(place, &cause),
                        false => self.not_json(place, &cause),
                    };
                }
            }
        };
        self.span = span(self.scanner.token_start(), self.scanner.token_end());
        match &self.token {
            Some(Token::String(text)) if text.len() > TEXT && text.chars().count() > TEXT => {
                self.report.fail(self.span, format!("this text is longer than the limit of {TEXT} characters"))
            }
            _ => Some(()),
        }
    }

    /// Begins on the value's first token, and ends on its last.
    fn value(&mut self, depth: usize) -> Option<Node> {
        let first = self.span;
        self.values += 1;
        if self.values > VALUES {
            return self.report.fail(first, format!("the file holds more than the limit of {VALUES} values"));
        }
        let json = match self.token.take() {
            Some(Token::OpenBrace | Token::OpenBracket) if depth == NESTING => {
                return self.report.fail(first, format!("nesting is deeper than the limit of {NESTING}"));
            }
            Some(Token::OpenBrace) => Json::Object(self.members(depth + 1)?),
            Some(Token::OpenBracket) => Json::List(self.items(depth + 1)?),
            Some(Token::Null) => Json::Null,
            Some(Token::Boolean(flag)) => Json::Bool(flag),
            Some(Token::Number(digits)) => Json::Number(digits.parse().unwrap_or(f64::NAN)),
            Some(Token::String(text)) => Json::Text(text.into()),
            Some(Token::Word(_)) if self.is_not_finite(first) => return self.not_json(first, NOT_FINITE),
            Some(Token::Word(_)) if depth == 0 => return self.not_an_object(first),
            Some(Token::Word(word)) if let Some(meant) = json_word(word) => {
                return self.not_json(first, &format!("`{word}` is written `{meant}`"));
            }
            Some(Token::Word(_)) => return self.unquoted(first, "unexpected word"),
            _ => return self.not_json(first, "expected a value"),
        };
        Some(Node { span: Span { end: self.span.end, ..first }, json })
    }

    fn items(&mut self, depth: usize) -> Option<Vec<Node>> {
        let (opening, mut items) = (self.span, Vec::new());
        while self.next_entry(opening, Token::CloseBracket)? {
            items.push(self.value(depth)?);
        }
        items.shrink_to_fit();
        Some(items)
    }

    fn members(&mut self, depth: usize) -> Option<Vec<Member>> {
        let (opening, mut members, mut seen) = (self.span, Vec::new(), BTreeSet::new());
        while self.next_entry(opening, Token::CloseBrace)? {
            let key_span = self.span;
            let Some(Token::String(key)) = self.token.take() else { return self.unquoted(key_span, "expected a key") };
            if members.len() == NAMES {
                return self.report.fail(key_span, format!("this object has more keys than the limit of {NAMES}"));
            }
            self.advance()?;
            if self.token != Some(Token::Colon) {
                return self.not_json(self.span, "expected a colon after the key");
            }
            self.advance()?;
            let (key, value) = (Rc::<str>::from(key), self.value(depth)?);
            if seen.insert(key.clone()) {
                members.push(Member { key, key_span, value });
            } else if !self.report.has_given_up() {
                self.report.error(key_span, format!("the key {} is given twice", quote(&key))).help("keep one of them");
            }
        }
        members.shrink_to_fit();
        Some(members)
    }

    /// Moves to the next entry of a list or an object, or else to its `closer`. Says whether there is an entry.
    fn next_entry(&mut self, opening: Span, closer: Token) -> Option<bool> {
        let last = self.span;
        self.advance()?;
        match &self.token {
            _ if last == opening => {}
            Some(Token::Comma) => self.advance()?,
            Some(token) if *token != closer => {
                let cause = format!("expected comma or `{}`", closer.as_str());
                return self.not_json(Span { start: last.end, ..last }, &cause);
            }
            _ => {}
        }
        match &self.token {
            Some(token) => Some(*token != closer),
            None => self.not_json(opening, &format!("the file ends before the `{}` for this", closer.as_str())),
        }
    }

    /// As other languages print one: `nan`, `-inf`.
    fn is_not_finite(&self, span: Span) -> bool {
        let rest = self.text.get(span.start as usize..).unwrap_or_default().trim_start_matches(['+', '-']);
        let word = rest.split(|letter: char| !letter.is_alphabetic()).next();
        word.is_some_and(|word| word.parse::<f64>().is_ok())
    }

    fn not_json<T>(&mut self, span: Span, cause: &str) -> Option<T> {
        self.report.fail(span, format!("this is not JSON: {cause}"))
    }

    fn not_an_object<T>(&mut self, span: Span) -> Option<T> {
        self.not_json(span, "only comments may come before the first `{`")
    }

    fn unquoted<T>(&mut self, span: Span, cause: &str) -> Option<T> {
        let error = self.report.error(span, format!("this is not JSON: {cause}"));
        error.help("keys and text go in straight double quotes, as in \"actor\": \"ghoul\"");
        None
    }
}
