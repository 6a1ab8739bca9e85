/* The text of a shader, and the way back from each of its bytes to the user's file. */
#ifndef GLSTEP_SHADER_SOURCE_TEXT_H
#define GLSTEP_SHADER_SOURCE_TEXT_H

#include "shader/source/files.h"

/* From `offset` on, up to the next run, a text's bytes stand side by side on one line. */
typedef struct TextRun {
    size_t offset;
    Location place;
} TextRun;
typedef VEC(TextRun) TextRuns;

/* A text that is put together from pieces of files. Start one as `{.text.arena = arena}`. */
typedef struct Excerpt {
    Text text;
    TextRuns runs;
} Excerpt;

/* `bytes` is a line, or a part of one. */
void excerpt_add(Excerpt *excerpt, Bytes bytes, Location place);
void excerpt_append(Excerpt *excerpt, const Excerpt *more);
/* Whether any of it stands on that line of that file. */
bool runs_touch_line(TextRuns runs, const char *file, unsigned line);

/* A whole file, or a shader that was found in one. */
typedef struct ShaderText {
    const char *file;
    Bytes bytes;        /* UTF-8 */
    TextRuns runs;      /* none for a whole file */
    ShaderFiles *files; /* NULL for a text that stands alone: then #include is refused */
    const char *macro;  /* defined beside -D, to choose one stage of the text; may be NULL */
} ShaderText;

/* The same text, with other bytes. */
ShaderText shader_text_of_excerpt(const ShaderText *whole, const Excerpt *excerpt);
/* Where byte number `offset` stands in the user's files. `own` is its line and column in the text.
 */
Location shader_text_place(const ShaderText *text, size_t offset, Location own);
/* Adds the user's own line to an error, with a caret. */
void shader_text_quote(const ShaderText *text, Location place, Error *error);

#endif
