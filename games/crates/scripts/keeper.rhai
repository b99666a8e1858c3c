// Steps from cell to cell, pushes one crate at a time, and can take every move back.
const WAYS = [["down", 0, 1], ["up", 0, -1], ["right", 1, 0], ["left", -1, 0]];
// The first of two frames for each way of facing.
const FRONT = 0;
const BACK = 2;
const SIDE = 4;
let history = []; // of `way` and the `crate` that was pushed, if any

fn update(dt) {
    if repeated("undo") { return undo(); }
    for way in WAYS {
        if repeated(way[0]) { return walk(vec2(way[1], way[2])); }
    }
}

fn walk(way) {
    if game.solved { return; }
    face(way);
    let level = find("level");
    let cell = level.cell_of(this);
    let column = cell[0] + to_int(way.x);
    let row = cell[1] + to_int(way.y);
    let crate = level.in_cell(column, row).pop();
    if is_wall(column, row) || (crate != () && !is_free(column + to_int(way.x), row + to_int(way.y))) {
        this.send("recoil", way);
        return play_sound("bump");
    }

    if crate != () {
        emit("dust", crate.x, crate.y + 4, 10, #{ angle: way.angle() });
        crate.send("slide", way);
    }
    this.send("slide", way);
    this.history.push(#{ way: way, crate: crate });
    game.moves += 1;
    play_sound(if crate == () { "step.wav" } else { "push.wav" }, #{ pitch: rand(0.9, 1.1) });
    broadcast("moved");
}

fn undo() {
    if game.solved || this.history.is_empty() { return; }
    let last = this.history.pop();
    face(last.way);
    this.send("slide", last.way * -1);
    if last.crate != () { last.crate.send("slide", last.way * -1); }
    game.moves -= 1;
    play_sound("undo.wav");
    broadcast("moved");
}

fn face(way) {
    let facing = if way.y > 0 { FRONT } else if way.y < 0 { BACK } else { SIDE };
    this.frame = facing + game.moves % 2;
    this.flip_x = way.x < 0;
}

fn is_wall(column, row) {
    find("level").tile_at("walls", column, row) != 0
}

fn is_free(column, row) {
    !is_wall(column, row) && find("level").in_cell(column, row).is_empty()
}
