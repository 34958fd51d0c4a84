// a holds the sway, the frequency and the centre; b holds the radii and the two phases.
vec2 heat_haze(vec2 p, float channel, vec4 a, vec4 b) {
    vec2 from = p - a.zw;
    vec2 scaled = from / b.xy;
    float heat = smoothstep(0.0, 1.0, 1.0 - dot(scaled, scaled));
    vec2 q = from * a.y;
    float first = sin(q.y + 0.4 * q.x + b.z);
    float second = sin(0.8 * q.y - 0.7 * q.x + b.w + first);
    return p + 0.5 * a.x * heat * vec2(first + second, first * second);
}
