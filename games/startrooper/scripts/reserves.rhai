// The condors that come between the formations of a stage, which names their kinds in `reserves`.
import "field" as field;
import "formations" as fleet;

const STRAY_SECONDS = 3.5;
const FEWEST_CONDORS = 7;

// Lone divers, between the formations, keep a trooper from hiding in a corner.
fn send_strays() {
    loop {
        fleet::rest(STRAY_SECONDS);
        fleet::enter("condor", rand(40, 600), -10, #{});
    }
}

// A player who clears the sky early earns more to shoot, and so a longer chain. One who does not is spared them.
fn send_reserves() {
    wait(3);
    loop {
        let in_sight = find_all("condor").filter(|condor| field::holds(condor)).len();
        if in_sight < FEWEST_CONDORS { fleet::any_of(this.reserves); }
        fleet::rest(0.9);
    }
}
