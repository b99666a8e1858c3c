// Zooms in until the map's "yard" rectangle fills the room between the bars. A whole zoom keeps the pixels even.
import "look" as look;

fn yard() {
    this.objects().find(|object| object.name == "yard")
}

fn init() {
    let yard = yard();
    let room = screen_height() - 2 * look::BAR * look::PIXEL;
    camera.zoom = max(floor(min(screen_width() / yard.width, room / yard.height)), 1);
    camera.x = round(yard.x - screen_width() / camera.zoom / 2);
    camera.y = round(yard.y - screen_height() / camera.zoom / 2);
}
