// The story so far, which is `game.quest`: what has happened, where the hero is, and the saved game.
const SAVE = "quest";

fn is_done(event) { event in game.quest.done }

fn mark(event) {
    if !is_done(event) { game.quest.done.push(event); }
    store();
}

// A name for something that a map placed, which is the same on every visit.
fn name_of(thing) { `${scene_name()} ${thing.object_info().id}` }

fn store() { save(SAVE, game.quest); }
fn has_save() { load(SAVE, ()) != () }

// A saved game starts rested, where the hero last came in or touched a waystone.
fn resume() {
    game.quest += load(SAVE, #{});
    game.quest.health = game.quest.most_health;
    travel(game.quest.scene, game.quest.spot);
}

// `spot` names an object in the scene's map.
fn travel(scene, spot) {
    game.quest.scene = scene;
    game.quest.spot = spot;
    store();
    change_scene(scene, #{ transition: "iris", seconds: 0.9, color: 0 });
}

fn heal(halves) {
    game.quest.health = min(game.quest.health + halves, game.quest.most_health);
}
