/* Numbers, ranges, colours and text. */
#include "ui/panels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <vector>

namespace {

float share_of_line(int parts) {
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x + spacing) / static_cast<float>(parts)) -
           spacing;
}

/* The speed of a drag follows the value, since an effect may be in metres or in pixels. */
bool drag_number(int id, float &value, float low, float high, float width) {
    const float speed = std::max(std::fabs(value), std::min((high - low) * 0.3f, 0.5f)) * 0.01f;
    const char *format = std::fabs(value) < 1000 ? "%.4g" : "%.0f";
    const float before = value;
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width);
    const bool edited = ImGui::DragFloat("##number", &value, speed, low, high, format,
                                         ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    value = std::isfinite(value) ? value : before;
    return edited;
}

lofx_color in_bytes(lofx_color color) {
    const auto snap = [](float channel) { return std::round(channel * 255) / 255; };
    return {snap(color.r), snap(color.g), snap(color.b), snap(color.a)};
}

bool same(lofx_color a, lofx_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

} // namespace

bool edit_numbers(float *values, int count, float low, float high) {
    const float width = share_of_line(count);
    bool changed = false;
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            ImGui::SameLine();
        }
        changed |= drag_number(i, values[i], low, high, width);
    }
    return changed;
}

/* One end pushes the other from where the gesture found it, so typing "10" does not drag the other
   end to 1 on the way. Equal ends move together by the first. */
bool edit_range(lofx_range &range, float low, float high) {
    static lofx_range found;
    const lofx_range before = range;
    const float width = share_of_line(2);
    const bool low_end = drag_number(0, range.min, low, high, width);
    found = ImGui::IsItemActivated() ? before : found;
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Text,
                          before.min == before.max ? IM_COL32(96, 102, 118, 255) : BRIGHT);
    const bool high_end = drag_number(1, range.max, low, high, width);
    ImGui::PopStyleColor();
    found = ImGui::IsItemActivated() ? before : found;
    tooltip("Each particle draws a value between the two");
    if (low_end) {
        range.max = found.min == found.max ? range.min : std::max(found.max, range.min);
    } else if (high_end) {
        range.min = std::min(found.min, range.max);
    }
    return low_end || high_end;
}

/* Colours are kept to whole bytes, which a file writes as "#rrggbb". The picker works on the exact
   colour meanwhile, or its hue would creep. */
bool edit_color(lofx_color &color, float width) {
    static lofx_color exact;
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_AlphaBar;
    if (ImGui::ColorButton("##swatch", {color.r, color.g, color.b, color.a}, flags, {width, 0})) {
        exact = color;
        ImGui::OpenPopup("picker");
    }
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        float channels[] = {exact.r, exact.g, exact.b, exact.a};
        ImGui::SetNextItemWidth(220);
        changed = ImGui::ColorPicker4("##picker", channels,
                                      flags | ImGuiColorEditFlags_NoSidePreview |
                                          ImGuiColorEditFlags_NoSmallPreview);
        exact = {channels[0], channels[1], channels[2], channels[3]};
        color = changed ? in_bytes(exact) : color;
        close_on_escape();
        ImGui::EndPopup();
    }
    return changed;
}

bool edit_color_range(lofx_color_range &range) {
    const bool linked = same(range.from, range.to);
    const float width = share_of_line(2);
    const bool from = edit_color(range.from, width);
    range.to = from && linked ? range.from : range.to;
    ImGui::SameLine();
    ImGui::PushID("to");
    const bool to = edit_color(range.to, width);
    ImGui::PopID();
    return from || to;
}

const char *edit_text(const char *text, size_t size, const char *hint, float margin) {
    static std::string typed;
    std::vector<char> buffer(size);
    std::strncpy(buffer.data(), text, size - 1);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - margin);
    /* The field that a click goes to must not replace what was typed in the one that it leaves. */
    if (ImGui::InputTextWithHint("##text", hint, buffer.data(), size,
                                 ImGuiInputTextFlags_AutoSelectAll) ||
        (ImGui::IsItemActive() && !ImGui::IsItemActivated())) {
        typed = buffer.data();
    }
    const bool ended = ImGui::IsItemDeactivatedAfterEdit() && !key_pressed(GLFW_KEY_ESCAPE);
    return ended && typed != text ? typed.c_str() : nullptr;
}

void draw_sprite(lofx_texture *const &texture, lofx_rect region, ImVec2 corner, ImVec2 room) {
    const lofx_texture_info *info = lofx_texture_get_info(texture);
    const ImVec2 texels = {std::max(static_cast<float>(info->width) * region.width, 1.0f),
                           std::max(static_cast<float>(info->height) * region.height, 1.0f)};
    const ImVec2 size = texels * std::min(room.x / texels.x, room.y / texels.y);
    const ImVec2 from = corner + (room - size) * 0.5f;
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(from, from + size,
                          IM_COL32(48, 52, 64, 255)); /* black sprites show too */
    canvas->AddImage(texture_in(texture), from, from + size, {region.x, region.y},
                     {region.x + region.width, region.y + region.height});
}
