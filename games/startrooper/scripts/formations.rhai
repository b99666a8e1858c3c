// Ways for condors to arrive. `kind` is a prototype, and `route` is one of those in flight.rhai.
const ABOVE = -10; // hidden by the status bar
const MIDDLE = 320;

// Each turns towards the middle of the screen first.
fn enter(kind, x, y, settings) {
    create(kind, x, y, #{ side: if x < MIDDLE { 1 } else { -1 } } + settings)
}

// A rest between formations.
fn rest(seconds) {
    wait(seconds / game.pace);
}

// Nose to tail, at each of the places at once.
fn files(kind, route, places, count) {
    for rank in 0..count {
        let gap = 0.0;
        for (x, index) in places {
            let condor = enter(kind, x, ABOVE, #{ route: route, perch_y: 100 + 45 * index });
            gap = 1.05 * condor.width / condor.speed;
        }
        wait(gap);
    }
}

// An arrowhead, with its point at x.
fn vee(kind, route, x, each_side) {
    let side = if x < MIDDLE { 1 } else { -1 };
    for place in -each_side..=each_side {
        enter(kind, x + 52 * place, ABOVE - 30 * abs(place), #{ route: route, side: side });
    }
}

// Side by side, to perch at a height.
fn row(kind, count, spacing, perch_y) {
    for place in 0..count {
        let x = MIDDLE + spacing * (place - (count - 1) / 2.0);
        enter(kind, x, ABOVE, #{ route: "perch", perch_y: perch_y, side: 1 });
    }
}

// A wheel that rolls down the screen.
fn wheel(kind, x, count) {
    for place in 0..count {
        let angle = place * 360.0 / count;
        let at = vec2(x, ABOVE - 90) + direction(angle) * 90;
        enter(kind, at.x, at.y, #{ route: "circle", heading: angle + 90, side: 1, speed: 90, sink: 55, margin: 200 });
    }
}

// A small formation of one of the kinds, on the side that is not under fire.
fn any_of(kinds) {
    let x = if (find("trooper")?.x ?? 0) < MIDDLE { rand(400, 500) } else { rand(140, 240) };
    vee(choose(kinds), choose(["weave", "perch", "loop_and_dive"]), x, 2);
}

fn courier(x, gift) {
    enter("courier", x, ABOVE, #{ gift: gift });
}
