//! Where a hook's drawing goes, and in what style. Each hook starts with a fresh pen, and finds its own as it
//! left it when a hook that it has called returns.

use std::sync::Arc;

use super::{Host, Mode};
use crate::fault::{Fault, Result};
use crate::math::PixelRect;
use crate::raster::{DrawList, Image, Recolor, Style};
use crate::world::{EntityId, World};

#[derive(Clone, Default)]
pub struct Pen {
    /// The canvas, if not the screen.
    pub target: Option<Arc<str>>,
    pub clip: Option<PixelRect>,
    pub style: Style,
}

/// Where a running hook keeps its pen. Hooks that never change theirs cost nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PenSlot {
    /// One more for each hook that is running.
    index: u16,
    is_used: bool,
}

impl PenSlot {
    #[inline(always)]
    pub fn next(self) -> Self {
        Self { index: self.index.wrapping_add(1), is_used: false }
    }

    /// Tells a running hook from those that it has called, and those that have called it.
    #[inline(always)]
    pub fn depth(self) -> u16 {
        self.index
    }

    #[inline(always)]
    pub fn unused(self) -> Self {
        Self { is_used: false, ..self }
    }
}

#[derive(Default)]
pub struct Pens {
    slots: Vec<Pen>,
    /// An entity whose hooks start with a style.
    starting_style: Option<(EntityId, Style)>,
    /// The hook whose pen the lists are set up for.
    applied: Option<(Option<EntityId>, PenSlot)>,
}

impl Host {
    fn fresh_pen(&self) -> Pen {
        let starting = self.pens.starting_style.as_ref().filter(|&&(id, _)| Some(id) == self.running.entity);
        Pen { style: starting.map(|(_, style)| style.clone()).unwrap_or_default(), ..Pen::default() }
    }

    /// The running hook's.
    pub(super) fn pen_mut(&mut self) -> &mut Pen {
        let index = usize::from(self.running.pen.index);
        if !std::mem::replace(&mut self.running.pen.is_used, true) {
            let pen = self.fresh_pen();
            self.pens.slots.resize_with(index, Pen::default);
            self.pens.slots.push(pen);
        }
        self.pens.applied = None;
        &mut self.pens.slots[index]
    }

    /// The list that the running hook draws to, set up as its pen says.
    #[inline(always)]
    pub(super) fn list(&mut self) -> Result<&mut DrawList> {
        self.list_and_world().map(|(list, _)| list)
    }

    #[inline(always)]
    pub(super) fn list_and_world(&mut self) -> Result<(&mut DrawList, &World)> {
        if self.pens.applied != Some((self.running.entity, self.running.pen)) {
            self.apply_pen()?;
        }
        let list = if self.easels.target().is_some() { &mut self.easels.list } else { &mut self.draw_list };
        Ok((list, &self.world))
    }

    #[inline(never)]
    fn apply_pen(&mut self) -> Result<()> {
        let slot = self.running.pen;
        let fresh = self.fresh_pen();
        // A flash outlasts the hook's own recolouring, but is no part of what it paints on a canvas.
        let flash = fresh.style.recolor.clone().filter(|recolor| matches!(recolor, Recolor::All(_)));
        let pen = if slot.is_used { self.pens.slots[usize::from(slot.index)].clone() } else { fresh };
        let own = pen.style.recolor.filter(|recolor| !matches!(recolor, Recolor::All(_)));
        let style = Style { recolor: flash.filter(|_| pen.target.is_none()).or(own), ..pen.style };
        let list = match &pen.target {
            Some(canvas) => {
                // A reset may have taken it away.
                self.world.canvases.key(canvas)?;
                self.easels.aim_at(canvas, &mut self.world, &mut self.draw_list);
                &mut self.easels.list
            }
            None if self.mode == Mode::Draw => {
                self.easels.finish(&mut self.world, &mut self.draw_list);
                &mut self.draw_list
            }
            None => return Err(not_drawing()),
        };
        list.set_clip(pen.clip);
        list.set_style(style);
        self.pens.applied = Some((self.running.entity, slot));
        Ok(())
    }

    /// Puts on its canvas all that has been drawn to one.
    #[inline]
    pub fn finish_painting(&mut self) {
        self.easels.finish(&mut self.world, &mut self.draw_list);
        self.pens.applied = None;
    }

    /// The same, but the pen stays as it is.
    pub(super) fn paint_so_far(&mut self) {
        self.easels.paint(&mut self.world, &mut self.draw_list);
    }

    /// For a function that may ask what collides with what.
    #[cold]
    pub(super) fn update_painted_colliders(&mut self) {
        let canvas = self.easels.target().and_then(|name| self.world.canvases.get(name));
        if self.mode == Mode::Play && canvas.is_some_and(|canvas| canvas.collides) {
            self.paint_so_far();
        }
    }

    /// After a fault.
    pub fn abandon_painting(&mut self) {
        self.easels.abandon();
        self.pens.applied = None;
    }

    pub(super) fn canvas_image(&mut self, name: &str) -> Option<&Image> {
        self.easels.image(name, &mut self.world, &mut self.draw_list)
    }

    /// Runs `record`, which draws the screen. What it paints on canvases lasts no longer.
    pub fn in_frame(&mut self, record: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.finish_painting();
        self.easels.begin_frame();
        let outer_mode = std::mem::replace(&mut self.mode, Mode::Draw);
        let outcome = record(self);
        self.mode = outer_mode;
        self.easels.end_frame(&mut self.draw_list, &self.world);
        self.pens.applied = None;
        outcome
    }

    /// Runs the `draw` hooks of an entity, with pens that start in `style`, and then leaves the screen's list plain.
    #[inline(never)]
    pub fn with_fresh_pens(
        &mut self,
        style: Option<(EntityId, Style)>,
        hooks: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.pens.starting_style = style;
        let outcome = hooks(self);
        self.pens.starting_style = None;
        self.finish_painting();
        self.draw_list.set_clip(None);
        self.draw_list.set_style(Style::default());
        outcome
    }
}

pub(super) fn not_drawing() -> Fault {
    Fault::new("this works only while drawing")
        .help("call it from `fn draw()`, or choose a canvas first with `draw_to`")
}
