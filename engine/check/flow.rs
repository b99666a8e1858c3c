//! Works out which values are entities, and which are plain values that a call or a `let` copies.
//!
//! It takes the outlines of the whole game, and makes a graph with a node for each variable, name of a field,
//! call and `this`. Kinds of value spread along its edges until nothing changes. A node only ever gains
//! kinds, and there are few, so the work is linear. Order and branches are ignored: a node has every kind that
//! it may have at any time, and what cannot be followed is `UNKNOWN`.

use std::collections::{HashMap, HashSet};

use crate::script::{Argument, Game, Hook, Mention, Outline, Root, Source, Usage, only_changes};
use crate::world::{Property, Value};

const PLAIN: u32 = 1;
const TEXT: u32 = 2;
const MAP: u32 = 4;
const ENTITY: u32 = 8;
const UNKNOWN: u32 = 16;
const ANYTHING: Kinds = Kinds(UNKNOWN * 0x0101_0101);

/// What a value may be, in the lowest byte, then what its items may be, and so on.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Kinds(u32);

impl Kinds {
    fn own(self) -> u32 {
        self.0 & 0xff
    }

    pub fn is_plain(self) -> bool {
        self.own() != 0 && self.own() & (ENTITY | UNKNOWN) == 0
    }

    pub fn is_text(self) -> bool {
        self.own() == TEXT
    }

    /// Whether some text is known to come here.
    pub fn has_text(self) -> bool {
        self.own() & TEXT != 0
    }

    /// Whether some entity is known to come here.
    pub fn has_entity(self) -> bool {
        self.own() & ENTITY != 0
    }

    fn at_depth(self, depth: i8) -> Self {
        let bits = 8 * u32::from(depth.unsigned_abs());
        if depth >= 0 {
            return Self(self.0.unbounded_shl(bits));
        }
        // Only an array or a map that is known to nest so deep has anything past the last byte.
        let deepest = if self.0 >> 24 == 0 { 0 } else { ANYTHING.0 & !u32::MAX.unbounded_shr(bits) };
        Self(self.0.unbounded_shr(bits) | deepest)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// With its script. A field belongs to none, and has 0.
    Value(usize, Root),
    /// For a script and a body: `PLAIN` if a caller uses its result, and `UNKNOWN` if one may.
    Wanted(usize, usize),
}

impl Key {
    fn of(script: usize, root: &Root) -> Self {
        Self::Value(if matches!(root, Root::Field(_)) { 0 } else { script }, root.clone())
    }
}

/// The kinds of a root that is not a node.
fn fixed_kinds(root: &Root) -> Option<Kinds> {
    Some(match root {
        Root::Plain | Root::Function(_) => Kinds(PLAIN),
        Root::Text => Kinds(TEXT),
        Root::Map => Kinds(MAP),
        Root::Entity => Kinds(ENTITY),
        Root::Unknown => ANYTHING,
        _ => return None,
    })
}

#[derive(Default)]
pub struct Flow {
    nodes: HashMap<Key, usize>,
    kinds: Vec<Kinds>,
    /// The nodes that each feeds, and at what depth.
    edges: Vec<Vec<(usize, i8)>>,
    /// The nodes whose kinds have yet to spread.
    pending: Vec<usize>,
}

impl Flow {
    /// `quoted` has the names that stand in quotes, since such a function may be sent anything.
    pub fn new(game: &Game, outlines: &[Outline], quoted: &HashSet<&str>) -> Self {
        let mut builder = Builder {
            game,
            outlines,
            flow: Self::default(),
            script: 0,
            receivers: Vec::new(),
            called: HashSet::new(),
            makes_pointers: false,
        };
        builder.seed_fields();
        for script in 0..outlines.len() {
            builder.script = script;
            builder.read_script();
        }
        for script in 0..outlines.len() {
            builder.script = script;
            builder.seed_functions(quoted);
        }
        builder.finish()
    }

    pub fn kinds(&self, script: usize, source: &Source) -> Kinds {
        let of_root = |root| fixed_kinds(root).unwrap_or_else(|| self.get(&Key::of(script, root)));
        Kinds(source.0.iter().fold(0, |all, (root, depth)| all | of_root(root).at_depth(*depth).0))
    }

    /// Whether a body's `this` may be something other than an entity.
    pub fn may_bind_this(&self, script: usize, body: usize) -> bool {
        self.get(&Key::Value(script, Root::This(body))).own() & !ENTITY != 0
    }

    pub fn result_is_used(&self, script: usize, body: usize) -> bool {
        self.get(&Key::Wanted(script, body)).own() & PLAIN != 0
    }

    pub fn result_may_be_used(&self, script: usize, body: usize) -> bool {
        self.get(&Key::Wanted(script, body)).own() != 0
    }

    pub fn returns_nothing(&self, script: usize, body: usize) -> bool {
        self.get(&Key::Value(script, Root::Returned(body))).own() == 0
    }

    fn get(&self, key: &Key) -> Kinds {
        self.nodes.get(key).map_or(Kinds::default(), |&node| self.kinds[node])
    }

    fn node(&mut self, key: Key) -> usize {
        *self.nodes.entry(key).or_insert_with(|| {
            self.kinds.push(Kinds::default());
            self.edges.push(Vec::new());
            self.kinds.len() - 1
        })
    }

    fn raise(&mut self, node: usize, kinds: Kinds) {
        if kinds.0 & !self.kinds[node].0 != 0 {
            self.kinds[node].0 |= kinds.0;
            self.pending.push(node);
        }
    }

    fn seed(&mut self, key: Key, kinds: Kinds) {
        let node = self.node(key);
        self.raise(node, kinds);
    }

    fn link(&mut self, from: Key, to: Key, depth: i8) {
        let from = self.node(from);
        let to = self.node(to);
        self.edges[from].push((to, depth));
    }

    fn spread(&mut self) {
        // A node that is listed twice need not go over its edges twice.
        let mut spread = vec![Kinds::default(); self.kinds.len()];
        while let Some(node) = self.pending.pop() {
            let kinds = self.kinds[node];
            if std::mem::replace(&mut spread[node], kinds) != kinds {
                for edge in 0..self.edges[node].len() {
                    let (to, depth) = self.edges[node][edge];
                    self.raise(to, kinds.at_depth(depth));
                }
            }
        }
    }
}

/// A value that a call makes the `this` of a body in the same script.
struct Receiver {
    script: usize,
    value: Source,
    body: usize,
    /// It does so only if this is a map.
    if_map: Option<Source>,
}

struct Builder<'a> {
    game: &'a Game,
    outlines: &'a [Outline],
    flow: Flow,
    /// The one being read, which sources belong to.
    script: usize,
    receivers: Vec<Receiver>,
    /// Each script and body that some call is known to reach.
    called: HashSet<(usize, usize)>,
    /// Whether some script gives `Fn` a name that it makes up.
    makes_pointers: bool,
}

/// Where a call stands.
#[derive(Clone, Copy)]
struct Caller {
    body: usize,
    usage: Usage,
}

/// The bodies that a source is a pointer to, if it is nothing else.
fn pointers(source: &Source) -> Option<Vec<usize>> {
    let body = |root: &(Root, i8)| if let (Root::Function(body), 0) = root { Some(*body) } else { None };
    source.0.iter().map(body).collect::<Option<Vec<_>>>().filter(|bodies| !bodies.is_empty())
}

impl Builder<'_> {
    fn seed_fields(&mut self) {
        for property in Property::ALL {
            self.flow.seed(Key::Value(0, Root::Field(property.name().into())), Kinds(PLAIN));
        }
        let manifest = &self.game.manifest;
        let of_entities = manifest.blueprints().flat_map(|blueprint| &blueprint.keys.fields);
        for (field, value) in manifest.game.iter().chain(of_entities) {
            self.flow.seed(Key::Value(0, Root::Field(field.name.clone())), kinds_of(value));
        }
    }

    fn seed_functions(&mut self, quoted: &HashSet<&str>) {
        let script = self.script;
        for (index, body) in self.outlines[script].bodies.iter().enumerate() {
            let this = Key::Value(script, Root::This(index));
            if let Some(parent) = body.parent {
                self.flow.link(Key::Value(script, Root::This(parent)), this, 0);
                continue;
            }
            self.flow.seed(this, Kinds(ENTITY));
            let is_quoted = quoted.contains(body.function.as_str());
            if let Some(hook) =
                Hook::ALL.iter().find(|hook| hook.is_reserved() && hook.name() == body.function)
            {
                for (&parameter, &name) in body.parameters.iter().zip(hook.parameters()) {
                    let kinds = if name == "other" { Kinds(ENTITY) } else { ANYTHING };
                    self.flow.seed(Key::Value(script, Root::Variable(parameter)), kinds);
                }
            } else if is_quoted && self.makes_pointers {
                self.escape(index);
            } else if is_quoted || !self.called.contains(&(script, index)) {
                self.call_unseen(index);
            }
        }
    }

    /// The body may be given anything, and its result may be used.
    fn call_unseen(&mut self, body: usize) {
        for &parameter in &self.outlines[self.script].bodies[body].parameters {
            self.flow.seed(Key::Value(self.script, Root::Variable(parameter)), ANYTHING);
        }
        self.flow.seed(Key::Wanted(self.script, body), ANYTHING);
    }

    /// A pointer to the body goes where it cannot be followed, and may be called on any value.
    fn escape(&mut self, body: usize) {
        self.call_unseen(body);
        self.flow.seed(Key::Value(self.script, Root::This(body)), ANYTHING);
    }

    fn escape_all(&mut self, sources: &[Source]) {
        for (root, _) in sources.iter().flat_map(|source| &source.0) {
            if let Root::Function(body) = root {
                self.escape(*body);
            }
        }
    }

    fn feed(&mut self, value: &Source, to: &Key, deeper: i8) {
        self.escape_all(std::slice::from_ref(value));
        for (root, depth) in &value.0 {
            let depth = depth.saturating_add(deeper);
            match fixed_kinds(root) {
                Some(kinds) => self.flow.seed(to.clone(), kinds.at_depth(depth)),
                None => self.flow.link(Key::of(self.script, root), to.clone(), depth),
            }
        }
    }

    fn assign(&mut self, place: &Source, value: &Source) {
        self.escape_all(std::slice::from_ref(value));
        for (root, depth) in &place.0 {
            if matches!(root, Root::Variable(_) | Root::Field(_) | Root::Returned(_)) {
                self.feed(value, &Key::of(self.script, root), depth.saturating_neg());
            }
        }
    }

    fn read_script(&mut self) {
        let outline = &self.outlines[self.script];
        for (place, value) in &outline.assignments {
            self.assign(place, value);
        }
        for (index, (body, mention, _)) in outline.mentions.iter().enumerate() {
            let Mention::Call { module, name, is_method, arguments, sources, usage } = mention else {
                continue;
            };
            let caller = Caller { body: *body, usage: *usage };
            let result = Key::Value(self.script, Root::Call(index));
            let imported = |alias: &String| self.game.scripts[self.script].imported(alias);
            let Some(script) = module.as_ref().map_or(Some(self.script), imported) else { continue };
            let given = &sources[usize::from(*is_method)..];
            let callees = &self.outlines[script];
            let mut forms = callees.functions_named(name).iter().copied();
            if let Some(callee) = forms.find(|&form| callees.bodies[form].parameters.len() == given.len()) {
                self.call(caller, script, callee, given);
                self.flow.link(Key::Value(script, Root::Returned(callee)), result, 0);
                if *is_method {
                    self.escape_all(&sources[..1]);
                    self.bind(&sources[0], callee, None);
                } else {
                    self.pass_this(caller, script, callee);
                }
            } else {
                self.makes_pointers |= name == "Fn" && !matches!(arguments[..], [(Argument::Text(_), _)]);
                let value = self.call_builtin(caller, name, sources);
                self.feed(&value, &result, 0);
            }
        }
    }

    fn call(&mut self, caller: Caller, script: usize, callee: usize, given: &[Source]) {
        self.called.insert((script, callee));
        let parameters = &self.outlines[script].bodies[callee].parameters;
        for (&parameter, value) in parameters.iter().zip(given) {
            self.feed(value, &Key::Value(script, Root::Variable(parameter)), 0);
        }
        let wanted = Key::Wanted(script, callee);
        match caller.usage {
            Usage::Dropped => {}
            Usage::Used => self.flow.seed(wanted, Kinds(PLAIN)),
            Usage::Last => self.flow.link(Key::Wanted(self.script, caller.body), wanted, 0),
        }
    }

    fn pass_this(&mut self, caller: Caller, script: usize, callee: usize) {
        let this = Key::Value(self.script, Root::This(caller.body));
        self.flow.link(this, Key::Value(script, Root::This(callee)), 0);
    }

    fn bind(&mut self, value: &Source, body: usize, if_map: Option<&Source>) {
        self.receivers.push(Receiver {
            script: self.script,
            value: value.clone(),
            body,
            if_map: if_map.cloned(),
        });
    }

    /// Calls a pointer, and returns what it gives. With no `this` of its own it has its caller's.
    fn call_pointer(&mut self, caller: Caller, bodies: &[usize], given: &[Source]) -> Source {
        for &body in bodies {
            self.call(caller, self.script, body, given);
            self.pass_this(caller, self.script, body);
        }
        Source(bodies.iter().map(|&body| (Root::Returned(body), 0)).collect())
    }

    /// A call of Rhai's or the engine's. Returns what it gives.
    fn call_builtin(&mut self, caller: Caller, name: &str, sources: &[Source]) -> Source {
        let unknown = || Source::from(Root::Unknown);
        let array_of = |item: Source| item.held().or(Root::Plain.into());
        let callback = sources.get(1).and_then(pointers);
        let mut returned = unknown();
        match (name, sources) {
            ("call", [pointer, given @ ..]) if let Some(bodies) = pointers(pointer) => {
                return self.call_pointer(caller, &bodies, given);
            }
            ("call", [receiver, _, given @ ..]) if let Some(bodies) = &callback => {
                bodies.iter().for_each(|&body| self.bind(receiver, body, None));
                return self.call_pointer(caller, bodies, given);
            }
            (_, [items, ..])
                if let Some(bodies) = &callback
                    && let Some(given) = callback_arguments(name, items) =>
            {
                returned = self.call_back(caller, name, items, bodies, &given);
            }
            _ => self.escape_all(sources),
        }
        match (name, sources) {
            ("push" | "insert" | "pad" | "set", [items, .., item]) => {
                self.assign(&items.clone().item(), item)
            }
            ("append" | "mixin" | "fill_with" | "splice", [items, .., more]) => self.assign(items, more),
            _ => {}
        }
        match (name, sources) {
            _ if only_changes(name) || name == "for_each" => Source::default(),
            ("create", _) | ("find", [_]) => Root::Entity.into(),
            ("find_all" | "entities_at" | "in_cell" | "next_to", _) => array_of(Root::Entity.into()),
            ("pop" | "shift" | "remove" | "get" | "find" | "choose", [items, ..]) => items.clone().item(),
            ("filter" | "drain" | "retain" | "extract" | "shuffled", [items, ..]) => items.clone(),
            ("values", [map]) => array_of(map.clone().item()),
            ("map", _) => array_of(returned),
            ("keys", _) => array_of(Root::Text.into()),
            ("to_string" | "to_upper" | "to_lower" | "sub_string", _) => Root::Text.into(),
            ("bounds" | "overlap_rect" | "contact" | "tile_info", _) => Root::Map.into(),
            ("+", [left, right]) => left.clone().or(right.clone()),
            (
                "vec2" | "direction" | "way_to" | "normalized" | "rotated" | "mouse_world" | "cell_center",
                _,
            )
            | ("cell_at" | "cell_of" | "len" | "to_int" | "to_float" | "rand" | "rand_int", _) => {
                Root::Plain.into()
            }
            _ if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') => Root::Plain.into(),
            _ => unknown(),
        }
    }

    /// One of Rhai's methods calls `bodies` for each of `items`. Returns what they give.
    fn call_back(
        &mut self,
        caller: Caller,
        name: &str,
        items: &Source,
        bodies: &[usize],
        given: &[Source],
    ) -> Source {
        let item = items.clone().item();
        for &body in bodies {
            match (name, self.outlines[self.script].bodies[body].parameters.len()) {
                ("for_each", _) | (_, 0) | ("reduce" | "reduce_rev", 1) => self.bind(&item, body, None),
                // A map gives the key first.
                (_, 1) => self.bind(&item, body, Some(items)),
                _ => {}
            }
        }
        let usage = match name {
            "for_each" => Usage::Dropped,
            "map" => caller.usage,
            _ => Usage::Used,
        };
        self.call_pointer(Caller { usage, ..caller }, bodies, given)
    }

    /// A receiver that nothing is known of may be anything, so receivers are settled last.
    fn finish(mut self) -> Flow {
        let mut receivers = std::mem::take(&mut self.receivers);
        // The engine calls a hook on an entity, whatever else does.
        receivers.retain(|receiver| {
            let body = &self.outlines[receiver.script].bodies[receiver.body];
            body.parent.is_some()
                || Hook::ALL.iter().all(|hook| !hook.is_reserved() || hook.name() != body.function)
        });
        let this = |receiver: &Receiver| Key::Value(receiver.script, Root::This(receiver.body));
        for receiver in receivers.iter().filter(|receiver| receiver.if_map.is_none()) {
            self.script = receiver.script;
            self.feed(&receiver.value, &this(receiver), 0);
        }
        let mut flow = self.flow;
        flow.spread();
        for receiver in &receivers {
            let is_unsure = match &receiver.if_map {
                Some(items) => flow.kinds(receiver.script, items).own() & MAP != 0,
                None => flow.kinds(receiver.script, &receiver.value).own() == 0,
            };
            if is_unsure {
                flow.seed(this(receiver), ANYTHING);
            }
        }
        flow.spread();
        flow
    }
}

/// What a method of Rhai's gives to the callback that is its first argument, if it takes one.
fn callback_arguments(method: &str, items: &Source) -> Option<Vec<Source>> {
    let item = items.clone().item();
    let index = Source::from(Root::Plain);
    Some(match method {
        // It is the index, and `traps` has better words for a write to that.
        "for_each" => vec![Root::Unknown.into()],
        // A map gives its value second, where an array gives the index.
        "map" | "filter" | "retain" | "drain" => vec![item.clone(), item.or(index)],
        "some" | "all" | "find" | "find_map" | "index_of" => vec![item, index],
        "sort" | "sort_by" | "order_by" | "dedup" => vec![item.clone(), item],
        "reduce" | "reduce_rev" => vec![Root::Unknown.into(), item, index],
        _ => return None,
    })
}

fn kinds_of(value: &Value) -> Kinds {
    let holding = |own: u32, items: &mut dyn Iterator<Item = &Value>| {
        Kinds(items.fold(own, |all, item| all | kinds_of(item).at_depth(1).0))
    };
    if let Ok(items) = value.items() {
        holding(PLAIN, &mut items.iter())
    } else if let Ok(entries) = value.entries() {
        holding(MAP, &mut entries.values())
    } else {
        Kinds(if value.text().is_ok() { TEXT } else { PLAIN })
    }
}
