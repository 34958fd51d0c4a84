// The light on a surface, to multiply by its albedo. `up` has unit length. `normal` need not: it
// may come straight from a varying.
vec3 lofx_hemisphere(vec3 normal, vec3 up, vec3 sky, vec3 ground) {
    float upward = dot(normal, up) * inversesqrt(max(dot(normal, normal), 0.0001));
    return mix(ground, sky, 0.5 + 0.5 * upward);
}
