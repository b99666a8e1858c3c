use super::{Native, natives_list};
use crate::fault::fail;
use crate::math::{Vec2, lerp, noise};
use crate::script::standard::Style;
use crate::world::{Text, Tween, Value};

pub const NATIVES: &[Native] = natives_list! {
    Pure "vec2(x, y)"
    "A vector, with `.x` and `.y`. Vectors add and subtract, and multiply and divide by a number."
    "let middle = (vec2(0, 0) + vec2(320, 180)) / 2;"
    |_, given| Ok(given.point(0)?.into());

    Pure "v.length()"
    "How long a vector is."
    "let speed = vec2(this.vx, this.vy).length();"
    |_, given| match given.at(0) {
        other @ (Value::Array(_) | Value::Str(_)) => Err(other.mismatch("a vector").help("for the number of items, write .len()")),
        vector => Ok(vector.point()?.length().into()),
    };

    Pure "v.normalized()"
    "The same direction at length 1. Zero stays zero."
    "let heading = vec2(3, 4).normalized();"
    |_, given| Ok(given.at(0).point()?.normalized().into());

    Pure "v.dot(other)"
    "The dot product."
    "let ahead = direction(this.angle).dot(vec2(1, 0)) > 0;"
    |_, given| Ok(given.at(0).point()?.dot(given.at(1).point()?).into());

    Pure "v.rotated(degrees)"
    "The vector turned counter-clockwise on screen."
    "let nose = vec2(8, 0).rotated(this.angle);"
    |_, given| Ok(given.at(0).point()?.turned(Vec2::direction(given.number(1)?)).into());

    Pure "v.angle()"
    "Which way a vector points, in degrees from -180 to 180: 0 is right and 90 is up."
    "this.angle = vec2(this.vx, this.vy).angle();"
    |_, given| Ok(given.at(0).point()?.angle().into());

    Pure "direction(degrees)"
    "The vector of length 1 that points that way."
    "let velocity = direction(45) * 100;"
    |_, given| Ok(Vec2::direction(given.number(0)?).into());

    Pure "lerp(from, to, amount)"
    "The number, vector or colour that lies `amount` of the way from one to the other. Two numbers give a float, even if they stand for colours of the [palette](drawing.md#palettes)."
    "this.x = lerp(this.x, 160, 0.1);"
    |host, given| match given.at(0) {
        Value::Int(_) if let Value::Str(_) = given.at(1) => Ok(given.color(host, 0)?.mixed(given.color(host, 1)?, given.number(2)?).into()),
        Value::Int(_) | Value::Float(_) => Ok(lerp(given.number(0)?, given.number(1)?, given.number(2)?).into()),
        from => Tween::blend(from, given.at(1), given.number(2)?, host.palette()),
    };

    Pure "noise(x, y?, z?)"
    "A number from -1 to 1 that changes smoothly, with about one hill or hollow to each unit. It is the same for every seed and machine."
    "let height = 90 + 40 * noise(this.x / 50.0);"
    |_, given| {
        let part = |index| given.given(index).map_or(Ok(0.0), Value::number);
        Ok(noise([part(0)?, part(1)?, part(2)?]).into())
    };

    Pure "items.join(text)"
    "One string of an array's items, each as `print` writes it, with the text between them."
    r#"this.text = [3, 2, 1].join(", ");"#
    |host, given| {
        let between = given.at(1);
        if !matches!(between, Value::Str(_) | Value::Char(_)) {
            return Err(between.mismatch("a string"));
        }
        let mut text = Text::default();
        for (index, item) in given.at(0).items()?.iter().enumerate() {
            if index > 0 {
                host.append(&mut text, between, Style::Plain)?;
            }
            host.append(&mut text, item, Style::Plain)?;
            host.spend(1)?;
        }
        Ok(text.into())
    };

    Pure "clamp(value, low, high)"
    "The value, kept between two bounds. It is an integer if all three are."
    "this.x = clamp(this.x, 0, 320);"
    |_, given| match (given.number(1)?, given.number(2)?) {
        (low, high) if low > high => fail!("the low bound {low} is above the high bound {high}"),
        _ if let [&Value::Int(value), &Value::Int(low), &Value::Int(high)] = [0, 1, 2].map(|index| given.at(index)) => Ok(value.max(low).min(high).into()),
        (low, high) => Ok(given.number(0)?.clamp(low, high).into()),
    };
};
