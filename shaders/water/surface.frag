// The picture below, dimmed and lit as the vertex shader says. Only a highlight is finer than the grid.
#ifdef GL_ES
precision mediump float;
#endif

// At 16 bits, a coordinate cannot tell the texels of a full-screen picture apart. A Mali-400 has no
// more, whatever its driver claims, except in a varying that goes straight into a fetch.
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define FINE highp
#else
#define FINE
#endif

uniform sampler2D u_texture0;

varying FINE vec3 v_below;
varying vec4 v_light;

#ifdef DEEP
varying vec3 v_filter;
#else
uniform vec3 u_tint;
#endif

#ifdef MIRROR
uniform sampler2D u_texture1;
varying FINE vec3 v_mirror;
#endif

#ifdef SHARP_HIGHLIGHTS
uniform vec3 u_sun;
varying vec4 v_miss;
#else
varying float v_opacity;
#endif

#ifdef PADDED
uniform FINE vec4 u_bounds;
#endif

void main() {
#ifdef PADDED
    vec4 below = texture2D(u_texture0, clamp(v_below.xy / v_below.z, u_bounds.xy, u_bounds.zw));
#else
    vec4 below = texture2DProj(u_texture0, v_below);
#endif
#ifdef DEEP
    vec3 color = below.rgb * v_filter + v_light.rgb;
#else
    vec3 color = below.rgb * (u_tint * v_light.a) + v_light.rgb;
#endif
#ifdef MIRROR
    color += texture2DProj(u_texture1, v_mirror).rgb * v_light.a;
#endif

#ifdef SHARP_HIGHLIGHTS
    // A power of a cosine near 1 would band at mediump; the distance between directions does not.
    float off = min(dot(v_miss.xyz, v_miss.xyz), 100.0);
    gl_FragColor = vec4(color + u_sun / (1.0 + off * off), v_miss.w);
#else
    gl_FragColor = vec4(color, v_opacity);
#endif
}
