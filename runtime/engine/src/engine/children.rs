//! Finding the declaration of an element: in its parent's content model, or as the root.

use super::{Engine, Expanded, Holds, Root, Site};
use crate::Cause;
use crate::limits::exceeded;
use crate::tables::{Automaton, Counting, Process, START, Tables, Term};

/// How an element is to be validated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Assessment {
    Declared(u32),
    /// A wildcard has led to this declaration, and the parent gives its name this type.
    #[cfg(feature = "xsd11")]
    DeclaredTwice(u32, u32),
    /// It has no declaration, and this type unless it names another.
    Typed(u32),
    Unchecked,
    /// A lenient read leaves it out.
    Omitted,
}

const LAX: Assessment = Assessment::Typed(crate::tables::ANY_TYPE);

/// One way in which a name can match leaves of a model.
#[derive(Clone, Copy)]
enum Route {
    Name,
    /// The global element, and a head that it may stand for.
    Substitute(u32, u32),
    /// By name or as a substitute, whichever leaf comes first.
    Either,
    Wildcard,
}

/// An element that is looking for its leaf.
pub(super) struct Search<'s> {
    pub tables: &'s Tables,
    pub model: &'s Automaton,
    pub name: Expanded<'s>,
    pub global: Option<u32>,
    /// Whether strict wildcards are out of the question.
    pub shuns_strict: bool,
}

impl<'s> Search<'s> {
    fn routes(&self) -> impl Iterator<Item = Route> + use<'s> {
        let tables = self.tables;
        let either = (!self.model.overlapping.is_empty()).then_some(Route::Either);
        let heads = self
            .global
            .filter(|_| either.is_none())
            .into_iter()
            .flat_map(move |own| {
                tables
                    .element(own)
                    .heads(&tables.elements)
                    .filter(move |&head| {
                        tables.element(head).substitutes.binary_search(&own).is_ok()
                    })
                    .map(move |head| Route::Substitute(own, head))
            });
        [Route::Name]
            .into_iter()
            .chain(either)
            .chain(heads)
            .chain([Route::Wildcard])
    }

    fn candidates(&self, route: Route) -> &'s [u32] {
        let (namespace, local) = match route {
            Route::Name => (self.name.number, self.name.local),
            Route::Substitute(_, head) => {
                let (namespace, local) =
                    &self.tables.names[self.tables.element(head).name as usize];
                (*namespace, &**local)
            }
            Route::Either => return &self.model.overlapping,
            Route::Wildcard => return &self.model.wildcards,
        };
        self.model
            .named
            .get(namespace, local)
            .map_or(&[], |named| named.leaves())
    }

    fn fits(&self, route: Route, leaf: u32) -> bool {
        match (route, self.model.leaves[leaf as usize].term) {
            (Route::Substitute(_, head), term) => term == Term::Element(head),
            (Route::Either, Term::Element(id)) => self.declaration_at(id).is_some(),
            (_, Term::Wildcard(id)) => self.is_admitted(id),
            _ => true,
        }
    }

    pub fn is_admitted(&self, wildcard: u32) -> bool {
        let wildcard = &self.tables.wildcards[wildcard as usize];
        wildcard.admits(
            self.tables,
            (self.name.number, self.name.local),
            self.global.is_some(),
        ) && !(self.shuns_strict && wildcard.process == Process::Strict)
            && !(wildcard.excluded.siblings && self.sibling().is_some())
    }

    /// The declaration that the model has for the name, wherever that stands.
    pub fn sibling(&self) -> Option<u32> {
        let (_, leaf) = self.misplaced(START)?;
        self.declaration_at(self.model.leaves[leaf as usize].element()?)
    }

    /// `None` where a strict wildcard finds no declaration.
    fn under_wildcard(&self, wildcard: u32) -> Option<Assessment> {
        let declared = self.global.map(Assessment::Declared);
        match self.tables.wildcards[wildcard as usize].process {
            Process::Skip => Some(Assessment::Unchecked),
            Process::Lax => declared.or(Some(LAX)),
            Process::Strict => declared,
        }
    }

    /// The declaration that applies where a leaf has the element `id`, if the leaf matches.
    fn declaration_at(&self, id: u32) -> Option<u32> {
        let element = self.tables.element(id);
        let (namespace, local) = &self.tables.names[element.name as usize];
        match (*namespace, &**local) == (self.name.number, self.name.local) {
            true => Some(id),
            false => (self.global).filter(|own| element.substitutes.binary_search(own).is_ok()),
        }
    }

    /// `None` where a strict wildcard finds no declaration.
    fn assessment(&self, route: Route, leaf: u32) -> Option<Assessment> {
        match (route, self.model.leaves[leaf as usize].term) {
            (Route::Substitute(own, _), _) => Some(Assessment::Declared(own)),
            (Route::Either, Term::Element(id)) => self.declaration_at(id).map(Assessment::Declared),
            (_, Term::Element(id)) => Some(Assessment::Declared(id)),
            (_, Term::Wildcard(id)) => self.under_wildcard(id),
            _ => None,
        }
    }

    /// A leaf that declares the element, though it may not come next: the first after node
    /// `after` if there is one, or else the last.
    fn misplaced(&self, after: u32) -> Option<(Route, u32)> {
        let mut routes = self
            .routes()
            .filter(|route| !matches!(route, Route::Wildcard));
        routes.find_map(|route| {
            let leaves = self.candidates(route).iter().copied();
            let mut leaves = leaves.filter(|&leaf| self.fits(route, leaf));
            let is_later = |&leaf: &u32| self.model.leaves[leaf as usize].node > after;
            Some((route, leaves.clone().find(is_later).or(leaves.next_back())?))
        })
    }
}

impl Engine<'_> {
    /// Advances the parent past an element. `typed` says that it has an `xsi:type`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn admit(&mut self, name: Expanded, typed: bool, site: &Site) -> Assessment {
        if let Some(parent) = self.frames.last_mut()
            && matches!(parent.holds, Holds::Elements | Holds::Mixed)
            && let model = &*parent.r#type.model.automaton
            && let Some(named) = model.named.get(name.number, name.local)
            && let Some(leaf) = self
                .counters
                .step(model, &mut parent.state, named.leaves(), |_| true)
            && let Some(element) = model.leaves[leaf as usize].element()
        {
            parent.recovering = false;
            self.siblings.add(parent.children, leaf);
            self.particle = leaf;
            self.check_budget(site);
            return Assessment::Declared(element);
        }
        self.admit_indirectly(name, typed, site)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_budget(&mut self, site: &Site) {
        if self.counters.over_budget {
            self.counters.over_budget = false;
            let what = "there are too many ways to count this element's children";
            self.report(site, |engine| {
                exceeded("ambiguity", engine.limits.ambiguity, what)
            });
        }
    }

    #[inline(never)]
    fn admit_indirectly(&mut self, name: Expanded, typed: bool, site: &Site) -> Assessment {
        let depth = self.frames.len();
        let Some(parent) = self.frames.last_mut() else {
            return self.admit_root(name, typed, site);
        };
        self.siblings
            .add_by_name(parent.children, depth, name.local);
        match parent.holds {
            Holds::Anything => return Assessment::Unchecked,
            Holds::Elements | Holds::Mixed => {}
            _ => return self.refuse_undeclared(name, site),
        }
        let model = &*parent.r#type.model.automaton;
        let global = self.tables.find_element(name.number, name.local);
        let search = Search {
            tables: self.tables,
            model,
            name,
            global,
            shuns_strict: self.lenient && global.is_none() && !typed && !model.needs_wildcard(),
        };
        let found = search.routes().skip(1).find_map(|route| {
            let (leaves, fits) = (search.candidates(route), |leaf| search.fits(route, leaf));
            Some((
                route,
                self.counters
                    .step_unhurried(model, &mut parent.state, leaves, &fits)?,
            ))
        });
        #[cfg(feature = "xsd11")]
        if found.is_none()
            && let Some(wildcard) = self.admit_to_open_content(&search)
        {
            return self.assess_by_wildcard(&search, wildcard, typed, site);
        }
        let Some((route, leaf)) = found else {
            return self.recover(&search, site);
        };
        self.particle = leaf;
        self.check_budget(site);
        if let Some(wildcard) = model.leaves[leaf as usize].wildcard() {
            return self.assess_by_wildcard(&search, wildcard, typed, site);
        }
        self.set_recovering(false);
        search
            .assessment(route, leaf)
            .unwrap_or(Assessment::Unchecked)
    }

    fn set_recovering(&mut self, recovering: bool) {
        if let Some(parent) = self.frames.last_mut() {
            parent.recovering = recovering;
        }
    }

    fn assess_by_wildcard(
        &mut self,
        search: &Search,
        wildcard: u32,
        typed: bool,
        site: &Site,
    ) -> Assessment {
        self.set_recovering(false);
        let assessment = search.under_wildcard(wildcard).or(typed.then_some(LAX));
        #[cfg(feature = "xsd11")]
        let assessment = match self.tables.is_1_1() {
            true => self.with_local_type(search, assessment),
            false => assessment,
        };
        assessment.unwrap_or_else(|| {
            if self.lenient {
                self.skip(site, |engine| engine.undeclared_element(search.name, None));
                return LAX;
            }
            self.report(site, |engine| engine.undeclared_element(search.name, None));
            Assessment::Unchecked
        })
    }

    /// Reports an element that may not come next, and guesses what went wrong so that one slip
    /// makes one error.
    #[cold]
    fn recover(&mut self, search: &Search, site: &Site) -> Assessment {
        let innermost = self.frames.len() - 1;
        let (at, recovering) = (
            self.frames[innermost].state.node,
            self.frames[innermost].recovering,
        );
        let Some((route, leaf)) = search.misplaced(at) else {
            return self.refuse_undeclared(search.name, site);
        };
        // A later leaf means that something is missing; an earlier one, that this is out of place.
        let is_later =
            search.model.leaves[leaf as usize].node > at && search.model.counting != Counting::All;
        if !(is_later && recovering) {
            self.report_as(Cause::Children, site, |engine| {
                engine.unexpected_child(search.name)
            });
        }
        let parent = &mut self.frames[innermost];
        parent.recovering = !is_later;
        if is_later {
            self.counters.jump(search.model, &mut parent.state, leaf);
        }
        self.particle = leaf;
        search
            .assessment(route, leaf)
            .unwrap_or(Assessment::Unchecked)
    }

    /// Deals with an element that its parent does not declare at all.
    #[cold]
    fn refuse_undeclared(&mut self, name: Expanded, site: &Site) -> Assessment {
        if self.lenient {
            self.skip(site, |engine| engine.unexpected_child(name));
            return Assessment::Omitted;
        }
        self.report_as(Cause::Children, site, |engine| {
            engine.unexpected_child(name)
        });
        self.set_recovering(true);
        Assessment::Unchecked
    }

    #[cold]
    fn admit_root(&mut self, name: Expanded, typed: bool, site: &Site) -> Assessment {
        let tables = self.tables;
        let only = match self.root {
            Root::Type(ty) => return Assessment::Typed(ty),
            Root::Unchecked => return Assessment::Unchecked,
            Root::Element(id)
                if tables.name(tables.element(id).name) == (name.namespace, name.local) =>
            {
                return Assessment::Declared(id);
            }
            Root::Element(id) => Some(id),
            Root::Document => match tables.find_element(name.number, name.local) {
                Some(id) => return Assessment::Declared(id),
                None if typed => return LAX,
                None => None,
            },
        };
        self.report(site, |engine| engine.undeclared_element(name, only));
        Assessment::Unchecked
    }
}
