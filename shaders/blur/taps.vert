// Places every tap here, so that the fragment shader reads each from a varying as it is.
uniform mat4 u_transform;
uniform vec2 u_shifts[7];

attribute vec4 a_position; // z is the spread
attribute vec2 a_uv;

varying vec2 v_tap0, v_tap1, v_tap2;
#ifdef FIVE_TAPS
varying vec2 v_tap3, v_tap4;
#endif
#ifdef SEVEN_TAPS
varying vec2 v_tap5, v_tap6;
#endif

void main() {
    gl_Position = u_transform * a_position;
    v_tap0 = a_uv + a_position.z * u_shifts[0];
    v_tap1 = a_uv + a_position.z * u_shifts[1];
    v_tap2 = a_uv + a_position.z * u_shifts[2];
#ifdef FIVE_TAPS
    v_tap3 = a_uv + a_position.z * u_shifts[3];
    v_tap4 = a_uv + a_position.z * u_shifts[4];
#endif
#ifdef SEVEN_TAPS
    v_tap5 = a_uv + a_position.z * u_shifts[5];
    v_tap6 = a_uv + a_position.z * u_shifts[6];
#endif
}
