/* What the C++ files of the viewer share. Lengths are in units, which are pixels at density 1. */
#ifndef VIEWER_UI_PANELS_H
#define VIEWER_UI_PANELS_H

#include "ui/dear_imgui.h"

extern "C" {
#include "ui/actions.h"
#include "ui/file_actions.h"
}

#include <cmath>
#include <string>

constexpr ImU32 ACCENT = IM_COL32(255, 164, 84, 255);
constexpr ImU32 BRIGHT = IM_COL32(228, 231, 238, 255);
constexpr ImU32 DIM = IM_COL32(142, 149, 164, 255);
constexpr ImU32 WELL = IM_COL32(18, 19, 24, 255);
constexpr ImU32 ALARM = IM_COL32(255, 122, 106, 255);

constexpr float LABEL_WIDTH = 122;
constexpr float TRACK_HEIGHT = 19;

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float times) { return {a.x * times, a.y * times}; }
inline float distance(ImVec2 a, ImVec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

inline ImU32 with_alpha(ImU32 color, int alpha) {
    return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, alpha);
}

/* Textures are named by where their pointer lives, which is read when the frame is drawn: by then
   an edit may have replaced the texture. */
inline ImTextureID texture_in(lofx_texture *const &slot) { return texture_id_of(&slot); }

/* layout.cpp */
void show_panels(workbench &bench);

/* After an undo, a reload or a removal, moves the selection to something that exists. */
void check_selection(workbench &bench);

/* Each of these fills the current window. */
void show_toolbar(workbench &bench);
void show_modes(workbench &bench);
void show_gallery(workbench &bench);
void show_stage(workbench &bench);
void show_timeline(workbench &bench);
void show_costs(workbench &bench);
void show_inspector(workbench &bench);

/* gallery.cpp: the thumbnail of a scene or a preset. True if it was clicked. */
bool catalogue_card(workbench &bench, int index, bool open);

/* effects.cpp: a scene's list of effects, which chooses the inspector's sheet. */
void show_effects(workbench &bench);

/* emitter_list.cpp */
void show_emitters(workbench &bench);

/* Commits a change to the list, unless `emitter` is -1. */
void select_after_edit(workbench &bench, int emitter);

/* A list of rows that are TRACK_HEIGHT high, which scrolls to one when it is newly selected. */
void begin_rows(const char *name, ImVec2 size);
void reveal_row(int row);
void end_rows();
bool track_name(const char *name, bool selected, ImU32 color, float width);
void show_emitter_row(workbench &bench, int index, float width);

/* tracks.cpp: time runs across the screen from 0 at `left` to `span` at `right`. */
struct ruler {
    float left, right, span;
};
void show_tracks(workbench &bench, const ruler &scale, float height);

/* The scene's picture on the screen. Side by side, it is the left one. */
struct picture_frame {
    ImVec2 corner, size;
};

/* From -1 at the bottom left to 1 at the top right. */
inline ImVec2 place_in(const picture_frame &view, ImVec2 point) {
    const ImVec2 at = point - view.corner;
    return {2 * at.x / view.size.x - 1, 1 - 2 * at.y / view.size.y};
}

inline ImVec2 pointer_in(const picture_frame &view) { return place_in(view, ImGui::GetMousePos()); }

/* gizmos.cpp: the first two give whether there are any, and whether one is under the pointer. */
bool find_gizmos(workbench &bench, const picture_frame &view);
bool reach_for_gizmo(workbench &bench, const picture_frame &view);
void drag_gizmo(workbench &bench, const picture_frame &view);

/* Whether the handles are those of a path, and what Ctrl and a click do to that. The second gives
   true if it added a point, which is then held. */
bool shows_path(const workbench &bench);
bool add_or_remove_point(workbench &bench, const picture_frame &view);
void draw_gizmos(const workbench &bench, const picture_frame &view, bool held);

/* picker.cpp: the slot is a texture with a region, in the selected emitter. */
void open_picker(workbench &bench, const file_slot &slot);
void show_picker(workbench &bench);

/* dialogs.cpp */
void show_dialogs(workbench &bench);

/* A button with a key. The key that opened a dialog does not also answer it. */
bool answered(const char *label, int key, bool usual = false);

/* browser_dialog.cpp */
const char *browser_title(const browser &files);
void show_browser(workbench &bench);

/* A struct that is being edited. A right click on a label takes it back to its value in `base`. */
struct scope {
    const lofx_param_table *table;
    void *owner;
    const void *base;
    std::string prefix = {};                    /* of its members' keys */
    const lofx_emitter_desc *emitter = nullptr; /* if it is in one, only what applies is shown */
    const char *query = nullptr;                /* if there is one, only what it finds is */
    bool in_help = false;
};

/* fields.cpp: the rows of one parameter, and of them all. True if the owner changed. */
bool edit_param(workbench &bench, const scope &where, const lofx_param &param);
bool edit_params(workbench &bench, const scope &where);

/* curves.cpp: the part of a curve or a gradient that runs over `axis`, such as "life". */
bool edit_curve_keys(const lofx_param &param, lofx_curve &curve, const char *axis);
bool edit_gradient_keys(lofx_gradient &gradient, const char *axis);

/* widgets.cpp: each fills what is left of the line. */
bool edit_numbers(float *values, int count, float low, float high);
bool edit_range(lofx_range &range, float low, float high);
bool edit_color(lofx_color &color, float width);
bool edit_color_range(lofx_color_range &range);

/* Gives the text once typing has ended, and otherwise NULL. */
const char *edit_text(const char *text, size_t size, const char *hint, float margin = 0);

/* Part of a texture, as large as fits in a box. */
void draw_sprite(lofx_texture *const &texture, lofx_rect region, ImVec2 corner, ImVec2 room);

/* theme.cpp */
void apply_theme(float density);
void tooltip(const char *text);
bool button(const char *label, const char *help, bool enabled = true);
bool toggle(const char *label, const char *help, bool on, bool enabled = true, float width = 0);
bool slider(const char *id, float &value, float low, float high, const char *format);
void draw_knob(ImVec2 at, ImU32 color, bool lit);

/* A dark child window. ImGui::EndChild() ends it. */
void begin_well(const char *name, ImVec2 size);
bool key_pressed(int key, bool repeat = false);

/* For the popup or the list of choices that is being filled. */
void close_on_escape();

/* A row of a list. A user's name is drawn rather than made its label, where "##" has a meaning. */
bool named_choice(int id, const char *name, bool chosen);

#endif
