// The rules, one at a time. Places are cells of 16 pixels, as Tiled counts them.
import "quest" as quest;

fn start(scene, done) {
    game.quest.done = done;
    change_scene(scene);
    step(2);
}

fn middle(column, row) { vec2(column * 16 + 8, row * 16 + 8) }

// Puts the hero in a cell, and lets its room notice her.
fn stand(column, row) {
    let hero = find("hero");
    hero.x = middle(column, row).x;
    hero.y = middle(column, row).y;
    step(if count("room") > 0 { 30 } else { 1 });
    hero
}

fn hold(key, steps) {
    press(key);
    step(steps);
    release(key);
    step();
}

fn swing(key) {
    hold(key, 1);
    tap("sword");
    step(22);
}

// Presses through speech, which takes the first of any choices.
fn read_on() {
    step(3);
    while paused() { hold("sword", 1); step(); }
}

fn is_solid(column, row) { find("level").tile_at("blocks", column, row) != 0 }
fn awake(tag) { find_all(tag).filter(|foe| foe.visible) }
fn thing_at(tag, column, row) { nearest(tag, middle(column, row).x, middle(column, row).y) }

fn test_the_hero_walks_78_pixels_a_second_and_no_faster_on_a_diagonal() {
    start("play", []);
    let hero = find("hero");
    let from = hero.y;
    hold("down", 30);
    assert_near(hero.y - from, 39, 0.01);
    press("left");
    press("up");
    step();
    assert_near(vec2(hero.vx, hero.vy).length(), 78, 0.01);
}

fn test_she_slips_round_a_corner_but_not_along_a_wall() {
    start("barrow", []);
    // The doorway is row 27 and the one below; her box is 8 high, so 3 pixels of it meet the wall above.
    let hero = stand(38, 27);
    hero.y = 27 * 16 + 1;
    hold("right", 12);
    assert(hero.x > 39 * 16);
    stand(38, 26);
    hero.y -= 3;
    hold("right", 12);
    assert_near(hero.x, 39 * 16 - 5, 0.01);
    assert_eq(hero.y, middle(38, 26).y - 3);
}

fn test_each_new_errand_is_announced() {
    start("play", ["theft"]);
    assert("smith" in find("hud").news);
    quest::mark("sword");
    step(160);
    assert("barrow" in find("hud").news);
}

fn test_brambles_bar_the_barrow_until_she_has_a_sword() {
    start("play", []);
    let hero = stand(20, 6);
    swing("up");
    assert_eq(find("level").path(hero, middle(20, 4)), ());
    game.quest.done.push("sword");
    swing("up");
    assert(find("level").path(hero, middle(20, 4)) != ());
}

fn test_every_villager_can_be_reached() {
    start("play", []);
    for villager in find_all("villager") {
        let sides = [0, 90, 180, 270].map(|degrees| vec2(villager.x, villager.y) + direction(degrees) * 16);
        assert(sides.some(|side| find("level").path(find("hero"), side) != ()), villager.prototype);
    }
}

fn test_the_sword_goes_with_the_hero_and_cuts_only_ahead() {
    start("barrow", ["sword"]);
    let hero = stand(22, 25);
    let sword = find("sword");
    assert_eq([sword.attached_to(), sword.x], [hero, hero.x]);
    let behind = thing_at("pot", 21, 25);
    swing("right");
    assert(behind.alive);
    swing("left");
    assert(!behind.alive && !is_solid(21, 25));
}

fn test_a_foe_finds_its_way_round_a_wall() {
    start("barrow", []);
    // The guardroom's middle wall, six cells wide, lies between them.
    let hero = stand(29, 18);
    let skeleton = awake("skeleton")[0];
    for foe in awake("foe").filter(|foe| foe != skeleton) { foe.destroy(); }
    skeleton.x = middle(29, 14).x;
    skeleton.y = middle(29, 14).y;
    let widest = 0;
    set_time_scale(3);
    for i in 0..200 {
        step();
        widest = max(widest, abs(skeleton.x - hero.x));
        if skeleton.y > middle(29, 17).y + 8 { break; }
    }
    assert(skeleton.y > middle(29, 17).y && widest > 2 * 16);
}

fn test_gates_shut_for_a_fight_which_ends_with_a_chest() {
    start("barrow", []);
    assert(!is_solid(19, 27));
    stand(17, 27);
    let chest = thing_at("chest", 8, 27);
    assert(is_solid(19, 27) && !chest.visible);
    for foe in awake("foe") { foe.send("strike", 3); }
    step(6);
    assert(!is_solid(19, 27) && chest.visible);
}

fn test_a_locked_door_takes_one_key_and_stays_open() {
    start("barrow", []);
    stand(29, 24);
    hold("up", 10);
    assert(is_solid(29, 23) && is_solid(30, 23));
    game.quest.keys = 2;
    hold("down", 10);
    hold("up", 12);
    assert_eq(game.quest.keys, 1);
    start("barrow", game.quest.done);
    assert(!is_solid(29, 23) && !is_solid(30, 23));
}

fn test_a_block_slides_a_cell_and_goes_home_when_she_leaves() {
    start("barrow", []);
    stand(46, 26);
    let block = thing_at("block", 47, 26);
    hold("right", 20);
    step(16);
    assert_eq(block.x, middle(48, 26).x);
    assert(is_solid(48, 26) && !is_solid(47, 26));
    stand(35, 27);
    step(5);
    assert(is_solid(47, 26) && !is_solid(48, 26));
}

fn test_solved_blocks_are_on_their_plates_on_a_later_visit() {
    start("barrow", ["solved The Three Weights", "solved The Star Vault"]);
    assert(find_all("plate").all(|plate| within("block", plate.x, plate.y, 1).len() == 1));
}

fn test_a_crystal_struck_out_of_turn_silences_the_rest() {
    start("deep", []);
    let chimes = find_all("chime");
    chimes.sort(|a, b| a.turn - b.turn);
    for turn in [0, 1] { chimes[turn].send("strike", 1); }
    assert_eq(chimes.map(|chime| chime.is_ringing), [true, true, false, false]);
    chimes[3].send("strike", 1);
    assert(chimes.all(|chime| !chime.is_ringing));
}

fn test_a_hearth_burns_for_twelve_seconds() {
    start("deep", []);
    // A blow would stop the clock for a moment.
    for foe in find_all("foe") { foe.destroy(); }
    let hearth = find("brazier");
    hearth.send("strike", 1);
    set_time_scale(12);
    step(55);
    assert(hearth.is_lit);
    step(10);
    assert(!hearth.is_lit && hearth.attached().is_empty());
}

fn throw_mote(hero) { create("mote", hero.x, hero.y); }

fn test_a_mote_takes_half_a_heart_and_then_she_is_safe_a_while() {
    start("barrow", []);
    for i in 0..2 {
        throw_mote(find("hero"));
        step(15);
    }
    assert_eq(game.quest.health, 7);
}

fn test_nothing_hurts_her_in_a_roll() {
    start("barrow", []);
    press("up");
    tap("roll");
    step(2);
    throw_mote(find("hero"));
    step(10);
    assert_eq(game.quest.health, 8);
}

fn test_a_tonic_is_drunk_in_place_of_a_fall() {
    start("barrow", []);
    game.quest += #{ health: 1, tonics: 1 };
    throw_mote(find("hero"));
    step(2);
    assert_eq([game.quest.health, game.quest.tonics, game.quest.falls], [8, 0, 0]);
}

fn test_after_a_fall_she_wakes_at_the_stairs_with_all_that_she_had() {
    start("barrow", []);
    game.quest += #{ health: 1, keys: 1 };
    throw_mote(stand(25, 27));
    step(170);
    assert_eq([game.quest.health, game.quest.keys, game.quest.falls], [8, 1, 1]);
    assert_eq(find("hero").y, middle(29, 30).y);
}

fn test_after_a_fall_in_the_nest_she_wakes_at_the_waystone_outside() {
    start("lair", ["met queen"]);
    step(70);
    game.quest.health = 1;
    throw_mote(find("hero"));
    step(170);
    assert_eq(scene_name(), "deep");
    assert_eq(vec2(find("hero").x, find("hero").y), middle(25, 5));
}

fn test_the_pedlar_sells_a_tonic_for_15_coins_and_no_fewer() {
    start("play", ["theft"]);
    stand(27, 14);
    hold("up", 1);
    for purse in [[14, 14, 0], [15, 0, 1]] {
        game.quest.coins = purse[0];
        tap("sword");
        read_on();
        assert_eq([game.quest.coins, game.quest.tonics], purse.extract(1));
    }
}

fn test_the_deep_is_dark_but_for_its_coloured_lights() {
    start("deep", []);
    let parts = |color| [1, 3, 5].map(|at| parse_int(color.sub_string(at, 2), 16));
    // In the pool, which no light is near.
    assert(parts.call(pixel(128, 76)).all(|part| part < 64));
    // Beside the red crystal, at the bottom left.
    let lit = parts.call(pixel(54, 134));
    assert(lit[0] > 128 && lit[0] > 2 * lit[1]);
}

fn test_the_minimap_has_only_the_rooms_that_she_has_seen() {
    start("barrow", []);
    assert(get_pixel("minimap", 30, 27) != ());
    assert_eq(get_pixel("minimap", 50, 27), ());
    stand(42, 27);
    assert(get_pixel("minimap", 50, 27) != ());
}

fn test_the_queen_is_out_of_reach_on_the_wing_among_hundreds_of_motes() {
    start("lair", ["sword", "met queen"]);
    step(62);
    // A second to take off, and then a ring of 72 every 0.85 seconds.
    set_time_scale(4);
    step(70);
    assert(count("mote") >= 200, `${count("mote")} motes`);
    assert_eq(music_name(), "boss");
    assert_eq(find("queen").collider, ());
}

fn test_a_waystone_saves_and_the_title_continues_from_it() {
    start("deep", ["sword"]);
    game.quest += #{ coins: 33, health: 2 };
    stand(25, 5);
    hold("up", 1);
    tap("sword");
    read_on();
    reset_game();
    step(3);
    assert_eq([scene_name(), game.quest.coins], ["title", 0]);
    assert_eq(find("ui_box").choices[0], "Continue");
    tap("sword");
    step(40);
    assert_eq([scene_name(), game.quest.coins, game.quest.health], ["deep", 33, 8]);
    assert_eq(vec2(find("hero").x, find("hero").y), middle(25, 5));
    assert(quest::is_done("sword"));
}

fn test_the_pause_menu_stops_the_world_and_leads_to_the_options() {
    start("play", []);
    for key in ["pause", "down", "sword", "left"] { tap(key); step(4); }
    assert(paused());
    assert_near(load("options", #{}).music, 0.4, 0.001);
    for key in ["roll", "pause"] { tap(key); step(4); }
    assert(!paused());
}

fn test_the_pause_menu_leads_back_to_the_stairs_and_does_not_heal() {
    start("barrow", []);
    game.quest.health = 3;
    stand(42, 27);
    for key in ["pause", "up", "sword"] { tap(key); step(4); }
    step(40);
    assert_eq([find("hero").y, game.quest.health], [middle(29, 30).y, 3]);
}

fn test_escape_leaves() {
    tap("escape");
    step();
    assert(has_quit());
}

fn test_a_pads_back_button_leaves() {
    start("barrow", []);
    tap("pad_back");
    step();
    assert(has_quit());
}
