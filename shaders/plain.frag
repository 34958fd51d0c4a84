#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0;

varying lowp vec4 v_color;
// At mediump, a coordinate cannot tell the texels of a full-screen picture apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec2 v_uv;
#else
varying vec2 v_uv;
#endif

void main() {
    vec4 texel = texture2D(u_texture0, v_uv);
#if defined(FOURTH_POWER)
    vec3 square = texel.rgb * texel.rgb;
    gl_FragColor = vec4(square * square, v_color.a);
#elif defined(DOT)
    gl_FragColor = vec4(vec3(dot(texel.rgb, 2.0 * v_color.rgb - 1.0)), v_color.a);
#else
    gl_FragColor = texel * v_color;
#endif
}
