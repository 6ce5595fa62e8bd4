//! Evaluates a syntax tree.

mod comparisons;
mod kept;
mod matching;
mod operators;
mod paths;
mod simple;
mod variables;

use std::rc::Rc;

use foldhash::HashMap;
use xsdc_base::ErrorKind;

use crate::atomic::Atomic;
use crate::forest::Forest;
use crate::functions::{Call, Focus, Function, Session, convert};
use crate::index::Index;
use crate::meter::{Meter, Outcome, fail};
use crate::program::{Dialect, Program};
use crate::sequence::{Item, Sequence};
use crate::syntax::{Expr, Quantifier};
use kept::Slot;
use simple::Simple;
use variables::{Binding, State};

/// Evaluates any number of a program's expressions on one document.
pub(crate) struct Evaluator<'e> {
    program: &'e Program,
    pub forest: Forest<'e>,
    pub meter: Meter<'e>,
    session: Session,
    /// Those of each call that is under way, innermost last.
    variables: Vec<Binding<'e>>,
    /// Where the variables of the innermost call start.
    frame: usize,
    /// How many bindings have been made.
    bindings: u64,
    globals: Vec<State<'e>>,
    slots: Vec<Slot>,
    /// By the number of the first key of a name, and the tree. `None` while one is being made.
    keys: HashMap<(usize, u32), Option<Rc<Index>>>,
    /// Those of the standard functions that are being called.
    arguments: Vec<Sequence>,
}

/// How much of a result its user needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    /// Any of its items will do.
    Any,
}

impl<'e> Evaluator<'e> {
    pub fn new(program: &'e Program, forest: Forest<'e>, meter: Meter<'e>) -> Self {
        Self {
            program,
            forest,
            meter,
            session: Session::default(),
            variables: Vec::new(),
            frame: 0,
            bindings: 0,
            globals: Vec::new(),
            slots: Vec::new(),
            keys: HashMap::default(),
            arguments: Vec::new(),
        }
    }

    fn is_version_1(&self) -> bool {
        self.program.dialect == Dialect::Xslt1
    }

    /// The effective boolean value. What can only be true or false never becomes a sequence.
    pub fn test(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<bool> {
        let memory = self.meter.memory;
        self.meter.spend(1)?;
        let is_true = match expr {
            Expr::Or(operands) => self.any_is(true, operands, focus)?,
            Expr::And(operands) => !self.any_is(false, operands, focus)?,
            Expr::Not(operand) => !self.test(operand, focus)?,
            Expr::Exists(operand) => self.exists(operand, focus)?,
            Expr::Loop(Quantifier::Some, variable, pair) => {
                self.for_any_is(true, *variable, pair, focus)?
            }
            Expr::Loop(Quantifier::Every, variable, pair) => {
                !self.for_any_is(false, *variable, pair, focus)?
            }
            Expr::If(branches, otherwise) => {
                let chosen = self.branch(branches, focus)?;
                self.test(chosen.unwrap_or(otherwise), focus)?
            }
            Expr::Compare(kind, relation, pair) => {
                match self.simple_comparison(*kind, *relation, pair, focus) {
                    Some(holds) => holds,
                    None => self.compare(*kind, *relation, pair, focus)? == Some(true),
                }
            }
            Expr::Needing(needs, path) => self.may_meet(needs, focus) && self.test(path, focus)?,
            Expr::Literal(literal) => literal.0.is_true()?,
            _ if expr.gives_nodes() => self.exists(expr, focus)?,
            _ => self.evaluate(expr, focus)?.is_true()?,
        };
        self.meter.memory = memory;
        Ok(is_true)
    }

    fn exists(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<bool> {
        match self.simple_value(expr, focus) {
            Some(simple) => Ok(!matches!(simple, Simple::Nothing)),
            None => Ok(!self.select(expr, focus, Wanted::Any)?.is_empty()),
        }
    }

    /// Evaluates, but may stop early if not all items are wanted.
    fn select(&mut self, expr: &'e Expr, focus: &Focus, wanted: Wanted) -> Outcome<Sequence> {
        match expr {
            Expr::Needing(needs, _) if !self.may_meet(needs, focus) => Ok(Sequence::Empty),
            Expr::Needing(_, path) => self.select(path, focus, wanted),
            Expr::Path(steps) => self.path(steps, focus, wanted),
            Expr::Step(step) => self.step(step, focus.node()?, wanted),
            Expr::Filter(items, predicates) => self.filter(items, predicates, focus, wanted),
            _ => self.evaluate(expr, focus),
        }
    }

    pub fn evaluate(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Sequence> {
        if matches!(
            expr,
            Expr::Step(_) | Expr::Path(_) | Expr::Needing(..) | Expr::Call(..)
        ) && let Some(simple) = self.simple_value(expr, focus)
        {
            return self.counted(simple);
        }
        let memory = self.meter.memory;
        let result = match expr {
            Expr::Literal(literal) => Ok(literal.0.clone()),
            Expr::Variable(number) => self.variable(*number),
            Expr::Global(number) => self.global(*number),
            Expr::ContextItem => focus.item().cloned().map(Sequence::One),
            Expr::Document => self.document(focus),
            Expr::Sequence(parts) => self.concatenate(parts, focus),
            Expr::Range(pair) => self.range(pair, focus),
            Expr::Lookup(_) => self.collect(expr, focus),
            Expr::Loop(Quantifier::For, variable, pair) => self.for_each(*variable, pair, focus),
            Expr::Let(values, body) => {
                self.bind_lazily(values, focus);
                self.evaluate(body, focus)
            }
            Expr::If(branches, otherwise) => {
                let chosen = self.branch(branches, focus)?;
                self.evaluate(chosen.unwrap_or(otherwise), focus)
            }
            Expr::Or(_) | Expr::And(_) | Expr::Not(_) | Expr::Exists(_) | Expr::Loop(..) => {
                self.test(expr, focus).map(Into::into)
            }
            Expr::Compare(kind, relation, pair) => self
                .compare(*kind, *relation, pair, focus)
                .map(Sequence::from_iter),
            Expr::Arithmetic(first, rest) => self.arithmetic(first, rest, focus),
            Expr::Combine(first, rest) => self.combine(first, rest, focus),
            Expr::InstanceOf(operand, ty) => self
                .evaluate(operand, focus)
                .map(|items| self.forest.has_type(&items, ty).into()),
            Expr::Treat(operand, ty) => self.treat(operand, ty, focus),
            Expr::Convert(operand, ty) => self
                .evaluate(operand, focus)
                .and_then(|value| self.converted(value, ty, || "a variable".to_owned())),
            Expr::Cast(operand, to) => self
                .atomize(operand, focus)
                .and_then(|values| self.cast(&values, *to)),
            Expr::Castable(operand, to) => self
                .atomize(operand, focus)
                .map(|values| self.cast(&values, *to).is_ok().into()),
            Expr::Step(step) => self.step(step, focus.node()?, Wanted::All),
            Expr::Path(_) | Expr::Filter(..) | Expr::Needing(..) => {
                self.select(expr, focus, Wanted::All)
            }
            Expr::Map(steps) => self.map(steps, focus),
            Expr::Call(function, arguments) => self.call(function, arguments, focus),
            Expr::Invoke(function, arguments) => self.invoke(*function, arguments, focus),
            Expr::Key(arguments) => self.key(arguments, focus),
            Expr::Kept(kept) => self.kept(kept, focus),
        };
        self.meter.memory = memory;
        if let Ok(result) = &result {
            self.meter.reserve(result.weight())?;
        }
        result
    }

    /// Offers the items of `expr` for as long as `visit` asks for more, and says whether it always
    /// did. Ranges and searches make their items only as they are offered.
    fn each(
        &mut self,
        expr: &'e Expr,
        focus: &Focus,
        visit: &mut dyn FnMut(&mut Self, &Item) -> Outcome<bool>,
    ) -> Outcome<bool> {
        match expr {
            Expr::Range(pair) => match self.ends_of(pair, focus)? {
                Some(ends) => self.each_in_range(ends, visit),
                None => Ok(true),
            },
            Expr::Lookup(lookup) => self.each_found(lookup, focus, visit),
            _ => {
                let items = self.evaluate(expr, focus)?;
                self.offer(items.iter(), visit)
            }
        }
    }

    fn offer<'i>(
        &mut self,
        items: impl Iterator<Item = &'i Item>,
        visit: &mut dyn FnMut(&mut Self, &Item) -> Outcome<bool>,
    ) -> Outcome<bool> {
        for item in items {
            if !visit(self, item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn collect(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Sequence> {
        let mut all = Sequence::Empty;
        self.each(expr, focus, &mut |evaluator, item| {
            let one = Sequence::One(item.clone());
            evaluator.meter.reserve(one.weight())?;
            all.append(one);
            Ok(true)
        })?;
        Ok(all)
    }

    fn atomize(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Sequence> {
        let items = self.evaluate(expr, focus)?;
        self.forest.atomize(items, &mut self.meter)
    }

    /// The value of an operand that may have one at most.
    fn single(&mut self, expr: &'e Expr, focus: &Focus) -> Outcome<Option<Atomic>> {
        match self.atomize(expr, focus)? {
            Sequence::One(Item::Atomic(only)) => Ok(Some(only)),
            values if values.len() <= 1 => Ok(values.atomics().next().cloned()),
            values => fail(
                "XPTY0004",
                format!("an operator that takes one value got {}", values.len()),
            ),
        }
    }

    /// XPath leaves the order of operands open, and published rules count on a guard that stands
    /// after what it guards. So there an error counts only if no other operand decides.
    fn any_is(&mut self, wanted: bool, operands: &'e [Expr], focus: &Focus) -> Outcome<bool> {
        let is_assertion = self.program.dialect == Dialect::Schema;
        let mut outcome = Ok(false);
        for operand in operands {
            match self.test(operand, focus) {
                Ok(value) if value == wanted => return Ok(true),
                Ok(_) => {}
                Err(error) if is_assertion || error.kind() == ErrorKind::Limit => {
                    return Err(error);
                }
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    fn concatenate(&mut self, parts: &'e [Expr], focus: &Focus) -> Outcome<Sequence> {
        let mut all = Sequence::Empty;
        for part in parts {
            let items = self.evaluate(part, focus)?;
            self.add(&mut all, items)?;
        }
        Ok(all)
    }

    /// Appends, and counts the memory of shared items, which is not counted until they are copied.
    #[inline]
    fn add(&mut self, all: &mut Sequence, items: Sequence) -> Outcome<()> {
        if let Sequence::Shared(_) = items {
            self.meter.reserve(size_of_val::<[Item]>(&items))?;
        }
        all.append(items);
        Ok(())
    }

    fn branch(&mut self, branches: &'e [[Expr; 2]], focus: &Focus) -> Outcome<Option<&'e Expr>> {
        for [condition, result] in branches {
            if self.test(condition, focus)? {
                return Ok(Some(result));
            }
        }
        Ok(None)
    }

    fn call(
        &mut self,
        function: &Function,
        arguments: &'e [Expr],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let first = self.arguments.len();
        let result = self
            .push_arguments(function, arguments, focus)
            .and_then(|()| {
                function.run(&mut Call {
                    function,
                    arguments: &mut self.arguments[first..],
                    focus,
                    forest: self.forest,
                    meter: &mut self.meter,
                    session: &mut self.session,
                    has_xslt: self.program.dialect != Dialect::Schema,
                })
            });
        self.arguments.truncate(first);
        result
    }

    fn push_arguments(
        &mut self,
        function: &Function,
        arguments: &'e [Expr],
        focus: &Focus,
    ) -> Outcome<()> {
        for (place, (argument, ty)) in arguments.iter().zip(&function.parameters).enumerate() {
            let mut value = self.evaluate(argument, focus)?;
            let is_version_1 = self.is_version_1();
            if !convert(&mut value, ty, is_version_1, self.forest, &mut self.meter)? {
                let what = format!("argument {} of `{}`", place + 1, function.name);
                return ty.refuse(&what, &value);
            }
            self.arguments.push(value);
        }
        Ok(())
    }

    /// Converts as for a parameter. `what` names the value in an error.
    fn converted(
        &mut self,
        mut value: Sequence,
        ty: &crate::node_test::SequenceType,
        what: impl FnOnce() -> String,
    ) -> Outcome<Sequence> {
        match convert(
            &mut value,
            ty,
            self.is_version_1(),
            self.forest,
            &mut self.meter,
        )? {
            true => Ok(value),
            false => ty.refuse(&what(), &value),
        }
    }
}
