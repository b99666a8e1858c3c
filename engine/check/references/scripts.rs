//! What each name in a script stands for. It follows brackets and not the grammar, so half-typed text is no obstacle.

use std::collections::{HashMap, HashSet};

use super::tokens::{Kind, Token, tokens};
use super::{Meaning, Occurrence, Part};
use crate::check::NameKind;
use crate::fault::is_keyword;
use crate::script::{api, builtin_functions};

#[derive(Clone, Copy, Default, PartialEq)]
enum Opening {
    #[default]
    Block,
    Map,
    List,
    /// A closure's body, which ends where its expression does.
    Closure,
}

#[derive(Default)]
struct Scope<'t> {
    opening: Opening,
    /// Each with where it was declared.
    locals: Vec<(&'t str, usize)>,
    /// Those that come into scope at the next `;`, and at the next `{`.
    after_statement: Vec<(&'t str, usize)>,
    for_block: Vec<(&'t str, usize)>,
    /// How many blocks come before that one, as in `for i in 0..if a { 1 } else { 2 } { }`.
    blocks_before: usize,
    /// For a call's arguments: its name, and which argument is in hand. A method's receiver is the first.
    callee: &'t str,
    argument: usize,
}

struct Reader<'t> {
    file: usize,
    tokens: Vec<Token<'t>>,
    scopes: Vec<Scope<'t>>,
    functions: HashSet<&'t str>,
    /// Each function's name, with how many parameters it has.
    forms: HashSet<(&'t str, usize)>,
    constants: HashSet<&'t str>,
    fields: HashSet<&'t str>,
    /// By alias.
    imports: HashMap<&'t str, usize>,
    is_in_function: bool,
    /// The definition of the top level that is being read, among `found`.
    open_definition: Option<usize>,
    found: Vec<Occurrence>,
}

/// `import` gives the number of the file that a name in an `import` leads to.
pub fn occurrences(
    file: usize,
    text: &str,
    import: &mut dyn FnMut(&str) -> Option<usize>,
) -> Vec<Occurrence> {
    let mut reader = Reader {
        file,
        tokens: tokens(text),
        scopes: vec![Scope::default()],
        functions: HashSet::new(),
        forms: HashSet::new(),
        constants: HashSet::new(),
        fields: HashSet::new(),
        imports: HashMap::new(),
        is_in_function: false,
        open_definition: None,
        found: Vec::new(),
    };
    reader.note_top_level(import);
    let mut at = 0;
    while at < reader.tokens.len() {
        at = reader.read(at);
    }
    reader.found
}

impl<'t> Reader<'t> {
    /// The sign or word at `at`, which may be out of range.
    fn text(&self, at: usize) -> &'t str {
        self.tokens
            .get(at)
            .filter(|token| matches!(token.kind, Kind::Sign | Kind::Word))
            .map_or("", |token| token.text)
    }

    fn before(&self, at: usize, distance: usize) -> &'t str {
        self.text(at.wrapping_sub(distance))
    }

    /// Where the name is, after the `fn` at `at` and any type of `this`.
    fn function_name(&self, at: usize) -> usize {
        if self.text(at + 2) == "." { at + 3 } else { at + 1 }
    }

    /// In the parentheses after the name at `name`.
    fn argument_count(&self, name: usize) -> usize {
        let mut depth = 0;
        let mut count = 0;
        let mut is_in_parameters = false;
        for at in name + 2..self.tokens.len() {
            let starts_one = depth == 0 && !is_in_parameters && (at == name + 2 || self.before(at, 1) == ",");
            match self.text(at) {
                ")" | "]" | "}" if depth == 0 => break,
                ")" | "]" | "}" => depth -= 1,
                "(" | "[" | "{" | "#{" => depth += 1,
                "|" => is_in_parameters = !is_in_parameters && !self.follows_a_value(at),
                _ => {}
            }
            count += usize::from(starts_one);
        }
        count
    }

    /// The engine or Rhai may have a function of the same name, with another number of arguments.
    fn calls_own_function(&self, at: usize) -> bool {
        let name = self.text(at);
        let is_engines_too = || {
            api::natives().any(|native| native.name() == name)
                || builtin_functions().iter().any(|(builtin, _)| builtin == name)
        };
        self.functions.contains(name)
            && (self.forms.contains(&(name, self.argument_count(at))) || !is_engines_too())
    }

    /// These can be used above where they stand.
    fn note_top_level(&mut self, import: &mut dyn FnMut(&str) -> Option<usize>) {
        let mut depth = 0;
        for at in 0..self.tokens.len() {
            match self.text(at) {
                "{" | "#{" => depth += 1,
                "}" => depth -= 1,
                "fn" => {
                    let name = self.function_name(at);
                    self.functions.insert(self.text(name));
                    self.forms.insert((self.text(name), self.argument_count(name)));
                }
                "const" if depth == 0 => drop(self.constants.insert(self.text(at + 1))),
                "let" if depth == 0 => drop(self.fields.insert(self.text(at + 1))),
                "import" if self.text(at + 2) == "as" => {
                    if let Some(file) = import(self.tokens[at + 1].text) {
                        self.imports.insert(self.text(at + 3), file);
                    }
                }
                _ => {}
            }
        }
    }

    fn scope(&mut self) -> &mut Scope<'t> {
        self.scopes.last_mut().expect("the top level is never closed")
    }

    fn add(&mut self, at: usize, meaning: Meaning) -> &mut Occurrence {
        let token = &self.tokens[at];
        let occurrence = Occurrence::new(self.file, token.range.clone(), token.text, meaning);
        self.found.push_mut(Occurrence { is_called: self.text(at + 1) == "(", ..occurrence })
    }

    fn define(&mut self, start: usize, at: usize, meaning: Meaning) {
        let start = self.tokens[start].range.start;
        self.open_definition = Some(self.found.len());
        let occurrence = self.add(at, meaning);
        occurrence.is_declaration = true;
        occurrence.extent = Some(start..occurrence.range.end);
    }

    fn end_definition(&mut self, at: usize) {
        if let Some(extent) = self.open_definition.take().and_then(|index| self.found[index].extent.as_mut())
        {
            extent.end = self.tokens[at].range.end;
        }
        self.is_in_function = false;
    }

    fn declare(&mut self, at: usize) -> (&'t str, usize) {
        let start = self.tokens[at].range.start;
        self.add(at, Meaning::Local { file: self.file, declared_at: start }).is_declaration = true;
        (self.text(at), start)
    }

    /// Declares the names from `at` on, up to `end`. Gives them, and where that is.
    fn declare_list(&mut self, mut at: usize, end: &str) -> (Vec<(&'t str, usize)>, usize) {
        let mut names = Vec::new();
        while let Some(token) = self.tokens.get(at).filter(|token| !token.is(end)) {
            match token.kind {
                Kind::Word if !is_keyword(token.text) => names.push(self.declare(at)),
                Kind::Sign if matches!(token.text, "," | "(" | ")") => {}
                _ => return (names, at - 1),
            }
            at += 1;
        }
        (names, at)
    }

    fn end_closures(&mut self) {
        while self.scopes.pop_if(|scope| scope.opening == Opening::Closure).is_some() {}
    }

    /// Gives the next token to read.
    fn read(&mut self, at: usize) -> usize {
        let is_word = |at: usize| self.tokens.get(at).is_some_and(|token| token.kind == Kind::Word);
        let is_member = matches!(self.before(at, 1), "." | "?.");
        let is_at_top = self.scopes.len() == 1;
        match self.text(at) {
            _ if matches!(self.tokens[at].kind, Kind::String | Kind::Prefix | Kind::Suffix) => {
                self.string(at)
            }
            _ if is_member && is_word(at) => self.member(at),
            "fn" if is_word(self.function_name(at)) => {
                let name = self.function_name(at);
                // A function cannot nest, so any bracket that is still open was never closed.
                self.scopes.truncate(1);
                self.define(at, name, Meaning::Function(self.file));
                self.is_in_function = true;
                return self.declare_for_block(name + 1, ")");
            }
            "for" => return self.declare_for_block(at + 1, "in"),
            "catch" if self.text(at + 1) == "(" => return self.declare_for_block(at + 1, ")"),
            "let" | "const" if is_word(at + 1) => {
                match self.text(at) {
                    "let" if is_at_top => {
                        self.define(at, at + 1, Meaning::Field { is_surely_an_entitys: true })
                    }
                    "const" if is_at_top => self.define(at, at + 1, Meaning::Constant(self.file)),
                    _ => {
                        let local = self.declare(at + 1);
                        self.scope().after_statement.push(local);
                    }
                }
                return at + 2;
            }
            "as" if is_word(at + 1) => {
                self.add(at + 1, Meaning::Alias(self.file)).is_declaration = true;
                return at + 2;
            }
            "|" | "||" if !self.follows_a_value(at) => {
                let (locals, end) =
                    if self.text(at) == "|" { self.declare_list(at + 1, "|") } else { (Vec::new(), at) };
                self.scopes.push(Scope { opening: Opening::Closure, locals, ..Scope::default() });
                return end + 1;
            }
            word if is_word(at) && !is_keyword(word) => self.name(at),
            sign => self.sign(at, sign),
        }
        at + 1
    }

    fn declare_for_block(&mut self, at: usize, end: &str) -> usize {
        let (names, end) = self.declare_list(at, end);
        self.scope().for_block = names;
        end + 1
    }

    fn follows_a_value(&self, at: usize) -> bool {
        self.tokens.get(at.wrapping_sub(1)).is_some_and(|token| match token.kind {
            Kind::Word => !is_keyword(token.text) || matches!(token.text, "this" | "true" | "false"),
            Kind::Sign => matches!(token.text, ")" | "]" | "}"),
            Kind::String | Kind::Prefix | Kind::Suffix | Kind::Literal => true,
        })
    }

    fn sign(&mut self, at: usize, sign: &str) {
        if matches!(sign, "," | ";" | ")" | "]" | "}") {
            self.end_closures();
        }
        match sign {
            "else" if self.text(at + 1) == "if" => {}
            "if" | "else" | "switch" if !self.scope().for_block.is_empty() => self.scope().blocks_before += 1,
            "{" if self.scope().blocks_before > 0 => {
                self.scope().blocks_before -= 1;
                self.scopes.push(Scope::default());
            }
            "{" => {
                let locals = std::mem::take(&mut self.scope().for_block);
                self.scopes.push(Scope { locals, ..Scope::default() });
            }
            "#{" => self.scopes.push(Scope { opening: Opening::Map, ..Scope::default() }),
            "(" | "[" => {
                let callee = if sign == "(" { self.before(at, 1) } else { "" };
                let argument = usize::from(sign == "(" && matches!(self.before(at, 2), "." | "?."));
                self.scopes.push(Scope { opening: Opening::List, callee, argument, ..Scope::default() });
            }
            ")" | "]" | "}" if self.scopes.len() > 1 => {
                self.scopes.pop();
                if self.scopes.len() == 1 && self.is_in_function {
                    self.end_definition(at);
                }
            }
            "," => self.scope().argument += 1,
            ";" => {
                let scope = self.scope();
                scope.locals.append(&mut scope.after_statement);
                if self.scopes.len() == 1 {
                    self.end_definition(at);
                }
            }
            _ => {}
        }
    }

    fn local(&self, name: &str) -> Option<usize> {
        let mut locals = self.scopes.iter().flat_map(|scope| &scope.locals);
        locals.rfind(|local| local.0 == name).map(|local| local.1)
    }

    fn is_map_key(&self, at: usize) -> bool {
        self.scopes.last().is_some_and(|scope| scope.opening == Opening::Map)
            && self.text(at + 1) == ":"
            && matches!(self.before(at, 1), "#{" | ",")
    }

    /// Of the value that the word at `owner` names.
    fn field_of(&self, owner: usize) -> Meaning {
        let name = self.text(owner);
        let is_global = !matches!(self.before(owner, 1), "." | "?.") && self.local(name).is_none();
        match name {
            "game" if is_global => Meaning::GameField,
            "camera" if is_global => Meaning::Engine,
            _ => Meaning::Field { is_surely_an_entitys: name == "this" },
        }
    }

    fn member(&mut self, at: usize) {
        let name = self.text(at);
        let meaning = match self.text(at + 1) {
            "(" if self.calls_own_function(at) => Meaning::Function(self.file),
            // A map's own closure is called as a method too.
            "(" if api::natives().any(|native| native.name() == name) => Meaning::Engine,
            _ => self.field_of(at.wrapping_sub(2)),
        };
        let is_assigned = self.text(at + 1) == "=";
        let occurrence = self.add(at, meaning);
        occurrence.is_assigned = is_assigned;
        occurrence.is_member = true;
    }

    fn name(&mut self, at: usize) {
        let name = self.text(at);
        let is_call = self.text(at + 1) == "(";
        let meaning = match self.local(name) {
            _ if self.is_map_key(at) => Meaning::Field { is_surely_an_entitys: false },
            _ if self.text(at + 1) == "::" && name != "global" => Meaning::Alias(self.file),
            _ if self.before(at, 1) == "::" => match self.before(at, 2) {
                "global" => Meaning::Constant(self.file),
                alias => self.imports.get(alias).map_or(Meaning::Engine, |&file| {
                    if is_call { Meaning::Function(file) } else { Meaning::Constant(file) }
                }),
            },
            Some(declared_at) if !is_call => Meaning::Local { file: self.file, declared_at },
            _ if !is_call && self.constants.contains(name) => Meaning::Constant(self.file),
            _ if !is_call && !self.is_in_function && self.fields.contains(name) => {
                Meaning::Field { is_surely_an_entitys: true }
            }
            _ if is_call && !self.calls_own_function(at) => Meaning::Engine,
            _ if self.functions.contains(name) => Meaning::Function(self.file),
            _ => Meaning::Engine,
        };
        let is_key = self.is_map_key(at);
        self.add(at, meaning).is_key = is_key;
    }

    fn part(&self, at: usize) -> Part {
        let kind = self.tokens[at].kind;
        let follows = kind == Kind::Suffix || self.before(at, 1) == "+";
        let goes_on = kind == Kind::Prefix || self.text(at + 1) == "+";
        match (follows, goes_on) {
            (false, false) => Part::Whole,
            (false, true) => Part::Start,
            (true, false) => Part::End,
            (true, true) => Part::Middle,
        }
    }

    fn string(&mut self, at: usize) {
        let part = self.part(at);
        let innermost = |count: usize| {
            self.scopes.iter().nth_back(count).map_or(("", 0), |scope| (scope.callee, scope.argument))
        };
        let (callee, argument) = innermost(0);
        let is_whole_item =
            matches!(self.before(at, 1), "(" | "," | "[") && matches!(self.text(at + 1), ")" | "," | "]");
        let mut parameters = api::natives()
            .filter(|native| native.name() == callee)
            .filter_map(|native| native.parameters().nth(argument));
        let takes_function =
            parameters.any(|parameter| NameKind::of_parameter(parameter) == Some(NameKind::Function));
        let is_index = self.before(at, 1) == "[" && self.text(at + 1) == "]" && self.follows_a_value(at - 1);
        let meaning = match callee {
            _ if part != Part::Whole => Meaning::Text,
            _ if self.is_map_key(at) => Meaning::Field { is_surely_an_entitys: false },
            _ if self.text(at + 1) == "in" && self.text(at + 3) != "." => self.field_of(at + 2),
            _ if self.text(at + 1) == "in" => Meaning::Field { is_surely_an_entitys: false },
            _ if is_index => self.field_of(at.wrapping_sub(2)),
            _ if self.before(at, 1) == ":" && self.before(at, 2) == "done" => Meaning::Message,
            _ if !is_whole_item => Meaning::Text,
            _ if takes_function && !self.functions.contains(callee) => Meaning::Message,
            "" if argument == 1 && innermost(2).0 == "sequence" => Meaning::Message,
            "Fn" | "is_def_fn" => Meaning::Function(self.file),
            _ => Meaning::Text,
        };
        let is_for_the_engine = api::natives().any(|native| {
            let kind = native.parameters().nth(argument).and_then(NameKind::of_parameter);
            native.name() == callee && kind.is_some_and(|kind| kind != NameKind::Function)
        }) || (matches!(self.before(at, 1), "=" | "==" | "!=" | ":")
            && NameKind::of_property(self.before(at, 2)).is_some());
        let is_only_shown = matches!(callee, "draw_text" | "print" | "debug");
        let is_key = self.is_map_key(at);
        let occurrence = self.add(at, meaning);
        occurrence.is_key = is_key;
        occurrence.loose = (meaning == Meaning::Text && !is_for_the_engine && !is_only_shown).then_some(part);
    }
}
