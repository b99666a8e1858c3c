use super::{Arguments, Native, done, natives_list};
use crate::fault::{Fault, Result, quoted};
use crate::math::Vec2;
use crate::script::Host;
use crate::script::run::deliveries::Deliveries;
use crate::world::{Entity, Property, Symbol, Travel, Value};

pub const NATIVES: &[Native] = natives_list! {
    Changes "create(prototype, x, y, settings?)"
    "Makes an entity, runs its `init` and returns it. `settings` is a map of properties and fields to set before `init`. It collides and is drawn in this step, and first updates and moves in the next."
    r#"let shot = create("shot", this.x, this.y - 8, #{ vy: -240 });"#
    as RunsScripts |host, given| {
        let template = host.game.templates.prototype(given.text(0)?)?;
        let entity = Entity { position: given.point(1)?, ..template.entity.clone() };
        create(host, entity, given.given(3))
    };

    Changes "create_with(behaviour, settings?)"
    "As `create`, for an entity that has one behaviour and no prototype, so that a shared script needs nothing in `game.toml`. The script must be imported somewhere, or be a behaviour."
    r#"create_with("banner", #{ text: "Ready", screen: true });"#
    as RunsScripts |host, given| {
        let name = given.text(0)?;
        let script = host.game.catalogue.symbols.find(name).and_then(|name| host.game.script_named(name));
        let entity = host.game.templates.of_script(&host.game, script.ok_or_else(|| not_loaded(name))?).entity.clone();
        create(host, entity, given.given(1))
    };

    Changes "e.destroy()"
    "Makes `alive` false at once. The entity can be read until the step ends."
    "this.destroy();"
    |host, given| {
        let index = given.index(host, 0)?;
        host.world.entities.destroy(index);
        done()
    };

    Changes "e.move_toward(x, y, speed)"
    "Travels straight to a point, in place of its velocity, stops exactly there and calls `on_arrive`."
    "this.move_toward(160, 90, 50);"
    |host, given| {
        let travel = Travel { target: given.point(1)?, speed: given.at(3).number_in(0.0, f64::MAX)? };
        given.entity_mut(host, 0)?.tasks_mut().travel = Some(travel);
        done()
    };

    Changes "e.halt()"
    "Ends its velocity, its `move_toward` and its tweens."
    "this.halt();"
    |host, given| {
        let entity = given.entity_mut(host, 0)?;
        entity.velocity = Vec2::ZERO;
        entity.tasks_mut().travel = None;
        entity.tasks_mut().tweens.clear();
        done()
    };

    Reads "a.way_to(b)"
    "The vector from one entity to another. Its `length()` is their distance, and its `angle()` the way to aim."
    r#"this.angle = this.way_to(find("ship")).angle();"#
    |host, given| Ok((given.entity(host, 1)?.position - given.entity(host, 0)?.position).into());

    Reads "e.has_tag(tag)"
    "Whether it has the tag. Its prototype's name is a tag."
    r#"if this.has_tag("ship") { print("aye"); }"#
    |host, given| {
        let entity = given.entity(host, 0)?;
        let tag = tag(host, given, 1)?;
        Ok(tag.is_some_and(|tag| entity.shared.has_tag(tag)).into())
    };

    Changes "e.attach_to(parent)"
    "Keeps it in its present place on the parent as that moves, turns, scales and flips. It is destroyed with the parent. Its `x` and `y` stay those of the world."
    r#"create("shot", this.x + 8, this.y).attach_to(this);"#
    |host, given| {
        let [child, parent] = [given.index(host, 0)?, given.index(host, 1)?];
        host.spend(20).and_then(|()| host.world.entities.attach(child, parent, None)).and(done())
    };

    Changes "e.detach()"
    "Leaves its parent, and stays where it is."
    "this.detach();"
    |host, given| {
        let index = given.index(host, 0)?;
        host.world.entities.detach(index);
        done()
    };

    Reads "e.attached_to()"
    "Its parent, or `()`."
    "let is_held = this.attached_to() != ();"
    |host, given| Ok(given.entity(host, 0)?.attachment().map(|attachment| attachment.parent).into());

    Reads "e.attached()"
    "The living entities that are attached to it, oldest first."
    "for child in this.attached() { child.detach(); }"
    |host, given| {
        let children = given.entity(host, 0)?.children();
        host.spend(children.len())?;
        Ok(Value::array(children.iter().copied().filter(|&id| host.world.entities.is_alive(id))))
    };

    Reads "e.send(message, argument?)"
    "Calls the function of that name in each of the entity's own behaviours that has it, and returns the last result. An entity without it ignores it."
    r#"this.send("hurt", 3);"#
    as RunsScripts |host, given| {
        let message = message(host, given.text(1)?)?;
        Ok(Deliveries::send(given.index(host, 0)?, message, given.at(2)))
    };

    Reads "broadcast(message, argument?)"
    "Sends a message to every living entity, oldest first."
    r#"broadcast("hurt", 1);"#
    as RunsScripts |host, given| {
        let message = message(host, given.text(0)?)?;
        host.spend(host.world.entities.len())?;
        Ok(Deliveries::broadcast(&host.world, message, given.at(1)))
    };
};

pub fn not_loaded(script: &str) -> Fault {
    Fault::new(format!("no script named `{script}` is in use"))
        .help(format!("add import {}; to the top of this file", quoted(script)))
}

#[inline(always)]
fn create(host: &mut Host, mut entity: Entity, settings: Option<&Value>) -> Result<Deliveries> {
    let game = host.game.clone();
    if let Some(settings) = settings {
        let mut settings: Vec<(Symbol, &Value)> = settings
            .entries()?
            .iter()
            .map(|(name, value)| (game.catalogue.symbols.intern(name), value))
            .collect();
        settings.sort_by_key(|(name, _)| name.property().map(Property::setting_order));
        settings.into_iter().try_for_each(|(name, value)| host.set_on(&mut entity, name, value))?;
    }
    let first = host.world.entities.len();
    let id = host.add(entity)?;
    host.spend(10 * (host.world.entities.len() - first))?;
    let mut inits = Deliveries::init(&host.world, first);
    inits.result = Some(id.into());
    Ok(inits)
}

/// `None` for a tag that nothing has ever had.
pub(super) fn tag(host: &Host, given: Arguments, index: usize) -> Result<Option<Symbol>> {
    Ok(host.game.catalogue.symbols.find(given.text(index)?))
}

/// A name that no script has a function for must be a mistake.
pub(super) fn message(host: &Host, name: &str) -> Result<Symbol> {
    let symbols = &host.game.catalogue.symbols;
    let handlers = || {
        host.game
            .functions
            .iter()
            .filter(|function| function.parameters.len() <= 1)
            .map(|function| function.name)
    };
    symbols.find(name).filter(|&name| host.game.is_message(name)).ok_or_else(|| {
        let fault = Fault::new(format!("no script has a function `{name}` with one parameter or none"));
        fault.suggest(name, handlers().map(|name| symbols.name(name)).filter(|name| !name.contains('$')))
    })
}
