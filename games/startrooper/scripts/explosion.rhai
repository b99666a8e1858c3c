// Goes when its animation has played.
fn on_animation_end(name) {
    this.destroy();
}
