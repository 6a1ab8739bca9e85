#include "shader/source/text.h"

static Location place_in_run(const TextRun *run, size_t offset)
{
    Location place = run->place;
    place.column += (unsigned)(offset - run->offset);
    return place;
}

void excerpt_add(Excerpt *excerpt, Bytes bytes, Location place)
{
    TextRuns *runs = &excerpt->runs;
    const size_t offset = excerpt->text.size;
    const Location next =
        runs->count > 0 ? place_in_run(&runs->items[runs->count - 1], offset) : (Location){0};
    if (next.file != place.file || next.line != place.line || next.column != place.column)
        vec_push(excerpt->text.arena, runs, ((TextRun){offset, place}));
    text_append(&excerpt->text, bytes.data, bytes.size);
}

void excerpt_append(Excerpt *excerpt, const Excerpt *more)
{
    for (size_t i = 0; i < more->runs.count; i++) {
        const TextRun *run = &more->runs.items[i];
        const size_t end = i + 1 < more->runs.count ? run[1].offset : more->text.size;
        excerpt_add(excerpt, (Bytes){more->text.data + run->offset, end - run->offset}, run->place);
    }
}

bool runs_touch_line(TextRuns runs, const char *file, unsigned line)
{
    for (size_t i = 0; i < runs.count; i++) {
        if (runs.items[i].place.line == line && string_equal(runs.items[i].place.file, file))
            return true;
    }
    return false;
}

ShaderText shader_text_of_excerpt(const ShaderText *whole, const Excerpt *excerpt)
{
    ShaderText text = *whole;
    text.bytes = (Bytes){text_string(&excerpt->text), excerpt->text.size};
    text.runs = excerpt->runs;
    return text;
}

Location shader_text_place(const ShaderText *text, size_t offset, Location own)
{
    if (text->runs.count == 0)
        return (Location){text->file, own.line, own.column};
    size_t first = 0;
    for (size_t end = text->runs.count; end - first > 1;) {
        const size_t middle = first + (end - first) / 2;
        if (text->runs.items[middle].offset <= offset)
            first = middle;
        else
            end = middle;
    }
    return place_in_run(&text->runs.items[first], offset);
}

void shader_text_quote(const ShaderText *text, Location place, Error *error)
{
    if (text->files && text->files->omits_quotes)
        return;
    const Bytes *file = text->files ? shader_files_find(text->files, place.file) : NULL;
    if (file || text->runs.count == 0)
        error_quote(error, file ? *file : text->bytes, place);
}
