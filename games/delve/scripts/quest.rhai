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
    heal(game.quest.most_health);
    go_to_checkpoint();
}

// `spot` names an object in the scene's map.
fn set_checkpoint(scene, spot) {
    game.quest.scene = scene;
    game.quest.spot = spot;
    store();
}

fn go_to_checkpoint() { travel(game.quest.scene, game.quest.spot); }

fn travel(scene, spot) {
    set_checkpoint(scene, spot);
    change_scene(scene, #{ transition: "iris", seconds: 0.9, color: 0 });
}

// For a dungeon scene that is started directly, as with `--scene`.
fn skip_village() {
    mark("theft");
    mark("sword");
    set_checkpoint(scene_name(), "top");
}

// What to do next.
fn errand() {
    if scene_name() == "lair" { return "Strike her while she rests."; }
    if is_done("met queen") && !is_done("star_blade") { return "Star iron would make a better sword."; }
    if is_done("seen The Last Light") { return "Win back the Ember."; }
    if is_done("royal_key") { return "Open the door by the Black Mere."; }
    if is_done("seen The Deep") { return "Find the Moth Key."; }
    if is_done("seen The Threshold") { return "Find the way down through the barrow."; }
    if is_done("sword") { return "Cut your way north to the barrow."; }
    if is_done("theft") { return "Get a sword from the smith, to the west."; }
    "Walk north to meet the elder."
}

fn heal(halves) {
    game.quest.health = min(game.quest.health + halves, game.quest.most_health);
}
