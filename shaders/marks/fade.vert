// Fades marks as effects/marks/fallback.c does, so that they stay on the GPU while they age.
uniform mat4 u_transform;
uniform vec4 u_fading; // the opacity left by age and by crowding is a_stream0 * xy + zw
uniform vec4 u_fog[2];

attribute vec4 a_position;
attribute vec4 a_color; // with straight alpha
attribute vec2 a_uv;
attribute vec2 a_stream0; // the spawn time, and the slot in the ring

varying lowp vec4 v_color;
varying vec2 v_uv;

void main() {
    vec2 left = clamp(a_stream0 * u_fading.xy + u_fading.zw, 0.0, 1.0);
    float clearness =
        clamp(dot(u_fog[0], a_position), 0.0, 1.0) * exp(-max(dot(u_fog[1], a_position), 0.0));
    gl_Position = u_transform * a_position;
    v_color = vec4(a_color.rgb, 1.0) * (a_color.a * left.x * left.y * clearness);
    v_uv = a_uv;
}
