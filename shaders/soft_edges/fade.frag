// Fades a sprite by how far behind it the game's depth texture says that the scene is.
#ifdef GL_ES
precision mediump float;
#endif
#if defined(GL_FRAGMENT_PRECISION_HIGH) || !defined(GL_ES)
#define EXACT highp
#else
#define EXACT mediump
#endif

uniform sampler2D u_texture0;
uniform EXACT sampler2D u_texture1;
uniform EXACT vec2 u_gap; // the slope of 1 / w against depth, and the fade's

varying lowp vec4 v_color;
varying vec2 v_uv;
varying EXACT vec4 v_screen;

void main() {
    EXACT float behind = texture2DProj(u_texture1, v_screen).r * v_screen.w - v_screen.z;
    EXACT float gap = u_gap.y * behind * v_screen.w / max(1.0 + u_gap.x * behind, 0.0001);
    gl_FragColor = texture2D(u_texture0, v_uv) * v_color * clamp(gap, 0.0, 1.0);
}
