// The boss. On the wing she is out of reach and fills the air with motes; then she dives, and has to rest.
import "ink" as ink;
import "mote" as mote;

export const MOST_HP = 80;
const PERCH = vec2(160, 66);
const REST_TIME = 3;
const IN_THE_AIR = 6; // layers: her wings never hide a hero who is fighting her
const ON_THE_FLOOR = 0;

let hp = MOST_HP;
let mark = (); // where she is about to land

fn init() {
    this.x = PERCH.x;
    this.y = PERCH.y;
    create("finale", 0, 0);
}

fn fight() {
    loop {
        for pattern in ["bloom", "spiral", "curtain"] {
            take_off();
            switch pattern {
                "bloom" => bloom(),
                "spiral" => spiral(),
                "curtain" => curtain(),
            }
            dive();
            wait(REST_TIME);
        }
    }
}

fn is_enraged() { this.hp <= MOST_HP / 2 }

fn take_off() {
    this.collider = ();
    this.animation = "default";
    this.layer = IN_THE_AIR;
    this.tween(#{ x: PERCH.x, y: PERCH.y }, 0.9, #{ ease: "in_out" });
    if is_enraged() && count("bat") == 0 {
        play_sound("screech");
        for side in [-1, 1] { create("bat", PERCH.x + side * 120, PERCH.y).send("on_enter"); }
    }
    wait(1);
}

// Rings of petals, each turned to cover the gaps of the last.
fn bloom() {
    for ring in 0..if is_enraged() { 8 } else { 6 } {
        play_sound("cast");
        for petal in 0..8 {
            for speck in -4..=4 {
                mote::launch(this, petal * 45 + ring * 22.5 + speck * 2, 38 - abs(speck) * 1.5, ring % 2);
            }
        }
        wait(0.85);
    }
}

// Two sets of arms that turn against each other, in bursts that leave room between them.
fn spiral() {
    let arms = if is_enraged() { 7 } else { 5 };
    for burst in 0..7 {
        play_sound("cast", #{ pitch: 1 + burst / 8.0 });
        for beat in 0..5 {
            let turn = burst * 29 + beat * 4;
            for arm in 0..arms {
                mote::launch(this, arm * 360.0 / arms + turn, 38, mote::FIERY);
                mote::launch(this, arm * 360.0 / arms - turn, 30, mote::PINK);
            }
            wait(0.1);
        }
        wait(0.3);
    }
}

// Rows that fall from the roof, with a gap that wanders.
fn curtain() {
    for row in 0..if is_enraged() { 9 } else { 7 } {
        let gap = 160 + 70 * sin(row * 0.7);
        play_sound("cast", #{ pitch: 0.7 });
        this.tween(#{ x: gap }, 0.7);
        for x in range(20, 304, 6) {
            if abs(x - gap) > 30 { mote::launch(vec2(x, 6 + 4 * sin(x / 12.0)), -90, 34, row % 2); }
        }
        wait(0.75);
    }
}

fn dive() {
    let hero = find("hero");
    this.mark = vec2(clamp(hero.x, 44, 276), clamp(hero.y, 52, 140));
    play_sound("screech");
    this.tween(#{ y: this.y - 22 }, 0.9, #{ ease: "out" });
    wait(1);
    this.tween(#{ x: this.mark.x, y: this.mark.y }, 0.3, #{ ease: "in" });
    wait(0.3);

    this.mark = ();
    this.animation = "rest";
    this.layer = ON_THE_FLOOR;
    this.collider = #{ circle: 17 };
    play_sound("boom");
    camera.shake(5, 0.4);
    emit("puff", this.x, this.y + 10, 16);
    if this.way_to(hero).length() < 24 { hero.send("hurt", #{ from: this, halves: 2 }); }
    // The gust clears a space to fight in.
    for speck in within("mote", this.x, this.y, 70) { speck.send("strike", 1); }
}

fn strike(damage) {
    this.hp = max(this.hp - damage, 0);
    this.flash(ink::WHITE, 0.08);
    emit("sparks", this.x, this.y, 14);
    play_sound("hit", #{ pitch: 0.8 });
    freeze(0.05);
    if this.hp > 0 { return; }
    this.layer = IN_THE_AIR;
    this.cancel();
    this.collider = ();
    find("finale").send("win", this);
}

fn draw() {
    if this.mark != () {
        draw_mark();
    } else if this.layer == IN_THE_AIR {
        set_dither(0.5);
        fill_ellipse(this.x, this.y + 32, 24, 4, ink::BLACK);
    }
}

fn draw_mark() {
    let color = if step_number() % 8 < 4 { ink::RED } else { ink::GOLD };
    draw_ellipse(this.mark.x, this.mark.y, 24, 20, color, #{ width: 2 });
    set_dither(0.25);
    fill_ellipse(this.mark.x, this.mark.y, 24, 20, color);
}
