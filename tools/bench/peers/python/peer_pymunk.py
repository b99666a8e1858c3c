"""The Pymunk (Chipmunk) peer. Usage: peer_pymunk.py SCENE PEER"""

from array import array

import pymunk  # type: ignore[import-not-found, unused-ignore]
import pymunk.batch  # type: ignore[import-not-found, unused-ignore]
import scenes
import timing
from timing import Workload


def collide() -> Workload:
    boxes = scenes.spawn_boxes()
    pairs: list[tuple[pymunk.Shape, pymunk.Shape]] = []
    space = pymunk.Space()
    space.use_spatial_hash(32, 50_000)
    for box in boxes:
        body = pymunk.Body(1, float("inf"))
        body.position = (box.x, box.y)
        # Chipmunk counts touching as overlap. At whole positions, 7.5 gives the scene's pairs.
        shape = pymunk.Poly.create_box(body, (7.5, 7.5))
        shape.sensor = True
        space.add(body, shape)
    space.on_collision(pre_solve=lambda arbiter, *_: pairs.append(arbiter.shapes))
    buffer = pymunk.batch.Buffer()

    def step() -> None:
        pairs.clear()
        positions = array("d")
        for box in boxes:
            box.move()
            positions.append(box.x)
            positions.append(box.y)
        buffer.set_float_buf(positions)
        pymunk.batch.set_space_bodies(space, pymunk.batch.BodyFields.POSITION, buffer)
        space.step(1)

    return Workload(step, lambda: len(pairs))


if __name__ == "__main__":
    timing.main({("collide", "pymunk"): collide})
