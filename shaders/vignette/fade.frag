#ifdef GL_ES
precision mediump float;
#endif

uniform vec2 u_ramp; // where the fade begins and ends

varying lowp vec4 v_color;
varying vec2 v_place;

void main() {
    gl_FragColor = vec4(v_color.rgb, v_color.a * smoothstep(u_ramp.x, u_ramp.y, length(v_place)));
}
