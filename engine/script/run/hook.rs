//! The functions that the engine calls in a behaviour, if it has them.

macro_rules! hooks {
    ($($variant:ident $name:literal $parameters:tt $doc:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Hook { $($variant),* }

        impl Hook {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// A hook may leave off any of them, from the end.
            pub fn parameters(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &$parameters),* }
            }

            pub fn doc(self) -> &'static str {
                match self { $(Self::$variant => $doc),* }
            }
        }
    };
}

hooks! {
    Init "init" [] "Once, when the entity is created. In a scene, after all of its entities exist."
    Update "update" ["dt"] "Every step, before anything moves. `dt` is the step's length in seconds, times any time scale."
    LateUpdate "late_update" ["dt"] "Every step, after collisions."
    Draw "draw" [] "Every frame, over the entity's own sprite or text. It cannot change the world."
    Collision "on_collision" ["other", "hit"] "In the first step of a contact. `hit` has `normal_x`, `normal_y`, `depth`, `x`, `y` and `time`; on a map also `tile`, `layer`, `column` and `row`."
    CollisionStay "on_collision_stay" ["other", "hit"] "In every step of a contact, the first included."
    CollisionEnd "on_collision_end" ["other"] "Once, when a contact is over or the other was destroyed."
    Crush "on_crush" ["other"] "Once, when it has no room left between solids. `other` is the one that closed on it."
    AnimationEnd "on_animation_end" ["name"] "Each time an animation reaches its end."
    Arrive "on_arrive" [] "When `move_toward` reaches its target."
    Destroy "on_destroy" [] "At the end of the step in which it was destroyed. A change of scene does not call it."
    Reload "on_reload" [] "After the game's files have been reloaded."
}

impl Hook {
    /// A script that is older than a hook may have its name for any function, so only these are held to their forms.
    pub fn is_reserved(self) -> bool {
        self != Self::Crush
    }

    pub fn signature(self) -> String {
        format!("{}({})", self.name(), self.parameters().join(", "))
    }
}
