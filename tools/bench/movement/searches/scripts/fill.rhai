fn init() {
    // The crowd is as dense whatever its size.
    let side = 30 * sqrt(game.count.to_float());
    for i in 0..game.count { create("mob", rand(0, side), rand(0, side), #{ vy: rand(-60, 60) }); }
    create("prey", 0, 0);
}
