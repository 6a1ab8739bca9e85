#include "conformance/report/comparison.h"

#include "conformance/diagnose/inquiry.h"
#include "conformance/harness/explain.h"
#include "conformance/markup.h"
#include "conformance/report/html.h"
#include "conformance/report/json.h"
#include "core/pipeline/names.h"

enum { MAX_PICTURES = 4 };

static const char *side_text(Arena *arena, const ComparedSide *side)
{
    if (!side->level)
        return "stored values";
    return side->renderer ? arena_format(arena, "%s on %s", side->level, side->renderer)
                          : arena_format(arena, "what the program read back, at %s", side->level);
}

static const char *array_title(Arena *arena, const ComparedArray *array)
{
    return array->other_name ? arena_format(arena, "%s and %s", array->name, array->other_name)
                             : array->name;
}

static const char *array_text(Arena *arena, const ComparedArray *array)
{
    if (array->problem)
        return array->problem;
    const Verdict *verdict = &array->verdict;
    const Tolerance tolerance = array->tolerance;
    Text text = {.arena = arena};
    text_add(&text, difference_text(arena, verdict->difference));
    if (verdict->difference.differing > 0 && !tolerance_is_zero(tolerance)) {
        const bool is_l2 = tolerance.l2 > 0 && verdict->limit == tolerance.l2;
        text_format(&text, ", %s %s", verdict->within ? "within" : "past",
                    is_l2 ? arena_format(arena, "%.3g", tolerance.l2)
                          : tolerance_text(arena, tolerance));
    }
    if (array->first_value)
        text_format(&text, "\n  first value:  %s\n  likely cause: %s", array->first_value,
                    array->cause.text);
    return text_string(&text);
}

const char *comparison_text(Arena *arena, const Comparison *comparison)
{
    Text text = {.arena = arena};
    for (const ComparedSide *side = comparison->sides; side < comparison->sides + 2; side++) {
        if (side->level)
            text_format(&text, "%s: %s\n", side->operand, side_text(arena, side));
    }
    for (size_t i = 0; i < comparison->arrays.count; i++)
        text_format(&text, "%s: %s\n", array_title(arena, &comparison->arrays.items[i]),
                    array_text(arena, &comparison->arrays.items[i]));
    Diagnosis diagnosis = comparison->diagnosis;
    diagnosis.hazards.count = 0;
    if (diagnosis.differs)
        text_format(&text, "\n%s, against %s:\n%s", comparison->sides[comparison->traced].operand,
                    comparison->sides[1 - comparison->traced].operand,
                    diagnosis_text(arena, &diagnosis, "  "));
    for (size_t i = 0; !diagnosis.differs && i < diagnosis.notes.count; i++)
        text_format(&text, "note: %s\n", diagnosis.notes.items[i]);
    return text_string(&text);
}

static void set_text(Arena *arena, json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, text_json(arena, text));
}

static json_t *cause_json(Arena *arena, Cause cause)
{
    return json_pack("{s:s, s:o}", "kind", cause_name(cause.kind), "text",
                     text_json(arena, cause.text));
}

static json_t *command_json(Arena *arena, const Command *command)
{
    json_t *object = json_pack("{s:s}", "kind", command_kind_names.items[command->kind]);
    const Location place = command->location;
    set_text(arena, object, "name", command_label(command));
    if (place.file && place.line > 0) {
        set_text(arena, object, "file", place.file);
        json_object_set_new(object, "line", json_integer(place.line));
    }
    set_text(arena, object, "source", command->source);
    if (command->kind == COMMAND_DRAW)
        set_text(arena, object, "program", command->draw.program->name);
    return object;
}

json_t *diagnosis_json(Arena *arena, const Diagnosis *diagnosis)
{
    json_t *object = json_pack("{s:I}", "pass_count", (json_int_t)diagnosis->pass_count);
    if (diagnosis->command)
        json_object_set_new(object, "command", command_json(arena, diagnosis->command));
    if (diagnosis->counterpart)
        json_object_set_new(object, "counterpart", command_json(arena, diagnosis->counterpart));
    if (diagnosis->pass > 0) {
        json_object_set_new(object, "pass", json_integer((json_int_t)diagnosis->pass));
        json_object_set_new(object, "first_pass", json_integer((json_int_t)diagnosis->first_pass));
    }
    if (diagnosis->observed) {
        set_text(arena, object, "seen_in", diagnosis->observed);
        json_object_set_new(object, "error", difference_json(&diagnosis->difference));
        json_object_set_new(object, "expected", json_finite(diagnosis->expected));
        json_object_set_new(object, "actual", json_finite(diagnosis->actual));
    }
    if (diagnosis->texture)
        json_object_set_new(object, "texel",
                            json_pack("{s:o, s:i, s:i, s:i}", "texture",
                                      text_json(arena, diagnosis->texture), "x", diagnosis->x, "y",
                                      diagnosis->y, "channel", diagnosis->channel));
    if (diagnosis->cause.text)
        json_object_set_new(object, "cause", cause_json(arena, diagnosis->cause));
    set_text(arena, object, "text", diagnosis_text(arena, diagnosis, ""));
    return object;
}

static json_t *side_json(Arena *arena, const ComparedSide *side)
{
    json_t *object = json_object();
    set_text(arena, object, "operand", side->operand);
    set_text(arena, object, "level", side->level);
    set_text(arena, object, "renderer", side->renderer);
    return object;
}

static json_t *array_json(Arena *arena, const ComparedArray *array)
{
    json_t *object = json_pack("{s:o, s:b}", "name", text_json(arena, array->name), "agrees",
                               array->verdict.within);
    set_text(arena, object, "other_name", array->other_name);
    set_text(arena, object, "problem", array->problem);
    if (!array->problem) {
        json_object_set_new(object, "error", difference_json(&array->verdict.difference));
        json_object_set_new(object, "tolerance", tolerance_json(array->tolerance, false));
    }
    if (array->cause.text)
        json_object_set_new(object, "cause", cause_json(arena, array->cause));
    return object;
}

const char *comparison_json(Arena *arena, const Comparison *comparison)
{
    const Diagnosis *diagnosis = &comparison->diagnosis;
    json_t *arrays = json_array();
    for (size_t i = 0; i < comparison->arrays.count; i++)
        json_array_append_new(arrays, array_json(arena, &comparison->arrays.items[i]));
    json_t *hazards = json_array();
    for (size_t i = 0; i < diagnosis->hazards.count; i++)
        json_array_append_new(hazards, text_json(arena, diagnosis->hazards.items[i].message));
    json_t *root =
        json_pack("{s:i, s:b, s:o, s:o, s:o, s:o, s:o}", "version", COMPARISON_FORMAT_VERSION,
                  "agrees", comparison->agrees, "a", side_json(arena, &comparison->sides[0]), "b",
                  side_json(arena, &comparison->sides[1]), "arrays", arrays, "hazards", hazards,
                  "notes", strings_json(arena, &diagnosis->notes));
    if (diagnosis->differs) {
        json_t *object = diagnosis_json(arena, diagnosis);
        json_object_set_new(object, "side", json_string(comparison->traced == 0 ? "a" : "b"));
        json_object_set_new(root, "diagnosis", object);
    }
    return json_finish(arena, root, JSON_INDENT(2)).data;
}

static void add_sides(Text *page, const Comparison *comparison)
{
    Arena *arena = page->arena;
    text_add(page, "<section>\n<h2>Sides</h2>\n<dl>\n");
    for (size_t i = 0; i < 2; i++)
        text_format(page, "<dt class=\"%s\">%s</dt><dd>%s<small>%s</small></dd>\n",
                    comparison->sides[i].level ? comparison->sides[i].level : "step",
                    i == 0 ? "A, expected" : "B",
                    markup_escape(arena, comparison->sides[i].operand),
                    markup_escape(arena, side_text(arena, &comparison->sides[i])));
    text_add(page, "</dl>\n</section>\n");
}

static void add_arrays(Text *page, const Comparison *comparison)
{
    Arena *arena = page->arena;
    text_add(page, "<section>\n<h2>Arrays</h2>\n<div class=\"arrays\">\n");
    for (size_t i = 0; i < comparison->arrays.count; i++) {
        const ComparedArray *array = &comparison->arrays.items[i];
        text_format(page, "<span class=\"cell %s\">%s</span><b>%s</b><pre>%s</pre>\n",
                    array->verdict.within ? "pass" : "fail",
                    array->verdict.within ? "agrees" : "differs",
                    markup_escape(arena, array_title(arena, array)),
                    markup_escape(arena, array_text(arena, array)));
    }
    text_add(page, "</div>\n</section>\n");
}

static void add_finding(Text *page, const Comparison *comparison)
{
    Arena *arena = page->arena;
    const Diagnosis *diagnosis = &comparison->diagnosis;
    Evidence *evidence = evidence_of_diagnosis(arena, diagnosis, diagnosis->counterpart);
    for (size_t i = 0; i < comparison->arrays.count && evidence->pictures.count < MAX_PICTURES;
         i++) {
        const ComparedArray *array = &comparison->arrays.items[i];
        WrongPicture picture;
        if (!array->verdict.within && array->port && array->expected &&
            wrong_picture_make(arena, array->port, array->expected, array->actual, &picture))
            vec_push(arena, &evidence->pictures, picture);
    }
    const char *text = diagnosis_text(arena, diagnosis, "");
    if (!*text && evidence->pictures.count == 0)
        return;
    text_format(
        page, "<section%s>\n<h2>%s</h2>\n<pre class=\"reason\">%s</pre>\n",
        comparison->agrees ? "" : " class=\"failure\"",
        diagnosis->differs
            ? markup_escape(arena, arena_format(arena, "Where %s goes wrong",
                                                comparison->sides[comparison->traced].operand))
            : "Notes",
        markup_escape(arena, text));
    html_add_evidence(page, evidence);
    text_add(page, "</section>\n");
}

const char *comparison_html(Arena *arena, const Comparison *comparison)
{
    Text page = {.arena = arena};
    const char *verdict = comparison->agrees ? "agree" : "differ";
    const char *operands =
        markup_escape(arena, arena_format(arena, "%s and %s", comparison->sides[0].operand,
                                          comparison->sides[1].operand));
    html_add_head(&page, arena_format(arena, "glstep diff: %s %s", operands, verdict),
                  COMPARISON_FORMAT_VERSION);
    text_format(&page,
                "<header>\n<div><h1>glstep diff</h1>\n<p>%s</p></div>\n<ul id=\"counts\">\n"
                "<li class=\"%s\"><b>They %s</b></li>\n</ul>\n</header>\n<main>\n",
                operands, comparison->agrees ? "pass" : "fail", verdict);
    add_finding(&page, comparison);
    add_arrays(&page, comparison);
    add_sides(&page, comparison);
    text_add(&page, "</main>\n</body>\n</html>\n");
    return text_string(&page);
}
