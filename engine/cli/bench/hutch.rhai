// Lets the bunnies out, placed by the benchmark's own generator.
let seed = 1;

fn below(end) {
    this.seed = this.seed * 48271 % 2147483647;
    this.seed % end
}

fn init() {
    for count in 0..game.bunnies {
        let bunny = create("bunny", below(785), below(465));
        bunny.dx = (below(129) - 64) / 16.0;
        bunny.dy = (below(129) - 64) / 16.0;
    }
}
