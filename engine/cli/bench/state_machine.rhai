// A guard that rests, patrols, chases and flees.
let state = "rest";
let wait = 0;
let hp = 10;
let turns = 0;

fn init() {
    this.wait = to_int(this.x) % 7;
}

fn enter(state, wait) {
    this.state = state;
    this.wait = wait;
    this.turns += 1;
}

fn distance_to(target) {
    abs(target - this.x)
}

fn walk_to(target, speed) {
    if distance_to(target) <= speed { this.x = target; } else if target > this.x { this.x += speed; } else { this.x -= speed; }
}

fn update(dt) {
    this.wait -= 1;
    switch this.state {
        "rest" => if this.wait <= 0 { enter("patrol", 20); },
        "patrol" => {
            walk_to(500, 2);
            if distance_to(500) < 300 { enter("chase", 15); } else if this.wait <= 0 { enter("rest", 3); }
        }
        "chase" => {
            walk_to(500, 4);
            if this.wait % 4 == 0 { this.hp -= 1; }
            if this.hp < 4 { enter("flee", 40); } else if this.wait <= 0 { enter("rest", 2); }
        }
        "flee" => {
            walk_to(0, 6);
            if this.wait <= 0 {
                this.hp = 10;
                enter("rest", 5);
            }
        }
    }
    game.total += this.turns;
}
