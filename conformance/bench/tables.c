/* Timings as tables for people, and as JSON. */
#include "conformance/bench/bench.h"
#include "conformance/markup.h"
#include "core/json/writer.h"

#include <math.h>

static void add_figure(Text *text, int width, int decimals, double value)
{
    if (isnan(value))
        text_format(text, "%*s", width, "-");
    else if (value > 0 && value < pow(10, -decimals))
        text_format(text, "%*.1e", width, value);
    else
        text_format(text, "%*.*f", width, decimals, value);
}

/* The columns that both tables end with. */
static void finish_row(Text *text, const Timing *timing)
{
    if (timing->reason) {
        text_format(text, "  %s: %s\n", timing->wrong ? "WRONG" : "not run",
                    markup_clean(text->arena, timing->reason));
        return;
    }
    text_format(text, "%7zu%9.2f%10.1e\n", timing->cost.passes,
                (double)timing->cost.memory_bytes / (1 << 20), timing->error);
}

static const char *size_text(Arena *arena, const FftProblem *problem)
{
    if (problem->rows == 1)
        return arena_format(arena, "%zu", problem->length);
    return arena_format(arena, "%zux%zu%s", problem->rows, problem->length,
                        problem->two_dimensional ? " 2D" : "");
}

const char *bench_fft_table(Arena *arena, const Timings *timings)
{
    Text text = {.arena = arena};
    text_format(&text, "%-6s%13s%10s%11s%9s%8s%9s%8s%7s%9s%10s\n", "level", "points", "ms",
                "+transfer", "copy ms", "copies", "FFTW ms", "x FFTW", "draws", "MiB", "error");
    for (size_t i = 0; i < timings->count; i++) {
        const Timing *timing = &timings->items[i];
        text_format(&text, "%-6s %12s", timing->stage, size_text(arena, &timing->problem));
        if (!timing->reason) {
            add_figure(&text, 10, 4, timing->ms);
            add_figure(&text, 11, 3, timing->transfer_ms);
            add_figure(&text, 9, 3, timing->copy_ms);
            add_figure(&text, 8, 1, timing->ms / timing->copy_ms);
            add_figure(&text, 9, 3, timing->fftw_ms);
            add_figure(&text, 8, 2, timing->ms / timing->fftw_ms);
        }
        finish_row(&text, timing);
    }
    return text_string(&text);
}

const char *bench_steps_table(Arena *arena, const Timings *timings)
{
    Text text = {.arena = arena};
    text_format(&text, "%-10s%-6s%10s%10s%9s%7s%9s%10s\n", "step", "level", "ms", "x before",
                "x source", "draws", "MiB", "change");
    for (size_t i = 0; i < timings->count; i++) {
        const Timing *timing = &timings->items[i];
        text_format(&text, "%-10s%-6s", timing->stage, level_name(timing->level));
        if (!timing->reason) {
            add_figure(&text, 10, 3, timing->ms);
            add_figure(&text, 10, 2, i > 0 ? timing->ms / timings->items[i - 1].ms : NAN);
            add_figure(&text, 9, 2, timing->ms / timings->items[0].ms);
        }
        finish_row(&text, timing);
    }
    return text_string(&text);
}

static json_t *timing_json(const Bench *bench, const Timing *timing)
{
    json_t *item = json_pack("{s:s}", "level", level_name(timing->level));
    if (timing->problem.length > 0) {
        json_object_set_new(item, "n", json_integer((json_int_t)timing->problem.length));
        json_object_set_new(item, "rows", json_integer((json_int_t)timing->problem.rows));
        json_object_set_new(item, "2d", json_boolean(timing->problem.two_dimensional));
        json_object_set_new(item, "transfer_ms", json_finite(timing->transfer_ms));
        json_object_set_new(item, "copy_ms", json_finite(timing->copy_ms));
        json_object_set_new(item, "fftw_ms", json_finite(timing->fftw_ms));
    } else {
        json_object_set_new(item, "step", json_string(timing->stage));
    }
    if (timing->is_ported)
        json_object_set_new(item, "ported_from", json_string(level_name(LEVEL_GL20)));
    if (timing->reason) {
        json_object_set_new(item, "reason",
                            json_string(markup_clean(bench->arena, timing->reason)));
        return item;
    }
    Error absent;
    const DriverInfo *driver = runners_driver(bench->runners, timing->level, &absent);
    json_object_set_new(item, "ms", json_finite(timing->ms));
    json_object_set_new(item, "error", json_finite(timing->error));
    json_object_set_new(item, "draws", json_integer((json_int_t)timing->cost.passes));
    json_object_set_new(item, "memory_bytes", json_integer((json_int_t)timing->cost.memory_bytes));
    json_object_set_new(item, "renderer",
                        json_string(markup_clean(bench->arena, driver ? driver->renderer : NULL)));
    return item;
}

const char *bench_json(const Bench *bench, const Timings *timings)
{
    json_t *results = json_array();
    json_t *not_timed = json_array();
    for (size_t i = 0; i < timings->count; i++) {
        const Timing *timing = &timings->items[i];
        json_array_append_new(timing->reason ? not_timed : results, timing_json(bench, timing));
    }
    json_t *report = json_pack("{s:i, s:o, s:o}", "version", BENCH_FORMAT_VERSION, "results",
                               results, "not_timed", not_timed);
    return json_finish(bench->arena, report, JSON_INDENT(1) | JSON_REAL_PRECISION(6)).data;
}
