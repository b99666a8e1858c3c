// Shows the words that the map gives it.
import "talk" as talk;

let words = "";

fn talk() { talk::say("", this.words); }
