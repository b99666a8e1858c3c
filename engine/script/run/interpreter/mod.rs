//! Runs scripts in Rhai's own tree interpreter: every top level, the console, and with compiling off all else.
//!
//! Rhai evaluates each statement, operator and standard function. What it cannot be left to do is put into
//! the tree as nodes of our own (`rewrite`): a function's entry, which gives it its `this` and its file
//! (`functions`), and a chain, which gives back what a method has changed (`chains`).

mod bindings;
mod callbacks;
mod chains;
mod depth;
mod errors;
mod foreign_names;
mod functions;
mod library;
mod ranges;
mod rewrite;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use bindings::builtin_functions;
pub use callbacks::names_a_test;
pub use errors::{
    FLOAT_IN_RANGE_CURE, JOINING_CURE, Thrown, explain, placed, raise_at, throw, unfit_closure,
    unknown_function,
};
pub use ranges::RangeCursor;
use rhai::{
    ASTFlags, BinaryExpr, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, GlobalRuntimeState,
    Module, OpAssignment, Position, Scope, ScriptFuncDef, Stmt,
};

use self::functions::Activation;
use self::rewrite::Rewriter;
use super::{Game, Host, Settings, StackFrame};
use crate::fault::{Fault, Result, guarded};
use crate::script::analysis::Leniency;
use crate::script::standard::{Meter, changes_receiver, to_dynamic, to_value};
use crate::script::syntax::{self, FREED_WORDS};
use crate::world::{EntityId, Value, World};

type Evaluated<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Whether Rhai has its own meaning for a function of this name.
pub fn is_rhais_own(name: &str) -> bool {
    !rhai::is_valid_function_name(name)
        || FREED_WORDS.contains(&name)
        || builtin_functions().iter().any(|(builtin, _)| builtin == name)
}

/// What the functions that Rhai calls can reach.
#[derive(Default)]
struct State {
    /// The host, for as long as Rhai runs.
    host: Cell<Option<Box<Host>>>,
    /// One for each function that is running.
    activations: RefCell<Vec<Activation>>,
}

impl State {
    fn with_host<T>(&self, action: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
        let mut host = self.host.take().ok_or_else(super::access::only_declares)?;
        let result = action(&mut host);
        self.host.set(Some(host));
        result
    }

    fn game(&self) -> Evaluated<Rc<Game>> {
        self.with_host(|host| Ok(host.game.clone())).map_err(throw)
    }

    fn script(&self) -> Option<usize> {
        self.activations.borrow().last()?.script
    }
}

pub struct Interpreter {
    engine: Engine,
    state: Rc<State>,
    properties: BTreeSet<String>,
    /// Every function, by the name that a pointer has for it.
    pointers: Rc<Module>,
    namespaces: Vec<Namespace>,
    /// For each of the game's functions.
    entries: Vec<Entry>,
}

/// What the code of one script can see.
struct Namespace {
    functions: Rc<Module>,
    constants: RefCell<BTreeMap<String, Dynamic>>,
    /// A cache serves one script only, or it would find another's function of the same name.
    caches: RefCell<Vec<Caches>>,
}

struct Entry {
    /// What Rhai has for the function in `pointers`, and the hash that finds it there.
    stub: Rc<ScriptFuncDef>,
    hash: u64,
    /// Rewritten when it first runs.
    body: OnceCell<Expr>,
}

impl Interpreter {
    pub fn new(meter: &Rc<Meter>, settings: &Settings) -> Self {
        let state = Rc::default();
        Self {
            engine: bindings::engine(&state, meter, settings),
            state,
            properties: BTreeSet::new(),
            pointers: Rc::default(),
            namespaces: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// What `type_of` gives for one of Rhai's own values.
    pub fn type_name(&self, value: &Value) -> String {
        own_value(value).map_or("?", |own| self.engine.map_type_name(own.type_name())).into()
    }

    /// What `print` gives for one.
    pub fn display(&self, value: &Value) -> String {
        match own_value(value) {
            Some(own) if let Some(fault) = own.read_lock::<Fault>() => fault.message.clone(),
            Some(own) if let Some(pointer) = own.read_lock::<rhai::FnPtr>() => callbacks::display(&pointer),
            Some(own) => self.engine.map_type_name(&own.to_string()).into(),
            None => String::new(),
        }
    }

    /// Has Rhai evaluate `expr` as part of a script, or of none. What it declares stays in `scope`.
    fn evaluate_in(
        &self,
        game: &Game,
        activation: Activation,
        global: &mut GlobalRuntimeState,
        scope: &mut Scope,
        expr: &Expr,
    ) -> Evaluated {
        let namespace = activation.script.map(|script| &self.namespaces[script]);
        // A console's lines and columns are no script's.
        let own_script = activation.script.filter(|_| activation.own_functions.is_none());
        let source = own_script.map(|script| game.scripts[script].label.as_str().into());
        let libraries = [&self.pointers].into_iter().chain(namespace.map(|namespace| &namespace.functions));
        let libraries = libraries.chain(&activation.own_functions).cloned().collect();
        let outer_libraries = std::mem::replace(&mut global.lib, libraries);
        let outer_source = std::mem::replace(&mut global.source, source.clone());
        // Depth is counted in the host. The level then tells how the next function was called.
        let outer_level = std::mem::take(&mut global.level);
        let namespace = namespace.filter(|_| activation.own_functions.is_none());
        let mut caches =
            namespace.and_then(|namespace| namespace.caches.borrow_mut().pop()).unwrap_or_default();
        self.state.activations.borrow_mut().push(activation);

        let result =
            evaluate_tree(&mut EvalContext::new(&self.engine, global, &mut caches, scope, None), expr, false);
        let result =
            result.or_else(
                |error| if let EvalAltResult::Return(value, _) = *error { Ok(value) } else { Err(error) },
            );

        self.state.activations.borrow_mut().pop();
        if let Some(namespace) = namespace {
            namespace.caches.borrow_mut().push(caches);
        }
        global.lib = outer_libraries;
        global.level = outer_level;
        // Rhai notes the file that an error came from as it leaves a function, which is after this.
        global.source = if result.is_ok() { outer_source } else { source };
        result
    }
}

fn own_value(value: &Value) -> Option<&Dynamic> {
    if let Value::Foreign(own) = value { own.downcast_ref() } else { None }
}

fn evaluate_tree(context: &mut EvalContext, expr: &Expr, rewinds: bool) -> Evaluated {
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces this way")]
    context.eval_expression_tree_raw(&expr.into(), rewinds)
}

/// Lends the host to Rhai for `work`.
fn enter<T>(
    host: &mut Host,
    work: impl FnOnce(&Game, &mut GlobalRuntimeState) -> Evaluated<T>,
) -> Evaluated<T> {
    let game = host.game.clone();
    let Interpreter { engine, state, .. } = &game.interpreter;
    let stand_in = Host::new(game.clone(), World::default());
    let depth = host.depth;
    let activations = state.activations.borrow().len();
    state.host.set(Some(Box::new(std::mem::replace(host, stand_in))));
    // Some of Rhai's functions panic at extreme arguments.
    let result = guarded(|| Ok(work(&game, &mut engine.new_global_runtime_state())));
    *host = *state.host.take().expect("whatever borrows the host gives it back");
    host.depth = depth;
    state.activations.borrow_mut().truncate(activations);
    result.unwrap_or_else(|_| {
        Err(throw(Fault::new("Rhai could not finish this").help("look for a number that is out of range")))
    })
}

/// Evaluates statements that are in no function.
fn run_statements(
    host: &mut Host,
    script: Option<usize>,
    scope: &mut Scope,
    statements: &[Stmt],
) -> Evaluated {
    enter(host, |game, global| {
        let mut block = syntax::block(statements.iter().cloned());
        Rewriter { game, script, is_closure: false }.expression(&mut block);
        game.interpreter.evaluate_in(game, Activation::new(script, Leniency::Never), global, scope, &block)
    })
}

/// A scope for statements that are in no function.
pub fn outermost_scope(this: Option<EntityId>) -> Scope<'static> {
    let mut scope = Scope::new();
    scope.push_constant_dynamic("this", this.map_or(Dynamic::UNIT, Dynamic::from));
    scope
}

pub fn call(host: &mut Host, function: usize, this: Option<EntityId>, arguments: &[Value]) -> Result<Value> {
    let result = enter(host, |game, global| {
        let mut scope = outermost_scope(this);
        for (index, name) in game.functions[function].parameters.iter().enumerate() {
            scope.push_dynamic(
                name.as_str(),
                to_dynamic(arguments.get(index).unwrap_or(&Value::Unit)).map_err(throw)?,
            );
        }
        let result = functions::run_body(game, function, Leniency::Never, global, &mut scope)?;
        to_value(&result).map_err(throw)
    });
    let script = host.game.functions[function].script;
    result
        .map_err(|error| explain(&host.game, Some(script), *error).in_file(&host.game.scripts[script].label))
}

/// Runs one statement of a top level, keeping what it declares in `scope`.
pub fn declare(host: &mut Host, script: usize, statement: &Stmt, scope: &mut Scope) -> Result<()> {
    if !matches!(statement, Stmt::Import(..)) {
        let _ = run_statements(host, Some(script), scope, std::slice::from_ref(statement)).map_err(
            |mut error| {
                let position = error.position().or_else(statement.position());
                error.set_position(position);
                explain(&host.game, Some(script), *error)
            },
        )?;
    }
    if let Stmt::Var(parts, flags, _) = statement
        && flags.contains(ASTFlags::CONSTANT)
        && let Some(value) = scope.get(&parts.0.name)
    {
        let constants = &host.game.interpreter.namespaces[script].constants;
        constants.borrow_mut().insert(parts.0.name.to_string(), value.flatten_clone());
    }
    Ok(())
}

/// Runs a line from a console. It can read the frame's variables, and not assign to them.
pub fn evaluate(host: &mut Host, script: Option<usize>, code: &str, frame: &StackFrame) -> Result<Value> {
    let game = host.game.clone();
    let parsed = game.parser.parse_line(code).map_err(|fault| Fault::new(fault.message.clone()))?;
    let result = enter(host, |game, global| {
        let mut block = syntax::block(parsed.top_level);
        Rewriter { game, script, is_closure: frame.home.is_some() }.expression(&mut block);
        let activation =
            Activation { own_functions: Some(parsed.module), ..Activation::new(script, frame.leniency) };
        let mut scope = Scope::new();
        // Rhai has a copy of each, so a large one is left out unless it may be wanted.
        let named =
            frame.locals.iter().map(|(name, value)| (&**name, value)).filter(|(name, _)| code.contains(name));
        let home = frame.home.iter().map(|home| (functions::HOME, home));
        for (name, value) in home.chain([("this", &frame.this)]).chain(named) {
            scope.push_constant_dynamic(name, to_dynamic(value).map_err(throw)?);
        }
        to_value(&game.interpreter.evaluate_in(game, activation, global, &mut scope, &block)?).map_err(throw)
    });
    result.map_err(|error| explain(&game, None, *error))
}

/// Calls one of Rhai's own functions or operators for compiled code. It may change the first value.
pub fn call_builtin(host: &mut Host, name: &str, values: &mut [Value]) -> Evaluated<Value> {
    let mut arguments: Vec<Dynamic> = values.iter().map(to_dynamic).collect::<Result<_>>().map_err(throw)?;
    let result = enter(host, |game, global| {
        let (mut caches, mut scope) = Default::default();
        let mut context = EvalContext::new(&game.interpreter.engine, global, &mut caches, &mut scope, None);
        context.call_native_fn_raw(name, !values.is_empty(), &mut Vec::from_iter(&mut arguments))
    })?;
    if !values.is_empty() && (name == "+=" || changes_receiver(name, values.len() - 1)) {
        values[0] = to_value(&arguments[0]).map_err(throw)?;
    }
    to_value(&result).map_err(throw)
}

/// `object[index]`, or `object[index] = new`, for compiled code.
pub fn index(
    host: &mut Host,
    object: &mut Value,
    index: &Value,
    new: Option<&Value>,
    [position, bracket]: [Position; 2],
) -> Evaluated<Value> {
    let mut scope = Scope::new();
    for (name, value) in [("object", &*object), ("index", index), ("new", new.unwrap_or(&Value::Unit))] {
        scope.push_dynamic(name, to_dynamic(value).map_err(throw)?);
    }
    let pair =
        BinaryExpr { lhs: syntax::variable("object", bracket), rhs: syntax::variable("index", position) };
    let mut expr = Expr::Index(Box::new(pair), ASTFlags::BREAK, bracket);
    if new.is_some() {
        let sides = BinaryExpr { lhs: expr, rhs: syntax::variable("new", Position::NONE) };
        expr = syntax::block([Stmt::Assignment(Box::new((
            OpAssignment::new_assignment(Position::NONE),
            sides,
        )))]);
    }
    let result = enter(host, |game, global| {
        game.interpreter.evaluate_in(game, Activation::new(None, Leniency::Never), global, &mut scope, &expr)
    })?;
    *object = to_value(scope.get("object").unwrap_or(&Dynamic::UNIT)).map_err(throw)?;
    to_value(&result).map_err(throw)
}
