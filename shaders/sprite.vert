// Places one corner of a sprite. The attributes are lofx_sprite and lofx_sprite_form as they lie
// in memory.
uniform mat4 u_transform;

attribute vec2 a_position; // the corner: -1 or 1 along the right and up axes
attribute vec4 a_color;
attribute vec4 a_uv; // the centre and the radius

#ifdef ONE_FORM
uniform vec4 u_form[3];
#define a_stream0 u_form[0]
#define a_stream1 u_form[1]
#define a_stream2 u_form[2]
#else
// The two axes are read as four numbers and two, which keeps each attribute on a 4-byte boundary.
attribute vec4 a_stream0;
attribute vec2 a_stream1;
attribute vec4 a_stream2;
#endif

varying lowp vec4 v_color;
varying vec2 v_uv;

void main() {
    vec3 center = a_uv.xyz;
    float radius = a_uv.w;
    vec3 right = a_stream0.xyz;
    vec3 up = vec3(a_stream0.w, a_stream1.xy);
    vec4 region = a_stream2 / 65535.0;

    vec3 offset = (a_position.x * right + a_position.y * up) * (radius / 32767.0);
    gl_Position = u_transform * vec4(center + offset, 1.0);
    v_color = a_color;
    v_uv = mix(region.xw, region.zy, a_position * 0.5 + 0.5);
}
