/* Dear ImGui, and all that differs for the viewer between its versions 1.86 and 1.92. */
#ifndef VIEWER_UI_DEAR_IMGUI_H
#define VIEWER_UI_DEAR_IMGUI_H

#include <imgui.h>

extern "C" {
#include "ui/window.h"
}

#include <cstring>

static_assert(IMGUI_VERSION_NUM >= 18600, "the viewer needs Dear ImGui 1.86 or later");

/* Keys go by GLFW's codes. */
#if IMGUI_VERSION_NUM >= 18700
constexpr ImGuiKey KEYPAD_ENTER = ImGuiKey_KeypadEnter;
#else
constexpr ImGuiKey KEYPAD_ENTER = ImGuiKey_KeyPadEnter;
#endif

constexpr struct {
    int code;
    ImGuiKey key;
} NAMED_KEYS[] = {
    {GLFW_KEY_TAB, ImGuiKey_Tab},
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_UP, ImGuiKey_UpArrow},
    {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_SPACE, ImGuiKey_Space},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_KP_ENTER, KEYPAD_ENTER},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {'A', ImGuiKey_A},
    {'C', ImGuiKey_C},
    {'V', ImGuiKey_V},
    {'X', ImGuiKey_X},
    {'Y', ImGuiKey_Y},
    {'Z', ImGuiKey_Z},
#if IMGUI_VERSION_NUM >= 18700
    {',', ImGuiKey_Comma},
    {'.', ImGuiKey_Period},
#endif
};

struct modifiers {
    bool control, shift, alt;
};

#if IMGUI_VERSION_NUM >= 18700

inline ImGuiKey key_of(int code) {
    for (const auto &named : NAMED_KEYS) {
        if (named.code == code) {
            return named.key;
        }
    }
    if (code >= 'A' && code <= 'Z') {
        return static_cast<ImGuiKey>(ImGuiKey_A + (code - 'A'));
    }
    return code >= '0' && code <= '9' ? static_cast<ImGuiKey>(ImGuiKey_0 + (code - '0'))
                                      : ImGuiKey_None;
}

/* The viewer's own queue spreads events over frames. */
inline void prepare_input(ImGuiIO &io) { io.ConfigInputTrickleEventQueue = false; }

inline void send_move(ImGuiIO &io, ImVec2 to) { io.AddMousePosEvent(to.x, to.y); }
inline void send_wheel(ImGuiIO &io, float notches) { io.AddMouseWheelEvent(0, notches); }
inline void send_button(ImGuiIO &io, int button, bool down) {
    io.AddMouseButtonEvent(button, down);
}

inline void send_key(ImGuiIO &io, int code, bool down, modifiers held) {
#if IMGUI_VERSION_NUM >= 18900
    const ImGuiKey keys[] = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt};
#else
    const ImGuiKey keys[] = {ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt};
#endif
    io.AddKeyEvent(keys[0], held.control);
    io.AddKeyEvent(keys[1], held.shift);
    io.AddKeyEvent(keys[2], held.alt);
    if (key_of(code) != ImGuiKey_None) {
        io.AddKeyEvent(key_of(code), down);
    }
}

#else

inline int key_of(int code) { return code; }

inline void prepare_input(ImGuiIO &io) {
    for (const auto &named : NAMED_KEYS) {
        io.KeyMap[named.key] = named.code;
    }
}

inline void send_move(ImGuiIO &io, ImVec2 to) { io.MousePos = to; }
inline void send_wheel(ImGuiIO &io, float notches) { io.MouseWheel += notches; }
inline void send_button(ImGuiIO &io, int button, bool down) { io.MouseDown[button] = down; }

inline void send_key(ImGuiIO &io, int code, bool down, modifiers held) {
    io.KeysDown[code] = down;
    io.KeyCtrl = held.control;
    io.KeyShift = held.shift;
    io.KeyAlt = held.alt;
}

#endif

inline void use_system_clipboard() {
    const auto get = [](auto * /*user*/) { return glfwGetClipboardString(nullptr); };
    const auto set = [](auto * /*user*/, const char *text) {
        glfwSetClipboardString(nullptr, text);
    };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#endif
}

/* An ImTextureID is a pointer, and from 1.91.4 an integer. */
inline ImTextureID texture_id_of(const void *pointer) {
    static_assert(sizeof(ImTextureID) >= sizeof pointer);
    ImTextureID id = {};
    std::memcpy(&id, &pointer, sizeof pointer);
    return id;
}

inline const void *texture_pointer(ImTextureID id) {
    const void *pointer = nullptr;
    std::memcpy(&pointer, &id, sizeof pointer);
    return pointer;
}

#if IMGUI_VERSION_NUM >= 19140
constexpr ImGuiCol KEYBOARD_FOCUS_COLOR = ImGuiCol_NavCursor;
#else
constexpr ImGuiCol KEYBOARD_FOCUS_COLOR = ImGuiCol_NavHighlight;
#endif

inline void scale_font(float scale) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontScaleMain = scale;
#else
    ImGui::GetIO().FontGlobalScale = scale;
#endif
}

/* A child window that looks like a field. ImGui::EndChild() ends it. */
inline void begin_framed_child(const char *name, ImVec2 size) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(ImGui::GetID(name), size, ImGuiChildFlags_FrameStyle);
#else
    ImGui::BeginChildFrame(ImGui::GetID(name), size);
#endif
}

/* The thickness and the flags changed places. */
inline void add_polyline(ImDrawList *canvas, const ImVec2 *points, int count, ImU32 color) {
#if IMGUI_VERSION_NUM >= 19280
    canvas->AddPolyline(points, count, color, 1.0f);
#else
    canvas->AddPolyline(points, count, color, ImDrawFlags_None, 1.0f);
#endif
}

inline void add_outline(ImDrawList *canvas, ImVec2 from, ImVec2 to, ImU32 color, float rounding,
                        float thickness) {
#if IMGUI_VERSION_NUM >= 19280
    canvas->AddRect(from, to, color, rounding, thickness);
#else
    canvas->AddRect(from, to, color, rounding, ImDrawFlags_None, thickness);
#endif
}

inline int list_count(const ImDrawData &frame) {
#if IMGUI_VERSION_NUM >= 18980
    return frame.CmdLists.Size;
#else
    return frame.CmdListsCount;
#endif
}

#endif
