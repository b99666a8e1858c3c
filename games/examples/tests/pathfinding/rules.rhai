// The search counts the fewest steps round the walls, and a walker takes them.
import "pathfinding" as pathfinding;

fn cell(column, row) { row * pathfinding::COLUMNS + column }

fn click(button, column, row) {
    move_mouse(16 * column + 8, 16 * row + 4);
    tap(button);
    step(2);
}

fn test_steps_go_round_walls() {
    let maze = find("maze");
    assert_eq(maze.steps[cell(10, 3)], 0);
    // Two cells to the right, but over the wall between: left 1, up 2, right 3, down 2.
    assert_eq(maze.steps[cell(12, 3)], 8);
    assert_eq(maze.steps[cell(11, 3)], pathfinding::NO_WAY);
}

fn test_opening_a_wall_makes_a_short_cut() {
    click("mouse_right", 11, 3);
    assert_eq(find("maze").steps[cell(12, 3)], 2);
}

fn test_a_goal_that_is_walled_in_leaves_the_walkers_standing() {
    click("mouse_right", 9, 3);
    click("mouse_right", 10, 4);
    step(20);
    assert_eq(find("maze").walkers, pathfinding::STARTS);
}

fn test_a_walker_reaches_a_goal_two_cells_away_in_half_a_second() {
    click("mouse_left", 3, 1);
    step(31);
    assert_eq(find("maze").walkers[0], cell(3, 1));
}
