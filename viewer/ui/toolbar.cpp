/* The two rows of buttons above the scene. */
#include "ui/panels.h"

#include <lofx/quality.h>

namespace {

constexpr float GAP = 18;

void show_document_buttons(workbench &bench) {
    document &doc = bench.work->doc;
    if (button("New", "An empty effect, or one from a preset (Ctrl+N)")) {
        bench.asking = QUESTION_NEW;
    }
    ImGui::SameLine();
    if (button("Open", "A file, or a recent one (Ctrl+O)")) {
        action_browse(&bench, BROWSE_OPEN, nullptr);
    }
    ImGui::SameLine();
    if (toggle("Save", "Ctrl+S", document_is_dirty(&doc))) {
        action_save(&bench, false);
    }
    ImGui::SameLine();
    if (button("Save as", "Ctrl+Shift+S")) {
        action_save(&bench, true);
    }
    ImGui::SameLine(0, GAP);
    if (button("Undo", "Ctrl+Z", doc.steps_done > 0)) {
        document_undo(&doc);
    }
    ImGui::SameLine();
    if (button("Redo", "Ctrl+Y", doc.steps_done < doc.step_count)) {
        document_redo(&doc);
    }
}

/* A demonstration has a set of its own. */
void show_background_button(workbench &bench) {
    const bool on = bench.background != nullptr;
    if (!toggle("Background",
                on ? "Takes the picture away" : "Shows a picture of your game behind the effect",
                on, bench.work->shown->type->name == nullptr)) {
        return;
    }
    if (on) {
        action_set_background(&bench, "");
    } else {
        action_browse(&bench, BROWSE_BACKGROUND, nullptr);
    }
}

void show_profiles(workbench &bench) {
    static const char *const names[] = {"",           "OpenGL 1.1",  "OpenGL ES 1",
                                        "OpenGL 2.1", "OpenGL ES 2", "OpenGL 3.3"};
    const lofx_gl_profile current = monitor_info(&bench.screen)->profile;
    ImGui::SetNextItemWidth(118);
    if (!ImGui::BeginCombo("##profile", names[current])) {
        tooltip("Uses only what this kind of device has");
        return;
    }
    for (int i = LOFX_GL_GL1; i <= LOFX_GL_GL3; i++) {
        const auto profile = static_cast<lofx_gl_profile>(i);
        const ImGuiSelectableFlags flags =
            monitor_offers(&bench.screen, profile) ? 0 : ImGuiSelectableFlags_Disabled;
        if (ImGui::Selectable(names[i], profile == current, flags)) {
            const lofx_path path =
                profile_has_shaders(profile) ? bench.screen.wanted : LOFX_PATH_AUTO;
            action_check(&bench, monitor_choose(&bench.screen, profile, path));
        }
    }
    close_on_escape();
    ImGui::EndCombo();
}

void show_device(workbench &bench) {
    show_profiles(bench);
    const lofx_gl_info *info = monitor_info(&bench.screen);
    const bool shaded = info->path == LOFX_PATH_SHADER;
    ImGui::SameLine();
    const bool to_shader = toggle("Shader", "P", shaded, profile_has_shaders(info->profile));
    ImGui::SameLine();
    const bool to_fallback = toggle("Fallback", "P", !shaded);
    if (shaded ? to_fallback : to_shader) {
        action_swap_paths(&bench);
    }
    ImGui::SameLine(0, GAP);
    ImGui::SetNextItemWidth(130);
    float percent = lofx_context_get_quality(bench.ctx) * 100;
    if (slider("##quality", percent, 0, 100, "Quality %.0f%%")) {
        lofx_context_set_quality(bench.ctx, percent / 100);
        action_check(&bench, session_rerun(bench.work, session_time(bench.work)));
    }
    tooltip("Scales particle counts, grids and blur, as a game does on a slow device");
}

} // namespace

void show_toolbar(workbench &bench) {
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::GetWindowDrawList()->PushClipRectFullScreen();
    ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, size, WELL);
    ImGui::GetWindowDrawList()->PopClipRect();
    show_document_buttons(bench);
    ImGui::SameLine(0, GAP);
    show_device(bench);
    ImGui::SameLine(0, GAP);
    show_background_button(bench);
    ImGui::SameLine();
    button("Keys", nullptr);
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("%s", WORKBENCH_HELP);
    }
    ImGui::SameLine(0, GAP);
    const char *path = session_file(bench.work)->path;
    ImGui::TextDisabled("%s", path[0] != 0 ? path_name(path) : bench.work->what);
}

void show_modes(workbench &bench) {
    static const char *const modes[][2] = {
        {"Single", "The chosen path (1)"},
        {"Overdraw", "How many times each pixel is drawn (2)"},
        {"Side by side", "Both paths, on the same frame (3)"},
        {"Wipe", "Both paths in one picture; drag the divider (4)"},
        {"Difference", "A heat map of where the paths differ (5)"}};
    monitor &screen = bench.screen;
    for (int mode = MONITOR_SINGLE; mode <= MONITOR_DIFFERENCE; mode++) {
        if (toggle(modes[mode][0], modes[mode][1], mode == screen.mode,
                   mode < MONITOR_SIDE_BY_SIDE || monitor_can_compare(&screen))) {
            action_set_mode(&bench, static_cast<monitor_mode>(mode));
        }
        ImGui::SameLine();
    }
    ImGui::SameLine(0, GAP);
    screen.grids =
        screen.grids != toggle("Grids", "The meshes of warps and water (G)", screen.grids);
    ImGui::SameLine();
    screen.guides =
        screen.guides != toggle("Guides", "The splines and centre area of snow shadows (L)",
                                screen.guides, bench.work->shown->type->guide != nullptr);
    ImGui::SameLine(0, GAP);
    bench.costs.shown = bench.costs.shown !=
                        toggle("Cost", "What each effect and emitter costs, and what to change (C)",
                               bench.costs.shown);
}
