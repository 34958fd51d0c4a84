/* A row of widgets for each type in a parameter table. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
#include "edit/files.h"
#include "edit/outline.h"
#include "edit/values.h"
#include "presets.h"
}

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

namespace {

template <typename T> T &field(void *owner, size_t offset) {
    return *reinterpret_cast<T *>(static_cast<char *>(owner) + offset);
}

std::string title_of(const lofx_param &param) {
    std::string title = param.name;
    std::replace(title.begin(), title.end(), '_', ' ');
    title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

/* For the label that was drawn last. True if it reset the parameter. */
bool explain(const lofx_param &param, void *owner, const void *base) {
    const bool resets = !value_equal(&param, owner, base) && !lofx_param_is_file(&param);
    if (!ImGui::IsItemHovered()) {
        return false;
    }
    tooltip((std::string(param.name) + ": " + param.help + (resets ? "\nRight click to reset" : ""))
                .c_str());
    if (resets && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        value_copy(&param, owner, base);
        return true;
    }
    return false;
}

/* What differs from its base, and so goes in the file, is bright. */
ImU32 label_color(const lofx_param &param, const void *owner, const void *base) {
    return value_equal(&param, owner, base) ? DIM : BRIGHT;
}

bool show_label(const lofx_param &param, void *owner, const void *base) {
    const ImVec2 from = ImGui::GetCursorScreenPos();
    ImGui::Dummy({LABEL_WIDTH - ImGui::GetCursorPosX(), ImGui::GetFrameHeight()});
    const ImVec2 to = ImGui::GetItemRectMax();
    const ImVec4 room = {from.x, from.y, to.x, to.y};
    ImGui::GetWindowDrawList()->AddText(
        nullptr, 0, from + ImVec2(0, ImGui::GetStyle().FramePadding.y),
        label_color(param, owner, base), title_of(param).c_str(), nullptr, 0, &room);
    const bool reset = explain(param, owner, base);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    return reset;
}

bool edit_int(const lofx_param &param, int &value) {
    const float speed = std::max(0.05f, std::abs(static_cast<float>(value)) * 0.01f);
    const auto limit = [](float bound) {
        return static_cast<int>(std::min(std::max(bound, -2e9f), 2e9f));
    };
    return ImGui::DragInt("##int", &value, speed, limit(param.min), limit(param.max), "%d",
                          ImGuiSliderFlags_AlwaysClamp);
}

bool edit_choice(const lofx_param &param, int &value) {
    const int before = value;
    if (ImGui::BeginCombo("##choice", param.choices[value], ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; param.choices[i] != nullptr; i++) {
            value = ImGui::Selectable(param.choices[i], i == before) ? i : value;
        }
        close_on_escape();
        ImGui::EndCombo();
    }
    return value != before;
}

/* Dear ImGui would hide what follows "##" in a name, so this draws it. */
bool begin_name_combo(const char *id, const char *name) {
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const float side = ImGui::GetFrameHeight();
    const ImVec4 room = {from.x, from.y, from.x + ImGui::CalcItemWidth() - side, from.y + side};
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const bool open = ImGui::BeginCombo(id, "");
    canvas->AddText(nullptr, 0, from + ImGui::GetStyle().FramePadding, BRIGHT,
                    name[0] != 0 ? name : "none", nullptr, 0, &room);
    return open;
}

/* A trigger's sub-emitter, or what a trail follows, chosen from the effect's others. */
bool edit_emitter_name(const workbench &bench, char *name) {
    bool changed = false;
    if (begin_name_combo("##emitter", name)) {
        for (int i = -1; i < emitters_count(bench.page); i++) {
            const char *other = i < 0 ? "" : bench.page->emitters[i].name;
            if (i != bench.emitter && (i < 0 || other[0] != 0) &&
                named_choice(i, i < 0 ? "none" : other, std::strcmp(name, other) == 0)) {
                std::snprintf(name, LOFX_NAME_SIZE, "%s", other);
                changed = true;
            }
        }
        close_on_escape();
        ImGui::EndCombo();
    }
    return changed;
}

/* What a cue, a composite or a trigger plays, chosen from the scene's other effects. */
bool edit_played_name(const workbench &bench, char *name) {
    const document &doc = bench.work->doc;
    const auto &list = *static_cast<const outline *>(doc.outline->draft);
    bool changed = false;
    if (begin_name_combo("##play", name)) {
        for (int i = -1; i < list.count; i++) {
            const sheet *page = i < 0 ? nullptr : &doc.sheets[list.rows[i].sheet];
            const char *other = i < 0 ? "" : page->name;
            if ((i < 0 || (page != bench.page && page->kind->play != nullptr)) &&
                named_choice(i, i < 0 ? "none" : other, std::strcmp(name, other) == 0)) {
                std::snprintf(name, LOFX_NAME_SIZE, "%.*s", LOFX_NAME_SIZE - 1, other);
                changed = true;
            }
        }
        close_on_escape();
        ImGui::EndCombo();
    }
    return changed;
}

bool edit_name(const workbench &bench, const lofx_param &param, char *name) {
    if (std::strcmp(param.name, "play") == 0 && !bench.work->doc.lone) {
        return edit_played_name(bench, name);
    }
    if ((std::strcmp(param.name, "emitter") == 0 || std::strcmp(param.name, "follows") == 0) &&
        bench.page->emitters != nullptr) {
        return edit_emitter_name(bench, name);
    }
    const char *typed = edit_text(name, LOFX_NAME_SIZE, "none");
    if (typed != nullptr) {
        std::snprintf(name, LOFX_NAME_SIZE, "%s", typed);
    }
    return typed != nullptr;
}

/* A button that shows the sprite, or its first frame, and opens the picker. */
void offer_picker(workbench &bench, const file_slot &slot) {
    const float side = 44;
    lofx_texture *const &texture = *static_cast<lofx_texture **>(slot_field(&slot));
    ImGui::SetCursorPosX(LABEL_WIDTH + ImGui::GetStyle().ItemSpacing.x);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {texture != nullptr ? 0.75f : 0.5f, 0.5f});
    if (ImGui::Button("Pick a sprite", {-1, side})) {
        open_picker(bench, slot);
    }
    ImGui::PopStyleVar();
    tooltip("A built-in sprite, or a region or a flipbook on the texture itself");
    if (texture != nullptr) {
        lofx_rect part = *slot_region(&slot);
        if (const lofx_flipbook *frames = slot_flipbook(&slot)) {
            part.width /= static_cast<float>(frames->columns);
            part.height /= static_cast<float>(frames->rows);
        }
        draw_sprite(texture, part, ImGui::GetItemRectMin() + ImVec2(3, 3), {side - 6, side - 6});
    }
}

void edit_file(workbench &bench, const scope &where, const lofx_param &param) {
    const float width = 26;
    const file_slot slot = {bench.page, where.table, &param, where.owner};
    const char *path = value_file(param.type, slot_field(&slot));
    const char *builtin = std::strstr(path, BUILTIN_FOLDER);
    const bool inlined = *static_cast<void **>(slot_field(&slot)) != nullptr && path[0] == 0;
    const char *shown = inlined ? "<in the effect>" : path;
    if (const char *typed = edit_text(builtin != nullptr ? builtin : shown, DOCUMENT_PATH_SIZE,
                                      "none", width + ImGui::GetStyle().ItemSpacing.x)) {
        action_check(&bench, slot_load(&bench.work->doc, &slot, typed));
    }
    ImGui::SameLine();
    if (toggle("...", "Browse", false, true, width)) {
        action_browse(&bench, BROWSE_SLOT, &slot);
    }
    if (where.emitter != nullptr && slot_region(&slot) != nullptr) {
        offer_picker(bench, slot);
    }
}

/* The scope of a group, or of an item of a list. All that is in one which a search found is shown.
 */
scope within(const scope &where, const lofx_param &param, void *owner, const void *base) {
    const std::string key = where.prefix + param.name;
    const bool found = where.query != nullptr &&
                       relevance_matches(where.query, key.c_str(), &param, where.in_help);
    return {param.table,  owner, base, key + ".", where.emitter, found ? nullptr : where.query,
            where.in_help};
}

bool edit_group(workbench &bench, const scope &where, const lofx_param &param) {
    const bool in_use = !value_equal(&param, where.owner, where.base);
    ImGui::SetNextItemOpen(
        in_use || where.query != nullptr || std::strcmp(param.name, "shape") == 0, ImGuiCond_Once);
    ImGui::PushStyleColor(ImGuiCol_Text, in_use ? BRIGHT : DIM);
    const bool open =
        ImGui::TreeNodeEx(title_of(param).c_str(),
                          ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding);
    ImGui::PopStyleColor();
    bool changed = explain(param, where.owner, where.base);
    if (open) {
        changed |= edit_params(bench, within(where, param, &field<char>(where.owner, param.offset),
                                             static_cast<const char *>(where.base) + param.offset));
        ImGui::TreePop();
    }
    return changed;
}

bool edit_list(workbench &bench, const scope &where, const lofx_param &param) {
    const lofx_param_table *table = param.table;
    int &count = field<int>(where.owner, param.count_offset);
    const auto item = [&](int i) {
        return &field<char>(where.owner, param.offset + static_cast<size_t>(i) * table->size);
    };
    std::vector<char> plain(table->size);
    lofx_params_reset(table, plain.data());
    bool changed = toggle("Add", nullptr, false, static_cast<float>(count) < param.max,
                          ImGui::GetContentRegionAvail().x);
    if (changed) {
        /* A new point, burst or colour is most often near the last. A name must not repeat. */
        const bool like_last = count > 0 && table->params[0].type != LOFX_PARAM_NAME;
        std::memcpy(item(count), like_last ? item(count - 1) : plain.data(), table->size);
        count++;
    }
    ImGui::Indent();
    for (int i = 0; i < count; i++) {
        ImGui::PushID(i);
        changed |= edit_params(bench, within(where, param, item(i), plain.data()));
        ImGui::SetCursorPosX(LABEL_WIDTH + ImGui::GetStyle().ItemSpacing.x);
        if (ImGui::SmallButton("Remove")) {
            count--;
            std::memmove(item(i), item(i + 1), static_cast<size_t>(count - i) * table->size);
            changed = true;
        }
        ImGui::PopID();
    }
    ImGui::Unindent();
    return changed;
}

/* What the keys of the curves in this scope run over. */
const char *axis_of(const scope &where) {
    static const char *const axes[][2] = {
        {"envelope.", "time"}, {"by_speed.", "speed"}, {"strip.", "length"}};
    for (const auto &axis : axes) {
        if (where.prefix == axis[0]) {
            return axis[1];
        }
    }
    return "life";
}

bool edit_curve(const lofx_param &param, lofx_curve &curve, const char *axis) {
    const bool changed = edit_range(curve.value, param.min, param.max);
    return edit_curve_keys(param, curve, axis) || changed;
}

bool edit_gradient(lofx_gradient &gradient, const char *axis) {
    const bool changed = edit_color_range(gradient.value);
    return edit_gradient_keys(gradient, axis) || changed;
}

bool edit_value(workbench &bench, const scope &where, const lofx_param &param) {
    void *owner = where.owner;
    const size_t at = param.offset;
    switch (param.type) {
    case LOFX_PARAM_BOOL: return ImGui::Checkbox("##bool", &field<bool>(owner, at));
    case LOFX_PARAM_INT: return edit_int(param, field<int>(owner, at));
    case LOFX_PARAM_ENUM: return edit_choice(param, field<int>(owner, at));
    case LOFX_PARAM_FLOAT: return edit_numbers(&field<float>(owner, at), 1, param.min, param.max);
    case LOFX_PARAM_VEC3: return edit_numbers(&field<float>(owner, at), 3, param.min, param.max);
    case LOFX_PARAM_RECT: return edit_numbers(&field<float>(owner, at), 4, param.min, param.max);
    case LOFX_PARAM_RANGE: return edit_range(field<lofx_range>(owner, at), param.min, param.max);
    case LOFX_PARAM_COLOR:
        return edit_color(field<lofx_color>(owner, at), ImGui::GetContentRegionAvail().x);
    case LOFX_PARAM_CURVE: return edit_curve(param, field<lofx_curve>(owner, at), axis_of(where));
    case LOFX_PARAM_GRADIENT: return edit_gradient(field<lofx_gradient>(owner, at), axis_of(where));
    case LOFX_PARAM_LIST: return edit_list(bench, where, param);
    case LOFX_PARAM_NAME: return edit_name(bench, param, &field<char>(owner, at));
    default: edit_file(bench, where, param); return false;
    }
}

void show_condition(const lofx_param &param, const char *condition) {
    ImGui::PushStyleColor(ImGuiCol_Text, with_alpha(ACCENT, 190));
    ImGui::TextWrapped("%s has no effect until %s.", title_of(param).c_str(), condition);
    ImGui::PopStyleColor();
    ImGui::Spacing();
}

} // namespace

/* A search shows what it finds even if that does not apply, and says when it would. */
bool edit_param(workbench &bench, const scope &where, const lofx_param &param) {
    const std::string key = where.prefix + param.name;
    char condition[CONDITION_SIZE];
    const bool applies = where.emitter == nullptr ||
                         relevance_applies(key.c_str(), where.emitter, where.owner, condition);
    if (where.query != nullptr
            ? !relevance_holds_match(where.query, key.c_str(), &param, where.in_help)
            : !applies) {
        return false;
    }
    bool changed = false;
    ImGui::PushID(param.name);
    if (param.type == LOFX_PARAM_GROUP) {
        changed = edit_group(bench, where, param);
    } else {
        changed = show_label(param, where.owner, where.base);
        changed |= edit_value(bench, where, param);
    }
    ImGui::PopID();
    if (!applies) {
        show_condition(param, condition);
    }
    return changed;
}

bool edit_params(workbench &bench, const scope &where) {
    bool changed = false;
    for (int i = 0; i < where.table->count; i++) {
        changed |= edit_param(bench, where, where.table->params[i]);
    }
    return changed;
}
