// Ripples the mesh as effects/hemisphere/kernel.wide.c does, and turns its normals to the world.
uniform mat4 u_transform;
uniform mat3 u_normal_matrix;
uniform vec4 u_wave; // the angle in turns is dot(u_wave, position)
uniform float u_amplitude;
uniform vec4 u_fog[2];

attribute vec4 a_position;
attribute vec4 a_color; // albedo, less occlusion
attribute vec2 a_uv;
attribute vec3 a_stream0; // the unit normal

varying vec3 v_normal;
varying vec3 v_color;
varying vec2 v_uv;
varying vec2 v_fog; // the ramp and the thickness, which stay linear across a large triangle

const float TURN = 6.2831853;

void main() {
    float angle = TURN * fract(dot(u_wave, a_position));
    vec4 position = a_position + vec4(a_stream0 * (u_amplitude * sin(angle)), 0.0);
    vec3 along_surface = u_wave.xyz - a_stream0 * dot(u_wave.xyz, a_stream0);
    vec3 normal = u_normal_matrix * (a_stream0 - along_surface * (TURN * u_amplitude * cos(angle)));

    gl_Position = u_transform * position;
    v_normal = normal * inversesqrt(max(dot(normal, normal), 1e-18));
    v_color = a_color.rgb;
    v_fog = vec2(dot(u_fog[0], position), -1.442695 * dot(u_fog[1], position));
    v_uv = a_uv;
}
