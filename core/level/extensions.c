#include "core/level/extensions.h"

#define ES_ONLY (1U << LEVEL_GLES2)
#define ES_AND_SC (1U << LEVEL_GLES2 | 1U << LEVEL_GLSC2)

static const struct {
    unsigned levels; /* one bit each */
    Features gives;
} table[ES_EXTENSION_COUNT] = {
#define X(id, name, apis, use, required, features) {apis, features},
    ES_EXTENSIONS(X)
#undef X
};

EsExtensions level_extensions(Level level)
{
    EsExtensions set = 0;
    for (EsExtension extension = 0; extension < ES_EXTENSION_COUNT; extension++)
        set |= (table[extension].levels >> level & 1U) << extension;
    return set;
}

Features extension_features(EsExtensions extensions)
{
    Features features = 0;
    FOR_EACH_ES_EXTENSION (extension, extensions)
        features |= table[extension].gives;
    return features;
}

Features level_features(Level level, EsExtensions extensions)
{
    return level_info(level)->has | extension_features(extensions & level_extensions(level));
}

EsExtensions extensions_for(Features features, EsExtensions candidates)
{
    EsExtensions set = 0;
    FOR_EACH_ES_EXTENSION (extension, candidates) {
        set |= (EsExtensions)((table[extension].gives & features) != 0) << extension;
        features &= ~table[extension].gives;
    }
    return set;
}

EsExtensions pipeline_uses_extensions(const Pipeline *pipeline, EsExtensions candidates)
{
    const Features used = pipeline_features(pipeline, extension_features(candidates));
    return es_extensions_complete(extensions_for(used, candidates));
}

EsExtensions pipeline_needs(const Pipeline *pipeline, Level level)
{
    const EsExtensions possible = level_extensions(level);
    return (pipeline->extensions & possible) |
           pipeline_uses_extensions(pipeline, es_extensions_assumed() & possible);
}

bool driver_meets_needs(const DriverInfo *driver, Level level, const Pipeline *pipeline,
                        Error *error)
{
    const EsExtensions missing = pipeline_needs(pipeline, level) & ~driver->extensions;
    SCRATCH_ARENA(arena);
    return !missing ||
           fail(error, ERROR_UNSUPPORTED, "'%s' needs %s, which '%s' lacks at %s", pipeline->name,
                es_extensions_text(&arena, missing, " and "), driver->renderer, level_name(level));
}
