// A game with no palette of its own counts on these colours.
fn test_the_default_palette() {
    step();
    screenshot("palette");
}
