/* The panel of parameters: it picks an effect, an emitter and a tab of its parameters. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
#include "edit/outline.h"
}

#include <algorithm>

namespace {

/* The last tab is the effect's own. */
enum tab_name { BIRTH, LAUNCH, MOTION, LOOK, COLOR, EFFECT };
const char *const titles[] = {"Birth", "Launch", "Motion", "Look", "Color", "Effect"};

/* An emitter's table is cut at these parameters, and each piece goes in a tab. */
const struct {
    const char *first;
    tab_name home;
} pieces[] = {{"capacity", BIRTH}, {"shape", LAUNCH}, {"gravity", MOTION},
              {"texture", LOOK},   {"color", COLOR},  {"facing", LOOK}};

void show_heading(workbench &bench) {
    document &doc = bench.work->doc;
    const lofx_kind *kind = bench.page->kind;
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(ACCENT), "%.36s", bench.page->name);
    tooltip(kind != nullptr ? kind->summary : nullptr);
    ImGui::SameLine(end - 52);
    if (toggle("Reset", "Back to how it was opened. Undo brings the edits back.", false, true,
               -1)) {
        document_reset(&doc, bench.page);
    }
}

void choose_emitter(workbench &bench) {
    const float height = 5 * ImGui::GetTextLineHeightWithSpacing() + 5;
    ImGui::PushStyleColor(ImGuiCol_FrameBg, WELL);
    begin_framed_child("emitters", {ImGui::GetContentRegionAvail().x - 112, height});
    ImGui::PopStyleColor();
    const int revealed = ImGui::GetStateStorage()->GetInt(ImGui::GetID("revealed"));
    for (int i = 0; i < emitters_count(bench.page); i++) {
        const char *name = bench.page->emitters[i].name;
        if (named_choice(i, name[0] != 0 ? name : "(no name)", i == bench.emitter)) {
            bench.emitter = i;
        }
        if (i == bench.emitter && i != revealed) {
            ImGui::SetScrollHereY();
        }
    }
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("revealed"), bench.emitter);
    ImGui::EndChild();
}

bool change_emitters(workbench &bench) {
    sheet *page = bench.page;
    const int count = emitters_count(page);
    const int at = bench.emitter;
    int next = -1;
    ImGui::BeginGroup();
    if (toggle("Add", "A new emitter", false, count < LOFX_MAX_EMITTERS, 52)) {
        next = emitters_add(page, nullptr);
    }
    ImGui::SameLine();
    if (toggle("Copy", "Another like this one", false, count < LOFX_MAX_EMITTERS, 52)) {
        next = emitters_add(page, &page->emitters[at]);
    }
    if (toggle("Up", "Draws it earlier, behind the others", false, at > 0, 52)) {
        next = emitters_move(page, at, -1);
    }
    ImGui::SameLine();
    if (toggle("Down", "Draws it later, over the others", false, at < count - 1, 52)) {
        next = emitters_move(page, at, 1);
    }
    if (toggle("Remove", nullptr, false, count > 1, 108)) {
        next = emitters_remove(page, at);
    }
    ImGui::PushID(at);
    if (const char *name = edit_text(page->emitters[at].name, LOFX_NAME_SIZE, "name")) {
        emitters_rename(page, at, name);
        next = at;
    }
    ImGui::PopID();
    ImGui::EndGroup();
    bench.emitter = next < 0 ? at : next;
    return next >= 0;
}

int choose_tab() {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float width =
        (ImGui::GetContentRegionAvail().x + spacing) / IM_ARRAYSIZE(titles) - spacing;
    int tab = ImGui::GetStateStorage()->GetInt(ImGui::GetID("tab"));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int i = 0; i <= EFFECT; i++) {
        tab = toggle(titles[i], nullptr, i == tab, true, width) ? i : tab;
        ImGui::SameLine();
    }
    ImGui::PopStyleVar();
    ImGui::NewLine();
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("tab"), tab);
    return tab;
}

bool edit_all(workbench &bench, const void *base) {
    const lofx_param_table *table = bench.page->table;
    return edit_params(bench, table->params, table->params + table->count, bench.page->draft, base);
}

/* What particles have only as one of a scene's effects. */
void edit_membership(workbench &bench) {
    document &doc = bench.work->doc;
    const lofx_param *instances = lofx_params_find(bench.page->kind->params, "instances");
    outline_row *row = outline_find(&doc, bench.page);
    lofx_particles_desc plain;
    lofx_params_reset(bench.page->kind->params, &plain);
    lofx_particles_desc own = {row->effect, row->instances, nullptr};
    if (edit_params(bench, instances, instances + 1, &own, &plain)) {
        row->instances = own.instances;
        action_check(&bench, document_commit(&doc, doc.outline));
    }
    if (toggle("Export", "Writes these particles as an effect file", false, true, -1)) {
        action_export(&bench);
    }
}

bool edit_tab(workbench &bench, int tab) {
    static const lofx_effect_desc plain_effect = lofx_effect_defaults();
    static const lofx_emitter_desc plain_emitter = lofx_emitter_defaults();
    if (tab == EFFECT) {
        if (!bench.work->doc.lone) {
            edit_membership(bench);
        }
        return edit_all(bench, &plain_effect);
    }
    const lofx_param_table *table = lofx_emitter_params();
    bool changed = false;
    ImGui::PushID(bench.emitter);
    for (int i = 0; i < IM_ARRAYSIZE(pieces); i++) {
        const lofx_param *end = i + 1 < IM_ARRAYSIZE(pieces)
                                    ? lofx_params_find(table, pieces[i + 1].first)
                                    : table->params + table->count;
        if (pieces[i].home == tab) {
            changed |= edit_params(bench, lofx_params_find(table, pieces[i].first), end,
                                   &bench.page->emitters[bench.emitter], &plain_emitter);
        }
    }
    ImGui::PopID();
    return changed;
}

} // namespace

void show_inspector(workbench &bench) {
    if (!bench.work->doc.lone) {
        show_effects(bench);
    }
    show_heading(bench);
    const bool particles = bench.page->emitters != nullptr;
    bool changed = false;
    int tab = 0;
    if (particles) {
        bench.emitter = std::min(bench.emitter, emitters_count(bench.page) - 1);
        choose_emitter(bench);
        ImGui::SameLine();
        changed = change_emitters(bench);
        ImGui::Spacing();
        tab = choose_tab();
    }
    ImGui::Spacing();
    ImGui::PushID(bench.page);
    ImGui::BeginChild(ImGui::GetID(titles[tab]));
    changed |=
        particles ? edit_tab(bench, tab) : edit_all(bench, edition_desc(&bench.page->original));
    ImGui::EndChild();
    ImGui::PopID();
    if (changed) {
        action_check(&bench, document_commit(&bench.work->doc, bench.page));
    }
}
