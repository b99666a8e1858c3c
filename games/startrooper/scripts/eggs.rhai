// Patterns of eggs. `kind` is a prototype, and `from` is anything with an x and a y.
fn lay(kind, from, degrees, speed) {
    let velocity = direction(degrees) * speed * game.pace;
    create(kind, from.x, from.y, #{ vx: velocity.x, vy: velocity.y })
}

// The way to the nearest trooper, in degrees.
fn aim(from) {
    let trooper = nearest("trooper", from.x, from.y);
    if trooper == () { -90 } else { vec2(trooper.x - from.x, trooper.y - from.y).angle() }
}

// So many, `gap` degrees apart, about the way to a trooper.
fn fan(kind, from, count, gap, speed) {
    let first = aim(from) - gap * (count - 1) / 2.0;
    for place in 0..count { lay(kind, from, first + place * gap, speed); }
    play_sound("egg.wav", #{ volume: 0.7 });
}

// So many, all round, and turned by some degrees.
fn ring(kind, from, count, turned, speed) {
    for place in 0..count { lay(kind, from, turned + place * 360.0 / count, speed); }
    play_sound("egg.wav", #{ volume: 0.5, pitch: 0.7 });
}

// Rings that each turn a little further, and so grow arms.
fn spiral(kind, from, arms, twist, seconds) {
    for beat in 0..to_int(seconds / 0.15) {
        ring(kind, from, arms, beat * twist, 115);
        wait(0.15);
    }
}
