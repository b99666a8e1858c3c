// The sword, a child of the hero. It shows, and has a collider, only while it swings.
import "ink" as ink;
import "quest" as quest;

const ARC = [[-2, 0], [3, -21], [18, -18], [26, 0], [18, 18], [3, 21]];

fn slash(way) {
    this.angle = way.angle();
    this.flip_y = !this.flip_y; // forehand, then backhand
    this.visible = true;
    this.collider = #{ polygon: ARC };
    if quest::is_done("star_blade") { this.set_recolor([[ink::WHITE, ink::ICE], [ink::ICE, ink::SKY]]); }
    this.play_animation("swing");
    play_sound("swing", #{ pitch: rand(0.9, 1.15) });
}

fn on_animation_end(name) {
    this.visible = false;
    this.collider = ();
}

fn on_collision(target) {
    target.send("strike", if quest::is_done("star_blade") { 2 } else { 1 });
}
