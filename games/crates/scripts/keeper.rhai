// Steps from cell to cell, pushes one crate at a time, and can take every move back.
const WAYS = [
    #{ key: "down", x: 0, y: 1, frame: 0 },
    #{ key: "up", x: 0, y: -1, frame: 2 },
    #{ key: "right", x: 1, y: 0, frame: 4 },
    #{ key: "left", x: -1, y: 0, frame: 4 },
];
let history = []; // of `way` and the `crate` that was pushed, if any

fn update(dt) {
    if game.solved { return; }
    if repeated("undo") { return undo(); }
    for way in WAYS {
        if repeated(way.key) { return walk(way); }
    }
}

fn walk(way) {
    face(way);
    let level = find("level");
    let cell = level.cell_of(this);
    let column = cell[0] + way.x;
    let row = cell[1] + way.y;
    let crate = level.in_cell(column, row).pop();
    if is_wall(column, row) || (crate != () && !is_free(column + way.x, row + way.y)) { return; }

    if crate != () { crate.send("slide", vec2(way.x, way.y)); }
    this.send("slide", vec2(way.x, way.y));
    this.history.push(#{ way: way, crate: crate });
    game.moves += 1;
    play_sound(if crate == () { "step.wav" } else { "push.wav" }, #{ pitch: rand(0.9, 1.1) });
    broadcast("moved");
}

fn undo() {
    let last = this.history.pop();
    if last == () { return; }
    let back = vec2(-last.way.x, -last.way.y);
    face(last.way);
    this.send("slide", back);
    if last.crate != () { last.crate.send("slide", back); }
    game.moves -= 1;
    play_sound("undo.wav");
    broadcast("moved");
}

fn face(way) {
    this.frame = way.frame + game.moves % 2;
    this.flip_x = way.x < 0;
}

fn is_wall(column, row) {
    find("level").tile_at("walls", column, row) != 0
}

fn is_free(column, row) {
    !is_wall(column, row) && find("level").in_cell(column, row).is_empty()
}
