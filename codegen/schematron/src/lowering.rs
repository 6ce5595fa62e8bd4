//! From the markup of a schema to the rule set of one phase.

use foldhash::HashSet;
use xsdc_base::names::XSD_NAMESPACE;
use xsdc_compiler::Diagnostic;
use xsdc_xpath::rules::model::{
    Assertion, Code, Function, Key, Message, Pattern, Remark, Rule, RuleSet, Variable,
};
use xsdc_xpath::rules::{FindingKind, INSTRUCTIONS_NAMESPACE, Severity};

use crate::abstracts;
use crate::instructions::{self, Translator, content, is_variable};
use crate::markup::Language::{Other, Schematron, Xslt};
use crate::markup::{Budget, Checked, Child, Element, mistake};
use crate::origins::{Draft, Origins};

/// The prefixes that rules may use without an `ns`.
const USUAL_PREFIXES: [(&str, &str); 3] = [
    ("xs", XSD_NAMESPACE),
    ("xsd", XSD_NAMESPACE),
    ("fn", "http://www.w3.org/2005/xpath-functions"),
];

pub struct Lowering<'l> {
    set: RuleSet,
    origins: &'l mut Origins,
    found: &'l mut Vec<Diagnostic>,
    /// The ids of all diagnostics and properties, also of those that are left out.
    remarks: HashSet<(&'static str, String)>,
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_ascii_whitespace()).join(" ")
}

fn title(element: &Element) -> String {
    let title = element.all("title").next().map(Element::text);
    on_one_line(title.as_deref().unwrap_or(element.label("name")))
}

/// What a `flag` or `role` says in any of the usual spellings, if that is less than an error.
fn severity(element: &Element) -> Option<Severity> {
    let said = |label: &str| match label.trim_matches(['[', ']']).to_lowercase().as_str() {
        "" => None,
        "warn" | "warning" => Some(Severity::Warning),
        "info" | "information" | "informational" => Some(Severity::Information),
        _ => Some(Severity::Error),
    };
    ["flag", "role", "severity"]
        .iter()
        .filter_map(|name| said(element.label(name)))
        .min()
}

fn is_version_1(schema: &Element) -> Checked<bool> {
    match schema.label("queryBinding").to_lowercase().as_str() {
        "" | "xslt" | "xslt1" | "xpath" => Ok(true),
        "xslt2" | "xpath2" | "xslt3" | "xpath3" | "xpath31" => Ok(false),
        other => {
            let message =
                format!("the query binding `{other}` is not supported; use `xslt` or `xslt2`");
            Err(Diagnostic::error(
                "unsupported",
                schema.required("queryBinding")?.span,
                message,
            ))
        }
    }
}

impl<'l> Lowering<'l> {
    pub fn new(origins: &'l mut Origins, found: &'l mut Vec<Diagnostic>) -> Self {
        Self {
            set: RuleSet::default(),
            origins,
            found,
            remarks: HashSet::default(),
        }
    }

    /// Without a `phase`, all patterns are active. The set is whole only if no error is found.
    pub fn rule_set(
        mut self,
        schema: &Element,
        phase: Option<&Element>,
        budget: &mut Budget,
    ) -> Checked<RuleSet> {
        self.set.is_version_1 = is_version_1(schema)?;
        (self.set.title, self.set.version) = (title(schema), schema.label("schemaVersion").into());
        self.set.phase = phase.map_or("", |own| own.label("id")).into();
        self.declare_prefixes(schema)?;
        for element in schema.elements() {
            let added = self.declaration(element, schema);
            self.found.extend(added.err());
        }
        let active = phase
            .map(|phase| self.activate(phase, schema))
            .transpose()?;
        let is_active = |own: &&Element| {
            active
                .as_ref()
                .is_none_or(|ids| ids.contains(own.label("id")))
        };
        for pattern in schema
            .all("pattern")
            .filter(|own| !own.is_abstract())
            .filter(is_active)
        {
            match abstracts::concrete(pattern, schema, budget).and_then(|own| self.pattern(&own)) {
                Ok(pattern) => self.set.patterns.push(pattern),
                Err(error) => self.found.push(error),
            }
        }
        if schema.all("pattern").all(Element::is_abstract) {
            return Err(mistake(
                schema.span,
                "these rules have no pattern, so they would accept any document",
            ));
        }
        Ok(self.set)
    }

    fn declare_prefixes(&mut self, schema: &Element) -> Checked<()> {
        self.bind(instructions::PREFIX, INSTRUCTIONS_NAMESPACE);
        for ns in schema.all("ns") {
            let (prefix, namespace) = (ns.required("prefix")?, ns.label("uri"));
            if !self.bind(prefix.value.trim(), namespace) {
                return Err(mistake(
                    prefix.span,
                    format!(
                        "the prefix `{}` stands for another namespace already",
                        prefix.value
                    ),
                ));
            }
        }
        self.adopt_prefixes(schema)?;
        for (prefix, namespace) in USUAL_PREFIXES {
            self.bind(prefix, namespace);
        }
        Ok(())
    }

    /// Says whether the prefix now stands for this namespace.
    fn bind(&mut self, prefix: &str, namespace: &str) -> bool {
        let known = self
            .set
            .namespaces
            .iter()
            .find(|own| own.0 == prefix)
            .map(|own| own.1 == namespace);
        self.set
            .namespaces
            .extend(known.is_none().then(|| (prefix.into(), namespace.into())));
        known != Some(false)
    }

    /// XSLT takes its prefixes from the XML around it, where Schematron has `ns`.
    fn adopt_prefixes(&mut self, element: &Element) -> Checked<()> {
        for (prefix, namespace) in element.prefixes.iter().filter(|_| element.language == Xslt) {
            let is_used = element
                .attributes
                .iter()
                .any(|own| own.value.contains(&format!("{prefix}:")));
            if is_used && !self.bind(prefix, namespace) {
                return Err(mistake(
                    element.span,
                    format!(
                        "the prefix `{prefix}` stands for another namespace elsewhere in the rules"
                    ),
                ));
            }
        }
        element
            .elements()
            .try_for_each(|own| self.adopt_prefixes(own))
    }

    fn declaration(&mut self, element: &Element, schema: &Element) -> Checked<()> {
        match element.kind() {
            (Schematron, "let") | (Xslt, "variable" | "param") => {
                let variable = self.variable(element)?;
                self.set.variables.push(variable);
            }
            (Xslt, "function") => self.function(element)?,
            (Xslt, "key") => self.key(element)?,
            (Schematron, "diagnostics") => self.remarks(element, "diagnostic")?,
            (Schematron, "properties") => self.remarks(element, "property")?,
            (Schematron, "title" | "p" | "ns" | "phase" | "pattern") | (Other, _) => {}
            _ => return Err(element.unsupported(schema)),
        }
        Ok(())
    }

    /// Adds the variables of a phase, and gives the ids of its patterns.
    fn activate<'e>(&mut self, phase: &'e Element, schema: &Element) -> Checked<HashSet<&'e str>> {
        phase.refuse_attributes(&["from"])?;
        for element in phase.all("let") {
            self.declaration(element, phase)?;
        }
        let known = || schema.all("pattern").map(|own| own.label("id"));
        for active in phase.all("active") {
            let (id, span) = (active.label("pattern"), active.required("pattern")?.span);
            if !known().any(|own| own == id) {
                let warning =
                    Diagnostic::warning("schematron", span, format!("there is no pattern `{id}`"));
                self.found.push(warning.suggest(id, known()));
            }
        }
        Ok(phase
            .all("active")
            .map(|own| own.label("pattern"))
            .collect())
    }

    fn translate(
        &mut self,
        element: &Element,
        write: impl FnOnce(&mut Translator) -> Checked<()>,
    ) -> Checked<Code> {
        let mut translator = Translator {
            is_version_1: self.set.is_version_1,
            literals: &mut self.set.literals,
            out: Draft::default(),
        };
        write(&mut translator)?;
        Ok(self.origins.code(translator.out, element.span))
    }

    /// The code in an attribute, which is empty if there is none.
    fn optional(&mut self, element: &Element, name: &str) -> Code {
        let mut draft = Draft::default();
        if let Ok(attribute) = element.required(name) {
            draft.attribute(attribute);
        }
        self.origins.code(draft, element.span)
    }

    fn required(&mut self, element: &Element, name: &str) -> Checked<Code> {
        element.required(name).map(|_| self.optional(element, name))
    }

    fn variable(&mut self, element: &Element) -> Checked<Variable> {
        element.required("name")?;
        Ok(Variable {
            name: element.label("name").into(),
            value: self.translate(element, |own| own.value(element))?,
        })
    }

    fn function(&mut self, element: &Element) -> Checked<()> {
        let (children, mut parameters) = (content(element), Vec::new());
        while let Some(Child::Element(parameter)) = children.get(parameters.len())
            && parameter.kind() == (Xslt, "param")
        {
            parameter.required("name")?;
            parameters.push(Variable {
                name: parameter.label("name").into(),
                value: self.optional(parameter, "as"),
            });
        }
        let function = Function {
            name: element.required("name")?.value.trim().into(),
            result: self.optional(element, "as"),
            body: self.translate(element, |own| {
                own.sequence(&children[parameters.len()..], element)
            })?,
            parameters,
        };
        self.set.functions.push(function);
        Ok(())
    }

    fn key(&mut self, element: &Element) -> Checked<()> {
        element.refuse_attributes(&["collation", "composite"])?;
        let key = Key {
            name: element.required("name")?.value.trim().into(),
            matches: self.required(element, "match")?,
            value: match &content(element)[..] {
                [] => self.required(element, "use")?,
                children => self.translate(element, |own| own.sequence(children, element))?,
            },
        };
        self.set.keys.push(key);
        Ok(())
    }

    fn remarks(&mut self, list: &Element, kind: &'static str) -> Checked<()> {
        for element in list.all(kind) {
            let id = element.required("id")?.value.trim().to_owned();
            self.remarks.insert((kind, id.clone()));
            // A property is for a program, which could not use the text of what should be copied.
            let copy = element
                .elements()
                .find(|own| kind == "property" && own.kind() == (Xslt, "copy-of"));
            match copy.map_or_else(
                || self.message(element),
                |copy| Err(copy.unsupported(element)),
            ) {
                Ok(message) => {
                    let all = if kind == "property" {
                        &mut self.set.properties
                    } else {
                        &mut self.set.diagnostics
                    };
                    all.push(Remark {
                        id,
                        language: element.label("lang").into(),
                        role: element.label("role").into(),
                        message,
                    });
                }
                Err(error) => self.found.push(
                    error
                        .into_warning()
                        .note(format!("the {kind} `{id}` is left out")),
                ),
            }
        }
        Ok(())
    }

    fn message(&mut self, element: &Element) -> Checked<Message> {
        let mut message = Message::default();
        self.add_to_message(element, &mut message).map(|()| message)
    }

    fn add_to_message(&mut self, parent: &Element, message: &mut Message) -> Checked<()> {
        for child in &parent.children {
            match child {
                Child::Text(text) => message.end.push_str(text),
                Child::Element(element)
                    if matches!(
                        element.kind(),
                        (Schematron, "emph" | "dir" | "span") | (Other, _)
                    ) =>
                {
                    self.add_to_message(element, message)?;
                }
                Child::Element(element) => {
                    let value = self.translate(element, |own| own.instruction(element, parent))?;
                    message
                        .parts
                        .push((std::mem::take(&mut message.end), value));
                }
            }
        }
        Ok(())
    }

    fn pattern(&mut self, element: &Element) -> Checked<Pattern> {
        element
            .refuse_attributes(&["documents"])
            .map_err(|error| error.note("a document never makes us open a file"))?;
        let mut pattern = Pattern {
            id: element.label("id").into(),
            title: title(element),
            ..Pattern::default()
        };
        for child in element.elements() {
            match child.kind() {
                _ if is_variable(child) => pattern.variables.push(self.variable(child)?),
                (Schematron, "rule") => match self.rule(child) {
                    Ok(rule) => pattern.rules.push(rule),
                    Err(error) => self.found.push(error),
                },
                (Schematron, "title" | "p") | (Other, _) => {}
                _ => return Err(child.unsupported(element)),
            }
        }
        Ok(pattern)
    }

    fn rule(&mut self, element: &Element) -> Checked<Rule> {
        element.refuse_attributes(&["visit-each"])?;
        let [id, flag, role] = ["id", "flag", "role"].map(|name| element.label(name).into());
        let mut rule = Rule {
            context: self.required(element, "context")?,
            id,
            flag,
            role,
            ..Rule::default()
        };
        for child in element.elements() {
            match child.kind() {
                _ if is_variable(child) => rule.variables.push(self.variable(child)?),
                (Schematron, "assert") => {
                    rule.assertions
                        .push(self.assertion(FindingKind::Assert, child, element)?)
                }
                (Schematron, "report") => {
                    rule.assertions
                        .push(self.assertion(FindingKind::Report, child, element)?)
                }
                (Schematron, "title" | "p") | (Other, _) => {}
                _ => return Err(child.unsupported(element)),
            }
        }
        Ok(rule)
    }

    fn assertion(
        &mut self,
        kind: FindingKind,
        element: &Element,
        rule: &Element,
    ) -> Checked<Assertion> {
        let [id, flag, role] = ["id", "flag", "role"].map(|name| element.label(name).into());
        Ok(Assertion {
            kind,
            severity: severity(element)
                .or(severity(rule))
                .unwrap_or(Severity::Error),
            id,
            flag,
            role,
            test: self.required(element, "test")?,
            subject: self.optional(
                if element.attribute("subject").is_some() {
                    element
                } else {
                    rule
                },
                "subject",
            ),
            diagnostics: self.references(element, "diagnostics", "diagnostic"),
            properties: self.references(element, "properties", "property"),
            message: self.message(element)?,
        })
    }

    fn references(&mut self, element: &Element, attribute: &str, kind: &'static str) -> String {
        let ids = element.label(attribute);
        for id in ids
            .split_ascii_whitespace()
            .filter(|id| !self.remarks.contains(&(kind, (*id).to_owned())))
        {
            let span = element
                .attribute(attribute)
                .map_or(element.span, |own| own.span);
            self.found.push(Diagnostic::warning(
                "schematron",
                span,
                format!("there is no {kind} `{id}`"),
            ));
        }
        on_one_line(ids)
    }
}
