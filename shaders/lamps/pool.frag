#ifdef GL_ES
precision mediump float;
#endif

varying lowp vec4 v_color;

void main() {
    gl_FragColor = v_color;
}
