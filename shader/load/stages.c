#include "shader/load/stages.h"

#include "core/base/ascii.h"
#include "core/base/file.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 15, MOST_SECTIONS = 8 };

/* Whether the words of a macro's name or of a line name a stage, and say nothing else:
 * VERTEX_SHADER and [fragment] do, and VERTEX_LIGHTING does not. */
static bool names_stage(Bytes text, Stage *stage)
{
    static const char *const stage_words[STAGE_COUNT] = {
        [STAGE_VERTEX] = "vertex vert vs vsh vp vertexshader compilevs",
        [STAGE_FRAGMENT] = "fragment frag fs fsh fp pixel ps fragmentshader pixelshader compileps",
    };
    static const char other_words[] = "shader program stage type glsl gl compile compiling build "
                                      "is start begin pragma";
    unsigned stages = 0;
    for (size_t at = 0; at < text.size; at++) {
        char word[LONGEST_WORD + 1] = "";
        for (size_t i = 0;
             i < LONGEST_WORD && at < text.size && isalnum((unsigned char)text.data[at]); i++)
            word[i] = (char)tolower(text.data[at++]);
        if (list_has_word(stage_words[STAGE_VERTEX], word))
            stages |= 1U << (*stage = STAGE_VERTEX);
        else if (list_has_word(stage_words[STAGE_FRAGMENT], word))
            stages |= 1U << (*stage = STAGE_FRAGMENT);
        else if (*word && !list_has_word(other_words, word))
            return false;
    }
    return stages == 1U << STAGE_VERTEX || stages == 1U << STAGE_FRAGMENT;
}

static GlslOutline outline_of(Arena *arena, ShaderText text)
{
    return glsl_outline(arena, (ShaderTexts){&text, 1, 1},
                        text.files && shader_files_define(text.files, "GL_ES"));
}

/* A stage that has no macro of its own is what remains when neither is defined. */
static StageTexts split_by_macros(Arena *arena, const ShaderText *text, const GlslOutline *whole)
{
    const char *macros[STAGE_COUNT] = {0};
    for (size_t i = 0; i < whole->tested.count; i++) {
        const char *name = whole->tested.items[i];
        Stage stage = STAGE_VERTEX;
        if (!names_stage(bytes_of_string(name), &stage))
            continue;
        if (text->files && shader_files_define(text->files, name))
            return (StageTexts){0};
        macros[stage] = macros[stage] ? macros[stage] : name;
    }
    if (!macros[STAGE_VERTEX] && !macros[STAGE_FRAGMENT])
        return (StageTexts){0};
    StageTexts texts = {0};
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        ShaderText variant = *text;
        variant.macro = macros[stage];
        const GlslOutline outline = outline_of(arena, variant);
        const bool fits = outline.mains == 1 &&
                          (outline.shows_stage ? outline.stage == stage : whole->mains == 0);
        /* An error that only this stage has is worth showing. */
        if (!fits && (!outline.failed || whole->mains > 0))
            return (StageTexts){0};
        vec_push(arena, &texts, ((StageText){variant, true, stage, true}));
    }
    return texts;
}

static bool is_marker(Bytes line, bool comments_count, Stage *stage)
{
    while (line.size > 0 && is_blank(*line.data))
        line = (Bytes){line.data + 1, line.size - 1};
    const bool is_comment = bytes_start_with(line, "//") ||
                            (bytes_start_with(line, "/*") && memmem(line.data, line.size, "*/", 2));
    const bool is_marked = line.size > 0 && strchr("#[@%$", *line.data) != NULL;
    return (is_comment ? comments_count : is_marked || bytes_start_with(line, "-- ")) &&
           !memchr(line.data, ';', line.size) && names_stage(line, stage);
}

static Bytes line_at(Bytes text, size_t start)
{
    size_t end = start;
    while (end < text.size && !is_line_end(text.data[end]))
        end++;
    if (end < text.size)
        end += end + 1 < text.size && text.data[end] == '\r' && text.data[end + 1] == '\n' ? 2 : 1;
    return (Bytes){text.data + start, end - start};
}

typedef struct StageSection {
    Excerpt excerpt;
    Stage stage;
} StageSection;

/* What stands before the first marker is shared. */
static StageTexts split_at_markers(Arena *arena, const ShaderText *text, bool comments_count)
{
    VEC(StageSection) sections = {0};
    Excerpt shared = {.text.arena = arena};
    Location own = {text->file, 1, 1};
    for (size_t at = 0; at < text->bytes.size; own.line++) {
        const Bytes line = line_at(text->bytes, at);
        Stage stage = STAGE_VERTEX;
        if (sections.count < MOST_SECTIONS && is_marker(line, comments_count, &stage)) {
            vec_push(arena, &sections, ((StageSection){{.text.arena = arena}, stage}));
            excerpt_append(&sections.items[sections.count - 1].excerpt, &shared);
        } else {
            excerpt_add(sections.count > 0 ? &sections.items[sections.count - 1].excerpt : &shared,
                        line, shader_text_place(text, at, own));
        }
        at += line.size;
    }
    StageTexts texts = {0};
    for (size_t i = 0; i < sections.count; i++) {
        const ShaderText section = shader_text_of_excerpt(text, &sections.items[i].excerpt);
        const GlslOutline outline = outline_of(arena, section);
        vec_push(arena, &texts,
                 ((StageText){section, true, sections.items[i].stage,
                              outline.mains > 0 || outline.failed}));
    }
    return texts;
}

/* depth_frag.glsl, ShadowVertProg.glsl */
static bool stage_of_name(const char *file, Stage *stage)
{
    const bool is_vertex = strcasestr(path_base(file), "vert") != NULL;
    *stage = is_vertex ? STAGE_VERTEX : STAGE_FRAGMENT;
    return is_vertex != (strcasestr(path_base(file), "frag") != NULL);
}

/* A marker that is no comment is no GLSL either, or is a #pragma. Others only count where the text
 * cannot be one shader. */
StageTexts stages_split(Arena *arena, const ShaderText *text)
{
    const GlslOutline whole = outline_of(arena, *text);
    Stage named = STAGE_VERTEX;
    const bool is_one_shader = whole.mains == 1 && stage_of_extension(text->file, &named) &&
                               (!whole.shows_stage || whole.stage == named);
    StageTexts texts = is_one_shader ? (StageTexts){0} : split_by_macros(arena, text, &whole);
    if (texts.count == 0 && (whole.failed || whole.mains != 1))
        texts = split_at_markers(arena, text, false);
    if (texts.count == 0 && (whole.mains > 1 || (whole.failed && whole.mains == 1))) {
        texts = split_at_markers(arena, text, true);
        texts.count = texts.count > 1 ? texts.count : 0;
    }
    if (texts.count > 0)
        return texts;
    StageText only = {*text, whole.shows_stage, whole.stage, whole.mains > 0 || whole.failed};
    only.has_stage |= stage_of_extension(text->file, &only.stage);
    /* After an error the rest of the code is still a better guide than none. */
    if (!only.has_stage && (whole.failed || whole.is_empty))
        only.has_stage = glsl_guess_stage(text->file, text->bytes, &only.stage);
    if (!only.has_stage && whole.mains > 0)
        only.has_stage = stage_of_name(text->file, &only.stage);
    vec_push(arena, &texts, only);
    return texts;
}
