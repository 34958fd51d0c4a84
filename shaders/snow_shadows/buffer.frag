#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0;

#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec3 v_place;
#else
varying vec3 v_place;
#endif

void main() {
    gl_FragColor = texture2DProj(u_texture0, v_place);
}
