// a holds the zoom times the turn's cosine and sine, and then the shift.
vec2 screen_shake(vec2 p, float channel, vec4 a, vec4 b) {
    return a.x * p + a.y * vec2(-p.y, p.x) + a.zw;
}
