use std::collections::BTreeMap;
use std::hash::BuildHasher;

use super::*;
use crate::math::Rng;
use crate::raster::Color;

#[test]
fn text_acts_as_a_string_whether_short_or_long() {
    let mut rng = Rng::new(1);
    let hasher = foldhash::fast::FixedState::default();
    for _ in 0..300 {
        let mut text = Text::default();
        let mut plain = String::new();
        for _ in 0..8 {
            let earlier = (text.clone(), plain.clone());
            let more = *rng.pick(&["", "a", "\0", "bcd", "0123456789", "0123456", "é", "星"]);
            text.push_str(more);
            plain.push_str(more);
            assert_eq!((&*text, text.characters()), (&*plain, plain.chars().count()));
            assert_eq!((&text, text.character(3)), (&Text::from(&plain), plain.chars().nth(3)));
            assert_eq!(hasher.hash_one(&text), hasher.hash_one(Text::from(&plain)));
            assert_eq!((&*earlier.0, text.cmp(&earlier.0)), (&*earlier.1, plain.cmp(&earlier.1)));
        }
    }
}

#[test]
fn maps_that_share_caches_and_layouts_act_as_sorted_trees() {
    let mut rng = Rng::new(2);
    let keys = Vec::from_iter((0..30).map(|number| CachedKey::new(format!("k{number}").into())));
    let mut maps = vec![(Rc::<Dict>::default(), BTreeMap::new()); 4];
    for round in 0..20_000 {
        let key = &keys[rng.int(0, if round % 2000 < 1000 { 3 } else { 29 }) as usize];
        let other = maps[rng.int(0, 3) as usize].clone();
        let (dict, tree) = &mut maps[rng.int(0, 3) as usize];
        match rng.int(0, 40) {
            0 => (*dict, *tree) = other,
            1 => (*dict, *tree) = Default::default(),
            2..6 => assert_eq!(Dict::unshared(dict).remove(&key.text), tree.remove(&key.text)),
            choice => {
                let dict = Dict::unshared(dict);
                *(if choice < 10 { dict.entry(&key.text) } else { dict.cached_entry(key) }) =
                    Value::Int(round);
                tree.insert(key.text.clone(), Value::Int(round));
            }
        }
        assert!(dict.iter().eq(tree.iter()));
        let mut listed = dict.key_array();
        assert_eq!(listed, Value::array(tree.keys().cloned()));
        // What a script does to one such array must not show in the next.
        if let Value::Array(list) = &mut listed {
            List::unshared(list).reverse();
        }
        assert!(keys.iter().all(|key| dict.find(key) == tree.get(&key.text)));
    }
}

#[test]
fn a_value_of_any_depth_is_freed() {
    let innermost = Rc::new(());
    let mut value = Value::Foreign(innermost.clone());
    for level in 0..300_000 {
        value = match level % 3 {
            0 => Value::array([value]),
            1 => Value::map([("inner", value)]),
            _ => Value::Function(Rc::new(Pointer { name: "f".into(), routine: None, bound: vec![value] })),
        };
    }
    drop(value);
    assert_eq!(Rc::strong_count(&innermost), 1);
}

#[test]
fn the_quick_reading_of_a_colour_agrees_with_the_full_one() {
    let odd = [
        "#123",
        "#12345",
        "#0a0B0c",
        "#01020380",
        "#+12345",
        "#12345g",
        "#123456789",
        "Red",
        "transparent",
        "bad",
        "",
    ];
    for text in Color::names().chain(odd) {
        assert_eq!(Value::from(text).color(&Default::default()).ok(), Color::parse(text).ok(), "{text}");
    }
}
