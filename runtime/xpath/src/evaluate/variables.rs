//! Variables, the loops that bind them, and calls of a program's own functions.

use super::Evaluator;
use crate::functions::Focus;
use crate::meter::{Outcome, fail};
use crate::sequence::{Item, Node, Sequence};
use crate::syntax::{Expr, GIVEN};

#[derive(Default)]
pub(super) struct Binding<'e> {
    state: State<'e>,
    /// No other binding of the evaluation has this number.
    serial: u64,
}

/// A variable is evaluated when it is first used. So one that is not used cannot fail.
pub(super) enum State<'e> {
    Ready(Sequence),
    /// With the context item, the position and the size.
    Waiting(&'e Expr, Option<Item>, usize, usize),
    BeingEvaluated,
}

impl Default for State<'_> {
    fn default() -> Self {
        Self::Ready(Sequence::Empty)
    }
}

impl<'e> Evaluator<'e> {
    #[inline]
    fn set(&mut self, variable: usize, state: State<'e>) {
        let place = self.frame + variable;
        if place >= self.variables.len() {
            self.variables.resize_with(place + 1, Binding::default);
        }
        self.bindings += 1;
        self.variables[place] = Binding {
            state,
            serial: self.bindings,
        };
    }

    #[inline]
    pub fn bind(&mut self, variable: usize, value: Sequence) {
        self.set(variable, State::Ready(value.shared()));
    }

    pub fn bind_lazily(&mut self, values: &'e [(usize, Expr)], focus: &Focus) {
        for (variable, value) in values {
            let item = focus.item.cloned();
            self.set(
                *variable,
                State::Waiting(value, item, focus.position, focus.size),
            );
        }
    }

    /// A number that changes whenever the variable does.
    pub(super) fn serial(&self, variable: usize) -> u64 {
        self.variables
            .get(self.frame + variable)
            .map_or(0, |own| own.serial)
    }

    pub(super) fn variable(&mut self, variable: usize) -> Outcome<Sequence> {
        let place = self.frame + variable;
        let (expr, item, position, size) = match self.variables.get(place).map(|own| &own.state) {
            Some(State::Ready(value)) => return Ok(value.clone()),
            Some(State::Waiting(expr, item, position, size)) => {
                (*expr, item.clone(), *position, *size)
            }
            _ => return Ok(Sequence::Empty),
        };
        self.meter.check_stack()?;
        let item = item.as_ref();
        let value = self
            .evaluate(
                expr,
                &Focus {
                    item,
                    position,
                    size,
                },
            )?
            .shared();
        self.variables[place].state = State::Ready(value.clone());
        Ok(value)
    }

    pub(super) fn global(&mut self, number: usize) -> Outcome<Sequence> {
        let values = &self.program.globals;
        if self.globals.is_empty() {
            self.globals
                .extend(values.iter().map(|own| State::Waiting(own, None, 1, 1)));
        }
        match &self.globals[number] {
            State::Ready(value) => return Ok(value.clone()),
            State::BeingEvaluated => return fail("XTDE0640", "a variable depends on itself"),
            State::Waiting(..) => {}
        }
        let waiting = std::mem::replace(&mut self.globals[number], State::BeingEvaluated);
        let value = self.on_node(Node::of_document(0), |evaluator, focus| {
            evaluator.evaluate(&values[number], focus)
        });
        self.globals[number] = waiting;
        let value = value?;
        self.meter.hold(value.weight())?;
        let value = value.shared();
        self.globals[number] = State::Ready(value.clone());
        Ok(value)
    }

    /// Does `work` with variables of its own, and with `node` as the context item and `current()`.
    pub fn on_node<T>(
        &mut self,
        node: Node,
        work: impl FnOnce(&mut Self, &Focus) -> Outcome<T>,
    ) -> Outcome<T> {
        self.in_new_frame(|evaluator| {
            evaluator.bind(GIVEN, node.into());
            work(evaluator, &Focus::on(Some(&node.into())))
        })
    }

    fn in_new_frame<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.meter.check_stack()?;
        let outer = std::mem::replace(&mut self.frame, self.variables.len());
        let result = work(self);
        self.variables.truncate(self.frame);
        self.frame = outer;
        result
    }

    pub(super) fn invoke(
        &mut self,
        function: usize,
        arguments: &'e [Expr],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let function = &self.program.functions[function];
        let (name, mut values) = (&function.name.1, Vec::with_capacity(arguments.len()));
        for ((argument, ty), place) in arguments.iter().zip(&function.parameters).zip(1..) {
            let value = self.evaluate(argument, focus)?;
            values.push(self.converted(value, ty, || format!("argument {place} of `{name}`"))?);
        }
        let result = self.in_new_frame(|evaluator| {
            (1..)
                .zip(values)
                .for_each(|(variable, value)| evaluator.bind(variable, value));
            evaluator.evaluate(&function.body, &Focus::on(None))
        })?;
        self.converted(result, &function.result, || {
            format!("the result of `{name}`")
        })
    }

    pub(super) fn for_any_is(
        &mut self,
        wanted: bool,
        variable: usize,
        [items, body]: &'e [Expr; 2],
        focus: &Focus,
    ) -> Outcome<bool> {
        let none_is = self.each(items, focus, &mut |evaluator, item| {
            evaluator.bind(variable, Sequence::One(item.clone()));
            Ok(evaluator.test(body, focus)? != wanted)
        })?;
        Ok(!none_is)
    }

    pub(super) fn for_each(
        &mut self,
        variable: usize,
        [items, body]: &'e [Expr; 2],
        focus: &Focus,
    ) -> Outcome<Sequence> {
        let mut all = Sequence::Empty;
        self.each(items, focus, &mut |evaluator, item| {
            evaluator.bind(variable, Sequence::One(item.clone()));
            let result = evaluator.evaluate(body, focus)?;
            evaluator.add(&mut all, result).map(|()| true)
        })?;
        Ok(all)
    }
}
