// The second stage: gunners and armour, with fans and rings of eggs.
import "formations" as fleet;

let number = 2;
let name = "THE FROZEN SHIPYARD";
let reserves = ["condor", "swift", "gunner"];
let boss = "roc";
let next_scene = "nest";

fn waves() {
    fleet::row("gunner", 4, 120, 100);
    fleet::files("swift", "hook", [70, 570], 7);
    fleet::courier(300, "seeker");
    fleet::rest(3);
    fleet::wheel("gunner", 320, 6);
    fleet::files("condor", "weave", [90, 550], 7);
    fleet::rest(2);
    fleet::row("armoured", 3, 170, 100);
    fleet::row("condor", 8, 64, 170);
    fleet::rest(5);
    fleet::courier(460, "shield");
    fleet::files("swift", "loop_and_dive", [90, 550], 8);
    fleet::rest(2);
    for x in [170, 470, 320] {
        fleet::enter("armoured", x, -10, #{ route: "perch", gun: "ring", reload: 1.8 });
        fleet::vee("condor", "straight", 640 - x, 2);
        fleet::rest(2.5);
    }
    fleet::courier(200, "lance");
    fleet::files("gunner", "hook", [70], 6);
    fleet::wheel("swift", 440, 10);
    fleet::rest(3);
    fleet::wheel("swift", 200, 10);
    fleet::courier(400, "bomb");
    fleet::rest(3);
    fleet::row("gunner", 5, 110, 90);
    fleet::row("swift", 9, 56, 150);
    fleet::rest(4);
    fleet::courier(320, "spread");
    fleet::vee("swift", "dive", 320, 4);
    fleet::rest(5);
}
