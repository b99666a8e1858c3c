//! Loads every script that a game names, with its imports: parses it, runs its top level once for
//! its constants and fields, and compiles its functions.

use std::rc::Rc;

use rhai::{ASTNode, Expr, Position, Stmt};

use super::api::Native;
use super::template::Templates;
use super::{Game, Hook, Host, Mode, interpreter};
use crate::assets::FileId;
use crate::fault::{Fault, Location, Result, fail};
use crate::limits;
use crate::schema::Named;
use crate::script::analysis::Script;
use crate::script::analysis::outline::Outline;
use crate::script::code::compile;
use crate::script::standard::to_value;
use crate::script::syntax::{self, Parsed};
use crate::script::waiting::add_resumables;
use crate::world::World;

pub struct Loader {
    /// Lent to a [`Host`] while a top level runs, and otherwise the only reference.
    game: Rc<Game>,
    /// The scripts whose imports are being loaded.
    underway: Vec<FileId>,
}

impl Loader {
    pub fn new(game: Game) -> Self {
        Self { game: Rc::new(game), underway: Vec::new() }
    }

    fn game_mut(&mut self) -> &mut Game {
        Rc::get_mut(&mut self.game).expect("no host outlives the top level that it ran")
    }

    pub fn finish(mut self) -> Result<Rc<Game>> {
        let blueprints = self.game.manifest.blueprints();
        let behaviours: Vec<Named> =
            blueprints.flat_map(|blueprint| blueprint.keys.behaviours.iter().flatten().cloned()).collect();
        for Named { name, span } in behaviours {
            span.blame(self.named("behaviour", &name))?;
        }
        for path in self.game.settings.extra_scripts.clone() {
            let file = self.game.catalogue.assets.folders.game_file(&path)?;
            if self.game.scripts.iter().all(|script| script.file != file) {
                self.load(&path, file)?;
            }
        }
        self.game_mut().templates = Templates::build(&self.game)?;
        let game = self.game_mut();
        if game.settings.compile {
            let natives = Vec::from_iter(game.natives.iter().map(Native::for_compiler));
            game.code =
                compile(&game.program, &natives, &game.catalogue.symbols, &game.meter, None).map_err(Some);
        }
        Ok(self.game)
    }

    fn named(&mut self, kind: &str, name: &str) -> Result<usize> {
        if let Some(loaded) = self.game.script_named(self.game.catalogue.symbols.intern(name)) {
            return Ok(loaded);
        }
        let folders = &self.game.catalogue.assets.folders;
        let stem = name.strip_suffix(".rhai").unwrap_or(name);
        let file = folders.find("scripts/", &format!("{stem}.rhai"))?.ok_or_else(|| {
            let known = folders.names("scripts/");
            let known: Vec<&str> = known.iter().filter_map(|file| file.strip_suffix(".rhai")).collect();
            let help = crate::fault::nearest(stem, &known)
                .map_or(format!("create scripts/{stem}.rhai"), |near| format!("did you mean `{near}`?"));
            Fault::new(format!("there is no {kind} named `{name}`")).help(help)
        })?;
        self.load(name, file)
    }

    fn load(&mut self, name: &str, file: FileId) -> Result<usize> {
        if self.underway.contains(&file) {
            return Err(Fault::new(format!("`{name}` imports itself, directly or through others"))
                .help("move what they share into a third file"));
        }
        if self.underway.len() > limits::NESTING {
            fail!("imports nest deeper than the limit of {}", limits::NESTING);
        }
        let folders = &self.game.catalogue.assets.folders;
        let label = folders.label(&file);
        let text = folders.read_text(&file, limits::SCRIPT_BYTES)?;
        let parsed = self.game.parser.parse(&label, &text)?;

        self.underway.push(file.clone());
        let imports = self.load_imports(&parsed, |position| syntax::location(&label, &text, position))?;
        self.underway.pop();

        let game = self.game_mut();
        let symbols = &game.catalogue.symbols;
        let script = Script {
            name: symbols.intern(name),
            file,
            label,
            text,
            fields: Vec::new(),
            constants: Default::default(),
            imports,
            functions: 0..0,
            resumables: 0..0,
            top_level: parsed.top_level,
        };
        let named = parsed
            .functions
            .into_iter()
            .map(|function| (symbols.intern(syntax::written_name(&function.name)), function));
        let index = game.program.add(script, named);
        add_resumables(&mut game.program, index, game.settings.is_wait_taken(), &mut game.wait_sites)?;
        game.interpreter.add_script(&game.program, index);

        let outline = self.game.outline(index);
        if let Some(fault) = outline.faults.first() {
            return Err(fault.clone());
        }
        let game = self.game_mut();
        game.interpreter.add_properties(outline.property_names(), &game.catalogue.symbols);
        self.check_hooks(index, &outline)?;
        self.run_top_level(index, &outline)?;
        Ok(index)
    }

    fn load_imports(
        &mut self,
        parsed: &Parsed,
        location: impl Fn(Position) -> Location,
    ) -> Result<Vec<(String, usize)>> {
        let is_import = |node| matches!(node, ASTNode::Stmt(Stmt::Import(..)));
        let misplaced = |position| {
            Fault::new("an import must stand at the top level and name its file in quotes")
                .help("import \"util\" as util;")
                .at(|| location(position))
        };
        let mut imports = Vec::new();
        for node in parsed
            .top_level
            .iter()
            .map(ASTNode::from)
            .chain(parsed.functions.iter().map(|function| (&function.body).into()))
        {
            if let ASTNode::Stmt(Stmt::Import(parts, _)) = node
                && let Expr::StringConstant(name, position) = &parts.0
            {
                imports.push((
                    parts.1.name.to_string(),
                    self.named("script", name).map_err(|fault| fault.at(|| location(*position)))?,
                ));
                continue;
            }
            let mut position = Position::NONE;
            if syntax::any(node, |node| is_import(node).then(|| position = node.position()).is_some()) {
                return Err(misplaced(position));
            }
        }
        Ok(imports)
    }

    fn check_hooks(&self, script: usize, outline: &Outline) -> Result<()> {
        for hook in Hook::ALL.iter().filter(|hook| hook.is_reserved()) {
            let name = self.game.catalogue.symbols.intern(hook.name());
            let mut forms = self.game.functions[self.game.forms(script, name)].iter();
            let message = match (forms.next(), forms.next()) {
                (_, Some(_)) => format!("the hook `{}` is defined twice", hook.name()),
                (Some(form), _) if form.parameters.len() > hook.parameters().len() => {
                    format!("the hook `{}` has too many parameters", hook.name())
                }
                _ => continue,
            };
            return Err(Fault::new(message)
                .help(format!("write it as fn {}", hook.signature()))
                .at(|| outline.definition(hook.name())));
        }
        Ok(())
    }

    fn run_top_level(&mut self, index: usize, outline: &Outline) -> Result<()> {
        let mut scope = interpreter::outermost_scope(None);
        let game = self.game.clone();
        let script = &game.scripts[index];
        let symbols = &game.catalogue.symbols;
        let mut host = Host::new(game.clone(), World::default());
        host.mode = Mode::Load;
        let mut fields = Vec::new();
        let mut constants = std::collections::BTreeMap::new();
        for statement in &script.top_level {
            interpreter::declare(&mut host, index, statement, &mut scope)
                .map_err(|fault| host.take_back(0, fault))?;
        }
        for (name, is_constant, value) in scope.iter_raw().collect::<Vec<_>>().into_iter().rev().skip(1) {
            let here = |fault: Fault| fault.at(|| outline.definition(name));
            let value = to_value(value).map_err(here)?;
            let symbol = symbols.intern(name);
            if is_constant {
                constants.insert(name.to_owned(), value);
            } else if symbol.property().is_some() {
                let fault =
                    Fault::new(format!("`{name}` is a property of every entity, so it cannot be declared"));
                return Err(here(fault.help("set it in game.toml or in `init`, or choose another name")));
            } else {
                value.check_storable(0).map_err(here)?;
                fields.push((symbol, value));
            }
        }
        drop((host, game));
        let script = &mut self.game_mut().program.scripts[index];
        script.fields = fields;
        script.constants = constants;
        Ok(())
    }
}
