//! Reads expressions: where each one's value comes from, and what is known of a call's arguments.

use rhai::{Expr, FnCallExpr, Position};

use super::Reader;
use super::chains::{Ending, path};
use crate::fault::{Fault, Location};
use crate::script::analysis::outline::{Argument, Mention, Root, Source, Usage};
use crate::script::syntax::{self, Chain, Closure, GLOBALS, written_name};

impl<'a> Reader<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr, usage: Usage) -> Source {
        if let Some(closure) = Closure::of(expr.into()) {
            return self.closure(&closure);
        }
        match expr {
            Expr::Unit(_) => Source::default(),
            Expr::StringConstant(..) => {
                self.note_escape(std::slice::from_ref(expr), expr.position());
                Root::Text.into()
            }
            Expr::InterpolatedString(parts, position) => {
                self.note_escape(parts, *position);
                for part in parts.iter().filter(|part| !matches!(part, Expr::StringConstant(..))) {
                    self.expr(part, Usage::Used);
                }
                Root::Text.into()
            }
            Expr::Variable(..) => {
                if let Some(local) = syntax::variable_name(expr).and_then(|name| self.local(name)) {
                    self.note_read(local, true);
                }
                self.variable(expr)
            }
            Expr::Array(items, _) => {
                let mut held = Source::default();
                for item in items {
                    held = held.or(self.expr(item, Usage::Used));
                }
                held.held().or(Root::Plain.into())
            }
            Expr::Map(parts, _) => {
                let mut held = Source::default();
                for (key, value) in &parts.0 {
                    let value = self.expr(value, Usage::Used);
                    self.assign(Root::Field(key.name.to_string()).into(), value.clone());
                    held = held.or(value);
                }
                held.held().or(Root::Map.into())
            }
            Expr::Coalesce(choices, _) => {
                let mut result = Source::default();
                for (choice, number) in choices.iter().zip(1..) {
                    result = result.or(match Chain::of(choice) {
                        Some(chain) if number < choices.len() => self.chain(&chain, Ending::Optional),
                        _ => self.expr(choice, if number < choices.len() { Usage::Used } else { usage }),
                    });
                }
                result
            }
            Expr::Stmt(block) => self.block(block, usage),
            Expr::FnCall(call, position) => self.call(call, None, usage, *position),
            _ if let Some(chain) = Chain::of(expr) => self.chain(&chain, Ending::Read(usage)),
            _ => {
                self.operands(expr.into());
                Root::Plain.into()
            }
        }
    }

    /// The syntax tree does not keep which quotes a string had.
    fn note_escape(&mut self, parts: &[Expr], start: Position) {
        let has_escape = |part: &Expr| matches!(part, Expr::StringConstant(text, _) if text.contains("\\n"));
        if parts.iter().any(has_escape) {
            let Location { source_line, column, .. } = self.location(start);
            if source_line.chars().nth(column.wrapping_sub(1)) == Some('`') {
                self.mention(Mention::EscapeInBackticks, start);
            }
        }
    }

    pub(super) fn source_of(&self, local: usize) -> Source {
        let closure = self.outline.variables[local].closure;
        closure.map_or(Root::Variable(local), Root::Function).into()
    }

    fn pointer_to(&self, function: &str) -> Source {
        Source(self.outline.functions_named(function).iter().map(|&body| (Root::Function(body), 0)).collect())
    }

    /// Notes a fault if there is no such variable.
    pub(super) fn variable(&mut self, expr: &Expr) -> Source {
        let Expr::Variable(parts, _, position) = expr else { return Root::Unknown.into() };
        let name = parts.1.as_str();
        let constant = || Root::Field(name.into()).into();
        let fault = if !parts.2.is_empty() {
            let alias = parts.2.to_string();
            match self.script.imported(&alias).map(|script| &self.program.scripts[script].constants) {
                Some(known) if known.contains_key(name) => return constant(),
                Some(known) => Fault::unknown(&format!("constant in `{alias}`"), name, known.keys()),
                None if alias == "global" && self.constants.contains_key(name) => return constant(),
                None => Fault::unknown("import", &alias, self.script.imports.iter().map(|(alias, _)| alias)),
            }
        } else if let Some(local) = self.local(name) {
            return self.source_of(local);
        } else if self.constants.contains_key(name) {
            return constant();
        } else if GLOBALS.contains(&name) {
            return Source::from(match name {
                "this" => Root::This(self.body),
                "game" | "camera" => Root::Entity,
                _ => Root::Plain,
            });
        } else if self.fields.contains(name) {
            Fault::new(format!("`{name}` is a field of the entity, not a variable"))
                .help(format!("write `this.{name}`, or declare it with `const`"))
        } else if !self.program.named(self.index, name).is_empty() {
            return self.pointer_to(written_name(name));
        } else {
            let locals = self.locals.iter().map(|&local| self.outline.variables[local].name.as_str());
            let known: Vec<&str> = locals.chain(self.constants.keys().copied()).chain(GLOBALS).collect();
            let help = match name {
                "self" => "write `this`".into(),
                "Math" | "math" => "its functions need no prefix: write floor(x)".into(),
                "pyxel" | "love" => {
                    "functions need no prefix, and have other names: see docs/coming-from.md".into()
                }
                "PI" | "E" => format!("it is a function: write `{name}()`"),
                "dt" => {
                    "only `update(dt)` and `late_update(dt)` are given it; pass it on as an argument".into()
                }
                _ if let Some(hint) = (self.hint)(name) => hint,
                _ => crate::fault::nearest(name, &known)
                    .map_or(format!("declare it first: let {name} = 0;"), |near| {
                        format!("did you mean `{near}`?")
                    }),
            };
            Fault::new(format!("there is no variable named `{name}`")).help(help)
        };
        self.outline.faults.push(fault.at(|| self.location(*position)));
        Root::Unknown.into()
    }

    pub(super) fn call(
        &mut self,
        call: &'a FnCallExpr,
        receiver: Option<((Argument, Location), Source)>,
        usage: Usage,
        position: Position,
    ) -> Source {
        let is_method = receiver.is_some();
        let (mut arguments, mut sources): (Vec<_>, Vec<_>) = receiver.into_iter().unzip();
        for argument in &call.args {
            arguments.push(self.argument(argument));
            sources.push(self.expr(argument, Usage::Used));
        }
        let name = written_name(&call.name);
        let result = match &arguments[..] {
            [(Argument::Text(function), _)] if name == "Fn" => self.pointer_to(function),
            _ => Root::Call(self.outline.mentions.len()).into(),
        };
        let module = call.is_qualified().then(|| call.namespace.to_string());
        self.mention(
            Mention::Call { module, name: name.into(), is_method, arguments, sources, usage },
            position,
        );
        result
    }

    pub(super) fn argument(&self, expr: &Expr) -> (Argument, Location) {
        let literal = syntax::variable_name(expr)
            .and_then(|name| self.constant(name))
            .filter(|value| !matches!(value, Expr::Array(..) | Expr::Map(..)));
        let argument = match literal.unwrap_or(expr) {
            Expr::StringConstant(text, _) => Argument::Text(text.to_string()),
            Expr::IntegerConstant(number, _) => Argument::Int(*number),
            Expr::FloatConstant(..) => Argument::Float,
            Expr::Map(parts, _) => Argument::Entries(
                parts
                    .0
                    .iter()
                    .map(|(key, value)| (key.name.to_string(), self.location(key.pos), self.argument(value)))
                    .collect(),
            ),
            Expr::Array(items, _) if items.len() < 256 => {
                Argument::Items(items.iter().map(|item| self.argument(item)).collect())
            }
            Expr::FnCall(call, _)
                if call.name == "/"
                    && let Some(dividend) = path(&call.args[0]) =>
            {
                match self.argument(&call.args[1]).0 {
                    Argument::Int(divisor) => Argument::Quotient(dividend, divisor),
                    _ => Argument::Unknown,
                }
            }
            _ => path(expr).map_or(Argument::Unknown, Argument::Path),
        };
        (argument, self.location(expr.start_position()))
    }
}
