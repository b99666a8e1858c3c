// A house, tree or barrel. The map places it by its middle, and it is to be sorted by its foot.
const FOOT = 10; // pixels from the bottom of its picture

fn init() {
    this.y += this.height / 2 - FOOT;
    this.pivot = [this.width / 2, this.height - FOOT];
}
