#include "core/pipeline/file/conventions.h"

#include <string.h>

const char *port_section(PortKind kind)
{
    static const char *const sections[] = {
        [PORT_INPUT] = "inputs",
        [PORT_CONSTANT] = "constants",
        [PORT_OUTPUT] = "outputs",
        [PORT_CHECKPOINT] = "checkpoints",
    };
    return sections[kind];
}

const char *parameter_key(Stage stage, ParameterBank bank)
{
    if (stage == STAGE_VERTEX)
        return bank == PARAMETER_LOCAL ? "vertex_local" : "vertex_env";
    return bank == PARAMETER_LOCAL ? "local" : "env";
}

static const struct {
    const char *name;
    UniformType type;
    unsigned rows;
    unsigned columns;
} uniform_types[] = {
    {"float", UNIFORM_FLOAT, 1, 1},   {"vec2", UNIFORM_FLOAT, 2, 1},
    {"vec3", UNIFORM_FLOAT, 3, 1},    {"vec4", UNIFORM_FLOAT, 4, 1},
    {"int", UNIFORM_INT, 1, 1},       {"ivec2", UNIFORM_INT, 2, 1},
    {"ivec3", UNIFORM_INT, 3, 1},     {"ivec4", UNIFORM_INT, 4, 1},
    {"bool", UNIFORM_INT, 1, 1},      {"bvec2", UNIFORM_INT, 2, 1},
    {"bvec3", UNIFORM_INT, 3, 1},     {"bvec4", UNIFORM_INT, 4, 1},
    {"mat2", UNIFORM_MATRIX, 2, 2},   {"mat3", UNIFORM_MATRIX, 3, 3},
    {"mat4", UNIFORM_MATRIX, 4, 4},   {"mat2x3", UNIFORM_MATRIX, 3, 2},
    {"mat2x4", UNIFORM_MATRIX, 4, 2}, {"mat3x2", UNIFORM_MATRIX, 2, 3},
    {"mat3x4", UNIFORM_MATRIX, 4, 3}, {"mat4x2", UNIFORM_MATRIX, 2, 4},
    {"mat4x3", UNIFORM_MATRIX, 3, 4},
};

SettingValue setting_if_omitted(const DrawSetting *setting, const Draw *draw)
{
    if (setting == &draw_settings[SETTING_depth_test] && draw->depth_target)
        return setting->initial;
    if (setting == &draw_settings[SETTING_lighting])
        return (SettingValue){{draw->fixed.lights != 0}};
    if (setting == &draw_settings[SETTING_line_stipple_factor])
        return (SettingValue){
            {setting_is_used(&draw_settings[SETTING_line_stipple_pattern], draw)}};
    return setting_unused(setting);
}

bool uniform_type_parse(const char *name, Uniform *uniform)
{
    for (size_t i = 0; i < COUNT_OF(uniform_types); i++) {
        if (strcmp(uniform_types[i].name, name) == 0) {
            uniform->type = uniform_types[i].type;
            uniform->rows = uniform_types[i].rows;
            uniform->columns = uniform_types[i].columns;
            return true;
        }
    }
    return false;
}

const char *uniform_type_name(const Uniform *uniform)
{
    size_t i = COUNT_OF(uniform_types) - 1;
    for (size_t j = COUNT_OF(uniform_types); j > 0; j--) {
        if (uniform_types[j - 1].type == uniform->type &&
            uniform_types[j - 1].rows == uniform->rows &&
            uniform_types[j - 1].columns == uniform->columns)
            i = j - 1;
    }
    return uniform_types[i].name;
}

Language language_of_source(const char *source)
{
    bool has_precision = false;
    for (const char *line = source; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (string_starts_with(line, "!!"))
            return LANGUAGE_ARB;
        if (string_starts_with(line, "#version"))
            return string_starts_with(line + 8 + strspn(line + 8, " \t"), "100") ? LANGUAGE_ESSL
                                                                                 : LANGUAGE_GLSL;
        has_precision = has_precision || string_starts_with(line, "precision ");
    }
    return has_precision ? LANGUAGE_ESSL : LANGUAGE_GLSL;
}

Layout layout_for_texture(const Texture *texture, int width, int lanes)
{
    const bool *stored = format_info(texture->format)->stored;
    Layout layout = layout_packed(width, lanes);
    if (stored[0] + stored[1] + stored[2] + stored[3] != lanes)
        return layout;
    for (int channel = 0, lane = 0; channel < 4; channel++)
        layout.lane[channel] = stored[channel] ? lane++ : LANE_UNUSED;
    return layout;
}

int lanes_to_fill(const Transfer *transfer)
{
    const double texels = (double)transfer->region.width * transfer->region.height;
    const double scalars = (double)shape_elements(transfer->port->shape) *
                           (double)element_info(transfer->port->type)->scalars;
    for (int lanes = 1; lanes <= encoding_lanes(transfer->texture->encoding); lanes++) {
        if (texels * lanes == scalars)
            return lanes;
    }
    return 0;
}

const char *shader_extension(const Shader *shader)
{
    if (shader->language == LANGUAGE_ARB)
        return shader->stage == STAGE_VERTEX ? ".vp" : ".fp";
    return shader->stage == STAGE_VERTEX ? ".vert" : ".frag";
}
