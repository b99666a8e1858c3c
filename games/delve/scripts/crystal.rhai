// A crystal sheds light of its own colour.
const GLOWS = ["#480c10", "#0c3c14", "#0c2050", "#341048"]; // by frame

let glow = "#000000";
let reach = 62;

fn init() { this.glow = GLOWS[this.frame]; }
