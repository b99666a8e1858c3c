fn init() {
    if scene_name() == "crowd" {
        for i in 0..100 { create("mob", 40 + i % 10 * 10, 30 + i / 10 * 10); }
        return;
    }
    // 2,000 pairs, each of which overlaps.
    for i in 0..4000 { create(scene_name(), i / 2 % 50 * 30 + i % 2 * 5, i / 100 * 30); }
}
