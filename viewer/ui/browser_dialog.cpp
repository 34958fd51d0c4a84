/* The file browser, for opening, saving, and choosing textures, models and sub-effects. */
#include "ui/panels.h"

extern "C" {
#include "edit/files.h"
}

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>

namespace {

constexpr float PLACES_WIDTH = 170;
constexpr float PREVIEW_WIDTH = 170;
constexpr float FOOT_HEIGHT = 84;

void offer_place(browser &files, const char *title, const char *folder) {
    if (ImGui::Selectable(title)) {
        files.folder[0] = 0;
        browser_enter(&files, folder);
    }
}

void offer_recent(workbench &bench) {
    browser &files = bench.files;
    ImGui::Spacing();
    ImGui::TextDisabled(files.recent.count > 0 ? "Recent" : "No recent files");
    for (int i = 0; i < files.recent.count; i++) {
        const bool chosen = named_choice(i, path_name(files.recent.paths[i]), false);
        tooltip(files.recent.paths[i]);
        if (chosen) {
            path_join(files.name, "", files.recent.paths[i]);
            action_choose(&bench);
        }
    }
}

void show_places(workbench &bench) {
    browser &files = bench.files;
    const char *own = session_file(bench.work)->path;
    offer_place(files, "Working folder", "");
    if (own[0] != 0) {
        path_text folder;
        path_folder(folder, own);
        offer_place(files, "This file's folder", folder);
    }
    if (const char *home = std::getenv("HOME")) {
        offer_place(files, "Home", home);
    }
    if (files.purpose == BROWSE_OPEN && ImGui::Selectable("Work lost in a crash")) {
        if (recovery_find(&bench.found)) {
            browser_shut(&files);
            bench.asking = QUESTION_RECOVER;
        } else {
            std::strcpy(files.complaint, "No editor has left any unsaved work.");
        }
    }
    if (files.sort == FILES_EFFECTS && files.purpose != BROWSE_SAVE) {
        offer_recent(bench);
    }
}

void draw_icon(ImVec2 corner, bool is_folder) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    if (is_folder) {
        canvas->AddRectFilled(corner + ImVec2(0, 2), corner + ImVec2(6, 6), ACCENT, 1);
        canvas->AddRectFilled(corner + ImVec2(0, 4), corner + ImVec2(14, 13), ACCENT, 1.5f);
    } else {
        add_outline(canvas, corner + ImVec2(2, 1), corner + ImVec2(12, 14), DIM, 1.5f, 1);
    }
}

bool show_entry(int id, const folder_entry &entry, bool chosen) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("", chosen, ImGuiSelectableFlags_AllowDoubleClick);
    ImGui::PopID();
    draw_icon(corner, entry.is_folder);
    ImGui::GetWindowDrawList()->AddText(corner + ImVec2(20, 0), BRIGHT, entry.name);
    return clicked;
}

/* One click enters a folder, so the second of a double click must not enter another. */
void show_listing(workbench &bench) {
    browser &files = bench.files;
    folder_entry clicked = {};
    ImGuiListClipper clipper;
    clipper.Begin(files.listing.count + 1);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const folder_entry entry =
                i == 0 ? folder_entry{"..", true} : files.listing.entries[i - 1];
            if (show_entry(i, entry, std::strcmp(entry.name, files.name) == 0)) {
                clicked = entry;
            }
        }
    }
    if (clicked.name[0] == 0) {
        return;
    }
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (clicked.is_folder && !twice) {
        browser_enter(&files, clicked.name);
        ImGui::SetScrollY(0);
    } else if (twice && files.purpose != BROWSE_SAVE &&
               std::strcmp(clicked.name, files.name) == 0) {
        action_choose(&bench);
    } else if (!clicked.is_folder) {
        browser_select(&files, bench.ctx, clicked.name);
    }
}

void show_preview(const browser &files) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float side = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({side, side});
    if (files.preview == nullptr) {
        ImGui::TextDisabled("Click an image to see it");
        return;
    }
    draw_sprite(files.preview, {0, 0, 1, 1}, corner, {side, side});
    const lofx_texture_info *info = lofx_texture_get_info(files.preview);
    ImGui::TextDisabled("%d\u00d7%d", info->width, info->height);
}

void show_columns(workbench &bench) {
    const bool pictures = bench.files.sort == FILES_IMAGES;
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    begin_well("places", {PLACES_WIDTH, -FOOT_HEIGHT});
    show_places(bench);
    ImGui::EndChild();
    ImGui::SameLine();
    begin_well("files", {pictures ? -PREVIEW_WIDTH - spacing : 0, -FOOT_HEIGHT});
    show_listing(bench);
    ImGui::EndChild();
    if (pictures) {
        ImGui::SameLine();
        begin_well("preview", {0, -FOOT_HEIGHT});
        show_preview(bench.files);
        ImGui::EndChild();
    }
}

bool would_replace(const browser &files) {
    path_text path;
    browser_path(&files, path);
    const sheet *page = files.slot.page;
    return files.purpose == BROWSE_SAVE && file_stamp(path) != 0 && !path_is_folder(path) &&
           !(sheet_has_own_file(page) && file_stamp(path) == file_stamp(page->path));
}

void show_foot(workbench &bench) {
    browser &files = bench.files;
    if (files.wants_keys) {
        ImGui::SetKeyboardFocusHere();
    }
    files.wants_keys = false;
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint(
        "##name", "a name or a path", files.name, sizeof files.name,
        ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    const bool typing = ImGui::IsItemActive();
    /* Replacing another file takes a click, so that a habit of pressing Enter loses nothing. */
    const bool replaces = would_replace(files);
    const char *label = files.purpose == BROWSE_SAVE ? "Save (Enter)" : "Open (Enter)";
    const bool clicked = toggle(replaces ? "Replace it" : label, nullptr, !replaces);
    ImGui::SameLine();
    const bool cancelled = answered("Cancel (Esc)", GLFW_KEY_ESCAPE);
    ImGui::NewLine();
    ImGui::PushStyleColor(ImGuiCol_Text, ALARM);
    ImGui::TextWrapped("%s", replaces ? "There is a file of that name already." : files.complaint);
    ImGui::PopStyleColor();
    const bool enter =
        entered || (!typing && !ImGui::IsWindowAppearing() && key_pressed(GLFW_KEY_ENTER));
    if (clicked || (enter && !replaces)) {
        action_choose(&bench);
    } else if (cancelled) {
        action_stay(&bench);
    }
    files.wants_keys = files.wants_keys || (enter && replaces);
}

} // namespace

const char *browser_title(const browser &files) {
    static const char *const sorts[FILE_SORTS] = {"Choose an effect", "Choose an image",
                                                  "Choose a model"};
    switch (files.purpose) {
    case BROWSE_OPEN: return "Open";
    case BROWSE_SAVE: return "Save as";
    case BROWSE_BACKGROUND: return "Choose a background";
    default: return sorts[files.sort];
    }
}

void show_browser(workbench &bench) {
    const browser &files = bench.files;
    char *folder = realpath(files.folder[0] != 0 ? files.folder : ".", nullptr);
    ImGui::SameLine(PLACES_WIDTH + 24);
    ImGui::TextDisabled("%s", folder != nullptr ? folder : files.folder);
    std::free(folder);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 6});
    show_columns(bench);
    if (files.purpose != BROWSE_NOTHING) {
        show_foot(bench);
    }
    ImGui::PopStyleVar();
}
