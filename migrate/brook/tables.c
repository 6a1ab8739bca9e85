/* Writes what runtime/brook/kernel.h needs to know of each kernel: its parameters, and for each
 * plane of its outputs a program and what feeds it. */
#include "migrate/brook/project.h"

#include "migrate/emit/code.h"
#include "migrate/shared/rewrite.h"

typedef struct TableWriter {
    Arena *arena;
    Shipment *shipment;
    Code slots;    /* of the programs */
    Code programs; /* rows */
    Code kernels;
    size_t program_count;
    size_t units;
} TableWriter;

static const char *element_of(Arena *arena, KernelType type)
{
    return arena_format(arena, "&brook_element_%s", host_element_word(arena, type));
}

static void write_struct(Code *code, KernelType type)
{
    static const char *const scalars[] = {
        [KERNEL_CHAR] = "CHAR", [KERNEL_UCHAR] = "UCHAR", [KERNEL_INT] = "INT",
        [KERNEL_UINT] = "UINT", [KERNEL_FIXED] = "FIXED", [KERNEL_FLOAT] = "FLOAT"};
    const char *name = type.structure->name;
    const KernelParts parts = kernel_type_parts(code->text.arena, type);
    code_line(code, "static const BrookPart parts_of_%s[] = {", name);
    for (size_t i = 0; i < parts.count; i++) {
        const KernelPart *part = &parts.items[i];
        code_line(code, "{BROOK_%s, %uU, %zuU}, /* %s */", scalars[part->type.base],
                  part->type.lanes, part->offset, part->path + 1);
    }
    code_line(code, "};");
    code_line(code, "const BrookElement brook_element_%s = {%zuU, parts_of_%s, %zuU};", name,
              parts.size, name, parts.count);
    code_blank(code);
}

/* The part that a plane holds something of. A float's plane holds one lane. */
static const ProbeTexture *find_part(const KernelProbe *probe, const Texture *plane, size_t *lane)
{
    const bool is_packed = plane->origins.count > 0;
    const char *name = is_packed ? plane->origins.items[0].name : plane->name;
    const ProbeTexture *part = probe->textures.items;
    while (!string_equal(part->texture->name, name))
        part++;
    *lane = is_packed ? (size_t)plane->origins.items[0].channel : 0;
    return part;
}

static const char *plane_text(Arena *arena, const KernelProbe *probe, const Texture *plane)
{
    size_t lane = 0;
    const ProbeTexture *part = find_part(probe, plane, &lane);
    return arena_format(arena, "{%zuU, %zuU, %zuU}", part->parameter, part->index, lane);
}

static const KernelUniform *find_uniform(const KernelShader *shader, const char *name)
{
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        if (string_equal(shader->uniforms.items[i].name, name))
            return &shader->uniforms.items[i];
    }
    return NULL;
}

/* Each uniform has a slot in the program, and a feed at the same index. */
static bool write_feeds(TableWriter *writer, const KernelProbe *probe, const Draw *draw,
                        Error *error)
{
    static const char *const feeds[] = {[FEED_CONSTANT] = "VALUE",
                                        [FEED_PLACE] = "PLACE",
                                        [FEED_EXTENT] = "EXTENT",
                                        [FEED_RESIZE] = "RESIZE",
                                        [FEED_GROUPING] = "GROUPING",
                                        [FEED_PLACEMENT] = "PLACEMENT",
                                        [FEED_VIEWPORT_SIZE] = "VIEWPORT_SIZE"};
    Arena *arena = writer->arena;
    size_t lane = 0;
    const KernelShader *shader = &find_part(probe, draw->targets[0], &lane)->shader;
    code_line(&writer->kernels, "static const BrookUniform feeds_%zu[] = {", writer->program_count);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        code_line(&writer->kernels, "{BROOK_SAMPLER, %s}, /* %s */",
                  plane_text(arena, probe, binding->texture), binding->sampler);
    }
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        const char *name = draw->uniforms.items[i].name;
        const KernelUniform *uniform = find_uniform(shader, name);
        if (!uniform)
            return fail_at(error, ERROR_REFUSED, probe->kernel->location,
                           "a step gave '%s' the uniform '%s', which the run time cannot set",
                           probe->kernel->name, name);
        code_line(&writer->kernels, "{BROOK_%s, {%zuU, %zuU, 0U}}, /* %s */", feeds[uniform->feed],
                  uniform->parameter, uniform->part, name);
    }
    code_line(&writer->kernels, "};");
    return true;
}

/* The draw's program, or its checker, which has the same slots. */
static bool write_program(TableWriter *writer, const Draw *draw, const Program *program,
                          Error *error)
{
    Arena *arena = writer->arena;
    Code *code = &writer->slots;
    const char *fields = ship_program(writer->shipment, program, error);
    if (!fields)
        return false;
    const size_t index = writer->program_count++;
    code_line(code, "static GlrtSlot slots_%zu[] = {", index);
    for (size_t i = 0; i < draw->bindings.count; i++)
        code_line(code, "{%s, -1},", c_string(arena, draw->bindings.items[i].sampler));
    for (size_t i = 0; i < draw->uniforms.count; i++)
        code_line(code, "{%s, -1},", c_string(arena, draw->uniforms.items[i].name));
    code_line(code, "};");
    code_line(code, "static GlrtSlot corner_%zu = {\"" KERNEL_CORNER_ATTRIBUTE "\", -1};", index);
    code_line(&writer->programs,
              "{%s, .uniforms = slots_%zu, .uniform_count = %zuU, .attributes = &corner_%zu, "
              ".attribute_count = 1U},",
              fields, index, draw->bindings.count + draw->uniforms.count, index);
    if (draw->bindings.count > writer->units)
        writer->units = draw->bindings.count;
    return true;
}

/* Returns its row of the kernel's passes. */
static const char *write_pass(TableWriter *writer, const PortedKernel *ported, const Draw *draw,
                              Error *error)
{
    Arena *arena = writer->arena;
    const KernelWatch *watch = map_get(&ported->watches, draw->program->name);
    const size_t index = writer->program_count;
    if (!write_feeds(writer, &ported->probe, draw, error) ||
        !write_program(writer, draw, draw->program, error) ||
        (watch && !write_program(writer, draw, watch->checker, error)))
        return NULL;
    return arena_format(arena, "{&programs[%zu], feeds_%zu, %s, {%s}},", index, index,
                        plane_text(arena, &ported->probe, draw->targets[0]),
                        watch ? arena_format(arena, "&programs[%zu], %s, %s", index + 1,
                                             c_bool(watch->loops.is_limited),
                                             c_bool(watch->loops.is_steady))
                              : "NULL, false, false");
}

static void write_parameters(TableWriter *writer, const Kernel *kernel)
{
    static const char *const roles[] = {
        [ROLE_CONSTANT] = "CONSTANT", [ROLE_INPUT] = "INPUT",   [ROLE_ITERATOR] = "INPUT",
        [ROLE_GATHER] = "GATHER",     [ROLE_OUTPUT] = "OUTPUT", [ROLE_ACCUMULATOR] = "ACCUMULATOR"};
    code_line(&writer->kernels, "static const BrookParameter parameters_of_%s[] = {", kernel->name);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const KernelVariable *parameter = kernel->variables.items[i];
        code_line(&writer->kernels, "{\"%s: %s\", BROOK_%s, %s},", kernel->name, parameter->name,
                  roles[parameter->role], element_of(writer->arena, parameter->type));
    }
    code_line(&writer->kernels, "};");
}

/* The passes are the draws of the probe's first round. */
static bool write_kernel(TableWriter *writer, const PortedKernel *ported, Error *error)
{
    const KernelProbe *probe = &ported->probe;
    const Kernel *kernel = probe->kernel;
    const Commands draws = list_draws(ported->pipeline);
    Code *code = &writer->kernels;
    code_comment(code, "%s, from %s:%u", kernel->name, path_base(kernel->location.file),
                 kernel->location.line);
    write_parameters(writer, kernel);
    Strings rows = {0};
    while (rows.count < draws.count && draws.items[rows.count]->origin <= probe->last_origin) {
        const char *row = write_pass(writer, ported, &draws.items[rows.count]->draw, error);
        if (!row)
            return false;
        vec_push(writer->arena, &rows, row);
    }
    code_line(code, "static const BrookPass passes_of_%s[] = {", kernel->name);
    for (size_t i = 0; i < rows.count; i++)
        code_line(code, "%s", rows.items[i]);
    code_line(code, "};");
    code_line(
        code,
        "const BrookKernel brook_kernel_%s = {\"%s\", parameters_of_%s, %zuU, passes_of_%s, %zuU};",
        kernel->name, kernel->name, kernel->name, kernel->parameter_count, kernel->name,
        rows.count);
    code_blank(code);
    return true;
}

static bool has_struct_constant(const Kernel *kernel)
{
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (kernel->variables.items[i]->role == ROLE_CONSTANT &&
            kernel->variables.items[i]->type.structure)
            return true;
    }
    return false;
}

/* The type of a product may have a name that the file has taken for a type of its own. */
static void write_matrix_types(Code *code, const KernelFile *file, Strings *written)
{
    for (size_t i = 0; i < file->matrices.count; i++) {
        const KernelStruct *matrix = file->matrices.items[i].structure;
        const KernelType *named = map_get(&file->types, matrix->name);
        if (!named || named->structure != matrix || strings_contain(written, matrix->name))
            continue;
        vec_push(file->arena, written, matrix->name);
        code_line(code, "typedef struct %s {", matrix->name);
        for (size_t j = 0; j < matrix->fields.count; j++)
            code_line(code, "float%u %s;", matrix->fields.items[j].type.lanes,
                      matrix->fields.items[j].name);
        code_line(code, "} %s;", matrix->name);
        code_blank(code);
    }
}

static Bytes declarations_text(const BrookHost *host)
{
    Code code = code_new(host->file->arena, 0);
    code_comment(&code, "What brook_kernels.c defines.");
    text_add(&code.text, "#ifndef BROOK_TABLES_H\n#define BROOK_TABLES_H\n\n#include "
                         "\"runtime/brook/kernel.h\"\n\n");
    for (size_t i = 0; i < host->structs.count; i++)
        code_line(&code, "extern const BrookElement brook_element_%s;",
                  host->structs.items[i].structure->name);
    for (size_t i = 0; i < host->entries.count; i++)
        code_line(&code, "extern const BrookKernel brook_kernel_%s;", host->entries.items[i]->name);
    text_add(&code.text, "\n#endif\n");
    return text_bytes(&code.text);
}

static Bytes header_text(const BrookHost *host)
{
    Arena *arena = host->file->arena;
    Code code = code_new(arena, 0);
    code_comment(&code, "What the host of %s sees of its kernels.",
                 path_base(host->file->text.file));
    text_add(&code.text, "#ifndef BROOK_KERNELS_H\n#define BROOK_KERNELS_H\n\n#include "
                         "\"brook_host.h\"\n#include \"brook_tables.h\"\n\n");
    for (size_t i = 0; i < host->renamed.count; i++) {
        const char *name = host->renamed.items[i];
        code_comment(&code, "The C library has this name too.");
        text_format(&code.text, "#undef %s\n#define %s own_%s\n\n", name, name, name);
    }
    Strings matrices = {0};
    for (size_t i = 0; i < host->units.count; i++)
        write_matrix_types(&code, host->units.items[i].file, &matrices);
    for (size_t i = 0; i < host->entries.count; i++) {
        const Kernel *kernel = host->entries.items[i];
        if ((!host->has_main || host->units.count > 1) && !has_struct_constant(kernel))
            code_line(&code, "%s;", host_signature(arena, kernel));
    }
    text_add(&code.text, "\n#endif\n");
    return text_bytes(&code.text);
}

bool project_add_tables(const BrookProject *project, Shipment *shipment, Error *error)
{
    Arena *arena = shipment->arena;
    const BrookHost *host = project->host;
    TableWriter writer = {
        arena, shipment, code_new(arena, 0), code_new(arena, 1), code_new(arena, 0), .units = 1};
    for (size_t i = 0; i < project->kernels.count; i++) {
        if (!write_kernel(&writer, &project->kernels.items[i], error))
            return false;
    }
    const char *copier = project->copier ? ship_copier(shipment, project->copier, error) : "";
    if (!copier)
        return false;
    Code code = code_new(arena, 0);
    code_comment(&code, "What each kernel of %s draws. runtime/brook/kernel.h explains the tables.",
                 path_base(host->file->text.file));
    text_add(&code.text, "#include \"brook_tables.h\"\n\n#include \"shaders/bytes.h\"\n\n");
    for (size_t i = 0; i < host->structs.count; i++)
        write_struct(&code, host->structs.items[i]);
    text_add(&code.text, copier);
    code_append(&code, &writer.slots);
    if (writer.program_count > 0)
        text_format(&code.text, "static GlrtProgram programs[] = {\n%s};\n",
                    text_string(&writer.programs.text));
    code_line(&code, "const BrookLibrary brook_library = {%s, %zuU, %s, %zuU};",
              writer.program_count > 0 ? "programs" : "NULL", writer.program_count,
              project->copier ? "&copier" : "NULL", writer.units);
    code_blank(&code);
    code_append(&code, &writer.kernels);
    ship_file(shipment, "brook_kernels.c", text_bytes(&code.text));
    ship_file(shipment, "brook_tables.h", declarations_text(host));
    ship_file(shipment, "brook_kernels.h", header_text(host));
    return true;
}
