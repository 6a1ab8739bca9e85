/* Reads and writes the points of a column (fft/dispatch.h). A butterfly of the first round reads
   every so-manyth point of it, and one of the last round writes likewise. */
#if SOURCE_HAS_FACTORS || SINK_HAS_FACTORS
layout(std430, binding = 3) readonly restrict buffer Factors { vec2 factors[]; };

/* A table holds only the first half of the axis. The filter's spectrum is symmetric, and the chirp
   is no longer than that. */
vec2 factor(uint table, uint index)
{
    return factors[table + min(index, DONE * LENGTH * REST - index)];
}
#endif

struct Cursor {
    uint index; /* along the axis, of the butterfly's first point */
    uint line;  /* where the point 0 of that axis lies in the buffer */
    uint bin;   /* k */
};

uint stored_length(int form, uint full_length)
{
    return form == HALF ? full_length / 2u + 1u : full_length;
}

/* A group past the end reads the first column, and writes nothing. */
Cursor start_reading(uint column, uint butterfly)
{
    uint kept = is_column(column) ? column : 0u;
    uint along = kept / INNER;
    uint outer = along / (DONE * REST);
    along -= outer * DONE * REST;
    return Cursor(butterfly * DONE * REST + along,
                  outer * stored_length(SOURCE_FORM, SOURCE_LENGTH) * INNER + kept % INNER,
                  along % DONE);
}

vec2 fetch(uint line, uint index)
{
#if SOURCE_FORM == REAL
    return vec2(source[line + index * INNER], 0.0);
#elif SOURCE_FORM == HALF
    uint image = SOURCE_LENGTH - index;
    vec2 point = source[line + min(index, image) * INNER];
    return vec2(point.x, index == 0u || index == image ? 0.0 : index < image ? point.y : -point.y);
#else
    return source[line + index * INNER];
#endif
}

/* Bluestein's method pads to twice the length or more, so the later half is always zeros. */
vec2 read_point(Cursor at, uint j)
{
    uint index = at.index + j * FIRST_BUTTERFLIES * DONE * REST;
#if SOURCE_IS_SHORT
    if (2u * j * FIRST_BUTTERFLIES >= LENGTH)
        return vec2(0.0);
    bool is_padding = index >= SOURCE_LENGTH;
    index = is_padding ? 0u : index;
#endif
    vec2 point = fetch(at.line, index) * SOURCE_SCALE;
#if SOURCE_HAS_FACTORS
    point = times(point, factor(SOURCE_FACTORS, index));
#endif
#if SOURCE_IS_SHORT
    point = is_padding ? vec2(0.0) : point;
#endif
    return point;
}

Cursor start_writing(uint column, uint butterfly)
{
    uint along = column / INNER;
    uint outer = along / (DONE * REST);
    along -= outer * DONE * REST;
    uint bin = along % DONE;
    return Cursor((along - bin) * LENGTH + butterfly * DONE + bin,
                  outer * stored_length(SINK_FORM, SINK_LENGTH) * INNER + column % INNER, bin);
}

void write_point(Cursor at, uint q, vec2 point)
{
    uint index = at.index + q * LAST_BUTTERFLIES * DONE;
#if SINK_IS_SHORT
    if (2u * q * LAST_BUTTERFLIES >= LENGTH)
        return;
#endif
    point *= SINK_SCALE;
#if SINK_HAS_FACTORS
    point = times(point, factor(SINK_FACTORS, index));
#endif
#if SINK_IS_SHORT || SINK_FORM == HALF
    if (index >= stored_length(SINK_FORM, SINK_LENGTH))
        return;
#endif
    sink[at.line + index * INNER] = SINK_TYPE(point);
}

/* barrier() orders shared memory too in GLSL ES 3.20, but not in 3.10. */
void wait_for_group()
{
#if __VERSION__ < 320
    memoryBarrierShared();
#endif
    barrier();
}
