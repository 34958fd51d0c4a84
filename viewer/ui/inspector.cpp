/* The panel of parameters: it picks an effect, an emitter and a section of its table. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
}

#include <algorithm>

namespace {

/* An emitter's table is cut at these parameters. The last section is the effect's own. */
const struct {
    const char *title, *first;
} sections[] = {{"Birth", "capacity"},
                {"Launch", "shape"},
                {"Motion", "gravity"},
                {"Look", "texture"},
                {"Effect", nullptr}};
constexpr int EFFECT_SECTION = IM_ARRAYSIZE(sections) - 1;

void choose_sheet(workbench &bench) {
    document &doc = bench.work->doc;
    ImGui::SetNextItemWidth(-58);
    if (ImGui::BeginCombo("##effect", bench.page->name, ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i < doc.sheet_count; i++) {
            if (named_choice(i, doc.sheets[i].name, bench.page == &doc.sheets[i])) {
                bench.page = &doc.sheets[i];
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (toggle("Reset", "Back to how it was opened. Undo brings the edits back.", false, true,
               -1)) {
        document_reset(&doc, bench.page);
    }
}

void choose_emitter(workbench &bench) {
    const float height = 5 * ImGui::GetTextLineHeightWithSpacing() + 5;
    ImGui::PushStyleColor(ImGuiCol_FrameBg, WELL);
    ImGui::BeginChildFrame(ImGui::GetID("emitters"),
                           {ImGui::GetContentRegionAvail().x - 112, height});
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
    ImGui::EndChildFrame();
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

int choose_section() {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float width =
        (ImGui::GetContentRegionAvail().x + spacing) / IM_ARRAYSIZE(sections) - spacing;
    int section = ImGui::GetStateStorage()->GetInt(ImGui::GetID("section"));
    for (int i = 0; i <= EFFECT_SECTION; i++) {
        section = toggle(sections[i].title, nullptr, i == section, true, width) ? i : section;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("section"), section);
    return section;
}

bool edit_all(workbench &bench, const void *base) {
    const lofx_param_table *table = bench.page->table;
    return edit_params(bench, table->params, table->params + table->count, bench.page->draft, base);
}

bool edit_section(workbench &bench, int section) {
    static const lofx_effect_desc plain_effect = lofx_effect_defaults();
    static const lofx_emitter_desc plain_emitter = lofx_emitter_defaults();
    if (section == EFFECT_SECTION) {
        return edit_all(bench, &plain_effect);
    }
    const lofx_param_table *table = lofx_emitter_params();
    const char *next = sections[section + 1].first;
    ImGui::PushID(bench.emitter);
    const bool changed =
        edit_params(bench, lofx_params_find(table, sections[section].first),
                    next != nullptr ? lofx_params_find(table, next) : table->params + table->count,
                    &bench.page->emitters[bench.emitter], &plain_emitter);
    ImGui::PopID();
    return changed;
}

} // namespace

void show_inspector(workbench &bench) {
    if (bench.page == nullptr) {
        ImGui::TextDisabled("This scene holds no effect.");
        return;
    }
    choose_sheet(bench);
    const bool particles = bench.page->emitters != nullptr;
    bool changed = false;
    int section = 0;
    if (particles) {
        bench.emitter = std::min(bench.emitter, emitters_count(bench.page) - 1);
        choose_emitter(bench);
        ImGui::SameLine();
        changed = change_emitters(bench);
        ImGui::Spacing();
        section = choose_section();
    }
    ImGui::Spacing();
    ImGui::PushID(bench.page);
    ImGui::BeginChild(ImGui::GetID(sections[section].title));
    changed |= particles ? edit_section(bench, section)
                         : edit_all(bench, edition_desc(&bench.page->original));
    ImGui::EndChild();
    ImGui::PopID();
    if (changed) {
        action_check(&bench, document_commit(&bench.work->doc, bench.page));
    }
}
