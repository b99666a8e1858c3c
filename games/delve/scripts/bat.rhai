// A bat flits over walls and water to somewhere near the hero, and every third time straight at her.
const SPEED = 70;
const CIRCLING = 44; // pixels from her

fn hunt() {
    let hero = find("hero");
    let room = nearest("room", this.home.x, this.home.y);
    loop {
        for distance in [CIRCLING, CIRCLING, 0] {
            let offset = direction(hero.way_to(this).angle() + rand(-70, 70)) * distance;
            let x = clamp(hero.x + offset.x, room.x - 136, room.x + 136);
            let y = clamp(hero.y + offset.y, room.y - 48, room.y + 64);
            this.move_toward(x, y, SPEED);
            wait(rand(0.8, 1.2));
        }
    }
}
