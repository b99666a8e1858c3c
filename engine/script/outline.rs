//! What a script defines and mentions, free of Rhai's types, for the loader, `check` and the editor.

use std::collections::BTreeSet;

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

pub use super::interpreter::builtin_functions;
use super::interpreter::{GLOBALS, written_name};
use super::syntax::{self, Chain};
use super::{Game, Script};
use crate::fault::{Fault, Location};

/// What is known of an argument without running.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Text(String),
    Int(i64),
    Float,
    /// A map literal: each key, where it stands, and its value.
    Entries(Vec<(String, Location, (Argument, Location))>),
    /// An array literal.
    Items(Vec<(Argument, Location)>),
    /// A variable or a chain of properties, such as `this.angle`.
    Path(String),
    /// A path divided by a whole number.
    Quotient(String, i64),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    This,
    Game,
    Camera,
    Other,
}

#[derive(Clone, Debug)]
pub enum Mention {
    /// Operators are calls too. A method's receiver is its first argument.
    Call {
        module: Option<String>,
        name: String,
        is_method: bool,
        arguments: Vec<(Argument, Location)>,
    },
    Read {
        owner: Owner,
        name: String,
    },
    Write {
        owner: Owner,
        name: String,
        value: (Argument, Location),
    },
    /// `+=` or one of its like. A `Read` comes with it.
    Update {
        owner: Owner,
        name: String,
    },
    /// A local variable that starts as a copy of a field or, with no `of`, of an argument.
    Copy {
        local: String,
        of: Option<String>,
    },
    /// A loop's variable, which is a copy of each item of a field.
    Item {
        local: String,
        of: String,
    },
    /// A property of a local variable is assigned. If that is an entity, the change is real.
    Edit {
        local: String,
    },
    /// A local variable is changed in place.
    Change {
        local: String,
    },
    /// A local variable is read.
    Use {
        local: String,
        is_whole: bool,
    },
}

#[derive(Default)]
pub struct Outline {
    /// Functions, fields and constants, where each is defined.
    pub definitions: Vec<(String, Location)>,
    /// Each with the function that it is in, which is empty at the top level.
    pub mentions: Vec<(String, Mention, Location)>,
    /// Unknown variables, and assignments to constants.
    pub faults: Vec<Fault>,
    file: String,
}

struct Reader<'a> {
    game: &'a Game,
    script: &'a Script,
    lines: Vec<&'a str>,
    outline: Outline,
    function: String,
    locals: Vec<String>,
    /// The top level's names, and whether each is a constant.
    declared: Vec<(&'a str, bool, &'a Expr)>,
}

impl Outline {
    pub fn of(game: &Game, index: usize) -> Self {
        let script = &game.scripts[index];
        let outline = Self { file: script.label.clone(), ..Self::default() };

        let mut reader = Reader {
            game,
            script,
            lines: script.text.lines().collect(),
            outline,
            function: String::new(),
            locals: Vec::new(),
            declared: Vec::new(),
        };
        for statement in &script.top_level {
            if let Stmt::Var(parts, flags, _) = statement {
                reader.declared.push((&parts.0.name, flags.contains(ASTFlags::CONSTANT), &parts.1));
                reader.outline.definitions.push((parts.0.name.to_string(), reader.location(parts.0.pos)));
            }
        }
        reader.find_function_names();
        script.top_level.iter().for_each(|statement| reader.node(statement.into()));
        let mut read = BTreeSet::new();
        // A closure is read after the function that it stands in, and counts as part of it.
        let mut pending: Vec<(String, String)> = game
            .functions_of(index)
            .iter()
            .filter(|function| !function.rhai_name.contains('$'))
            .map(|function| (function.rhai_name.clone(), written_name(&function.rhai_name).into()))
            .collect();
        pending.extend(
            script
                .top_level
                .iter()
                .flat_map(|statement| closures(statement.into()))
                .map(|closure| (closure, String::new())),
        );
        while let Some((name, owner)) = pending.pop() {
            let first = game.functions_of(index).partition_point(|function| function.rhai_name < name);
            for function in game.functions_of(index)[first..]
                .iter()
                .take_while(|function| function.rhai_name == name)
                .filter(|_| !read.contains(&name))
            {
                reader.function = owner.clone();
                reader.locals = function.parameters.clone();
                for local in function.parameters.iter().filter(|_| !name.contains('$')).cloned() {
                    reader.mention(Mention::Copy { local, of: None }, Position::NONE);
                }
                reader.node((&function.body).into());
                pending.extend(
                    closures((&function.body).into()).into_iter().map(|closure| (closure, owner.clone())),
                );
            }
            read.insert(name);
        }
        reader
            .outline
            .faults
            .sort_by_key(|fault| fault.location.as_ref().map(|location| (location.line, location.column)));
        reader.outline
    }

    pub fn definition(&self, name: &str) -> Location {
        self.definitions
            .iter()
            .rfind(|(defined, _)| defined == name)
            .map_or(Location::file(&self.file), |(_, location)| location.clone())
    }

    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.mentions.iter().filter_map(|(_, mention, _)| match mention {
            Mention::Read { name, .. } | Mention::Write { name, .. } => Some(name.as_str()),
            _ => None,
        })
    }
}

fn closures(root: ASTNode) -> Vec<String> {
    let mut names = Vec::new();
    syntax::walk(root, &mut |node| {
        if let Some(name) = syntax::closure_name(node) {
            names.push(name);
        }
        true
    });
    names
}

impl<'a> Reader<'a> {
    /// There is a place for every name in the file, so each takes care to be quick and small.
    fn location(&self, position: Position) -> Location {
        let mut location = self.script.insertions.location(&self.script.label, "", position);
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
            for (at, _) in code
                .match_indices("fn ")
                .filter(|&(at, _)| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
                .take(50)
            {
                let rest = code[at + 3..].trim_start();
                let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
                let column = code[..code.len() - rest.len()].chars().count() + 1;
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
        self.outline.mentions.push((self.function.clone(), mention, self.location(position)));
    }

    fn is_local(&self, name: &str) -> bool {
        self.locals.iter().any(|local| local == name)
    }

    fn constant(&self, name: &str) -> Option<&'a Expr> {
        let is_shadowed = !self.function.is_empty() && self.is_local(name);
        self.declared
            .iter()
            .rfind(|&&(declared, is_constant, _)| declared == name && is_constant && !is_shadowed)
            .map(|&(.., value)| value)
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

    fn scoped(
        &mut self,
        names: impl IntoIterator<Item = String>,
        nodes: impl IntoIterator<Item = ASTNode<'a>>,
    ) {
        let outer = self.locals.len();
        self.locals.extend(names);
        nodes.into_iter().for_each(|node| self.node(node));
        self.locals.truncate(outer);
    }

    fn node(&mut self, node: ASTNode<'a>) {
        let statements = |block: &'a rhai::StmtBlock| block.iter().map(ASTNode::from);
        match node {
            ASTNode::Stmt(Stmt::Var(parts, ..)) => {
                self.node((&parts.1).into());
                if let Some(of) = path(&parts.1).filter(|path| path.contains('.')) {
                    self.mention(
                        Mention::Copy { local: parts.0.name.to_string(), of: Some(of) },
                        parts.0.pos,
                    );
                }
                self.locals.push(parts.0.name.to_string());
            }
            ASTNode::Stmt(Stmt::For(parts, _)) => {
                self.node((&parts.2.expr).into());
                if let Some(of) = path(&parts.2.expr).filter(|path| path.contains('.')) {
                    self.mention(Mention::Item { local: parts.0.name.to_string(), of }, parts.0.pos);
                }
                self.scoped(
                    parts.1.iter().chain([&parts.0]).map(|name| name.name.to_string()),
                    statements(&parts.2.body),
                );
            }
            ASTNode::Stmt(Stmt::TryCatch(flow, _)) => {
                self.scoped([], statements(&flow.body));
                self.scoped(syntax::variable_name(&flow.expr).map(String::from), statements(&flow.branch));
            }
            ASTNode::Stmt(Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..)) => {
                self.node((&flow.expr).into());
                self.scoped([], statements(&flow.body));
                self.scoped([], statements(&flow.branch));
            }
            ASTNode::Stmt(Stmt::Assignment(parts)) => {
                let target = &parts.1.lhs;
                let value = &parts.1.rhs;
                self.node(value.into());
                let chain = Chain::of(target);
                if let Some(name) = syntax::variable_name(chain.as_ref().map_or(target, |chain| chain.root))
                    .filter(|name| self.constant(name).is_some())
                {
                    let fault = Fault::new(format!("`{name}` is a constant, and cannot be changed"))
                        .help("declare it with `let` to make it a field");
                    self.outline.faults.push(fault.at(|| self.location(target.start_position())));
                }
                match chain {
                    Some(chain) => self.chain(&chain, Some((value, parts.0.is_op_assignment()))),
                    None => self.node(target.into()),
                }
            }
            ASTNode::Expr(expr @ Expr::Variable(parts, _, position)) => {
                if parts.2.is_empty() && self.is_local(&parts.1) {
                    self.mention(Mention::Use { local: parts.1.to_string(), is_whole: true }, *position);
                }
                self.variable(expr);
            }
            ASTNode::Expr(expr) if let Some(chain) = Chain::of(expr) => self.chain(&chain, None),
            _ => {
                if let Some((call, position)) = syntax::call(node) {
                    self.call(call, None, position);
                }
                self.scoped([], syntax::children(node));
            }
        }
    }

    fn variable(&mut self, expr: &Expr) {
        let Expr::Variable(parts, _, position) = expr else { return };
        let name = parts.1.as_str();
        let constants =
            || self.declared.iter().filter(|&&(_, is_constant, _)| is_constant).map(|&(name, ..)| name);
        let is_function = || {
            self.game.functions[self.script.functions.clone()]
                .iter()
                .any(|function| function.rhai_name == name)
        };
        let fault = if !parts.2.is_empty() {
            let alias = parts.2.to_string();
            match self.script.imported(&alias).map(|script| &self.game.scripts[script].constants) {
                Some(known) if known.iter().any(|(known, _)| known == name) => return,
                Some(known) => Fault::unknown(
                    &format!("constant in `{alias}`"),
                    name,
                    known.iter().map(|(name, _)| name),
                ),
                None if alias == "global" && constants().any(|known| known == name) => return,
                None => Fault::unknown("import", &alias, self.script.imports.iter().map(|(alias, _)| alias)),
            }
        } else if self.is_local(name) || GLOBALS.contains(&name) || self.constant(name).is_some() {
            return;
        } else if self.declared.iter().any(|&(declared, ..)| declared == name) {
            Fault::new(format!("`{name}` is a field of the entity, not a variable"))
                .help(format!("write `this.{name}`, or declare it with `const`"))
        } else if is_function() {
            return;
        } else {
            let known: Vec<&str> =
                self.locals.iter().map(String::as_str).chain(constants()).chain(GLOBALS).collect();
            let help = match name {
                "self" => "write `this`".into(),
                "Math" | "math" => "its functions need no prefix: write floor(x)".into(),
                _ if matches!(name, "PI" | "E")
                    || super::api::natives().any(|native| native.signature == format!("{name}()")) =>
                {
                    format!("it is a function: write `{name}()`")
                }
                "dt" => {
                    "only `update(dt)` and `late_update(dt)` are given it; pass it on as an argument".into()
                }
                _ if self.game.catalogue.symbols.intern(name).property().is_some() => {
                    format!("did you mean `this.{name}`?")
                }
                _ if self.game.manifest.game.iter().any(|(field, _)| field.name == name) => {
                    format!("did you mean `game.{name}`?")
                }
                _ => crate::fault::nearest(name, &known)
                    .map_or(format!("declare it first: let {name} = 0;"), |near| {
                        format!("did you mean `{near}`?")
                    }),
            };
            Fault::new(format!("there is no variable named `{name}`")).help(help)
        };
        self.outline.faults.push(fault.at(|| self.location(*position)));
    }

    fn call(&mut self, call: &FnCallExpr, receiver: Option<(Argument, Location)>, position: Position) {
        let is_method = receiver.is_some();
        let arguments =
            receiver.into_iter().chain(call.args.iter().map(|argument| self.argument(argument))).collect();
        let module = call.is_qualified().then(|| call.namespace.to_string());
        self.mention(
            Mention::Call { module, name: written_name(&call.name).into(), is_method, arguments },
            position,
        );
    }

    /// `assigned` is the value that the chain's end is given, and whether the old one is read first.
    fn chain(&mut self, chain: &Chain<'a>, assigned: Option<(&Expr, bool)>) {
        let root = syntax::variable_name(chain.root);
        match root {
            Some(_) => self.variable(chain.root),
            None => self.node(chain.root.into()),
        }
        // A local that is changed through a property may be an entity, and then the change is real.
        let only_adds = chain.links[0].method().is_some_and(|call| {
            ["push", "insert", "append", "clear", "sort", "reverse"].contains(&call.name.as_str())
        });
        let is_changed = only_adds || (assigned.is_some() && chain.links.iter().all(|link| link.is_index));
        if let Some(local) = root.filter(|name| self.is_local(name)).map(String::from) {
            let mention = match assigned {
                _ if is_changed => Mention::Change { local },
                Some(_) => Mention::Edit { local },
                None => Mention::Use { local, is_whole: false },
            };
            self.mention(mention, chain.root.position());
        }
        let mut receiver = root.map(String::from);
        for (at, link) in chain.links.iter().enumerate() {
            let position = link.expr.position();
            if let Some(name) = link.property().map(String::from) {
                let owner = match receiver.as_deref() {
                    Some("this") => Owner::This,
                    Some("game") => Owner::Game,
                    Some("camera") => Owner::Camera,
                    _ => Owner::Other,
                };
                let assigned = assigned.filter(|_| at + 1 == chain.links.len());
                if assigned.is_none_or(|(_, reads)| reads) {
                    self.mention(Mention::Read { owner, name: name.clone() }, position);
                }
                match assigned {
                    Some((value, false)) => {
                        self.mention(Mention::Write { owner, name, value: self.argument(value) }, position)
                    }
                    Some(_) => self.mention(Mention::Update { owner, name }, position),
                    None => {}
                }
            } else if let Some(call) = link.method() {
                let known = receiver.clone().map_or(Argument::Unknown, Argument::Path);
                self.call(call, Some((known, self.location(chain.root.start_position()))), position);
            }
            link.operands().iter().for_each(|operand| self.node(operand.into()));
            receiver = receiver.zip(link.property()).map(|(path, name)| format!("{path}.{name}"));
        }
    }
}

fn path(expr: &Expr) -> Option<String> {
    let Some(chain) = Chain::of(expr) else { return syntax::variable_name(expr).map(String::from) };
    chain.links.iter().try_fold(syntax::variable_name(chain.root)?.to_owned(), |path, link| {
        Some(format!("{path}.{}", link.property()?))
    })
}
