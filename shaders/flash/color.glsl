// a holds the opacity and the colour.
vec3 flash(vec3 color, vec2 p, vec4 a, vec4 b) {
    return mix(color, a.yzw, a.x);
}
