// What the step essl adds to shaders.

// Window coordinates times w, so that they interpolate evenly across the window.
vec3 window_xyw(vec4 clip, vec4 viewport)
{
    return vec3((clip.xy + clip.w) * 0.5 * viewport.zw + viewport.xy * clip.w, clip.w);
}

// Window coordinates and depth times w, so that they interpolate evenly across the window.
vec4 window_xyzw(vec4 clip, vec4 viewport)
{
    float depth = (clip.z + clip.w) * 0.5 * gl_DepthRange.diff + gl_DepthRange.near * clip.w;
    return vec4((clip.xy + clip.w) * 0.5 * viewport.zw + viewport.xy * clip.w, depth, clip.w);
}

// gl_FragCoord.xy in highp. Rounding to the pixel's centre removes the error of interpolation.
vec2 pixel_center(vec3 window)
{
    return floor(window.xy / window.z) + 0.5;
}

// gl_FragCoord in highp. Rounding to the pixel's centre removes the error of interpolation.
vec4 pixel_center(vec4 window)
{
    return vec4(floor(window.xy / window.w) + 0.5, window.z / window.w, 1.0 / window.w);
}
