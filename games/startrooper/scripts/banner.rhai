// A headline that drops into place and, unless it `stays`, fades away.
let stays = false;

fn init() {
    this.y -= 40;
    this.tween(#{ y: this.y + 40 }, 0.5, #{ ease: "back" });
    if this.stays { return; }
    wait(1.8);
    this.tween(#{ alpha: 0 }, 0.4);
    wait(0.4);
    this.destroy();
}
