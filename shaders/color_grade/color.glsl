// a holds the offset, and each channel's gain less 1; b holds the saturation less 1.
vec3 color_grade(vec3 color, vec2 p, vec4 a, vec4 b) {
    color += color * a.yzw + a.x;
    color += (color - dot(color, vec3(0.299, 0.587, 0.114))) * b.x;
    return max(color, 0.0);
}
