//! Gives Rhai the engine's functions, types and names. Each binding only converts and delegates.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Dynamic, Engine, EvalContext, FuncRegistration, ImmutableString, Module, NativeCallContext, Position,
    RhaiFunc,
};
use smallvec::SmallVec;

use super::errors::throw;
use super::functions::{STUB, run_stub};
use super::rewrite::{NODE, Node, own_pointer};
use super::{Evaluated, Interpreter, State, callbacks, depth, library};
use crate::fault::{Fault, Result};
use crate::math::Vec2;
use crate::script::run::access::Wanted;
use crate::script::run::{Host, Settings};
use crate::script::standard::{
    CameraHandle, GameHandle, Meter, Operator, Style, operate, to_dynamic, to_value,
};
use crate::script::syntax::INF;
use crate::world::{EntityId, Symbol, Symbols, Text, Value};

/// Registers a function that does not change its first argument, so that Rhai writes nothing back.
fn add_raw(
    module: &mut Module,
    state: &Rc<State>,
    name: &str,
    types: &[TypeId],
    run: impl Fn(&State, &mut Host, Position, &[&mut Dynamic]) -> Result<Dynamic> + 'static,
) {
    let state = state.clone();
    let func =
        Rc::new(move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| -> Evaluated {
            let position = context.map_or(Position::NONE, |context| context.call_position());
            state.with_host(|host| run(&state, host, position, arguments)).map_err(throw)
        });
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(
        module,
        types,
        RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true },
    );
}

/// The same, for one that takes and gives our own values.
fn add(
    module: &mut Module,
    state: &Rc<State>,
    name: &str,
    types: &[TypeId],
    run: impl Fn(&mut Host, &[Value]) -> Result<Value> + 'static,
) {
    add_raw(module, state, name, types, move |_, host, _, arguments| {
        let arguments: SmallVec<[Value; 4]> =
            arguments.iter().map(|argument| to_value(argument)).collect::<Result<_>>()?;
        to_dynamic(&run(host, &arguments)?)
    });
}

fn any() -> TypeId {
    TypeId::of::<Dynamic>()
}

fn owners() -> [TypeId; 3] {
    [TypeId::of::<EntityId>(), TypeId::of::<GameHandle>(), TypeId::of::<CameraHandle>()]
}

pub fn engine(state: &Rc<State>, meter: &Rc<Meter>, settings: &Settings) -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(StandardPackage::new().as_shared_module());
    engine
        // Rhai's fast operators pass over the bounded and portable ones in `library`.
        .set_fast_operators(false)
        .register_type_with_name::<EntityId>("entity")
        .register_type_with_name::<Vec2>("vec2")
        .register_type_with_name::<GameHandle>("game")
        .register_type_with_name::<CameraHandle>("camera")
        .register_type_with_name::<Fault>("error");
    engine.register_global_module(library::overrides().into());
    engine.register_global_module(callbacks::overrides(state, meter).into());
    engine.register_global_module(functions(state, settings).into());
    vectors(&mut engine);
    nodes(&mut engine, state);

    let own = meter.clone();
    engine.on_progress(move |_| own.spend(1).and_then(|()| own.watchdog.check()).err().map(Dynamic::from));
    let printer = |state: Rc<State>| move |text: &str| drop(state.with_host(|host| host.print(text)));
    let debug = printer(state.clone());
    engine.on_print(printer(state.clone())).on_debug(move |text, _, _| debug(text));

    let state = state.clone();
    let meter = meter.clone();
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces this way")]
    engine.on_var(move |name, index, context| {
        let countdown = &meter.reads_until_depth_check;
        if countdown.replace(countdown.get().saturating_sub(1)) == 0 {
            countdown.set(
                1000 + depth::check(context.scope().iter_raw().map(|(.., value)| value)).map_err(throw)?,
            );
        }
        // Only a console's own closures are left for Rhai to bind. The `this` that they captured is the entity.
        if let Some(item) = context.this_ptr().filter(|_| name == "this") {
            return Ok(Some(item.flatten_clone()));
        }
        if index > 0 || context.scope().contains(name) { Ok(None) } else { global(&state, name) }
    });
    engine
}

/// What a name that is no variable stands for.
fn global(state: &State, name: &str) -> Evaluated<Option<Dynamic>> {
    let game = state.game()?;
    let constant =
        |script: usize, name: &str| game.interpreter.namespaces[script].constants.borrow().get(name).cloned();
    let script = state.script();
    Ok(match (name, script) {
        (_, Some(script)) if let Some((alias, name)) = name.rsplit_once("::") => {
            let own = (alias == "global").then_some(script);
            game.scripts[script].imported(alias).or(own).and_then(|script| constant(script, name))
        }
        // Rhai marks the answer read-only, items and all. Behind a share, copies of them stay free.
        (_, Some(script)) if let Some(value) = constant(script, name) => {
            Some(if value.is_array() || value.is_map() { value.into_shared() } else { value })
        }
        // For a function from the console.
        ("this", _) => Some(state.with_host(|host| to_dynamic(&host.running.entity.into())).map_err(throw)?),
        ("game", _) => Some(Dynamic::from(GameHandle)),
        ("camera", _) => Some(Dynamic::from(CameraHandle)),
        ("INF", _) => Some(INF.into()),
        _ => script.and_then(|script| own_pointer(&game, script, name)),
    })
}

/// Scripts are parsed by another engine, so they cannot use these words.
fn nodes(engine: &mut Engine, state: &Rc<State>) {
    let own = state.clone();
    let stub = move |context: &mut EvalContext, inputs: &[rhai::Expression]| {
        run_stub(&own, context, inputs[0].get_literal_value::<i64>().unwrap_or(0) as usize)
    };
    engine.register_custom_syntax([STUB, "$int$"], false, stub).expect("the word is free");
    let own = state.clone();
    engine.register_custom_syntax_with_state_raw(
        NODE,
        |_, _, _| Ok(None),
        false,
        move |context, _, node| {
            node.read_lock::<Rc<Node>>().map_or(Ok(Dynamic::UNIT), |node| node.run(&own, context))
        },
    );
}

fn functions(state: &Rc<State>, settings: &Settings) -> Module {
    let mut module = Module::new();
    // In Rhai the last of a name counts.
    for native in settings.natives().rev() {
        for count in native.arity() {
            let native = native.clone();
            add(&mut module, state, native.name(), &vec![any(); count], move |host, given| {
                native.call(host, given)
            });
        }
    }
    let key = TypeId::of::<ImmutableString>();
    let name = |host: &Host, key: &Dynamic| {
        Ok::<Symbol, Fault>(host.game.catalogue.symbols.intern(to_value(key)?.text()?))
    };
    for owner in owners() {
        add_raw(&mut module, state, "index$get$", &[owner, key], move |state, host, position, given| {
            state.get(host, &to_value(given[0])?, name(host, given[1])?, position)
        });
        add_raw(
            &mut module,
            state,
            "index$set$",
            &[owner, key, any()],
            move |state, host, position, given| {
                state.set(host, &to_value(given[0])?, name(host, given[1])?, given[2], position)
            },
        );
    }
    for owner in &owners()[..2] {
        add(&mut module, state, "contains", &[*owner, key], |host, given| {
            host.check_readable(&given[0])?;
            let name = host.game.catalogue.symbols.find(given[1].text()?);
            Ok(name.is_some_and(|name| host.has(&given[0], Wanted::Name(name))).into())
        });
    }
    let entity = TypeId::of::<EntityId>();
    let vector = TypeId::of::<Vec2>();
    let numbers = [TypeId::of::<i64>(), TypeId::of::<f64>()];
    let mut operators = vec![("+", [vector; 2]), ("-", [vector; 2])];
    operators.extend(["==", "!="].into_iter().flat_map(|name| [(name, [vector; 2]), (name, [entity; 2])]));
    operators.extend(
        numbers
            .into_iter()
            .flat_map(|number| [("*", [vector, number]), ("*", [number, vector]), ("/", [vector, number])]),
    );
    for (name, types) in operators {
        add(&mut module, state, name, &types, move |host, given| {
            Ok(Operator::named(name)
                .and_then(|operator| operate(operator, &given[0], &given[1], &host.game.meter))
                .into())
        });
    }
    let writer = |style| {
        move |host: &mut Host, given: &[Value]| {
            let mut text = Text::default();
            host.append(&mut text, &given[0], style).map(|()| text.into())
        }
    };
    for name in ["to_string", "to_debug", "print", "debug"] {
        for kind in [entity, vector, TypeId::of::<Fault>()] {
            add(&mut module, state, name, &[kind], writer(Style::Plain));
        }
    }
    add(&mut module, state, "to_json", &[TypeId::of::<rhai::Map>()], writer(Style::Json));
    module
}

fn vectors(engine: &mut Engine) {
    engine.register_fn("-", |vector: Vec2| -vector);
    // Rhai lets `len` go without brackets, so these may too.
    engine.register_get("length", |vector: &mut Vec2| vector.length());
    engine.register_get("angle", |vector: &mut Vec2| vector.angle());
    engine.register_get("normalized", |vector: &mut Vec2| vector.normalized());
    for (name, axis) in
        [("x", (|vector| &mut vector.x) as fn(&mut Vec2) -> &mut f64), ("y", |vector| &mut vector.y)]
    {
        engine.register_get(name, move |vector: &mut Vec2| *axis(vector));
        engine.register_set(name, move |vector: &mut Vec2, number: f64| *axis(vector) = number);
        engine.register_set(name, move |vector: &mut Vec2, number: i64| *axis(vector) = number as f64);
    }
}

impl Interpreter {
    /// Without these Rhai falls back on the indexers, which are not told where the name stands.
    pub fn add_properties<'a>(&mut self, names: impl Iterator<Item = &'a str>, symbols: &Symbols) {
        let mut module = Module::new();
        for name in names.filter(|&name| self.properties.insert(name.into())) {
            for owner in owners() {
                let symbol = symbols.intern(name);
                add_raw(
                    &mut module,
                    &self.state,
                    &format!("get${name}"),
                    &[owner],
                    move |state, host, position, given| {
                        state.get(host, &to_value(given[0])?, symbol, position)
                    },
                );
                add_raw(
                    &mut module,
                    &self.state,
                    &format!("set${name}"),
                    &[owner, any()],
                    move |state, host, position, given| {
                        state.set(host, &to_value(given[0])?, symbol, given[1], position)
                    },
                );
            }
        }
        if !module.is_empty() {
            self.engine.register_global_module(module.into());
        }
    }
}

/// The name and number of arguments of each function that comes with Rhai.
pub fn builtin_functions() -> BTreeSet<(String, usize)> {
    let mut engine = Engine::new();
    engine.register_global_module(library::overrides().into());
    let registered = engine.collect_fn_metadata(
        None,
        |function| Some((function.metadata.name.to_string(), function.metadata.num_params)),
        true,
    );
    let syntactic =
        [("type_of", 1), ("Fn", 1), ("is_def_var", 1), ("is_def_fn", 2), ("is_shared", 1), ("contains", 2)];
    let pointers = (1..12).flat_map(|count| [("call", count), ("curry", count)]);
    registered
        .into_iter()
        .chain(syntactic.into_iter().chain(pointers).map(|(name, count)| (name.into(), count)))
        .collect()
}
