//! Rhai's parser, with `this` and a few reserved words made into ordinary names.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, ASTNode, Engine, Expr, FnAccess, ScriptFuncDef, Stmt, Token};

use super::errors::explain;
use super::{FREED_WORDS, block, location};
use crate::fault::{Fault, Result, is_in_word};
use crate::limits::{self, Watchdog};

/// A function or a closure, as it was written.
pub struct Definition {
    /// Its name in Rhai, which differs for a reserved word.
    pub name: String,
    /// A closure's captures come first.
    pub parameters: Vec<String>,
    /// Always a block.
    pub body: Expr,
    /// The type in `fn int.double()`.
    pub this_type: Option<String>,
    pub is_private: bool,
}

pub struct Parsed {
    pub top_level: Vec<Stmt>,
    /// Sorted by name, and then by their number of parameters.
    pub functions: Vec<Definition>,
    /// The same functions, as Rhai would run them.
    pub module: Rc<rhai::Module>,
}

pub struct Parser {
    engine: Engine,
    /// The lines and columns of freed words that are followed by a parenthesis.
    calls: Rc<RefCell<BTreeSet<(usize, usize)>>>,
}

impl Parser {
    pub fn new(watchdog: Rc<dyn Watchdog>) -> Self {
        let mut engine = Engine::new_raw();
        engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH).disable_symbol("eval");
        let calls = Rc::<RefCell<BTreeSet<_>>>::default();
        let same_calls = calls.clone();
        #[expect(deprecated, reason = "Rhai marks its unstable interfaces this way")]
        engine.on_parse_token(move |token, position, _| {
            // Rhai's parser takes quadratic time over many thousands of names.
            if let Err(fault) = watchdog.check() {
                return Token::LexError(rhai::LexError::Runtime(fault.message.clone()).into());
            }
            match token {
                // As an ordinary name, `this` can be captured by a closure.
                Token::Reserved(word) if *word == "this" || FREED_WORDS.contains(&word.as_str()) => {
                    let at = position.line().zip(position.position());
                    let is_call = at.is_some_and(|at| same_calls.borrow().contains(&at));
                    Token::Identifier(if is_call { Box::new(format!("{word}_").into()) } else { word })
                }
                _ => token,
            }
        });
        Self { engine, calls }
    }

    pub fn parse(&self, file: &str, text: &str) -> Result<Parsed> {
        let calls = calls_of_freed_words(text);
        // A word that is only ever a method is no function of this file. It keeps its name, as a map's key has.
        let functions =
            BTreeSet::from_iter(calls.iter().filter(|call| !call.is_method).map(|call| call.word));
        self.parse_renaming(file, text, calls.iter().filter(|call| functions.contains(call.word)))
    }

    /// A line from the console, whose functions are defined elsewhere.
    pub fn parse_line(&self, text: &str) -> Result<Parsed> {
        self.parse_renaming("", text, calls_of_freed_words(text).iter())
    }

    fn parse_renaming<'c>(
        &self,
        file: &str,
        text: &str,
        calls: impl Iterator<Item = &'c FreedCall<'c>>,
    ) -> Result<Parsed> {
        let too_large = |what: String| {
            Fault::new(format!("the script has more {what}")).help("split it with `import`").in_file(file)
        };
        if text.lines().count() > limits::SCRIPT_LINES {
            return Err(too_large(format!("lines than the limit of {}", limits::shown::SCRIPT_LINES)));
        }
        self.calls.replace(calls.map(|call| call.at).collect());
        let ast = self
            .engine
            .compile(text)
            .map_err(|error| explain(&error, text, location(file, text, error.position())))?;
        let mut functions = Vec::from_iter(ast.iter_fn_def().map(definition));
        if functions.len() + ast.statements().len() > limits::SCRIPT_NAMES {
            let limit = limits::shown::SCRIPT_NAMES;
            return Err(too_large(format!("functions, fields and constants than the limit of {limit}")));
        }
        functions.sort_by(|a, b| {
            (&a.name, a.parameters.len(), &a.this_type).cmp(&(&b.name, b.parameters.len(), &b.this_type))
        });
        Ok(Parsed { top_level: ast.statements().to_vec(), functions, module: ast.shared_lib().clone() })
    }
}

/// A freed word that is followed by a parenthesis.
struct FreedCall<'t> {
    word: &'t str,
    /// Its line and column.
    at: (usize, usize),
    is_method: bool,
}

fn calls_of_freed_words(text: &str) -> Vec<FreedCall<'_>> {
    let mut calls = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let mut column = 1;
        for before in line.split('(') {
            let code = before.trim_end();
            let last_word = code.rsplit(|c| !is_in_word(c)).next().unwrap_or("");
            if FREED_WORDS.contains(&last_word) {
                let lead = &code[..code.len() - last_word.len()];
                // Neither a range's end nor the name in `fn map.go()`.
                let is_method = lead.trim_end().strip_suffix('.').is_some_and(|receiver| {
                    !receiver.ends_with('.') && receiver.split_whitespace().nth_back(1) != Some("fn")
                });
                calls.push(FreedCall {
                    word: last_word,
                    at: (number, column + lead.chars().count()),
                    is_method,
                });
            }
            column += before.chars().count() + 1;
        }
    }
    calls
}

fn definition(function: &Rc<ScriptFuncDef>) -> Definition {
    // A function's body can be reached only by walking.
    let mut alone = rhai::Module::new();
    alone.set_script_fn(function.clone());
    let mut statements: Vec<Stmt> = Vec::new();
    AST::new([], alone).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push((*statement).clone());
        }
        true
    });
    Definition {
        name: function.name.to_string(),
        parameters: function.params.iter().map(ToString::to_string).collect(),
        body: block(statements),
        this_type: function.this_type.as_ref().map(ToString::to_string),
        is_private: function.access == FnAccess::Private,
    }
}
