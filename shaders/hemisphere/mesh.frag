// light.glsl comes before this.
#ifdef GL_ES
precision mediump float;
#endif

uniform sampler2D u_texture0;
uniform vec3 u_up;
uniform vec3 u_sky;
uniform vec3 u_ground;
uniform vec3 u_fog_color;

varying vec3 v_normal;
varying vec4 v_color;
varying vec2 v_uv;

void main() {
    vec3 albedo = texture2D(u_texture0, v_uv).rgb * v_color.rgb;
    vec3 lit = albedo * lofx_hemisphere(v_normal, u_up, u_sky, u_ground);
    gl_FragColor = vec4(mix(u_fog_color, lit, v_color.a), 1.0);
}
