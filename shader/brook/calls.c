/* What follows from the calls among kernels, and which kernels can run over streams. */
#include "shader/brook/parser.h"

typedef struct CallVisit {
    bool is_open;
    unsigned depth; /* of the calls below it */
} CallVisit;

typedef struct CallWalk {
    KernelParser *parser;
    Map visits; /* by the kernel's name */
} CallWalk;

static void pass_indices_up(KernelParser *parser, const KernelExpr *call)
{
    for (size_t i = 0; i < call->count; i++) {
        const KernelVariable *parameter = call->callee->variables.items[i];
        const KernelExpr *argument = call->operands[i];
        if (!parameter->wants_index)
            continue;
        while (argument->kind == NODE_CONVERT || argument->kind == NODE_SWIZZLE ||
               argument->kind == NODE_FIELD)
            argument = argument->operands[0];
        if (argument->kind == NODE_VARIABLE && argument->variable->role >= ROLE_INPUT)
            argument->variable->wants_index = true;
        else
            kernel_fail(parser, argument->location,
                        "'%s' takes the indexof '%s', so this must be a stream", call->callee->name,
                        parameter->name);
    }
}

static const CallVisit *follow(CallWalk *walk, Kernel *kernel, unsigned level)
{
    KernelParser *parser = walk->parser;
    CallVisit *visit = map_get(&walk->visits, kernel->name);
    if (visit)
        return visit;
    visit = arena_new(parser->arena, CallVisit);
    map_put(parser->arena, &walk->visits, kernel->name, visit);
    visit->is_open = true;
    for (size_t i = 0; i < kernel->calls.count && !parser->failed; i++) {
        const KernelExpr *call = kernel->calls.items[i];
        const CallVisit *below =
            level < KERNEL_MAX_CALL_DEPTH ? follow(walk, call->callee, level + 1) : NULL;
        if (!below || below->depth >= KERNEL_MAX_CALL_DEPTH) {
            kernel_exceed(parser, call->location, "calls are nested", KERNEL_MAX_CALL_DEPTH);
            break;
        }
        if (below->is_open)
            vec_push(
                parser->arena, &parser->file->refusals,
                ((KernelRefusal){call->location, "recursion", .way_out = "Write it as a loop."}));
        kernel->is_refused |= below->is_open || call->callee->is_refused;
        if (below->depth >= visit->depth && !below->is_open)
            visit->depth = below->depth + 1;
        pass_indices_up(parser, call);
    }
    visit->is_open = false;
    return visit;
}

void kernels_follow_calls(KernelParser *parser)
{
    CallWalk walk = {.parser = parser};
    for (size_t i = 0; i < parser->file->kernels.count; i++)
        follow(&walk, parser->file->kernels.items[i], 0);
}

static bool holds_bool(KernelType type)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        if (holds_bool(type.structure->fields.items[i].type))
            return true;
    }
    return type.base == KERNEL_BOOL;
}

static bool check_reduction(const Kernel *kernel, const size_t *counts, Error *error)
{
    if (counts[ROLE_ACCUMULATOR] != 1 || counts[ROLE_INPUT] + counts[ROLE_ITERATOR] != 1 ||
        counts[ROLE_OUTPUT] > 0)
        return fail_at(error, ERROR_INPUT, kernel->location,
                       "the reduction '%s' must have one input stream, one `reduce` and no `out`",
                       kernel->name);
    const KernelVariable *first = NULL;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        if (parameter->role == ROLE_CONSTANT || parameter->role == ROLE_GATHER)
            continue;
        if (parameter->wants_index)
            return fail_at(error, ERROR_INPUT, parameter->location,
                           "a reduction combines partial results too, so '%s' has no indexof",
                           parameter->name);
        if (first && !kernel_types_equal(first->type, parameter->type))
            return fail_at(
                error, ERROR_INPUT, parameter->location,
                "a reduction combines partial results too, so '%s' and '%s' need one type",
                first->name, parameter->name);
        first = parameter;
    }
    return true;
}

bool kernel_is_entry(const Kernel *kernel, Error *error)
{
    size_t counts[ROLE_ACCUMULATOR + 1] = {0};
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        counts[parameter->role]++;
        if (holds_bool(parameter->type))
            return fail_at(error, ERROR_INPUT, parameter->location,
                           "'%s' comes from the host, so it cannot be a bool: use int",
                           parameter->name);
    }
    if (kernel->result.base != KERNEL_VOID || counts[ROLE_OUTPUT] + counts[ROLE_ACCUMULATOR] == 0)
        return fail_at(error, ERROR_INPUT, kernel->location,
                       "'%s' is a helper: to run over streams, a kernel is void and has an output",
                       kernel->name);
    return !kernel->is_reduction || check_reduction(kernel, counts, error);
}
