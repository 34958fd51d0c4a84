// Flattens the mesh as effects/planar_shadow/kernel.wide.c does.
uniform mat4 u_transform; // from the plane's two axes, and the layer
uniform vec4 u_to_plane[3];
uniform vec4 u_light; // along the two axes and above the plane; w is 1 for a point, 0 for the sun
uniform float u_ceiling;
uniform vec4 u_color;

attribute vec4 a_position;
attribute vec4 a_color; // alpha is 1 for the colour copy and 0 for the depth copy

varying lowp vec4 v_color;

void main() {
    vec2 foot = vec2(dot(u_to_plane[0], a_position), dot(u_to_plane[1], a_position));
    float height = clamp(dot(u_to_plane[2], a_position), 0.0, u_ceiling);
    float reach = height / (u_light.z - u_light.w * height);
    gl_Position = u_transform * vec4(foot + (foot * u_light.w - u_light.xy) * reach,
                                     2.0 - a_color.a, 1.0);
    v_color = u_color * a_color.a;
}
