/* The windows that wait for an answer. */
#include "ui/panels.h"

extern "C" {
#include "demos/registry.h"
}

#include <algorithm>
#include <ctime>

namespace {

constexpr int CARDS_ACROSS = 5;

/* Shows the dialog for as long as it is `wanted`. A height of 0 fits what is in it. */
void dialog(workbench &bench, const char *title, bool wanted, ImVec2 size,
            void (*show)(workbench &)) {
    if (wanted && !ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({std::min(size.x, room.x - 16), std::min(size.y, room.y - 16)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {16, 14});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 10});
    if (ImGui::BeginPopupModal(title, nullptr,
                               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
        if (wanted) {
            ImGui::TextColored(ImColor(ACCENT), "%s",
                               show == show_browser ? browser_title(bench.files) : title);
            show(bench);
        } else {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(3);
}

void show_failure(const workbench &bench) {
    if (bench.notice_is_error && glfwGetTime() - bench.notice_time < 10) {
        ImGui::TextWrapped("%s", bench.notice);
    }
}

void ask_about_changes(workbench &bench) {
    if (!document_is_dirty(&bench.work->doc)) {
        action_leave(&bench);
        return;
    }
    const char *path = session_file(bench.work)->path;
    ImGui::TextWrapped("Save the changes to %s?", path[0] != 0 ? path : bench.work->what);
    show_failure(bench);
    if (answered("Save (Enter)", GLFW_KEY_ENTER, true)) {
        action_save(&bench, false);
    } else if (answered("Discard (D)", 'D')) {
        action_leave(&bench);
    } else if (answered("Cancel (Esc)", GLFW_KEY_ESCAPE)) {
        action_stay(&bench);
    }
}

/* Deleting has no key: this dialog comes unasked, and may meet a key that was meant for the scene.
 */
void ask_about_recovery(workbench &bench) {
    const recovery &found = bench.found;
    char when[64];
    std::tm local = {};
    std::strftime(when, sizeof when, "%H:%M on %d %B", localtime_r(&found.time, &local));
    ImGui::TextWrapped("An editor ended with unsaved changes to %s, last made at %s.",
                       found.file[0] != 0 ? found.file : found.name, when);
    if (recovery_is_behind(&found)) {
        ImGui::TextWrapped("The file has changed since then. Undo shows it as it is now.");
    }
    ImGui::TextDisabled("Recovering them changes no file until you save.");
    if (answered("Recover (Enter)", GLFW_KEY_ENTER, true)) {
        action_recover(&bench);
    } else if (answered("Later (Esc)", GLFW_KEY_ESCAPE)) {
        action_stay(&bench);
    } else if (button("Delete them", nullptr)) {
        recovery_delete(&bench.found);
        bench.asking = recovery_find(&bench.found) ? QUESTION_RECOVER : QUESTION_NONE;
    }
}

void offer_presets(workbench &bench) {
    const int across = std::max(
        static_cast<int>((ImGui::GetContentRegionAvail().x + 6) / (THUMBNAIL_WIDTH + 6)), 1);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 6});
    for (int i = demo_type_count(); i < catalogue_count(); i++) {
        if ((i - demo_type_count()) % across > 0) {
            ImGui::SameLine();
        }
        if (catalogue_card(bench, i, false)) {
            action_open(&bench, catalogue_name(i));
        }
    }
    ImGui::PopStyleVar();
}

void ask_what_is_new(workbench &bench) {
    if (answered("Empty effect (Enter)", GLFW_KEY_ENTER, true)) {
        action_new(&bench, BLANK_EFFECT);
    } else if (answered("Empty 2D effect (2)", '2')) {
        action_new(&bench, BLANK_FLAT_EFFECT);
    } else if (answered("Empty scene (S)", 'S')) {
        action_new(&bench, BLANK_SCENE);
    } else if (answered("Cancel (Esc)", GLFW_KEY_ESCAPE)) {
        action_stay(&bench);
    }
    ImGui::NewLine();
    ImGui::TextDisabled("Or start from a preset");
    ImGui::BeginChild("presets");
    offer_presets(bench);
    ImGui::EndChild();
}

} // namespace

bool answered(const char *label, int key, bool usual) {
    const bool clicked = toggle(label, nullptr, usual);
    ImGui::SameLine();
    return clicked || (key_pressed(key) && !ImGui::IsWindowAppearing());
}

void show_dialogs(workbench &bench) {
    const bool browsing = bench.files.purpose != BROWSE_NOTHING;
    const bool leaving = bench.leaving != DEPARTURE_NONE;
    const question asking = browsing || leaving ? QUESTION_NONE : bench.asking;
    dialog(bench, "Unsaved changes", leaving && !browsing, {420, 0}, ask_about_changes);
    dialog(bench, "Files", browsing, {720, 460}, show_browser);
    dialog(bench, "New", asking == QUESTION_NEW, {CARDS_ACROSS * (THUMBNAIL_WIDTH + 6) + 38, 524},
           ask_what_is_new);
    dialog(bench, "Recover unsaved work", asking == QUESTION_RECOVER, {420, 0}, ask_about_recovery);
}
