//! Reads a script's syntax tree into its outline.

mod chains;
mod expressions;
mod statements;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rhai::{ASTFlags, Expr, Position, Stmt};

use super::*;
use crate::fault::is_in_word;
use crate::script::analysis::{Program, Script};
use crate::script::syntax::{self, Closure, written_name};

struct Reader<'a> {
    program: &'a Program,
    /// The cure for a name that is no variable, if the engine knows it as something else.
    hint: &'a dyn Fn(&str) -> Option<String>,
    script: &'a Script,
    /// The script's, in the program.
    index: usize,
    /// These two are shared by its thousands of locations. A very long line is left empty.
    file: Arc<str>,
    lines: Vec<Arc<str>>,
    outline: Outline,
    body: usize,
    /// The variables in scope, outermost first.
    locals: Vec<usize>,
    /// The top level's `let`s.
    fields: BTreeSet<&'a str>,
    constants: BTreeMap<&'a str, &'a Expr>,
    time: usize,
    /// When each loop or closure that is being read began, outermost first.
    loops: Vec<usize>,
    /// The variable that the statement being read does nothing but change. Looking into it there is no use of it.
    changing: Option<usize>,
}

impl Outline {
    pub fn of(program: &Program, index: usize, hint: &dyn Fn(&str) -> Option<String>) -> Self {
        let script = &program.scripts[index];
        let functions = program.functions_of(index);
        let mut outline =
            Self { file: script.label.clone(), bodies: vec![Body::default()], ..Self::default() };
        let named = || functions.iter().filter(|function| !function.definition.name.contains('$'));
        for function in named() {
            let name = written_name(&function.definition.name);
            outline.functions.entry(name.into()).or_default().push(outline.bodies.len());
            outline.bodies.push(Body { function: name.into(), ..Body::default() });
        }

        let mut reader = Reader {
            program,
            hint,
            script,
            index,
            file: script.label.as_str().into(),
            lines: script.text.lines().map(|line| if line.len() < 400 { line } else { "" }.into()).collect(),
            outline,
            body: 0,
            locals: Vec::new(),
            fields: BTreeSet::new(),
            constants: BTreeMap::new(),
            time: 0,
            loops: Vec::new(),
            changing: None,
        };
        reader.top_level();
        for (function, body) in named().zip(1..) {
            reader.locals.clear();
            reader.function(body, &function.parameters, &function.body);
        }

        let mut outline = reader.outline;
        outline.last_definitions =
            outline.definitions.iter().map(|(name, _)| name.clone()).zip(0..).collect();
        outline
            .faults
            .sort_by_key(|fault| fault.location.as_ref().map(|location| (location.line, location.column)));
        outline
    }
}

impl<'a> Reader<'a> {
    /// There is a place for every name in the file, so each takes care to be quick and small.
    fn location(&self, position: Position) -> Location {
        let line = position.line().unwrap_or(0);
        let source_line = self.lines.get(line.wrapping_sub(1)).cloned().unwrap_or_default();
        Location {
            file: self.file.clone(),
            line,
            column: position.position().unwrap_or(1).max(1),
            source_line,
        }
    }

    /// The syntax tree does not keep where a function's name stands.
    fn find_function_names(&mut self) {
        for (line, number) in self.lines.iter().zip(1..) {
            let code = line.split("//").next().unwrap_or("");
            for (at, _) in
                code.match_indices("fn ").filter(|&(at, _)| !code[..at].ends_with(is_in_word)).take(50)
            {
                let rest = code[at + 3..].trim_start();
                let name = rest.split(|c| !is_in_word(c)).next().unwrap_or("");
                let column = code[..code.len() - rest.len()].chars().count() + 1;
                if code[..at].trim_end().ends_with("private") {
                    self.outline.private.insert(name.into());
                }
                self.outline.definitions.push((
                    name.into(),
                    Location {
                        file: self.file.clone(),
                        line: number,
                        column,
                        source_line: String::from_iter(line.chars().take(400)).into(),
                    },
                ));
            }
        }
    }

    fn mention(&mut self, mention: Mention, position: Position) {
        self.outline.mentions.push((self.body, mention, self.location(position)));
    }

    fn tick(&mut self) -> usize {
        self.time += 1;
        self.time
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().copied().rfind(|&local| self.outline.variables[local].name == name)
    }

    fn constant(&self, name: &str) -> Option<&'a Expr> {
        let is_shadowed = self.local(name).is_some_and(|local| self.outline.variables[local].body != 0);
        self.constants.get(name).copied().filter(|_| !is_shadowed)
    }

    fn declare(&mut self, name: &str, original: Original, value: Source) -> usize {
        let variable = self.outline.variables.len();
        let declared_at = self.tick();
        self.outline.variables.push(Variable {
            name: name.into(),
            original,
            first_value: None,
            body: self.body,
            changes: Vec::new(),
            is_passed_on: false,
            declared_at,
            last_read: None,
            closure: None,
        });
        self.locals.push(variable);
        self.assign(Root::Variable(variable).into(), value);
        variable
    }

    fn assign(&mut self, place: Source, value: Source) {
        if !value.0.is_empty() {
            self.outline.assignments.push((place, value));
        }
    }

    fn note_read(&mut self, local: usize, is_whole: bool) {
        let now = self.tick();
        let variable = &mut self.outline.variables[local];
        variable.is_passed_on |= is_whole;
        if is_whole || self.changing != Some(local) {
            // A closure can be called at any later time.
            let time = if variable.body == self.body { now } else { usize::MAX };
            variable.last_read = variable.last_read.max(Some(time));
        }
    }

    fn note_change(&mut self, local: usize, holders: Vec<Holder>, position: Position) -> &mut Change {
        let now = self.tick();
        let location = self.location(position);
        let variable = &mut self.outline.variables[local];
        let seen_from = self.loops.iter().copied().find(|&start| start > variable.declared_at).unwrap_or(now);
        variable.changes.push_mut(Change {
            location,
            holders,
            method: None,
            is_result: false,
            body: self.body,
            seen_from,
        })
    }

    fn top_level(&mut self) {
        let statements = &self.script.top_level;
        for statement in statements {
            if let Stmt::Var(parts, flags, _) = statement {
                if flags.contains(ASTFlags::CONSTANT) {
                    self.constants.insert(&parts.0.name, &parts.1);
                } else {
                    self.fields.insert(&parts.0.name);
                }
                self.outline.definitions.push((parts.0.name.to_string(), self.location(parts.0.pos)));
            }
        }
        self.find_function_names();
        for statement in statements {
            self.statement(statement, Usage::Dropped);
        }
        for local in self.locals.clone() {
            self.note_read(local, true);
            let field = Root::Field(self.outline.variables[local].name.clone());
            self.assign(field.into(), self.source_of(local));
        }
    }

    fn function(&mut self, body: usize, parameters: &[String], block: &'a Expr) {
        let outer_body = std::mem::replace(&mut self.body, body);
        let outer_locals = self.locals.len();
        for name in parameters {
            let parameter = self.declare(name, Original::Argument, Source::default());
            self.outline.bodies[body].parameters.push(parameter);
        }
        let result = self.expr(block, Usage::Last);
        self.assign(Root::Returned(body).into(), result);
        self.locals.truncate(outer_locals);
        self.body = outer_body;
    }

    fn closure(&mut self, closure: &Closure) -> Source {
        let Some(found) = self.program.named(self.index, &closure.name).next() else {
            return Root::Unknown.into();
        };
        let body = self.outline.bodies.len();
        let function = self.outline.bodies[self.body].function.clone();
        self.outline.bodies.push(Body { function, parameters: Vec::new(), parent: Some(self.body) });
        let syntax::Definition { parameters, body: block, .. } = &self.program.functions[found].definition;
        self.repeating(|reader| reader.function(body, &parameters[closure.captures.len()..], block));
        Root::Function(body).into()
    }

    /// Reads code that can run more than once.
    fn repeating(&mut self, read: impl FnOnce(&mut Self)) {
        let start = self.tick();
        self.loops.push(start);
        read(self);
        self.loops.pop();
    }
}
