/* The shader around a kernel: its uniforms, the look-ups of its streams, and main(). */
#include "shader/brook/lowering.h"

#include "core/base/embedded.h"
#include "runtime/brook/shapes.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"

extern const EmbeddedFile brook_shaders[];

static bool is_plain(const KernelLowering *lowering, const StreamAccess *stream)
{
    return lowering->form.is_plain && lowering->form.is_plain[stream->parameter->index];
}

static KernelParts parts_of(const KernelLowering *lowering, const StreamAccess *stream)
{
    return kernel_type_parts(lowering->arena, stream->parameter->type);
}

/* Declares it at its first use. */
static Expr *use_uniform(KernelLowering *lowering, StreamAccess *stream, KernelUniform uniform)
{
    Tree *tree = lowering->tree;
    Symbol ***symbols = &stream->uniforms[uniform.feed];
    if (!*symbols)
        *symbols = arena_alloc(lowering->arena, kernel_type_scalars(stream->parameter->type),
                               sizeof(Symbol *));
    Symbol **symbol = &(*symbols)[uniform.part];
    if (!*symbol) {
        const TextureTarget target = lowering->form.is_pooled ? TARGET_2D : TARGET_RECTANGLE;
        const Type type =
            uniform.feed == FEED_SAMPLER ? type_sampler(target, false) : type_float(uniform.lanes);
        const bool is_own = string_equal(uniform.name, stream->parameter->name);
        *symbol = symbol_new(
            tree, is_own ? lower_name(lowering, uniform.name) : tree_fresh_name(tree, uniform.name),
            type, STORAGE_UNIFORM);
        tree_insert_global(tree, stmt_declare(tree, *symbol, NULL));
        uniform.name = (*symbol)->name;
        uniform.parameter = stream->parameter->index;
        vec_push(lowering->arena, &lowering->shader->uniforms, uniform);
    }
    return build_variable(tree, *symbol);
}

static Expr *use_feed(KernelLowering *lowering, StreamAccess *stream, KernelFeed feed)
{
    static const char *const suffixes[] = {[FEED_PLACE] = "place",
                                           [FEED_EXTENT] = "extent",
                                           [FEED_RESIZE] = "resize",
                                           [FEED_GROUPING] = "grouping",
                                           [FEED_PLACEMENT] = "placement"};
    const bool is_pair = feed == FEED_EXTENT || (feed == FEED_PLACE && !lowering->form.is_pooled);
    const char *name =
        arena_format(lowering->arena, "%s_%s", stream->parameter->name, suffixes[feed]);
    return use_uniform(lowering, stream, (KernelUniform){name, feed, .lanes = is_pair ? 2 : 4});
}

static Expr *frag_coord(Tree *tree)
{
    return build_swizzle(tree, build_builtin_variable(tree, "gl_FragCoord"), "xy");
}

/* The element of the output that the fragment makes. */
static Expr *output_position(KernelLowering *lowering)
{
    Tree *tree = lowering->tree;
    StreamAccess *output = &lowering->streams[lowering->form.output];
    if (lowering->form.is_pooled)
        return lower_helper(lowering, "element_here",
                            ARGUMENTS(build_variable(tree, tree_find_global(tree, "in_viewport")),
                                      use_feed(lowering, output, FEED_PLACEMENT)));
    Expr *texel = build_builtin(tree, "floor", ARGUMENTS(frag_coord(tree)));
    return is_plain(lowering, output)
               ? texel
               : build_binary(tree, OP_SUBTRACT, texel, use_feed(lowering, output, FEED_PLACE));
}

Expr *lower_position(KernelLowering *lowering, StreamAccess *stream)
{
    Expr *position = output_position(lowering);
    if (role_is_written(stream->parameter->role) || is_plain(lowering, stream))
        return position;
    return lower_helper(lowering, "resized",
                        ARGUMENTS(position, use_feed(lowering, stream, FEED_RESIZE)));
}

static Expr *texel_of(KernelLowering *lowering, StreamAccess *stream, Expr *element)
{
    Tree *tree = lowering->tree;
    if (lowering->form.is_pooled)
        return lower_helper(lowering, "element_texel",
                            ARGUMENTS(element, use_feed(lowering, stream, FEED_PLACE)));
    if (!is_plain(lowering, stream))
        element = build_binary(tree, OP_ADD, element, use_feed(lowering, stream, FEED_PLACE));
    return build_binary(tree, OP_ADD, element, build_float(tree, 0.5F));
}

/* A look-up at `texel`, or with none a constant's uniform. */
static Expr *load_part(KernelLowering *lowering, StreamAccess *stream, KernelParts parts,
                       size_t index, const Expr *texel)
{
    static const unsigned char in_order[4] = {0, 1, 2, 3};
    Tree *tree = lowering->tree;
    const KernelType type = parts.items[index].type;
    const char *name =
        arena_format(lowering->arena, "%s%s", stream->parameter->name, parts.items[index].path);
    Expr *uniform = use_uniform(lowering, stream,
                                (KernelUniform){name, texel ? FEED_SAMPLER : FEED_CONSTANT,
                                                .part = index, .lanes = type.lanes});
    if (!texel)
        return uniform;
    Expr *color = build_builtin(tree, lowering->form.is_pooled ? "texture2D" : "texture2DRect",
                                ARGUMENTS(uniform, expr_clone(tree, texel)));
    Expr *value = build_lanes(tree, color, in_order, type.lanes);
    if (type.base != KERNEL_CHAR && type.base != KERNEL_UCHAR)
        return value;
    return lower_by_lane(lowering, type.base == KERNEL_CHAR ? "load_char" : "load_uchar",
                         ARGUMENTS(value));
}

/* Takes as many of the values as the type has parts. */
static Expr *assemble(KernelLowering *lowering, KernelType type, Expr ***values)
{
    if (!type.structure)
        return *(*values)++;
    const size_t count = type.structure->fields.count;
    Expr **fields = arena_alloc(lowering->arena, count, sizeof *fields);
    for (size_t i = 0; i < count; i++)
        fields[i] = assemble(lowering, type.structure->fields.items[i].type, values);
    return build_construct(lowering->tree, lower_type(lowering, type), (Operands){fields, count});
}

static Expr *load(KernelLowering *lowering, StreamAccess *stream, const Expr *texel)
{
    const KernelParts parts = parts_of(lowering, stream);
    Expr **values = arena_alloc(lowering->arena, parts.count, sizeof *values);
    for (size_t i = 0; i < parts.count; i++)
        values[i] = load_part(lowering, stream, parts, i, texel);
    return assemble(lowering, stream->parameter->type, &values);
}

static Expr *gathered_element(KernelLowering *lowering, StreamAccess *stream, Expr *index)
{
    Tree *tree = lowering->tree;
    if (!is_plain(lowering, stream))
        return lower_helper(lowering, "nearest_element",
                            ARGUMENTS(index, use_feed(lowering, stream, FEED_EXTENT)));
    return build_builtin(tree, "floor",
                         ARGUMENTS(build_binary(tree, OP_ADD, index, build_float(tree, 0.25F))));
}

/* A function from an index to the element. Only a gather's may lie between elements, or outside. */
static Function *reader_of(KernelLowering *lowering, StreamAccess *stream)
{
    Tree *tree = lowering->tree;
    const KernelVariable *parameter = stream->parameter;
    if (stream->reader)
        return stream->reader;
    Function *reader = stream->reader = function_new(
        tree, tree_fresh_name(tree, arena_format(lowering->arena, "%s_at", parameter->name)),
        lower_type(lowering, parameter->type));
    Expr *element = build_variable(tree, lower_add_parameter(tree, reader, "index", type_float(2)));
    if (parameter->role == ROLE_GATHER)
        element = gathered_element(lowering, stream, element);
    Expr *texel = texel_of(lowering, stream, element);
    if (parameter->type.structure) {
        Stmt *local = stmt_local(tree, "texel", texel);
        stmts_push(tree, &reader->body, local);
        texel = build_variable(tree, local->symbol);
    }
    stmts_push(tree, &reader->body, stmt_return(tree, load(lowering, stream, texel)));
    stmts_push(tree, &tree->globals, stmt_function(tree, reader));
    return reader;
}

Expr *lower_gather(KernelLowering *lowering, StreamAccess *stream, Expr *index)
{
    return build_call(lowering->tree, reader_of(lowering, stream), ARGUMENTS(index));
}

static Expr *read_input(KernelLowering *lowering, StreamAccess *stream)
{
    return is_plain(lowering, stream)
               ? load(lowering, stream, frag_coord(lowering->tree))
               : lower_gather(lowering, stream, lower_position(lowering, stream));
}

/* The variables of main(). */
typedef struct EntryCall {
    const Kernel *kernel;
    Symbol **results; /* by parameter */
    Expr *next;       /* in a reduction, the element to combine */
    Stmts body;
} EntryCall;

static Symbol *add_local(KernelLowering *lowering, EntryCall *call, const char *name, Expr *value)
{
    Tree *tree = lowering->tree;
    Symbol *local = symbol_new(tree, lower_name(lowering, name), value->type, STORAGE_VARIABLE);
    stmts_push(tree, &call->body, stmt_declare(tree, local, value));
    return local;
}

static Stmt *call_kernel(KernelLowering *lowering, const EntryCall *call)
{
    Tree *tree = lowering->tree;
    const size_t count = call->kernel->parameter_count;
    StreamAccess **streams = arena_alloc(lowering->arena, count, sizeof *streams);
    Exprs arguments = {0};
    for (size_t i = 0; i < count; i++) {
        StreamAccess *stream = &lowering->streams[i];
        const KernelRole role = stream->parameter->role;
        streams[i] = role == ROLE_GATHER || stream->parameter->wants_index ? stream : NULL;
        if (role == ROLE_CONSTANT)
            vec_push(lowering->arena, &arguments, load(lowering, stream, NULL));
        else if (role_is_written(role))
            vec_push(lowering->arena, &arguments, build_variable(tree, call->results[i]));
        else if (role != ROLE_GATHER)
            vec_push(lowering->arena, &arguments,
                     call->next ? call->next : read_input(lowering, stream));
    }
    Function *function = lower_instance(lowering, call->kernel, streams);
    return stmt_expr(tree,
                     build_call(tree, function, (Operands){arguments.items, arguments.count}));
}

static void add_map(KernelLowering *lowering, EntryCall *call)
{
    for (size_t i = 0; i < call->kernel->parameter_count; i++) {
        const KernelVariable *parameter = lowering->streams[i].parameter;
        if (role_is_written(parameter->role))
            call->results[i] =
                add_local(lowering, call, parameter->name, lower_zero(lowering, parameter->type));
    }
    stmts_push(lowering->tree, &call->body, call_kernel(lowering, call));
}

/* The accumulator starts as its group's first element, and takes the others in their order. */
static void add_reduction(KernelLowering *lowering, EntryCall *call)
{
    Tree *tree = lowering->tree;
    StreamAccess *output = &lowering->streams[lowering->form.output];
    StreamAccess *input = lowering->streams;
    while (input->parameter->role != ROLE_INPUT && input->parameter->role != ROLE_ITERATOR)
        input++;
    Stmt *group = stmt_local(tree, "group",
                             lower_helper(lowering, "group_of",
                                          ARGUMENTS(output_position(lowering),
                                                    use_feed(lowering, output, FEED_GROUPING))));
    stmts_push(tree, &call->body, group);
    Expr *first = build_swizzle(tree, build_variable(tree, group->symbol), "xy");
    call->results[lowering->form.output] =
        add_local(lowering, call, output->parameter->name, lower_gather(lowering, input, first));

    Stmt *loop = stmt_new(tree, STMT_FOR);
    Stmt *member = stmt_local(tree, "member", build_float(tree, 1));
    stmts_push(tree, &loop->init, member);
    loop->expr = build_binary(tree, OP_LESS, build_variable(tree, member->symbol),
                              build_float(tree, BROOK_GROUP_SIZE));
    loop->step = build_unary(tree, OP_POST_INCREMENT, build_variable(tree, member->symbol));
    Expr *axis = build_swizzle(tree, use_feed(lowering, output, FEED_GROUPING), "xy");
    Expr *offset = build_binary(tree, OP_MULTIPLY, build_variable(tree, member->symbol), axis);
    call->next =
        lower_gather(lowering, input, build_binary(tree, OP_ADD, expr_clone(tree, first), offset));
    Expr *is_in_block = build_binary(tree, OP_LESS, build_variable(tree, member->symbol),
                                     build_swizzle(tree, build_variable(tree, group->symbol), "z"));
    stmts_push(tree, &loop->body, stmt_if(tree, is_in_block, call_kernel(lowering, call)));
    stmts_push(tree, &call->body, loop);
}

/* The lanes that the part lacks are 0, and 1 for the last, as a picture needs. */
static Expr *stored_color(KernelLowering *lowering, Symbol *result)
{
    Tree *tree = lowering->tree;
    const KernelPart part =
        parts_of(lowering, &lowering->streams[lowering->form.output]).items[lowering->form.part];
    Expr *lanes[4] = {build_variable(tree, result)};
    for (const char *path = part.path; *path; path += 1 + strcspn(path + 1, ".")) {
        const char *field = arena_copy(lowering->arena, path + 1, strcspn(path + 1, "."));
        lanes[0] = build_field(tree, lanes[0], lower_name(lowering, field));
    }
    if (part.type.base < KERNEL_INT || part.type.base == KERNEL_FIXED)
        lanes[0] =
            lower_by_lane(lowering, part.type.base == KERNEL_FIXED ? "store_fixed" : "store_byte",
                          ARGUMENTS(lanes[0]));
    size_t count = 1;
    for (unsigned lane = part.type.lanes; lane < 4; lane++)
        lanes[count++] = build_float(tree, lane == 3 ? 1 : 0);
    return count == 1 ? lanes[0] : build_construct(tree, type_float(4), (Operands){lanes, count});
}

static void add_main(KernelLowering *lowering, const Kernel *kernel)
{
    Tree *tree = lowering->tree;
    EntryCall call = {
        kernel, .results = arena_alloc(lowering->arena, kernel->parameter_count, sizeof(Symbol *))};
    if (kernel->is_reduction)
        add_reduction(lowering, &call);
    else
        add_map(lowering, &call);
    stmts_push(tree, &call.body,
               stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"),
                           stored_color(lowering, call.results[lowering->form.output])));
    tree_add_main(tree)->body = call.body;
}

static void add_vertex_stage(KernelLowering *lowering)
{
    Tree *tree = lowering->tree;
    const Shader vertex = {"stream.vert", STAGE_VERTEX, LANGUAGE_GLSL,
                           .source = embedded_text(brook_shaders, "stream.vert")};
    lowering->shader->vertex = arena_copy(lowering->arena, &vertex, sizeof vertex);
    tree_take_name(tree, KERNEL_CORNER_ATTRIBUTE);
    tree_take_name(tree, "viewport_size");
    tree_add_global(tree, "in_viewport", type_float(2), STORAGE_VARYING, NULL);
    vec_push(
        lowering->arena, &lowering->shader->uniforms,
        ((KernelUniform){"viewport_size", FEED_VIEWPORT_SIZE, lowering->form.output, .lanes = 2}));
}

bool kernel_lower(Arena *arena, const Kernel *kernel, KernelForm form, const char *file,
                  KernelShader *shader, Error *error)
{
    *shader = (KernelShader){0};
    Tree *tree = tree_new(arena, kernel->location.file, STAGE_FRAGMENT, DIALECT_110);
    KernelLowering lowering = {
        arena, tree, form, shader,
        .streams = arena_alloc(arena, kernel->parameter_count, sizeof(StreamAccess))};
    tree->here = kernel->location;
    if (form.is_pooled)
        add_vertex_stage(&lowering);
    /* The author's names come first, so that no helper takes one. */
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        lowering.streams[i].parameter = kernel->variables.items[i];
        lower_name(&lowering, kernel->variables.items[i]->name);
    }
    add_main(&lowering, kernel);
    if (lowering.instances > KERNEL_MAX_INSTANCES)
        return fail_at(error, ERROR_LIMIT, kernel->location,
                       "'%s' calls helpers with more than %d combinations of streams", kernel->name,
                       KERNEL_MAX_INSTANCES);
    shader->fragment = tree_to_shader(arena, tree, file, error);
    return shader->fragment != NULL;
}
