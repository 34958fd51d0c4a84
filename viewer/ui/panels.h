/* What the C++ files of the viewer share. Lengths are in units, which are pixels at density 1. */
#ifndef VIEWER_UI_PANELS_H
#define VIEWER_UI_PANELS_H

#include "ui/dear_imgui.h"

extern "C" {
#include "ui/actions.h"
}

constexpr ImU32 ACCENT = IM_COL32(255, 164, 84, 255);
constexpr ImU32 BRIGHT = IM_COL32(228, 231, 238, 255);
constexpr ImU32 DIM = IM_COL32(142, 149, 164, 255);
constexpr ImU32 WELL = IM_COL32(18, 19, 24, 255);
constexpr ImU32 ALARM = IM_COL32(255, 122, 106, 255);

constexpr float LABEL_WIDTH = 122;

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }

/* Textures are named by where their pointer lives, which is read when the frame is drawn: by then
   an edit may have replaced the texture. */
inline ImTextureID texture_in(lofx_texture *const &slot) { return texture_id_of(&slot); }

/* layout.cpp */
void show_panels(workbench &bench);

/* Each of these fills the current window. */
void show_toolbar(workbench &bench);
void show_modes(workbench &bench);
void show_gallery(workbench &bench);
void show_stage(workbench &bench);
void show_timeline(workbench &bench);
void show_costs(workbench &bench);
void show_inspector(workbench &bench);

/* effects.cpp: a scene's list of effects, which chooses the inspector's sheet. */
void show_effects(workbench &bench);

/* dialogs.cpp */
void show_dialogs(workbench &bench);

/* fields.cpp: a row for each parameter from `first` up to `last`. A right click on its label takes
   it back to its value in `base`. True if `owner` changed. */
bool edit_params(workbench &bench, const lofx_param *first, const lofx_param *last, void *owner,
                 const void *base);

/* curves.cpp: the part of a curve or a gradient that runs over a particle's life. */
bool edit_curve_keys(const lofx_param &param, lofx_curve &curve);
bool edit_gradient_keys(lofx_gradient &gradient);

/* widgets.cpp: each fills what is left of the line. */
bool edit_numbers(float *values, int count, float low, float high);
bool edit_range(lofx_range &range, float low, float high);
bool edit_color(lofx_color &color, float width);
bool edit_color_range(lofx_color_range &range);

/* Gives the text once typing has ended, and otherwise NULL. */
const char *edit_text(const char *text, size_t size, const char *hint);

/* theme.cpp */
void apply_theme(float density);
void tooltip(const char *text);
bool button(const char *label, const char *help, bool enabled = true);
bool toggle(const char *label, const char *help, bool on, bool enabled = true, float width = 0);
bool slider(const char *id, float &value, float low, float high, const char *format);
bool key_pressed(int key, bool repeat = false);

/* A row of a list. A user's name is drawn rather than made its label, where "##" has a meaning. */
bool named_choice(int id, const char *name, bool chosen);

#endif
