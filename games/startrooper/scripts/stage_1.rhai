// The first stage: plain formations, and few eggs until its end.
import "formations" as fleet;

let number = 1;
let name = "THE VIOLET DRIFT";
let reserves = ["condor", "swift"];
let boss = "queen";
let next_scene = "shipyard";

fn waves() {
    fleet::vee("condor", "straight", 320, 3);
    fleet::rest(1.5);
    fleet::courier(280, "spread");
    fleet::files("condor", "weave", [110, 530], 5);
    fleet::rest(1);
    fleet::row("condor", 7, 70, 160);
    fleet::rest(0.6);
    fleet::row("swift", 6, 70, 100);
    fleet::rest(4);
    fleet::files("swift", "loop_and_dive", [80], 8);
    fleet::rest(1.5);
    fleet::files("swift", "loop_and_dive", [560], 8);
    fleet::courier(200, "shield");
    fleet::rest(1.5);
    fleet::wheel("condor", 320, 8);
    fleet::rest(4);
    fleet::files("swift", "hook", [70, 570], 6);
    fleet::courier(420, "lance");
    fleet::rest(4);
    fleet::row("gunner", 2, 300, 100);
    fleet::vee("condor", "weave", 290, 3);
    fleet::rest(4);
    fleet::wheel("swift", 180, 8);
    fleet::rest(2);
    fleet::wheel("swift", 460, 8);
    fleet::courier(320, "bomb");
    fleet::rest(4);
    fleet::row("armoured", 2, 240, 110);
    fleet::files("condor", "weave", [80, 560], 6);
    fleet::courier(300, "spread");
    fleet::vee("swift", "dive", 320, 3);
    fleet::rest(4);
}
