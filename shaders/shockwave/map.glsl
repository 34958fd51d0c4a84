// a holds the push, the radius and the centre; b holds half the ring's width.
vec2 shockwave(vec2 p, float channel, vec4 a, vec4 b) {
    vec2 away = p - a.zw;
    float reach = max(length(away), 1e-6);
    float x = clamp((reach - a.y) / b.x, -1.0, 1.0);
    return p - away * (a.x * x * (1.0 - x * x) * (1.0 - x * x) / reach);
}
