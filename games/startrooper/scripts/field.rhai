// The field of play: the screen, less the status bar.
export const TOP = 40;

fn holds(entity) {
    entity.x >= 0 && entity.x <= screen_width() && entity.y >= TOP && entity.y <= screen_height()
}
