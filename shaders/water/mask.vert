// Moves each point of the grid to where it reads the picture below. See mask_foreground() in
// effects/water/draw.h.
uniform mat4 u_transform;
uniform vec4 u_below;
uniform vec4 u_bend;
uniform vec3 u_scales; // 1 to restore the picture or 0 to paint over it; then as in surface.vert
uniform vec2 u_gradient; // of the surface's depth, along the picture

attribute vec4 a_position;
attribute float a_stream0;
attribute float a_stream1;
attribute float a_stream2;

varying vec3 v_below;

void main() {
    vec4 clip = u_transform * vec4(a_position.x, a_stream0, a_position.z, 1.0);
    float high = floor(a_stream2 / 256.0);
    vec2 slope = (vec2(a_stream2 - 256.0 * high, high) - 128.0) / 254.0;
    vec2 shift = (u_bend.xy * slope.x + u_bend.zw * slope.y) * clamp(a_stream1 * u_scales.y, 0.0, 1.0);
    vec2 moved = shift / u_below.zw;
    gl_Position = clip + vec4(moved, dot(moved, u_gradient), 0.0);
    v_below = vec3(u_below.xy * clip.w + u_below.zw * clip.xy + shift * u_scales.x, clip.w) * u_scales.z;
}
