// Lifts a calm grid by the simulated heights, and refracts and lights each point.
// effects/water/draw.h describes the uniforms.
uniform mat4 u_transform;
uniform vec4 u_eye;
uniform vec4 u_below;
uniform vec4 u_bend;
uniform vec3 u_fog;
uniform vec4 u_depth;
uniform vec3 u_scales;
uniform vec4 u_murk;       // and the strength of shading
uniform vec4 u_toward_sun; // and the highlight's sharpness
uniform vec4 u_horizon;    // and the reflection from straight above
uniform vec3 u_zenith;

#ifdef DEEP
uniform vec3 u_tint;
uniform vec4 u_deep;       // and the mirror's distance
uniform vec4 u_absorption; // and 1 if the reflected picture is the sky's
varying vec3 v_filter;     // what is left of each colour of the picture below
#endif

#ifdef MIRROR
uniform vec4 u_mirror;
varying vec3 v_mirror;
#endif

attribute vec4 a_position; // y is the depth
attribute float a_stream0; // height
attribute float a_stream1; // cells from the shore
attribute float a_stream2; // two bytes of slope, packed as effects/water/field.h describes

varying vec3 v_below;
varying vec4 v_light; // what is added; and how much is left of the picture below, or if DEEP, is reflected

#ifdef SHARP_HIGHLIGHTS
varying vec4 v_miss; // from the sun to the mirrored ray, in highlight radii; and opacity
#else
uniform vec3 u_sun;
varying float v_opacity;
#endif

void main() {
    vec4 position = vec4(a_position.x, a_stream0 * u_scales.x, a_position.z, 1.0);
    vec4 clip = u_transform * position;
    gl_Position = clip;

    float high = floor(a_stream2 / 256.0);
    vec2 slope = (vec2(a_stream2 - 256.0 * high, high) - 128.0) / 254.0;
    float offshore = clamp(a_stream1 * u_scales.y, 0.0, 1.0);
    vec2 shift = (u_bend.xy * slope.x + u_bend.zw * slope.y) * offshore;
    v_below = vec3(u_below.xy * clip.w + u_below.zw * clip.xy + shift, clip.w) * u_scales.z;

    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec3 toward_eye = normalize(u_eye.xyz - position.xyz * u_eye.w);
    float facing = dot(normal, toward_eye);
    vec3 mirrored = 2.0 * facing * normal - toward_eye;

    // Schlick's approximation.
    float grazing = 1.0 - abs(facing);
    float squared = grazing * grazing;
    float clear = (1.0 - squared * squared * grazing) * (1.0 - u_horizon.w);

#ifdef MIRROR
    vec3 turn = (mirrored * vec3(1.0, -1.0, 1.0) + toward_eye) * (u_deep.w * offshore);
    vec3 in_mirror = vec3(clip.xy + (u_transform * vec4(turn, 0.0)).xy, clip.w) * u_scales.z;
    vec3 in_sky = vec3(mirrored.xz / (1.0 + abs(mirrored.y)), 1.0);
    vec3 seen = mix(in_mirror, in_sky, u_absorption.w);
    v_mirror = vec3(u_mirror.xy * seen.z + u_mirror.zw * seen.xy, seen.z);
    vec3 sky = vec3(0.0);
#else
    vec3 sky = mix(u_horizon.rgb, u_zenith, clamp(mirrored.y, 0.0, 1.0));
#endif

    float lit = dot(normal.xz, u_toward_sun.xz) * u_murk.w;
    float dimmed = clear * clamp(1.0 + lit, 0.0, 1.0);
    vec3 added = u_murk.rgb * dimmed + sky * (1.0 - clear) + u_horizon.rgb * (0.5 * max(lit, 0.0));

#ifdef DEEP
    // Refraction keeps the way back up within half as long again as the way down.
    vec3 left = exp(-u_absorption.rgb * (a_position.y * (1.25 - 0.25 * facing * facing)));
    v_filter = u_tint * left * dimmed;
    added += u_deep.rgb * (1.0 - left) * dimmed;
#endif

    float depth = max(dot(position, u_depth), 0.0);
    float unfogged = clamp(u_fog.x - u_fog.y * depth, 0.0, 1.0) * exp(-u_fog.z * depth);
    float opacity = min(a_stream1 + 1.0, 1.0) * unfogged;

    vec3 miss = (mirrored - u_toward_sun.xyz) * u_toward_sun.w;
#ifdef SHARP_HIGHLIGHTS
    v_miss = vec4(miss, opacity);
#else
    float off = dot(miss, miss);
    added += u_sun / (1.0 + off * off);
    v_opacity = opacity;
#endif
#ifdef DEEP
    v_light = vec4(added, 1.0 - clear);
#else
    v_light = vec4(added, dimmed);
#endif
}
