/* A kernel is some definitions, the files of shaders/, and a main() with no loops, so that every
 * point has a register and every twiddle inside a butterfly is a literal.
 *
 * A round's butterflies are dealt out to the threads in turns. In the round i and the turn t, a
 * thread has the butterfly `b<i>_<t>` of the column `c<i>_<t>`, with the points `p<i>_<t>_<j>`. */
#include "gles31/kernel.h"

#include "fft/tables.h"

/* A twiddle's powers below this, and its multiples, are looked up. The rest are products of two. */
enum { LOW_POWERS = 4 };

/* One thread's butterfly in one turn. */
typedef struct Turn {
    const char *suffix;                /* "<i>_<t>" */
    const char *points[FFT_MAX_RADIX]; /* its inputs, and later its outputs, in order */
} Turn;

typedef struct RoundCode {
    const FftGroup *group;
    const FftRound *round;
    size_t index;
    size_t reached;     /* the product of the radices before it */
    size_t butterflies; /* in a column */
    VEC(Turn) turns;
} RoundCode;

/* Definitions */

static void define_end(Text *text, const char *name, FftEnd end)
{
    text_format(text, "#define %s_FORM %d\n", name, (int)end.form);
    text_format(text, "#define %s_TYPE %s\n", name, end.form == FORM_REAL ? "float" : "vec2");
    text_format(text, "#define %s_IS_SHORT %d\n", name, end.is_short);
    text_format(text, "#define %s_HAS_FACTORS %d\n", name, end.has_factors);
}

static void add_floats(Text *text, const float values[2])
{
    text_add(text, "vec2(");
    text_add_float(text, values[0]);
    text_add(text, ", ");
    text_add_float(text, values[1]);
    text_add(text, ")");
}

static void define_sizes(Text *text, const FftSizes *fixed)
{
    if (!fixed) {
        text_format(text, "layout(location = %d) uniform uvec4 axis;\n", LOCATION_AXIS);
        text_format(text, "layout(location = %d) uniform uvec4 ends;\n", LOCATION_ENDS);
        text_format(text, "layout(location = %d) uniform vec4 scales;\n", LOCATION_SCALES);
        return;
    }
    text_format(text, "const uvec4 axis = uvec4(%u, %u, %u, %u);\n", fixed->axis.done,
                fixed->axis.rest, fixed->axis.inner, fixed->axis.columns);
    text_format(text, "const uvec4 ends = uvec4(%u, %u, %u, %u);\n", fixed->ends.source_length,
                fixed->ends.sink_length, fixed->ends.source_factors, fixed->ends.sink_factors);
    text_add(text, "const vec4 scales = vec4(");
    add_floats(text, fixed->scales.source);
    text_add(text, ", ");
    add_floats(text, fixed->scales.sink);
    text_add(text, ");\n");
}

static void define_rounds(Text *text, const FftRecipe *recipe)
{
    const FftGroup *group = &recipe->group;
    const size_t last = group->round_count - 1;
    text_format(text, "#define LENGTH %zuu\n", group->length);
    text_format(text, "#define FIRST_BUTTERFLIES %zuu\n", group->length / group->rounds[0].radix);
    text_format(text, "#define LAST_BUTTERFLIES %zuu\n", group->length / group->rounds[last].radix);
    if (group->shared_count > 0)
        text_format(text, "shared %s exchanged[%zu];\n", group->by_parts ? "float" : "vec2",
                    group->shared_count);
}

/* Butterflies */

static void multiply_by_root(Text *text, const char *point, size_t k, size_t order)
{
    if (k == 0)
        return;
    if (4 * k == order) {
        text_format(text, "    %s = times_minus_i(%s);\n", point, point);
        return;
    }
    double root[2];
    forward_root(k, order, root);
    text_format(text, "    %s = times(%s, ", point, point);
    add_floats(text, (const float[]){(float)root[0], (float)root[1]});
    text_add(text, ");\n");
}

/* The radices that butterflies.glsl has. */
static size_t first_factor(size_t count)
{
    return count % 4 == 0 ? 4 : count % 2 == 0 ? 2 : count % 3 == 0 ? 3 : count % 5 == 0 ? 5 : 7;
}

/* Cooley and Tukey's split. No value moves: `points` is left naming the outputs in order. */
static void add_dft(Text *text, const char **points, size_t count)
{
    const size_t factor = first_factor(count);
    const size_t rest = count / factor;
    for (size_t m = 0; m < rest; m++) {
        text_format(text, "    dft%zu(", factor);
        for (size_t j = 0; j < factor; j++)
            text_format(text, "%s%s", points[m + rest * j], j + 1 < factor ? ", " : ");\n");
        for (size_t q = 1; q < factor; q++)
            multiply_by_root(text, points[m + rest * q], m * q, count);
    }
    const char *outputs[FFT_MAX_RADIX];
    for (size_t q = 0; q < factor; q++) {
        if (rest > 1)
            add_dft(text, &points[rest * q], rest);
        for (size_t k = 0; k < rest; k++)
            outputs[q + factor * k] = points[rest * q + k];
    }
    for (size_t k = 0; k < factor * rest; k++)
        points[k] = outputs[k];
}

/* Rounds */

/* A thread that the last turn has no work for repeats the last butterfly, and so writes what
 * another writes. That keeps every branch away from the barriers. */
static Turn declare_turn(Text *text, const RoundCode *code, size_t number)
{
    Arena *arena = text->arena;
    const FftGroup *group = code->group;
    const size_t count = code->butterflies * group->columns;
    Turn turn = {.suffix = arena_format(arena, "%zu_%zu", code->index, number)};
    const char *job = arena_format(arena, "(thread + %zuu)", number * group->threads);
    if ((number + 1) * group->threads > count)
        job = arena_format(arena, "min(%s, %zuu)", job, count - 1);
    const bool across = code->round->across;
    const size_t divisor = across ? group->columns : code->butterflies;
    text_format(text, "    uint c%s = %s %c %zuu;\n", turn.suffix, job, across ? '%' : '/',
                divisor);
    text_format(text, "    uint b%s = %s %c %zuu;\n", turn.suffix, job, across ? '/' : '%',
                divisor);
    for (size_t j = 0; j < code->round->radix; j++) {
        turn.points[j] = arena_format(arena, "p%s_%zu", turn.suffix, j);
        text_format(text, "%s%s", j == 0 ? "    vec2 " : ", ", turn.points[j]);
    }
    text_add(text, ";\n");
    return turn;
}

static RoundCode declare_round(Text *text, const FftGroup *group, size_t index, size_t reached)
{
    const FftRound *round = &group->rounds[index];
    RoundCode code = {group, round, index, reached, group->length / round->radix, {0}};
    for (size_t turn = 0; turn * group->threads < code.butterflies * group->columns; turn++)
        vec_push(text->arena, &code.turns, declare_turn(text, &code, turn));
    return code;
}

static bool is_looked_up(size_t power)
{
    return power < LOW_POWERS || power % LOW_POWERS == 0;
}

/* The factors that join this dispatch to those before it. fft/tables.h has their places. */
static void twiddle_reads(Text *text, const RoundCode *code, const Turn *turn)
{
    const size_t start = twiddles_start(code->group, code->group->round_count - 1);
    const char *id = turn->suffix;
    text_format(text, "    vec2 r%s_0 = twiddles[%zuu + b%s * DONE + at.bin];\n", id, start, id);
    for (size_t j = 1; j < code->round->radix; j++) {
        const size_t looked_up = j < LOW_POWERS ? j : j - j % LOW_POWERS;
        if (j == looked_up)
            text_format(text, "    vec2 s%s_%zu = twiddles[%zuu + %zuu * DONE + at.bin];\n", id, j,
                        start, code->butterflies + j - 1);
        text_format(text, "    vec2 r%s_%zu = times(r%s_%zu, s%s_%zu);\n", id, j, id, j - looked_up,
                    id, looked_up);
    }
    for (size_t j = 0; j < code->round->radix; j++)
        text_format(text, "    %s = times(%s, r%s_%zu);\n", turn->points[j], turn->points[j], id,
                    j);
}

static void add_reads(Text *text, const RoundCode *code, bool is_twiddled)
{
    for (size_t t = 0; t < code->turns.count; t++) {
        const Turn *turn = &code->turns.items[t];
        text_format(text, "    at = start_reading(first + c%s, b%s);\n", turn->suffix,
                    turn->suffix);
        for (size_t j = 0; j < code->round->radix; j++)
            text_format(text, "    %s = read_point(at, %zuu);\n", turn->points[j], j);
        if (is_twiddled)
            twiddle_reads(text, code, turn);
    }
}

static void look_up_twiddles(Text *text, const RoundCode *code)
{
    const size_t runs = code->butterflies / code->reached;
    const size_t start = twiddles_start(code->group, code->index);
    for (size_t t = 0; runs > 1 && t < code->turns.count; t++) {
        const char *id = code->turns.items[t].suffix;
        for (size_t q = 1; q < code->round->radix; q++) {
            if (is_looked_up(q))
                text_format(text, "    vec2 w%s_%zu = twiddles[b%s / %zuu + %zuu];\n", id, q, id,
                            code->reached, start + (q - 1) * runs);
        }
    }
}

static void add_butterflies(Text *text, const RoundCode *code)
{
    const bool is_last = code->index + 1 == code->group->round_count;
    for (size_t t = 0; t < code->turns.count; t++) {
        Turn *turn = &code->turns.items[t];
        const char *id = turn->suffix;
        add_dft(text, turn->points, code->round->radix);
        for (size_t q = 1; !is_last && q < code->round->radix; q++) {
            if (!is_looked_up(q))
                text_format(text, "    vec2 w%s_%zu = times(w%s_%zu, w%s_%zu);\n", id, q, id,
                            q % LOW_POWERS, id, q - q % LOW_POWERS);
            text_format(text, "    %s = times(%s, w%s_%zu);\n", turn->points[q], turn->points[q],
                        id, q);
        }
    }
}

/* Sets `place` to that of a butterfly's first point. It takes `per_run` neighbours from a run. */
static void find_place(Text *text, const Turn *turn, FftExchange steps, size_t per_run)
{
    text_format(text, "    place = c%s * %zuu + b%s / %zuu * %zuu + b%s %% %zuu * %zuu;\n",
                turn->suffix, steps.column, turn->suffix, per_run, steps.run, turn->suffix, per_run,
                steps.point);
}

static void exchange_part(Text *text, const RoundCode *from, const RoundCode *to, const char *part)
{
    const FftExchange steps = from->round->exchange;
    for (size_t t = 0; t < from->turns.count; t++) {
        const Turn *turn = &from->turns.items[t];
        find_place(text, turn, steps, from->reached);
        for (size_t q = 0; q < from->round->radix; q++)
            text_format(text, "    exchanged[place + %zuu] = %s%s;\n",
                        q * from->reached * steps.point, turn->points[q], part);
    }
    text_add(text, "    wait_for_group();\n");
    for (size_t t = 0; t < to->turns.count; t++) {
        const Turn *turn = &to->turns.items[t];
        find_place(text, turn, steps, to->reached);
        for (size_t j = 0; j < to->round->radix; j++)
            text_format(text, "    %s%s = exchanged[place + %zuu];\n", turn->points[j], part,
                        j * (to->butterflies / to->reached) * steps.run);
    }
}

static void add_exchange(Text *text, const RoundCode *from, const RoundCode *to)
{
    if (from->index > 0)
        text_add(text, "    wait_for_group();\n");
    exchange_part(text, from, to, from->group->by_parts ? ".x" : "");
    if (from->group->by_parts) {
        text_add(text, "    wait_for_group();\n");
        exchange_part(text, from, to, ".y");
    }
}

static void add_writes(Text *text, const RoundCode *code)
{
    for (size_t t = 0; t < code->turns.count; t++) {
        const Turn *turn = &code->turns.items[t];
        text_format(text, "    if (is_column(first + c%s)) {\n", turn->suffix);
        text_format(text, "        at = start_writing(first + c%s, b%s);\n", turn->suffix,
                    turn->suffix);
        for (size_t q = 0; q < code->round->radix; q++)
            text_format(text, "        write_point(at, %zuu, %s);\n", q, turn->points[q]);
        text_add(text, "    }\n");
    }
}

static void add_main(Text *text, const FftRecipe *recipe)
{
    const FftGroup *group = &recipe->group;
    text_add(text, "\nvoid main()\n{\n"
                   "    uint thread = gl_LocalInvocationID.x, first = first_column(), place;\n"
                   "    Cursor at;\n");
    RoundCode *rounds = arena_alloc(text->arena, group->round_count, sizeof *rounds);
    for (size_t i = 0, reached = 1; i < group->round_count; reached *= group->rounds[i++].radix)
        rounds[i] = declare_round(text, group, i, reached);
    add_reads(text, &rounds[0], recipe->is_twiddled);
    /* A look-up after a barrier would leave the whole group waiting for memory once more. */
    for (size_t i = 0; i < group->round_count; i++)
        look_up_twiddles(text, &rounds[i]);
    for (size_t i = 0; i < group->round_count; i++) {
        text_add_char(text, '\n');
        if (i > 0)
            add_exchange(text, &rounds[i - 1], &rounds[i]);
        add_butterflies(text, &rounds[i]);
    }
    add_writes(text, &rounds[group->round_count - 1]);
    text_add(text, "}\n");
}

const char *kernel_write(Arena *arena, const EmbeddedFile *files, const FftRecipe *recipe,
                         int version)
{
    Text text = {.arena = arena};
    text_format(&text, "#version %d es\nlayout(local_size_x = %zu) in;\n", version,
                recipe->group.threads);
    text_format(&text, "#define COLUMNS %zuu\n", recipe->group.columns);
    text_format(&text, "#define REAL %d\n#define HALF %d\n", FORM_REAL, FORM_HALF);
    text_format(&text, "#define IS_EVEN %d\n", recipe->is_even);
    define_end(&text, "SOURCE", recipe->source);
    define_end(&text, "SINK", recipe->sink);
    define_sizes(&text, recipe->fixed);
    text_add(&text, embedded_text(files, "common.glsl"));
    if (recipe->is_mirror) {
        text_add(&text, embedded_text(files, "mirror.comp"));
        return text_string(&text);
    }
    define_rounds(&text, recipe);
    text_add(&text, embedded_text(files, "columns.glsl"));
    text_add(&text, embedded_text(files, "butterflies.glsl"));
    add_main(&text, recipe);
    return text_string(&text);
}
