//! Runs `a.b[i].c(x).d` a method at a time, and keeps what each has changed.
//!
//! Rhai gives a method a copy of a field, and writes that back late, stale, or not at all. Here the copy is
//! a loan, by the rule in `vm::loans`. So is a variable that a closure shares, which Rhai would lock.

use rhai::{BinaryExpr, Dynamic, EvalContext, Expr, FnCallExpr, FnPtr, OpAssignment, Position, Stmt};

use super::functions::{HOME, pop};
use super::{Evaluated, State, evaluate_tree, raise_at, throw};
use crate::fault::Result;
use crate::math::Vec2;
use crate::script::analysis::Leniency;
use crate::script::run::access::{StandIn, Wanted, changed_twice};
use crate::script::run::{Game, Host};
use crate::script::standard::{Builtin, CameraHandle, GameHandle, Method, to_dynamic, to_value};
use crate::script::syntax::{self, Chain, Link};
use crate::world::{EntityId, Symbol, Value};

/// The variable that holds what the last method gave, or a root that is no variable.
const RESULT: &str = "$result";

const AXIS: &str = "$axis";

pub enum Purpose {
    Read,
    /// Before `??`.
    SoftRead,
    Helper,
    Write(OpAssignment, Expr),
}

pub struct Plan {
    /// Evaluated in order, before all else, into the variables `$0`, `$1` and so on.
    operands: Vec<Expr>,
    /// Unless it is a variable.
    root: Option<Expr>,
    /// What `this` must have for the chain to stay with it.
    wanted: Option<Wanted>,
    is_soft: bool,
    is_helper: bool,
    segments: Vec<Segment>,
}

/// A path and the method at its end, or the path that ends the chain.
struct Segment {
    variable: String,
    expr: Expr,
    /// The paths before each `?.`.
    optional: Vec<Expr>,
    /// Where each step is that leads to the change, with the steps that follow it.
    steps: Vec<(Position, usize)>,
    /// Whether its variable must be lent if it is shared.
    lends: bool,
    axis: Option<Axis>,
    position: Position,
}

/// For `path.x.method()`. If the path turns out to be a vector, Rhai would not write its `x` back.
struct Axis {
    path: Expr,
    read: Expr,
    /// These two have the number in [`AXIS`].
    call: Expr,
    write: Expr,
}

struct Loan {
    owner: Value,
    name: Symbol,
    before: Dynamic,
    /// What Rhai is changing.
    shared: Dynamic,
    step: (Position, usize),
}

/// The segment that Rhai is evaluating.
pub struct Underway {
    /// What a function that it calls as a method of `this` inherits.
    pub passes: Leniency,
    is_soft: bool,
    steps: Vec<(Position, usize)>,
    loans: Vec<Loan>,
}

impl Plan {
    pub fn of_chain(
        game: &Game,
        script: Option<usize>,
        root: Expr,
        links: &[Link],
        mut operands: Vec<Expr>,
        purpose: Purpose,
    ) -> Self {
        let mut next_operand = 0;
        let assignment = if let Purpose::Write(kind, value) = &purpose {
            operands.insert(0, value.clone());
            next_operand = 1;
            Some(kind)
        } else {
            None
        };
        let mut variable = syntax::variable_name(&root).unwrap_or(RESULT);
        let wanted = match (links[0].property(), links[0].method()) {
            _ if variable != "this" => None,
            (Some(name), _) => Some(Wanted::Name(game.catalogue.symbols.intern(name))),
            (_, Some(call))
                if script
                    .is_none_or(|script| game.function(script, &call.name, call.args.len()).is_none()) =>
            {
                let native = game.natives.iter().find(|native| {
                    native.name() == call.name && native.arity().contains(&(call.args.len() + 1))
                });
                native.filter(|native| native.is_of_entities()).map(|_| Wanted::Entity)
            }
            _ => None,
        };
        let mut segments = Vec::new();
        for links in links.split_inclusive(|link| link.method().is_some()) {
            let first_operand = next_operand;
            let mut rebuilt = |links: &[Link]| {
                next_operand = first_operand;
                Chain::rebuild(syntax::variable(variable, root.start_position()), links, |operand| {
                    next_operand += 1;
                    let position = if links.iter().any(|link| std::ptr::eq(link.expr, operand)) {
                        operand.start_position()
                    } else {
                        operand.position()
                    };
                    syntax::variable(&format!("${}", next_operand - 1), position)
                })
            };
            let optional = (0..links.len())
                .filter(|&at| links[at].is_optional())
                .map(|at| rebuilt(&links[..at]))
                .collect();
            let vector = match links {
                [path @ .., axis, method]
                    if matches!(axis.property(), Some("x" | "y")) && method.method().is_some() =>
                {
                    Some([rebuilt(path), rebuilt(&links[..links.len() - 1])])
                }
                _ => None,
            };
            let mut expr = rebuilt(links);
            let axis = vector.zip(Chain::of(&expr)).map(|([path, read], chain)| Axis {
                path,
                call: Chain::rebuild(
                    syntax::variable(AXIS, Position::NONE),
                    &chain.links[links.len() - 1..],
                    Expr::clone,
                ),
                write: assigning(read.clone(), &OpAssignment::new_assignment(Position::NONE), AXIS),
                read,
            });
            if let Some(kind) = assignment {
                expr = assigning(expr, kind, "$0");
            }
            let (last, path) = (links[links.len() - 1], &links[..links.len() - 1]);
            let path = if assignment.is_some() || last.method().is_some() { path } else { &[] };
            let steps = path.iter().zip((0..path.len()).rev());
            let steps = steps.map(|(link, after)| {
                (if link.is_index { link.position } else { link.expr.position() }, after)
            });
            let lends = last.method().is_some_and(|call| {
                Builtin::named(&call.name, call.args.len()).is_none()
                    || Method::named(&call.name, call.args.len()).is_some()
                    || script.is_some_and(|script| !game.named(script, &call.name).is_empty())
            });
            segments.push(Segment {
                variable: variable.into(),
                expr,
                optional,
                steps: steps.collect(),
                lends,
                axis,
                position: last.expr.position(),
            });
            variable = RESULT;
        }
        Self {
            operands,
            wanted,
            is_soft: matches!(purpose, Purpose::SoftRead),
            is_helper: matches!(purpose, Purpose::Helper),
            segments,
            root: syntax::variable_name(&root).is_none().then_some(root),
        }
    }

    /// For `push(list, 1)`, which would change only a copy if `list` were shared.
    pub fn of_call(mut call: FnCallExpr, position: Position) -> Self {
        let variable = syntax::variable_name(&call.args[0]).unwrap_or(RESULT).to_owned();
        call.args[0] = syntax::variable(&variable, call.args[0].position());
        let take_out = |(index, argument): (usize, &mut Expr)| {
            std::mem::replace(argument, syntax::variable(&format!("${index}"), argument.position()))
        };
        let operands = call.args[1..].iter_mut().enumerate().map(take_out).collect();
        let expr = Expr::FnCall(Box::new(call), position);
        let segment = Segment {
            variable,
            expr,
            optional: Vec::new(),
            steps: Vec::new(),
            lends: true,
            axis: None,
            position,
        };
        Self { operands, root: None, wanted: None, is_soft: false, is_helper: false, segments: vec![segment] }
    }
}

fn assigning(target: Expr, kind: &OpAssignment, variable: &str) -> Expr {
    let sides = BinaryExpr { lhs: target, rhs: syntax::variable(variable, Position::NONE) };
    syntax::block([Stmt::Assignment(Box::new((kind.clone(), sides)))])
}

pub fn run(state: &State, context: &mut EvalContext, plan: &Plan) -> Evaluated {
    let mut evaluate = |expr| evaluate_tree(context, expr, true).map(Dynamic::flatten);
    let operands: Vec<Dynamic> = plan.operands.iter().map(&mut evaluate).collect::<Evaluated<_>>()?;
    let root = plan.root.as_ref().map(evaluate).transpose()?;
    let outer = context.scope().len();
    for (index, operand) in operands.into_iter().enumerate() {
        context.scope_mut().push_dynamic(format!("${index}"), operand);
    }
    let result = run_segments(state, context, plan, root);
    context.scope_mut().rewind(outer);
    result
}

fn run_segments(
    state: &State,
    context: &mut EvalContext,
    plan: &Plan,
    mut result: Option<Dynamic>,
) -> Evaluated {
    let leniency =
        state.activations.borrow().last().map_or(Leniency::Never, |activation| activation.leniency);
    if let Some(wanted) = plan.wanted.filter(|_| leniency > Leniency::Never) {
        stand_in(state, context, leniency, wanted)?;
    }
    for segment in &plan.segments {
        if let Some(result) = result {
            context.scope_mut().push_dynamic(RESULT, result);
        }
        let passes = match segment.variable.as_str() {
            HOME => Leniency::ForValues,
            "this" if plan.is_helper => leniency.max(Leniency::ForValues),
            "this" if segment.steps.is_empty() && !is_call_of_pointer(&segment.expr) => leniency,
            _ => Leniency::Never,
        };
        let underway = |steps| Underway { passes, is_soft: plan.is_soft, steps, loans: Vec::new() };
        for path in &segment.optional {
            if evaluate_lending_fields(state, context, path, underway(Vec::new()), segment.position)?
                .is_unit()
            {
                return Ok(Dynamic::UNIT);
            }
        }
        if let Some(axis) = &segment.axis {
            let evaluate = |context: &mut EvalContext, expr| {
                evaluate_lending_fields(state, context, expr, underway(Vec::new()), segment.position)
            };
            if evaluate(context, &axis.path)?.is::<Vec2>() {
                let before = evaluate(context, &axis.read)?;
                context.scope_mut().push_dynamic(AXIS, before.clone());
                result = Some(evaluate(context, &axis.call)?);
                if context.scope().get(AXIS).is_some_and(|after| !is_same(&before, after)) {
                    let _ = evaluate(context, &axis.write)?;
                }
                continue;
            }
        }
        let shared = context
            .scope()
            .get(&segment.variable)
            .filter(|value| segment.lends && value.is_shared() && !is_owner(value))
            .cloned();
        let before = shared.as_ref().map(Dynamic::flatten_clone);
        if let Some(before) = &before {
            context.scope_mut().push_dynamic(segment.variable.as_str(), before.clone());
        } else if let Some(owner) =
            context.scope().get(&segment.variable).filter(|value| value.is_shared() && is_owner(value))
        {
            // Rhai would keep it locked while the method ran.
            let owner = owner.flatten_clone();
            context.scope_mut().push_dynamic(segment.variable.as_str(), owner);
        }
        let outcome = evaluate_lending_fields(
            state,
            context,
            &segment.expr,
            underway(segment.steps.clone()),
            segment.position,
        );
        let mut repaid = Ok(());
        if let Some((mut shared, before)) = shared.zip(before) {
            let after = pop(context.scope_mut(), &segment.variable);
            if let Some(mut current) = shared.write_lock::<Dynamic>() {
                repaid = merge(&mut current, &before, after, segment.steps.len())
                    .map_err(|fault| raise_at(fault, segment.position));
            }
        }
        result = Some(outcome?.flatten());
        repaid?;
    }
    Ok(result.unwrap_or_default())
}

fn is_call_of_pointer(expr: &Expr) -> bool {
    Chain::of(expr).is_some_and(|chain| chain.links[0].method().is_some_and(|call| call.name == "call"))
}

/// Hides `this` behind what is to stand in for it, if it lacks what is wanted.
fn stand_in(state: &State, context: &mut EvalContext, leniency: Leniency, wanted: Wanted) -> Evaluated<()> {
    let [this, home] = ["this", HOME].map(|name| context.scope().get(name).map(outline_of));
    let chosen = state.with_host(|host| {
        let this = this.unwrap_or_default();
        let chosen =
            host.stand_in(&this, home.as_ref(), leniency, wanted).filter(|_| !host.has(&this, wanted));
        Ok(chosen.map(|chosen| (chosen, host.running.entity)))
    });
    let stand_in = match chosen.map_err(throw)? {
        // Shared, so that a change reaches the variable itself.
        Some((StandIn::Home, _)) => context.scope_mut().get_mut(HOME).map(|home| {
            *home = std::mem::take(home).into_shared();
            home.clone()
        }),
        Some((StandIn::Running, running)) => running.map(Dynamic::from),
        None => return Ok(()),
    };
    let stand_in = stand_in.or_else(|| context.scope().get(HOME).cloned()).unwrap_or_default();
    context.scope_mut().push_dynamic("this", stand_in);
    Ok(())
}

/// Enough of a value to tell which names it has.
fn outline_of(value: &Dynamic) -> Value {
    match value.as_map_ref() {
        Ok(map) => Value::map(map.keys().map(|key| (key.as_str(), Value::Unit))),
        _ if value.is_array() => Value::array([(); 0]),
        _ => to_value(value).unwrap_or_default(),
    }
}

fn evaluate_lending_fields(
    state: &State,
    context: &mut EvalContext,
    expr: &Expr,
    underway: Underway,
    position: Position,
) -> Evaluated {
    if let Some(activation) = state.activations.borrow_mut().last_mut() {
        activation.chains.push(underway);
    }
    let mut result = evaluate_tree(context, expr, true);
    let underway = state.activations.borrow_mut().last_mut().and_then(|activation| activation.chains.pop());
    for Loan { owner, name, before, shared, step } in underway.into_iter().flat_map(|underway| underway.loans)
    {
        let after = shared.flatten();
        if is_same(&before, &after) {
            continue;
        }
        let current = state
            .with_host(|host| to_dynamic(&host.read(&owner, name)?))
            .map_err(|fault| raise_at(fault, step.0));
        let repaid = current.and_then(|mut current| {
            merge(&mut current, &before, after, step.1).map_err(|fault| raise_at(fault, position))?;
            state
                .with_host(|host| host.write(&owner, name, &to_value(&current)?))
                .map_err(|fault| raise_at(fault, step.0))
        });
        result = result.and_then(|value| repaid.map(|()| value));
    }
    result
}

/// Puts into `current` what a method has changed, `depth` levels down.
fn merge(current: &mut Dynamic, before: &Dynamic, mut after: Dynamic, depth: usize) -> Result<()> {
    if is_same(before, &after) {
        return Ok(());
    }
    if is_same(before, current) {
        *current = after;
        return Ok(());
    }
    if let (1.., Ok(mut current), Ok(before), Ok(mut after)) =
        (depth, current.as_array_mut(), before.as_array_ref(), after.as_array_mut())
        && let Some(index) =
            before.iter().zip(after.iter()).position(|(before, after)| !is_same(before, after))
        && let Some(current) = current.get_mut(index)
    {
        return merge(current, &before[index], after[index].take(), depth - 1);
    }
    if let (1.., Ok(mut current), Ok(before), Ok(mut after)) =
        (depth, current.as_map_mut(), before.as_map_ref(), after.as_map_mut())
        && let Some(((key, before), after)) =
            before.iter().zip(after.values_mut()).find(|((_, before), after)| !is_same(before, after))
        && let Some(current) = current.get_mut(key)
    {
        return merge(current, before, after.take(), depth - 1);
    }
    Err(changed_twice())
}

pub fn is_same(a: &Dynamic, b: &Dynamic) -> bool {
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_same(a, b))
    } else if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
    } else if let (Some(a), Some(b)) = (a.read_lock::<FnPtr>(), b.read_lock::<FnPtr>()) {
        a.fn_name() == b.fn_name()
    } else {
        match [a, b].map(to_value) {
            [Ok(Value::Foreign(_)), Ok(Value::Foreign(_))] => a.to_string() == b.to_string(),
            [Ok(a), Ok(b)] => a == b,
            _ => false,
        }
    }
}

pub fn is_owner(value: &Dynamic) -> bool {
    value.is::<EntityId>() || value.is::<GameHandle>() || value.is::<CameraHandle>()
}

impl State {
    /// What a getter does. `position` tells which step of the chain it is.
    pub(super) fn get(
        &self,
        host: &Host,
        owner: &Value,
        name: Symbol,
        position: Position,
    ) -> Result<Dynamic> {
        let mut activations = self.activations.borrow_mut();
        let underway = activations.last_mut().and_then(|activation| activation.chains.last_mut());
        let value =
            host.read_softly(owner, name, underway.as_ref().is_some_and(|underway| underway.is_soft))?;
        let before = to_dynamic(&value)?;
        let Some(underway) = underway.filter(|_| !value.is_owner()) else { return Ok(before) };
        let Some(&step) = underway.steps.iter().find(|(at, _)| *at == position) else { return Ok(before) };
        let shared = before.clone().into_shared();
        underway.loans.push(Loan { owner: owner.clone(), name, before, shared: shared.clone(), step });
        Ok(shared)
    }

    /// What a setter does. Rhai's own writing back is passed over.
    pub(super) fn set(
        &self,
        host: &mut Host,
        owner: &Value,
        name: Symbol,
        value: &Dynamic,
        position: Position,
    ) -> Result<Dynamic> {
        let activations = self.activations.borrow();
        let underway = activations.last().and_then(|activation| activation.chains.last());
        if !underway.is_some_and(|underway| underway.steps.iter().any(|(at, _)| *at == position)) {
            host.write(owner, name, &to_value(value)?)?;
        }
        Ok(Dynamic::UNIT)
    }
}
