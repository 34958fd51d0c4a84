/* Where each panel goes, and the keys that work everywhere. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
#include "edit/mixer.h"
#include "edit/outline.h"
}

#include <algorithm>
#include <cmath>

namespace {

constexpr float BAR_HEIGHT = 37;
constexpr float GALLERY_WIDTH = THUMBNAIL_WIDTH + 24;
constexpr float COSTS_SHARE = 0.6f; /* of the stage's height */
constexpr float NARROWEST_WITH_GALLERY = 900;

/* Dear ImGui 1.86 aborts if a window takes the focus in the frame in which a dialog opens. */
constexpr ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoFocusOnAppearing |
                                   ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus;
constexpr ImGuiWindowFlags STILL =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

float inspector_width(ImVec2 window) {
    return std::clamp(std::floor(window.x / 4), 340.0f, 440.0f);
}

/* A low window has no room for tracks, and a tall one has room for more. */
float timeline_height(ImVec2 window) {
    const float rows = std::min(5 + std::floor((window.y - 600) / 60), 10.0f);
    return rows < 3 ? 96 : 83 + rows * TRACK_HEIGHT;
}

void panel(workbench &bench, const char *name, void (*show)(workbench &), ImVec2 from, ImVec2 to,
           ImGuiWindowFlags flags) {
    if (to.x - from.x < 1 || to.y - from.y < 1) {
        return;
    }
    ImGui::SetNextWindowPos(from);
    ImGui::SetNextWindowSize(to - from);
    if (ImGui::Begin(name, nullptr, FIXED | flags)) {
        show(bench);
    }
    ImGui::End();
}

void stage(workbench &bench, ImVec2 from, ImVec2 to) {
    const auto pixels = [&](float units) {
        return static_cast<int>(std::lround(units * bench.density));
    };
    bench.area = {pixels(from.x), pixels(from.y), pixels(to.x) - pixels(from.x),
                  pixels(to.y) - pixels(from.y)};
    panel(bench, "stage", show_stage, from, to, STILL | ImGuiWindowFlags_NoBackground);
}

void answer_control_keys(workbench &bench) {
    const bool shift = ImGui::GetIO().KeyShift;
    if (key_pressed('Z', true) && !shift) {
        document_undo(&bench.work->doc);
    } else if (key_pressed('Y', true) || key_pressed('Z', true)) {
        document_redo(&bench.work->doc);
    } else if (key_pressed('S')) {
        action_save(&bench, shift);
    } else if (key_pressed('N')) {
        bench.asking = QUESTION_NEW;
    } else if (key_pressed('O')) {
        action_browse(&bench, BROWSE_OPEN, nullptr);
    } else if (key_pressed('F') && !bench.panels_hidden) {
        bench.pick.slot.page = nullptr;
        bench.wants_search = true;
    }
}

void answer_emitter_keys(workbench &bench, bool control) {
    sheet *page = bench.page;
    if (control && key_pressed('C')) {
        action_copy(&bench);
    } else if (control && key_pressed('V')) {
        action_paste(&bench);
    } else if (control && key_pressed('D')) {
        select_after_edit(bench, emitters_add(page, &page->emitters[bench.emitter]));
    } else if (key_pressed(GLFW_KEY_DELETE)) {
        select_after_edit(bench, emitters_remove(page, bench.emitter));
    } else if (!control && (key_pressed('M') || key_pressed('S'))) {
        mixer_flip(&bench.work->doc, page, bench.emitter,
                   key_pressed('M') ? MIXER_MUTE : MIXER_SOLO);
    } else if (key_pressed(GLFW_KEY_UP, true) || key_pressed(GLFW_KEY_DOWN, true)) {
        bench.emitter += key_pressed(GLFW_KEY_UP, true) ? -1 : 1;
    }
}

/* It shuts the picker, or ends a search, before it quits. */
void answer_escape(workbench &bench) {
    if (bench.pick.slot.page != nullptr && !bench.panels_hidden) {
        bench.pick.slot.page = nullptr;
    } else if (bench.search[0] != 0 && !bench.panels_hidden) {
        bench.search[0] = 0;
    } else {
        action_quit(&bench);
    }
}

void answer_plain_keys(workbench &bench) {
    for (int mode = MONITOR_SINGLE; mode <= MONITOR_DIFFERENCE; mode++) {
        if (key_pressed('1' + mode)) {
            action_set_mode(&bench, static_cast<monitor_mode>(mode));
        }
    }
    bench.paused = bench.paused != key_pressed(GLFW_KEY_SPACE);
    bench.panels_hidden = bench.panels_hidden != key_pressed('H');
    bench.costs.shown = bench.costs.shown != key_pressed('C');
    bench.screen.grids = bench.screen.grids != key_pressed('G');
    bench.screen.guides = bench.screen.guides != key_pressed('L');
    if (key_pressed(GLFW_KEY_LEFT) || key_pressed(GLFW_KEY_RIGHT)) {
        action_open_next(&bench, key_pressed(GLFW_KEY_LEFT) ? -1 : 1);
    } else if (key_pressed(',', true) || key_pressed('.', true)) {
        action_step(&bench, key_pressed(',', true) ? -1 : 1);
    } else if (key_pressed('P')) {
        action_swap_paths(&bench);
    } else if (key_pressed('R')) {
        action_replay(&bench);
    } else if (key_pressed(GLFW_KEY_ESCAPE)) {
        answer_escape(bench);
    }
}

void answer_keys(workbench &bench) {
    const bool control = ImGui::GetIO().KeyCtrl;
    if (bench.page->emitters != nullptr && !ImGui::IsAnyItemActive()) {
        answer_emitter_keys(bench, control);
    }
    (control ? answer_control_keys : answer_plain_keys)(bench);
}

} // namespace

void check_selection(workbench &bench) {
    const document &doc = bench.work->doc;
    if (bench.page->kind != nullptr && outline_find(&doc, bench.page) == nullptr) {
        bench.page = doc.environment;
    }
    if (bench.page->emitters != nullptr) {
        bench.emitter = std::clamp(bench.emitter, 0, emitters_count(bench.page) - 1);
    }
    if (bench.pick.slot.page != bench.page) {
        bench.pick.slot.page = nullptr;
    }
}

void show_panels(workbench &bench) {
    const ImGuiIO &io = ImGui::GetIO();
    const bool keys_taken = io.WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    check_selection(bench);
    show_dialogs(bench);
    if (!keys_taken) {
        answer_keys(bench);
    }
    check_selection(bench);
    const ImVec2 size = {std::ceil(io.DisplaySize.x), std::ceil(io.DisplaySize.y)};
    if (bench.panels_hidden) {
        stage(bench, {0, 0}, io.DisplaySize);
    } else {
        const float left = size.x >= NARROWEST_WITH_GALLERY ? GALLERY_WIDTH : 0;
        const float right = std::max(size.x - inspector_width(size), left);
        const float bottom = std::max(size.y - timeline_height(size), 2 * BAR_HEIGHT);
        panel(bench, "toolbar", show_toolbar, {0, 0}, {size.x, BAR_HEIGHT}, STILL);
        check_selection(bench);
        panel(bench, "gallery", show_gallery, {0, BAR_HEIGHT}, {left, size.y}, 0);
        panel(bench, "modes", show_modes, {left, BAR_HEIGHT}, {right, 2 * BAR_HEIGHT}, STILL);
        panel(bench, "timeline", show_timeline, {left, bottom}, {right, size.y}, STILL);
        panel(bench, "inspector", bench.pick.slot.page != nullptr ? show_picker : show_inspector,
              {right, BAR_HEIGHT}, size, STILL);
        const float split =
            bottom - (bench.costs.shown ? std::floor(COSTS_SHARE * (bottom - 2 * BAR_HEIGHT)) : 0);
        panel(bench, "costs", show_costs, {left, split}, {right, bottom}, STILL);
        stage(bench, {left, 2 * BAR_HEIGHT}, {right, split});
    }
    if (!ImGui::IsAnyItemActive()) {
        document_end_gesture(&bench.work->doc);
    }
}
