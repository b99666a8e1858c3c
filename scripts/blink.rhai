// Blinks for `blink_time` seconds, or for the seconds sent to `blink`, and ends up visible.
let blink_time = INF;
let blink_interval = 0.1; // seconds on, and then off

fn init() {
    blink(this.blink_time);
}

fn blink(seconds) {
    this.cancel("stop_blinking");
    if seconds <= 0 { return stop_blinking(); }
    this.every(this.blink_interval, "toggle");
    this.after(seconds, "stop_blinking");
}

fn toggle() {
    this.visible = !this.visible;
}

fn stop_blinking() {
    this.cancel("toggle");
    this.visible = true;
}
