// Gives each point of the pool the place in the shadow buffer at which the camera sees it.
uniform mat4 u_transform;
uniform vec4 u_map; // from the viewport to the buffer: the origin, then the scale

attribute vec4 a_position;

varying vec3 v_place;

void main() {
    gl_Position = u_transform * a_position;
    v_place = vec3(u_map.xy * gl_Position.w + u_map.zw * gl_Position.xy, gl_Position.w);
}
