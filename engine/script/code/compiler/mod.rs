//! Turns syntax trees into actions, in Rhai's order of evaluation.
//!
//! Registers are handed out like a stack, to variables and to results alike. A destination is written
//! last of all, so it may be a variable that its expression reads.

mod calls;
mod closures;
mod expressions;
mod loops;
mod paths;
mod statements;
mod tracing;

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Expr, Position};

use super::constants::Constants;
use super::{
    Access, Action, Code, Core, Fallback, Handler, Inlined, Refusal, Register, RegisterSet, Routine,
    ScopeView, Signature, Site, Source, Target, liveness, op,
};
use crate::assets::Table;
use crate::script::analysis::{Leniency, Program, Summaries, Summary};
use crate::script::standard::{Builtin, Meter, Method};
use crate::value::Value;
use crate::world::Symbols;

type Compiled<T = ()> = Result<T, Refusal>;

/// Callbacks within callbacks can double the code at each level.
const MOST_ACTIONS: usize = 2_000_000;

/// Where a variable is.
#[derive(Clone, Copy)]
struct Place {
    source: Source,
    access: Access,
    /// Only for `this`.
    fallback: Option<Fallback>,
}

impl Place {
    fn new(source: impl Into<Source>, access: Access) -> Self {
        Self { source: source.into(), access, fallback: None }
    }

    /// As the `this` of a call that starts afresh.
    fn into_this(self) -> Self {
        Self { fallback: Some(Fallback { leniency: Leniency::Never, inherits: false, home: None }), ..self }
    }
}

#[derive(Clone)]
struct Local<'a> {
    name: &'a str,
    place: Place,
    /// False for one that only stands for a constant or for its caller's variable.
    has_own_register: bool,
}

#[derive(Clone, Copy)]
struct Loop {
    again: Target,
    end: Target,
    result: Option<Register>,
}

/// A function or a closure that is being compiled, as a routine or in line.
#[derive(Clone)]
struct Scope<'a> {
    function: usize,
    locals: Vec<Local<'a>>,
    this: Place,
    /// What a helper is given as its `this`. It differs only in a closure.
    home: Place,
    loops: Vec<Loop>,
    /// Where `return` goes and puts its value, if this is in line.
    exit: Option<(Target, Option<Register>)>,
    /// The error that the `catch` in hand has caught.
    caught: Option<Register>,
    /// In traced code that is in line: what is in scope at its call, and where that is.
    caller: Option<(Rc<ScopeView>, Position)>,
}

/// A routine that is yet to be compiled.
struct Job<'a> {
    routine: usize,
    parameters: Vec<&'a str>,
    /// Each has a register, unless it is a constant.
    captures: Vec<Local<'a>>,
}

struct Compiler<'a> {
    program: &'a Program,
    summaries: &'a Summaries<'a>,
    symbols: &'a Symbols,
    meter: &'a Meter,
    /// For traced code, these stand in for the functions' own.
    traced_bodies: Option<&'a [Expr]>,
    natives: Table<&'a str, Vec<(usize, &'a Signature)>>,
    code: Code,
    constants: Constants,
    /// Each script's constants, ready for the VM.
    linked: Vec<Table<&'a str, Value>>,
    jobs: Vec<Job<'a>>,

    // The rest is of the routine in hand.
    routine: usize,
    sites: Vec<Site>,
    /// For each site, and for the next: the registers that iterations under way have borrowed, or that a debugger may show.
    borrowed: Vec<RegisterSet>,
    borrowing: RegisterSet,
    labels: Vec<u32>,
    next_register: usize,
    scope: Scope<'a>,
    inlined: Option<Rc<Inlined>>,
    handler: Option<Rc<Handler>>,
    /// Of the statement.
    position: Position,
}

pub fn compile(
    program: &Program,
    natives: &[Signature],
    symbols: &Symbols,
    meter: &Meter,
    traced_bodies: Option<&[Expr]>,
) -> Compiled<Code> {
    let mut by_name = Table::<_, Vec<_>>::default();
    for native in natives.iter().enumerate() {
        by_name.entry(native.1.name).or_default().push(native);
    }
    let far_reaching =
        Vec::from_iter(natives.iter().filter(|native| native.is_far_reaching).map(|native| native.name));
    let is_far_reaching = |name: &str| far_reaching.contains(&name);
    let is_provided = |name: &str, count: usize| {
        by_name.contains_key(name)
            || Builtin::named(name, count).is_some()
            || Core::named(name, count).is_some()
            || Method::named(name, count - 1).is_some()
    };
    let summaries = Summaries::new(program, &is_far_reaching, &is_provided);
    let mut compiler = Compiler {
        program,
        summaries: &summaries,
        symbols,
        meter,
        traced_bodies,
        natives: by_name,
        code: Code::default(),
        constants: Constants::default(),
        linked: Vec::new(),
        jobs: Vec::new(),
        routine: 0,
        sites: Vec::new(),
        borrowed: Vec::new(),
        borrowing: RegisterSet::default(),
        labels: Vec::new(),
        next_register: 0,
        scope: Scope::of_routine(0),
        inlined: None,
        handler: None,
        position: Position::NONE,
    };
    compiler.link_constants()?;
    compiler.list_functions();
    while let Some(job) = compiler.jobs.pop() {
        compiler.compile_routine(job)?;
    }
    let mut code = compiler.code;
    code.ops = (0..code.sites.len()).map(|at| op::select(&code, natives, at)).collect();
    Ok(code)
}

impl Scope<'_> {
    fn of_routine(function: usize) -> Self {
        let fallback = Some(Fallback { leniency: Leniency::Never, inherits: true, home: None });
        let this = Place { source: 0.into(), access: Access::Variable, fallback };
        Self {
            function,
            locals: Vec::new(),
            this,
            home: this,
            loops: Vec::new(),
            exit: None,
            caught: None,
            caller: None,
        }
    }
}

impl<'a> Compiler<'a> {
    fn link_constants(&mut self) -> Compiled {
        for (index, script) in self.program.scripts.iter().enumerate() {
            let mut linked = Table::default();
            for (name, value) in &script.constants {
                let reason = "a constant holds a closure that changes what it has captured";
                let refusal = Refusal { script: index, position: Position::NONE, reason };
                linked.insert(
                    name.as_str(),
                    self.constants.link(value, self.program, self.summaries, 0).ok_or(refusal)?,
                );
            }
            self.linked.push(linked);
        }
        Ok(())
    }

    /// A closure has its own routine only if a constant holds it. Its captures then come as curried arguments.
    fn list_functions(&mut self) {
        self.constants.closures.sort_unstable();
        for (index, function) in self.program.functions.iter().enumerate() {
            let is_closure = function.is_closure();
            let parameters = function.parameters.iter().map(String::as_str);
            let parameters = parameters.filter(|&name| !is_closure || name != "this").collect();
            self.add_routine(index, parameters, Vec::new(), is_closure);
            if is_closure && self.constants.closures.binary_search(&index).is_err() {
                self.jobs.pop();
            }
        }
    }

    fn add_routine(
        &mut self,
        function: usize,
        parameters: Vec<&'a str>,
        captures: Vec<Local<'a>>,
        captures_this: bool,
    ) -> u32 {
        let summary = self.summaries.of(function);
        let routine = self.code.routines.len();
        self.code.routines.push(Routine {
            function,
            script: self.program.functions[function].script,
            parameters: parameters.len(),
            captures: 2 * usize::from(captures_this)
                + captures.iter().filter(|local| local.has_own_register).count(),
            captures_this,
            changes_this: summary.changed.contains("this"),
            reach: summary.reach,
            ..Routine::default()
        });
        self.jobs.push(Job { routine, parameters, captures });
        routine as u32
    }

    fn compile_routine(&mut self, job: Job<'a>) -> Compiled {
        let Routine { function, captures_this, .. } = self.code.routines[job.routine];
        self.routine = job.routine;
        self.scope = Scope::of_routine(function);
        self.position = Position::NONE;
        self.next_register = 0;
        let first = self.registers(1 + job.parameters.len())? + 1;
        if captures_this {
            let home = self.registers(2)?;
            self.scope.home = Place::new(home, Access::Fixed).into_this();
            self.scope.this.fallback =
                Some(Fallback { leniency: Leniency::Never, inherits: true, home: Some(home.into()) });
        }
        for mut local in job.captures {
            if local.has_own_register {
                local.place.source = self.registers(1)?.into();
            }
            self.scope.locals.push(local);
        }
        for (offset, name) in job.parameters.into_iter().enumerate() {
            self.declare(name, first + offset as Register, false);
        }
        let from = self.operand(self.body_of(function))?;
        self.emit_return(from);
        self.finish_routine();
        Ok(())
    }

    fn finish_routine(&mut self) {
        let mut sites = std::mem::take(&mut self.sites);
        let labels = std::mem::take(&mut self.labels);
        let mut handlers = Vec::from_iter(sites.iter().filter_map(|site| site.handler.clone()));
        handlers.sort_by_key(Rc::as_ptr);
        handlers.dedup_by_key(|handler| Rc::as_ptr(handler));
        let retarget = |sites: &mut [Site], new: &dyn Fn(Target) -> Target| {
            sites.iter_mut().for_each(|site| site.action.for_each_target(|target| *target = new(*target)));
            handlers.iter().for_each(|handler| handler.target.update(new));
        };
        retarget(&mut sites, &|label| labels[label as usize]);
        take_short_cuts(&mut sites);
        liveness::analyse(&mut sites, &std::mem::take(&mut self.borrowed));
        let entry = self.code.sites.len() as Target;
        retarget(&mut sites, &|target| entry + target);

        let routine = &mut self.code.routines[self.routine];
        routine.entry = entry;
        let paid = sites.iter().filter(|site| site.inlined.is_none() && !site.is_trace_point());
        routine.cost = paid.take(u16::MAX.into()).count() as u16;
        self.code.sites.append(&mut sites);
    }

    fn script(&self) -> usize {
        self.program.functions[self.scope.function].script
    }

    fn summary(&self) -> &'a Summary {
        self.summaries.of(self.scope.function)
    }

    fn refuse(&self, reason: &'static str) -> Refusal {
        Refusal { script: self.script(), position: self.position, reason }
    }

    fn emit(&mut self, action: Action) {
        self.emit_at(action, self.position);
    }

    fn emit_at(&mut self, action: Action, position: Position) {
        let visible = self.record_view();
        self.borrowed.push(self.borrowing.with(visible));
        self.sites.push(Site {
            action,
            script: self.script(),
            position: position.or_else(self.position),
            routine: self.routine as u32,
            inlined: self.inlined.clone(),
            handler: self.handler.clone(),
            live: RegisterSet::default(),
            movable: RegisterSet::default(),
            is_result_used: true,
            has_left: Cell::new(false),
        });
    }

    /// A place in the code that may not have been reached yet.
    fn label(&mut self) -> Target {
        self.labels.push(0);
        self.labels.len() as Target - 1
    }

    fn place_label(&mut self, label: Target) {
        self.labels[label as usize] = self.sites.len() as u32;
    }

    /// The first of `count` in a row.
    fn registers(&mut self, count: usize) -> Compiled<Register> {
        let first = self.next_register;
        self.next_register += count;
        if self.next_register > Register::MAX.into() {
            return Err(self.refuse("a function has too many variables at once"));
        }
        if self.code.sites.len() + self.sites.len() > MOST_ACTIONS {
            return Err(self.refuse("the compiled code would be too large"));
        }
        let routine = &mut self.code.routines[self.routine];
        routine.registers = routine.registers.max(self.next_register);
        Ok(first as Register)
    }

    /// Frees the registers that `compile` takes.
    fn releasing(&mut self, compile: impl FnOnce(&mut Self) -> Compiled) -> Compiled {
        let first_free = self.next_register;
        compile(self)?;
        self.next_register = first_free;
        Ok(())
    }

    fn constant(&mut self, value: impl Into<Value>) -> Source {
        self.code.constants.push(value.into());
        Source::constant(self.code.constants.len() - 1)
    }

    fn copy(&mut self, to: Option<Register>, from: Source) {
        if let Some(to) = to.filter(|&to| from != to.into()) {
            self.emit(Action::Move { to, from });
        }
    }

    fn load(&mut self, to: Option<Register>, value: impl Into<Value>) {
        if to.is_some() {
            let from = self.constant(value);
            self.copy(to, from);
        }
    }

    /// Whether a closure may outlive a change to the variable, so that the two must share it.
    fn must_share(&self, name: &str) -> bool {
        self.summary().escaping.contains(name) && self.summary().changed.contains(name)
    }

    /// Makes a variable of a register that holds its value.
    fn declare(&mut self, name: &'a str, register: Register, is_constant: bool) {
        let access = match is_constant {
            true => Access::Fixed,
            false if self.must_share(name) => Access::Shared,
            false => Access::Variable,
        };
        if access == Access::Shared {
            self.emit(Action::Share { variable: register });
        }
        self.scope.locals.push(Local { name, place: Place::new(register, access), has_own_register: true });
    }

    /// Makes a variable that never changes stand for `source`.
    fn alias(&mut self, name: &'a str, source: Source) {
        self.scope.locals.push(Local {
            name,
            place: Place::new(source, Access::Copy),
            has_own_register: false,
        });
    }
}

/// Rewrites an action that only leads to a jump or a return. Nothing moves, so no other target changes.
fn take_short_cuts(sites: &mut [Site]) {
    for at in (0..sites.len() - 1).rev() {
        let (before, after) = sites.split_at_mut(at + 1);
        let action = &mut before[at].action;
        let later = |target: Target| Some(&after.get((target as usize).checked_sub(at + 1)?)?.action);
        action.for_each_target(|target| match later(*target) {
            Some(&Action::Jump { target: onward }) if onward > *target => *target = onward,
            _ => {}
        });
        match (&*action, &after[0].action) {
            (&Action::Jump { target }, _) if let Some(&Action::Return { from }) = later(target) => {
                *action = Action::Return { from }
            }
            (&Action::Move { to, from }, &Action::Return { from: result })
                if result == to.into() && to > 0 =>
            {
                *action = Action::Return { from }
            }
            _ => {}
        }
    }
}
