/* Seeded inputs. A value depends only on its key and its place, so two shaders that are run apart
 * get the same ones. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_VALUES_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_VALUES_H

#include "core/pipeline/texture.h"
#include "migrate/translate/subject.h"

/* A round is one draw, with uniforms, state and textures of its own. A sample is one of its
 * fragments or vertices. A few rounds in a row share their samples' attributes. */
enum { SAMPLE_COUNT = 256, ROUNDS_PER_GEOMETRY = 4 };

typedef struct Seeding {
    uint64_t seed;
    size_t rounds;
    const Subject *original;
    const Subject *port;
    /* Other than 0, it moves each value by a few units in the last place, to show how much
     * rounding matters. Equal values stay equal, and zeros stay put. */
    unsigned nudge;
    bool nudges_exact; /* also short values such as 1.5, and those that equal a constant */
} Seeding;

/* An attribute at one corner of a sample's triangle. */
void seed_attribute(const Seeding *seeding, const Slot *slot, size_t round, size_t sample,
                    unsigned corner, float value[4]);
/* Whether a sample's corners differ, so that its attributes have derivatives. */
bool sample_is_sloped(const Seeding *seeding, size_t sample);
bool sample_faces_back(const Seeding *seeding, size_t sample);
/* The clip coordinates of a corner. Each sample covers the one pixel at x = `sample`. */
void sample_position(const Seeding *seeding, size_t sample, unsigned corner, float position[4]);

/* A round's values of the state that either shader reads. */
State seed_state(Arena *arena, const Seeding *seeding, size_t round);

void seed_uniform(const Seeding *seeding, const Subject *subject, const Slot *slot, size_t round,
                  const State *state, float value[16]);

/* The size and format of a sampler's texture. */
Texture seed_texture(const Seeding *seeding, const Slot *sampler, size_t round);
/* Texels are counted through rows, layers and levels. */
void seed_texel(const Seeding *seeding, const Slot *sampler, size_t round, size_t texel,
                float value[4]);
/* Whether all the texels of each texture are alike, which makes an input easy to print. */
bool round_has_flat_textures(size_t round);

/* Lower for inputs that are easier to read. */
unsigned input_complexity(const Seeding *seeding, size_t round, size_t sample);

#endif
