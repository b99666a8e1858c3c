//! Gives Rhai the engine's functions, types and names. Each binding only converts and delegates.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Module, NativeCallContext, RhaiFunc,
};
use smallvec::SmallVec;

use super::convert::{CameraHandle, GameHandle};
use super::errors::throw;
use super::{INF, Interpreter, Lent, depth, library, to_dynamic, to_value};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::math::Vec2;
use crate::script::meter::Meter;
use crate::script::vm::{Operator, operate};
use crate::script::{Host, Output, Settings};
use crate::world::{EntityId, Symbols, Value};

fn with_host<T>(lent: &Lent, action: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
    let mut host = lent.take().ok_or_else(crate::script::access::only_declares)?;
    let result = action(&mut host);
    lent.set(Some(host));
    result
}

/// Registers a function that does not change its first argument, so that Rhai writes nothing back.
fn add(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    run: impl Fn(usize, &[Value]) -> Result<Value> + 'static,
) {
    let func = Rc::new(
        move |context: Option<NativeCallContext>,
              arguments: &mut [&mut Dynamic]|
              -> Result<Dynamic, Box<EvalAltResult>> {
            let arguments: SmallVec<[Value; 4]> =
                arguments.iter().map(|argument| to_value(argument)).collect::<Result<_>>().map_err(throw)?;
            run(context.map_or(0, |context| context.call_level()), &arguments)
                .and_then(|result| to_dynamic(&result))
                .map_err(throw)
        },
    );
    FuncRegistration::new(name).in_global_namespace().set_into_module_raw(
        module,
        types,
        RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true },
    );
}

fn any() -> TypeId {
    TypeId::of::<Dynamic>()
}

fn owners() -> [TypeId; 3] {
    [TypeId::of::<EntityId>(), TypeId::of::<GameHandle>(), TypeId::of::<CameraHandle>()]
}

pub fn engine(lent: &Lent, meter: &Rc<Meter>, settings: &Settings) -> Engine {
    let mut engine = Engine::new_raw();
    engine.register_global_module(StandardPackage::new().as_shared_module());
    engine
        .set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH)
        .set_max_call_levels(limits::CALL_DEPTH)
        // Rhai's fast operators pass over the bounded and portable ones in `library`.
        .set_fast_operators(false)
        .disable_symbol("eval")
        .register_type_with_name::<EntityId>("entity")
        .register_type_with_name::<Vec2>("vec2")
        .register_type_with_name::<GameHandle>("game")
        .register_type_with_name::<CameraHandle>("camera")
        .register_type_with_name::<Fault>("error");
    engine.register_global_module(library::overrides().into());
    engine.register_global_module(functions(lent, settings).into());
    vectors(&mut engine);

    let same_meter = meter.clone();
    let meter = meter.clone();
    engine
        .on_progress(move |_| meter.spend(1).and_then(|()| meter.watchdog.check()).err().map(Dynamic::from));
    let printer = |lent: Lent| {
        move |text: &str| {
            let _ = with_host(&lent, |host| {
                host.spend(text.len() / 8).map(|()| host.outbox.push(Output::Print(text.into())))
            });
        }
    };
    let debug = printer(lent.clone());
    engine.on_print(printer(lent.clone())).on_debug(move |text, _, _| debug(text));

    let lent = lent.clone();
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces this way")]
    engine.on_var(move |name, index, context| {
        let countdown = &same_meter.reads_until_depth_check;
        if countdown.replace(countdown.get().saturating_sub(1)) == 0 {
            let variables = context.scope().iter_raw().map(|(.., value)| value).chain(context.this_ptr());
            countdown.set(1000 + depth::check(variables).map_err(throw)?);
        }
        if index > 0 || context.scope().contains(name) {
            return Ok(None);
        }
        let constants = context.global_runtime_state().constants.as_ref();
        let value = match name {
            _ if let Some(constant) =
                constants.and_then(|constants| constants.borrow().get(name).cloned()) =>
            {
                constant
            }
            "this" if let Some(this) = context.this_ptr() => this.flatten_clone(),
            "this" => with_host(&lent, |host| to_dynamic(&host.running.0.into())).map_err(throw)?,
            "game" => Dynamic::from(GameHandle),
            "camera" => Dynamic::from(CameraHandle),
            "INF" => INF.into(),
            _ => return Ok(None),
        };
        // Rhai marks the answer read-only, items and all. Behind a share, copies of them stay free.
        Ok(Some(if value.is_array() || value.is_map() { value.into_shared() } else { value }))
    });
    engine
}

fn functions(lent: &Lent, settings: &Settings) -> Module {
    let mut module = Module::new();
    // In Rhai the last of a name counts.
    for native in settings.natives().rev() {
        for count in native.arity() {
            let lent = lent.clone();
            let native = native.clone();
            add(&mut module, native.name(), &vec![any(); count], move |level, arguments| {
                with_host(&lent, |host| {
                    // Rhai counts the call of this function as a level; the VM does not.
                    let outer = std::mem::replace(&mut host.depth, level.saturating_sub(1));
                    let result = native.call(host, arguments);
                    host.depth = outer;
                    result
                })
            });
        }
    }
    for owner in owners() {
        let getter = lent.clone();
        let setter = lent.clone();
        let key = TypeId::of::<ImmutableString>();
        let name = |host: &Host, key: &Value| Ok::<_, Fault>(host.game.catalogue.symbols.intern(key.text()?));
        add(&mut module, "index$get$", &[owner, key], move |_, given| {
            with_host(&getter, |host| host.read(&given[0], name(host, &given[1])?))
        });
        add(&mut module, "index$set$", &[owner, key, any()], move |_, given| {
            with_host(&setter, |host| {
                host.write(&given[0], name(host, &given[1])?, &given[2]).map(Value::from)
            })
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
        add(&mut module, name, &types, move |_, given| {
            Ok(Operator::named(name).and_then(|operator| operate(operator, &given[0], &given[1])).into())
        });
    }
    for name in ["to_string", "to_debug", "print", "debug"] {
        let lent = lent.clone();
        add(&mut module, name, &[entity], move |_, given| {
            with_host(&lent, |host| {
                let id = given[0].entity()?;
                let prototype = host.world.entities.get(id).and_then(|entity| entity.shared.prototype);
                Ok(format!(
                    "{}#{}",
                    prototype.map_or("entity".into(), |name| host.game.catalogue.symbols.name(name)),
                    id.serial()
                )
                .into())
            })
        });
        add(&mut module, name, &[vector], |_, given| {
            Ok(if let Value::Vec2(Vec2 { x, y }) = given[0] {
                format!("vec2({x:?}, {y:?})").into()
            } else {
                Value::Unit
            })
        });
        module.set_native_fn(name, |fault: Fault| Ok(fault.message.clone()));
    }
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
    /// Without these Rhai falls back on the indexers, at twice the cost.
    pub fn add_properties<'a>(&mut self, names: impl Iterator<Item = &'a str>, symbols: &Symbols) {
        let mut module = Module::new();
        for name in names.filter(|&name| self.properties.insert(name.into())) {
            for owner in owners() {
                let symbol = symbols.intern(name);
                let getter = self.lent.clone();
                let setter = self.lent.clone();
                add(&mut module, &format!("get${name}"), &[owner], move |_, given| {
                    with_host(&getter, |host| host.read(&given[0], symbol))
                });
                add(&mut module, &format!("set${name}"), &[owner, any()], move |_, given| {
                    with_host(&setter, |host| host.write(&given[0], symbol, &given[1]).map(Value::from))
                });
            }
        }
        self.engine.register_global_module(module.into());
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
