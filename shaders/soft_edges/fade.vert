// Tells each pixel of a sprite where it lies in the game's depth texture.
uniform mat4 u_transform;
uniform float u_range; // 0.5 if clip depth runs from -1 to 1, and 1 if from 0

attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_uv;

varying lowp vec4 v_color;
varying vec2 v_uv;
varying vec4 v_screen; // the texture coordinates and the depth, times w; and w

void main() {
    vec4 clip = u_transform * a_position;
    gl_Position = clip;
    v_color = a_color;
    v_uv = a_uv;
    v_screen = vec4((clip.xy + clip.w) * 0.5, mix(clip.w, clip.z, u_range), clip.w);
}
