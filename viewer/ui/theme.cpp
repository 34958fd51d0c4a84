/* The viewer's look, and its plainest widgets. */
#include "ui/panels.h"

extern "C" {
#include "font.h"
}

#include <cmath>
#include <initializer_list>

namespace {

constexpr float FONT_SIZE = 15;

void paint(ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) {
        ImGui::GetStyle().Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

void set_colors() {
    paint(BRIGHT, {ImGuiCol_Text});
    paint(DIM, {ImGuiCol_TextDisabled});
    paint(IM_COL32(29, 31, 38, 255), {ImGuiCol_WindowBg});
    paint(IM_COL32(37, 40, 49, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(42, 45, 55, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(50, 54, 66, 255), {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border,
                                      ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered});
    paint(IM_COL32(68, 73, 89, 255), {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive,
                                      ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(96, 70, 48, 255), {ImGuiCol_Header, ImGuiCol_ButtonActive});
    paint(IM_COL32(255, 164, 84, 110), {ImGuiCol_TextSelectedBg});
    paint(ACCENT, {ImGuiCol_CheckMark, KEYBOARD_FOCUS_COLOR});
    paint(IM_COL32(0, 0, 0, 0),
          {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

/* Glyphs are drawn at the screen's density, and laid out in units. */
void load_font(float density) {
    ImGuiIO &io = ImGui::GetIO();
    static const ImWchar latin_greek_cyrillic[] = {0x20, 0x17f, 0x370, 0x45f, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = density < 2 ? 2 : 1;
    config.RasterizerMultiply = 1.15f;
    const float pixels = std::round(FONT_SIZE * density);
    io.Fonts->AddFontFromMemoryTTF(const_cast<char *>(font[0].data), static_cast<int>(font[0].size),
                                   pixels, &config, latin_greek_cyrillic);
    scale_font(FONT_SIZE / pixels);
}

} // namespace

void apply_theme(float density) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.WindowMinSize = {1, 1};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {4, 4};
    style.IndentSpacing = 10;
    style.ScrollbarSize = style.GrabMinSize = 9;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = style.ChildRounding = 4;
    style.DisabledAlpha = 0.4f;
    style.AntiAliasedLinesUseTex = false;
    set_colors();
    load_font(density);
}

void tooltip(const char *text) {
    if (text != nullptr && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(300);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool button(const char *label, const char *help, bool enabled) {
    return toggle(label, help, false, enabled);
}

bool toggle(const char *label, const char *help, bool on, bool enabled, float width) {
    ImGui::BeginDisabled(!enabled);
    if (on) {
        ImGui::PushStyleColor(ImGuiCol_Button, ACCENT);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ACCENT);
        ImGui::PushStyleColor(ImGuiCol_Text, WELL);
    }
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(on ? 3 : 0);
    ImGui::EndDisabled();
    tooltip(help);
    return pressed;
}

/* It fills up to its value, which leaves its text clear of any knob. */
bool slider(const char *id, float &value, float low, float high, const char *format) {
    const bool changed =
        ImGui::SliderFloat(id, &value, low, high, format, ImGuiSliderFlags_AlwaysClamp);
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const float x =
        from.x + 2 + (to.x - from.x - 2) * std::fmin((value - low) / (high - low), 1.0f);
    ImGui::GetWindowDrawList()->AddRectFilled(from, {x, to.y}, IM_COL32(255, 164, 84, 36), 4);
    ImGui::GetWindowDrawList()->AddRectFilled({from.x, to.y - 2}, {x, to.y}, ACCENT, 1);
    return changed;
}

void draw_knob(ImVec2 at, ImU32 color, bool lit) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddCircleFilled(at, lit ? 7 : 5.5f, IM_COL32(0, 0, 0, 170));
    canvas->AddCircleFilled(at, lit ? 5.5f : 4, lit ? IM_COL32_WHITE : color);
}

void begin_well(const char *name, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_FrameBg, WELL);
    begin_framed_child(name, size);
    ImGui::PopStyleColor();
}

bool key_pressed(int key, bool repeat) { return ImGui::IsKeyPressed(key_of(key), repeat); }

void close_on_escape() {
    if (key_pressed(GLFW_KEY_ESCAPE)) {
        ImGui::CloseCurrentPopup();
    }
}

bool named_choice(int id, const char *name, bool chosen) {
    ImGui::PushID(id);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable("", chosen);
    ImGui::GetWindowDrawList()->AddText(corner, BRIGHT, name);
    ImGui::PopID();
    return clicked;
}
