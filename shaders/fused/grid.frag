// Mixes the sharp picture with the blur, and adds the glow. The chain appends its colour functions,
// and recolor(), which calls them.
#ifdef GL_ES
precision mediump float;
#endif
// At mediump, a coordinate cannot tell the texels of a full-screen picture apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define COORDINATE highp vec2
#else
#define COORDINATE vec2
#endif

uniform sampler2D u_texture0, u_texture1, u_texture2;
uniform float u_glow;
uniform vec4 u_colors[12];

varying COORDINATE v_green;
varying vec3 v_place; // and the weight of the blur
#ifdef GLOW
varying COORDINATE v_glow;
#endif
#ifdef BLUR
varying COORDINATE v_blurred_green;
#endif
#ifdef BY_CHANNEL
varying COORDINATE v_red, v_blue;
#ifdef BLUR
varying COORDINATE v_blurred_red, v_blurred_blue;
#endif
#endif

vec3 recolor(vec3 color, vec2 p);

void main() {
    vec3 color = texture2D(u_texture0, v_green).rgb;
#ifdef BY_CHANNEL
    color.r = texture2D(u_texture0, v_red).r;
    color.b = texture2D(u_texture0, v_blue).b;
#endif
#ifdef BLUR
    vec3 blurred = texture2D(u_texture1, v_blurred_green).rgb;
#ifdef BY_CHANNEL
    blurred.r = texture2D(u_texture1, v_blurred_red).r;
    blurred.b = texture2D(u_texture1, v_blurred_blue).b;
#endif
    color = mix(color, blurred, v_place.z);
#endif
#ifdef GLOW
    // White is the limit, unless the picture itself is brighter, as a float one may be.
    color = min(color + u_glow * texture2D(u_texture2, v_glow).rgb, max(color, 1.0));
#endif
    gl_FragColor = vec4(recolor(color, v_place.xy), 1.0);
}
