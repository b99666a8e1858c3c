/* The drawing scenes in libc, pixman and SDL2, which all draw into the same frame. */
#include <SDL.h>
#include <math.h>
#include <pixman.h>
#include <stdbool.h>
#include <string.h>

#include "scenes.h"

enum { WIDTH = 800, HEIGHT = 480, SPRITE_SIZE = 32, BLIT_COUNT = 10000, ROTATED_COUNT = 2000 };
enum { BACKGROUND = 0x0040FF, COLOUR_KEY = 0xFF00FF };

typedef enum { HARD_EDGE, SOFT_EDGE } Edge;

typedef struct {
    int x;
    int y;
    int angle;
    int size;
} Placement;

static _Alignas(64) uint32_t frame[WIDTH * HEIGHT];
static _Alignas(64) uint32_t backdrop[WIDTH * HEIGHT];
static Placement placements[BLIT_COUNT];

/* The disc, in each of the forms that the peers take. */
static _Alignas(64) uint32_t keyed[SPRITE_SIZE * SPRITE_SIZE];
static _Alignas(64) uint32_t straight[SPRITE_SIZE * SPRITE_SIZE];
static _Alignas(64) uint32_t premultiplied[SPRITE_SIZE * SPRITE_SIZE];

static pixman_image_t *pixman_frame;
static pixman_image_t *pixman_sprite;
static SDL_Surface *sdl_frame;
static SDL_Surface *sdl_sprite;
static SDL_Renderer *sdl_renderer;
static SDL_Texture *sdl_texture;

static uint64_t frame_sum(void) {
    uint64_t sum = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) sum += frame[i] & 0xFFFFFF;
    return sum;
}

static uint32_t premultiply(uint32_t channel, uint32_t alpha) { return (channel * alpha + 127) / 255; }

static void make_disc(Edge edge) {
    for (int i = 0; i < SPRITE_SIZE * SPRITE_SIZE; i++) {
        int x = i % SPRITE_SIZE;
        int y = i / SPRITE_SIZE;
        int depth = SPRITE_SIZE * SPRITE_SIZE - distance_squared(x, y, SPRITE_SIZE);
        uint32_t alpha = 0;
        if (depth >= 0) alpha = edge == SOFT_EDGE ? SDL_min(255, depth / 3) : 255;

        int colour = 1 + (x + 2 * y) % 15;
        uint32_t red = 16 * colour;
        uint32_t green = 64 + 8 * colour;
        uint32_t blue = 255 - 12 * colour;
        uint32_t rgb = red << 16 | green << 8 | blue;
        keyed[i] = alpha ? rgb : COLOUR_KEY;
        straight[i] = alpha << 24 | rgb;
        premultiplied[i] =
            alpha << 24 | premultiply(red, alpha) << 16 | premultiply(green, alpha) << 8 | premultiply(blue, alpha);
    }
    pixman_sprite = pixman_image_create_bits(PIXMAN_a8r8g8b8, SPRITE_SIZE, SPRITE_SIZE, premultiplied, SPRITE_SIZE * 4);
}

static void make_sdl_sprite(const uint32_t *pixels, uint32_t format) {
    sdl_sprite = SDL_CreateRGBSurfaceWithFormat(0, SPRITE_SIZE, SPRITE_SIZE, 32, format);
    memcpy(sdl_sprite->pixels, pixels, SPRITE_SIZE * SPRITE_SIZE * 4);
}

static void prepare_frame(void) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) backdrop[i] = BACKGROUND;
    pixman_frame = pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, frame, WIDTH * 4);
    sdl_frame = SDL_CreateRGBSurfaceWithFormatFrom(frame, WIDTH, HEIGHT, 32, WIDTH * 4, SDL_PIXELFORMAT_RGB888);
}

static void prepare_blit(Edge edge) {
    prepare_frame();
    make_disc(edge);
    for (int i = 0; i < BLIT_COUNT; i++) {
        placements[i].x = random_below(WIDTH) - SPRITE_SIZE / 2;
        placements[i].y = random_below(HEIGHT) - SPRITE_SIZE / 2;
    }
}

static void prepare_key(void) {
    prepare_blit(HARD_EDGE);
    make_sdl_sprite(keyed, SDL_PIXELFORMAT_RGB888);
    SDL_SetColorKey(sdl_sprite, SDL_TRUE, COLOUR_KEY);
}

static void prepare_key_rle(void) {
    prepare_key();
    SDL_SetSurfaceRLE(sdl_sprite, true);
}

static void prepare_alpha(void) {
    prepare_blit(SOFT_EDGE);
    make_sdl_sprite(straight, SDL_PIXELFORMAT_ARGB8888);
    SDL_SetSurfaceBlendMode(sdl_sprite, SDL_BLENDMODE_BLEND);
}

static void prepare_alpha_rle(void) {
    prepare_alpha();
    SDL_SetSurfaceRLE(sdl_sprite, true);
}

static void prepare_rotated(void) {
    prepare_frame();
    make_disc(HARD_EDGE);
    for (int i = 0; i < ROTATED_COUNT; i++) {
        placements[i].x = random_below(WIDTH);
        placements[i].y = random_below(HEIGHT);
        placements[i].angle = random_below(360);
        placements[i].size = 16 + 2 * random_below(25);
    }
    pixman_image_set_filter(pixman_sprite, PIXMAN_FILTER_NEAREST, NULL, 0);

    make_sdl_sprite(straight, SDL_PIXELFORMAT_ARGB8888);
    SDL_SetSurfaceBlendMode(sdl_sprite, SDL_BLENDMODE_BLEND);
    sdl_renderer = SDL_CreateSoftwareRenderer(sdl_frame);
    sdl_texture = SDL_CreateTextureFromSurface(sdl_renderer, sdl_sprite);
    SDL_SetTextureScaleMode(sdl_texture, SDL_ScaleModeNearest);
}

static void clear_memset(void) { memset(frame, 0x40, sizeof frame); }
static void clear_memcpy(void) { memcpy(frame, backdrop, sizeof frame); }
static void clear_pixman(void) { pixman_fill(frame, WIDTH, 32, 0, 0, WIDTH, HEIGHT, BACKGROUND); }
static void clear_sdl(void) { SDL_FillRect(sdl_frame, NULL, BACKGROUND); }

static void blit_memcpy(void) {
    clear_pixman();
    for (int i = 0; i < BLIT_COUNT; i++) {
        int x = placements[i].x;
        int y = placements[i].y;
        int left = SDL_max(x, 0);
        int width = SDL_min(x + SPRITE_SIZE, WIDTH) - left;
        for (int row = SDL_max(y, 0); row < SDL_min(y + SPRITE_SIZE, HEIGHT); row++) {
            uint32_t *to = frame + row * WIDTH + left;
            uint32_t *from = keyed + (row - y) * SPRITE_SIZE + left - x;
            if (width == SPRITE_SIZE) {
                memcpy(to, from, SPRITE_SIZE * 4); /* The size is constant, so the compiler inlines it. */
            } else {
                memmove(to, from, width * 4);
            }
        }
    }
}

static void blit_pixman(void) {
    clear_pixman();
    for (int i = 0; i < BLIT_COUNT; i++) {
        pixman_image_composite32(PIXMAN_OP_OVER, pixman_sprite, NULL, pixman_frame, 0, 0, 0, 0, placements[i].x,
                                 placements[i].y, SPRITE_SIZE, SPRITE_SIZE);
    }
}

static void blit_sdl(void) {
    clear_sdl();
    for (int i = 0; i < BLIT_COUNT; i++) {
        SDL_Rect to = {placements[i].x, placements[i].y, 0, 0};
        SDL_BlitSurface(sdl_sprite, NULL, sdl_frame, &to);
    }
}

static void rotated_pixman(void) {
    clear_pixman();
    for (int i = 0; i < ROTATED_COUNT; i++) {
        Placement placement = placements[i];
        double angle = placement.angle * M_PI / 180;
        double scale = (double)placement.size / SPRITE_SIZE;
        double cosine = cos(angle);
        double sine = sin(angle);
        int reach = ceil(placement.size / 2.0 * (fabs(cosine) + fabs(sine)));

        /* From the frame, relative to the sprite's centre, to the sprite. */
        pixman_fixed_t along = pixman_double_to_fixed(cosine / scale);
        pixman_fixed_t across = pixman_double_to_fixed(sine / scale);
        pixman_fixed_t centre = pixman_int_to_fixed(SPRITE_SIZE / 2);
        pixman_transform_t inverse = {{{along, across, centre}, {-across, along, centre}, {0, 0, pixman_fixed_1}}};
        pixman_image_set_transform(pixman_sprite, &inverse);
        pixman_image_composite32(PIXMAN_OP_OVER, pixman_sprite, NULL, pixman_frame, -reach, -reach, 0, 0,
                                 placement.x - reach, placement.y - reach, 2 * reach, 2 * reach);
    }
}

static void rotated_sdl(void) {
    clear_sdl();
    for (int i = 0; i < ROTATED_COUNT; i++) {
        int size = placements[i].size;
        SDL_Rect to = {placements[i].x - size / 2, placements[i].y - size / 2, size, size};
        SDL_RenderCopyEx(sdl_renderer, sdl_texture, NULL, &to, placements[i].angle, NULL, SDL_FLIP_NONE);
    }
    SDL_RenderFlush(sdl_renderer);
}

const Peer drawing_peers[] = {
    {"clear", "limit-memset", prepare_frame, clear_memset, frame_sum},
    {"clear", "limit-memcpy", prepare_frame, clear_memcpy, frame_sum},
    {"clear", "pixman", prepare_frame, clear_pixman, frame_sum},
    {"clear", "sdl2", prepare_frame, clear_sdl, frame_sum},
    {"blit_key", "limit-row-memcpy", prepare_key, blit_memcpy, frame_sum},
    {"blit_key", "pixman", prepare_key, blit_pixman, frame_sum},
    {"blit_key", "sdl2", prepare_key, blit_sdl, frame_sum},
    {"blit_key", "sdl2-rle", prepare_key_rle, blit_sdl, frame_sum},
    {"blit_alpha", "pixman", prepare_alpha, blit_pixman, frame_sum},
    {"blit_alpha", "sdl2", prepare_alpha, blit_sdl, frame_sum},
    {"blit_alpha", "sdl2-rle", prepare_alpha_rle, blit_sdl, frame_sum},
    {"blit_rotated", "pixman", prepare_rotated, rotated_pixman, frame_sum},
    {"blit_rotated", "sdl2", prepare_rotated, rotated_sdl, frame_sum},
    {0},
};
