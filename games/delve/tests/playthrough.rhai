// A scripted player goes from the title to the ending. It looks at the world, and acts only by pressing keys.
const REACH = 25; // of the sword, in pixels
const PATIENCE = 12000; // steps for any one errand
const WAYS = #{ left: vec2(-1, 0), right: vec2(1, 0), up: vec2(0, -1), down: vec2(0, 1) };

fn test_the_game_can_be_played_from_the_title_to_the_ending() {
    step(10);
    assert_eq(scene_name(), "title");
    tap("sword");
    await_scene("play");
    leave_the_village();
    clear_the_barrow();
    clear_the_deep();
    spend_the_spoils();
    take(find_all("passage").find(|stairs| stairs.to == "lair"));
    beat_the_queen();

    assert_eq(scene_name(), "ending");
    for deed in ["star_blade", "thanks", "seen The Hoard", "bought heartstone", "mercy"] {
        assert(deed in game.quest.done, deed);
    }
    assert_eq(game.quest.most_health, 2 * (4 + 3));
    assert_eq(game.quest.falls, 0);
    await_scene("title");
    print(`${step_number()} steps, or ${step_number() / 360 / 10.0} minutes`);
}

fn leave_the_village() {
    speak_to(find("elder"), []);
    speak_to(find("smith"), []);
    speak_to(find("child"), []);
    strike(nearest("bush", 56, 120));
    strike(nearest("bush", 56, 104));
    speak_to(find("chest"), []);
    speak_to(find("pedlar"), [0]);
    strike(nearest("bush", 328, 88));
    take(find("passage"));
}

fn clear_the_barrow() {
    clear("The Slime Cellar");
    open_chests();
    strike(find("crack"));
    visit("The Hoard");
    open_chests();

    visit("The Three Weights");
    push(7, 4, ["right", "right", "right", "right"]);
    push(5, 7, ["left", "left", "down"]);
    push(14, 7, ["right", "right", "up", "up", "up"]);
    visit("The Needle Walk");
    open_chests();

    visit("The Threshold");
    unlock();
    clear("The Guardroom");
    unlock();
    clear("The Chapel");
    open_chests();

    visit("The Star Vault");
    push(7, 6, ["left", "left", "down"]);
    push(6, 4, ["left", "up"]);
    push(10, 4, ["down", "down", "down"]);
    open_chests();
    speak_to(find("shrine"), [0]);
    take(find_all("passage").find(|stairs| stairs.to == "deep"));
}

fn clear_the_deep() {
    clear("The Glimmer Cave");
    clear("The Cold Hearths");
    for corner in [[17, 9], [2, 9], [2, 3], [17, 3]] {
        let at = cell_here(corner[0], corner[1]);
        strike(nearest("brazier", at.x, at.y));
    }
    open_chests();
    strike(find("crack"));
    visit("The Hollow");
    open_chests();
    speak_to(find("lost_cat"), []);

    visit("The Glimmer Cave");
    unlock();
    clear("The Black Mere");
    clear("The Singing Stones");
    // Green, blue, red and purple, as the tablet says.
    for frame in [1, 2, 0, 3] { strike(find_all("chime").find(|chime| chime.frame == frame)); }
    clear("The Brood Hall");
    open_chests();
    visit("The Black Mere");
    unlock();
}

fn spend_the_spoils() {
    speak_to(find("shrine"), [1]);
    await_scene("play");
    speak_to(find("smith"), []);
    speak_to(find("child"), []);
    if game.quest.tonics == 0 { speak_to(find("pedlar"), [0]); }
    speak_to(find("pedlar"), [0]);
    speak_to(find("shrine"), [1]);
    await_scene("deep");
}

fn beat_the_queen() {
    let deadline = step_number() + PATIENCE;
    while scene_name() == "lair" {
        assert(step_number() < deadline, "the queen still stands");
        let queen = find("queen");
        let speck = nearest("mote", here().x, here().y);
        let bat = nearest("bat", here().x, here().y);
        if queen.mark != () && (queen.mark - here()).length() < 34 {
            steer(vec2(if queen.mark.x < 160 { 9 } else { -9 }, 0));
        } else if bat != () && distance_to(bat) < REACH {
            swing_at(bat);
        } else if queen.collider != () {
            if distance_to(queen) < REACH + 10 { swing_at(queen); } else { steer(place_of(queen) - here()); }
        } else if speck != () && distance_to(speck) < REACH - 3 {
            swing_at(speck);
        } else {
            steer(vec2(160, 140) - here());
        }
        tick();
    }
}

// Errands

fn visit(name) {
    let room = find_all("room").find(|room| room.name == name);
    assert(walk(open_cell_in(room), || room.is_current && !find("hero").is_held), `no way to ${name}`);
    rest(5);
}

// Fights every foe in a room, and gathers what they drop.
fn clear(name) {
    visit(name);
    let deadline = step_number() + PATIENCE;
    while count_here("foe") > 0 {
        assert(step_number() < deadline, `foes are left in ${name}`);
        if !defend() { head_for(place_of(nearest_here("foe"))); }
        tick();
    }
    while count_here("coin") > 0 {
        let coin = nearest_here("coin");
        if !walk(place_of(coin), || !coin.alive) { break; }
        rest(10);
    }
    rest(5);
}

fn open_chests() {
    rest(5);
    for chest in find_all("chest").filter(|chest| is_here(chest)) { speak_to(chest, []); }
}

fn unlock() {
    let door = nearest_here("door");
    walk(place_of(door) + vec2(8, 16), || !door.alive);
    for i in 0..20 {
        steer(vec2(0, if door.alive { -9 } else { 0 }));
        tick();
    }
    assert(!door.alive, "the door is still locked");
}

fn take(passage) {
    let to = passage.to;
    let goal = place_of(passage) + vec2(1, 0);
    walk(goal, || scene_name() == to);
    await_scene(to);
}

fn strike(thing) {
    face(thing);
    tap("sword");
    rest(24);
}

// `answers` are the choices to make. Any further question gets its first.
fn speak_to(thing, answers) {
    face(thing);
    tap("sword");
    step(4);
    assert(paused(), `${thing.prototype} said nothing`);
    while paused() {
        let box = find("ui_box");
        if box != () && !box.choices.is_empty() && !answers.is_empty() {
            step(90);
            for i in 0..answers.shift() { tap("down"); step(2); }
        }
        tap("sword");
        step(12);
    }
}

// Pushes the block that is in a cell of this room.
fn push(column, row, ways) {
    let start = cell_here(column, row);
    let block = nearest("block", start.x, start.y);
    for way in ways {
        let from = place_of(block);
        assert(walk(from - WAYS[way] * 16, || false), "no way behind the block");
        for i in 0..60 {
            steer(WAYS[way] * 9);
            step();
            if place_of(block) != from { break; }
        }
        rest(20);
        assert_eq(place_of(block), from + WAYS[way] * 16);
    }
}

// Walks up to the nearest open side of a thing, and turns to it.
fn face(thing) {
    let level = find("level");
    let sides = WAYS.values().filter(|way| level.path(here(), place_of(thing) + way * 16) != ());
    assert(!sides.is_empty(), `no way to the ${thing.prototype}`);
    sides.sort(|a, b| distance_by_path(place_of(thing) + a * 16) - distance_by_path(place_of(thing) + b * 16));
    walk(place_of(thing) + sides[0] * 16, || false);
    rest(16);
    steer(sides[0] * -9);
    step(2);
    steer(vec2(0, 0));
}

// Feet and sword

// Gives whether she reached the goal, or `is_done` said to stop.
fn walk(goal, is_done) {
    for i in 0..PATIENCE {
        if is_done.call() || (goal - here()).length() < 2.5 {
            steer(vec2(0, 0));
            return true;
        }
        if !defend() && !head_for(goal) && !find("hero").is_held { return false; }
        tick();
    }
    throw `stuck at ${here()} on the way to ${goal}`;
}

fn head_for(goal) {
    let path = find("level").path(here(), goal);
    if path == () {
        steer(vec2(0, 0));
        return false;
    }
    let next = if path.len() > 1 { path[1] } else { goal };
    let is_safe = within("spikes", next.x, next.y, 1).all(|spikes| spikes.frame == 0);
    let is_committed = !within("spikes", here().x, here().y, 12).is_empty();
    steer(if is_safe || is_committed { next - here() } else { vec2(0, 0) });
    true
}

// Swings at any foe or mote in reach. Gives whether there was one.
fn defend() {
    let threats = within("foe", here().x, here().y, REACH + 2) + within("mote", here().x, here().y, REACH);
    let threat = threats.find(|threat| threat.visible);
    if threat != () { swing_at(threat); }
    threat != ()
}

fn swing_at(target) {
    let way = place_of(target) - here();
    let side = if abs(way.x) > abs(way.y) { vec2(sign(way.x), 0) } else { vec2(0, sign(way.y)) };
    steer(if find("hero").facing == side { vec2(0, 0) } else { side * 9 });
    if step_number() % 4 == 0 { tap("sword"); }
}

fn steer(offset) {
    for key in WAYS.keys() {
        if offset.dot(WAYS[key]) > 1.4 { press(key); } else { release(key); }
    }
}

// One step, in which any speech is hurried along.
fn tick() {
    if count("ui_box") > 0 {
        steer(vec2(0, 0));
        if step_number() % 12 == 0 { tap("sword"); }
    }
    step();
}

fn rest(steps) {
    steer(vec2(0, 0));
    for i in 0..steps { tick(); }
}

fn await_scene(name) {
    for i in 0..PATIENCE {
        if scene_name() == name { return rest(if name == "title" { 0 } else { 40 }); }
        rest(1);
    }
    throw `${name} never came`;
}

// Eyes

fn place_of(thing) { vec2(thing.x, thing.y) }
fn here() { place_of(find("hero")) }
fn distance_to(thing) { (place_of(thing) - here()).length() }
fn distance_by_path(goal) { find("level").path(here(), goal).len() }
fn this_room() { nearest("room", here().x, here().y) }
fn is_here(thing) { nearest("room", thing.x, thing.y) == this_room() }
fn count_here(tag) { find_all(tag).filter(|thing| is_here(thing)).len() }
fn nearest_here(tag) { within(tag, here().x, here().y, 400).find(|thing| is_here(thing)) }
fn cell_here(column, row) { place_of(this_room()) - vec2(152, 80) + vec2(column, row) * 16 }

// Every room has open floor inside one of these doorways.
fn open_cell_in(room) {
    let spots = [vec2(8, 64), vec2(-136, 0), vec2(136, 0)].map(|offset| place_of(room) + offset);
    spots.find(|spot| find("level").path(here(), spot) != ()) ?? spots[0]
}
