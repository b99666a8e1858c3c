// The hero's hearts: being hurt, drinking a tonic, and falling.
import "ink" as ink;
import "quest" as quest;

const SAFE_TIME = 1.1;
const KNOCKBACK = 130; // pixels a second

let safe_until = 0.0;

// `blow` is #{ from, halves }. Gives whether it landed.
fn hurt(blow) {
    if this.is_held || this.is_waiting("roll") || time() < this.safe_until { return false; }
    this.safe_until = time() + SAFE_TIME;
    game.quest.health = max(game.quest.health - blow.halves, 0);
    play_sound("hurt");
    this.flash(ink::RED, 0.15);
    camera.shake(3, 0.25);
    freeze(0.08);

    if game.quest.health == 0 && game.quest.tonics > 0 { drink_tonic(); }
    if game.quest.health == 0 {
        this.send("fall");
    } else {
        this.send("reel", blow.from.way_to(this).normalized() * KNOCKBACK);
        this.send("blink", SAFE_TIME);
    }
    true
}

fn drink_tonic() {
    game.quest.tonics -= 1;
    quest::heal(game.quest.most_health);
    emit("glitter", this.x, this.y, 40);
    play_sound("heal");
    broadcast("announce", "You drink the tonic");
}

// She keeps all that she has found, and wakes at the checkpoint.
fn fall() {
    this.send("hold", true);
    stop_music();
    play_sound("fall");
    this.tween(#{ angle: 90 }, 0.5, #{ ease: "bounce" });
    broadcast("announce", "All goes dark...");
    wait(1.6);
    game.quest.falls += 1;
    quest::heal(game.quest.most_health);
    quest::go_to_checkpoint();
}
