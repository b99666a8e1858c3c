// It moves between one search and the next, as well as by its velocity.
fn update(dt) {
    this.x += rand(-1, 1);
    switch game.search {
        0 => entities_at(this.x, this.y),
        1 => raycast(this.x, this.y, 30, 40),
        2 => find("prey"),
        3 => count("mob"),
        4 => nearest("mob", this.x + 40, this.y),
        5 => within("mob", this.x, this.y, 30),
    }
}
