// Each test starts with a fresh game.
fn test_a_shot_breaks_a_meteor_and_scores() {
    let ship = find("ship");
    let meteor = create("meteor", ship.x, ship.y - 80);
    tap("fire");
    step(30);
    assert(!meteor.alive);
    assert_eq(game.score, 10);
}
