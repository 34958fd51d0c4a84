/* A row of widgets for each type in a parameter table. */
#include "ui/panels.h"

extern "C" {
#include "edit/emitters.h"
#include "edit/files.h"
#include "edit/outline.h"
#include "edit/values.h"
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
    int count = 0;
    while (param.choices[count] != nullptr) {
        count++;
    }
    return ImGui::Combo("##choice", &value, param.choices, count);
}

/* A trigger's sub-emitter, chosen from the effect's others. */
bool edit_emitter_name(const workbench &bench, char *name) {
    bool changed = false;
    if (ImGui::BeginCombo("##emitter", name[0] != 0 ? name : "none")) {
        for (int i = -1; i < emitters_count(bench.page); i++) {
            const char *other = i < 0 ? "" : bench.page->emitters[i].name;
            if (i != bench.emitter && (i < 0 || other[0] != 0) &&
                named_choice(i, i < 0 ? "none" : other, std::strcmp(name, other) == 0)) {
                std::snprintf(name, LOFX_NAME_SIZE, "%s", other);
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

/* What a cue, a composite or a trigger plays, chosen from the scene's other effects. */
bool edit_played_name(const workbench &bench, char *name) {
    const document &doc = bench.work->doc;
    const auto &list = *static_cast<const outline *>(doc.outline->draft);
    bool changed = false;
    if (ImGui::BeginCombo("##play", name[0] != 0 ? name : "none")) {
        for (int i = -1; i < list.count; i++) {
            const sheet *page = i < 0 ? nullptr : &doc.sheets[list.rows[i].sheet];
            const char *other = i < 0 ? "" : page->name;
            if ((i < 0 || (page != bench.page && page->kind->play != nullptr)) &&
                named_choice(i, i < 0 ? "none" : other, std::strcmp(name, other) == 0)) {
                std::snprintf(name, LOFX_NAME_SIZE, "%.*s", LOFX_NAME_SIZE - 1, other);
                changed = true;
            }
        }
        ImGui::EndCombo();
    }
    return changed;
}

bool edit_name(const workbench &bench, const lofx_param &param, char *name) {
    if (std::strcmp(param.name, "play") == 0 && !bench.work->doc.lone) {
        return edit_played_name(bench, name);
    }
    if (std::strcmp(param.name, "emitter") == 0 && bench.page->emitters != nullptr) {
        return edit_emitter_name(bench, name);
    }
    const char *typed = edit_text(name, LOFX_NAME_SIZE, "none");
    if (typed != nullptr) {
        std::snprintf(name, LOFX_NAME_SIZE, "%s", typed);
    }
    return typed != nullptr;
}

/* The whole image, with the emitter's region picked out. */
void show_texture(const lofx_emitter_desc &emitter) {
    const lofx_texture_info *info = lofx_texture_get_info(emitter.texture);
    const float scale = 150 / static_cast<float>(std::max(info->width, info->height));
    const ImVec2 size = {static_cast<float>(info->width) * scale,
                         static_cast<float>(info->height) * scale};
    const lofx_rect part = emitter.region;
    ImGui::BeginTooltip();
    ImGui::Image(texture_in(emitter.texture), size);
    const ImVec2 corner = ImGui::GetItemRectMin() + ImVec2(part.x * size.x, part.y * size.y);
    ImGui::GetWindowDrawList()->AddRect(
        corner, corner + ImVec2(part.width * size.x, part.height * size.y), ACCENT);
    ImGui::TextDisabled("%d\u00d7%d", info->width, info->height);
    ImGui::EndTooltip();
}

void edit_file(workbench &bench, const lofx_param &param, void *owner) {
    const bool sprite = param.type == LOFX_PARAM_TEXTURE && bench.page->emitters != nullptr;
    const char *path = value_file(param.type, &field<char>(owner, param.offset));
    const char *typed =
        edit_text(path, DOCUMENT_PATH_SIZE, sprite ? "type a path, or drop a PNG" : "type a path");
    if (typed != nullptr) {
        action_check(&bench, sheet_name_file(&bench.work->doc, bench.page, param.type,
                                             &field<char>(owner, param.offset), typed));
    } else if (sprite && owner == &bench.page->emitters[bench.emitter] && path[0] != 0 &&
               ImGui::IsItemHovered()) {
        show_texture(bench.page->emitters[bench.emitter]);
    }
}

bool edit_group(workbench &bench, const lofx_param &param, void *owner, const void *base) {
    ImGui::SetNextItemOpen(!value_equal(&param, owner, base), ImGuiCond_Once);
    ImGui::PushStyleColor(ImGuiCol_Text, label_color(param, owner, base));
    const bool open =
        ImGui::TreeNodeEx(title_of(param).c_str(),
                          ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding);
    ImGui::PopStyleColor();
    bool changed = explain(param, owner, base);
    if (open) {
        changed |= edit_params(bench, param.table->params, param.table->params + param.table->count,
                               &field<char>(owner, param.offset),
                               static_cast<const char *>(base) + param.offset);
        ImGui::TreePop();
    }
    return changed;
}

bool edit_list(workbench &bench, const lofx_param &param, void *owner) {
    const lofx_param_table *table = param.table;
    int &count = field<int>(owner, param.count_offset);
    const auto item = [&](int i) {
        return &field<char>(owner, param.offset + static_cast<size_t>(i) * table->size);
    };
    std::vector<char> plain(table->size);
    lofx_params_reset(table, plain.data());
    bool changed = toggle("Add", nullptr, false, static_cast<float>(count) < param.max,
                          ImGui::GetContentRegionAvail().x);
    if (changed) {
        std::memcpy(item(count++), plain.data(), table->size);
    }
    ImGui::Indent();
    for (int i = 0; i < count; i++) {
        ImGui::PushID(i);
        changed |=
            edit_params(bench, table->params, table->params + table->count, item(i), plain.data());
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

bool edit_curve(const lofx_param &param, lofx_curve &curve) {
    const bool changed = edit_range(curve.value, param.min, param.max);
    return edit_curve_keys(param, curve) || changed;
}

bool edit_gradient(lofx_gradient &gradient) {
    const bool changed = edit_color_range(gradient.value);
    return edit_gradient_keys(gradient) || changed;
}

bool edit_value(workbench &bench, const lofx_param &param, void *owner) {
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
    case LOFX_PARAM_CURVE: return edit_curve(param, field<lofx_curve>(owner, at));
    case LOFX_PARAM_GRADIENT: return edit_gradient(field<lofx_gradient>(owner, at));
    case LOFX_PARAM_LIST: return edit_list(bench, param, owner);
    case LOFX_PARAM_NAME: return edit_name(bench, param, &field<char>(owner, at));
    default: edit_file(bench, param, owner); return false;
    }
}

} // namespace

bool edit_params(workbench &bench, const lofx_param *first, const lofx_param *last, void *owner,
                 const void *base) {
    bool changed = false;
    for (const lofx_param *param = first; param < last; param++) {
        ImGui::PushID(param->name);
        if (param->type == LOFX_PARAM_GROUP) {
            changed |= edit_group(bench, *param, owner, base);
        } else {
            changed |= show_label(*param, owner, base);
            changed |= edit_value(bench, *param, owner);
        }
        ImGui::PopID();
    }
    return changed;
}
