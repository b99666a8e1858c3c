// Names for the colours of the palette that scripts draw with.
export const BLACK = 0;
export const NIGHT = 1;
export const DUSK = 2;
export const STONE = 4;
export const SILVER = 5;
export const WHITE = 6;
export const WINE = 7;
export const RED = 9;
export const GOLD = 11;
export const SAND = 16;
export const PINE = 18;
export const GRASS = 20;
export const BLUE = 23;
export const SKY = 24;
export const ICE = 25;
export const PINK = 28;
