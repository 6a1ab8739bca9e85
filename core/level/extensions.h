/* What extensions give a level, and which of them a pipeline needs. */
#ifndef GLSTEP_CORE_LEVEL_EXTENSIONS_H
#define GLSTEP_CORE_LEVEL_EXTENSIONS_H

#include "core/level/level.h"

/* Those that the level can have. A desktop level has none. */
EsExtensions level_extensions(Level level);

Features extension_features(EsExtensions extensions);
/* What the level has, with those of the extensions that it can have. */
Features level_features(Level level, EsExtensions extensions);
/* For each of these features, the first of the candidates that gives it. */
EsExtensions extensions_for(Features features, EsExtensions candidates);

static inline EsExtensions extensions_giving(Features features)
{
    return extensions_for(features, ES_EXTENSIONS_ALL);
}

/* Those of the candidates whose features the pipeline uses, with what they require. */
EsExtensions pipeline_uses_extensions(const Pipeline *pipeline, EsExtensions candidates);

/* What a driver of this level must have: the extensions that the pipeline records, and the assumed
 * ones that it uses. */
EsExtensions pipeline_needs(const Pipeline *pipeline, Level level);

/* ERROR_UNSUPPORTED names each of them that the driver lacks. */
bool driver_meets_needs(const DriverInfo *driver, Level level, const Pipeline *pipeline,
                        Error *error);

#endif
