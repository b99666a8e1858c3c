// The village as the story has left it: bright while the beacon burns, and in dusk after the theft.
import "quest" as quest;

export const DUSK = "#b0a0d0";

fn init() {
    camera.bounds = this;
    camera.follow(find("hero"), #{ lag: 0.12 });
    let cat = find("house_cat");
    cat.visible = quest::is_done("cat");
    if quest::is_done("theft") {
        let lighting = find("lighting");
        lighting.ambient = DUSK;
        find("beacon_fire").destroy();
    }
}
