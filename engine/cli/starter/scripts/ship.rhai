// Fires a shot for each press, and starts again when a meteor hits.
const SHOT_SPEED = 240; // pixels a second: change it while you play

fn update(dt) {
    if triggered("fire") {
        create("shot", this.x, this.y - 10, #{ vy: -SHOT_SPEED });
        play_sound("shoot.wav");
    }
}

fn on_collision(meteor) {
    play_sound("explosion.wav");
    game.score = 0;
    change_scene("play");
}
