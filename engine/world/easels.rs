//! Where canvases are painted. The world keeps each in patches; here it is a whole image too, which is what
//! kernels read and write. Between steps this holds nothing that the world does not.

use std::sync::Arc;

use super::{Canvases, World};
use crate::assets::Table;
use crate::raster::{DrawList, Image, Painter, PatchSet, Patchwork, Window};

struct Easel {
    image: Arc<Image>,
    /// The image is this, but for the patches in `unlike`.
    model: Patchwork,
    unlike: PatchSet,
    /// Those were painted in the frame that is being drawn, and so must stay for now.
    has_passing_paint: bool,
}

#[derive(Default)]
struct Rack(Table<Arc<str>, Easel>);

impl Rack {
    /// The easel of a canvas, up to date.
    fn get(&mut self, name: &str, canvases: &Canvases) -> Option<&mut Easel> {
        let pixels = &canvases.get(name)?.pixels;
        let size = pixels.size();
        if self.0.get(name).is_none_or(|easel| easel.model.size() != size) {
            // A rewind or a reset can have taken canvases away.
            self.0.retain(|name, easel| {
                canvases.get(name).is_some_and(|canvas| canvas.pixels.size() == easel.model.size())
            });
            let image = Arc::new(Image::clear(size));
            let easel = Easel {
                image,
                model: Patchwork::clear(size),
                unlike: PatchSet::new(size),
                has_passing_paint: false,
            };
            self.0.insert(name.into(), easel);
        }
        let easel = self.0.get_mut(name)?;
        if !easel.model.is_same(pixels) {
            pixels.list_differences(&easel.model, &mut easel.unlike);
            easel.model = pixels.clone();
        }
        if !easel.has_passing_paint && !easel.unlike.is_empty() {
            pixels.give_to(Arc::make_mut(&mut easel.image), &mut easel.unlike);
        }
        Some(easel)
    }

    /// Gives a list the canvases that it has drawn, as they are now.
    fn show(&mut self, list: &mut DrawList, canvases: &Canvases) {
        list.replace_windows(&mut |Window { canvas, corner }, size| {
            let whole = self.get(canvas, canvases).map(|easel| &easel.image);
            if let Some(whole) = whole.filter(|whole| *corner == [0, 0] && whole.sides() == size) {
                return whole.clone();
            }
            let mut part = Image::clear(size);
            whole.inspect(|whole| part.paste(whole, -(corner[0] as i64), -(corner[1] as i64)));
            Arc::new(part)
        });
    }
}

#[derive(Default)]
pub struct Easels {
    rack: Rack,
    painter: Painter,
    /// What has been drawn to `target`, and not yet painted.
    pub list: DrawList,
    target: Option<Arc<str>>,
    /// Whether a frame is being drawn, so that paint does not reach the world.
    is_in_frame: bool,
    /// The pixels of canvases that have been copied because the frame's list shows them as they were.
    copied_for_frame: usize,
}

impl Easels {
    /// The canvas that `list` is for.
    #[inline]
    pub fn target(&self) -> Option<&Arc<str>> {
        self.target.as_ref()
    }

    /// Makes `list` that of a canvas. `screen` is the frame's list, here and below.
    pub fn aim_at(&mut self, name: &Arc<str>, world: &mut World, screen: &mut DrawList) {
        if self.target.as_ref() != Some(name) {
            self.finish(world, screen);
            let [width, height] = world.canvases.get(name).map_or([0, 0], |canvas| canvas.pixels.size());
            self.list.begin(width, height, None);
            self.target = Some(name.clone());
        }
    }

    /// Paints what is in the list.
    pub fn paint(&mut self, world: &mut World, screen: &mut DrawList) {
        let Some(name) = self.target.as_ref().filter(|_| self.list.areas().len() > 0) else { return };
        // An image that a list still holds is copied when it is painted on. Play has no more use for the list.
        if self.is_in_frame {
            self.rack.show(screen, &world.canvases);
        } else {
            screen.forget_items();
        }
        self.rack.show(&mut self.list, &world.canvases);
        let mut has_new_masks = false;
        if let Some(easel) = self.rack.get(name, &world.canvases) {
            if self.is_in_frame && Arc::strong_count(&easel.image) > 1 {
                // Past the size of the screen, it is cheaper to paint that and let go of what it shows.
                self.copied_for_frame += easel.image.width() * easel.image.height();
                if self.copied_for_frame > screen.size()[0] * screen.size()[1] {
                    screen.flatten(&mut self.painter);
                    self.copied_for_frame = 0;
                }
            }
            self.painter.paint_on(&self.list, Arc::make_mut(&mut easel.image));
            self.list.areas().for_each(|area| easel.unlike.add(area));
            easel.has_passing_paint = self.is_in_frame;
            if let Some(canvas) = world.canvases.get_mut(name).filter(|_| !self.is_in_frame) {
                // With no other holder, the canvas's patches can be written in place.
                easel.model.let_go();
                has_new_masks = canvas.take_from(&easel.image, &mut easel.unlike);
                easel.model = canvas.pixels.clone();
            }
        }
        self.list.forget_items();
        if has_new_masks {
            world.link_all_to_canvases();
        }
    }

    /// Paints what is in the list, and leaves the canvas.
    #[inline]
    pub fn finish(&mut self, world: &mut World, screen: &mut DrawList) {
        if self.target.is_some() {
            self.paint(world, screen);
            self.target = None;
        }
    }

    /// Drops what is in the list, after a fault.
    pub fn abandon(&mut self) {
        self.list.forget_items();
        self.target = None;
    }

    /// A canvas as it stands, with any paint of this frame.
    pub fn image(&mut self, name: &str, world: &mut World, screen: &mut DrawList) -> Option<&Image> {
        if self.target.as_deref() == Some(name) {
            self.paint(world, screen);
        }
        self.rack.get(name, &world.canvases).map(|easel| &*easel.image)
    }

    /// Readies `screen` to be painted.
    pub fn show(&mut self, screen: &mut DrawList, world: &World) {
        self.rack.show(screen, &world.canvases);
    }

    /// The screen as it has been drawn so far.
    pub fn screen_image(&mut self, screen: &mut DrawList, world: &World) -> Arc<Image> {
        self.show(screen, world);
        screen.flatten(&mut self.painter)
    }

    pub fn begin_frame(&mut self) {
        self.is_in_frame = true;
        self.copied_for_frame = 0;
    }

    /// What is left in the list has not been shown, so it never will be.
    pub fn end_frame(&mut self, screen: &mut DrawList, world: &World) {
        self.abandon();
        self.show(screen, world);
        self.is_in_frame = false;
        self.rack.0.values_mut().for_each(|easel| easel.has_passing_paint = false);
    }
}
