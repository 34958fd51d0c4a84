/* The editors of curves and gradients. A click adds a key, a drag moves it, and a right click
   removes it. */
#include "ui/panels.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr float INSET = 8;
constexpr float REACH = 9;

/* Time runs from `from.x` to `to.x`. */
struct plot {
    ImVec2 from, to;
    bool hovered, pressed, dragged;
};

float clamp(float value, float low, float high) { return std::min(std::max(value, low), high); }
float to_hundredths(float value) { return std::round(value * 100) / 100; }
float mix(float a, float b, float t) { return a + (b - a) * t; }

lofx_range mix(lofx_range a, lofx_range b, float t) {
    return {mix(a.min, b.min, t), mix(a.max, b.max, t)};
}

lofx_color mix(lofx_color a, lofx_color b, float t) {
    const auto channel = [t](float from, float to) {
        return std::round(mix(from, to, t) * 255) / 255;
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

lofx_color_range mix(lofx_color_range a, lofx_color_range b, float t) {
    return {mix(a.from, b.from, t), mix(a.to, b.to, t)};
}

float x_of(const plot &area, float time) { return mix(area.from.x, area.to.x, time); }

float pointer_time(const plot &area) {
    return to_hundredths(
        clamp((ImGui::GetMousePos().x - area.from.x) / (area.to.x - area.from.x), 0, 1));
}

plot begin_plot(float height) {
    ImGui::InvisibleButton("plot", {ImGui::GetContentRegionAvail().x, height});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    ImGui::GetWindowDrawList()->AddRectFilled(from, to, WELL, 4);
    return {from + ImVec2(INSET, INSET), to - ImVec2(INSET, INSET), ImGui::IsItemHovered(),
            ImGui::IsItemActivated(),
            ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)};
}

template <typename Line> auto sample(const Line &line, float time) {
    int after = 0;
    while (after < line.key_count - 1 && line.keys[after].time <= time) {
        after++;
    }
    const auto &a = line.keys[std::max(after - 1, 0)];
    const auto &b = line.keys[after];
    return mix(a.value, b.value,
               b.time > a.time ? clamp((time - a.time) / (b.time - a.time), 0, 1) : 1);
}

template <typename Line> void move_key(Line &line, int index, float time) {
    line.keys[index].time = clamp(time, index > 0 ? line.keys[index - 1].time : 0,
                                  index < line.key_count - 1 ? line.keys[index + 1].time : 1);
}

template <typename Line> int insert_key(Line &line, float time) {
    const auto value = sample(line, time);
    int at = line.key_count++;
    for (; at > 0 && line.keys[at - 1].time > time; at--) {
        line.keys[at] = line.keys[at - 1];
    }
    line.keys[at] = {time, value};
    return at;
}

template <typename Line> int key_near_pointer(const Line &line, const plot &area) {
    int nearest = -1;
    float least = REACH;
    for (int i = 0; area.hovered && i < line.key_count; i++) {
        const float distance = std::fabs(x_of(area, line.keys[i].time) - ImGui::GetMousePos().x);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* Above the plot, where it covers neither the keys nor their fields. */
void show_hint(const plot &area) {
    ImGui::SetNextWindowPos({area.to.x + INSET, area.from.y - INSET - 2}, ImGuiCond_Always, {1, 1});
    tooltip("Click to add a key. Right click a key to remove it.");
}

/* Selects, adds, moves in time and removes. Gives the selected key. */
template <typename Line> int answer_pointer(Line &line, const plot &area, bool &changed) {
    int selected = ImGui::GetStateStorage()->GetInt(ImGui::GetID("selected"));
    const int near = key_near_pointer(line, area);
    if (near >= 0 && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        std::copy(line.keys + near + 1, line.keys + line.key_count, line.keys + near);
        line.key_count--;
        changed = true;
    } else if (area.pressed && near >= 0) {
        selected = near;
    } else if (area.pressed && line.key_count < LOFX_MAX_KEYS) {
        selected = insert_key(line, pointer_time(area));
        changed = true;
    }
    selected = std::max(std::min(selected, line.key_count - 1), 0);
    if (area.dragged) {
        move_key(line, selected, pointer_time(area));
        changed = true;
    }
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("selected"), selected);
    if (area.hovered && near < 0 && line.key_count <= 2 && !ImGui::IsAnyItemActive()) {
        show_hint(area);
    }
    return selected;
}

/* It leaves the rest of the line for the key's value. */
template <typename Line> bool edit_key_time(Line &line, int index, const char *axis) {
    float percent = line.keys[index].time * 100;
    ImGui::SetNextItemWidth(LABEL_WIDTH - ImGui::GetCursorPosX());
    const std::string format = std::string("at %.0f%% of ") + axis;
    const bool changed = ImGui::DragFloat("##time", &percent, 0.3f, 0, 100, format.c_str());
    if (changed) {
        move_key(line, index, percent / 100);
    }
    ImGui::SameLine();
    return changed;
}

/* A line to start from: each key is a time and a height, which for a colour is its alpha. */
struct starter {
    const char *help;
    int count;
    ImVec2 keys[4];
};

void set_height(lofx_range &value, float height) { value = {height, height}; }

void set_height(lofx_color_range &value, float height) {
    value.from = value.to = {1, 1, 1, height};
}

template <typename Line> void start_from(Line &line, const starter &shape) {
    line.key_count = shape.count;
    for (int i = 0; i < shape.count; i++) {
        line.keys[i].time = shape.keys[i].x;
        set_height(line.keys[i].value, shape.keys[i].y);
    }
}

bool offer_starter(const starter &shape, float width) {
    ImGui::SameLine();
    ImGui::PushID(shape.help);
    const bool pressed = ImGui::Button("", {width, ImGui::GetItemRectSize().y});
    ImGui::PopID();
    tooltip(shape.help);
    const ImVec2 from = ImGui::GetItemRectMin() + ImVec2(5, 3);
    const ImVec2 to = ImGui::GetItemRectMax() - ImVec2(5, 3);
    ImVec2 points[IM_ARRAYSIZE(shape.keys)];
    for (int i = 0; i < shape.count; i++) {
        points[i] = {mix(from.x, to.x, shape.keys[i].x), mix(to.y, from.y, shape.keys[i].y)};
    }
    add_polyline(ImGui::GetWindowDrawList(), points, shape.count, DIM);
    return pressed;
}

/* The first button gives a straight line from 1 to `end`. */
template <typename Line> bool offer_keys(Line &line, const char *axis, float end) {
    static const starter starters[] = {
        {"Rises quickly, and then slowly", 3, {{0, 0}, {0.2f, 0.7f}, {1, 1}}},
        {"Holds, and then falls", 3, {{0, 1}, {0.6f, 1}, {1, 0}}},
        {"Rises, holds and falls", 4, {{0, 0}, {0.15f, 1}, {0.6f, 1}, {1, 0}}}};
    ImGui::SetCursorPosX(LABEL_WIDTH + ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::SmallButton((std::string("Vary over ") + axis).c_str())) {
        start_from(line, {nullptr, 2, {{0, 1}, {1, end}}});
    }
    const float room = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x -
                       ImGui::GetItemRectMax().x;
    const float width =
        std::clamp(room / IM_ARRAYSIZE(starters) - ImGui::GetStyle().ItemSpacing.x, 16.0f, 30.0f);
    for (const starter &shape : starters) {
        if (offer_starter(shape, width)) {
            start_from(line, shape);
        }
    }
    return line.key_count > 0;
}

/* It holds still during a drag, so that the key stays under the pointer. */
lofx_range vertical_scale(const lofx_curve &curve, const plot &area) {
    static lofx_range held;
    lofx_range scale = {0, 1};
    for (int i = 0; i < curve.key_count; i++) {
        scale = {std::min(scale.min, curve.keys[i].value.min),
                 std::max(scale.max, curve.keys[i].value.max)};
    }
    held = area.pressed ? scale : held;
    return area.dragged ? held : scale;
}

void draw_curve(const lofx_curve &curve, const plot &area, lofx_range scale, int selected) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const auto point = [&](float time, float value) {
        const float height = clamp((value - scale.min) / (scale.max - scale.min), -0.1f, 1.1f);
        return ImVec2(x_of(area, time), mix(area.to.y, area.from.y, height));
    };
    const ImU32 rule = IM_COL32(255, 255, 255, 20);
    for (const float time : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f}) {
        canvas->AddLine(point(time, scale.min), point(time, scale.max), rule);
    }
    canvas->AddLine(point(0, 0), point(1, 0), rule);
    canvas->AddLine(point(0, 1), point(1, 1), rule);
    for (int i = -1; i < curve.key_count; i++) {
        const lofx_curve_key &a = curve.keys[std::max(i, 0)];
        const lofx_curve_key &b = curve.keys[std::min(i + 1, curve.key_count - 1)];
        const float start = i < 0 ? 0 : a.time;
        const float end = i + 1 == curve.key_count ? 1 : b.time;
        canvas->AddLine(point(start, a.value.min), point(end, b.value.min), ACCENT, 1.5f);
        canvas->AddLine(point(start, a.value.max), point(end, b.value.max), ACCENT, 1.5f);
    }
    for (int i = 0; i < curve.key_count; i++) {
        const lofx_curve_key &key = curve.keys[i];
        canvas->AddCircleFilled(point(key.time, (key.value.min + key.value.max) / 2) +
                                    ImVec2(0.5f, 0.5f),
                                i == selected ? 5 : 3.5f, i == selected ? BRIGHT : ACCENT);
    }
}

bool edit_from(const lofx_param &param, lofx_curve &curve) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("From");
    tooltip("from: the line runs between this, at 0, and the value above, at 1");
    ImGui::SameLine();
    ImGui::SetCursorPosX(LABEL_WIDTH + ImGui::GetStyle().ItemSpacing.x);
    ImGui::PushID("from");
    const bool changed = edit_range(curve.from, param.min, param.max);
    ImGui::PopID();
    return changed;
}

ImU32 packed(lofx_color color, float alpha) { return ImColor(color.r, color.g, color.b, alpha); }

/* The colour is above, and below it the same with its alpha, over checks. */
void draw_gradient(const lofx_gradient &gradient, const plot &area, int selected) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const int slices = 48;
    const float bottom = area.to.y - 10;
    const float middle = bottom - 14;
    for (int i = 0; i < slices; i++) {
        const float left = x_of(area, static_cast<float>(i) / slices);
        const float right = x_of(area, static_cast<float>(i + 1) / slices);
        const lofx_color a = sample(gradient, static_cast<float>(i) / slices).from;
        const lofx_color b = sample(gradient, static_cast<float>(i + 1) / slices).from;
        const float check = i % 2 == 0 ? middle : middle + 7;
        canvas->AddRectFilled({left, check}, {right, check + 7}, IM_COL32(70, 74, 86, 255));
        canvas->AddRectFilledMultiColor({left, area.from.y}, {right, middle}, packed(a, 1),
                                        packed(b, 1), packed(b, 1), packed(a, 1));
        canvas->AddRectFilledMultiColor({left, middle}, {right, bottom}, packed(a, a.a),
                                        packed(b, b.a), packed(b, b.a), packed(a, a.a));
    }
    for (int i = 0; i < gradient.key_count; i++) {
        const ImVec2 center = {x_of(area, gradient.keys[i].time), area.to.y - 1};
        canvas->AddCircleFilled(center, 6.5f, i == selected ? BRIGHT : IM_COL32(96, 102, 118, 255));
        canvas->AddCircleFilled(center, 4.5f, packed(gradient.keys[i].value.from, 1));
    }
}

} // namespace

bool edit_curve_keys(const lofx_param &param, lofx_curve &curve, const char *axis) {
    if (curve.key_count == 0) {
        return offer_keys(curve, axis, 1);
    }
    ImGui::PushID("keys");
    bool changed = false;
    const plot area = begin_plot(68);
    const lofx_range scale = vertical_scale(curve, area);
    const int count = curve.key_count;
    const int selected = answer_pointer(curve, area, changed);
    const bool blends = curve.from.min != 0 || curve.from.max != 0;
    const lofx_range bounds = blends ? lofx_range{0, 1} : lofx_range{param.min, param.max};
    lofx_range &value = curve.keys[selected].value;
    if (area.dragged || curve.key_count > count) {
        const float height = (area.to.y - ImGui::GetMousePos().y) / (area.to.y - area.from.y);
        const float half = (value.max - value.min) / 2;
        const float middle = mix(scale.min, scale.max, height);
        value = {clamp(to_hundredths(middle - half), bounds.min, bounds.max),
                 clamp(to_hundredths(middle + half), bounds.min, bounds.max)};
    }
    if (curve.key_count > 0) {
        draw_curve(curve, area, scale, selected);
        changed |= edit_key_time(curve, selected, axis);
        changed |= edit_range(value, bounds.min, bounds.max);
        changed |= edit_from(param, curve);
    }
    ImGui::PopID();
    ImGui::Spacing();
    return changed;
}

bool edit_gradient_keys(lofx_gradient &gradient, const char *axis) {
    if (gradient.key_count == 0) {
        return offer_keys(gradient, axis, 0);
    }
    ImGui::PushID("keys");
    bool changed = false;
    const plot area = begin_plot(54);
    const int selected = answer_pointer(gradient, area, changed);
    if (gradient.key_count > 0) {
        draw_gradient(gradient, area, selected);
        changed |= edit_key_time(gradient, selected, axis);
        changed |= edit_color_range(gradient.keys[selected].value);
    }
    ImGui::PopID();
    ImGui::Spacing();
    return changed;
}
