//! A game's scripts and their functions, and what a name stands for in each.

use std::ops::Range;

use rhai::{Expr, Position, Stmt};

use crate::assets::{FileId, Table};
use crate::fault::Location;
use crate::script::syntax::{self, Definition};
use crate::world::{Symbol, Value};

pub struct Script {
    pub name: Symbol,
    pub file: FileId,
    /// What messages call the file.
    pub label: String,
    pub text: String,
    /// Its declared fields, with their starting values.
    pub fields: Vec<(Symbol, Value)>,
    /// By name.
    pub constants: std::collections::BTreeMap<String, Value>,
    /// Each alias, and the script that it stands for.
    pub imports: Vec<(String, usize)>,
    /// Indexes the game's functions.
    pub functions: Range<usize>,
    /// The same, for the resumable forms of those that can wait. These follow the others.
    pub resumables: Range<usize>,
    pub top_level: Vec<Stmt>,
}

impl Script {
    pub fn location(&self, position: Position) -> Location {
        syntax::location(&self.label, &self.text, position)
    }

    /// The script that it imports as `alias`. Of two with one alias, the later counts.
    pub fn imported(&self, alias: &str) -> Option<usize> {
        self.imports.iter().rfind(|(known, _)| known == alias).map(|&(_, script)| script)
    }
}

pub struct Function {
    pub name: Symbol,
    pub script: usize,
    pub definition: Definition,
    /// The form of it that can stop at a `wait` and go on later, if it can reach one.
    pub resumable: Option<usize>,
}

impl std::ops::Deref for Function {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.definition
    }
}

impl Function {
    pub fn is_closure(&self) -> bool {
        self.definition.name.starts_with(syntax::CLOSURE)
    }
}

const POINTER_MARK: &str = "__function_";

/// Undoes [`Program::pointer_name`]: the name that a script sees, and the function if it is known.
pub fn pointed_at(pointer_name: &str) -> (&str, Option<usize>) {
    match pointer_name.rsplit_once(POINTER_MARK) {
        Some((name, index)) => (name, index.parse().ok()),
        None => {
            (pointer_name, pointer_name.strip_prefix(syntax::CLOSURE).and_then(|index| index.parse().ok()))
        }
    }
}

#[derive(Default)]
pub struct Program {
    pub scripts: Vec<Script>,
    pub functions: Vec<Function>,
    script_numbers: Table<Symbol, usize>,
    /// By script and name, the first of the functions of that name.
    function_numbers: Table<(usize, Symbol), usize>,
    /// The names of the functions that a message can reach.
    messages: Table<Symbol, ()>,
}

impl Program {
    /// `functions` must be in the order that the parser gave them. Returns the script's index.
    pub fn add(
        &mut self,
        mut script: Script,
        functions: impl IntoIterator<Item = (Symbol, Definition)>,
    ) -> usize {
        let index = self.scripts.len();
        script.functions.start = self.functions.len();
        for (name, definition) in functions {
            self.function_numbers.entry((index, name)).or_insert(self.functions.len());
            if definition.parameters.len() <= 1 {
                self.messages.insert(name, ());
            }
            self.functions.push(Function { name, script: index, definition, resumable: None });
        }
        script.functions.end = self.functions.len();
        script.resumables = self.functions.len()..self.functions.len();
        self.script_numbers.entry(script.name).or_insert(index);
        self.scripts.push(script);
        index
    }

    /// For the newest script's functions, in their order.
    pub fn add_resumable(&mut self, function: usize, body: Expr) {
        let Function { name, script, ref definition, .. } = self.functions[function];
        let definition = Definition {
            name: format!("{}{}", definition.name, syntax::RESUMABLE),
            parameters: definition.parameters.clone(),
            this_type: definition.this_type.clone(),
            is_private: definition.is_private,
            body,
        };
        self.functions[function].resumable = Some(self.functions.len());
        self.functions.push(Function { name, script, definition, resumable: None });
        self.scripts[script].resumables.end = self.functions.len();
    }

    /// What to run for a function that is a hook, a timer or a message.
    #[inline]
    pub fn entry(&self, function: usize) -> usize {
        self.functions[function].resumable.unwrap_or(function)
    }

    /// Whether it is either form of a function that can reach a `wait`.
    pub fn can_wait(&self, function: usize) -> bool {
        let Function { script, resumable, .. } = self.functions[function];
        resumable.is_some() || self.scripts[script].resumables.contains(&function)
    }

    pub fn script_named(&self, name: Symbol) -> Option<usize> {
        self.script_numbers.get(&name).copied()
    }

    pub fn functions_of(&self, script: usize) -> &[Function] {
        &self.functions[self.scripts[script].functions.clone()]
    }

    /// A script's functions of one name, as that is written, with the fewest parameters first.
    pub fn forms(&self, script: usize, name: Symbol) -> Range<usize> {
        let Some(&first) = self.function_numbers.get(&(script, name)) else { return 0..0 };
        let later = &self.functions[first..self.scripts[script].functions.end];
        first..first + later.iter().take_while(|function| function.name == name).count()
    }

    /// As [`forms`](Self::forms), by the name that they have in Rhai.
    pub fn named(&self, script: usize, name: &str) -> Range<usize> {
        let Script { functions, resumables, .. } = &self.scripts[script];
        let all = if name.ends_with(syntax::RESUMABLE) { resumables } else { functions };
        let functions = &self.functions[all.clone()];
        let first = functions.partition_point(|function| function.definition.name.as_str() < name);
        let count = functions[first..].iter().take_while(|function| function.definition.name == name).count();
        all.start + first..all.start + first + count
    }

    /// The function that a call means, leaving aside those for one type of `this`.
    pub fn function(&self, script: usize, name: &str, parameters: usize) -> Option<usize> {
        self.named(script, name).find(|&index| {
            self.functions[index].parameters.len() == parameters && self.functions[index].this_type.is_none()
        })
    }

    /// The function that `alias::name(...)` means.
    pub fn imported_function(&self, script: usize, call: &rhai::FnCallExpr) -> Option<usize> {
        let imported = self.scripts[script].imported(&call.namespace.to_string())?;
        self.function(imported, &call.name, call.args.len())
            .filter(|&index| !self.functions[index].is_private)
    }

    /// What Rhai calls a pointer to a function. It is the game's only use of that name, so the pointer
    /// works in any file.
    pub fn pointer_name(&self, index: usize) -> String {
        let function = &self.functions[index];
        let name = &function.definition.name;
        if function.is_closure() {
            format!("{}{index}", syntax::CLOSURE)
        } else {
            format!("{name}{POINTER_MARK}{}", self.named(function.script, name).start)
        }
    }

    /// Whether any script has a function that a message of this name can reach.
    pub fn is_message(&self, name: Symbol) -> bool {
        self.messages.contains_key(&name)
    }

    /// The function of that name which best suits a message with or without an argument.
    pub fn handler(&self, script: usize, name: Symbol, has_argument: bool) -> Option<usize> {
        self.written_handler(script, name, has_argument).map(|function| self.entry(function))
    }

    /// The same function as it was written, and not its resumable form.
    pub fn written_handler(&self, script: usize, name: Symbol, has_argument: bool) -> Option<usize> {
        let parameters = |&index: &usize| self.functions[index].parameters.len();
        let candidates = self.forms(script, name).filter(|index| parameters(index) <= 1);
        candidates.min_by_key(|index| (parameters(index) == 0) == has_argument)
    }
}
