// Shell-sorts 1,000 fresh numbers each step.
const COUNT = 1000;
let seed = 1;

fn update(dt) {
    let items = [];
    for index in 0..COUNT {
        this.seed = this.seed * 48271 % 2147483647;
        items.push(this.seed % 10000);
    }
    for gap in [301, 132, 57, 23, 10, 4, 1] {
        for next in gap..COUNT {
            let item = items[next];
            let at = next;
            while at >= gap && items[at - gap] > item {
                items[at] = items[at - gap];
                at -= gap;
            }
            items[at] = item;
        }
    }
    game.total += items[COUNT / 2];
}
