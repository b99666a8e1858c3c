// Text that can be read against the sky.
fn outlined(text, x, y, color, align) {
    let look = #{ align: align };
    for edge in [[-1, 0], [1, 0], [0, -1], [0, 1]] { draw_text(text, x + edge[0], y + edge[1], "#202040", look); }
    draw_text(text, x, y, color, look);
}

fn seconds(steps) {
    `${steps / 60}.${steps / 6 % 10}`
}
