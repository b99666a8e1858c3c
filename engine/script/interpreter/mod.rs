//! Runs code in Rhai's own tree interpreter, and translates values and errors on the way in and out.

mod bindings;
mod convert;
mod depth;
mod errors;
mod library;
mod ranges;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use bindings::builtin_functions;
pub use convert::{to_dynamic, to_value};
pub use errors::{sentence, unknown_function};
pub use library::{MATHS, check_length};
pub use ranges::RangeCursor;
use rhai::module_resolvers::StaticModuleResolver;
use rhai::{
    AST, ASTFlags, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, ImmutableString, Module,
    ParseError, Position, Scope, Stmt, Token,
};

use super::meter::Meter;
use super::{Function, Host, Settings, syntax};
use crate::fault::{Fault, Result, guarded};
use crate::world::{Value, World};

/// The names that every script can use without declaring them.
pub const GLOBALS: [&str; 4] = ["this", "game", "camera", "INF"];

/// Rhai compares true infinity wrongly.
pub const INF: f64 = 1e300;

/// Words that Rhai reserves but has no use for, and that games have.
const FREED_WORDS: [&str; 16] = [
    "spawn", "go", "goto", "new", "use", "match", "case", "default", "shared", "with", "sync", "static",
    "package", "module", "thread", "void",
];

/// Rhai refuses a function with a reserved name, so such a name gains an underscore inside Rhai.
pub fn written_name(rhai_name: &str) -> &str {
    rhai_name.strip_suffix('_').filter(|word| FREED_WORDS.contains(word)).unwrap_or(rhai_name)
}

/// Whether Rhai has its own meaning for a function of this name.
pub fn is_rhais_own(name: &str) -> bool {
    !rhai::is_valid_function_name(name)
        || FREED_WORDS.contains(&name)
        || builtin_functions().iter().any(|(builtin, _)| builtin == name)
}

/// Holds the host while Rhai runs, so that the functions Rhai calls can borrow it back.
type Lent = Rc<Cell<Option<Box<Host>>>>;

#[derive(Default)]
struct Parsing {
    /// The lines and columns of freed words that are followed by a parenthesis.
    calls: BTreeSet<(usize, usize)>,
    /// Where each parenthesis is, and whether it opens.
    parentheses: Vec<(Position, bool)>,
}

pub struct Interpreter {
    engine: Engine,
    lent: Lent,
    parsing: Rc<RefCell<Parsing>>,
    properties: BTreeSet<String>,
    published: StaticModuleResolver,
}

/// What the code of one script can see.
pub struct Namespace {
    ast: AST,
    imports: Vec<(ImmutableString, Rc<Module>)>,
    constants: Rc<RefCell<BTreeMap<ImmutableString, Dynamic>>>,
    /// What importing it gives.
    module: Rc<Module>,
    /// A cache serves one script only, or it would find another's function of the same name.
    caches: RefCell<Vec<Caches>>,
}

impl Namespace {
    pub fn new<'a>(ast: &AST, imports: impl Iterator<Item = (&'a str, &'a Self)>) -> Self {
        let imports = imports.map(|(alias, imported)| (alias.into(), imported.module.clone())).collect();
        Self {
            ast: ast.clone(),
            imports,
            constants: Rc::default(),
            module: Rc::default(),
            caches: RefCell::default(),
        }
    }

    pub fn has_typed_methods(&self) -> bool {
        self.ast.iter_fn_def().any(|function| function.this_type.is_some())
    }

    pub fn is_public(&self, name: &str, parameters: usize) -> bool {
        self.module.get_script_fn(name, parameters).is_some()
    }
}

impl Interpreter {
    pub fn new(meter: &Rc<Meter>, settings: &Settings) -> Self {
        let lent = Lent::default();
        let parsing = Rc::<RefCell<Parsing>>::default();
        let mut engine = bindings::engine(&lent, meter, settings);
        let state = parsing.clone();
        let watchdog = meter.watchdog.clone();
        #[expect(deprecated, reason = "Rhai marks its unstable interfaces this way")]
        engine.on_parse_token(move |token, position, _| {
            // Rhai's parser takes quadratic time over many thousands of names.
            if let Err(fault) = watchdog.check() {
                return Token::LexError(rhai::LexError::Runtime(fault.message.clone()).into());
            }
            let mut state = state.borrow_mut();
            match token {
                Token::LeftParen | Token::RightParen => {
                    state.parentheses.push((position, token == Token::LeftParen))
                }
                Token::Unit => {
                    let closing = Position::new(
                        position.line().unwrap_or(1) as u16,
                        (position.position().unwrap_or(0) as u16).saturating_add(1),
                    );
                    state.parentheses.extend([(position, true), (closing, false)]);
                }
                // As an ordinary name, `this` can be captured by a closure.
                Token::Reserved(word) if *word == "this" || FREED_WORDS.contains(&word.as_str()) => {
                    let is_call =
                        position.line().zip(position.position()).is_some_and(|at| state.calls.contains(&at));
                    return Token::Identifier(if is_call {
                        Box::new(format!("{word}_").into())
                    } else {
                        word
                    });
                }
                _ => {}
            }
            token
        });
        Self { engine, lent, parsing, properties: BTreeSet::new(), published: StaticModuleResolver::new() }
    }

    /// Also returns where each parenthesis is, and whether it opens.
    pub fn parse(&self, text: &str) -> Result<(AST, Vec<(Position, bool)>), ParseError> {
        let mut calls = BTreeSet::new();
        for (line, number) in text.lines().zip(1..) {
            let mut column = 1;
            for before in line.split('(') {
                let name = before.trim_end();
                let word = FREED_WORDS.iter().find(|word| {
                    name.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next() == Some(word)
                });
                if let Some(word) = word {
                    calls.insert((number, column + name.chars().count() - word.len()));
                }
                column += before.chars().count() + 1;
            }
        }
        self.parsing.replace(Parsing { calls, parentheses: Vec::new() });
        Ok((self.engine.compile(text)?, self.parsing.take().parentheses))
    }

    /// Lets later scripts import one whose top level has run.
    pub fn publish(&mut self, name: &str, namespace: &mut Namespace) -> Result<()> {
        let imports = namespace
            .ast
            .statements()
            .iter()
            .filter(|statement| matches!(statement, Stmt::Import(..)))
            .cloned();
        let constants = namespace.constants.borrow().clone().into_iter().map(|(name, value)| {
            let parts = (
                rhai::Ident { name, pos: Position::NONE },
                Expr::DynamicConstant(Box::new(value), Position::NONE),
                None,
            );
            Stmt::Var(Box::new(parts), ASTFlags::CONSTANT | ASTFlags::EXPORTED, Position::NONE)
        });
        let ast = AST::new_with_source(
            imports.chain(constants),
            namespace.ast.shared_lib().clone(),
            namespace.ast.source().unwrap_or(""),
        );
        let mut module = Module::eval_ast_as_new(Scope::new(), &ast, &self.engine)
            .map_err(|error| Fault::new(error.to_string()))?;
        module.build_index();
        self.published.insert(name, module.clone());
        self.engine.set_module_resolver(self.published.clone());
        namespace.module = Rc::new(module);
        Ok(())
    }
}

/// Evaluates `expr` as part of a script, or of none, leaving what it declares in `scope`. `extra`
/// brings more functions into reach.
fn run(
    host: &mut Host,
    script: Option<usize>,
    this: &Value,
    scope: &mut Scope,
    expr: &Expr,
    extra: Option<&AST>,
) -> Result<Dynamic, Box<EvalAltResult>> {
    let game = host.game.clone();
    let engine = &game.interpreter.engine;
    let namespace = script.map(|script| &game.scripts[script].namespace);
    let mut global = engine.new_global_runtime_state();
    global.level = host.depth;
    if let Some(Namespace { ast, imports, constants, .. }) = namespace {
        global.lib.push(ast.shared_lib().clone());
        global.source = ast.source().map(Into::into);
        global.constants = Some(constants.clone());
        imports.iter().for_each(|(alias, module)| global.push_import(alias.clone(), module.clone()));
    }
    if let Some(extra) = extra {
        global.lib.push(extra.shared_lib().clone());
    }
    let namespace = namespace.filter(|_| extra.is_none());
    let mut caches = namespace.and_then(|namespace| namespace.caches.borrow_mut().pop()).unwrap_or_default();
    let mut this = to_dynamic(this).map_err(errors::throw)?;

    let stand_in = Host::new(game.clone(), World::default());
    game.interpreter.lent.set(Some(Box::new(std::mem::replace(host, stand_in))));
    let mut context = EvalContext::new(engine, &mut global, &mut caches, scope, Some(&mut this));
    #[expect(deprecated, reason = "Rhai marks its unstable interfaces this way")]
    let result = guarded(|| Ok(context.eval_expression_tree_raw(&expr.into(), false)));
    // The standard library's sort panics when a script's comparison contradicts itself.
    let result = result.unwrap_or_else(|_| {
        Err(errors::throw(
            Fault::new("Rhai could not finish this").help("a sort needs a consistent order, and no NaN"),
        ))
    });
    *host = *game.interpreter.lent.take().expect("whatever borrows the host gives it back");

    if let Some(namespace) = namespace {
        namespace.caches.borrow_mut().push(caches);
    }
    result.or_else(|error| match *error {
        EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => Ok(value),
        _ => Err(error),
    })
}

/// Evaluates part of a function, whose variables are in `scope`. `position` answers for a fault that has none.
pub fn walk(
    host: &mut Host,
    script: usize,
    this: &Value,
    scope: &mut Scope,
    expr: &Expr,
    position: Position,
) -> Result<Value> {
    let result = run(host, Some(script), this, scope, expr, None)
        .and_then(|result| to_value(&result).map_err(errors::throw));
    result.map_err(|error| {
        errors::explain(&host.game, Some(script), *error, position).in_file(&host.game.scripts[script].label)
    })
}

pub fn call(host: &mut Host, function: &Function, this: &Value, arguments: &[Value]) -> Result<Value> {
    let mut scope = Scope::new();
    for (name, argument) in function.parameters.iter().zip(arguments) {
        scope.push_dynamic(name, to_dynamic(argument)?);
    }
    walk(host, function.script, this, &mut scope, &function.body, Position::NONE)
}

/// Runs one statement of a top level, keeping what it declares in `scope`.
pub fn declare(host: &mut Host, script: usize, statement: &Stmt, scope: &mut Scope) -> Result<()> {
    if !matches!(statement, Stmt::Import(..)) {
        let outcome = run(host, Some(script), &Value::Unit, scope, &syntax::block([statement.clone()]), None);
        let _ = outcome
            .map_err(|error| errors::explain(&host.game, Some(script), *error, statement.position()))?;
    }
    if let Stmt::Var(parts, flags, _) = statement
        && flags.contains(ASTFlags::CONSTANT)
    {
        let constants = &host.game.scripts[script].namespace.constants;
        if let Some(value) = scope.get(&parts.0.name) {
            constants.borrow_mut().insert(parts.0.name.clone(), value.flatten_clone());
        }
    }
    Ok(())
}

/// Runs a line from the console, and writes out its result.
pub fn evaluate(host: &mut Host, script: Option<usize>, code: &str) -> Result<String> {
    let game = host.game.clone();
    let this = host.running.0.into();
    let (ast, _) =
        game.interpreter.parse(code).map_err(|error| Fault::new(sentence(&error.err_type().to_string())))?;
    let body = syntax::block(ast.statements().iter().cloned());
    let result = run(host, script, &this, &mut Scope::new(), &body, Some(&ast))
        .and_then(|result| to_value(&result).map_err(errors::throw));
    let value = result.map_err(|error| errors::explain(&game, None, *error, Position::NONE))?;
    Ok(show(host, &value))
}

pub fn show(host: &mut Host, value: &Value) -> String {
    let game = host.game.clone();
    let mut scope = Scope::new();
    let shown = to_dynamic(value).ok().zip(game.interpreter.parse("value.to_debug()").ok()).and_then(
        |(value, (ast, _))| {
            run(
                host,
                None,
                &Value::Unit,
                scope.push_dynamic("value", value),
                &syntax::block(ast.statements().iter().cloned()),
                None,
            )
            .ok()
        },
    );
    shown.map_or_else(|| value.describe(), |text| text.to_string())
}
