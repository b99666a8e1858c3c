//! Enters a script's function. Rhai is given only a stub for each, which leads here, so that a function
//! has its own file's names wherever it is called from, and has `this` as a variable.

use std::cell::OnceCell;
use std::mem::take;
use std::rc::Rc;

use rhai::{
    Dynamic, EvalAltResult, EvalContext, FnAccess, GlobalRuntimeState, Module, Position, Scope, ScriptFuncDef,
};

use super::chains::{Underway, is_owner, is_same};
use super::rewrite::Rewriter;
use super::{Entry, Evaluated, Interpreter, Namespace, State, explain, throw};
use crate::limits;
use crate::script::analysis::{Function, Leniency, Program, Script};
use crate::script::run::Game;
use crate::script::run::access::changed_copy;
use crate::script::run::host::too_deep;
use crate::script::syntax::written_name;

/// The word that a stub's body begins with.
pub const STUB: &str = "run_function";

/// In a closure, the `this` of the function that it stands in.
pub const HOME: &str = "$home";

pub struct Activation {
    pub script: Option<usize>,
    pub leniency: Leniency,
    pub chains: Vec<Underway>,
    /// Those of a line from the console.
    pub own_functions: Option<Rc<Module>>,
}

impl Activation {
    pub fn new(script: Option<usize>, leniency: Leniency) -> Self {
        Self { script, leniency, chains: Vec::new(), own_functions: None }
    }
}

/// Every closure is made with both kinds of `this`, and then its other captures.
fn parameters(function: &Function) -> impl DoubleEndedIterator<Item = &str> {
    let own = function
        .parameters
        .iter()
        .map(String::as_str)
        .filter(|&name| !function.is_closure() || name != "this");
    [HOME, "this"].into_iter().filter(|_| function.is_closure()).chain(own)
}

impl Interpreter {
    /// Makes the newest script's functions known.
    pub fn add_script(&mut self, program: &Program, script: usize) {
        let mut functions = Module::new();
        let Script { functions: written, resumables, .. } = &program.scripts[script];
        for index in written.clone().chain(resumables.clone()) {
            let function = &program.functions[index];
            // A body can be made only by parsing one.
            let parsed =
                self.engine.compile(format!("fn stub() {{ {STUB} {index} }}")).expect("a stub is valid");
            let mut stub = ScriptFuncDef::clone(parsed.iter_fn_def().next().expect("a stub is a function"));
            stub.name = function.definition.name.as_str().into();
            stub.access = FnAccess::Public;
            stub.params = parameters(function).map(Into::into).collect();
            stub.this_type = function.this_type.as_deref().map(Into::into);
            if !function.is_closure() {
                functions.set_script_fn(stub.clone());
            }
            stub.name = program.pointer_name(index).into();
            let stub = Rc::new(stub);
            let hash = Rc::make_mut(&mut self.pointers).set_script_fn(stub.clone());
            self.entries.push(Entry { stub, hash, body: OnceCell::new() });
        }
        self.namespaces.push(Namespace {
            functions: functions.into(),
            constants: Default::default(),
            caches: Default::default(),
        });
    }
}

/// `scope` holds `this` and the parameters.
pub fn run_body(
    game: &Game,
    index: usize,
    leniency: Leniency,
    global: &mut GlobalRuntimeState,
    scope: &mut Scope,
) -> Evaluated {
    let function = &game.functions[index];
    let body = game.interpreter.entries[index].body.get_or_init(|| {
        let mut body = function.body.clone();
        Rewriter { game, script: Some(function.script), is_closure: function.is_closure() }
            .expression(&mut body);
        body
    });
    game.interpreter.evaluate_in(game, Activation::new(Some(function.script), leniency), global, scope, body)
}

/// What a stub does.
pub fn run_stub(state: &State, context: &mut EvalContext, index: usize) -> Evaluated {
    let game = state.game()?;
    let function = &game.functions[index];
    let halt = |fault| Box::new(EvalAltResult::ErrorTerminated(Dynamic::from(fault), Position::NONE));
    let descend = |host: &mut crate::script::run::Host| {
        host.depth += 1;
        if host.depth > limits::CALL_DEPTH { Err(too_deep()) } else { Ok(host.running.entity) }
    };
    let running = state.with_host(descend).map_err(halt)?;

    let mut scope = take(context.scope_mut());
    let mut arguments = Vec::from_iter(parameters(function).rev().map(|name| (name, pop(&mut scope, name))));
    arguments.reverse();
    // Only a method's own callback shares its maker's `this`. Any other closure has a copy.
    let captured = function.is_closure().then(|| arguments.remove(1).1);
    let is_shared = captured.as_ref().is_some_and(Dynamic::is_shared);
    let bound = context.this_ptr_mut().and_then(|this| {
        let mut this = this.write_lock::<Dynamic>()?;
        Some(if this.is_read_only() || is_owner(&this) {
            this.clone().into_read_only()
        } else {
            take(&mut *this)
        })
    });
    let gives_back = bound.as_ref().is_some_and(|this| !this.is_read_only());
    let copies = captured.iter().filter(|_| !is_shared).flat_map(|this| {
        [(HOME, arguments[0].1.clone())].into_iter().chain(bound.is_none().then(|| ("this", this.clone())))
    });
    let copies = Vec::from_iter(copies);

    let leniency = match state.activations.borrow().last() {
        // A function of Rhai's stands between this and its caller.
        _ if bound.is_some() && context.call_level() > 1 => Leniency::Always,
        Some(caller) if bound.is_some() => caller.chains.last().map_or(Leniency::Never, |chain| chain.passes),
        Some(caller) if is_shared => caller.leniency,
        _ => Leniency::Never,
    };
    let this = bound.or(captured).unwrap_or_else(|| running.map_or(Dynamic::UNIT, Dynamic::from));
    let is_constant = !this.is_shared() && (this.is_read_only() || is_owner(&this));
    scope.push_dynamic("this", if is_constant { this.into_read_only() } else { this });
    let first = scope.len();
    for (name, value) in arguments {
        scope.push_dynamic(name, value);
    }

    let mut result = run_body(&game, index, leniency, context.global_runtime_state_mut(), &mut scope);
    if result.is_ok()
        && copies.iter().any(|(name, before)| scope.get(name).is_some_and(|now| !is_same(before, now)))
    {
        result = Err(throw(changed_copy()));
    }
    scope.rewind(first);
    let this = pop(&mut scope, "this").flatten();
    if let Some(mut place) =
        context.this_ptr_mut().filter(|_| gives_back).and_then(|this| this.write_lock::<Dynamic>())
    {
        *place = this;
    }
    *context.scope_mut() = scope;
    state
        .with_host(|host| {
            host.depth -= 1;
            Ok(())
        })
        .map_err(throw)?;
    // Rhai keeps no trace of the calls that such an error passes through.
    result.map_err(|error| match error.is_system_exception() {
        true => {
            let name =
                if function.is_closure() { "a closure" } else { written_name(&function.definition.name) };
            halt(explain(&game, Some(function.script), *error).leaving(name))
        }
        false => error,
    })
}

/// Removes the newest variable, which has this name.
pub fn pop(scope: &mut Scope, name: &str) -> Dynamic {
    let value = scope.get_mut(name).map(take).or_else(|| scope.get(name).cloned()).unwrap_or_default();
    scope.pop();
    value
}
