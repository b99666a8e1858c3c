// Leaves each kind of state in the snapshot: paint, zoom, slow motion, a freeze, and a wait that has yet to end.
import "patience" as patience;

fn init() {
    this.reveal(5);
    this.set_shadow(0);
    draw_to("board");
    fill_circle(4, 4, 3, 9);
    emit("glow", 60, 70, 1);
    play_notes("@sine c16", #{ looped: true });
    set_screen_recolor([[12, 13]]);
    set_time_scale(0.5);
    camera.tween(#{ zoom: 1.25 }, 0.2, #{ ease: "out", done: "zoomed" });
    game.log.push([noise(0.3), noise(0.3, 1.7), noise(0.3, 1.7, -2.2)]);

    let held = #{ by: this, at: vec2(1, 2), marks: ['x', 1.5] };
    for round in 0..9 { game.log.push([patience::doubled(round, 0.1), held]); }
}

fn zoomed() { game.log.push(["zoomed", time()]); }

fn update(dt) {
    if last_key() != () { game.log.push([last_key(), fullscreen(), camera.zoom]); }
    if triggered("fire") {
        find("tank").flash(7, 1);
        freeze(1);
    }
}
