/* Makes or reads a case's inputs, and its goldens with their tolerances. */
#include "conformance/cases/property.h"
#include "conformance/cases/trial.h"
#include "conformance/reference/fft.h"
#include "core/array/array_file.h"
#include "core/array/picture.h"
#include "core/base/install.h"
#include "core/gl/matrix.h"
#include "core/pipeline/file/conventions.h"
#include "core/pipeline/pipeline_file.h"
#include "core/yaml/document.h"
#include "fft/checkpoint.h"
#include "migrate/brook/expand.h"

static Array *load_array(Arena *arena, const Case *subject, const CaseArray *source, Error *error)
{
    Array *array = NULL;
    Bytes contents;
    if (!source->file)
        array = signal_generate(arena, &source->signal, error);
    else if (file_read_inside(arena, subject->folder, source->file, ARRAY_MAX_FILE_BYTES, &contents,
                              error))
        array =
            array_parse(arena, path_join(arena, subject->folder, source->file), contents, error);
    if (!array)
        error_prefix(error, "%s:%u:%u", source->location.file, source->location.line,
                     source->location.column);
    return array;
}

static bool load_arrays(Arena *arena, const Case *subject, const CaseArrays *sources,
                        Arrays *arrays, Error *error)
{
    for (size_t i = 0; i < sources->count; i++) {
        const NamedArray named = {sources->items[i].name,
                                  load_array(arena, subject, &sources->items[i], error)};
        if (!named.array)
            return false;
        vec_push(arena, arrays, named);
    }
    return true;
}

/* The reference must see the very numbers that the GPU gets. */
static bool fit_input(Arena *arena, const Case *subject, NamedArray *input, ElementType type,
                      Shape shape, Error *error)
{
    if (shape_elements(input->array->shape) != shape_elements(shape))
        return fail_at(error, ERROR_INPUT, subject->location,
                       "the input '%s' has the shape %s, where %s is due", input->name,
                       shape_text(arena, input->array->shape), shape_text(arena, shape));
    if (input->array->type != type)
        input->array = array_convert(arena, input->array, type, error);
    if (input->array)
        input->array->shape = shape;
    return input->array != NULL;
}

static bool load_fft(Arena *arena, CaseData *data, Error *error)
{
    const Case *subject = data->subject;
    const FftSide side = fft_input(&subject->problem);
    if (!fit_input(arena, subject, &data->inputs.items[0], side.type, side.shape, error))
        return false;
    property_shape_input(subject->property, data->inputs.items[0].array);
    if (data->expected.count > 0)
        return true;
    const NamedArray golden = {
        "out", reference_fft(arena, &subject->problem, data->inputs.items[0].array, error)};
    vec_push(arena, &data->expected, golden);
    return golden.array != NULL;
}

static Pipeline *load_pipeline(Arena *arena, const CaseData *data, Error *error)
{
    const Case *subject = data->subject;
    const char *folder = subject->is_example ? install_data(arena, "examples") : subject->folder;
    const char *name = subject->pipeline;
    if (path_is_folder(path_join(arena, folder, name)))
        name = path_join(arena, name, PIPELINE_FILE_NAME);
    /* Read once here, so that a link cannot lead out of the folder. */
    SCRATCH_ARENA(scratch);
    Bytes contents;
    const bool inside = file_read_inside(&scratch, folder, name, YAML_MAX_BYTES, &contents, error);
    return inside
               ? pipeline_open(arena, path_join(arena, folder, name),
                               data->inputs.count > 0 ? &data->inputs : NULL, (Strings){0}, error)
               : NULL;
}

bool pipeline_turn(Pipeline *pipeline, double degrees)
{
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    bool found = false;
    for (size_t i = 0; i < commands.count; i++) {
        Command *command = commands.items[i];
        if (command->kind != COMMAND_DRAW || command->draw.depth_test == TEST_OFF)
            continue;
        StateValue modelview = state_get(&command->draw.state, STATE_MODELVIEW, 0);
        Matrix matrix;
        for (size_t j = 0; j < COUNT_OF(matrix.at); j++)
            matrix.at[j] = modelview.value[j];
        matrix = matrix_multiply(matrix, matrix_rotate((const double[]){degrees, 0, 1, 0}));
        for (size_t j = 0; j < COUNT_OF(matrix.at); j++)
            modelview.value[j] = (float)matrix.at[j];
        state_set(pipeline->arena, &command->draw.state, STATE_MODELVIEW, 0, modelview.value);
        found = true;
    }
    return found;
}

/* A picture file has the channels that it was saved with, which need not be the output's. */
static bool fit_pictures(Arena *arena, CaseData *data, Error *error)
{
    for (size_t i = 0; i < data->expected.count; i++) {
        NamedArray *golden = &data->expected.items[i];
        const Port *port = pipeline_find_port(data->pipeline, golden->name);
        if (!port || !port->is_image || !element_info(golden->array->type)->is_integer)
            continue;
        const size_t channels = picture_channels(&(Array){port->type, port->shape, NULL});
        if (channels > 0)
            golden->array = picture_convert(arena, golden->array, port->type, channels, error);
        if (!golden->array)
            return false;
    }
    return true;
}

static bool find_goldens(Arena *arena, CaseData *data, Error *error)
{
    const Case *subject = data->subject;
    if (data->expected.count > 0)
        return fit_pictures(arena, data, error);
    if (subject->reference) {
        Computation computation = {arena, data->pipeline, subject->turn, {0}};
        const bool ok = subject->reference->compute(&computation, error);
        data->expected = computation.outputs;
        return ok;
    }
    for (size_t i = 0; i < data->pipeline->ports.count; i++) {
        const Port *port = data->pipeline->ports.items[i];
        if (port->kind == PORT_OUTPUT && port->data)
            vec_push(arena, &data->expected, (NamedArray){port->name, (Array *)port->data});
    }
    return true;
}

static bool load_workload(Arena *arena, CaseData *data, Error *error)
{
    const Case *subject = data->subject;
    Pipeline *pipeline = load_pipeline(arena, data, error);
    data->pipeline = pipeline;
    if (!pipeline)
        return false;
    if (subject->turn != 0 && !pipeline_turn(pipeline, subject->turn))
        return fail_at(error, ERROR_INPUT, subject->location,
                       "there is nothing to turn: no draw has a depth test");
    /* Loading has converted them to their ports' types. */
    for (size_t i = 0; i < data->inputs.count; i++) {
        NamedArray *input = &data->inputs.items[i];
        input->array = (Array *)pipeline_find_port(pipeline, input->name)->data;
    }
    return find_goldens(arena, data, error);
}

static bool add_tolerance(Arena *arena, CaseData *data, const NamedArray *golden, Error *error)
{
    const Case *subject = data->subject;
    FftSide due;
    Tolerance tolerance = {0};
    if (data->pipeline) {
        const Port *port = pipeline_find_port(data->pipeline, golden->name);
        if (!port || port->kind != PORT_OUTPUT)
            return fail_at(error, ERROR_INPUT, subject->location,
                           "the pipeline has no output '%s' to hold against its golden",
                           golden->name);
        due = (FftSide){port->type, port->shape};
        tolerance = port->tolerance;
    } else {
        due = fft_output(&subject->problem);
        tolerance = tolerance_fft(&subject->problem, case_is_noise(subject),
                                  data->inputs.items[0].array, golden->array);
    }
    if (array_scalars(golden->array) != fft_side_scalars(due))
        return fail_at(error, ERROR_INPUT, subject->location,
                       "the golden '%s' is %s %s, but the output is %s %s", golden->name,
                       element_info(golden->array->type)->name,
                       shape_text(arena, golden->array->shape), element_info(due.type)->name,
                       shape_text(arena, due.shape));
    vec_push(arena, &data->tolerances, subject->has_tolerance ? subject->tolerance : tolerance);
    return true;
}

bool case_data_load(Arena *arena, const Case *subject, CaseData *data, Error *error)
{
    *data = (CaseData){.subject = subject, .derivations = derivations_new(arena)};
    if (subject->problem_loading)
        return fail(error, ERROR_INPUT, "%s", subject->problem_loading);
    if (!load_arrays(arena, subject, &subject->inputs, &data->inputs, error) ||
        !load_arrays(arena, subject, &subject->goldens, &data->expected, error) ||
        !(subject->pipeline ? load_workload : load_fft)(arena, data, error))
        return false;
    for (size_t i = 0; i < data->expected.count; i++) {
        if (!add_tolerance(arena, data, &data->expected.items[i], error))
            return false;
    }
    return true;
}

Features case_optional_features(const Case *subject)
{
    SCRATCH_ARENA(arena);
    CaseData data = {.subject = subject};
    Error error = {0};
    if (!subject->pipeline || subject->problem_loading ||
        !load_arrays(&arena, subject, &subject->inputs, &data.inputs, &error))
        return 0;
    const Pipeline *pipeline = load_pipeline(&arena, &data, &error);
    return pipeline ? steps_optional_features(pipeline) : 0;
}

size_t case_points(const Case *subject)
{
    const FftProblem *problem = &subject->problem;
    return problem->length * (problem->two_dimensional ? problem->rows : 1);
}

bool case_is_noise(const Case *subject)
{
    const CaseArray *input = subject->inputs.items;
    return !subject->pipeline && !subject->program && !input->file &&
           input->signal.kind == SIGNAL_NOISE && input->signal.low == -input->signal.high;
}

bool trial_reference_checkpoints(Arena *arena, const Trial *trial, Arrays *checkpoints,
                                 Error *error)
{
    const CaseData *data = &trial->data;
    for (size_t i = 0; i < trial->pipeline->ports.count && !data->pipeline; i++) {
        const Port *port = trial->pipeline->ports.items[i];
        if (port->kind != PORT_CHECKPOINT)
            continue;
        Array *array = fft_checkpoint_reference(arena, &data->subject->problem,
                                                data->inputs.items[0].array, port->name, error);
        if (!array)
            return false;
        vec_push(arena, checkpoints, (NamedArray){port->name, array});
    }
    return true;
}
