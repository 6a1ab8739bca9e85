// What ARB assembly has and GLSL lacks. A translation gets a copy of those that it calls.

// CMP. Neither -0 nor NaN counts as negative.
vec2 if_negative(vec2 test, vec2 a, vec2 b)
{
    return vec2(test.x < 0.0 ? a.x : b.x, test.y < 0.0 ? a.y : b.y);
}

// CMP. Neither -0 nor NaN counts as negative.
vec3 if_negative(vec3 test, vec3 a, vec3 b)
{
    return vec3(test.x < 0.0 ? a.x : b.x, test.y < 0.0 ? a.y : b.y, test.z < 0.0 ? a.z : b.z);
}

// CMP. Neither -0 nor NaN counts as negative.
vec4 if_negative(vec4 test, vec4 a, vec4 b)
{
    return vec4(test.x < 0.0 ? a.x : b.x, test.y < 0.0 ? a.y : b.y, test.z < 0.0 ? a.z : b.z,
                test.w < 0.0 ? a.w : b.w);
}

// DPH: the dot product of (a, 1) and b.
float dot_homogeneous(vec3 a, vec4 b)
{
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + b.w);
}

// LIT: the ambient, diffuse and specular weights, from (N.L, N.H, unused, shininess).
vec4 lit(vec4 v)
{
    float shininess = max(min(v.w, 128.0), -128.0);
    // Here 0 to the power 0 is 1, which pow() does not promise.
    float specular = shininess == 0.0 ? 1.0 : pow(max(v.y, 0.0), shininess);
    return vec4(1.0, max(v.x, 0.0), v.x <= 0.0 ? 0.0 : specular, 1.0);
}

// EXP: 2 to the whole part of x, the fraction of x, and 2 to the x.
vec4 exp2_parts(float x)
{
    return vec4(exp2(floor(x)), x - floor(x), exp2(x), 1.0);
}

// LOG: the exponent, the mantissa and the logarithm of |x|.
vec4 log2_parts(float x)
{
    float logarithm = log2(abs(x));
    return vec4(floor(logarithm), abs(x) * exp2(-floor(logarithm)), logarithm, 1.0);
}

// Fog follows the clamp to 0..1, and leaves alpha alone.
vec4 add_fog(vec4 color, float visibility)
{
    vec4 clamped = clamp(color, 0.0, 1.0);
    return vec4(mix(gl_Fog.color.rgb, clamped.rgb, clamp(visibility, 0.0, 1.0)), clamped.a);
}

// OPTION ARB_fog_linear
vec4 add_linear_fog(vec4 color)
{
    return add_fog(color, gl_Fog.end * gl_Fog.scale - gl_FogFragCoord * gl_Fog.scale);
}

// OPTION ARB_fog_exp
vec4 add_exp_fog(vec4 color)
{
    return add_fog(color, exp(-gl_Fog.density * gl_FogFragCoord));
}

// OPTION ARB_fog_exp2
vec4 add_exp2_fog(vec4 color)
{
    float depth = gl_Fog.density * gl_FogFragCoord;
    return add_fog(color, exp(-depth * depth));
}
