// A foe that blows up at one hit, and is worth `points`.
import "scoring" as scoring;

let points = 0;

fn shatter() {
    scoring::award(this.points, this.x, this.y);
    emit("fire", this.x, this.y, 10);
    emit("sparks", this.x, this.y, 20);
    create("shock_wave", this.x, this.y, #{ reach: 30 });
    play_sound("crash.wav", #{ volume: 0.5, pitch: 1.8 });
    camera.shake(2, 0.2);
    this.destroy();
}
