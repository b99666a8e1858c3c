use super::canvases::recolor;
use super::text::revealed;
use super::{Arguments, Native, done, natives_list};
use crate::fault::Result;
use crate::raster::{Blend, Color};
use crate::script::Host;
use crate::world::{Flash, SharedProperties, Value};

pub const NATIVES: &[Native] = natives_list! {
    Changes "e.flash(color, seconds)"
    "Shows the entity's shape in one colour for a while."
    r#"this.flash("white", 0.1);"#
    |host, given| {
        let seconds = given.at(2).number_in(0.0, f64::MAX)?;
        let steps_left = if seconds == 0.0 { 0 } else { host.game.manifest.steps(seconds).min(u32::MAX.into()) as u32 };
        let flash = Flash { color: given.color(host, 1)?, steps_left };
        let index = given.index(host, 0)?;
        host.world.entities.flash(index, flash);
        done()
    };

    Changes "e.set_blend(blend)"
    "Sets the entity's `blend`."
    r#"this.set_blend("add");"#
    |host, given| change(host, given, given.at(1).choice("blend", &Blend::NAMED)?, |shared| &mut shared.style.blend);

    Changes "e.set_recolor(pairs?)"
    "Sets the entity's `recolor`."
    r#"this.set_recolor([["white", "gold"]]);"#
    set_recolor;

    Changes "e.set_y_sort(sorted)"
    "Sets the entity's `y_sort`."
    "this.set_y_sort(true);"
    |host, given| change(host, given, Some(given.at(1).flag()?), |shared| &mut shared.y_sort);

    Changes "e.set_outline(color?)"
    "Sets the `outline` of the entity's text."
    r#"this.set_outline("black");"#
    |host, given| change(host, given, optional_color(host, given)?, |shared| &mut shared.layout.outline);

    Changes "e.set_shadow(color?)"
    "Sets the `shadow` of the entity's text."
    r#"this.set_shadow("black");"#
    |host, given| change(host, given, optional_color(host, given)?, |shared| &mut shared.layout.shadow);

    Changes "e.reveal(count?)"
    "Shows only the first so many characters of the entity's text, where they will stand when all do. With no count, all show."
    r#"this.text = "Once upon a time"; this.reveal(time() * 20);"#
    |host, given| change(host, given, revealed(given.at(1))?, |shared| &mut shared.layout.reveal);

    Changes "e.play_animation(animation)"
    "Plays an animation from its start, even if it is the one that is playing."
    r#"this.sprite = "bird"; this.play_animation("fly");"#
    |host, given| given.entity_mut(host, 0)?.play_animation(given.text(1)?).and(done());
};

pub(super) fn set_recolor(host: &mut Host, given: Arguments) -> Result<Value> {
    change(host, given, recolor(host, given.at(1))?, |shared| &mut shared.style.recolor)
}

fn optional_color(host: &Host, given: Arguments) -> Result<Option<Color>> {
    given.at(1).some().map(|color| color.color(host.palette())).transpose()
}

fn change<T>(
    host: &mut Host,
    given: Arguments,
    value: T,
    place: fn(&mut SharedProperties) -> &mut T,
) -> Result<Value> {
    *place(given.entity_mut(host, 0)?.shared_mut()) = value;
    done()
}
