// The fisher tells of a secret each time that he is asked.
import "talk" as talk;

const RUMOURS = [
    "A cracked wall is only a door that nobody has hit yet.",
    "I hid my savings behind some bushes, north-west of here. Or was it a dream?",
    "Forty years, and not one bite. I begin to think there are no fish.",
];

let told = 0;

fn talk() {
    talk::say("fisher", RUMOURS[this.told % RUMOURS.len()]);
    this.told += 1;
}
