/* An effect's emitters: their rows, with solo and mute, and the buttons that change the list. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
#include "edit/mixer.h"
}

#include <algorithm>

namespace {

constexpr float SWITCH_WIDTH = 19;
constexpr float BUTTONS_WIDTH = 124;
constexpr int LINES = 5;

void show_switch(workbench &bench, int index, mixer_switch which) {
    const bool solo = which == MIXER_SOLO;
    const char *letter = solo ? "S" : "M";
    ImGui::SameLine();
    if (ImGui::InvisibleButton(letter, {SWITCH_WIDTH, TRACK_HEIGHT})) {
        mixer_flip(&bench.work->doc, bench.page, index, which);
    }
    const bool on = mixer_is_on(bench.page, index, which);
    const ImU32 lit = solo ? IM_COL32(255, 214, 90, 255) : ALARM;
    const ImU32 unlit = IM_COL32(255, 255, 255, ImGui::IsItemHovered() ? 45 : 14);
    const ImVec2 from = ImGui::GetItemRectMin();
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(from + ImVec2(1, 2), ImGui::GetItemRectMax() - ImVec2(1, 2),
                          on ? lit : unlit, 3);
    canvas->AddText(from + ImVec2((SWITCH_WIDTH - ImGui::CalcTextSize(letter).x) / 2, 2),
                    on ? WELL : DIM, letter);
    tooltip(solo ? "Solo: hides the other emitters, in the editor only (S)"
                 : "Mute: hides this emitter, in the editor only (M)");
}

bool arrow(const char *id, ImGuiDir way, const char *help, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::ArrowButton(id, way);
    ImGui::EndDisabled();
    tooltip(help);
    ImGui::SameLine();
    return pressed;
}

/* Gives the emitter to select if the draft has changed, and otherwise -1. */
int show_buttons(workbench &bench) {
    sheet *page = bench.page;
    const int count = emitters_count(page);
    const int at = bench.emitter;
    const float half = (BUTTONS_WIDTH - ImGui::GetStyle().ItemSpacing.x) / 2;
    int next = -1;
    if (toggle("Add", "A new emitter", false, count < LOFX_MAX_EMITTERS, half)) {
        next = emitters_add(page, nullptr);
    }
    ImGui::SameLine();
    if (toggle("Clone", "Another like this one (Ctrl+D)", false, count < LOFX_MAX_EMITTERS, half)) {
        next = emitters_add(page, &page->emitters[at]);
    }
    if (toggle("Copy", "To the clipboard, with all that it sets off (Ctrl+C)", false, true, half)) {
        action_copy(&bench);
    }
    ImGui::SameLine();
    if (toggle("Paste", "From this effect or any other (Ctrl+V)", false, true, half)) {
        action_paste(&bench);
    }
    if (arrow("up", ImGuiDir_Up, "Draws it earlier, behind the others", at > 0)) {
        next = emitters_move(page, at, -1);
    }
    if (arrow("down", ImGuiDir_Down, "Draws it later, over the others", at < count - 1)) {
        next = emitters_move(page, at, 1);
    }
    if (toggle("Remove", "Delete", false, count > 1, -1)) {
        next = emitters_remove(page, at);
    }
    /* A click on another row ends the typing, and must not take the name with it. */
    static int named;
    if (const char *name = edit_text(page->emitters[at].name, LOFX_NAME_SIZE, "name")) {
        emitters_rename(page, std::min(named, emitters_count(page) - 1), name);
        next = bench.emitter;
    }
    named = ImGui::IsItemActive() ? named : at;
    return next;
}

} // namespace

void begin_rows(const char *name, ImVec2 size) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    begin_well(name, size);
    ImGui::PopStyleVar();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
}

void end_rows() {
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void reveal_row(int row) {
    int *revealed = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("revealed"));
    const float top = static_cast<float>(row) * TRACK_HEIGHT;
    if (*revealed != row) {
        ImGui::SetScrollY(std::max(std::min(ImGui::GetScrollY(), top),
                                   top + TRACK_HEIGHT - ImGui::GetWindowHeight()));
    }
    *revealed = row;
}

bool track_name(const char *name, bool selected, ImU32 color, float width) {
    const bool clicked = ImGui::InvisibleButton("name", {std::max(width, 1.0f), TRACK_HEIGHT});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const ImVec4 room = {from.x, from.y, to.x - 2, to.y};
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    if (selected || ImGui::IsItemHovered()) {
        canvas->AddRectFilled(
            from, to, ImGui::GetColorU32(selected ? ImGuiCol_Header : ImGuiCol_HeaderHovered), 3);
    }
    canvas->AddText(nullptr, 0, from + ImVec2(7, 2), color, name, nullptr, 0, &room);
    return clicked;
}

void show_emitter_row(workbench &bench, int index, float width) {
    const char *name = bench.page->emitters[index].name;
    if (track_name(name[0] != 0 ? name : "(no name)", index == bench.emitter,
                   mixer_shows(bench.page, index) ? BRIGHT : with_alpha(DIM, 170),
                   width - 2 * SWITCH_WIDTH)) {
        bench.emitter = index;
    }
    show_switch(bench, index, MIXER_MUTE);
    show_switch(bench, index, MIXER_SOLO);
}

void show_emitters(workbench &bench) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    begin_rows("emitters", {ImGui::GetContentRegionAvail().x - BUTTONS_WIDTH - spacing,
                            LINES * TRACK_HEIGHT + 5});
    for (int i = 0; i < emitters_count(bench.page); i++) {
        ImGui::PushID(i);
        show_emitter_row(bench, i, ImGui::GetContentRegionAvail().x - 2);
        ImGui::PopID();
    }
    reveal_row(bench.emitter);
    end_rows();
    ImGui::SameLine();
    ImGui::BeginGroup();
    select_after_edit(bench, show_buttons(bench));
    ImGui::EndGroup();
}

void select_after_edit(workbench &bench, int emitter) {
    if (emitter >= 0 && action_check(&bench, document_commit(&bench.work->doc, bench.page))) {
        bench.emitter = emitter;
    }
}
