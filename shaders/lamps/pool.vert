// Colours one pass over a pool as effects/lamps/draw.c does, so that the pool stays on the GPU while
// its lamp flickers and the camera moves through fog.
uniform mat4 u_transform;
uniform vec4 u_fog[2];
uniform vec3 u_colors[4]; // the lamp's, its rival's, the albedo and the fog's
uniform vec3 u_pass;      // the gain so far, and then whether this pass multiplies or adds

attribute vec4 a_position;
attribute vec4 a_stream0;  // the light before this lamp, and the share of this lamp's that arrives
attribute float a_stream1; // the share of its rival's

varying lowp vec4 v_color;

void main() {
    float clear =
        clamp(dot(u_fog[0], a_position), 0.0, 1.0) * exp(-max(dot(u_fog[1], a_position), 0.0));
    vec3 wanted = u_colors[0] * (a_stream0.a * clear);
    vec3 surface = a_stream0.rgb * u_colors[2] + u_colors[1] * a_stream1;
    vec3 held = max(mix(u_colors[3], surface, clear), 1e-5);
    gl_Position = u_transform * a_position;
    v_color = vec4(clamp((wanted - u_pass.x * held) / (u_pass.y * held + u_pass.z), 0.0, 1.0), u_pass.z);
}
