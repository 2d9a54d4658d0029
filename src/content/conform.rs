//! Holds a tree to the schema. Where serde would stop at the first mistake, this reports each one at its place;
//! and it hands serde a value with the defaults filled in and every name turned into an index.
//!
//! It knows only the keywords that our own schema uses.

use super::limits::VALUES;
use super::names::Names;
use super::report::{Report, Severity, nearest, quote};
use super::schema::follow;
use super::spelling::Color;
use super::tree::{Json, Member, Node, Span};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Reads `tree` as a `T`, whose schema is `root`. A mistake spoils the nearest entry of a list or table round it,
/// which becomes null, or else one key of the tree, which is left out or, if it is required, null.
pub fn read<T: DeserializeOwned>(tree: &Node, root: &Value, names: &mut Names, report: &mut Report) -> Option<T> {
    let mut walk = Walk { root, names, report, allowance: VALUES };
    let value = walk.value(tree, root, Subject::Key("the level"));
    if walk.allowance == 0 {
        return report
            .fail(tree.span, format!("with its defaults, the level holds more than the limit of {VALUES} values"));
    }
    serde_json::from_value(value?).map_or_else(|cause| report.fail(tree.span, cause.to_string()), Some)
}

/// What a message calls the value.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Key(&'a str),
    ItemOf(&'a str),
}

impl std::fmt::Display for Subject<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Key("the level") => out.write_str("the level"),
            Self::Key(key) => out.write_str(&quote(key)),
            Self::ItemOf(key) => write!(out, "an entry of {}", quote(key)),
        }
    }
}

struct Walk<'a> {
    root: &'a Value,
    names: &'a mut Names,
    report: &'a mut Report,
    allowance: usize,
}

impl<'a> Walk<'a> {
    fn value(&mut self, node: &Node, schema: &'a Value, subject: Subject) -> Option<Value> {
        self.allowance = self.allowance.checked_sub(1)?;
        let mut forms = Vec::new();
        self.forms(schema, &mut forms);
        let fitting: Vec<_> = forms.iter().copied().filter(|form| admits(form, &node.json)).collect();
        let Some(&form) = fitting.first() else {
            return self.wrong_type(node, &forms, subject);
        };
        match &node.json {
            Json::Broken => None,
            Json::Null => Some(Value::Null),
            &Json::Bool(flag) if form["const"] == !flag => {
                self.report.fail(node.span, format!("{subject} must be {}", !flag))
            }
            &Json::Bool(flag) => Some(flag.into()),
            &Json::Number(number) => self.number(number, node.span, form, subject),
            // Where a word may stand for a number, the number is the likelier thing to have been meant.
            Json::Text(text)
                if fitting.len() == 1
                    && form["enum"].as_array().is_some_and(|words| words.len() == 1 && words[0] != **text) =>
            {
                self.wrong_type(node, &forms, subject)
            }
            Json::Text(text) => self.text(text, node.span, &fitting, subject),
            Json::List(items) => self.list(items, node.span, form, subject),
            Json::Object(_) if form["additionalProperties"].is_object() => self.table(node, form, subject),
            Json::Object(_) => {
                let form = self.variant(node, &fitting, subject)?;
                self.record(node, form, subject)
            }
        }
    }

    /// Every form that a value may take, with references followed and alternatives spread out.
    fn forms(&self, schema: &'a Value, forms: &mut Vec<&'a Value>) {
        let schema = follow(self.root, schema);
        if schema.get("type").is_some() {
            return forms.push(schema);
        }
        items(&schema["anyOf"]).iter().chain(items(&schema["oneOf"])).for_each(|either| self.forms(either, forms));
    }

    fn wrong_type(&mut self, node: &Node, forms: &[&Value], subject: Subject) -> Option<Value> {
        let found = match &node.json {
            Json::Broken => return None,
            Json::Null => "null".into(),
            Json::Bool(flag) => flag.to_string(),
            Json::Number(_) => "a number".into(),
            Json::Text(text) => format!("the text {}", quote(text)),
            Json::List(_) => "a list".into(),
            Json::Object(_) => "an object".into(),
        };
        let mut expected: Vec<_> = forms.iter().filter_map(|form| describe(form)).collect();
        expected.dedup();
        let error = self.report.error(node.span, format!("{subject} must be {}, not {found}", expected.join(" or ")));
        if node.text().is_some_and(|text| text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok()) {
            error.help("write it without the quotes");
        }
        None
    }

    fn number(&mut self, number: f64, span: Span, form: &Value, subject: Subject) -> Option<Value> {
        let least = form["minimum"].as_f64().unwrap_or(f64::MIN);
        let most = form["maximum"].as_f64().unwrap_or(f64::MAX);
        if !(least..=most).contains(&number) {
            let bound = if number < least { format!("at least {least}") } else { format!("at most {most}") };
            return self.report.fail(span, format!("{subject} must be {bound}"));
        }
        match (has_type(form, "integer"), number.fract() == 0.0) {
            (true, true) => Some((number as i64).into()),
            (true, false) => self.report.fail(span, format!("{subject} must be a whole number")),
            (false, _) => Some(number.into()),
        }
    }

    fn text(&mut self, text: &str, span: Span, forms: &[&Value], subject: Subject) -> Option<Value> {
        if let Some(noun) = forms[0]["x-names"].as_str() {
            return self.names.resolve(noun, text, span, self.report);
        }
        if forms[0]["format"] == "color" && Color::parse(text).is_none() {
            return self.report.fail(span, format!("{subject} must be a colour such as \"#ff8800\""));
        }
        let mut choices = forms.iter().flat_map(|form| words(form)).peekable();
        if choices.peek().is_some() && !choices.clone().any(|word| word == text) {
            self.report.error(span, format!("{subject} cannot be {}", quote(text))).suggest(text, choices);
            return None;
        }
        Some(text.into())
    }

    fn list(&mut self, list: &[Node], span: Span, form: &'a Value, subject: Subject) -> Option<Value> {
        let least = form["minItems"].as_u64().unwrap_or(0);
        let most = form["maxItems"].as_u64().unwrap_or(u64::MAX);
        let length = list.len() as u64;
        if !(least..=most).contains(&length) {
            let bound = match (least == most, length < least) {
                (true, _) => least.to_string(),
                (_, true) => format!("at least {least}"),
                (_, false) => format!("at most {most}"),
            };
            return self.report.fail(span, format!("the length of {subject} must be {bound}, not {length}"));
        }
        let (Subject::Key(key) | Subject::ItemOf(key)) = subject;
        Some(
            list.iter()
                .map(|item| self.value(item, &form["items"], Subject::ItemOf(key)).unwrap_or_default())
                .collect(),
        )
    }

    /// An object whose keys are the author's own.
    fn table(&mut self, node: &Node, form: &'a Value, subject: Subject) -> Option<Value> {
        if let Some(most) = form["maxProperties"].as_u64().filter(|&most| node.members().len() as u64 > most) {
            return self.report.fail(node.span, format!("{subject} may have at most {most} keys"));
        }
        let mut table = Map::new();
        for Member { key, key_span, value } in node.members() {
            let value = self.value(value, &form["additionalProperties"], Subject::Key(key));
            let key = match form["propertyNames"]["x-names"].as_str() {
                Some(noun) => self.names.resolve(noun, key, *key_span, self.report)?.to_string(),
                None => key.to_string(),
            };
            table.insert(key, value.unwrap_or_default());
        }
        Some(table.into())
    }

    /// Of several forms of object, the one whose telling key is there.
    fn variant(&mut self, node: &Node, forms: &[&'a Value], subject: Subject) -> Option<&'a Value> {
        if let [only] = forms {
            return Some(only);
        }
        let telling_keys = forms.iter().map(|form| form["required"][0].as_str().unwrap_or_default());
        let place = self.one_of(node, telling_keys, subject)?;
        Some(forms[place])
    }

    /// The place in `keys` of the only one that `node` has.
    fn one_of<'k>(
        &mut self,
        node: &Node,
        keys: impl Iterator<Item = &'k str> + Clone,
        subject: Subject,
    ) -> Option<usize> {
        let is_given = |key: &str| node.get(key).is_some_and(|value| !matches!(value.json, Json::Null));
        let given: Vec<_> = keys.clone().enumerate().filter(|(_, key)| is_given(key)).collect();
        match given[..] {
            [(place, _)] => return Some(place),
            [(_, one), (_, other), ..] => {
                let error = self.report.error(node.span, format!("{subject} cannot have both `{one}` and `{other}`"));
                if node.at(one).span.start < node.span.start || node.at(one).span.document != node.span.document {
                    error.help(format!("`{one}` comes from what it extends; `\"{one}\": null` removes it"));
                }
            }
            [] => {
                // A misspelt key is reported with the rest of the object's keys.
                let mut strange =
                    node.members().iter().take(8).filter(|member| keys.clone().all(|key| key != &*member.key));
                if let Some(meant) = strange.find_map(|member| nearest(&member.key, keys.clone())) {
                    return keys.clone().position(|key| key == meant);
                }
                let listed: Vec<_> = keys.map(quote).collect();
                self.report.error(node.span, format!("{subject} needs one of {}", listed.join(", ")));
            }
        }
        None
    }

    /// An object with fixed keys.
    fn record(&mut self, node: &Node, form: &'a Value, subject: Subject) -> Option<Value> {
        let properties = form["properties"].as_object().into_iter().flatten();
        let mut record = Map::new();
        let mut spoiled = Vec::new();
        for Member { key, key_span, value } in node.members() {
            let Some(key) = self.key(key, *key_span, node, form, subject) else { continue };
            match self.value(value, &form["properties"][key], Subject::Key(key)) {
                Some(value) => drop(record.insert(key.into(), value)),
                None => spoiled.push(key),
            }
        }
        let required = items(&form["required"]).iter().filter_map(Value::as_str);
        for key in required.clone() {
            if !record.contains_key(key) && !spoiled.contains(&key) {
                let about = form["properties"][key]["description"].as_str().unwrap_or_default();
                self.report
                    .error(node.span, format!("{subject} needs the key `{key}`"))
                    .help(format!("`{key}`: {about}"));
                spoiled.push(key);
            }
        }
        if let Some(either) = form["oneOf"].as_array() {
            self.one_of(node, either.iter().filter_map(|form| form["required"][0].as_str()), subject)?;
        }
        if !spoiled.is_empty() && !std::ptr::eq(form, self.root) {
            return None;
        }
        for key in spoiled.into_iter().filter(|&key| required.clone().any(|needed| needed == key)) {
            record.insert(key.into(), Value::Null);
        }
        for (key, schema) in properties {
            if let Some(default) =
                schema.get("default").filter(|default| !is_blank(default) && !record.contains_key(key))
            {
                record.insert(key.clone(), self.value(&node_of(default, node.span), schema, Subject::Key(key))?);
            }
        }
        Some(record.into())
    }

    /// The key of `form` that was meant. Reading a misspelt key as that one saves an error for its being missing.
    fn key(&mut self, key: &str, span: Span, node: &Node, form: &'a Value, subject: Subject) -> Option<&'a str> {
        let properties = form["properties"].as_object();
        if let Some((known, _)) = properties.and_then(|properties| properties.get_key_value(key)) {
            return Some(known);
        }
        let known = properties.into_iter().flatten().map(|(known, _)| known.as_str());
        self.report.error(span, format!("unknown key {} in {subject}", quote(key))).suggest(key, known.clone());
        let is_worth_guessing = self.report.count(Severity::Error) < 100;
        is_worth_guessing.then(|| nearest(key, known))?.filter(|meant| node.get(meant).is_none())
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The only strings that a form allows, if it limits them.
fn words(form: &Value) -> impl Iterator<Item = &str> + Clone {
    items(&form["enum"]).iter().chain([&form["const"]]).filter_map(Value::as_str)
}

fn has_type(form: &Value, name: &str) -> bool {
    form["type"] == name || items(&form["type"]).iter().any(|kind| kind == name)
}

fn admits(form: &Value, json: &Json) -> bool {
    match json {
        Json::Broken => false,
        Json::Null => has_type(form, "null"),
        Json::Bool(_) => has_type(form, "boolean"),
        Json::Number(_) => has_type(form, "number") || has_type(form, "integer"),
        Json::Text(_) => has_type(form, "string"),
        Json::List(_) => has_type(form, "array"),
        Json::Object(_) => has_type(form, "object"),
    }
}

fn describe(form: &Value) -> Option<String> {
    let choices: Vec<_> = words(form).map(|word| format!("\"{word}\"")).collect();
    if !choices.is_empty() {
        return Some(choices.join(" or "));
    }
    if form.get("x-names").is_some() {
        return Some("a name in quotes".into());
    }
    if form["items"]["type"] == "number" {
        return Some(format!("a list of {} numbers", form["minItems"]));
    }
    let phrases = [
        ("boolean", "true or false"),
        ("integer", "a whole number"),
        ("number", "a number"),
        ("string", "text in quotes"),
        ("array", "a list, in `[ ]`"),
        ("object", "an object, in `{ }`"),
    ];
    phrases.into_iter().find(|(name, _)| has_type(form, name)).map(|(_, phrase)| phrase.into())
}

/// Whether a default is one that serde supplies by itself.
fn is_blank(default: &Value) -> bool {
    default.is_null() || default.is_array() || default == false || default == "" || default.as_f64() == Some(0.0)
}

/// A default, as if it had been written at `span`.
fn node_of(default: &Value, span: Span) -> Node {
    let json = match default {
        Value::Bool(flag) => Json::Bool(*flag),
        Value::Number(number) => Json::Number(number.as_f64().unwrap_or_default()),
        Value::String(text) => Json::Text(text.as_str().into()),
        _ => Json::Object(Vec::new()),
    };
    Node { span, json }
}
