// Stands in the way by filling its cells in the map's hidden layer, so that foes find their way round it too.
const SOLID_TILE = 1;

fn init() {
    // A map centres the picture on its object, and it is the foot that belongs there.
    this.x = this.object_info().x;
    this.y = this.object_info().y;
    set_solid(true);
}

fn set_solid(is_solid) {
    let level = find("level");
    let width = this.object_info().width;
    for offset in range(8, width.to_int(), 16) {
        let cell = level.cell_at(this.x - width / 2 + offset, this.y);
        level.set_tile("blocks", cell[0], cell[1], if is_solid { SOLID_TILE } else { 0 });
    }
}

fn clear_away() {
    set_solid(false);
    this.destroy();
}
