// Pictures and data as other programs write them.
import "stage" as stage;

fn shown(sprite) { create("imp", 20, 20, #{ sprite: sprite }) }

fn test_data() {
    assert_eq(data("data/items.json").sword, #{ price: 30, weight: 1.5, tags: ["sharp"], owner: () });
    assert_eq(data("data/items.toml").shield, #{ price: 20, worn: true });
    assert_eq(data("data/waves.csv"), "bat,3\nimp,2\n");
}

// Its frames last 0.1, 0.2 and 0.1 seconds, and each is a column narrower than the last.
fn test_an_animated_png_disposes_of_each_frame() {
    shown("blink.png");
    step(10);
    assert_eq([pixel(18, 20), pixel(19, 20)], [stage::BACKGROUND, stage::GREEN]);
    step(8);
    assert_eq([pixel(19, 20), pixel(20, 20)], [stage::BACKGROUND, stage::BLUE]);
}

fn test_a_photo_is_turned() {
    let photo = shown("turned.jpg");
    assert_eq([photo.width, photo.height], [2, 4]);
}

// The slice is 5x4 at (1, 1), with its pivot at (2, 4). Red counts the columns, and green the rows.
fn test_aseprite_slices() {
    let body = shown("hero.aseprite#body");
    assert_eq([body.width, body.height, body.bounds().left, body.bounds().bottom], [5, 4, 18, 20]);
    assert_eq(get_pixel("hero.aseprite#body", 0, 0), "#202000");
    let whole = shown("hero.aseprite").bounds();
    assert_eq([whole.top, whole.bottom], [15, 21]);
}

// A tile and its mirror image, under a grey group that multiplies and a yellow reference layer.
fn test_aseprite_layers() {
    assert_eq([0, 1, 2, 3].map(|x| get_pixel("layers.ase", x, 0)), ["#800000", "#008000", "#008000", "#800000"]);
}

fn test_an_atlas_frame_comes_back_whole() {
    assert_eq(shown("atlases/hash.json#coin").bounds(), #{ left: 20, top: 14, right: 26, bottom: 20 });
    let column = [0, 1, 3].map(|y| get_pixel("atlases/hash.json#coin", 1, y));
    assert_eq(column, [(), stage::BLUE, stage::WHITE]);
    assert_eq([shown("atlases/phaser.json#leaf").width, shown("atlases/pixi.json#a").bounds().left], [6, 20]);
}

fn test_atlases_have_animations() {
    create("imp", 10, 10, #{ sprite: "atlases/hash.json#run" });
    create("imp", 30, 10, #{ sprite: "atlases/array.json", animation: "back" });
    create("imp", 50, 10, #{ sprite: "atlases/pixi.json#spin" });
    step(2);
    assert_eq([10, 30, 50].map(|x| pixel(x, 11)), [stage::RED, stage::BLUE, stage::BLUE]);
    step(6);
    assert_eq([10, 30, 50].map(|x| pixel(x, 11)), [stage::GREEN, stage::BLUE, "#ffff00"]);
}
