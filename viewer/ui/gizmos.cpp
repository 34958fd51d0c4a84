/* Draws the selected emitter's handles over the scene, and drags them. */
#include "ui/panels.h"

#include <algorithm>
#include <cstdio>

namespace {

constexpr float REACH = 9;

constexpr ImU32 TONES[] = {IM_COL32(240, 96, 96, 255),   IM_COL32(126, 214, 110, 255),
                           IM_COL32(98, 150, 255, 255),  IM_COL32(255, 200, 120, 255),
                           IM_COL32(120, 220, 240, 255), IM_COL32(225, 150, 240, 255)};

/* From the world to the screen. */
struct lens {
    float transform[16];
    ImVec2 corner, size;
};

/* False behind the eye. */
bool project(const lens &glass, lofx_vec3 point, ImVec2 &at) {
    const auto row = [&](int i) {
        const float *m = glass.transform + i;
        return m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
    };
    const float w = std::max(row(3), 1e-4f);
    at = glass.corner +
         ImVec2((1 + row(0) / w) * glass.size.x, (1 - row(1) / w) * glass.size.y) * 0.5f;
    return row(3) > 1e-4f;
}

lens lens_of(const gizmos &shown, const picture_frame &view) {
    lens glass = {{}, view.corner, view.size};
    lofx_camera_transform(&shown.view.camera, glass.transform);
    return glass;
}

void describe(const handle &knob, char *text, size_t size) {
    const auto number = [&](int i) { return static_cast<double>(knob.value[i]); };
    if (knob.type == HANDLE_SPREAD) {
        std::snprintf(text, size, "%s %.4g\u00b0", knob.name, number(1));
    } else if (knob.type == HANDLE_LENGTH) {
        const char *const axes[] = {" x", " y", " z"};
        std::snprintf(text, size, "%s%s %.4g", knob.name,
                      knob.tone <= TONE_Z ? axes[knob.tone] : "", number(0));
    } else {
        std::snprintf(text, size, "%s %.4g, %.4g, %.4g", knob.name, number(0), number(1),
                      number(2));
    }
}

void draw_label(const handle &knob, ImVec2 at, const picture_frame &view) {
    char text[128];
    describe(knob, text, sizeof text);
    const ImVec2 size = ImGui::CalcTextSize(text) + ImVec2(12, 6);
    const ImVec2 corner = {std::min(at.x + 12, view.corner.x + view.size.x - size.x),
                           std::max(at.y - 8 - size.y, view.corner.y)};
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(corner, corner + size, IM_COL32(12, 13, 16, 215), 4);
    canvas->AddText(corner + ImVec2(6, 3), BRIGHT, text);
}

} // namespace

bool find_gizmos(workbench &bench, const picture_frame &view) {
    gizmos &shown = bench.handles;
    shown.set.knob_count = shown.set.line_count = 0;
    if (!bench.panels_hidden && bench.page->emitters != nullptr &&
        bench.pick.slot.page == nullptr) {
        const demo *scene = bench.work->shown;
        shown.view = handle_view_of(
            scene, monitor_camera(&bench.screen, scene, &bench.view, bench.area), view.size.y);
        handles_find(&shown.set, bench.work, bench.page, bench.emitter, bench.tab, &shown.view);
    }
    return shown.set.knob_count > 0;
}

bool reach_for_gizmo(workbench &bench, const picture_frame &view) {
    gizmos &shown = bench.handles;
    const lens glass = lens_of(shown, view);
    const handle *nearest = nullptr;
    float least = REACH;
    for (int i = 0; i < shown.set.knob_count; i++) {
        ImVec2 at;
        if (project(glass, shown.set.knobs[i].position, at) &&
            distance(at, ImGui::GetMousePos()) <= least) {
            least = distance(at, ImGui::GetMousePos());
            nearest = &shown.set.knobs[i];
        }
    }
    if (nearest != nullptr) {
        const ImVec2 pointer = pointer_in(view);
        shown.grip = handle_press(nearest, pointer.x, pointer.y);
    }
    return nearest != nullptr;
}

/* The knob may have gone meanwhile, with its emitter or its whole document. */
static const handle *held_gizmo(const workbench &bench) {
    const gizmos &shown = bench.handles;
    const handle *end = shown.set.knobs + shown.set.knob_count;
    const handle *found = std::find_if(shown.set.knobs, end, [&](const handle &knob) {
        return knob.value == shown.grip.knob.value && knob.type == shown.grip.knob.type;
    });
    return found != end ? found : nullptr;
}

void drag_gizmo(workbench &bench, const picture_frame &view) {
    const gizmos &shown = bench.handles;
    const ImVec2 pointer = pointer_in(view);
    if (const handle *knob = held_gizmo(bench)) {
        handle_drag(&shown.grip, &shown.view, pointer.x, pointer.y, knob->value);
        action_check(&bench, document_commit(&bench.work->doc, bench.page));
        find_gizmos(bench, view);
    }
}

bool shows_path(const workbench &bench) {
    return bench.handles.set.knob_count > 0 && bench.tab == TAB_LAUNCH &&
           bench.page->emitters[bench.emitter].shape.type == LOFX_SHAPE_PATH;
}

/* A new point starts on the last, and is dragged from there to the pointer. */
bool add_or_remove_point(workbench &bench, const picture_frame &view) {
    handle_grip &grip = bench.handles.grip;
    lofx_shape &shape = bench.page->emitters[bench.emitter].shape;
    lofx_path_point *end = shape.points + shape.point_count;
    const bool on_knob = reach_for_gizmo(bench, view);
    lofx_path_point *hit = std::find_if(shape.points, end, [&](const lofx_path_point &point) {
        return on_knob && &point.position.x == grip.knob.value;
    });
    if (hit != end) {
        std::copy(hit + 1, end, hit);
        shape.point_count--;
        action_check(&bench, document_commit(&bench.work->doc, bench.page));
    }
    if (hit != end || shape.point_count == LOFX_MAX_PATH_POINTS) {
        return false;
    }
    *end = shape.point_count++ > 0 ? end[-1] : lofx_path_point{};
    grip.knob.value = &end->position.x;
    grip.knob.type = HANDLE_VECTOR;
    find_gizmos(bench, view);
    const handle *added = held_gizmo(bench);
    ImVec2 at;
    if (added != nullptr && project(lens_of(bench.handles, view), added->position, at)) {
        at = place_in(view, at);
        grip = handle_press(added, at.x, at.y);
        drag_gizmo(bench, view);
        return true;
    }
    action_check(&bench, document_commit(&bench.work->doc, bench.page));
    return false;
}

void draw_gizmos(const workbench &bench, const picture_frame &view, bool held) {
    const handle_set &set = bench.handles.set;
    const lens glass = lens_of(bench.handles, view);
    const handle *lit = held ? held_gizmo(bench) : nullptr;
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    ImVec2 from;
    ImVec2 to;
    for (const bool is_shadow : {true, false}) { /* so that they show against a bright effect */
        for (const handle_line *line = set.lines; line < set.lines + set.line_count; line++) {
            if (project(glass, line->from, from) && project(glass, line->to, to)) {
                canvas->AddLine(from, to,
                                is_shadow ? IM_COL32(0, 0, 0, 70)
                                          : with_alpha(TONES[line->tone], 215),
                                is_shadow ? 3.5f : 1.3f);
            }
        }
    }
    for (const handle *knob = set.knobs; knob < set.knobs + set.knob_count; knob++) {
        if (project(glass, knob->position, to)) {
            draw_knob(to, TONES[knob->tone], knob == lit);
        }
    }
    if (lit != nullptr && project(glass, lit->position, to)) {
        draw_label(*lit, to, view);
    }
}
