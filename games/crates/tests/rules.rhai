// In the first level the keeper starts two cells to the left of a crate, which has another below it.
const KEYS = #{ l: "left", r: "right", u: "up", d: "down", z: "undo" };
const SOLUTIONS = [
    "rrrrrlllldrrrr",
    "rrrrddddrrrruuuldrdluullrrdddllllluuuurrdddldrrr",
    "rrdruudllluuurrdrrrrrrurdlllllllulldrrrrrrrrrurdlllllllddluruulldrrrrrrrurrdduulldrurd",
    "rddrulurrrllluulllddrrrddllulurrlddrrruurrrllldldlluurrrrrdrurllllluurdldrrrrluurd",
    "lldldllllluuuurrrrurrddduuulldrurddrlulllddddrrulluuurrrdrddlllrrruuldrdllrrrruulldldldlludllluuuurr"
        + "rrrrdrddlllrrruuldrdll",
    "rdrrrrrruullllduulldlddrrrrrllllluurdldrrruurrrrdddllurldldllluurrrlllluurdldrrlddrrrrururldllurrlld"
        + "dllluurrrddlururldldlluurrr",
];

fn play(moves) {
    for letter in moves {
        tap(KEYS[`${letter}`]);
        step(2);
    }
}

fn layout() {
    (find_all("keeper") + find_all("crate")).map(|thing| find("level").cell_of(thing))
}

fn test_every_level_can_be_played_to_its_end() {
    for (solution, index) in SOLUTIONS {
        assert_eq([game.level, game.solved], [index + 1, false]);
        play(solution);
        assert_eq([game.solved, load(`best ${index + 1}`, 0)], [true, solution.len()]);
        step(121);
    }
    assert_eq(game.level, 1);
}

fn test_the_screen_is_40_by_30_cells_of_20_pixels() {
    assert_eq([screen_width(), screen_height(), find("level").cell_at(799, 599)], [800, 600, [39, 29]]);
}

fn test_a_wall_stops_the_keeper() {
    let start = layout()[0];
    play("lll");
    assert_eq([layout()[0], game.moves], [[start[0] - 1, start[1]], 1]);
}

fn test_a_crate_is_pushed_until_it_meets_a_wall_and_is_green_only_on_a_goal() {
    let crate = find("crate");
    let start = crate.x;
    play("rrrrr");
    assert_eq([crate.x, crate.frame], [start + 80, 1]);
    play("rrr");
    assert_eq([crate.x, crate.frame], [start + 100, 0]);
}

fn test_two_crates_in_a_row_do_not_move() {
    play("urr");
    let before = layout();
    play("d");
    assert_eq(layout(), before);
}

fn test_undo_takes_back_every_move_and_no_more() {
    let start = layout();
    play("rrrlldrr");
    assert(layout() != start);
    play("zzzzzzzzzz");
    assert_eq([layout(), game.moves], [start, 0]);
}

fn test_a_crate_brightens_beside_the_keeper() {
    play("r");
    assert_eq(find_all("crate").map(|crate| crate.color), ["white", "#d8d8d8"]);
}

fn test_r_restarts_and_the_level_is_remembered() {
    tap("n");
    step(2);
    let start = layout();
    play("r");
    tap("r");
    step(2);
    assert_eq([layout(), load("level", 0)], [start, 2]);
}
