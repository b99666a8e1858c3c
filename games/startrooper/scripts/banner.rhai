// A headline that drops into place and, unless it `stays`, fades away.
let stays = false;

fn init() {
    this.y -= 40;
    this.tween(#{ y: this.y + 40 }, 0.5, #{ ease: "back" });
    if !this.stays { this.after(1.3, "fade"); }
}

fn fade() {
    this.tween(#{ alpha: 0 }, 0.4, #{ done: "leave" });
}

fn leave() {
    this.destroy();
}
