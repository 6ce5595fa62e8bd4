//! Walks a document once, and fires on each node the first rule of each pattern that matches it.

use xsdc_base::tree::{DOCUMENT, NodeId, Tree};
use xsdc_base::xml::Position;

use super::compile::{Assertion, Rule, Rules};
use super::finding::{Finding, FindingKind, Remark, Report};
use super::model::{self, Message};
use super::places::Places;
use crate::atomic::collapse;
use crate::evaluate::Evaluator;
use crate::forest::{Forest, Source};
use crate::functions::{Focus, joined_text};
use crate::meter::{Meter, Outcome};
use crate::name_index::NameIndex;
use crate::sequence::{Item, Node};
use crate::syntax::{Expr, GIVEN};
use crate::{Error, ErrorKind, Limits};

/// One check of one document.
#[derive(Debug, Default)]
pub struct Run {
    pub report: Report,
    /// In the order of the document, like the findings.
    pub firings: Vec<Firing>,
}

/// That a rule has matched a node.
#[derive(Debug, Clone, Copy)]
pub struct Firing {
    /// The place of the pattern in the set, and of the rule in the pattern.
    pub pattern: u32,
    pub rule: u32,
    /// How many findings it made.
    pub findings: u32,
}

struct Checker<'c> {
    rules: &'c Rules,
    evaluator: Evaluator<'c>,
    places: Places<'c>,
    limits: &'c Limits,
    run: Run,
}

fn given(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

impl Rules {
    /// `file_name` is the last part of the address that the document has for the rules.
    pub fn check(&self, tree: &Tree, file_name: &str, limits: &Limits) -> Run {
        let (address, index) = (
            Self::address_of(file_name),
            NameIndex::new(&self.program.names, tree),
        );
        let carried = self.trees.iter().map(|own| (&own.0, &own.1, &own.2));
        let mut sources = Vec::with_capacity(1 + self.trees.len());
        for (address, tree, index) in [(&address, tree, &index)].into_iter().chain(carried) {
            sources.push(Source {
                tree,
                root: DOCUMENT,
                types: None,
                index: Some(index),
                address,
            });
        }
        let meter = Meter::new(limits, ("rule_steps", limits.rule_steps));
        let mut checker = Checker {
            rules: self,
            evaluator: Evaluator::new(&self.program, Forest(&sources), meter),
            places: Places::new(tree),
            limits,
            run: Run::default(),
        };
        // The contexts that are worth a try, for each of the tree's names and each kind of node.
        let mut by_name = vec![None; tree.names().len() * self.by_kind.len()];
        let stopped = (0..tree.node_count()).try_for_each(|node| {
            let kind = tree.kind(node) as usize;
            let contexts = by_name[tree.name_id(node) as usize * self.by_kind.len() + kind]
                .get_or_insert_with(|| match &self.by_name[index.number_of(node) as usize][..] {
                    [] => checker.narrowed(&self.by_kind[kind], node),
                    contexts => checker.narrowed(contexts, node),
                });
            checker.visit(node, contexts)
        });
        checker.run.report.errors.extend(stopped.err());
        checker.run
    }
}

impl<'c> Checker<'c> {
    /// Those of `contexts` that the name of a node does not rule out.
    fn narrowed(&mut self, contexts: &[usize], id: NodeId) -> Vec<usize> {
        let (all, node) = (&self.rules.contexts, Node::of_document(id));
        let mut contexts = contexts.to_vec();
        contexts.retain(|&own| self.evaluator.may_match_namesakes(&all[own].0, node));
        contexts
    }

    /// Only a limit ends the check.
    #[inline]
    fn visit(&mut self, id: NodeId, contexts: &[usize]) -> Outcome<()> {
        if contexts.is_empty() {
            return Ok(());
        }
        let (node, mut satisfied) = (Node::of_document(id), None);
        self.evaluator.bind(GIVEN, node.into());
        for &context in contexts {
            let (pattern, number) = &self.rules.contexts[context];
            let rule = &self.rules.rules[*number];
            if satisfied == Some(rule.pattern) {
                continue;
            }
            match self.evaluator.matches(pattern, node) {
                Ok(false) => {}
                Ok(true) => {
                    satisfied = Some(rule.pattern);
                    self.fire(rule, node)?;
                }
                // XSLT takes a pattern that fails for one that does not match.
                Err(cause) => {
                    let context = collapse(&self.source_of(rule).context.text);
                    self.warn(cause, &format!("the context `{context}`"), id)?;
                }
            }
        }
        Ok(())
    }

    fn source_of(&self, rule: &Rule) -> &'c model::Rule {
        &self.rules.set.patterns[rule.pattern].rules[rule.number]
    }

    fn fire(&mut self, rule: &'c Rule, node: Node) -> Outcome<()> {
        let (item, before) = (Item::Node(node), self.run.report.findings.len());
        let focus = Focus::on(Some(&item));
        self.evaluator.bind_lazily(&rule.variables, &focus);
        for (assertion, source) in rule.assertions.iter().zip(&self.source_of(rule).assertions) {
            self.evaluator.meter.memory = 0;
            let outcome = match self.evaluator.test(&assertion.test, &focus) {
                Ok(is_true) if is_true == (source.kind == FindingKind::Assert) => continue,
                Ok(_) => self.add_finding(assertion, source, &focus),
                Err(cause) => Err(cause),
            };
            if let Err(cause) = outcome {
                let name = given(&source.id).unwrap_or_else(|| collapse(&source.test.text));
                let error = self.failure(cause, &format!("the rule `{name}`"), node.id)?;
                if self.run.report.errors.len() < self.limits.errors.max(1) {
                    self.run.report.errors.push(
                        given(&source.id)
                            .iter()
                            .fold(error, |error, id| error.with_rule(id)),
                    );
                }
            }
        }
        self.run.firings.push(Firing {
            pattern: rule.pattern as u32,
            rule: rule.number as u32,
            findings: (self.run.report.findings.len() - before) as u32,
        });
        Ok(())
    }

    /// Words the error that `what` met on a node. That of a limit is the `Err`.
    #[cold]
    fn failure(&mut self, cause: Error, what: &str, node: NodeId) -> Outcome<Error> {
        let activity = format!("{what} of {} cannot be evaluated", self.rules.set.name);
        let error = match cause.kind() {
            ErrorKind::Limit => cause.within(&activity),
            _ => Error::invalid(
                "schematron",
                format!("{activity}: {} ({})", cause.message(), cause.rule()),
            ),
        };
        let error = error.with_path(self.places.path(node));
        let error = Position::locate_if_known(self.places.position(node), error);
        if error.kind() == ErrorKind::Limit {
            Err(error)
        } else {
            Ok(error)
        }
    }

    #[cold]
    fn warn(&mut self, cause: Error, what: &str, node: NodeId) -> Outcome<()> {
        let warning = self.failure(cause, what, node)?;
        let warnings = &mut self.run.report.warnings;
        warnings.extend((warnings.len() < self.limits.errors).then_some(warning));
        Ok(())
    }

    fn add_finding(
        &mut self,
        assertion: &'c Assertion,
        source: &model::Assertion,
        focus: &Focus,
    ) -> Outcome<()> {
        let (node, set) = (focus.node()?, &self.rules.set);
        let subject = assertion
            .subject
            .as_ref()
            .map(|own| self.evaluator.evaluate(own, focus))
            .transpose()?;
        let subject = subject
            .and_then(|own| own.first()?.node())
            .filter(|own| own.tree == node.tree);
        let position = self.places.position(node.id);
        let finding = Finding {
            kind: source.kind,
            severity: source.severity,
            id: given(&source.id),
            flag: given(&source.flag),
            role: given(&source.role),
            test: collapse(&source.test.text),
            text: self.text(&source.message, &assertion.values, focus)?,
            path: self.places.path(node.id),
            location: self.places.location(subject.unwrap_or(node).id),
            line: position.map(|own| own.line),
            column: position.map(|own| own.column),
            diagnostics: self.remarks(&assertion.diagnostics, &set.diagnostics, focus)?,
            properties: self.remarks(&assertion.properties, &set.properties, focus)?,
        };
        let remarks = finding
            .diagnostics
            .iter()
            .chain(&finding.properties)
            .map(|own| &own.text);
        let texts = [
            &finding.test,
            &finding.text,
            &finding.path,
            &finding.location,
        ]
        .into_iter()
        .chain(remarks);
        self.evaluator
            .meter
            .hold(size_of::<Finding>() + texts.map(String::len).sum::<usize>())?;
        self.run.report.findings.push(finding);
        Ok(())
    }

    fn text(&mut self, message: &Message, values: &'c [Expr], focus: &Focus) -> Outcome<String> {
        let mut text = String::new();
        for ((before, _), value) in message.parts.iter().zip(values) {
            let items = self.evaluator.evaluate(value, focus)?;
            let value = joined_text(
                &items,
                " ",
                self.evaluator.forest,
                &mut self.evaluator.meter,
            )?;
            text.extend([before, &*value]);
        }
        Ok(collapse(&(text + &message.end)))
    }

    fn remarks(
        &mut self,
        wanted: &'c [(usize, Vec<Expr>)],
        all: &[model::Remark],
        focus: &Focus,
    ) -> Outcome<Vec<Remark>> {
        let mut remarks = Vec::new();
        for (source, values) in wanted.iter().map(|(place, values)| (&all[*place], values)) {
            match self.text(&source.message, values, focus) {
                Ok(text) => remarks.push(Remark {
                    id: source.id.clone(),
                    language: given(&source.language),
                    role: given(&source.role),
                    text,
                }),
                Err(cause) => self.warn(
                    cause,
                    &format!("the remark `{}`", source.id),
                    focus.node()?.id,
                )?,
            }
        }
        Ok(remarks)
    }
}
