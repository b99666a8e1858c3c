// Names for the palette's colours. The game uses no others, and shades by dithering.
const BLACK = 0;
const NIGHT = 1;
const SLATE = 2;
const GREY = 4;
const SILVER = 5;
const WHITE = 6;
const RED = 9;
const ORANGE = 10;
const GOLD = 11;
const CREAM = 12;
const BLUE = 23;
const SKY = 24;
const ICE = 25;

// Each runs from dark to light.
const SANDSTONE = [13, 14, 15, 16, 17];
const GLACIER = [22, 23, 24, 25, 6];
const GARNET = [7, 8, 9, 10, 17];
const GRANITE = [2, 3, 4, 5, 6];
