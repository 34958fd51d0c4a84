/* The questions about saving. */
#include "ui/panels.h"

extern "C" {
#include "edit/files.h"
}

#include <cstring>

namespace {

/* Shows the dialog for as long as it is `wanted`. */
void dialog(workbench &bench, const char *title, bool wanted, void (*show)(workbench &)) {
    if (wanted && !ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({400, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {16, 14});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 10});
    if (ImGui::BeginPopupModal(title, nullptr,
                               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
        if (wanted) {
            ImGui::TextColored(ImColor(ACCENT), "%s", title);
            show(bench);
        } else {
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar(3);
}

/* The key that opened a dialog does not also answer it. */
bool answered(const char *label, int key, bool usual = false) {
    const bool clicked = toggle(label, nullptr, usual);
    ImGui::SameLine();
    return clicked || (key_pressed(key) && !ImGui::IsWindowAppearing());
}

void ask_about_changes(workbench &bench) {
    if (!document_is_dirty(&bench.work->doc)) {
        action_leave(&bench);
        return;
    }
    const char *path = session_file(bench.work)->path;
    ImGui::TextWrapped("Save the changes to %s?", path[0] != 0 ? path : bench.work->what);
    if (bench.notice_is_error && glfwGetTime() - bench.notice_time < 10) {
        ImGui::TextWrapped("%s", bench.notice);
    }
    if (answered("Save (Enter)", GLFW_KEY_ENTER, true)) {
        action_save(&bench, false);
    } else if (answered("Discard (D)", 'D')) {
        action_leave(&bench);
    } else if (answered("Cancel (Esc)", GLFW_KEY_ESCAPE)) {
        action_stay(&bench);
    }
}

void ask_for_name(workbench &bench) {
    if (ImGui::IsWindowAppearing()) {
        bench.notice[0] = 0;
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered =
        ImGui::InputText("##path", bench.save_path, sizeof bench.save_path,
                         ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    const bool replaces = file_stamp(bench.save_path) != 0 &&
                          !(sheet_has_own_file(bench.naming) &&
                            std::strcmp(bench.save_path, bench.naming->path) == 0);
    ImGui::PushStyleColor(ImGuiCol_Text, ALARM);
    ImGui::TextWrapped("%s", replaces ? "There is a file of that name already." : bench.notice);
    ImGui::PopStyleColor();
    /* Replacing another file takes a click, so that a habit of pressing Enter loses nothing. */
    const bool clicked = toggle(replaces ? "Replace it" : "Save (Enter)", nullptr, !replaces);
    ImGui::SameLine();
    if (clicked || (entered && !replaces)) {
        action_save_as(&bench, bench.naming, bench.save_path);
    } else if (answered("Cancel (Esc)", GLFW_KEY_ESCAPE)) {
        action_stay(&bench);
    }
}

} // namespace

void show_dialogs(workbench &bench) {
    const bool naming = bench.naming != nullptr;
    dialog(bench, "Unsaved changes", bench.leaving != DEPARTURE_NONE && !naming, ask_about_changes);
    dialog(bench, "Save as", naming, ask_for_name);
}
