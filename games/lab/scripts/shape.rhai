// A picture that can take each kind of collider.
let outline = []; // its polygon, about the pivot

fn use_method(method) {
    this.collider = switch method {
        "polygon" => #{ polygon: this.outline },
        "tile" => "pixels",
        _ => method,
    };
}
