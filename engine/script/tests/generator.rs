//! Writes random programs. They are mostly well typed, so that they run a while before any error.

use crate::math::Rng;

/// Each choice is text in which a capital letter after `$` stands for a further choice.
#[rustfmt::skip]
const GRAMMAR: [(char, &[&str]); 9] = [
    ('I', &[
        "0", "1", "2", "3", "-4", "7", "i", "j", "this.n", "game.n", "LIMIT", "util::TEN", "($I + $I)", "($I - $I)", "($I * $I)",
        "($I / 3)", "($I % 5)", "($I & 6)", "($I ^ $I)", "(1 << ($I & 3))", "(-$I)", "abs($I)", "min($I, $I)", "$A.len()",
        "s.len", "list[$I % 2]", "this.grid[$I % 2][$I % 2]", "map.a", "this.bag[\"a\"]", "twice($I)", "util::add($I, $I)",
        "other.n", "other.own()", "to_int($F % 99.0)", "(if $B { $I } else { $I })", "(map.none ?? $I)", "sign($F)", "down($I % 4)",
        "(switch $I { 0 => $I, 1 | 2 => $I, 3..6 => 9, _ => $I })", "clamp($I, -3, 3)", "rand_int(0, 9)", "list.index_of($I)",
        "{ let k = $I; k + $I }", "{ i += 1; i }", "(i + { i += 1; i })", "(list + [list.pop()]).len()", "$A.reduce(|sum, item| sum + item + i, 0)",
    ]),
    ('F', &[
        "0.0", "0.1", "-2.5", "1e-20", "0.30000000000000004", "f", "dt", "this.x", "this.vy", "other.y", "this.r", "v.x",
        "($F + $F)", "($F - $I)", "($I * $F)", "($F / 3)", "($F % 2.0)", "(-$F)", "abs($F)", "sin($F)", "floor($F)", "sqrt(abs($F))",
        "max($F, $I)", "(abs($F) ** 0.5)", "$V.length()", "this.at.y", "lerp($F, $I, 0.25)", "rand()", "to_float($I)",
    ]),
    ('B', &[
        "true", "false", "b", "($I < $I)", "($I >= $I)", "($I == $I)", "($F < $F)", "($F > $I)", "($F <= $F)", "($F == $F)",
        "($I != $F)", "(this.x < $F)", "($I < this.vy)", "(this.x > this.y)", "($F < INF)", "($B && $B)", "($B || $B)", "(!$B)", "($S == $S)",
        "($S < $S)", "($I in $A)", "($I !in 0..3)", "($S in map)", "(other == this)", "(j < { j += 1; j })", "($A == $A)", "($X == $X)", "this.visible",
    ]),
    ('S', &[
        "\"a\"", "\"é\"", "\"\"", "s", "this.name", "($S + $S)", "($S + $I)", "($F + $S)", "`<${$X}>`", "type_of($X)",
        "$S.to_upper()", "to_string($F)", "(switch $S { \"a\" => $S, \"é\" if $B => $S, _ => \"z\" })",
    ]),
    ('A', &[
        "list", "list", "this.items", "game.items", "TABLE", "[$I, $I]", "this.grid[$I % 2]", "($A + $A)", "$A.map(|item| item * j)",
        "$A.filter(|item| item > 0)", "map.values()",
    ]),
    ('V', &["v", "this.at", "vec2($F, $I)", "($V + $V)", "($V * $F)", "(-$V)", "$V.rotated($I)"]),
    ('X', &["$I", "$F", "$B", "$S", "$A", "$V", "()", "'c'", "map", "other", "9223372036854775807", "#{ k: $X }"]),
    ('P', &["i", "j", "this.n", "game.n", "other.n", "list[$I % 2]", "this.grid[$I % 2][1]", "map.a", "this.bag.a", "this.items[0]"]),
    ('T', &[
        "$P = $I;", "$P += $I;", "$P -= $I;", "$P *= $I % 3;", "f = $F;", "f *= $F;", "b = $B;", "s = $S;", "s += $X;", "v = $V;", "v.x += $F;",
        "this.x = $F;", "this.x += $I;", "this.vy -= $F;", "other.y = $I;", "this.r = $F;", "this.r += $I;", "this.at.y = $F;", "this.name = $S;",
        "this.visible = $B;", "this.fresh = $X;", "map[$S] = $I;", "list = $A + [1, 2];", "list.push($I);", "this.items.push($I);",
        "game.items += $A;", "this.items.insert($I, $I);", "list.reverse();", "this.items.sort();", "push(list, $I);", "game.items.pop();",
        "this.grid[0] = [$I, $I];", "let i = $I;", "let list = $A + [3, 4];", "print($X);", "print($X);", "bump($I);", "other.bump($I);",
        "other.send(\"bump\", $I);", "if $B { $T $T }", "if $B { $T } else if $B { $T } else { $T }", "{ $T $T }",
        "for j in 0..$I % 4 { $T if $B { continue; } $T }", "for (item, j) in $A { $T print(item); if $B { break; } }",
        "for f in range(3, 0, -1) { $T }", "for c in $S { print(c); }", "{ let k = 0; while k < 3 && $B { k += 1; if $B { continue; } $T } }",
        "for (item, j) in $I..$X { print(item); if j > 1 { break; } }", "for (item, j) in $X..=$I { print(item); if j > 1 { break; } }",
        "{ let k = range($F, 1e18, 0.5); for (f, turn) in k { if turn > 1 { break; } $T } }",
        "{ let k = 0; do { k += 1; $T } until k > 1; }", "{ let k = 0; j = loop { k += 1; $T if k > 1 { break $I; } }; }",
        "switch $X { 1 => { $T } \"a\" => { $T } true => { $T } _ => { $T } }", "if $B && $B && $B { return; }",
        "try { $T if $B { throw $I; } } catch (thrown) { print(type_of(thrown)); }", "$A.for_each(|| print(j));",
    ]),
];

const HEAD: &str = r#"import "util" as util;
const LIMIT = 5; const TABLE = [1, 2, 3];
let n = 2; let r = 0.5; let name = "a"; let items = [4, 5]; let grid = [[1, 2], [3, 4]]; let bag = #{ a: 1 }; let at = vec2(1, 2);
fn twice(x) { x * 2 }
fn own() { this.n + twice(1) }
fn bump(by) { this.n += by; }
fn down(x) { if x <= 0 { return 0; } 1 + down(x - 1) }
fn update(dt) {
let i = 1; let j = 2; let f = 1.5; let b = true; let s = "b"; let list = [1, 2, 3]; let map = #{ a: 2 }; let v = vec2(3, 4);
let other = find("thing");
"#;

pub const UTIL: &str = "export const TEN = 10; fn add(a, b) { a + b }";

fn expand(rng: &mut Rng, kind: char, depth: u32) -> String {
    // Now and then a value of any type stands in, to compare the errors.
    let kind = if !"TP".contains(kind) && rng.int(0, 250) == 0 { 'X' } else { kind };
    let (_, choices) = GRAMMAR.iter().find(|(name, _)| *name == kind).unwrap();
    let is_short = |choice: &&str| {
        choice.matches('$').count() <= usize::from("TX".contains(kind)) && !choice.contains("$T")
    };
    let choices = Vec::from_iter(choices.iter().copied().filter(|choice| depth > 0 || is_short(choice)));
    let mut text = String::new();
    let mut chars = rng.pick(&choices).chars().peekable();
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '$' && next.is_ascii_uppercase()) {
            Some(inner) => text += &expand(rng, inner, depth.saturating_sub(1)),
            None => text.push(c),
        }
    }
    text
}

pub fn program(seed: u64) -> String {
    let mut rng = Rng::new(seed);
    let statements = Vec::from_iter((0..8).map(|_| expand(&mut rng, 'T', 3))).join("\n");
    format!("{HEAD}{statements}\nprint([i, j, f, b, s, list, map, v]);\n}}")
}
