// A hexer throws a fan of motes, and then vanishes to another part of the room.
import "mote" as mote;

const MOTE_SPEED = 62;
const SHYNESS = 56; // it comes no nearer to the hero than this

fn hunt() {
    let hero = find("hero");
    loop {
        this.animation = "cast";
        wait(0.7);
        play_sound("cast");
        for spread in [-22, 0, 22] { mote::launch(this, this.way_to(hero).angle() + spread, MOTE_SPEED, mote::BLUE); }
        this.animation = "default";
        wait(1.8);
        slip_away(hero);
        wait(0.5);
    }
}

fn slip_away(hero) {
    let level = find("level");
    let room = nearest("room", this.home.x, this.home.y);
    let cell = level.cell_at(room.x + rand(-136, 136), room.y + rand(-48, 64));
    let spot = level.cell_center(cell[0], cell[1]);
    if (spot - vec2(hero.x, hero.y)).length() < SHYNESS || level.path(spot, hero) == () { return; }
    emit("puff", this.x, this.y, 4);
    this.x = spot.x;
    this.y = spot.y;
    emit("puff", this.x, this.y, 4);
}
