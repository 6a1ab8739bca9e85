// Goes first in every fragment shader. With PACKED, the example's packed.glsl follows it.
#ifdef PACKED
#define VALUE float
#else
#define VALUE vec4
#define load texture2D
#define store(value) gl_FragColor = (value)
#endif

#ifdef BIG_ENDIAN
#define texture2D(from, place) texture2D(from, place).abgr
#define gl_FragColor gl_FragColor.abgr
#endif

#ifdef GL_ES
precision highp float;
precision highp sampler2D;
#endif
