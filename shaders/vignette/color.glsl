// a holds the opacity, the start, and the inverses of the falloff and the aspect; b is the colour.
vec3 vignette(vec3 color, vec2 p, vec4 a, vec4 b) {
    float t = clamp((1.41421 * length(vec2(p.x * a.w, p.y)) - a.y) * a.z, 0.0, 1.0);
    return mix(color, b.rgb, a.x * t * t * (3.0 - 2.0 * t));
}
