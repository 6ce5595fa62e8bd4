//! Opening and closing elements, with `xsi:type` and `xsi:nil`.

use foldhash::HashSet;

use super::children::Assessment;
use super::siblings::Tally;
use super::{Engine, Expanded, Frame, Holds, Site, Xsi};
use crate::identity::Start;
use crate::tables::{ANY_TYPE, Content, Element, Methods, Tables, Type};
use crate::{Cause, Error};

/// The characters of an undeclared name that go into a path, so that paths stay small.
const SHOWN_NAME: usize = 64;

#[inline]
fn holds(ty: &Type) -> Holds {
    match ty.content {
        Content::Elements => Holds::Elements,
        Content::Mixed => Holds::Mixed,
        Content::Value(simple) => Holds::Value(simple),
        Content::Empty => Holds::Nothing,
    }
}

impl<'a> Engine<'a> {
    /// Opens an element. False if a lenient read leaves it out, along with all in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start(&mut self, name: Expanded, xsi: Option<&Xsi>, site: &Site) -> bool {
        let assessment = self.admit(name, xsi.is_some_and(|xsi| xsi.r#type.is_some()), site);
        let Assessment::Declared(id) = assessment else {
            return self.start_undeclared(name, assessment, xsi, site);
        };
        self.start_declared(id, || name, xsi, site);
        true
    }

    /// Opens an element that its parent has admitted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_declared<'n>(
        &mut self,
        id: u32,
        name: impl Fn() -> Expanded<'n>,
        xsi: Option<&Xsi>,
        site: &Site,
    ) {
        let element = self.tables.element(id);
        let ty = self.push(Some((id, element)), element.r#type);
        let has_alternatives = cfg!(feature = "xsd11") && !element.alternatives.is_empty();
        let may_change = xsi.is_some() | element.r#abstract | ty.r#abstract | has_alternatives;
        if may_change {
            self.adjust(Some(element), xsi.copied().unwrap_or_default(), site);
        }
        #[cfg(feature = "xsd11")]
        if (may_change & self.tables.is_1_1()) | ty.assertions.is_some() | self.watch.is_active() {
            self.watch_start(name(), site);
        }
        if self.observer.wants_start(self.frames.len(), Some(id)) {
            self.observe_start(name(), Some(id), site);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, element: Option<(u32, &'a Element)>, type_id: u32) -> &'a Type {
        let ty = self.tables.r#type(type_id);
        self.attributes.clear();
        self.pieces.clear();
        let children = self.siblings.open(
            self.parent_tally(self.frames.len()),
            ty.model.leaves().len(),
        );
        self.frames.push(Frame {
            children,
            element: element.map(|(id, _)| id),
            type_id,
            r#type: ty,
            constraint: element.and_then(|(_, element)| element.constraint.as_deref()),
            holds: holds(ty),
            state: self.counters.open(&ty.model.automaton),
            recovering: false,
            text_refused: false,
        });
        ty
    }

    /// The counts of the parent of the element at `place` among the open ones.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parent_tally(&self, place: usize) -> Tally {
        self.frames[..place]
            .last()
            .map_or(Tally::default(), |parent| parent.children)
    }

    #[inline(never)]
    fn start_undeclared(
        &mut self,
        name: Expanded,
        assessment: Assessment,
        xsi: Option<&Xsi>,
        site: &Site,
    ) -> bool {
        if assessment == Assessment::Omitted {
            return false;
        }
        #[cfg(feature = "xsd11")]
        if let Assessment::DeclaredTwice(id, local) = assessment {
            self.start_declared_twice((id, local), name, xsi, site);
            return true;
        }
        self.undeclared_names.push('\0');
        self.undeclared_names
            .extend(name.local.chars().take(SHOWN_NAME));
        let Assessment::Typed(ty) = assessment else {
            self.push(None, ANY_TYPE);
            self.set_holds(Holds::Anything);
            #[cfg(feature = "xsd11")]
            if self.watch.is_active() {
                self.watch_start(name, site);
            }
            return true;
        };
        self.push(None, ty);
        self.adjust(None, xsi.copied().unwrap_or_default(), site);
        #[cfg(feature = "xsd11")]
        if self.tables.is_1_1() {
            self.watch_start(name, site);
        }
        if self.observer.wants_start(self.frames.len(), None) {
            self.observe_start(name, None, site);
        }
        true
    }

    fn set_holds(&mut self, holds: Holds) {
        if let Some(frame) = self.frames.last_mut() {
            frame.holds = holds;
        }
    }

    #[inline(never)]
    fn observe_start(&mut self, name: Expanded, element: Option<u32>, site: &Site) {
        let tag = Start {
            depth: self.frames.len(),
            element,
            namespace: name.namespace,
            local: name.local,
            nillable: element.is_some_and(|id| self.tables.element(id).nillable),
        };
        let position = || site.position().map(|at| (at.line, at.column));
        self.observer.start(tag, position);
    }

    /// Applies alternatives and `xsi:` attributes to the element just opened, and refuses what is abstract.
    #[inline(never)]
    fn adjust(&mut self, element: Option<&Element>, xsi: Xsi, site: &Site) {
        if let Some(element) = element.filter(|element| element.r#abstract) {
            self.report(site, |engine| {
                let message = format!("the element {} is abstract", engine.quoted(element.name));
                Error::invalid("cvc-elt.2", message)
                    .with_expected("a member of its substitution group")
            });
        }
        let innermost = self.frames.len() - 1;
        let mut ty = self.frames[innermost].type_id;
        #[cfg(feature = "xsd11")]
        if let Some(element) = element.filter(|element| !element.alternatives.is_empty()) {
            let Some(selected) = self.select_type(element, site) else {
                return self.set_holds(Holds::Anything);
            };
            ty = self.retype(selected);
        }
        if let Some(name) = xsi.r#type {
            let Some(named) = self.named_type(name, ty, element, site) else {
                // Its content was written for another type, and would only give more errors.
                return self.set_holds(Holds::Anything);
            };
            ty = self.retype(named);
        }
        if self.tables.r#type(ty).r#abstract {
            self.report(site, |engine| {
                let message = format!("the {} is abstract", engine.describe_type(ty));
                Error::invalid("cvc-type.2", message)
                    .with_expected("an `xsi:type` that derives from it")
            });
            return self.set_holds(Holds::Anything);
        }
        if let (Some(element), Some(nil)) = (element, xsi.nil) {
            self.apply_nil(element, nil, site);
        }
    }

    /// Gives the element just opened another type, and returns that.
    fn retype(&mut self, ty: u32) -> u32 {
        let innermost = self.frames.len() - 1;
        let leaves = self.tables.particle_count(ty) as usize;
        let children = self.siblings.open(self.parent_tally(innermost), leaves);
        let frame = &mut self.frames[innermost];
        frame.children = children;
        self.counters
            .close(&frame.r#type.model.automaton, frame.state);
        (frame.type_id, frame.r#type) = (ty, self.tables.r#type(ty));
        frame.state = self.counters.open(&frame.r#type.model.automaton);
        frame.holds = holds(frame.r#type);
        ty
    }

    /// The type that `xsi:type` names, if it may stand for the `declared` one.
    fn named_type(
        &mut self,
        (namespace, local): (&str, &str),
        declared: u32,
        element: Option<&Element>,
        site: &Site,
    ) -> Option<u32> {
        let tables = self.tables;
        let blocked = element.map_or(Methods::default(), |element| element.block);
        let blocked = blocked.with(tables.r#type(declared).block);
        let named = tables
            .named_type(namespace, local)
            .or_else(|| self.meant_type(namespace, local, site));
        let (rule, fault) = match named {
            Some(ty) if derives(tables, ty, declared, blocked) => return Some(ty),
            Some(ty) if derives(tables, ty, declared, Methods::default()) => {
                ("cvc-elt.4.3", "a type whose way of deriving is blocked")
            }
            Some(_) => (
                "cvc-elt.4.3",
                "a type that does not derive from the element's",
            ),
            None => ("cvc-elt.4.2", "no type of the schema"),
        };
        self.report(site, |engine| {
            let value = match namespace {
                "" => local.into(),
                _ => format!("{{{namespace}}}{local}"),
            };
            let expected = format!(
                "one that may stand for the {}",
                engine.describe_type(declared)
            );
            Error::invalid(rule, format!("`xsi:type` names {fault}"))
                .with_value(value)
                .with_expected(expected)
        });
        None
    }

    fn apply_nil(&mut self, element: &Element, nil: bool, site: &Site) {
        let is_fixed = element.constraint.as_ref().is_some_and(|value| value.fixed);
        let fault = match (element.nillable, nil && is_fixed) {
            (false, _) => Some(("cvc-elt.3.1", "is not nillable")),
            (true, true) => Some(("cvc-elt.3.2.2", "has a fixed value, so it cannot be nil")),
            (true, false) => None,
        };
        if let Some((rule, fault)) = fault {
            self.report(site, |engine| {
                let message = format!("the element {} {fault}", engine.quoted(element.name));
                Error::invalid(rule, message).with_expected("no `xsi:nil`")
            });
        }
        if nil {
            self.set_holds(Holds::Nil);
        }
    }

    /// Closes an element whose content has been checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close(&mut self, site: &Site) {
        #[cfg(feature = "xsd11")]
        if self.watch.is_at(self.frames.len()) {
            self.watch_end(site);
        }
        if self.observer.wants_end(self.frames.len()) {
            self.observe_end(site);
        }
        let Some(frame) = self.frames.pop() else {
            return;
        };
        self.counters
            .close(&frame.r#type.model.automaton, frame.state);
        if frame.element.is_none() {
            let start = self.undeclared_names.rfind('\0');
            self.undeclared_names.truncate(start.unwrap_or(0));
        }
    }

    #[inline(never)]
    fn observe_end(&mut self, site: &Site) {
        // Being nil does not make a complex element fit to be a field.
        let is_simple = |frame: &Frame| matches!(frame.r#type.content, Content::Value(_));
        if self.holds() == Holds::Nil && self.frames.last().is_some_and(is_simple) {
            self.observer.no_value();
        }
        if let Err(error) = self.observer.end() {
            let (first, later) = error.split();
            for error in [first].into_iter().chain(later) {
                self.report_as(Cause::Identity, &site.at_token(), |_| error);
            }
        }
    }
}

/// Whether `ty` derives from `ancestor` in no `blocked` way (cos-ct-derived-ok, cos-st-derived-ok).
pub fn derives(tables: &Tables, mut ty: u32, ancestor: u32, blocked: Methods) -> bool {
    let mut members = HashSet::default();
    // In XSD 1.1, a member cannot stand for a union that has facets of its own.
    let members_of = |ty| match tables.simple.rule(ty) {
        rule if tables.is_1_1()
            && (rule.pattern_step.is_some()
                || rule.enumeration.is_some()
                || rule.assertions.is_some()) =>
        {
            &[]
        }
        rule => tables.simple.member_ids(rule),
    };
    let mut unions = members_of(ancestor).to_vec();
    while let Some(member) = unions.pop() {
        if !blocked.meets(Methods::new(false, true)) && members.insert(member) {
            unions.extend(members_of(member));
        }
    }
    while ty != ancestor && !members.contains(&ty) {
        if ty == ANY_TYPE || blocked.meets(tables.r#type(ty).method) {
            return false;
        }
        ty = tables.base(ty);
    }
    true
}
