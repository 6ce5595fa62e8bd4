//! Writes out abstract patterns and abstract rules.

use xsdc_base::chars;

use crate::markup::{Budget, Checked, Child, Element, mistake};

/// The attributes in which the parameters of an abstract pattern are filled in.
const QUERIES: [&str; 7] = [
    "context",
    "test",
    "select",
    "path",
    "value",
    "subject",
    "documents",
];

/// A pattern of `schema` with the rules that it stands for, none of them abstract.
pub fn concrete(pattern: &Element, schema: &Element, budget: &mut Budget) -> Checked<Element> {
    let mut pattern = match pattern.attribute("is-a") {
        Some(_) => instance(pattern, schema, budget)?,
        None => pattern.clone(),
    };
    let is_abstract_rule = |own: &Element| own.is("rule") && own.is_abstract();
    let abstract_rules: Vec<_> = pattern
        .elements()
        .filter(|own| is_abstract_rule(own))
        .cloned()
        .collect();
    pattern
        .children
        .retain(|child| !matches!(child, Child::Element(own) if is_abstract_rule(own)));
    for rule in pattern.elements_mut().filter(|own| own.is("rule")) {
        rule.children = extended(rule, &abstract_rules, budget, 0)?;
    }
    Ok(pattern)
}

fn instance(pattern: &Element, schema: &Element, budget: &mut Budget) -> Checked<Element> {
    let (id, span) = (pattern.label("is-a"), pattern.required("is-a")?.span);
    let abstracts = || schema.all("pattern").filter(|own| own.is_abstract());
    let Some(model) = abstracts().find(|own| own.label("id") == id) else {
        let error = mistake(span, format!("there is no abstract pattern `{id}`"));
        return Err(error.suggest(id, abstracts().map(|own| own.label("id"))));
    };
    let mut parameters = foldhash::HashMap::default();
    for parameter in pattern.all("param") {
        let value = parameter.attribute("value").map_or("", |own| &own.value);
        parameters
            .entry(chars::trim(&parameter.required("name")?.value))
            .or_insert(value);
    }
    budget.spend(model.bytes(), span)?;
    let (mut body, mut instance) = (model.clone(), pattern.clone());
    fill_in(&mut body, &parameters, budget)?;
    instance
        .children
        .retain(|child| !matches!(child, Child::Element(own) if own.is("param")));
    instance.children.append(&mut body.children);
    instance.attributes.append(
        &mut body
            .attributes
            .extract_if(.., |own| own.name[2] == "documents")
            .collect(),
    );
    Ok(instance)
}

/// Replaces each `$name` that is a parameter, inside string literals too.
fn fill_in(
    element: &mut Element,
    parameters: &foldhash::HashMap<&str, &str>,
    budget: &mut Budget,
) -> Checked<()> {
    for query in element
        .attributes
        .iter_mut()
        .filter(|own| QUERIES.contains(&&*own.name[2]))
    {
        let mut pieces = query.value.split('$');
        let mut filled = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let length = piece.find(|own| own == ':' || !chars::is_name_char(own));
            let (name, rest) = piece.split_at(length.unwrap_or(piece.len()));
            match parameters.get(name) {
                Some(value) => budget
                    .spend(value.len(), query.span)
                    .map(|()| filled.extend([value, rest]))?,
                None => filled.extend(["$", piece]),
            }
        }
        query.value = filled;
    }
    element
        .elements_mut()
        .try_for_each(|child| fill_in(child, parameters, budget))
}

/// The content of a rule, with that of the rules which it extends.
fn extended(
    rule: &Element,
    abstract_rules: &[Element],
    budget: &mut Budget,
    depth: usize,
) -> Checked<Vec<Child>> {
    let mut children = Vec::new();
    for element in rule.elements() {
        budget.spend(element.bytes(), element.span)?;
        if !element.is("extends") {
            children.push(Child::Element(element.clone()));
            continue;
        }
        let (id, span) = (element.label("rule"), element.required("rule")?.span);
        let Some(base) = abstract_rules.iter().find(|own| own.label("id") == id) else {
            let error = mistake(span, format!("this pattern has no abstract rule `{id}`"));
            return Err(error.suggest(id, abstract_rules.iter().map(|own| own.label("id"))));
        };
        Budget::check_depth(depth, span)?;
        children.append(&mut extended(base, abstract_rules, budget, depth + 1)?);
    }
    Ok(children)
}
