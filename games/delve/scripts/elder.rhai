// The elder says what to do next.
import "quest" as quest;
import "talk" as talk;

fn talk() {
    if !quest::is_done("sword") { return talk::say("elder", "Bram first, dear. West, by the anvil."); }
    let questions = ["Who is she?", "Any advice?", "Nothing."];
    switch talk::ask("elder", "The barrow is due north. What would you know?", questions) {
        0 => talk::say("elder", "Gloam. She has always wanted that flame. I doubt that she has ever been warm."),
        1 => talk::say("elder", "Touch every waystone. They mend you, and they carry you home and back again."),
    }
}
