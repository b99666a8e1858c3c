// Typed music: four strings of notes, played in a loop and drawn as they sound.
const TEMPO = 150;
// Each word is an eighth note: `r` rests, `&8` holds, and `>` and `<` change octave.
const TRACKS = [
    #{ voice: "lead", octave: 5, color: "#ffd04f", notes: `
        e &8 a &8 >c< b a e   f &8 a >c< &8 a f &8   e &8 g &8 >c< b g e   d &8 g b &8 >d< b g
        a &8 >e< &8 >d< >c< b a   >c< &8 a f &8 a >c< &8   g e g >c< >e< &8 >d< >c<   b &8 g &8 d e g r` },
    #{ voice: "pluck", octave: 4, color: "#f582b0", notes: `
        <a> c e a e c e a   <a> c f a f c f a   <g> c e g e c e g   <g> <b> d g d <b> d g` },
    #{ voice: "bass", octave: 2, color: "#45b4ee", notes: `
        a &8 >e< a r a >e< a   f &8 >c< f r f >c< f   c &8 >c< c r c g c   g &8 >d< g r g >d< b` },
    #{ voice: "drums", octave: 4, color: "#68cf4e", notes: "c e d e c c d e   c e d e c e d f" },
];
const NOW = 120; // where on the screen a note sounds
const WIDTH = 16; // of an eighth note

let playings = [];
let volumes = [0.7, 0.7, 0.7, 0.7];

fn init() {
    let typed = TRACKS.map(|track| `t${TEMPO} @${track.voice} o${track.octave} l8 ${track.notes}`);
    this.playings = typed.map(|notes, index| play_notes(notes, #{ looped: true, volume: this.volumes[index] }));
}

fn update(dt) {
    for (playing, index) in this.playings {
        let is_chosen = triggered(`${index + 1}`) || triggered("mouse_left") && floor(mouse_y() / 42) == index;
        if is_chosen { this.volumes[index] = 0.7 - this.volumes[index]; }
        if is_chosen { set_sound(playing, #{ volume: this.volumes[index] }); }
    }
}

// How far up its lane a note is drawn, in steps of the scale.
fn degree(word) { "cdefgab".index_of(word[word.len() / 2]) + switch word[0] { '>' => 7, '<' => -7, _ => 0 } }

fn draw_lane(words, top, color) {
    let now = time() * TEMPO / 30; // in eighths
    fill_rect(0, top, 320, 41, lerp("#100c24", color, 0.2 - 0.08 * (now / 2 % 1)));
    for eighth in to_int(now) - 8..to_int(now) + 14 {
        let x = NOW + (eighth - now) * WIDTH;
        let word = words[eighth % words.len()];
        let glow = if eighth <= now { max(1 - (now - eighth) / 2, 0) } else { 0 };
        draw_text(word, x + 7, top + 34, lerp(color + "a0", "white", glow), #{ font: "tiny", align: "center" });
        if word in ["r", "&8"] { continue; }
        let y = top + 22 - 2 * degree(word);
        let length = if words[(eighth + 1) % words.len()] == "&8" { 2 } else { 1 };
        fill_rect(x, y, length * WIDTH - 2, 4, lerp(color, "white", glow));
        draw_circle(NOW, y + 2, 18 - 15 * glow, lerp(color + "00", color, glow), #{ width: 2 });
    }
}

fn draw() {
    for (track, index) in TRACKS {
        draw_lane(track.notes.split(), 42 * index, if this.volumes[index] > 0 { track.color } else { "#4d5266" });
        draw_text(`${index + 1} ${track.voice}`, 4, 42 * index + 2, track.color, #{ font: "chunky", outline: 0 });
    }
    fill_rect(NOW, 0, 1, 167, "#ffffffa0");
    draw_text("1 to 4, or a click: mute a track", 160, 169, 7, #{ font: "chunky", align: "center" });
}
