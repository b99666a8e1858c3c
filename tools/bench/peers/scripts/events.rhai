// A battle of 64 units run from an event queue: 600 attacks a frame, whose handlers post further events.
const UNITS = 64;
const ATTACKS = 600;
let seed = 12345;
let units = [];
let queue = [];
let score = 0;

fn roll(n) { this.seed = this.seed * 16807 % 2147483647; this.seed % n }

fn init() {
    for i in 0..UNITS { this.units.push(#{ hp: 100, power: 8 + this.roll(12), armour: this.roll(6), kills: 0 }); }
}

fn post(event) { this.queue.push(event); }

fn on_attack(event) {
    let luck = this.roll(10);
    if luck == 0 { return; }
    let power = this.units[event.source].power * if luck == 9 { 2 } else { 1 };
    let amount = max(1, power - this.units[event.target].armour);
    post(#{ kind: "damage", source: event.source, target: event.target, amount: amount });
    if luck == 1 { post(#{ kind: "attack", source: event.target, target: event.source }); }
}

fn on_damage(event) {
    if this.units[event.target].hp <= 0 { return; }
    this.units[event.target].hp -= event.amount;
    if this.units[event.target].hp <= 0 { post(#{ kind: "death", source: event.source, target: event.target }); }
}

fn on_death(event) {
    this.units[event.source].kills += 1;
    post(#{ kind: "heal", target: event.target, amount: 100 });
}

fn on_heal(event) { this.units[event.target].hp = min(100, this.units[event.target].hp + event.amount); }

fn update(dt) {
    let listeners = #{
        attack: [Fn("on_attack")],
        damage: [Fn("on_damage"), |event| this.score += event.amount],
        death: [Fn("on_death"), |event| this.score += 50 * this.units[event.source].kills],
        heal: [Fn("on_heal")],
    };
    for i in 0..ATTACKS { post(#{ kind: "attack", source: i % UNITS, target: this.roll(UNITS) }); }
    while !this.queue.is_empty() {
        let batch = this.queue;
        this.queue = [];
        for event in batch {
            for listener in listeners[event.kind] { listener.call(event); }
        }
    }
    let sum = this.units.reduce(|total, unit| total + unit.hp, this.score);
    if step_number() == 3 { print(sum); }
}
