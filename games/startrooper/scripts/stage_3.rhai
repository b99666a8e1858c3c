// The last stage: firebirds, and all that came before at once.
import "formations" as fleet;

let number = 3;
let name = "THE NEST";
let reserves = ["swift", "gunner", "firebird"];
let boss = "phoenix";
let next_scene = ();

fn waves() {
    fleet::vee("firebird", "weave", 290, 4);
    fleet::courier(160, "spread");
    fleet::rest(2);
    fleet::files("firebird", "loop_and_dive", [90, 550], 8);
    fleet::row("armoured", 3, 180, 100);
    fleet::rest(4);
    fleet::wheel("gunner", 170, 7);
    fleet::wheel("gunner", 470, 7);
    fleet::courier(320, "shield");
    fleet::rest(6);
    fleet::files("firebird", "hook", [70, 570], 9);
    fleet::rest(2);
    for x in [120, 520] { fleet::enter("armoured", x, -10, #{ route: "perch", gun: "ring", reload: 1.5 }); }
    fleet::courier(300, "seeker");
    fleet::files("swift", "weave", [200, 440], 10);
    fleet::rest(2);
    fleet::row("condor", 9, 60, 210);
    fleet::rest(0.5);
    fleet::row("gunner", 6, 80, 150);
    fleet::rest(0.5);
    fleet::row("armoured", 3, 160, 90);
    fleet::courier(480, "bomb");
    fleet::rest(7);
    for x in [160, 480, 320] {
        fleet::wheel("firebird", x, 9);
        fleet::rest(2.5);
    }
    fleet::courier(240, "lance");
    for x in [180, 460, 320] {
        fleet::vee("firebird", "dive", x, 3);
        fleet::rest(2);
    }
    fleet::courier(360, "shield");
    fleet::rest(4);
}
