// Calls methods and callbacks on values, where `this` is the value.
let dots = [#{ x: 3.5 }, #{ x: 1 }];
let speed = 10;

fn nudge(by) { this.x += by; }
fn double() { this *= 2; }

fn init() {
    this.dots[0].nudge(1);
    this.dots.for_each(|| this.x += this.speed);
    this.dots.sort(|a, b| a.x - b.x);
    this.ahead = this.dots.filter(|dot| dot.x > this.x).len();

    let button = #{ presses: 0, action: |times| this.presses += times };
    button.action(2);
    button.presses.double();
    button.presses.call(|| this += 1);
    this.presses = button.presses;
}
