#include "conformance/limits/limits.h"

Witness witness_add(Pipeline *pipeline, const Texture *model)
{
    const Shape shape = {3, {(size_t)model->height, (size_t)model->width, 4}};
    return (Witness){pipeline_add_texture(pipeline, "witness", TARGET_2D, FORMAT_RGBA32F,
                                          model->width, model->height),
                     pipeline_add_port(pipeline, "witness", PORT_OUTPUT, ELEMENT_FLOAT32, shape)};
}

void witness_read(Pipeline *pipeline, Witness witness)
{
    pipeline_add_command(pipeline, &pipeline->commands, COMMAND_READ)->transfer =
        (Transfer){witness.port, witness.texture, texture_rect(witness.texture),
                   .layout = layout_packed(witness.texture->width, 4)};
}
