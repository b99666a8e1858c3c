// Scores near misses. Each that follows soon after another is worth more, and a touch loses all.
import "look" as look;

const NEAR = #{ name: "NEAR", points: 10, color: look::WHITE, sound: "near", stars: 3 };
const CLOSE = #{ name: "CLOSE", points: 20, color: look::GOLD, sound: "near", stars: 6 };
const GRAZE = #{ name: "GRAZE", points: 50, color: look::LIME, sound: "graze", stars: 12 };
const CLOSE_GAP = 8; // pixels
const LONGEST_CHAIN = 8;
const CHAIN_STEPS = 120;
const SEMITONES = [0, 2, 4, 5, 7, 9, 11, 12]; // the sound climbs a scale with the chain
const CAPTION_MARGIN = 90;
let chain_left = 0; // steps

fn update(dt) {
    this.chain_left = max(this.chain_left - 1, 0);
    if this.chain_left == 0 { game.chain = 0; }
}

fn near_miss(gap) {
    let grade = if gap < 0 { GRAZE } else if gap <= CLOSE_GAP { CLOSE } else { NEAR };
    game.chain = min(game.chain + 1, LONGEST_CHAIN);
    this.chain_left = CHAIN_STEPS;
    let points = grade.points * game.chain;
    game.score += points;

    let person = find("person");
    for caption in find_all("caption") { caption.y -= 20; }
    let x = clamp(person.x, CAPTION_MARGIN, screen_width() - CAPTION_MARGIN);
    create("caption", x, person.y - 56, #{ text: `${grade.name} +${points}`, color: grade.color });
    emit("stars", person.x, person.y, grade.stars);
    play_sound(grade.sound, #{ pitch: 2.0 ** (SEMITONES[game.chain - 1] / 12.0) });
}

fn touched() {
    if game.score > 0 {
        let remark = if game.score >= game.best_score { "YOUR BEST RUN:" } else { "OUCH!" };
        this.send("announce", `${remark} ${game.score} POINTS IN ${look::seconds(game.untouched)}`);
    }
    game.score = 0;
    game.chain = 0;
    this.chain_left = 0;
}
