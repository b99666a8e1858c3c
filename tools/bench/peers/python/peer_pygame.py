"""The pygame-ce peers. Usage: peer_pygame.py SCENE PEER"""

import pygame  # type: ignore[import-not-found, unused-ignore]
import scenes
import timing
from scenes import BACKGROUND, PALETTE
from timing import Workload

COLOUR_KEY = (255, 0, 255)
frame = pygame.Surface((scenes.WIDTH, scenes.HEIGHT), 0, 32)


def frame_sum() -> int:
    return sum(pixel & 0xFFFFFF for pixel in memoryview(frame.get_buffer().raw).cast("I"))


def keyed_sprite(size: int, flags: int = 0) -> pygame.Surface:
    sprite = pygame.Surface((size, size), 0, 32)
    sprite.fill(COLOUR_KEY)
    for pixel in scenes.disc(size):
        sprite.set_at((pixel.x, pixel.y), PALETTE[pixel.colour])
    sprite.set_colorkey(COLOUR_KEY, flags)
    return sprite


def alpha_sprite(size: int, soft: bool) -> pygame.Surface:
    sprite = pygame.Surface((size, size), pygame.SRCALPHA, 32)
    for pixel in scenes.disc(size, soft):
        sprite.set_at((pixel.x, pixel.y), (*PALETTE[pixel.colour], pixel.alpha))
    return sprite


def clear() -> Workload:
    def step() -> None:
        frame.fill(BACKGROUND)

    return Workload(step, frame_sum)


def blit(sprite: pygame.Surface, flags: int = 0) -> Workload:
    batch = [(sprite, placement) for placement in scenes.blit_placements()]

    def step() -> None:
        frame.fill(BACKGROUND)
        frame.fblits(batch, flags)

    return Workload(step, frame_sum)


def blit_premultiplied() -> Workload:
    return blit(alpha_sprite(32, soft=True).premul_alpha(), pygame.BLEND_PREMULTIPLIED)


def blit_blended(flags: int) -> Workload:
    """These flags take no account of alpha, so the corners have the colour that changes nothing."""
    neutral = 255 if flags == pygame.BLEND_RGB_MULT else 0
    sprite = pygame.Surface((32, 32), 0, 32)
    sprite.fill((neutral, neutral, neutral))
    for pixel in scenes.disc(32):
        sprite.set_at((pixel.x, pixel.y), [abs(neutral - part // 32) for part in PALETTE[pixel.colour]])
    return blit(sprite, flags)


def blit_rotated() -> Workload:
    sprite = alpha_sprite(32, soft=False)
    placements = scenes.rotated_placements()
    scale = pygame.transform.scale
    rotate = pygame.transform.rotate

    def step() -> None:
        frame.fill(BACKGROUND)
        for x, y, angle, size in placements:
            image = rotate(scale(sprite, (size, size)), -angle)
            frame.blit(image, image.get_rect(center=(x, y)))

    return Workload(step, frame_sum)


def collide() -> Workload:
    boxes = scenes.spawn_boxes()
    pairs: list[tuple[int, int]] = []

    def step() -> None:
        pairs.clear()
        earlier: list[pygame.Rect] = []
        for index, box in enumerate(boxes):
            box.move()
            rectangle = pygame.Rect(box.x, box.y, 8, 8)
            for other in rectangle.collidelistall(earlier):
                pairs.append((other, index))
            earlier.append(rectangle)

    return Workload(step, lambda: len(pairs))


def mask() -> Workload:
    first = pygame.Mask((64, 64))
    for y in range(64):
        for x in range(64):
            first.set_at((x, y), 48 * 48 < scenes.distance_squared(x, y, 64) <= 64 * 64)
    second = first.copy()
    offsets = scenes.mask_offsets()
    hits = 0

    def step() -> None:
        nonlocal hits
        hits = 0
        for offset in offsets:
            if first.overlap(second, offset):
                hits += 1

    return Workload(step, lambda: hits)


def bunnymark() -> Workload:
    sprite = keyed_sprite(16, pygame.RLEACCEL)
    bunnies = scenes.spawn_bunnies()

    def step() -> None:
        for bunny in bunnies:
            bunny.update()
        frame.fill(BACKGROUND)
        frame.fblits((sprite, (bunny.x, bunny.y)) for bunny in bunnies)

    return Workload(step, frame_sum)


if __name__ == "__main__":
    timing.main(
        {
            ("clear", "pygame-ce"): clear,
            ("blit_key", "pygame-ce"): lambda: blit(keyed_sprite(32)),
            ("blit_key", "pygame-ce-rle"): lambda: blit(keyed_sprite(32, pygame.RLEACCEL)),
            ("blit_alpha", "pygame-ce"): lambda: blit(alpha_sprite(32, soft=True)),
            ("blit_alpha", "pygame-ce-premultiplied"): blit_premultiplied,
            ("blit_add", "pygame-ce"): lambda: blit_blended(pygame.BLEND_RGB_ADD),
            ("blit_multiply", "pygame-ce"): lambda: blit_blended(pygame.BLEND_RGB_MULT),
            ("blit_rotated", "pygame-ce"): blit_rotated,
            ("collide", "pygame-ce"): collide,
            ("mask", "pygame-ce"): mask,
            ("bunnymark", "pygame-ce-rle"): bunnymark,
        }
    )
