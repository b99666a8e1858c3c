// Talk, questions and menus, for keys, pads, the mouse and touch. Each call waits for the player.
//   import "ui" as ui;
//   fn init() { ui::say("Hello."); if ui::ask("Again?", ["Yes", "No"]) == 0 { reset_game(); } }

// `game.ui_look` changes these for a whole game, and a call's options for one box.
const LOOK = #{
    font: (), size: (), color: "white", highlight: "gold", paper: "#10102cf0", edge: "white",
    panel: (), border: 4,     // a picture in place of `paper` and `edge`, stretched all but its border
    place: "bottom", margin: 6, padding: 6, lines: 3,
    at: (),                   // a point for the middle of the box, in place of what `place` says
    speed: 45.0,              // characters a second; 0 shows them all at once
    sound: "blip.wav", volume: 0.25,
    accept: ["space", "enter", "pad_a", "mouse_left"], back: ["backspace", "escape", "pad_b", "mouse_right"],
    name: "", portrait: (), title: "", selected: 0, columns: 1, can_cancel: false, keys: [], any_key: false,
};
export const MENU = #{ place: "center", speed: 0, lines: 99 };
const CURSOR = 8; // the room for it, in pixels

fn say(text) { say(text, #{}); }
fn say(text, options) { show(text, [], options); }

// These give the index of the choice; or -1 if there is none, or `can_cancel` let the player back out.
fn ask(text, choices) { ask(text, choices, #{}) }
fn ask(text, choices, options) { show(text, choices, options).choice }
fn menu(choices) { menu(choices, #{}) }
fn menu(choices, options) { show(checked(options).title ?? "", choices, MENU + options).choice }

fn is_open() { count("ui_box") > 0 }

// Gives #{ choice, key }. `key` is the one of the option `keys` that ended it, or ().
fn show(text, choices, options) {
    if type_of(choices) != "array" { throw "the choices are an array, as in [\"Yes\", \"No\"]"; }
    let look = LOOK + checked(game.ui_look ?? #{}) + checked(options);
    let settings = #{ words: `${text}`, choices: choices, look: look, run_when_paused: this.run_when_paused };
    let box = create_with("ui", settings);
    loop {
        wait();
        if !box.alive { box = create_with("ui", settings); }
        if box.answer != () { box.destroy(); return box.answer; }
        box.steps_unwatched = 0;
    }
}

fn checked(options) {
    if type_of(options) != "map" { throw "the options are a map, as in #{ name: \"Elder\" }"; }
    for name in options.keys() {
        if name !in LOOK { throw `ui has no option named ${name}; it has ${LOOK.keys().join(", ")}`; }
        let usual = type_of(LOOK[name]);
        if options[name] == () { options[name] = LOOK[name]; }
        if usual == "i64" { options[name] = options[name].to_int(); }
        if usual == "array" && type_of(options[name]) == "string" { options[name] = [options[name]]; }
    }
    options
}

// The rest is the box, which is an entity of its own.
let words = "";
let choices = [];  // each a label, or [label, value]
let look = #{};
let answer = ();
let steps_unwatched = 0;
let pages = [];
let revealed = 0.0;
let selected = 0;
let first_row = 0;
let pointer = vec2(0, 0);
let layout = #{};

fn init() {
    this.tags = ["ui_box"];
    this.screen = true;
    this.layer = 1000;
    let look = this.look;
    let font = #{ font: look.font, size: look.size };
    let line = text_height("A", font).to_int() + 2;
    let indent = 0;
    if look.portrait != () {
        this.sprite = look.portrait;
        indent = this.width.to_int() + look.padding;
    }
    let least_height = if indent > 0 { this.height.to_int() } else { 0 };
    this.sprite = ();

    let width = screen_width() - 2 * (look.margin + look.padding) - indent;
    if look.place == "center" { width = min(width, widest(font)); }
    let wrapped = font + #{ wrap: max(width, 1) };
    this.pages = paged(this.words, wrapped, look.lines);
    this.look.name = fitted(look.name, width, font);
    let top = if look.name == "" { 0 } else { line };
    let text_end = top;
    for page in this.pages { text_end = max(text_end, top + text_height(page, wrapped).to_int()); }
    if this.words == "" { text_end = top; } else if !this.choices.is_empty() { text_end += 4; }

    let room = screen_height() - 2 * (look.margin + look.padding) - text_end;
    let rows = min((this.choices.len() + look.columns - 1) / look.columns, max(room / line, 1));
    let size = vec2(indent + width, max(text_end + rows * line, least_height)) + vec2(2, 2) * look.padding;
    let spare = vec2(screen_width(), screen_height()) - size - vec2(2, 2) * look.margin;
    let share = #{ top: 0, center: 0.5, bottom: 1 }[look.place] ?? throw "`place` is top, center or bottom";
    let inset = vec2(spare.x / 2, spare.y * share);
    if look.at != () {
        let wanted = if type_of(look.at) == "array" { vec2(look.at[0], look.at[1]) } else { look.at };
        wanted -= size / 2 + vec2(1, 1) * look.margin;
        inset = vec2(max(min(wanted.x, spare.x), 0), max(min(wanted.y, spare.y), 0));
    }
    this.x = floor(look.margin + inset.x);
    this.y = floor(look.margin + inset.y);
    this.layout = #{
        font: font, wrapped: wrapped, size: size, line: line, rows: rows, cell: width / look.columns,
        left: this.x + look.padding + indent,
        text_top: this.y + look.padding + top, choices_top: this.y + look.padding + text_end,
    };
    this.pointer = vec2(mouse_x(), mouse_y());
    if look.speed == 0 { this.revealed = INF; }
    select(look.selected);
}

fn widest(font) {
    let width = max(text_width(this.words, font), text_width(this.look.name, font)) + CURSOR;
    for choice in this.choices {
        let label = if type_of(choice) == "array" { `${choice[0]}    ${choice[1]}` } else { choice };
        width = max(width, (text_width(label, font) + 2 * CURSOR) * this.look.columns);
    }
    width.to_int()
}

// As much to a page as fits its lines. A word that is cut off goes on the next, unless it is longer than a line.
fn paged(words, font, lines) {
    let tallest = lines * text_height(words, font + #{ wrap: 0 }) / words.split("\n").len() + 1;
    let pages = [];
    let page = "";
    let word = "";
    for letter in words {
        let is_gap = letter in " \n";
        if text_height(page + letter, font) > tallest {
            if is_gap || text_height(word + letter, font) > tallest / lines { word = ""; }
            pages.push(page.sub_string(0, page.len() - word.len()));
            page = word;
        }
        if page != "" || !is_gap { page += letter; }
        word = if is_gap { "" } else { word + letter };
    }
    if page != "" || pages.is_empty() { pages.push(page); }
    pages
}

fn fitted(label, width, font) {
    let label = `${label}`;
    if text_width(label, font) <= max(width, 0) { return label; }
    while label != "" && text_width(`${label}.`, font) > width { label.pop(); }
    `${label}.`
}

fn is_typing() { this.revealed < this.pages[0].len() }
fn is_choosing() { this.pages.len() == 1 && !is_typing() && !this.choices.is_empty() }

fn update(dt) {
    // Whatever opened it has been cancelled or destroyed.
    this.steps_unwatched += 1;
    if this.steps_unwatched > 2 { return this.destroy(); }

    let key = if this.look.any_key { last_key() } else { this.look.keys.find(|key| repeated(key)) };
    let is_accepted = this.look.accept.some(|key| triggered(key));
    if key != () {
        finish(this.selected, key);
    } else if this.look.can_cancel && this.look.back.some(|key| triggered(key)) {
        finish(-1, ());
    } else if is_typing() {
        this.revealed = if is_accepted { INF } else { this.revealed + this.look.speed * dt };
    } else if is_choosing() {
        let is_pointed_at = steer();
        if is_accepted && (is_pointed_at || !triggered("mouse_left")) { finish(this.selected, ()); }
    } else if is_accepted && this.pages.len() > 1 {
        this.pages.shift();
        if this.look.speed > 0 { this.revealed = 0.0; }
    } else if is_accepted {
        finish(-1, ());
    }
}

fn finish(choice, key) {
    this.answer = #{ choice: choice, key: key };
    blip(1.5);
}

fn blip(pitch) {
    if this.look.sound != "" { play_sound(this.look.sound, #{ volume: this.look.volume, pitch: pitch }); }
}

// Moves the cursor. Gives whether the pointer is on a choice.
fn steer() {
    let before = this.selected;
    let columns = this.look.columns;
    let count = this.choices.len();
    let rows = (count - before % columns + columns - 1) / columns;
    let row = (before / columns + (way("up", "down") - mouse_wheel()) % rows + rows) % rows;
    select(row * columns + before % columns + count + if columns > 1 { way("left", "right") } else { 0 });

    let pointer = vec2(mouse_x(), mouse_y());
    let column = floor((pointer.x - this.layout.left) / this.layout.cell).to_int();
    let row = floor((pointer.y - this.layout.choices_top) / this.layout.line).to_int();
    let index = (this.first_row + row) * columns + column;
    let is_pointed_at = column in 0..columns && row in 0..this.layout.rows && index < count;
    // A window that has just opened reports where the pointer lies, which is no move.
    let has_moved = pointer != this.pointer && this.pointer != vec2(0, 0);
    if is_pointed_at && (has_moved || triggered("mouse_left")) { this.selected = index; }
    // A finger has no wheel, so a touch just past either end scrolls.
    if triggered("mouse_left") && column in 0..columns && row in [-1, this.layout.rows] && index in 0..count {
        select(index);
    }
    this.pointer = pointer;
    if this.selected != before { blip(1); }
    is_pointed_at
}

fn way(less, more) {
    if is_steering(more) { 1 } else if is_steering(less) { -1 } else { 0 }
}

// A player may have bound the way to a key that accepts, which must not move the cursor first.
fn is_steering(way) {
    (repeated(way) || repeated(`pad_${way}`)) && !bindings(way).some(|key| key in this.look.accept && pressed(key))
}

fn select(index) {
    this.selected = max(index, 0) % max(this.choices.len(), 1);
    let row = this.selected / this.look.columns;
    this.first_row = min(max(this.first_row, row - this.layout.rows + 1), row);
}

fn draw() {
    let look = this.look;
    let layout = this.layout;
    let size = layout.size;
    if look.panel != () {
        draw_sprite(look.panel, this.x, this.y, #{ pivot: [0, 0], size: size, border: look.border });
    } else {
        fill_rect(this.x, this.y, size.x, size.y, look.paper);
        draw_rect(this.x, this.y, size.x, size.y, look.edge);
    }
    if look.portrait != () {
        draw_sprite(look.portrait, this.x + look.padding, this.y + look.padding, #{ pivot: [0, 0] });
    }
    draw_text(look.name, layout.left, this.y + look.padding, look.highlight, layout.font);
    let reveal = if is_typing() { this.revealed } else { () };
    draw_text(this.pages[0], layout.left, layout.text_top, look.color, layout.wrapped + #{ reveal: reveal });
    let corner = vec2(this.x, this.y) + size - vec2(7, 6);
    if is_choosing() {
        draw_choices();
        if this.first_row > 0 { arrow(vec2(corner.x, layout.choices_top - 2), 90); }
        if (this.first_row + layout.rows) * look.columns < this.choices.len() { arrow(corner, -90); }
    } else if !is_typing() && !look.any_key && step_number() % 40 < 28 {
        arrow(corner, -90);
    }
}

fn draw_choices() {
    let layout = this.layout;
    let columns = this.look.columns;
    let font = layout.font;
    for (choice, at) in this.choices.extract(this.first_row * columns, layout.rows * columns) {
        let x = layout.left + at % columns * layout.cell;
        let y = layout.choices_top + at / columns * layout.line + 1;
        let is_selected = this.first_row * columns + at == this.selected;
        let color = if is_selected { this.look.highlight } else { this.look.color };
        let parts = if type_of(choice) == "array" { choice } else { [choice, ""] };
        let room = if columns > 1 { layout.cell - 2 } else { layout.cell - CURSOR - 2 };
        let label = fitted(parts[0], room - min(text_width(parts[1], font), room / 2), font);
        let value = fitted(parts[1], room - text_width(`${label} `, font), font);
        draw_text(label, x + CURSOR, y, color, font);
        draw_text(value, x + layout.cell - 2, y, color, font + #{ align: "right" });
        if is_selected { arrow(vec2(x + 1, y + layout.line / 2 - 1), 0); }
    }
}

fn arrow(base, degrees) {
    let ahead = direction(degrees) * 4;
    let side = direction(degrees + 90) * 4;
    fill_polygon([base + side, base + ahead, base - side], this.look.highlight);
}
