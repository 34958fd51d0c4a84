/* The panel of parameters: it picks an effect, an emitter, and a tab of parameters or a search. */
#include "ui/panels.h"

extern "C" {
#include "edit/outline.h"
#include "edit/values.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace {

const char *const titles[] = {"Spawn", "Launch", "Motion", "Look", "Color", "Effect"};

void show_heading(workbench &bench) {
    document &doc = bench.work->doc;
    const lofx_kind *kind = bench.page->kind;
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    const bool has_file = doc.lone && bench.page->path[0] != 0;
    ImGui::TextColored(ImColor(ACCENT), "%.36s",
                       has_file ? path_name(bench.page->path) : bench.page->name);
    tooltip(kind != nullptr ? kind->summary : nullptr);
    ImGui::SameLine(end - 52);
    if (toggle("Reset", "Back to how it was opened. Undo brings the edits back.", false, true,
               -1)) {
        document_reset(&doc, bench.page);
    }
}

void choose_tab(workbench &bench) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float width =
        (ImGui::GetContentRegionAvail().x + spacing) / IM_ARRAYSIZE(titles) - spacing;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int i = 0; i <= TAB_EFFECT; i++) {
        if (toggle(titles[i], nullptr, i == bench.tab && bench.search[0] == 0, true, width)) {
            bench.tab = static_cast<param_tab>(i);
            bench.search[0] = 0;
        }
        ImGui::SameLine();
    }
    ImGui::PopStyleVar();
    ImGui::NewLine();
}

void show_search(workbench &bench) {
    const bool searching = bench.search[0] != 0;
    if (bench.wants_search) {
        ImGui::SetKeyboardFocusHere();
    }
    bench.wants_search = false;
    ImGui::SetNextItemWidth(searching ? -56 : -1);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, WELL);
    ImGui::InputTextWithHint("##search", "Search all parameters (Ctrl+F)", bench.search,
                             sizeof bench.search, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleColor();
    if (searching) {
        ImGui::SameLine();
        if (toggle("Clear", nullptr, false, true, -1)) {
            bench.search[0] = 0;
        }
    }
}

/* What particles have only as one of a scene's effects. */
void edit_membership(workbench &bench) {
    document &doc = bench.work->doc;
    const lofx_param_table *table = bench.page->kind->params;
    outline_row *row = outline_find(&doc, bench.page);
    lofx_particles_desc plain;
    lofx_params_reset(table, &plain);
    lofx_particles_desc own = {row->effect, row->instances, nullptr};
    if (edit_param(bench, {table, &own, &plain}, *lofx_params_find(table, "instances"))) {
        row->instances = own.instances;
        action_check(&bench, document_commit(&doc, doc.outline));
    }
    if (toggle("Export", "Writes these particles as an effect file", false, true, -1)) {
        action_export(&bench);
    }
}

bool offer_view(workbench &bench, lofx_preview &preview) {
    if (!toggle("Keep this view and moment", "Saves the camera's place and the time as the preview",
                false, true, -1)) {
        return false;
    }
    const lofx_preview seen = orbit_preview(&bench.view, bench.work->shown);
    const auto tidy = [](float value) { return std::round(value * 100) / 100 + 0.0f; };
    preview.eye = {tidy(seen.eye.x), tidy(seen.eye.y), tidy(seen.eye.z)};
    if (demo_is_flat(bench.work->shown)) {
        preview.target = {tidy(seen.target.x), tidy(seen.target.y), tidy(seen.target.z)};
    }
    preview.time = tidy(static_cast<float>(session_time(bench.work)));
    bench.view = {};
    return true;
}

/* The sheet's own parameters, which for particles are those of the Effect tab. */
scope sheet_scope(const workbench &bench) {
    static const lofx_effect_desc plain = lofx_effect_defaults();
    const sheet *page = bench.page;
    return {page->table, page->draft,
            page->emitters != nullptr ? &plain : edition_desc(&page->original)};
}

scope emitter_scope(const workbench &bench) {
    static const lofx_emitter_desc plain = lofx_emitter_defaults();
    lofx_emitter_desc *emitter = &bench.page->emitters[bench.emitter];
    return {lofx_emitter_params(), emitter, &plain, "", emitter};
}

bool edit_sheet(workbench &bench) {
    sheet *page = bench.page;
    const document &doc = bench.work->doc;
    if (page->emitters != nullptr && !doc.lone) {
        edit_membership(bench);
    }
    bool changed = false;
    if (page == doc.preview) {
        changed = offer_view(bench, *static_cast<lofx_preview *>(page->draft));
    } else if (doc.lone) {
        changed = offer_view(bench, static_cast<lofx_effect_desc *>(page->draft)->preview);
    }
    return edit_params(bench, sheet_scope(bench)) || changed;
}

/* A rare parameter shows if it is in use, and stays while a drag takes it through its default. */
bool is_in_use(const scope &where, const lofx_param &param) {
    bool *shown = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID(&param));
    const bool busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    *shown = !value_equal(&param, where.owner, where.base) || (*shown && busy);
    return *shown;
}

bool edit_tab(workbench &bench) {
    const scope where = emitter_scope(bench);
    const tab_rows rows = relevance_rows(bench.tab);
    bool &all = bench.shows_all[bench.tab];
    bool changed = false;
    int rare = 0;
    for (int i = 0; i < rows.count; i++) {
        const lofx_param &param = *rows.params[i];
        char condition[CONDITION_SIZE];
        const bool shown = i < rows.common_count || is_in_use(where, param);
        rare +=
            !shown && relevance_applies(param.name, where.emitter, where.owner, condition) ? 1 : 0;
        if (shown || all) {
            changed |= edit_param(bench, where, param);
        }
    }
    char label[32];
    std::snprintf(label, sizeof label, all ? "Show fewer###all" : "Show %d more###all", rare);
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32(255, 255, 255, 8));
    ImGui::PushStyleColor(ImGuiCol_Text, DIM);
    all = all != (rare > 0 && toggle(label, nullptr, false, true, -1));
    ImGui::PopStyleColor(2);
    return changed;
}

/* How well a row answers a search: by its whole name, by part of that, or by what is in it. */
enum { RANK_EXACT, RANK_OWN, RANK_WITHIN, RANK_NONE };

int rank_of(const scope &where, const lofx_param &param) {
    /* An emitter's name has a field of its own, which keeps the triggers right. */
    if ((where.emitter != nullptr && &param == where.table->params) ||
        !relevance_holds_match(where.query, param.name, &param, where.in_help)) {
        return RANK_NONE;
    }
    if (!relevance_matches(where.query, param.name, &param, where.in_help)) {
        return RANK_WITHIN;
    }
    return std::strlen(where.query) == std::strlen(param.name) ? RANK_EXACT : RANK_OWN;
}

bool edit_ranked(workbench &bench, const scope &where, int &count) {
    bool changed = false;
    for (int rank = RANK_EXACT; rank < RANK_NONE; rank++) {
        for (int i = 0; i < where.table->count; i++) {
            if (rank_of(where, where.table->params[i]) == rank) {
                changed |= edit_param(bench, where, where.table->params[i]);
                count++;
            }
        }
    }
    return changed;
}

/* The help is searched only if no name matches, or common words would find nearly everything. */
bool edit_found(workbench &bench) {
    bool changed = false;
    int count = 0;
    ImGui::PushID(bench.search); /* so that a group which was shut opens for the next search */
    for (int in_help = 0; in_help < 2 && count == 0; in_help++) {
        for (int own = bench.page->emitters != nullptr ? 0 : 1; own < 2; own++) {
            scope where = own != 0 ? sheet_scope(bench) : emitter_scope(bench);
            where.query = bench.search;
            where.in_help = in_help != 0;
            ImGui::PushID(own);
            changed |= edit_ranked(bench, where, count);
            ImGui::PopID();
        }
    }
    ImGui::PopID();
    if (count == 0) {
        ImGui::TextDisabled("No parameter has that in its name or its help.");
    }
    return changed;
}

} // namespace

void show_inspector(workbench &bench) {
    if (!bench.work->doc.lone) {
        show_effects(bench);
        check_selection(bench);
    }
    show_heading(bench);
    check_selection(bench);
    const bool particles = bench.page->emitters != nullptr;
    if (particles) {
        show_emitters(bench);
        ImGui::Spacing();
        choose_tab(bench);
    }
    show_search(bench);
    const bool searching = bench.search[0] != 0;
    ImGui::Spacing();
    ImGui::PushID(bench.page);
    ImGui::BeginChild(ImGui::GetID(searching ? "found" : titles[particles ? bench.tab : 0]));
    ImGui::PushID(bench.emitter);
    const auto edit = particles && bench.tab != TAB_EFFECT ? edit_tab : edit_sheet;
    const bool changed = searching ? edit_found(bench) : edit(bench);
    ImGui::PopID();
    ImGui::EndChild();
    ImGui::PopID();
    if (changed) {
        action_commit(&bench);
    }
}
