/* Shows a failure's pictures, its passes as heat maps, and its shader before and after the step. */
#include "conformance/harness/explain.h"
#include "conformance/markup.h"
#include "conformance/report/html.h"
#include "core/array/array_file.h"
#include "core/base/map.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* From an error of 1e-8 to one of 1. report.css has the same ramp as the legend. */
static const double ramp[][3] = {
    {22, 30, 52}, {44, 72, 140}, {150, 62, 150}, {236, 102, 72}, {253, 226, 122},
};
static const double decades = 8;

static void add_base64(Text *page, Bytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < bytes.size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++)
            bits = bits << 8U | (j < bytes.size ? (unsigned char)bytes.data[j] : 0U);
        for (size_t j = 0; j < 4; j++)
            text_append(page, i + j <= bytes.size ? &digits[bits >> (18 - 6 * j) & 63U] : "=", 1);
    }
}

/* `height` runs from 0 to 1. */
static double ramp_colour(double height, size_t channel)
{
    const size_t last = COUNT_OF(ramp) - 1;
    const double place = fmin(fmax(height, 0), 1) * (double)last;
    const size_t below = place < (double)last ? (size_t)place : last - 1;
    return ramp[below][channel] +
           (ramp[below + 1][channel] - ramp[below][channel]) * (place - (double)below);
}

/* With no picture, `error` says why. */
static void add_image(Text *page, const Array *picture, const char *title, Error *error)
{
    SCRATCH_ARENA(arena);
    Bytes png;
    if (picture && array_serialize(&arena, picture, "picture.png", &png, error)) {
        text_format(page, "<img alt=\"%s\" src=\"data:image/png;base64,", title);
        add_base64(page, png);
        text_add(page, "\">");
    } else {
        text_add(page, markup_escape(&arena, error->message));
    }
}

static void add_heat_map(Text *page, const HeatMap *map)
{
    SCRATCH_ARENA(arena);
    Error error;
    Array *picture =
        array_new(&arena, ELEMENT_UINT8, (Shape){3, {map->height, map->width, 3}}, &error);
    for (size_t i = 0; picture && i < array_scalars(picture); i++)
        array_set(picture, i, ramp_colour(1 + log10((double)map->errors[i / 3]) / decades, i % 3));
    add_image(page, picture, "heat map", &error);
}

/* The smallest error starts a quarter of the way up the ramp, so that it stands out from none. */
static Array *paint_difference(Arena *arena, const WrongPicture *wrong, Error *error)
{
    Array *picture = array_new(arena, ELEMENT_UINT8, wrong->expected->shape, error);
    for (size_t i = 0; picture && i < array_scalars(picture); i++) {
        const double gap = array_get(wrong->errors, i / 3);
        array_set(picture, i,
                  ramp_colour(gap > 0 ? 0.25 + 0.75 * gap / wrong->largest_error : 0, i % 3));
    }
    return picture;
}

static void add_wrong_picture(Text *page, const WrongPicture *wrong)
{
    SCRATCH_ARENA(arena);
    Error error;
    const struct {
        const char *title;
        const Array *picture;
    } figures[] = {
        {"expected", wrong->expected},
        {"actual", wrong->actual},
        {"difference", paint_difference(&arena, wrong, &error)},
    };
    text_format(page,
                "<h3>The picture '%s' <small>%zu &times; %zu</small> <span class=\"legend\">0 "
                "<i></i> %.3g</span></h3>\n<div class=\"pictures\">\n",
                markup_escape(&arena, wrong->name), wrong->width, wrong->height,
                wrong->largest_error > 0 ? wrong->largest_error : (double)INFINITY);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        text_add(page, "<figure>");
        add_image(page, figures[i].picture, figures[i].title, &error);
        text_format(page, "<figcaption>%s</figcaption></figure>\n", figures[i].title);
    }
    text_add(page, "</div>\n");
}

static void add_maps(Text *page, const Evidence *evidence)
{
    text_add(page, "<h3>Error after each pass <span class=\"legend\">1e-8 <i></i> 1</span></h3>\n"
                   "<div class=\"maps\">\n");
    for (size_t i = 0; i < evidence->maps.count; i++) {
        const HeatMap *map = &evidence->maps.items[i];
        text_add(page, map->is_first_wrong ? "<figure class=\"wrong\">" : "<figure>");
        add_heat_map(page, map);
        text_format(page, "<figcaption><b>%.2g%s</b>%s</figcaption></figure>\n", map->relative_l2,
                    map->is_first_wrong ? ", first wrong" : "",
                    markup_escape(page->arena, map->title));
    }
    text_add(page, "</div>\n");
}

/* Returns the line at `*rest`, and moves past it. */
static Bytes next_line(const char **rest)
{
    const Bytes line = {*rest, strcspn(*rest, "\n")};
    *rest += line.size + (line.data[line.size] == '\n');
    return line;
}

/* Marks the lines that the other side lacks, unless it is in another language altogether. */
static void add_shader(Text *page, const Shader *shader, const Shader *other, const char *side)
{
    SCRATCH_ARENA(arena);
    Map known = {0};
    const bool comparable =
        shader && other && (shader->language == LANGUAGE_ARB) == (other->language == LANGUAGE_ARB);
    for (const char *rest = other ? other->source : ""; *rest;)
        map_enter(&arena, &known, next_line(&rest));
    text_format(page, "<figure class=\"%s\"><figcaption><b>%s</b> %s</figcaption><pre>", side, side,
                shader ? markup_escape(&arena, shader->file) : "the fixed stage");
    for (const char *rest = shader ? shader->source : ""; *rest;) {
        const Bytes line = next_line(&rest);
        const bool changed = comparable && line.size > 0 && !map_find(&known, line);
        text_format(page, "<span%s>%s\n</span>", changed ? " class=\"changed\"" : "",
                    markup_escape(&arena, arena_copy(&arena, line.data, line.size)));
    }
    text_add(page, "</pre></figure>\n");
}

static void add_shaders(Text *page, const Evidence *evidence, Stage stage, const char *name)
{
    const ShaderPair *pair = &evidence->shaders[stage];
    if (!pair->before && !pair->after)
        return;
    text_format(page, "<h3>The wrong pass's %s shader</h3>\n<div class=\"shaders\">\n", name);
    if (evidence->has_before)
        add_shader(page, pair->before, pair->after, "before");
    add_shader(page, pair->after, pair->before, evidence->has_before ? "after" : "file");
    text_add(page, "</div>\n");
}

void html_add_evidence(Text *page, const Evidence *evidence)
{
    for (size_t i = 0; i < evidence->pictures.count; i++)
        add_wrong_picture(page, &evidence->pictures.items[i]);
    if (evidence->maps.count > 0)
        add_maps(page, evidence);
    add_shaders(page, evidence, STAGE_FRAGMENT, "fragment");
    add_shaders(page, evidence, STAGE_VERTEX, "vertex");
}
