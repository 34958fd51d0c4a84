/* What lies over the scene: the pointer's gestures, labels and notices. */
#include "ui/panels.h"

extern "C" {
#include "ui/overlay.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace {

constexpr float MARGIN = 10;
constexpr float RING_RADIUS = 8;
constexpr double NOTICE_SECONDS = 4;
constexpr double LETTERS_A_SECOND = 20;

enum grip { GRIP_ORBIT, GRIP_RING, GRIP_WIPE, GRIP_GIZMO };

picture_frame frame_of(const workbench &bench) {
    const float share = bench.screen.mode == MONITOR_SIDE_BY_SIDE ? 0.5f : 1;
    const ImVec2 size = ImGui::GetWindowSize();
    return {ImGui::GetWindowPos(), {size.x * share, size.y}};
}

/* It makes way for the handles, which often lie just there. */
bool find_ring(const workbench &bench, const picture_frame &view, ImVec2 &center) {
    ImVec2 at;
    const bool found = !bench.panels_hidden && bench.handles.set.knob_count == 0 &&
                       action_find_effect(&bench, &at.x, &at.y);
    center = view.corner + ImVec2((at.x + 1) / 2 * view.size.x, (1 - at.y) / 2 * view.size.y);
    return found;
}

grip grip_under_pointer(workbench &bench, const picture_frame &view) {
    if (reach_for_gizmo(bench, view)) {
        return GRIP_GIZMO;
    }
    const ImVec2 pointer = ImGui::GetMousePos();
    ImVec2 ring;
    if (find_ring(bench, view, ring) && distance(pointer, ring) < RING_RADIUS + 4) {
        return GRIP_RING;
    }
    const float divider = view.corner.x + bench.wipe * view.size.x;
    const bool on_divider =
        bench.screen.mode == MONITOR_WIPE && std::fabs(pointer.x - divider) < 10;
    return on_divider ? GRIP_WIPE : GRIP_ORBIT;
}

void drag(workbench &bench, const picture_frame &view, grip held) {
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    const ImVec2 at = pointer_in(view);
    if (held == GRIP_ORBIT) {
        orbit_drag(&bench.view, bench.work->shown, moved.x / view.size.y, moved.y / view.size.y);
    } else if (held == GRIP_WIPE) {
        bench.wipe = std::min(std::max((at.x + 1) / 2, 0.0f), 1.0f);
    } else if (held == GRIP_GIZMO) {
        drag_gizmo(bench, view);
    } else {
        action_drag_effect(&bench, at.x, at.y);
    }
}

/* Gives what the dragging button holds, or would take hold of. */
grip answer_pointer(workbench &bench, const picture_frame &view) {
    const ImGuiIO &io = ImGui::GetIO();
    const bool swapped = bench.work->shown->type->invites_touch;
    const ImGuiMouseButton touches = swapped ? ImGuiMouseButton_Left : ImGuiMouseButton_Right;
    const ImGuiMouseButton drags = swapped ? ImGuiMouseButton_Right : ImGuiMouseButton_Left;
    ImGui::SetCursorScreenPos(view.corner);
    ImGui::InvisibleButton("scene", ImGui::GetWindowSize(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    int *held = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("grip"));
    const bool moved = ImGui::IsItemActive() && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0);
    const ImVec2 at = pointer_in(view);
    if (ImGui::IsItemClicked(drags) && io.KeyCtrl && shows_path(bench)) {
        *held = add_or_remove_point(bench, view) ? GRIP_GIZMO : GRIP_ORBIT;
    } else if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
        *held = grip_under_pointer(bench, view);
    } else if (moved && io.MouseDown[drags]) {
        drag(bench, view, static_cast<grip>(*held));
    }
    if (ImGui::IsItemClicked(touches)) {
        action_touch(&bench, DEMO_PRESS, at.x, at.y);
        bench.touching = true;
    } else if (bench.touching && (moved || !io.MouseDown[touches])) {
        bench.touching = io.MouseDown[touches];
        action_touch(&bench, bench.touching ? DEMO_DRAG : DEMO_RELEASE, at.x, at.y);
    }
    if (ImGui::IsItemHovered()) {
        orbit_zoom(&bench.view, bench.work->shown, io.MouseWheel,
                   at.x / 2 * view.size.x / view.size.y, -at.y / 2);
    }
    return static_cast<grip>(*held);
}

/* `side` runs from 0 to 1 across the scene each way. */
void badge(ImVec2 side, ImU32 color, const char *text) {
    const ImVec2 padding = {8, 4};
    const ImVec2 room = ImGui::GetWindowSize() - ImVec2(2 * MARGIN, 2 * MARGIN);
    const float wrap = std::max(room.x - 2 * padding.x, 1.0f);
    const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, wrap) + padding + padding;
    const ImVec2 corner = ImGui::GetWindowPos() + ImVec2(MARGIN + side.x * (room.x - size.x),
                                                         MARGIN + side.y * (room.y - size.y));
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(corner, corner + size, IM_COL32(12, 13, 16, 215), 4);
    canvas->AddText(nullptr, 0, corner + padding, color, text, nullptr, wrap);
}

void show_comparison(const workbench &bench, const picture_frame &view, grip held) {
    const monitor &screen = bench.screen;
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const float share = screen.mode == MONITOR_WIPE ? bench.wipe : 1;
    const ImVec2 end = view.corner + ImVec2(view.size.x * share, view.size.y);
    const bool compared = screen.mode != MONITOR_SIDE_BY_SIDE && screen.compared.texture != nullptr;
    if (compared) {
        canvas->AddImage(texture_in(screen.compared.texture), view.corner, end, {0, 0},
                         {screen.compared.right * share, screen.compared.bottom});
    }
    if (screen.mode != MONITOR_DIFFERENCE) {
        badge({0, 0}, BRIGHT, "Shader");
        badge({1, 0}, BRIGHT, "Fallback");
        canvas->AddLine({end.x, view.corner.y}, end, held == GRIP_WIPE ? ACCENT : DIM);
    }
    if (screen.mode == MONITOR_WIPE) {
        const ImVec2 middle = {end.x + 0.5f, end.y - view.size.y / 2};
        canvas->AddRectFilled(middle - ImVec2(3, 16), middle + ImVec2(3, 16), ACCENT, 3);
    }
    if (compared) {
        char psnr[32];
        std::snprintf(psnr, sizeof psnr, "PSNR %.1f dB", screen.psnr);
        badge({0.5f, 0}, ACCENT, std::isinf(screen.psnr) ? "The paths are equal" : psnr);
    }
}

void show_overdraw_scale(const picture_frame &view) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    ImVec2 corner = view.corner + ImVec2(MARGIN, MARGIN);
    for (int layers = 1; layers <= 64; layers *= 2, corner.x += 28) {
        const ImU32 color =
            ImColor(std::min(OVERDRAW_RED * layers, 255), std::min(OVERDRAW_GREEN * layers, 255),
                    std::min(OVERDRAW_BLUE * layers, 255));
        char count[16];
        std::snprintf(count, sizeof count, "%d", layers);
        canvas->AddRectFilled(corner, corner + ImVec2(28, 21), color);
        canvas->AddText(corner + ImVec2(14 - ImGui::CalcTextSize(count).x / 2, 3),
                        layers < 16 ? BRIGHT : WELL, count);
    }
    canvas->AddRect(view.corner + ImVec2(MARGIN, MARGIN), corner + ImVec2(0, 21), DIM);
    canvas->AddText(corner + ImVec2(8, 3), BRIGHT, "layers");
}

} // namespace

void show_stage(workbench &bench) {
    const picture_frame view = frame_of(bench);
    find_gizmos(bench, view);
    ImGui::PushClipRect(view.corner, view.corner + ImGui::GetWindowSize(), false);
    const grip held = answer_pointer(bench, view);
    if (bench.screen.mode == MONITOR_OVERDRAW) {
        show_overdraw_scale(view);
    } else if (bench.screen.mode != MONITOR_SINGLE) {
        show_comparison(bench, view, held);
    }
    draw_gizmos(bench, view, held == GRIP_GIZMO);
    if (shows_path(bench) && bench.screen.mode == MONITOR_SINGLE) {
        badge({0, 0}, DIM, "Ctrl+click adds a point, or removes one");
    }
    ImVec2 ring;
    if (find_ring(bench, view, ring)) {
        const ImU32 color = held == GRIP_RING ? ACCENT : IM_COL32(255, 255, 255, 130);
        ImGui::GetWindowDrawList()->AddCircle(ring, RING_RADIUS, color, 0, 1.5f);
        if (held == GRIP_RING) {
            tooltip("Drag the effect about. R puts it back.");
        }
    }
    if (!bench.panels_hidden &&
        lofx_world_get_stats(bench.work->shown->world).dropped_particles > 0) {
        badge({0, 0.1f}, ACCENT, "Some particles did not fit: raise the capacity");
    }
    const double reading = static_cast<double>(std::strlen(bench.notice)) / LETTERS_A_SECOND;
    const bool fresh = glfwGetTime() - bench.notice_time < NOTICE_SECONDS + reading;
    if (!bench.panels_hidden && bench.notice[0] != 0 && (fresh || session_is_broken(bench.work))) {
        badge({0.5f, 1}, bench.notice_is_error ? ALARM : BRIGHT, bench.notice);
    }
    ImGui::PopClipRect();
}
