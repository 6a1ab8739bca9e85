/* What every kernel starts with, after the lines that gles31/kernel.c writes for it. Those give
   `axis`, `ends` and `scales`, as uniforms or as constants. fft/dispatch.h explains their parts. */
#define DONE axis.x
#define REST axis.y
#define INNER axis.z
#define ALL_COLUMNS axis.w
#define SOURCE_LENGTH ends.x
#define SINK_LENGTH ends.y
#define SOURCE_FACTORS ends.z
#define SINK_FACTORS ends.w
#define SOURCE_SCALE scales.xy
#define SINK_SCALE scales.zw

/* The source may be the sink too. A group then writes just the points that it has read. */
layout(std430, binding = 0) readonly buffer Source { SOURCE_TYPE source[]; };
layout(std430, binding = 1) writeonly buffer Sink { SINK_TYPE sink[]; };
layout(std430, binding = 2) readonly restrict buffer Twiddles { vec2 twiddles[]; };

vec2 times(vec2 a, vec2 b)
{
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 times_minus_i(vec2 a)
{
    return vec2(a.y, -a.x);
}

uint first_column()
{
    uint row = IS_EVEN == 1 ? 0u : gl_WorkGroupID.y;
    return (row * gl_NumWorkGroups.x + gl_WorkGroupID.x) * COLUMNS;
}

bool is_column(uint column)
{
    return IS_EVEN == 1 || column < ALL_COLUMNS;
}
