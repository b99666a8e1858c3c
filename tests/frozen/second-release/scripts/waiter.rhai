// Waits in each way that a function can, and notes the steps.
import "patience" as patience;

let notes = [];
let seconds = 0.0;
let presses = 0;

fn update(dt) {
    this.seconds += dt;
    if triggered("fire") { this.presses += 1; }
}

fn chores() {
    let began = step_number();
    for chore in ["sweep", "dust"] {
        wait(0.1);
        this.notes.push([chore, step_number() - began]);
    }
    let answer = this.next_step() + patience::doubled(20, 0.2);
    this.notes.push([answer, step_number() - began]);
    "done"
}

fn next_step() {
    wait();
    2
}
