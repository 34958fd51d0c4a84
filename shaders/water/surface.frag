// Refraction, Fresnel reflection and highlights, from a normal for each pixel.
#ifdef GL_ES
precision mediump float;
#endif

// At mediump, a coordinate cannot tell the texels of a full-screen picture apart.
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define FINE highp
#else
#define FINE
#endif

uniform sampler2D u_texture0; // the picture below
uniform sampler2D u_texture1; // slopes
uniform FINE vec4 u_bounds;
uniform vec4 u_tint;       // and the reflection from straight above
uniform vec4 u_murk;       // and the strength of shading
uniform vec4 u_toward_sun; // and the highlight's sharpness
uniform vec3 u_horizon;
uniform vec3 u_zenith;
uniform vec3 u_sun;

varying FINE vec2 v_map;
varying FINE vec3 v_below;
varying vec4 v_bend;
varying vec4 v_toward_eye;

void main() {
    vec2 slope = (texture2D(u_texture1, v_map).xy - 128.0 / 255.0) * (255.0 / 254.0);
    FINE vec2 uv = (v_below.xy + (v_bend.xy * slope.x + v_bend.zw * slope.y)) / v_below.z;
    vec3 below = texture2D(u_texture0, clamp(uv, u_bounds.xy, u_bounds.zw)).rgb;

    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    float facing = dot(normal, v_toward_eye.xyz);
    vec3 mirrored = 2.0 * facing * normal - v_toward_eye.xyz;

    // Schlick's approximation.
    float grazing = 1.0 - abs(facing);
    float squared = grazing * grazing;
    float clear = (1.0 - squared * squared * grazing) * (1.0 - u_tint.w);
    vec3 sky = mix(u_horizon, u_zenith, clamp(mirrored.y, 0.0, 1.0));

    // A power of a cosine near 1 would band at mediump; the distance between directions does not.
    vec3 miss = mirrored - u_toward_sun.xyz;
    float off = min(dot(miss, miss) * u_toward_sun.w, 100.0);
    float glint = 1.0 / (1.0 + off * off);
    float lit = dot(normal.xz, u_toward_sun.xz) * u_murk.w;

    vec3 color = (below * u_tint.rgb + u_murk.rgb) * (clear * clamp(1.0 + lit, 0.0, 1.0));
    color += sky * (1.0 - clear) + u_horizon * (0.5 * max(lit, 0.0)) + u_sun * glint;
    gl_FragColor = vec4(color, v_toward_eye.w);
}
