// a holds the strength along each axis.
vec2 chromatic_aberration(vec2 p, float channel, vec4 a, vec4 b) {
    return p * (1.0 - a.xy * channel);
}
