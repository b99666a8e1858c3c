// Plays each kind of sound in turn, so that each has the loudness of its own moment.
const WAVES = ["square", "pulse", "thin", "triangle", "saw", "sine", "noise"];
const PRESETS = ["lead", "bass", "pluck", "bell", "pad", "major", "minor"];

fn init() {
    for ending in ["mod", "xm", "s3m", "it"] { perform(`modules/tune.${ending}`, 0.3); }
    perform("march", 0.9);

    let hum = play_sound("hum", #{ looped: true });
    wait(0.3);
    set_sound(hum, #{ volume: 0.5, pitch: 0.1, pan: 0.5 });
    wait(0.2);
    stop_sound(hum);

    play_sound("bends");
    while sound_playing("bends") { wait(); }
    play_notes("@swell a8. r8 @chime a16", #{ volume: 0.8, pitch: 1.5, pan: 0.2 });
    wait(0.9);
    play_notes((WAVES + PRESETS).map(|name| `@${name} a`).reduce(|all, note| `${all} ${note}`, "t150 l16"));
    wait(1.4);
    change_scene("finale", #{ transition: "iris", seconds: 0.08, color: 2 });
}

fn perform(music, seconds) {
    play_music(music, #{ fade: 0 });
    wait(seconds);
    game.log.push([music, music_time()]);
    stop_music(#{ fade: 0 });
}
