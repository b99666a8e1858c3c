// Shows some of a stage with the autopilot flying, until a key is pressed. Its score is never kept.
const SECONDS = 30;

fn init() {
    game.score = 0;
    game.shots = 0;
    game.pace = 1.0;
    this.send("waves");
    this.send("send_reserves");
    this.after(SECONDS, "leave");
}

fn update(dt) {
    if last_key() != () { leave(); }
}

fn game_over() {
    this.after(2, "leave");
}

fn leave() {
    change_scene("title", #{ transition: "fade" });
}
