// Waits, methods on values, and asking for what may be missing.
fn test_a_function_goes_on_after_its_waits() {
    step();
    let waiter = create("waiter", 0, 0);
    waiter.after(0.02, "chores");
    step(30);
    assert_eq(waiter.notes, [["sweep", 5], ["dust", 10], [42, 21]]);
    assert(!waiter.is_waiting("chores"));
}

fn test_cancel_ends_a_wait() {
    let waiter = create("waiter", 0, 0);
    assert_eq([waiter.send("chores"), waiter.is_waiting("chores")], [(), true]);
    waiter.cancel("chores");
    step(10);
    waiter.send("chores");
    waiter.cancel();
    step(10);
    assert_eq([waiter.notes, waiter.is_waiting("chores")], [[], false]);
}

fn test_methods_and_callbacks_change_their_values() {
    let values = create("values", 12, 0);
    assert_eq(values.dots.map(|dot| dot.x).join(" < "), "11 < 14.5");
    assert_eq([values.ahead, values.presses, values.x], [1, 5, 12]);
}

fn test_a_missing_field_can_be_asked_for() {
    let foe = create("foe", 0, 0);
    assert_eq(["hp" in foe, "armour" in foe, "log" in game, "best" in game], [true, false, true, false]);
    assert_eq([foe.hp ?? 0, foe.armour ?? 7, game.best ?? 8], [3, 7, 8]);
}

fn test_an_entity_needs_no_prototype() {
    let waiter = create_with("waiter", #{ x: 4, presses: 2 });
    assert_eq([waiter.prototype, waiter.x, waiter.presses, create_with("waiter").presses], [(), 4, 2, 0]);
}

fn test_a_prototype_extends_another() {
    let boss = create("boss", 0, 0);
    assert_eq([boss.hp, boss.loot, boss.width, boss.has_tag("foe")], [9, 1, 8, true]);
}

fn test_marks_are_no_part_of_the_picture() {
    debug_line(0, 5, 20, 5);
    debug_line(0, 5, 20, 5, "red", 1);
    debug_circle(10, 10, 5);
    debug_circle(10, 10, 5, "red", 1);
    debug_text("here", 10, 10);
    debug_text([1, 2], 10, 10, "red", 1);
    step();
    assert_eq(pixel(10, 5), pixel(100, 100));
}
