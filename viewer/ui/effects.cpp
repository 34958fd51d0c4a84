/* A scene's list of effects, and the buttons that change it. */
#include "ui/panels.h"

extern "C" {
#include "edit/outline.h"
#include "presets.h"
}

#include <algorithm>
#include <cfloat>
#include <cstring>

namespace {

constexpr int LINES = 7;
constexpr float MENU_HEIGHT = 520;
constexpr int OWN_ROWS = 2; /* the ids of the environment and the preview */

/* The check box is as high as a line of text, so that the list stays short. */
void show_row(workbench &bench, int id, sheet *page, outline_row *row) {
    document &doc = bench.work->doc;
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    if (row == nullptr) {
        ImGui::Dummy({ImGui::GetFrameHeight(), 0});
    } else if (ImGui::Checkbox("##enabled", &row->enabled)) {
        action_check(&bench, document_commit(&doc, doc.outline));
    }
    ImGui::PopStyleVar();
    ImGui::SameLine();
    if (named_choice(0, page->name, page == bench.page)) {
        bench.page = page;
    }
    if (row != nullptr && std::strcmp(page->name, page->kind->name) != 0) {
        const float x = ImGui::GetItemRectMax().x - ImGui::CalcTextSize(page->kind->name).x - 6;
        if (x > ImGui::GetItemRectMin().x + ImGui::CalcTextSize(page->name).x + 12) {
            ImGui::GetWindowDrawList()->AddText({x, ImGui::GetItemRectMin().y + 2}, DIM,
                                                page->kind->name);
        }
    }
    ImGui::PopID();
}

void show_list(workbench &bench) {
    document &doc = bench.work->doc;
    auto &list = *static_cast<outline *>(doc.outline->draft);
    const float height = LINES * ImGui::GetTextLineHeightWithSpacing() + 5;
    begin_well("effects", {ImGui::GetContentRegionAvail().x - 72, height});
    show_row(bench, 0, doc.environment, nullptr);
    show_row(bench, 1, doc.preview, nullptr);
    int *revealed = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("revealed"));
    for (int i = 0; i < list.count; i++) {
        sheet *page = &doc.sheets[list.rows[i].sheet];
        show_row(bench, OWN_ROWS + i, page, &list.rows[i]);
        if (page == bench.page && *revealed != i) {
            *revealed = i;
            if (!ImGui::IsItemVisible()) {
                ImGui::SetScrollHereY();
            }
        }
    }
    ImGui::EndChild();
}

void add(workbench &bench, const lofx_kind *kind) {
    sheet *page = outline_add(&bench.work->doc, kind->name, kind, nullptr);
    bench.page = action_check(&bench, page != nullptr) ? page : bench.page;
}

/* Particles start as an effect file or a preset. */
void offer_presets(workbench &bench) {
    if (ImGui::MenuItem("From a file")) {
        action_browse(&bench, BROWSE_PARTICLES, nullptr);
    }
    ImGui::Separator();
    for (int i = 0; i < preset_count(); i++) {
        if (ImGui::MenuItem(preset_name(i))) {
            action_add_particles(&bench, preset_name(i));
        }
    }
}

void offer_kinds(workbench &bench) {
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, MENU_HEIGHT});
    if (ImGui::BeginMenu(lofx_particles_kind()->name)) {
        offer_presets(bench);
        ImGui::EndMenu();
    }
    for (int i = 0; lofx_kind_at(bench.ctx, i) != nullptr; i++) {
        const lofx_kind *kind = lofx_kind_at(bench.ctx, i);
        if (kind == lofx_particles_kind()) {
            continue;
        }
        if (ImGui::MenuItem(kind->name)) {
            add(bench, kind);
        }
        tooltip(kind->summary);
    }
    close_on_escape();
}

void show_buttons(workbench &bench) {
    document &doc = bench.work->doc;
    const auto &list = *static_cast<const outline *>(doc.outline->draft);
    const outline_row *row = outline_find(&doc, bench.page);
    const int at = row != nullptr ? static_cast<int>(row - list.rows) : -1;
    ImGui::BeginGroup();
    if (toggle("Add", "A new effect, of any kind", false, list.count < LOFX_MAX_SCENE_EFFECTS,
               -1)) {
        ImGui::OpenPopup("kinds");
    }
    if (toggle("Up", "Updates and draws it earlier", false, at > 0, -1)) {
        action_check(&bench, outline_move(&doc, bench.page, -1));
    }
    if (toggle("Down", "Updates and draws it later", false, at >= 0 && at < list.count - 1, -1)) {
        action_check(&bench, outline_move(&doc, bench.page, 1));
    }
    if (toggle("Remove", nullptr, false, at >= 0, -1) &&
        action_check(&bench, outline_remove(&doc, bench.page)) && list.count > 0) {
        bench.page = &doc.sheets[list.rows[std::min(at, list.count - 1)].sheet];
    }
    ImGui::EndGroup();
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, MENU_HEIGHT});
    if (ImGui::BeginPopup("kinds")) {
        offer_kinds(bench);
        ImGui::EndPopup();
    }
}

} // namespace

void show_effects(workbench &bench) {
    ImGui::PushID("scene");
    show_list(bench);
    ImGui::SameLine();
    show_buttons(bench);
    ImGui::PopID();
    ImGui::Spacing();
}
