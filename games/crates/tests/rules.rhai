// In the first level the keeper starts two cells to the left of a crate, which has another below it.
import "levels" as levels;

const WIPE_STEPS = 25;
const KEYS = #{ l: "left", r: "right", u: "up", d: "down", z: "undo" };
const SOLUTIONS = [
    "rrrrrlllldrrrr",
    "rrrrddddrrrruuulllrrdrdldllllluuuurrdddldrrr",
    "uurrrlllddrrururrrrllllulldrrrrrurrdduuldllllldddruulurrrrrurd",
    "ruulllddrrrrrrrrlllllddllulurrrrrrrllllddrulurrr",
    "ldlldlullluuurrrrurrdddrrulddllldlllluuuurrrrurrdddrdllruuullllluldddldrr",
    "rdrrrrruulllullddldrrrrrruulllduulldddrrrrlddludlluurrrlllluurdldrrr",
    "luuluurrddldrrdruurruurrrrddldlldluuluulllulldrurdddldrrdrulluuurrrrrrddrdlldlu",
    "lulluuullddrluurrrrdddlldlurrruullduullddrdrrrdruululldldrrrdrudrurruuurrddlruullddrdlllldlu",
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

fn test_every_level_can_be_played_to_its_end_within_par() {
    for (solution, index) in SOLUTIONS {
        assert_eq([game.level, game.solved], [index + 1, false]);
        play(solution);
        assert_eq([game.solved, load(`best ${index + 1}`, 0)], [true, solution.len()]);
        assert_eq(levels::stars(index + 1, solution.len()), 3);
        step(180 + WIPE_STEPS);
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
    play("rrrrr");
    assert_eq([crate.x, crate.frame], [start + 140, 0]);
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
    step(WIPE_STEPS);
    let start = layout();
    play("r");
    tap("r");
    step(WIPE_STEPS);
    assert_eq([layout(), load("level", 0)], [start, 2]);
}

fn test_every_level_is_zoomed_three_times_and_fills_the_room_between_the_bars() {
    for level in levels::LEVELS {
        let yard = find("level").send("yard");
        let half = vec2(yard.width, yard.height) / 2;
        let first = camera.to_screen(vec2(yard.x, yard.y) - half);
        let last = camera.to_screen(vec2(yard.x, yard.y) + half);
        assert_eq(camera.zoom, 3);
        assert(first.x >= 0 && first.y >= 60 && last.x <= 800 && last.y <= 540, `${level.name} is cut off`);
        assert(last.x - first.x >= 720 && last.y - first.y >= 420, `${level.name} is small`);
        tap("n");
        step(WIPE_STEPS);
    }
}

fn test_pixels_are_even_in_the_middle_of_a_push() {
    step(300);
    play("rr");
    let crate = camera.to_screen(vec2(find("crate").x, find("crate").y));
    for x in range(to_int(crate.x) - 120, to_int(crate.x) + 30, 3) {
        assert_eq(pixel(x, crate.y), pixel(x + 2, crate.y + 2));
    }
}

fn click(x, y) {
    move_mouse(x, y);
    step();
    tap("mouse_left");
    step(60);
}

// Cells of the first level count from its corner, at (9, 60) on the screen, and are 60 pixels wide there.
fn click_cell(column, row) {
    click(9 + 60 * column + 30, 60 + 60 * row + 30);
}

fn test_a_click_walks_round_the_crates_and_not_into_a_wall() {
    let start = layout();
    click_cell(5, 3);
    assert_eq(game.moves, 0); // that one sent the title away
    click_cell(5, 3);
    assert_eq([layout()[0], game.moves], [[start[0][0] + 3, start[0][1]], 5]);
    assert_eq(layout().extract(1), start.extract(1));
    click_cell(0, 3);
    assert_eq(game.moves, 5);
}

fn test_a_click_on_a_crate_goes_up_to_it_and_another_pushes_it() {
    let crate = find("crate");
    let start = crate.x;
    click_cell(0, 0);
    click_cell(4, 3);
    assert_eq([crate.x, game.moves], [start, 1]);
    click_cell(4, 3);
    assert_eq([crate.x, game.moves], [start + 20, 2]);
}

fn test_the_buttons_undo_and_choose_a_level() {
    play("rr");
    click(50, 570);
    assert_eq(game.moves, 1);
    click(450, 570);
    assert_eq([game.level, game.moves], [3, 0]);
}

fn test_a_crate_in_a_corner_is_red_until_the_push_is_undone() {
    let crate = find("crate");
    play("rrrrrrrrdr");
    assert_eq(crate.frame, 0);
    play("u");
    assert_eq(crate.frame, 2);
    play("z");
    assert_eq(crate.frame, 0);
}

fn test_stars_fall_past_par_and_past_half_as_much_again() {
    assert_eq([(), 14, 15, 21, 22].map(|moves| levels::stars(1, moves)), [0, 3, 2, 2, 1]);
}

fn test_escape_leaves() {
    tap("escape");
    step();
    assert(has_quit());
}
