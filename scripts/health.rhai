// Loses `hp` when sent `hurt`, and is destroyed at none. After a hurt it is safe for `safe_time` seconds.
let hp = 3;
let safe_time = 0.0;
let is_safe = false;

// Returns whether it was hurt. With no amount it loses 1.
fn hurt(amount) {
    if this.is_safe || !this.alive { return false; }
    this.hp -= amount ?? 1;
    this.send("on_hurt", amount ?? 1);
    if this.hp <= 0 {
        this.destroy();
    } else if this.safe_time > 0 {
        this.is_safe = true;
        this.after(this.safe_time, "end_safety");
    }
    true
}

fn end_safety() {
    this.is_safe = false;
}

// The entity's other behaviours may have this too.
fn on_hurt(amount) {}
