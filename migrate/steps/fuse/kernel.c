#include "migrate/steps/fuse/kernel.h"

#include "core/pipeline/parameters.h"
#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/import.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

/* The varying that an expression reads, and the first of its lanes. NULL unless that is a number or
 * a vector, or such an element of an array. */
static const Symbol *varying_read(Tree *tree, const Expr *expr, size_t *first)
{
    int index = 0;
    const bool is_element = expr->kind == EXPR_INDEX && expr->operands[0]->type.length > 0 &&
                            expr_evaluate_int(tree->arena, expr->operands[1], &index);
    const Expr *whole = is_element ? expr->operands[0] : expr;
    *first = (size_t)index * expr->type.rows;
    return whole->kind == EXPR_VARIABLE && whole->symbol->storage == STORAGE_VARYING &&
                   (type_is_scalar(expr->type) || type_is_vector(expr->type))
               ? whole->symbol
               : NULL;
}

typedef struct ObstacleSearch {
    const OpenPass *pass;
    const char *found;
} ObstacleSearch;

static const char *variable_obstacle(const Symbol *symbol, const Expr *parent)
{
    if (symbol->storage == STORAGE_VARYING)
        return "it reads a varying as a whole array or matrix";
    if (symbol->builtin && symbol->storage == STORAGE_UNIFORM)
        return "its fragment shader reads GL's own state";
    if (symbol->storage != STORAGE_SYSTEM_IN)
        return NULL;
    bool is_place = string_equal(symbol->name, "gl_FragCoord");
    for (size_t i = 0; is_place && parent && parent->kind == EXPR_SWIZZLE && i < parent->type.rows;
         i++)
        is_place = parent->swizzle.lanes[i] < 2;
    return is_place && parent && parent->kind == EXPR_SWIZZLE ? NULL
                                                              : "it reads its depth or its facing";
}

static bool find_obstacle(Walk *walk, Expr *expr)
{
    ObstacleSearch *search = walk->context;
    size_t first = 0;
    const Symbol *varying = varying_read(walk->tree, expr, &first);
    for (size_t i = 0; varying && i < expr->type.rows; i++) {
        if (!cover_ramp(&search->pass->cover, varying->name, first + i).is_linear)
            search->found = "a varying does not run evenly across it";
    }
    if (!varying && expr->kind == EXPR_VARIABLE)
        search->found = variable_obstacle(expr->symbol, walk->parent);
    if (expr->kind == EXPR_BUILTIN && builtin_is_derivative(expr->builtin))
        search->found = "it takes derivatives";
    walk->stop = search->found != NULL;
    return !varying;
}

const char *kernel_obstacle(const OpenPass *pass)
{
    const Draw *draw = &pass->command.draw;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Texture *texture = draw->bindings.items[i].texture;
        if (sampling_has_mipmaps(texture) ||
            texture->sampling.min_filter != texture->sampling.mag_filter)
            return "its look-ups depend on their level of detail";
    }
    ObstacleSearch search = {.pass = pass};
    walk_tree(&(Walk){pass->tree, &search, .enter_expr = find_obstacle});
    return search.found;
}

/* The pass's shader on its way to a function. Its inputs are globals at first. */
typedef struct KernelDraft {
    const OpenPass *pass;
    bool takes_texels;
    Symbol *pixel;
    Symbols texels;
    PassFunction made;
} KernelDraft;

static Expr *build_ramp(Tree *tree, Symbol *pixel, LaneRamp ramp)
{
    Expr *sum = NULL;
    for (size_t axis = 0; axis < 2; axis++) {
        if (ramp.slope[axis] == 0)
            continue;
        Expr *term = build_swizzle(tree, build_variable(tree, pixel), axis == 0 ? "x" : "y");
        if (ramp.slope[axis] != 1)
            term =
                build_binary(tree, OP_MULTIPLY, term, build_float(tree, (float)ramp.slope[axis]));
        sum = sum ? build_binary(tree, OP_ADD, sum, term) : term;
    }
    Expr *start = build_float(tree, (float)ramp.start);
    return !sum ? start : ramp.start == 0 ? sum : build_binary(tree, OP_ADD, sum, start);
}

static Symbol *texel_for(Tree *tree, KernelDraft *draft, Tap tap)
{
    for (size_t i = 0; i < draft->texels.count; i++) {
        const Tap known = draft->made.texels.items[i];
        if (known.texture == tap.texture &&
            memcmp(known.offset, tap.offset, sizeof tap.offset) == 0)
            return draft->texels.items[i];
    }
    Symbol *texel = tree_add_global(tree, "texel", type_float(4), STORAGE_VARIABLE, NULL);
    vec_push(tree->arena, &draft->texels, texel);
    vec_push(tree->arena, &draft->made.texels, tap);
    return texel;
}

static bool replace_input(Walk *walk, Expr *expr)
{
    KernelDraft *draft = walk->context;
    Tree *tree = walk->tree;
    const Tap *tap = tap_of(&draft->pass->taps, expr);
    size_t first = 0;
    const Symbol *varying = varying_read(tree, expr, &first);
    if (varying) {
        Expr *lanes[4];
        for (size_t i = 0; i < expr->type.rows; i++)
            lanes[i] = build_ramp(tree, draft->pixel,
                                  cover_ramp(&draft->pass->cover, varying->name, first + i));
        *expr = expr->type.rows == 1
                    ? *lanes[0]
                    : *build_construct(tree, expr->type, (Operands){lanes, expr->type.rows});
    } else if (draft->takes_texels && tap && tap->is_fixed) {
        *expr = *build_variable(tree, texel_for(tree, draft, *tap));
    } else if (expr_is_builtin_variable(expr, "gl_FragCoord")) {
        *expr = *build_variable(tree, draft->pixel);
    }
    return true;
}

static bool stop_outside_main(Walk *walk, Expr *expr)
{
    walk->stop = expr->kind == EXPR_VARIABLE && expr->symbol == walk->context &&
                 walk->function != walk->tree->main;
    return true;
}

bool is_used_outside_main(Tree *tree, const Symbol *symbol)
{
    return !walk_tree(&(Walk){tree, (void *)symbol, .enter_expr = stop_outside_main});
}

/* Takes a global's declaration away, if only main() uses it. */
static Stmt *make_local(Tree *tree, Symbol *symbol)
{
    if (is_used_outside_main(tree, symbol))
        return NULL;
    Stmt *declaration = tree_find_declaration(tree, symbol);
    size_t kept = 0;
    for (size_t i = 0; i < tree->globals.count; i++) {
        if (tree->globals.items[i] != declaration)
            tree->globals.items[kept++] = tree->globals.items[i];
    }
    tree->globals.count = kept;
    tree->preamble = 0;
    symbol->global = false;
    return declaration;
}

static void add_parameter(Tree *tree, Symbol *input, Stmts *first)
{
    Symbol *parameter = input;
    if (!make_local(tree, input)) {
        const char *name =
            tree_fresh_name(tree, arena_format(tree->arena, "given_%s", input->name));
        parameter = symbol_new(tree, name, input->type, STORAGE_IN);
        stmts_push(tree, first, stmt_set(tree, input, build_variable(tree, parameter)));
    }
    parameter->storage = STORAGE_IN;
    vec_push(tree->arena, &tree->main->parameters, parameter);
}

static Expr *build_sampled(Tree *tree, Symbol *color, Format format)
{
    const int *sampled = format_info(format)->sampled;
    if (sampled[1] == 1 && sampled[3] == 3)
        return build_variable(tree, color);
    Expr *lanes[4];
    for (size_t i = 0; i < 4; i++)
        lanes[i] = sampled[i] >= 0 ? build_swizzle(tree, build_variable(tree, color),
                                                   (char[]){"rgba"[sampled[i]], 0})
                                   : build_float(tree, (float)(sampled[i] == CHANNEL_ONE));
    return build_construct(tree, type_float(4), (Operands){lanes, 4});
}

/* Afterwards main() is the function, but for its name and the rounding of its result. */
static void main_to_kernel(Tree *tree, KernelDraft *draft)
{
    static const float zeros[4];
    draft->pixel = tree_add_global(tree, "pixel", type_float(2), STORAGE_VARIABLE, NULL);
    walk_tree(&(Walk){tree, draft, .enter_expr = replace_input});
    Symbol *color = tree_add_global(tree, "color", type_float(4), STORAGE_VARIABLE, NULL);
    tree_count_uses(tree);
    if (used_builtin(tree, "gl_FragData"))
        outputs_keep_one(tree, 0);
    replace_symbol(tree, tree_builtin(tree, "gl_FragColor"), color);
    Stmt *last =
        stmt_return(tree, build_sampled(tree, color, draft->pass->command.draw.targets[0]->format));
    tree_append_to_main(tree, (Stmts){&last, 1, 1});
    tree->main->result = type_float(4);

    Stmts first = {0};
    add_parameter(tree, draft->pixel, &first);
    for (size_t i = 0; i < draft->texels.count; i++)
        add_parameter(tree, draft->texels.items[i], &first);
    Expr *black = build_vector(tree, zeros, 4);
    stmts_push(tree, &first,
               make_local(tree, color) ? stmt_declare(tree, color, black)
                                       : stmt_set(tree, color, black));
    tree_prepend_to_main(tree, first);
}

Symbol *pass_sampler(OpenPass *host, Texture *texture, Type type)
{
    Tree *tree = host->tree;
    Draw *draw = &host->command.draw;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        Symbol *sampler = tree_find_global(tree, draw->bindings.items[i].sampler);
        if (draw->bindings.items[i].texture == texture && sampler &&
            type_equal(sampler->type, type))
            return sampler;
    }
    Symbol *sampler = tree_add_global(tree, arena_format(tree->arena, "%s_texture", texture->name),
                                      type, STORAGE_UNIFORM, NULL);
    draw_bind(tree->arena, draw, sampler->name, texture);
    return sampler;
}

/* What the host has in place of a symbol or function of the pass. It is empty if there is none. */
static Entity imported(const OpenPass *host, const Import *import, size_t id)
{
    return import->copies[id] ? host->tree->entities.items[import->copies[id] - 1] : (Entity){0};
}

static Symbol *imported_global(const OpenPass *host, const Import *import, const char *name)
{
    const char *base = arena_copy(host->tree->arena, name, strcspn(name, "[."));
    const Symbol *symbol = tree_find_global(import->library, base);
    return symbol ? imported(host, import, symbol->id).symbol : NULL;
}

static void carry_values(OpenPass *host, const Import *import, const Draw *from)
{
    Arena *arena = host->tree->arena;
    Draw *draw = &host->command.draw;
    for (size_t i = 0; i < from->uniforms.count; i++) {
        Uniform uniform = from->uniforms.items[i];
        const Formula *formula =
            formulas_find(&from->formulas, SITE(UNIFORM, .name = uniform.name));
        const Symbol *symbol = imported_global(host, import, uniform.name);
        if (!symbol)
            continue;
        uniform.name =
            arena_format(arena, "%s%s", symbol->name, uniform.name + strcspn(uniform.name, "[."));
        vec_push(arena, &draw->uniforms, uniform);
        formulas_put(arena, &draw->formulas, SITE(UNIFORM, .name = uniform.name), formula);
    }
    for (size_t i = 0; i < from->bindings.count; i++) {
        const Binding binding = from->bindings.items[i];
        const Symbol *sampler = imported_global(host, import, binding.sampler);
        if (!sampler)
            continue;
        Symbol *shared = pass_sampler(host, binding.texture, sampler->type);
        shared->precision =
            sampler->precision > shared->precision ? sampler->precision : shared->precision;
        replace_symbol(host->tree, sampler, shared);
    }
}

/* A uniform whose name the host has already is named for its pass, and not just numbered. */
static void name_uniforms(OpenPass *host, const Import *import, const Function *function)
{
    Tree *tree = host->tree;
    for (size_t id = 0; id < import->library->id_count; id++) {
        Symbol *copy = imported(host, import, id).symbol;
        const Symbol *original = import->library->entities.items[id].symbol;
        if (copy && copy->storage == STORAGE_UNIFORM && !string_equal(copy->name, original->name))
            copy->name = tree_fresh_name(
                tree, arena_format(tree->arena, "%s_%s", function->name, original->name));
    }
}

/* Later functions then stand before these, which may come to call them. */
static void adopt_functions(OpenPass *host, const Import *import, const Command *command)
{
    for (size_t id = 0; id < import->library->id_count; id++) {
        Function *function = imported(host, import, id).function;
        if (!function)
            continue;
        function->imported = false;
        for (size_t i = 0; i < command->fused.count; i++) {
            const FusedPass earlier = command->fused.items[i];
            if (string_equal(earlier.function, import->library->entities.items[id].function->name))
                vec_push(host->tree->arena, &host->command.fused,
                         (FusedPass){function->name, earlier.origin});
        }
    }
}

static void round_result(OpenPass *host, const Function *function, Format format)
{
    Tree *tree = host->tree;
    const char *library = library_text("fuse.glsl");
    Stmt *last = function->body.items[function->body.count - 1];
    last->expr = glsl_call_helper(
        tree, library, format_info(format)->is_float ? "stored_floats" : "stored_bytes",
        ARGUMENTS(last->expr, build_variable(tree, function->parameters.items[0])));
    draw_set_floats(tree->arena, &host->command.draw,
                    glsl_import_global(tree, library, "fuse_zero")->name, 1, 1, &(float){0});
}

PassFunction kernel_add(OpenPass *host, const OpenPass *pass, bool takes_texels)
{
    Arena *arena = host->tree->arena;
    const Command *command = &pass->command;
    KernelDraft draft = {pass_copy(arena, pass), .takes_texels = takes_texels};
    Tree *tree = draft.pass->tree;
    main_to_kernel(tree, &draft);
    tree_mark_globals(tree);
    tree->main->name = command_label(command);
    Import *import = import_new(arena, tree);
    Function *function = draft.made.function = import_function(host->tree, import, tree->main);
    for (size_t i = 0; i < host->tree->globals.count; i++) {
        Stmt *stmt = host->tree->globals.items[i];
        if (stmt->function == function)
            stmt->comment = arena_format(arena, "The pass '%s': a texel of what it drew into '%s'.",
                                         command_label(command), command->draw.targets[0]->name);
    }
    adopt_functions(host, import, command);
    vec_push(arena, &host->command.fused, (FusedPass){function->name, command->origin});
    name_uniforms(host, import, function);
    carry_values(host, import, &command->draw);
    round_result(host, function, command->draw.targets[0]->format);
    if (tree->dialect == DIALECT_120)
        host->tree->dialect = DIALECT_120;
    return draft.made;
}
