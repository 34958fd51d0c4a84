// The picture below, as it is. surface.frag explains the precision.
#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0;

#ifdef GL_FRAGMENT_PRECISION_HIGH
varying highp vec3 v_below;
#else
varying vec3 v_below;
#endif

void main() {
    gl_FragColor = vec4(texture2DProj(u_texture0, v_below).rgb, 1.0);
}
