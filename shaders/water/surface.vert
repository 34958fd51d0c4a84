// Lifts a calm grid by the simulated heights. effects/water/look.h describes the uniforms.
uniform mat4 u_transform;
uniform vec4 u_eye;
uniform vec4 u_below;
uniform vec4 u_bend;
uniform vec3 u_fog;
uniform vec4 u_depth;
uniform vec4 u_map;
uniform vec3 u_scales;

attribute vec4 a_position;
attribute float a_stream0; // height
attribute float a_stream1; // cells from the shore

varying vec2 v_map;
varying vec3 v_below;
varying vec4 v_bend;
varying vec4 v_toward_eye; // and opacity

void main() {
    vec4 position = vec4(a_position.x, a_stream0 * u_scales.x, a_position.z, 1.0);
    vec4 clip = u_transform * position;
    gl_Position = clip;

    v_map = position.xz * u_map.xy + u_map.zw;
    v_below = vec3(u_below.xy * clip.w + u_below.zw * clip.xy, clip.w) * u_scales.z;
    v_bend = u_bend * (clamp(a_stream1 * u_scales.y, 0.0, 1.0) * u_scales.z);

    float depth = max(dot(position, u_depth), 0.0);
    float unfogged = clamp(u_fog.x - u_fog.y * depth, 0.0, 1.0) * exp(-u_fog.z * depth);
    v_toward_eye = vec4(normalize(u_eye.xyz - position.xyz * u_eye.w),
                        min(a_stream1 + 1.0, 1.0) * unfogged);
}
