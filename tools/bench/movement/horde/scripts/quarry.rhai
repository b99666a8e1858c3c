// Builds the level, fills it with foes, and then wanders through it more slowly than they follow.
const SIDE = 128;
const SPEED = 45;
let goal = vec2(0, 0);

fn init() {
    let level = find("level");
    for wall in 0..500 {
        let column = rand_int(0, SIDE - 7);
        let row = rand_int(0, SIDE - 7);
        let is_across = rand() < 0.5;
        for i in 0..rand_int(2, 7) {
            if is_across { level.set_tile("tiles", column + i, row, 1); } else { level.set_tile("tiles", column, row + i, 1); }
        }
    }
    level.set_tile("tiles", SIDE / 2, SIDE / 2, 0);
    this.goal = level.cell_center(SIDE / 2, SIDE / 2);
    this.x = this.goal.x;
    this.y = this.goal.y;
    for foe in 0..2000 {
        let place = open_place();
        create("foe", place.x, place.y);
    }
}

fn open_place() {
    let level = find("level");
    loop {
        let place = level.cell_center(rand_int(0, SIDE - 1), rand_int(0, SIDE - 1));
        if level.way_toward(place, this) != () { return place; }
    }
}

fn update(dt) {
    if (this.goal - vec2(this.x, this.y)).length() < 8 { this.goal = open_place(); }
    let velocity = find("level").way_toward(this, this.goal) * SPEED;
    this.vx = velocity.x;
    this.vy = velocity.y;
}
