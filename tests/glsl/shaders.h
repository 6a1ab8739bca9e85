/* Short ways from text to a tree and back, for the tests of shader/tree and shader/glsl. */
#ifndef GLSTEP_TESTS_GLSL_SHADERS_H
#define GLSTEP_TESTS_GLSL_SHADERS_H

#include "shader/glsl/glsl.h"
#include "tests/support/test.h"

/* The file is "t". The stage is the fragment stage unless the text shows otherwise. */
Tree *try_parse(const char *source, GlslOptions options);
NEVER_NULL Tree *parse(const char *source);
/* What it gives must parse strictly. */
NEVER_NULL const char *print(Tree *tree);
/* `middle`, with each of the others `count` times on its side. */
NEVER_NULL const char *surround(const char *before, const char *middle, const char *after,
                                size_t count);

#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(!strstr((text), (part)), "'%s' is in: %.1500s", (part), (text))

#endif
