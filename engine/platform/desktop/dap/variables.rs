//! What an editor is shown of a stop: the call stack, and values as trees.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::sources::Sources;
use crate::debug::{Key, Stop, Target, child_count, children, entity_name, literal, summary, type_name};
use crate::fault::{Fault, Result};
use crate::script::{Host, StackFrame};
use crate::world::{EntityId, Value};

/// For an editor that asks for no page of a long array.
const MOST_LISTED: usize = 10_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Arguments {
    frame_id: Option<usize>,
    start_frame: usize,
    levels: usize,
    variables_reference: usize,
    filter: Option<String>,
    start: usize,
    count: usize,
    name: String,
    expression: String,
    context: String,
}

/// A value, and how it is reached.
#[derive(Clone)]
struct Node {
    value: Value,
    /// In Rhai.
    expression: Option<String>,
    target: Option<Target>,
}

enum Handle {
    Named(Vec<(String, Node)>),
    Entities,
    Parts(Node),
}

/// What the editor can open. They are numbered on from stop to stop, so that a stale one is noticed.
#[derive(Default)]
pub struct Variables {
    forgotten: usize,
    handles: Vec<Handle>,
}

/// They are numbered from 1. The one after the last script's is the engine's.
fn frame_of(stop: &Stop, id: Option<usize>) -> Option<&StackFrame> {
    stop.frames.get(id.unwrap_or(1).wrapping_sub(1))
}

pub fn stack_trace(stop: &Stop, sources: &mut Sources, request: Arguments) -> Json {
    let host = &stop.host;
    let describe = |index: usize| {
        let Some(frame) = stop.frames.get(index) else {
            let name = format!("engine: {}, in {}", stop.phase.name(), stop.when());
            let hint = if index == 0 { "normal" } else { "subtle" };
            let (source, [line, column]) = sources.describe_phase(stop.phase);
            return json!({ "id": index + 1, "name": name, "source": source, "line": line, "column": column, "presentationHint": hint });
        };
        let script = &host.game.scripts[host.game.functions[frame.function].script];
        let mut name = host.game.function_name(frame.function).to_string();
        if let Some(entity) =
            frame.entity.and_then(|id| host.world.entities.get(id)).filter(|_| frame.is_hook)
        {
            name += &format!(" ({})", entity_name(host, entity));
        }
        let [line, column] = sources.to_editor(&script.text, frame.line, frame.column);
        json!({ "id": index + 1, "name": name, "source": sources.describe(&script.label, &script.text), "line": line, "column": column })
    };
    let total = stop.frames.len() + 1;
    let frames = (request.start_frame..total).take(if request.levels == 0 { total } else { request.levels });
    json!({ "stackFrames": Json::from_iter(frames.map(describe)), "totalFrames": total })
}

fn named(name: &str, value: Value) -> (String, Node) {
    (name.into(), Node { value, expression: Some(name.into()), target: None })
}

impl Handle {
    fn entries<'a>(&'a self, host: &'a Host) -> Box<dyn Iterator<Item = (String, Node)> + 'a> {
        match self {
            Self::Named(entries) => Box::new(entries.iter().cloned()),
            Self::Entities => Box::new(host.world.entities.iter().map(|entity| {
                (
                    entity_name(host, entity),
                    Node { value: Value::Entity(entity.id), expression: None, target: None },
                )
            })),
            Self::Parts(node) => Box::new(children(host, &node.value).map(|(key, value)| {
                let expression = node.expression.as_ref().map(|parent| format!("{parent}{key}"));
                let target = Target::within(&node.value, node.target.as_ref(), &key);
                (key.label(), Node { value, expression, target })
            })),
        }
    }

    fn is_indexed(&self) -> bool {
        matches!(self, Self::Entities | Self::Parts(Node { value: Value::Array(_), .. }))
    }
}

impl Variables {
    pub fn forget_handles(&mut self) {
        self.forgotten += self.handles.drain(..).len();
    }

    fn add(&mut self, handle: Handle) -> usize {
        self.handles.push(handle);
        self.forgotten + self.handles.len()
    }

    fn handle(&self, reference: usize) -> Result<&Handle> {
        self.handles
            .get(reference.wrapping_sub(self.forgotten + 1))
            .ok_or_else(|| Fault::new("this value is from an earlier stop"))
    }

    pub fn scopes(&mut self, stop: &Stop, request: Arguments) -> Result<Json> {
        let host = &stop.host;
        let mut scopes = Vec::new();
        if let Some(frame) = frame_of(stop, request.frame_id) {
            let locals = frame.locals.iter().map(|(name, value)| named(name, value.clone()));
            scopes.push((
                "Locals",
                Handle::Named([named("this", frame.this.clone())].into_iter().chain(locals).collect()),
            ));
        }
        scopes.push(("Game", Handle::Parts(named("game", Value::Game).1)));
        scopes.push(("Entities", Handle::Entities));
        scopes.push(("Camera", Handle::Parts(named("camera", Value::Camera).1)));
        if let Some(frame) = frame_of(stop, request.frame_id) {
            let constants = &host.game.scripts[host.game.functions[frame.function].script].constants;
            let constants = Vec::from_iter(constants.iter().map(|(name, value)| named(name, value.clone())));
            scopes.extend((!constants.is_empty()).then_some(("Constants", Handle::Named(constants))));
        }
        let describe = |(name, handle): (&str, Handle)| {
            let mut scope = json!({ "name": name, "expensive": false });
            if handle.is_indexed() {
                scope["indexedVariables"] = host.world.entities.len().into();
            } else if name == "Locals" {
                scope["presentationHint"] = "locals".into();
            }
            scope["variablesReference"] = self.add(handle).into();
            scope
        };
        Ok(json!({ "scopes": Json::from_iter(scopes.into_iter().map(describe)) }))
    }

    /// What a variable and the result of an expression have in common.
    fn describe(&mut self, host: &Host, node: Node) -> Json {
        let count = child_count(host, &node.value);
        let mut described = json!({ "type": type_name(&node.value), "variablesReference": 0 });
        if let Value::Array(_) = node.value {
            described["indexedVariables"] = count.into();
        }
        if count > 0 {
            described["variablesReference"] = self.add(Handle::Parts(node)).into();
        }
        described
    }

    pub fn list(&mut self, stop: &Stop, request: Arguments) -> Result<Json> {
        let host = &stop.host;
        let handle = self.handle(request.variables_reference)?;
        let is_wanted = request.filter.is_none_or(|filter| (filter == "indexed") == handle.is_indexed());
        let is_of_entities = matches!(handle, Handle::Entities);
        let mut entries = handle.entries(host).filter(|_| is_wanted).skip(request.start);
        let page = Vec::from_iter(entries.by_ref().take(if request.count == 0 {
            MOST_LISTED
        } else {
            request.count
        }));
        let unlisted = if request.count == 0 {
            entries.count()
        } else {
            drop(entries);
            0
        };
        let mut variables = Vec::new();
        for (name, node) in page {
            let entity = node
                .value
                .entity()
                .ok()
                .and_then(|id| host.world.entities.get(id))
                .filter(|_| is_of_entities);
            let value = entity.map_or_else(
                || summary(host, &node.value),
                |entity| format!("at {:.0}, {:.0}", entity.position.x, entity.position.y),
            );
            let expression = node.expression.clone();
            let mut variable = self.describe(host, node);
            variable["name"] = name.into();
            variable["value"] = value.into();
            if let Some(expression) = expression {
                variable["evaluateName"] = expression.into();
            }
            variables.push(variable);
        }
        variables.extend(
            (unlisted > 0).then(
                || json!({ "name": "...", "value": format!("{unlisted} more"), "variablesReference": 0 }),
            ),
        );
        Ok(json!({ "variables": variables }))
    }

    pub fn evaluate(&mut self, stop: &mut Stop, request: Arguments) -> Result<Json> {
        let frame = frame_of(stop, request.frame_id).cloned();
        let value = stop.host.look(&request.expression, frame.as_ref())?;
        let is_whole = matches!(request.context.as_str(), "clipboard" | "repl");
        let result = if is_whole { literal(&stop.host, &value) } else { summary(&stop.host, &value) };
        let target = target_of(&mut stop.host, &request.expression, frame.as_ref());
        let is_path =
            target.is_some() || crate::fault::is_plain_name(&request.expression) || value.is_owner();
        let expression = Some(if is_path { request.expression } else { format!("({})", request.expression) });
        let mut described = self.describe(&stop.host, Node { value, expression, target });
        described["result"] = result.into();
        Ok(described)
    }

    pub fn watch_info(&mut self, stop: &mut Stop, request: Arguments) -> Result<Json> {
        let target = if request.variables_reference == 0 {
            let frame = frame_of(stop, request.frame_id).cloned();
            target_of(&mut stop.host, &request.name, frame.as_ref())
        } else {
            let mut entries = self.handle(request.variables_reference)?.entries(&stop.host);
            entries.find(|(name, _)| *name == request.name).and_then(|(_, node)| node.target)
        };
        Ok(match target {
            Some(target) => {
                json!({ "dataId": data_id(&target), "description": target.name(&stop.host), "accessTypes": ["write"] })
            }
            None => {
                json!({ "dataId": null, "description": "only a field or a property that an entity, `game` or `camera` has now can be watched" })
            }
        })
    }
}

/// For an expression that ends in a field or a property, or in a part of one.
fn target_of(host: &mut Host, expression: &str, frame: Option<&StackFrame>) -> Option<Target> {
    let expression = expression.trim();
    let (parent, key) = match expression.strip_suffix(']') {
        Some(rest) => {
            let (parent, index) = rest.rsplit_once('[')?;
            match host.look(index, frame).ok()? {
                Value::Str(name) => (parent, Key::Name(name)),
                index => (parent, Key::Index(index.whole().ok()?.try_into().ok()?)),
            }
        }
        None => expression.rsplit_once('.').map(|(parent, name)| (parent, Key::Name(name.into())))?,
    };
    let value = host.look(parent, frame).ok()?;
    let outer = if value.is_owner() { None } else { target_of(host, parent, frame) };
    Target::within(&value, outer.as_ref(), &key).filter(|target| target.read(host).is_some())
}

/// As a JSON array: the owner, and then the keys.
fn data_id(target: &Target) -> String {
    let owner = match target.owner {
        Value::Entity(id) => json!([id.serial(), id.slot()]),
        Value::Game => "game".into(),
        _ => "camera".into(),
    };
    let keys = target.keys.iter().map(|key| match key {
        Key::Name(name) => Json::from(&**name),
        Key::Index(index) => Json::from(*index),
    });
    Json::from_iter([owner].into_iter().chain(keys)).to_string()
}

/// Undoes [`data_id`].
pub fn watched(data_id: &str) -> Option<Target> {
    let parts: Vec<Json> = serde_json::from_str(data_id).ok()?;
    let (owner, keys) = parts.split_first().filter(|(_, keys)| !keys.is_empty())?;
    let owner = match owner.as_str() {
        Some("game") => Value::Game,
        Some("camera") => Value::Camera,
        _ => Value::Entity(EntityId::new(owner[0].as_u64()?, owner[1].as_u64()?.try_into().ok()?)),
    };
    let key = |key: &Json| {
        key.as_str()
            .map(|name| Key::Name(name.into()))
            .or(key.as_u64().map(|index| Key::Index(index as usize)))
    };
    Some(Target { owner, keys: keys.iter().map(key).collect::<Option<_>>()? })
}
