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
varying vec3 v_color;
varying vec2 v_uv;
varying vec2 v_fog;

void main() {
    vec3 albedo = texture2D(u_texture0, v_uv).rgb * v_color;
    vec3 lit = albedo * lofx_hemisphere(v_normal, u_up, u_sky, u_ground);
    float clearness = clamp(v_fog.x * exp2(v_fog.y), 0.0, 1.0); // one of the two is always 1
    gl_FragColor = vec4(mix(u_fog_color, lit, clearness), 1.0);
}
