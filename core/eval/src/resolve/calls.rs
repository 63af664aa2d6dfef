//! The class calls that have been met. They are told apart by how their arguments are spelt, and each makes at most one def.

use tdlab_base::arena::make_room;
use tdlab_base::source::Span;
use tdlab_records::{DefId, Value};

#[derive(Clone, Copy)]
pub(crate) struct SiteId(u32);

#[derive(Clone, Copy)]
pub(crate) struct Made {
    pub def: DefId,
    /// The index after the defs of the calls inside it.
    pub end: u32,
}

struct Site {
    call: Value,
    /// Where it was first written.
    span: Span,
    made: Option<Made>,
}

#[derive(Default)]
pub(crate) struct Calls {
    sites: Vec<Site>,
    /// By pending node, its site. An entry counts only if that site names the node in turn.
    by_node: Vec<u32>,
    /// The sites that have made their defs, in order.
    made: Vec<SiteId>,
}

/// How many sites there were, and how many had made their defs.
pub(crate) type CallsMark = (u32, u32);

impl Calls {
    #[inline(always)]
    pub fn site(&self, call: Value) -> Option<SiteId> {
        let &id = self.by_node.get(call.index())?;
        (self.sites.get(id as usize)?.call == call).then_some(SiteId(id))
    }

    #[inline(never)]
    pub fn add(&mut self, call: Value, span: Span) -> SiteId {
        if call.index() >= self.by_node.len() {
            self.by_node.resize(call.index() + 1024, u32::MAX);
        }
        let id = self.sites.len() as u32;
        self.by_node[call.index()] = id;
        self.sites.push(Site { call, span, made: None });
        SiteId(id)
    }

    /// The site of a call that came from resolving another, which has that one's place if it has none.
    #[inline(always)]
    pub fn inherit(&mut self, call: Value, from: Value) -> SiteId {
        self.site(call).unwrap_or_else(|| {
            self.add(call, self.site(from).map(|site| self.span(site)).unwrap_or_default())
        })
    }

    pub fn call(&self, site: SiteId) -> Value {
        self.sites[site.0 as usize].call
    }

    pub fn span(&self, site: SiteId) -> Span {
        self.sites[site.0 as usize].span
    }

    #[inline(always)]
    pub fn made(&self, site: SiteId) -> Option<Made> {
        self.sites[site.0 as usize].made
    }

    pub fn note_made(&mut self, site: SiteId, made: Made) {
        self.sites[site.0 as usize].made = Some(made);
        self.made.push(site);
    }

    pub fn make_room(&mut self) {
        make_room(&mut self.sites);
        make_room(&mut self.by_node);
    }

    pub fn mark(&self) -> CallsMark {
        (self.sites.len() as u32, self.made.len() as u32)
    }

    pub fn truncate(&mut self, (sites, made): CallsMark) {
        for site in self.made.drain(made as usize..) {
            self.sites[site.0 as usize].made = None;
        }
        self.sites.truncate(sites as usize);
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.sites[..]) + size_of_val(&self.made[..])
    }
}
