#include "core/base/names.h"

#include "core/base/minmax.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 48, MOST_LISTED = 32, MOST_COMPARED = 4096 };

int names_find(const Names *names, const char *word)
{
    for (size_t i = 0; i < names->count; i++) {
        if (string_equal(names->items[i], word))
            return (int)i;
    }
    return -1;
}

/* Counts insertions, deletions, changes and swaps of neighbours. Case does not count. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST_WORD);
    const size_t columns = strnlen(b, LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + (same ? 0 : 1));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

static const char *nearest_name(const Names *names, const char *word)
{
    const char *nearest = NULL;
    size_t best = strnlen(word, LONGEST_WORD) / 3 + 1;
    for (size_t i = 0; i < smaller(names->count, MOST_COMPARED); i++) {
        const size_t distance = names->items[i] ? edit_distance(word, names->items[i]) : best;
        if (distance < best) {
            best = distance;
            nearest = names->items[i];
        }
    }
    return nearest;
}

void names_report_unknown(const Names *names, const char *word, Location location, Error *error)
{
    error_set_at(error, ERROR_INPUT, location, "unknown %s '%.80s'", names->what, word);
    const char *nearest = nearest_name(names, word);
    if (nearest) {
        error_hint(error, "did you mean '%s'?", nearest);
        return;
    }
    SCRATCH_ARENA(arena);
    Text list = {.arena = &arena};
    for (size_t i = 0; i < smaller(names->count, MOST_LISTED); i++) {
        if (names->items[i])
            text_format(&list, "%s%s", list.size > 0 ? ", " : "", names->items[i]);
    }
    if (list.size > 0)
        error_hint(error, "choose from: %s%s", list.data,
                   names->count > MOST_LISTED ? ", ..." : "");
}
