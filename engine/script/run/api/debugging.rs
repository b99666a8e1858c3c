use super::{Arguments, Native, done, natives_list};
use crate::fault::{Result, shortened};
use crate::math::Vec2;
use crate::raster::Color;
use crate::script::standard::Style;
use crate::script::{DebugMark, DebugShape, Host, Mode};
use crate::world::{Text, Value};

const USUAL_COLOR: Color = Color(0xffff_70e0);

pub const NATIVES: &[Native] = natives_list! {
    Reads "debug_line(x1, y1, x2, y2, color?, seconds?)"
    "Leaves a [mark](debugging.md#marks) that F2 shows, from any hook. It lasts for one step, or for so many seconds."
    "debug_line(this.x, this.y, this.x + this.vx, this.y + this.vy);"
    |host, given| mark(host, given, given.point(0)?, DebugShape::Line(given.point(2)?), 4);

    Reads "debug_circle(x, y, radius, color?, seconds?)"
    "The same, for a circle about a point."
    r#"debug_circle(this.x, this.y, 40, "gold", 0.5);"#
    |host, given| mark(host, given, given.point(0)?, DebugShape::Circle(given.number(2)?), 3);

    Reads "debug_text(text, x, y, color?, seconds?)"
    "The same, for a label over a point. It takes any value, and is legible at any size of game."
    "debug_text(this.vx, this.x, this.y - 8);"
    |host, given| {
        let mut text = Text::default();
        host.append(&mut text, given.at(0), Style::Plain)?;
        mark(host, given, given.point(1)?, DebugShape::Label(shortened(&text).into()), 3)
    };
};

/// The colour is the argument at `index`, and the seconds come after it.
fn mark(host: &mut Host, given: Arguments, at: Vec2, shape: DebugShape, index: usize) -> Result<Value> {
    let color = given.at(index).some().map_or(Ok(USUAL_COLOR), |_| given.color(host, index))?;
    let seconds = given.at(index + 1).some().map_or(Ok(0.0), |seconds| seconds.number_in(0.0, 3600.0))?;
    let entity = host.running.entity.and_then(|id| host.world.entities.get(id));
    host.debug_marks.add(DebugMark {
        at,
        shape,
        color,
        is_on_screen: entity.is_some_and(|entity| entity.shared.screen),
        until_step: host.world.step + host.game.manifest.steps(seconds).max(1),
        is_from_draw: host.mode == Mode::Draw,
    });
    done()
}
