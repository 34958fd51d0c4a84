// a holds the strength and half the picture's diagonal.
vec2 fisheye(vec2 p, float channel, vec4 a, vec4 b) {
    return p * (1.0 - a.x + a.x * length(p) / a.y);
}
