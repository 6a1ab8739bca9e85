/* Applies the edits to a file's text. */
#include "migrate/brook/host_scan.h"

#include "core/base/file.h"

#include <stdlib.h>

static int compare_edits(const void *first, const void *second)
{
    const HostEdit *a = first;
    const HostEdit *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    /* Of two insertions at one place, a closing one comes first, and then the outer one. */
    if ((a->text[0] == ')') != (b->text[0] == ')'))
        return a->text[0] == ')' ? -1 : 1;
    return a->order > b->order ? -1 : a->order < b->order;
}

void host_sort_edits(BrookHost *host)
{
    if (host->edits.count > 0)
        qsort(host->edits.items, host->edits.count, sizeof(HostEdit), compare_edits);
}

/* Directives stay where the code around them goes, since a conditional may reach past it. */
static void keep_directives(Text *text, Bytes removed)
{
    bool goes_on = false;
    const char *end = removed.data + removed.size;
    for (const char *line = memchr(removed.data, '\n', removed.size); line && ++line < end;) {
        const char *next = memchr(line, '\n', (size_t)(end - line));
        if (next && (goes_on || line[strspn(line, " \t")] == '#')) {
            text_format(text, "%s%.*s\n", goes_on ? "" : "\n", (int)(next - line), line);
            goes_on = next[-1] == '\\' || (next[-1] == '\r' && next[-2] == '\\');
        }
        line = next;
    }
}

/* Brook's own headers and C++'s, which have no extension, are no C. brook_host.h stands for them.
 */
static bool includes_cxx_header(const char *line)
{
    const char *mark = line + strspn(line, " \t");
    const char *name = mark + strcspn(mark, "<\"\n");
    if (*mark != '#' || !string_starts_with(mark + 1 + strspn(mark + 1, " \t"), "include") ||
        !*name)
        return false;
    return string_starts_with(name + 1, "brook/") || string_starts_with(name + 1, "brook.hpp") ||
           (*name == '<' && name[strcspn(name, ".>\n")] == '>');
}

static const char *without_cxx_headers(Arena *arena, const char *source)
{
    Text text = {.arena = arena};
    for (size_t length = 0; *source; source += length) {
        length = strcspn(source, "\n");
        length += source[length] == '\n';
        if (!includes_cxx_header(source))
            text_append(&text, source, length);
    }
    return text_string(&text);
}

static void trim_spaces(Text *text)
{
    while (text->size > 1 && text->data[text->size - 1] == ' ' &&
           !strchr(" \n", text->data[text->size - 2]))
        text->data[--text->size] = '\0';
}

typedef VEC(const HostEdit *) FileEdits;

/* Files may reach one header by different paths. */
static FileEdits edits_of(const BrookHost *host, const char *path)
{
    Arena *arena = host->file->arena;
    const char *wanted = path_resolve(arena, path);
    FileEdits edits = {0};
    Map resolved = {0};
    for (size_t i = 0; i < host->edits.count; i++) {
        const HostEdit *edit = &host->edits.items[i];
        if (!map_get(&resolved, edit->file))
            map_put(arena, &resolved, edit->file, (void *)path_resolve(arena, edit->file));
        if (string_equal(map_get(&resolved, edit->file), wanted))
            vec_push(arena, &edits, edit);
    }
    return edits;
}

/* Whether another unit has asked for the same. */
static bool is_made(FileEdits edits, size_t index)
{
    const HostEdit *edit = edits.items[index];
    for (size_t i = index; i-- > 0 && edits.items[i]->start == edit->start;) {
        if (edits.items[i]->unit != edit->unit && string_equal(edits.items[i]->text, edit->text))
            return true;
    }
    return false;
}

const char *host_text(const BrookHost *host, const char *path, Bytes source)
{
    const FileEdits edits = edits_of(host, path);
    Text text = {.arena = host->file->arena};
    size_t copied = 0;
    for (size_t i = 0; i < edits.count; i++) {
        const HostEdit *edit = edits.items[i];
        if (edit->start < copied || edit->end > source.size ||
            (host->units.count > 1 && is_made(edits, i)))
            continue;
        text_append(&text, source.data + copied, edit->start - copied);
        if (edit->text[0] == ')')
            trim_spaces(&text);
        text_add(&text, edit->text);
        keep_directives(&text, (Bytes){source.data + edit->start, edit->end - edit->start});
        copied = edit->end;
        if (string_ends_with(edit->text, " ") || string_ends_with(edit->text, "("))
            copied += source.data[copied] == ' ';
    }
    text_append(&text, source.data + copied, source.size - copied);
    return without_cxx_headers(text.arena, text_string(&text));
}
