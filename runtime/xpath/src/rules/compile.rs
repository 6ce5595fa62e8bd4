//! Parses the expressions of a rule set, and indexes its rules by the names that they can match.

use xsdc_base::tree::{Kind, Tree};

use super::model::{self, Code, Message, Piece, RuleSet};
use crate::dependence::Dependence;
use crate::functions::RULES_ADDRESS;
use crate::name_index::NameIndex;
use crate::node_test::{ItemType, SequenceType};
use crate::optimize::Changing;
use crate::parse::{SyntaxError, Variables};
use crate::program::{Dialect, Key, Name, OwnFunction, Program};
use crate::syntax::{Expr, GIVEN, Pattern, Reliance};
use crate::{Error, Limits, uri};

const KINDS: [Kind; 6] = [
    Kind::Document,
    Kind::Element,
    Kind::Attribute,
    Kind::Text,
    Kind::Comment,
    Kind::Instruction,
];

/// A rule set that is ready to check documents.
#[derive(Debug)]
pub struct Rules {
    pub(super) set: RuleSet,
    pub(super) program: Program,
    pub(super) rules: Vec<Rule>,
    /// Each alternative of each rule's context, in the order of the rules, with the rule's number.
    pub(super) contexts: Vec<(Pattern, usize)>,
    /// Which of the contexts can match a node, by the number of its name. Empty where
    /// `by_kind` has them all.
    pub(super) by_name: Vec<Vec<usize>>,
    pub(super) by_kind: [Vec<usize>; KINDS.len()],
    /// The literal elements and then the code lists, each with its address.
    pub(super) trees: Vec<(String, Tree, NameIndex)>,
}

#[derive(Debug)]
pub(super) struct Rule {
    /// Its place in the set.
    pub pattern: usize,
    pub number: usize,
    pub variables: Vec<(usize, Expr)>,
    pub assertions: Vec<Assertion>,
}

#[derive(Debug)]
pub(super) struct Assertion {
    pub test: Expr,
    pub subject: Option<Expr>,
    /// The expressions in its message.
    pub values: Vec<Expr>,
    /// The place of each diagnostic in the set, with the expressions in it.
    pub diagnostics: Vec<(usize, Vec<Expr>)>,
    pub properties: Vec<(usize, Vec<Expr>)>,
}

/// What is wrong with a piece of code.
#[derive(Debug)]
pub struct Mistake {
    pub origin: usize,
    pub fault: SyntaxError,
    /// The code from the fault on.
    pub rest: String,
    /// Whether it only costs a diagnostic or a property, which is left out.
    pub is_in_remark: bool,
}

/// A string in the rules, which may be the name of a code list.
#[derive(Debug)]
pub enum Mention {
    /// The argument of `document()` or `doc()`, in the code with this origin.
    Opened(String, usize),
    /// The same for `doc-available()`.
    Probed(String, usize),
    /// Such a call computes its argument.
    Computed(usize),
    Text(String),
}

struct Builder<'b> {
    set: &'b RuleSet,
    program: Program,
    variables: Variables,
    mistakes: Vec<Mistake>,
    mentions: Option<&'b mut Vec<Mention>>,
}

impl Rules {
    /// The rules can be used only if all mistakes are in remarks. Their code lists are still to be
    /// loaded. `mentions` collects what helps to find those.
    pub fn new(set: RuleSet, mentions: Option<&mut Vec<Mention>>) -> (Self, Vec<Mistake>) {
        let mut builder = Builder {
            set: &set,
            program: Program {
                dialect: if set.is_version_1 {
                    Dialect::Xslt1
                } else {
                    Dialect::Xslt2
                },
                namespaces: set.namespaces.clone(),
                ..Program::default()
            },
            variables: Variables::default(),
            mistakes: Vec::new(),
            mentions,
        };
        let (rules, contexts) = builder.build();
        let Builder {
            program, mistakes, ..
        } = builder;
        let (by_name, by_kind) = dispatch(&contexts, program.names.end());
        let mut rules = Self {
            set,
            program,
            rules,
            contexts,
            by_name,
            by_kind,
            trees: Vec::new(),
        };
        for tree in Vec::from_iter(rules.set.literals.iter().map(|pieces| tree_of(pieces))) {
            rules.add_tree(RULES_ADDRESS.to_owned() + "?literal", tree);
        }
        (rules, mistakes)
    }

    /// The sets in `records`, which the rule compiler has checked.
    pub fn from_records(records: &str) -> Result<Vec<Self>, Error> {
        let damaged = |what: &str| {
            Error::invalid(
                "schematron",
                format!("the stored rules are damaged: {what}"),
            )
        };
        let sets = RuleSet::from_records(records)
            .map_err(|line| damaged(&format!("line {line} is no record")))?;
        let load = |mut set: RuleSet| {
            let lists = std::mem::take(&mut set.code_lists);
            let (mut rules, mistakes) = Self::new(set, None);
            if let Some(mistake) = mistakes.iter().find(|own| !own.is_in_remark) {
                return Err(damaged(&mistake.fault.message));
            }
            lists
                .into_iter()
                .try_for_each(|(address, text)| rules.add_code_list(address, text))?;
            Ok(rules)
        };
        sets.into_iter().map(load).collect()
    }

    pub fn set(&self) -> &RuleSet {
        &self.set
    }

    /// The same for all references by which `document()` finds one code list.
    pub fn address_of(reference: &str) -> String {
        uri::resolve(reference, RULES_ADDRESS).unwrap_or_else(|| reference.to_owned())
    }

    /// Lets `document()` find a text by `reference`.
    pub fn add_code_list(&mut self, reference: String, text: String) -> Result<(), Error> {
        self.add_tree(
            Self::address_of(&reference),
            Tree::parse(&text, &Limits::new())?,
        );
        self.set.code_lists.push((reference, text));
        Ok(())
    }

    fn add_tree(&mut self, address: String, tree: Tree) {
        let index = NameIndex::new(&self.program.names, &tree);
        self.trees.push((address, tree, index));
    }
}

fn tree_of(pieces: &[Piece]) -> Tree {
    let mut tree = Tree::new();
    for piece in pieces {
        match piece {
            Piece::Start([namespace, prefix, local]) => {
                let name = tree.intern(namespace, prefix, local);
                tree.open_element(name);
            }
            Piece::Attribute([namespace, prefix, local], value) => {
                let name = tree.intern(namespace, prefix, local);
                tree.push_attribute(name, value);
            }
            Piece::Text(text) => tree.push_text(text),
            Piece::End => tree.close_element(),
        }
    }
    tree
}

fn dispatch(
    contexts: &[(Pattern, usize)],
    names: usize,
) -> (Vec<Vec<usize>>, [Vec<usize>; KINDS.len()]) {
    let (mut by_name, mut by_kind) = (vec![Vec::new(); names], KINDS.map(|_| Vec::new()));
    for (place, (pattern, _)) in contexts.iter().enumerate() {
        let tests = match pattern {
            Pattern::Steps(steps) => std::slice::from_ref(&steps[0].test),
            Pattern::Among(_, tests) => tests,
        };
        for test in tests {
            match (test.number(), test.kind()) {
                (Some(name), _) => by_name[name as usize].push(place),
                (None, Some(kind)) => by_kind[kind as usize].push(place),
                (None, None) => by_kind.iter_mut().for_each(|own| own.push(place)),
            }
        }
    }
    by_kind.iter_mut().for_each(Vec::dedup);
    for (name, own) in by_name
        .iter_mut()
        .enumerate()
        .filter(|own| !own.1.is_empty())
    {
        own.extend(&by_kind[[Kind::Element, Kind::Attribute][name % 2] as usize]);
        own.sort_unstable();
        own.dedup();
    }
    (by_name, by_kind)
}

fn add_mentions(expr: &Expr, origin: usize, all: &mut Vec<Mention>) {
    match expr {
        Expr::Literal(literal) => {
            let texts = literal.0.atomics().filter_map(|own| own.spell().ok());
            all.extend(texts.map(|text| Mention::Text(text.into())));
        }
        Expr::Call(function, arguments)
            if matches!(function.name, "document" | "doc" | "doc-available") =>
        {
            all.push(match arguments[0].as_text() {
                Some(text) if function.name == "doc-available" => {
                    Mention::Probed(text.into(), origin)
                }
                Some(text) => Mention::Opened(text.into(), origin),
                None => Mention::Computed(origin),
            });
        }
        _ => {}
    }
    expr.for_each_operand(|operand, _| add_mentions(operand, origin, all));
}

impl<'b> Builder<'b> {
    /// All names are declared first, since anything global may be used before its definition.
    fn build(&mut self) -> (Vec<Rule>, Vec<(Pattern, usize)>) {
        let set = self.set;
        set.functions
            .iter()
            .for_each(|own| self.declare_function(own));
        for key in &set.keys {
            let (name, value) = (self.name(&key.name, &key.matches), Expr::default());
            self.program.keys.push(Key {
                name,
                matches: Vec::new(),
                value,
            });
        }
        let of_patterns = self.declare_globals();
        for (function, number) in set.functions.iter().zip(0..) {
            self.program.functions[number].body =
                self.scoped(|builder| builder.function_body(function));
        }
        self.variables.show_current(Expr::Variable(GIVEN));
        for (key, number) in set.keys.iter().zip(0..) {
            self.program.keys[number].matches = self.pattern(&key.matches);
            self.program.keys[number].value = self.expression(&key.value, Changing::Everything);
        }
        self.define_globals(&set.variables, 0);
        let (mut rules, mut contexts, mut first) = (Vec::new(), Vec::new(), set.variables.len());
        for ((pattern, own), place) in set.patterns.iter().zip(of_patterns).zip(0..) {
            self.scoped(|builder| {
                builder.variables.visible.extend(own);
                builder.define_globals(&pattern.variables, first);
                for (rule, number) in pattern.rules.iter().zip(0..) {
                    contexts.extend(
                        builder
                            .pattern(&rule.context)
                            .into_iter()
                            .map(|own| (own, rules.len())),
                    );
                    rules.push(builder.scoped(|builder| builder.rule(rule, place, number)));
                }
            });
            first += pattern.variables.len();
        }
        self.check_circles();
        (rules, contexts)
    }

    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (visible, bound) = (self.variables.visible.len(), self.variables.bound);
        let result = work(self);
        self.variables.visible.truncate(visible);
        self.variables.bound = bound;
        result
    }

    fn note(&mut self, code: &Code, fault: SyntaxError) {
        let rest = code.text[fault.offset..].to_owned();
        self.mistakes.push(Mistake {
            origin: code.origin,
            fault,
            rest,
            is_in_remark: false,
        });
    }

    fn complain(&mut self, code: &Code, message: String) {
        self.note(code, SyntaxError { offset: 0, message });
    }

    /// `code` is where to report a name that is none.
    fn name(&mut self, text: &str, code: &Code) -> Name {
        self.program.resolve(text).unwrap_or_else(|| {
            self.complain(
                code,
                format!("`{text}` is no name, or its prefix is not declared"),
            );
            ("".into(), text.into())
        })
    }

    fn parse(&mut self, code: &Code) -> Option<Expr> {
        let parsed = self.program.parse(&code.text, &mut self.variables);
        let expr = parsed.map_err(|fault| self.note(code, fault)).ok()?;
        if let Some(all) = &mut self.mentions {
            add_mentions(&expr, code.origin, all);
        }
        Some(expr)
    }

    fn expression(&mut self, code: &Code, changing: Changing) -> Expr {
        let expr = self.scoped(|builder| builder.parse(code));
        self.program.optimize(expr.unwrap_or_default(), changing)
    }

    fn pattern(&mut self, code: &Code) -> Vec<Pattern> {
        let Some(expr) = self.scoped(|builder| builder.parse(code)) else {
            return Vec::new();
        };
        self.program.pattern(expr).unwrap_or_else(|| {
            self.complain(
                code,
                "this is no pattern: outside its predicates, each step must lead down to a node"
                    .to_owned(),
            );
            Vec::new()
        })
    }

    fn sequence_type(&mut self, code: &Code) -> SequenceType {
        let given = Some(&code.text).filter(|text| !text.is_empty());
        let parsed = given.map(|text| self.program.parse_type(text));
        let parsed = parsed.and_then(|parsed| parsed.map_err(|fault| self.note(code, fault)).ok());
        parsed.unwrap_or(SequenceType::new(ItemType::Any, "*"))
    }

    fn declare_function(&mut self, function: &model::Function) {
        let declared = OwnFunction {
            name: self.name(&function.name, &function.result),
            parameters: function
                .parameters
                .iter()
                .map(|own| self.sequence_type(&own.value))
                .collect(),
            result: self.sequence_type(&function.result),
            body: Expr::default(),
        };
        let is_same = |own: &OwnFunction| {
            own.name == declared.name && own.parameters.len() == declared.parameters.len()
        };
        if self.program.functions.iter().any(is_same) {
            self.complain(
                &function.result,
                format!("the function `{}` is defined twice", function.name),
            );
        }
        self.program.functions.push(declared);
    }

    fn function_body(&mut self, function: &model::Function) -> Expr {
        for name in self.distinct_names(&function.parameters) {
            self.variables.bind(name);
        }
        self.expression(&function.body, Changing::Variable(GIVEN))
    }

    fn distinct_names<'v>(
        &mut self,
        variables: impl IntoIterator<Item = &'v model::Variable>,
    ) -> Vec<Name> {
        let mut seen = foldhash::HashSet::default();
        let name = |variable: &model::Variable| {
            let name = self.name(&variable.name, &variable.value);
            if !seen.insert(name.clone()) {
                self.complain(
                    &variable.value,
                    format!("the variable `${}` is defined twice", variable.name),
                );
            }
            name
        };
        variables.into_iter().map(name).collect()
    }

    /// Numbers the variables of the schema and of its patterns, and gives those of each pattern.
    /// Other patterns see them too, as published rules expect, unless two patterns use one name.
    fn declare_globals(&mut self) -> Vec<Vec<(Name, Expr)>> {
        let set = self.set;
        let mut numbers = (0..).map(Expr::Global);
        self.variables.visible = self
            .distinct_names(&set.variables)
            .into_iter()
            .zip(&mut numbers)
            .collect();
        let (mut of_patterns, mut counts) =
            (Vec::new(), foldhash::HashMap::<Name, usize>::default());
        for pattern in &set.patterns {
            let names = self.distinct_names(&pattern.variables);
            for (name, variable) in names.iter().zip(&pattern.variables) {
                *counts.entry(name.clone()).or_default() += 1;
                if self.variables.visible.iter().any(|own| own.0 == *name) {
                    self.complain(
                        &variable.value,
                        format!("the variable `${}` is defined twice", variable.name),
                    );
                }
            }
            of_patterns.push(Vec::from_iter(names.into_iter().zip(&mut numbers)));
        }
        self.program.globals = vec![Expr::default(); self.all_globals().count()];
        let unique = of_patterns
            .iter()
            .flatten()
            .filter(|own| counts[&own.0] == 1);
        self.variables.visible.extend(unique.cloned());
        of_patterns
    }

    fn all_globals(&self) -> impl Iterator<Item = &'b model::Variable> + use<'b> {
        let of_patterns = self.set.patterns.iter().flat_map(|own| &own.variables);
        self.set.variables.iter().chain(of_patterns)
    }

    fn define_globals(&mut self, variables: &[model::Variable], first: usize) {
        for (variable, number) in variables.iter().zip(first..) {
            self.program.globals[number] = self.expression(&variable.value, Changing::Nothing);
        }
    }

    /// A circle that leads through a function is found only when it is evaluated.
    fn check_circles(&mut self) {
        fn add_uses(expr: &Expr, uses: &mut Vec<usize>) {
            match expr {
                Expr::Global(number) => uses.push(*number),
                _ => expr.for_each_operand(|operand, _| add_uses(operand, uses)),
            }
        }
        for (variable, number) in self.all_globals().zip(0..) {
            let (mut waiting, mut seen) = (Vec::new(), foldhash::HashSet::default());
            add_uses(&self.program.globals[number], &mut waiting);
            while let Some(next) = waiting.pop() {
                if seen.insert(next) {
                    add_uses(&self.program.globals[next], &mut waiting);
                }
            }
            if seen.contains(&number) {
                self.complain(
                    &variable.value,
                    format!("the variable `${}` depends on itself", variable.name),
                );
            }
        }
    }

    fn rule(&mut self, rule: &model::Rule, pattern: usize, number: usize) -> Rule {
        let mut variables = Vec::new();
        for (name, variable) in self
            .distinct_names(&rule.variables)
            .into_iter()
            .zip(&rule.variables)
        {
            let value = self.parse(&variable.value).unwrap_or_default();
            let dependence = Dependence::of(&value);
            // One that is the same for every node is global, so that what is done with it can be kept.
            if dependence.focus >= Reliance::Root && dependence.variables.is_empty() {
                let value = self.program.optimize(value, Changing::Everything);
                self.variables
                    .show(name, Expr::Global(self.program.globals.len()));
                self.program.globals.push(value);
            } else {
                variables.push((
                    self.variables.bind(name),
                    self.program.optimize(value, Changing::Everything),
                ));
            }
        }
        let assertions = rule
            .assertions
            .iter()
            .map(|own| self.assertion(own))
            .collect();
        Rule {
            pattern,
            number,
            variables,
            assertions,
        }
    }

    fn assertion(&mut self, assertion: &model::Assertion) -> Assertion {
        let subject = Some(&assertion.subject).filter(|own| !own.text.is_empty());
        Assertion {
            test: self.expression(&assertion.test, Changing::Everything),
            subject: subject.map(|own| self.expression(own, Changing::Everything)),
            values: self.values(&assertion.message),
            diagnostics: self.remarks(&assertion.diagnostics, &self.set.diagnostics),
            properties: self.remarks(&assertion.properties, &self.set.properties),
        }
    }

    fn values(&mut self, message: &Message) -> Vec<Expr> {
        (message.parts.iter())
            .map(|(_, code)| self.expression(code, Changing::Everything))
            .collect()
    }

    fn remarks(&mut self, ids: &str, all: &[model::Remark]) -> Vec<(usize, Vec<Expr>)> {
        let remark = |id| {
            let (place, before) = (
                all.iter().position(|own| own.id == id)?,
                self.mistakes.len(),
            );
            let values = self.values(&all[place].message);
            self.mistakes[before..]
                .iter_mut()
                .for_each(|own| own.is_in_remark = true);
            (self.mistakes.len() == before).then_some((place, values))
        };
        ids.split_ascii_whitespace().filter_map(remark).collect()
    }
}
