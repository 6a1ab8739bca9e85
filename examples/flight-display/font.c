#include "font.h"

#include <GL/gl.h>
#include <string.h>

enum { COLUMNS = 5, ROWS = 7, PITCH = COLUMNS + 1, CHARACTERS = 256 };

/* Each glyph's rows, from the top. */
static const char *const glyphs[CHARACTERS] = {
    ['0'] = ".###. #...# #..## #.#.# ##..# #...# .###.",
    ['1'] = "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.",
    ['2'] = ".###. #...# ....# ..##. .#... #.... #####",
    ['3'] = "####. ....# ....# .###. ....# ....# ####.",
    ['4'] = "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    ['5'] = "##### #.... ####. ....# ....# #...# .###.",
    ['6'] = ".###. #.... #.... ####. #...# #...# .###.",
    ['7'] = "##### ....# ...#. ..#.. ..#.. .#... .#...",
    ['8'] = ".###. #...# #...# .###. #...# #...# .###.",
    ['9'] = ".###. #...# #...# .#### ....# ....# .###.",
    ['-'] = "..... ..... ..... .###. ..... ..... .....",
    ['A'] = "..#.. .#.#. #...# #...# ##### #...# #...#",
    ['B'] = "####. #...# #...# ####. #...# #...# ####.",
    ['C'] = ".#### #.... #.... #.... #.... #.... .####",
    ['D'] = "####. #...# #...# #...# #...# #...# ####.",
    ['E'] = "##### #.... #.... ####. #.... #.... #####",
    ['F'] = "##### #.... #.... ####. #.... #.... #....",
    ['G'] = ".#### #.... #.... #..## #...# #...# .####",
    ['H'] = "#...# #...# #...# ##### #...# #...# #...#",
    ['I'] = ".###. ..#.. ..#.. ..#.. ..#.. ..#.. .###.",
    ['J'] = "....# ....# ....# ....# ....# #...# .###.",
    ['K'] = "#...# #..#. #.#.. ##... #.#.. #..#. #...#",
    ['L'] = "#.... #.... #.... #.... #.... #.... #####",
    ['M'] = "#...# ##.## #.#.# #.#.# #...# #...# #...#",
    ['N'] = "#...# ##..# ##..# #.#.# #..## #..## #...#",
    ['O'] = ".###. #...# #...# #...# #...# #...# .###.",
    ['P'] = "####. #...# #...# ####. #.... #.... #....",
    ['Q'] = ".###. #...# #...# #...# #.#.# #..#. .##.#",
    ['R'] = "####. #...# #...# ####. #.#.. #..#. #...#",
    ['S'] = ".#### #.... #.... .###. ....# ....# ####.",
    ['T'] = "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#...# #...# #...# #...# #...# #...# .###.",
    ['V'] = "#...# #...# #...# #...# .#.#. .#.#. ..#..",
    ['W'] = "#...# #...# #...# #.#.# #.#.# ##.## #...#",
    ['X'] = "#...# #...# .#.#. ..#.. .#.#. #...# #...#",
    ['Y'] = "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#..",
    ['Z'] = "##### ....# ...#. ..#.. .#... #.... #####",
};

static GLuint first_lists[FONT_LARGE + 1];

static void draw_glyph(const char *rows, int scale)
{
    GLubyte bits[ROWS * FONT_LARGE][4] = {{0}}; /* GL aligns a row to four bytes */
    for (int y = 0; rows && y < ROWS * scale; y++) {
        for (int x = 0; x < COLUMNS * scale; x++) {
            if (rows[(ROWS - 1 - y / scale) * PITCH + x / scale] == '#')
                bits[y][x / 8] |= (GLubyte)(0x80 >> x % 8);
        }
    }
    glBitmap(rows ? COLUMNS * scale : 0, ROWS * scale, 0, 0, (float)(PITCH * scale), 0, bits[0]);
}

void font_start(void)
{
    for (Font font = FONT_SMALL; font <= FONT_LARGE; font++) {
        first_lists[font] = glGenLists(CHARACTERS);
        for (unsigned character = ' '; character <= 'Z'; character++) {
            glNewList(first_lists[font] + character, GL_COMPILE);
            draw_glyph(glyphs[character], (int)font);
            glEndList();
        }
    }
}

void font_print(Font font, float x, float y, const char *text)
{
    const int length = (int)strlen(text), scale = (int)font;
    const int left = (length * PITCH - 1) * scale / 2, down = ROWS * scale / 2;
    glRasterPos2f(x, y);
    glBitmap(0, 0, 0, 0, (float)-left, (float)-down, NULL);
    glListBase(first_lists[font]);
    glCallLists(length, GL_UNSIGNED_BYTE, text);
}
