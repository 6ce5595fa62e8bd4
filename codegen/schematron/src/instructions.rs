//! Turns XSLT's instructions into XPath, so that the evaluator needs only one language.
//!
//! `xsl:variable` becomes `let`, `xsl:for-each` becomes `!`, and the text nodes that instructions
//! make come from the function `xsdc:value-of`.

use xsdc_base::chars;
use xsdc_xpath::rules::model::Piece;

use crate::markup::{Attribute, Checked, Child, Element, Language, mistake};
use crate::origins::Draft;

/// The prefix by which the code names the functions that stand for instructions.
pub const PREFIX: &str = "xsdc";

/// The attributes with which any XSLT element can change the meaning of what is in it.
const UNSUPPORTED: &[&str] = &[
    "use-when",
    "xpath-default-namespace",
    "default-collation",
    "expand-text",
    "use-attribute-sets",
];

pub struct Translator<'t> {
    pub is_version_1: bool,
    /// The literal elements found so far.
    pub literals: &'t mut Vec<Vec<Piece>>,
    pub out: Draft,
}

/// The children that count. White space between instructions does not.
pub fn content(element: &Element) -> Vec<&Child> {
    let counts =
        |child: &&Child| !matches!(child, Child::Text(text) if chars::trim(text).is_empty());
    element.children.iter().filter(counts).collect()
}

pub fn is_variable(element: &Element) -> bool {
    element.is("let") || element.kind() == (Language::Xslt, "variable")
}

fn is_literal(child: &Child) -> bool {
    match child {
        Child::Element(element) => {
            element.language == Language::Other || element.kind() == (Language::Xslt, "text")
        }
        Child::Text(_) => true,
    }
}

fn has_literal_elements(element: &Element) -> bool {
    let has = |own: &Element| {
        own.language == Language::Other || (!is_variable(own) && has_literal_elements(own))
    };
    element.elements().any(has)
}

impl Translator<'_> {
    /// The value of a variable or of a `let`.
    pub fn value(&mut self, variable: &Element) -> Checked<()> {
        if variable.attribute("as").is_none() {
            return self.plain_value(variable);
        }
        self.out.push("let ");
        self.definition(variable)?;
        self.out.push(" return $").push(variable.label("name"));
        Ok(())
    }

    fn definition(&mut self, variable: &Element) -> Checked<()> {
        self.out.push("$").attribute(variable.required("name")?);
        if let Some(ty) = variable.attribute("as") {
            self.out.push(" as ").attribute(ty);
        }
        self.out.push(" := (");
        self.plain_value(variable)?;
        self.out.push(")");
        Ok(())
    }

    fn plain_value(&mut self, variable: &Element) -> Checked<()> {
        variable.refuse_attributes(UNSUPPORTED)?;
        let given = variable.attribute(if variable.is("let") {
            "value"
        } else {
            "select"
        });
        match (given, &content(variable)[..]) {
            (Some(given), []) => _ = self.out.attribute(given),
            (Some(given), _) => {
                return Err(mistake(
                    given.span,
                    "a variable cannot have both this and content",
                ));
            }
            (None, children) if variable.attribute("as").is_some() => {
                self.sequence(children, variable)?
            }
            (None, []) if variable.is("let") => _ = variable.required("value")?,
            (None, []) => _ = self.out.push("''"),
            (None, children) if children.iter().all(|own| is_literal(own)) => {
                self.literal(children, variable)?
            }
            (None, _) if has_literal_elements(variable) => {
                return Err(mistake(
                    variable.span,
                    "a variable that mixes literal elements with instructions needs `as`",
                ));
            }
            (None, children) => self.text_of(children, variable, " ")?,
        }
        Ok(())
    }

    /// What `children`, which stand in `parent`, give one after another.
    pub fn sequence(&mut self, children: &[&Child], parent: &Element) -> Checked<()> {
        parent.refuse_attributes(UNSUPPORTED)?;
        let (mut open, mut is_defining, mut is_first) = (1, false, true);
        self.out.push("(");
        for child in children {
            let variable = match child {
                Child::Element(element) if is_variable(element) => Some(element),
                _ => None,
            };
            if is_defining && variable.is_none() {
                self.out.push(" return (");
                open += 1;
            } else if !is_first {
                self.out.push(", ");
            }
            match (variable, child) {
                (Some(variable), _) => {
                    self.out.push(if is_defining { "" } else { "let " });
                    self.definition(variable)?;
                }
                (_, Child::Element(element)) if element.language == Language::Other => {
                    self.literal(&[child], parent)?;
                    self.out.push("/*");
                }
                (_, Child::Element(element)) => self.instruction(element, parent)?,
                (_, Child::Text(text)) => self.text(text),
            }
            (is_defining, is_first) = (variable.is_some(), false);
        }
        self.out
            .push(if is_defining { " return ()" } else { "" })
            .push(&")".repeat(open));
        Ok(())
    }

    fn body(&mut self, parent: &Element) -> Checked<()> {
        self.sequence(&content(parent), parent)
    }

    fn call(&mut self, function: &str) -> &mut Draft {
        self.out.push(PREFIX).push(":").push(function).push("(")
    }

    fn text(&mut self, text: &str) {
        self.call("value-of").quoted(text).push(", '')");
    }

    fn text_of(&mut self, children: &[&Child], parent: &Element, separator: &str) -> Checked<()> {
        self.call("value-of");
        self.sequence(children, parent)?;
        self.out.push(", ").quoted(separator).push(")");
        Ok(())
    }

    pub fn instruction(&mut self, element: &Element, parent: &Element) -> Checked<()> {
        element.refuse_attributes(UNSUPPORTED)?;
        match element.kind() {
            (Language::Xslt, "text") => self.text(&element.text()),
            (Language::Xslt, "sequence" | "copy-of") => {
                _ = self.out.bracketed(element.required("select")?)
            }
            (Language::Xslt | Language::Schematron, "value-of") => self.value_of(element)?,
            (Language::Schematron, "name") => match element.attribute("path") {
                Some(_) => self.selected_text(element.required("path")?, " "),
                None => _ = self.call("value-of").push("name(), '')"),
            },
            (Language::Xslt, "if") => self.branches([element])?,
            (Language::Xslt, "choose") => self.choose(element)?,
            (Language::Xslt, "for-each") => {
                self.out
                    .bracketed(element.required("select")?)
                    .push(" ! (let $")
                    .push(PREFIX)
                    .push(":current := . return ");
                self.body(element)?;
                self.out.push(")");
            }
            _ => return Err(element.unsupported(parent)),
        }
        Ok(())
    }

    fn value_of(&mut self, element: &Element) -> Checked<()> {
        let separator = element.attribute("separator").map(fixed_text).transpose()?;
        if element.attribute("select").is_none() && element.language == Language::Xslt {
            return self.text_of(
                &content(element),
                element,
                separator.as_deref().unwrap_or(""),
            );
        }
        self.selected_text(
            element.required("select")?,
            separator.as_deref().unwrap_or(" "),
        );
        Ok(())
    }

    fn selected_text(&mut self, select: &Attribute, separator: &str) {
        let only_the_first = if self.is_version_1 { "[1]" } else { "" };
        self.call("value-of")
            .bracketed(select)
            .push(only_the_first)
            .push(", ")
            .quoted(separator)
            .push(")");
    }

    fn choose(&mut self, choose: &Element) -> Checked<()> {
        let last = choose.elements().count().saturating_sub(1);
        let fits = |(place, own): &(usize, &Element)| match own.kind() {
            (Language::Xslt, "otherwise") => *place == last,
            kind => kind == (Language::Xslt, "when"),
        };
        match choose.elements().enumerate().find(|own| !fits(own)) {
            Some((_, stray)) => Err(stray.unsupported(choose)),
            None => self.branches(choose.elements()),
        }
    }

    fn branches<'e>(&mut self, branches: impl IntoIterator<Item = &'e Element>) -> Checked<()> {
        for branch in branches {
            if branch.kind().1 == "otherwise" {
                return self.body(branch);
            }
            self.out
                .push("if ")
                .bracketed(branch.required("test")?)
                .push(" then ");
            self.body(branch)?;
            self.out.push(" else ");
        }
        self.out.push("()");
        Ok(())
    }

    /// A document that holds `children`.
    fn literal(&mut self, children: &[&Child], parent: &Element) -> Checked<()> {
        let (mut pieces, number) = (Vec::new(), self.literals.len());
        children
            .iter()
            .try_for_each(|child| add_pieces(child, parent, &mut pieces))?;
        self.literals.push(pieces);
        self.call("literal").push(&number.to_string()).push(")");
        Ok(())
    }
}

fn add_pieces(child: &Child, parent: &Element, pieces: &mut Vec<Piece>) -> Checked<()> {
    match child {
        Child::Text(text) => pieces.push(Piece::Text(text.clone())),
        Child::Element(element) if !is_literal(child) => return Err(element.unsupported(parent)),
        Child::Element(text) if text.language == Language::Xslt => {
            pieces.push(Piece::Text(text.text()))
        }
        Child::Element(element) => {
            element.refuse_attributes(UNSUPPORTED)?;
            pieces.push(Piece::Start(element.name.clone()));
            for attribute in &element.attributes {
                pieces.push(Piece::Attribute(
                    attribute.name.clone(),
                    fixed_text(attribute)?,
                ));
            }
            content(element)
                .into_iter()
                .try_for_each(|own| add_pieces(own, element, pieces))?;
            pieces.push(Piece::End);
        }
    }
    Ok(())
}

/// The value of an attribute in which XSLT would evaluate what stands in braces.
fn fixed_text(attribute: &Attribute) -> Checked<String> {
    match attribute.value.replace("{{", "").contains('{') {
        true => Err(mistake(
            attribute.span,
            "an expression in braces is not supported; write `{{` for a brace",
        )),
        false => Ok(attribute.value.replace("{{", "{").replace("}}", "}")),
    }
}
