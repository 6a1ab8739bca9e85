/* Traces a fault in a fused draw on to the pass that it came from. Each pass is a function in the
 * draw's shader. One at a time, such a function is made to give what its pass wrote on the expected
 * side. The earliest for which that mends the draw holds the fault. */
#include "conformance/diagnose/inquiry.h"
#include "conformance/diagnose/pairing.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/variants.h"
#include "shader/glsl/glsl.h"

enum { MAX_UNROLLED_COMMANDS = 1 << 14 };

typedef struct PartSearch {
    const Inquiry *inquiry;
    const Side *expected;
    const VersionPair *wrong;
    const Array *due; /* of the wrong pair */
} PartSearch;

/* A packed texture's planes tell only which channels there are. */
static const int *sampled_lanes(const TextureVersion *image, const Texture *any_plane)
{
    const bool has_colors = image->planes[1].write.texture || image->planes[2].write.texture;
    const bool has_alpha = image->planes[3].write.texture != NULL;
    const Format guess = has_colors ? (has_alpha ? FORMAT_RGBA8 : FORMAT_RGB8)
                                    : (has_alpha ? FORMAT_LUMINANCE_ALPHA8 : FORMAT_LUMINANCE8);
    return format_info(any_plane->origins.count > 0 ? guess : any_plane->format)->sampled;
}

/* What look-ups in the image give, with the four lanes one above the other. */
static Array *stack_lanes(Arena *arena, const PartSearch *search, const VersionPair *own,
                          Error *error)
{
    const TextureVersion *image = own->expected;
    RunResult result = {0};
    const Array *texels =
        side_snapshots(arena, search->expected, image->first, image->last, &result, error)
            ? pair_assemble(arena, own, image, &result, error)
            : NULL;
    const size_t count = (size_t)own->width * (size_t)own->height;
    Array *stack =
        texels ? array_new(arena, ELEMENT_FLOAT32, (Shape){1, {4 * count}}, error) : NULL;
    const int *sampled = sampled_lanes(image, image->planes[own->channels[0]].write.texture);
    for (size_t lane = 0; stack && lane < 4; lane++) {
        size_t held = 0;
        while (held < (size_t)own->channel_count && own->channels[held] != sampled[lane])
            held++;
        for (size_t i = 0; i < count; i++)
            array_set(stack, lane * count + i,
                      held < (size_t)own->channel_count
                          ? array_get(texels, i * (size_t)own->channel_count + held)
                          : sampled[lane] == CHANNEL_ONE);
    }
    return stack;
}

static Command *add_upload(Pipeline *pipeline, const Command *user, const VersionPair *own,
                           const Array *stack)
{
    Port *port = pipeline_add_port(pipeline, "known", PORT_CONSTANT, stack->type, stack->shape);
    port->data = stack;
    Texture *texture = pipeline_add_texture(pipeline, "known", TARGET_2D, FORMAT_RGBA8, own->width,
                                            4 * own->height);
    texture->encoding = ENCODING_FLOAT32;
    texture->immutable = user->draw.program->offline;
    Command *upload = command_for(pipeline, user, COMMAND_UPLOAD);
    upload->transfer =
        (Transfer){port, texture, texture_rect(texture), .layout = layout_packed(own->width, 1)};
    return upload;
}

static Function *find_function(const Tree *tree, const char *name)
{
    for (size_t i = 0; tree && i < tree->globals.count; i++) {
        Function *function = tree->globals.items[i]->function;
        if (function && string_equal(function->name, name) && function->parameters.count > 0 &&
            type_equal(function->parameters.items[0]->type, type_float(2)) &&
            type_equal(function->result, type_float(4)))
            return function;
    }
    return NULL;
}

/* Returns the name of the sampler for `known`. */
static const char *look_up_instead(Tree *tree, Function *function, const Texture *known)
{
    Symbol *sampler = tree_add_global(tree, "known_texels", type_sampler(TARGET_2D, false),
                                      STORAGE_UNIFORM, NULL);
    sampler->precision = PRECISION_HIGH;
    const float size[] = {(float)known->width, (float)known->height};
    function->imported = false;
    Expr *lanes[4];
    for (size_t lane = 0; lane < 4; lane++) {
        Expr *place =
            build_binary(tree, OP_ADD, build_variable(tree, function->parameters.items[0]),
                         build_vector(tree, (float[]){0, (float)lane * size[1] / 4}, 2));
        Expr *texel = build_builtin(
            tree, "texture2D",
            ARGUMENTS(build_variable(tree, sampler),
                      build_binary(tree, OP_DIVIDE, place, build_vector(tree, size, 2))));
        lanes[lane] =
            glsl_call_helper(tree, library_text("codecs.glsl"), "decode_float32", ARGUMENTS(texel));
    }
    function->body.count = 0;
    stmts_push(tree, &function->body,
               stmt_return(tree, build_construct(tree, type_float(4), (Operands){lanes, 4})));
    return sampler->name;
}

/* A draw of a plane that does not depend on the function lacks it, and stays as it is. */
static bool substitute(Variants *variants, Draw *draw, const char *name, Texture *known,
                       Error *error)
{
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed || !find_function(parsed->trees.stage[STAGE_FRAGMENT], name))
        return parsed != NULL;
    Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
    Binding binding = {.texture = known,
                       .sampler = look_up_instead(tree, find_function(tree, name), known)};
    for (size_t i = 0; i < draw->bindings.count; i++)
        binding.unit = draw->bindings.items[i].unit < binding.unit
                           ? binding.unit
                           : draw->bindings.items[i].unit + 1;
    vec_push(tree->arena, &draw->bindings, binding);
    Program *program = variants_make(variants, draw->program, name, "_known",
                                     (Trees){{[STAGE_FRAGMENT] = tree}}, error);
    if (program)
        program->offline = draw->program->offline;
    draw->program = program;
    return program != NULL;
}

/* The actual side with its loops unrolled, so that only the wrong turn of one changes. */
static Pipeline *with_known_part(Arena *arena, const PartSearch *search, const char *function,
                                 const VersionPair *own, Error *error)
{
    const TextureVersion *wrong = search->wrong->actual;
    const Array *stack = stack_lanes(arena, search, own, error);
    if (!stack)
        return NULL;
    Pipeline *pipeline = pipeline_clone(arena, search->inquiry->actual->pipeline);
    const Timeline timeline = timeline_of(arena, pipeline);
    Variants variants = {.pipeline = pipeline};
    Command *upload = add_upload(pipeline, search->inquiry->diagnosis->command, own, stack);
    pipeline->commands = (Commands){0};
    vec_push(arena, &pipeline->commands, upload);
    for (size_t i = 0; i < timeline.commands.count; i++) {
        Command *command = pipeline_derive_command(pipeline, timeline.commands.items[i]);
        vec_push(arena, &pipeline->commands, command);
        if (i >= wrong->first && i <= wrong->last && command->kind == COMMAND_DRAW &&
            !substitute(&variants, &command->draw, function, upload->transfer.texture, error))
            return NULL;
    }
    return pipeline_validate(pipeline, error) ? pipeline : NULL;
}

static bool try_part(const PartSearch *search, const char *function, const VersionPair *own,
                     bool *mends, Error *error)
{
    SCRATCH_ARENA(scratch);
    Side side = *search->inquiry->actual;
    side.pipeline = with_known_part(&scratch, search, function, own, error);
    TextureVersion later = *search->wrong->actual; /* by the upload */
    for (size_t channel = 0; channel < 4; channel++)
        later.planes[channel].write.position++;
    RunResult result = {0};
    const Array *image = side.pipeline && side_snapshots(&scratch, &side, later.first + 1,
                                                         later.last + 1, &result, error)
                             ? pair_assemble(&scratch, search->wrong, &later, &result, error)
                             : NULL;
    *mends = image && tolerance_judge(search->inquiry->inner, search->due, image).within;
    return image != NULL;
}

static void blame_part(Inquiry *inquiry, const Timeline *expected, const TextureVersion *image,
                       const char *code)
{
    size_t position = image->last;
    while (position > image->first && expected->commands.items[position]->kind != COMMAND_DRAW)
        position--;
    Arena *arena = inquiry->arena;
    const Command *command = inquiry->diagnosis->counterpart = expected->commands.items[position];
    const char *place = command_place(arena, command);
    inquiry->diagnosis->fused_part =
        arena_format(arena, "%s, which was %s%s%s", code,
                     command_title(arena, command, timeline_pass(expected, position)),
                     place ? ", at " : "", place ? place : "");
}

/* The last image of that origin before the wrong one, or NULL. */
static const VersionPair *find_image(Pairs images, unsigned origin, const VersionPair *wrong)
{
    for (size_t i = images.count; i-- > 0;) {
        if (images.items[i].expected->origin == origin &&
            images.items[i].expected->last < wrong->expected->first)
            return &images.items[i];
    }
    return NULL;
}

void trace_parts(Inquiry *inquiry, const Side *expected, const Timeline *timeline,
                 const VersionPair *wrong, const Array *due)
{
    const Command *command = inquiry->diagnosis->command;
    if (command->kind != COMMAND_DRAW || command->fused.count == 0 ||
        inquiry->timeline.commands.count > MAX_UNROLLED_COMMANDS)
        return;
    const PartSearch search = {inquiry, expected, wrong, due};
    const Pairs images = pair_images(inquiry->scratch, timeline, timeline).pairs;
    const TextureVersion *earliest = wrong->expected;
    const char *code = "the code outside the fused functions";
    for (size_t i = command->fused.count; i-- > 0;) {
        const FusedPass part = command->fused.items[i];
        const VersionPair *own = find_image(images, part.origin, wrong);
        bool mends = false;
        Error error = {0};
        if (!own)
            return;
        if (own->expected->first < earliest->first &&
            !try_part(&search, part.function, own, &mends, &error)) {
            vec_push(inquiry->arena, &inquiry->diagnosis->notes,
                     arena_format(inquiry->arena, "the fused passes could not be told apart: %s",
                                  error.message));
            return;
        }
        if (mends) {
            earliest = own->expected;
            code = arena_format(inquiry->arena, "%s()", part.function);
        }
    }
    blame_part(inquiry, timeline, earliest, code);
}
