// Throws the hopper higher than it can jump.
let strength = 450;

fn on_collision(hopper) {
    hopper.send("launch", this.strength);
    this.frame = 0;
    this.animation = "bounce";
    play_sound("spring.wav");
}
