//! Reads a script's syntax tree into its outline.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::*;
use crate::fault::is_in_word;
use crate::script::analysis::{Program, Script};
use crate::script::syntax::{self, Chain, Closure, GLOBALS, written_name};

struct Reader<'a> {
    program: &'a Program,
    /// The cure for a name that is no variable, if the engine knows it as something else.
    hint: &'a dyn Fn(&str) -> Option<String>,
    script: &'a Script,
    /// The script's, in the program.
    index: usize,
    lines: Vec<&'a str>,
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
            lines: script.text.lines().collect(),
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

/// The variable that a statement changes, if it does nothing else.
fn changed_variable(statement: &Stmt) -> Option<&str> {
    fn of_all<'a>(statements: impl IntoIterator<Item = &'a Stmt>) -> Option<&'a str> {
        let mut names = statements.into_iter().map(changed_variable);
        let first = names.next()??;
        names.all(|name| name == Some(first)).then_some(first)
    }
    match statement {
        Stmt::Assignment(parts) => {
            syntax::variable_name(Chain::of(&parts.1.lhs).map_or(&parts.1.lhs, |chain| chain.root))
        }
        Stmt::Expr(expr) => {
            let chain = Chain::of(expr)?;
            syntax::variable_name(chain.root).filter(|_| {
                chain.links.last().and_then(|link| link.method()).is_some_and(|call| only_changes(&call.name))
            })
        }
        Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
            of_all(flow.body.iter().chain(&flow.branch))
        }
        Stmt::For(parts, _) => of_all(&parts.2.body),
        Stmt::Block(block) => of_all(&**block),
        _ => None,
    }
}

/// What is done with the end of a chain.
enum Ending<'a> {
    Read(Usage),
    /// It stands left of `??`.
    Optional,
    Assigned {
        value: &'a Expr,
        reads_first: bool,
    },
}

impl<'a> Reader<'a> {
    /// There is a place for every name in the file, so each takes care to be quick and small.
    fn location(&self, position: Position) -> Location {
        let mut location = syntax::location(&self.script.label, "", position);
        location.source_line = self
            .lines
            .get(location.line.wrapping_sub(1))
            .filter(|line| line.len() < 400)
            .copied()
            .unwrap_or("")
            .into();
        location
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
                        file: self.script.label.clone(),
                        line: number,
                        column,
                        source_line: line.chars().take(400).collect(),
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

    fn argument(&self, expr: &Expr) -> (Argument, Location) {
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

    fn block(&mut self, block: &'a rhai::StmtBlock, usage: Usage) -> Source {
        let Some((last, others)) = block.statements().split_last() else { return Source::default() };
        let outer = self.locals.len();
        for statement in others {
            self.statement(statement, Usage::Dropped);
        }
        let result = self.statement(last, usage);
        self.locals.truncate(outer);
        result
    }

    fn statement(&mut self, statement: &'a Stmt, usage: Usage) -> Source {
        let outer = self.changing;
        self.changing = outer.or_else(|| self.local(changed_variable(statement)?));
        let result = self.statement_parts(statement, usage);
        self.changing = outer;
        result
    }

    fn statement_parts(&mut self, statement: &'a Stmt, usage: Usage) -> Source {
        match statement {
            Stmt::Expr(expr) => return self.expr(expr, usage),
            Stmt::FnCall(call, position) => return self.call(call, None, usage, *position),
            Stmt::Block(block) => return self.block(block, usage),
            Stmt::If(flow, _) => {
                self.expr(&flow.expr, Usage::Used);
                return self.block(&flow.body, usage).or(self.block(&flow.branch, usage));
            }
            Stmt::Switch(parts, _) => {
                self.expr(&parts.0, Usage::Used);
                let mut result = Source::default();
                for arm in &parts.1.expressions {
                    self.expr(&arm.lhs, Usage::Used);
                    result = result.or(self.expr(&arm.rhs, usage));
                }
                return result;
            }
            Stmt::TryCatch(flow, _) => {
                let result = self.block(&flow.body, usage);
                let outer = self.locals.len();
                if let Some(name) = syntax::variable_name(&flow.expr) {
                    self.declare(name, Original::Nothing, Root::Unknown.into());
                }
                self.block(&flow.branch, Usage::Dropped);
                self.locals.truncate(outer);
                return result;
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                self.repeating(|reader| {
                    reader.expr(&flow.expr, Usage::Used);
                    reader.block(&flow.body, Usage::Dropped);
                });
                // `break` can give anything.
                return Root::Unknown.into();
            }
            Stmt::For(parts, _) => {
                let items = self.expr(&parts.2.expr, Usage::Used);
                let outer = self.locals.len();
                self.repeating(|reader| {
                    if let Some(counter) = &parts.1 {
                        reader.declare(&counter.name, Original::Nothing, Root::Plain.into());
                    }
                    reader.declare(&parts.0.name, Original::Items(path(&parts.2.expr)), items.item());
                    reader.block(&parts.2.body, Usage::Dropped);
                });
                self.locals.truncate(outer);
                return Root::Unknown.into();
            }
            Stmt::Var(parts, ..) => {
                let value = self.expr(&parts.1, Usage::Used);
                // Each use of the variable then stands for the closure, and shows how that is called.
                if let [(Root::Function(body), 0)] = value.0[..] {
                    let variable = self.declare(&parts.0.name, Original::Nothing, Source::default());
                    self.outline.variables[variable].closure = Some(body);
                } else {
                    self.declare(&parts.0.name, original(&parts.1), value);
                }
            }
            Stmt::Assignment(parts) => {
                self.assignment(&parts.1.lhs, &parts.1.rhs, parts.0.is_op_assignment())
            }
            Stmt::Return(Some(value), ..) => {
                let value = self.expr(value, Usage::Used);
                self.assign(Root::Returned(self.body).into(), value);
            }
            _ => self.operands(statement.into()),
        }
        Source::default()
    }

    fn operands(&mut self, node: ASTNode<'a>) {
        for child in syntax::children(node) {
            if let ASTNode::Expr(expr) = child {
                self.expr(expr, Usage::Used);
            }
        }
    }

    fn assignment(&mut self, target: &'a Expr, value: &'a Expr, reads_first: bool) {
        let mut source = self.expr(value, Usage::Used);
        let chain = Chain::of(target);
        let root = syntax::variable_name(chain.as_ref().map_or(target, |chain| chain.root));
        // A closure has its own copy of a constant.
        if let Some(name) = root.filter(|name| self.constant(name).is_some())
            && self.outline.bodies[self.body].parent.is_none()
        {
            let fault = Fault::new(format!("`{name}` is a constant, and cannot be changed"))
                .help("declare it with `let` to make it a field");
            self.outline.faults.push(fault.at(|| self.location(target.start_position())));
        }
        let place = match chain {
            Some(chain) => self.chain(&chain, Ending::Assigned { value, reads_first }),
            None if let Some(local) = root.and_then(|name| self.local(name)) => {
                self.note_change(local, Vec::new(), target.position());
                Root::Variable(local).into()
            }
            None => self.expr(target, Usage::Used),
        };
        // `+=` on an array adds an item.
        if reads_first {
            source = source.clone().held().or(source);
        }
        self.assign(place, source);
    }

    fn expr(&mut self, expr: &'a Expr, usage: Usage) -> Source {
        if let Some(closure) = Closure::of(expr.into()) {
            return self.closure(&closure);
        }
        match expr {
            Expr::Unit(_) => Source::default(),
            Expr::StringConstant(..) => Root::Text.into(),
            Expr::InterpolatedString(..) => {
                self.operands(expr.into());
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

    fn source_of(&self, local: usize) -> Source {
        let closure = self.outline.variables[local].closure;
        closure.map_or(Root::Variable(local), Root::Function).into()
    }

    fn pointer_to(&self, function: &str) -> Source {
        Source(self.outline.functions_named(function).iter().map(|&body| (Root::Function(body), 0)).collect())
    }

    /// Notes a fault if there is no such variable.
    fn variable(&mut self, expr: &Expr) -> Source {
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

    fn call(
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

    fn chain(&mut self, chain: &Chain<'a>, ending: Ending<'a>) -> Source {
        let root = syntax::variable_name(chain.root);
        let mut source = match root {
            Some(_) => self.variable(chain.root),
            None => self.expr(chain.root, Usage::Used),
        };
        let mut receiver = root.map(String::from);
        let mut holders = Vec::new();
        for (link, number) in chain.links.iter().zip(1..) {
            let position = link.expr.position();
            let is_last = number == chain.links.len();
            if let Some(name) = link.property().map(String::from) {
                let owner = match receiver.as_deref() {
                    Some("this") => Owner::This,
                    Some("game") => Owner::Game,
                    Some("camera") => Owner::Camera,
                    _ => Owner::Other,
                };
                holders.push(Holder::OfProperty(source.clone()));
                source = source.item().or(Root::Field(name.clone()).into());
                match ending {
                    Ending::Assigned { value, reads_first: false } if is_last => {
                        self.mention(Mention::Write { owner, name, value: self.argument(value) }, position)
                    }
                    Ending::Assigned { .. } if is_last => {
                        self.mention(
                            Mention::Read { owner, name: name.clone(), is_optional: false },
                            position,
                        );
                        self.mention(Mention::Update { owner, name }, position);
                    }
                    _ => {
                        let is_optional = matches!(ending, Ending::Optional);
                        self.mention(Mention::Read { owner, name, is_optional }, position);
                    }
                }
            } else if let Some(call) = link.method() {
                let known = receiver.clone().map_or(Argument::Unknown, Argument::Path);
                let known = (known, self.location(chain.root.start_position()));
                let usage = match ending {
                    Ending::Read(usage) if is_last => usage,
                    _ => Usage::Used,
                };
                source = self.call(call, Some((known, source)), usage, position);
            } else {
                let index = self.expr(link.expr, Usage::Used);
                holders.push(Holder::OfItem(source.clone(), index));
                source = source.item();
            }
            receiver = receiver.zip(link.property()).map(|(path, name)| format!("{path}.{name}"));
        }
        if let Some(local) = root.and_then(|name| self.local(name)) {
            self.note_chain(local, chain, holders, &ending);
        }
        source
    }

    /// Notes a chain from a local variable as a change to it, or else as a read.
    fn note_chain(&mut self, local: usize, chain: &Chain, holders: Vec<Holder>, ending: &Ending) {
        let position = chain.root.position();
        let methods = chain.links.len() - holders.len();
        let last_method = chain.links.last().and_then(|link| link.method()).map(|call| call.name.as_str());
        match (ending, last_method) {
            (Ending::Assigned { .. }, _) if methods == 0 => {
                self.note_change(local, holders, position);
            }
            (&Ending::Read(usage @ (Usage::Dropped | Usage::Last)), Some(name))
                if methods == 1 && changing_method(name).is_some() =>
            {
                let change = self.note_change(local, holders, position);
                change.method = Some(name.into());
                change.is_result = usage == Usage::Last && !only_changes(name);
            }
            _ => self.note_read(local, false),
        }
    }
}

/// What a variable that is declared as `expr` is a copy of.
fn original(expr: &Expr) -> Original {
    let Some(chain) = Chain::of(expr) else { return Original::Nothing };
    let properties = chain.links.iter().map_while(|link| link.property());
    let rest = &chain.links[properties.clone().count()..];
    let Some(root) = syntax::variable_name(chain.root) else { return Original::Nothing };
    let path = Vec::from_iter([root].into_iter().chain(properties)).join(".");
    match rest {
        [] => Original::Field(path),
        _ if rest.iter().all(|link| link.is_index) => Original::Indexed(path),
        _ => Original::Nothing,
    }
}

fn path(expr: &Expr) -> Option<String> {
    let Some(chain) = Chain::of(expr) else { return syntax::variable_name(expr).map(String::from) };
    chain.links.iter().try_fold(syntax::variable_name(chain.root)?.to_owned(), |path, link| {
        Some(format!("{path}.{}", link.property()?))
    })
}
