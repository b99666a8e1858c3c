// Stays around the trooper, who loses it in place of a life.
fn late_update(dt) {
    let trooper = find("trooper");
    if trooper == () { return this.destroy(); }
    this.x = trooper.x;
    this.y = trooper.y;
}
