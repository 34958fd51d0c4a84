#include "ui/panels.h"

extern "C" {
#include "demos/registry.h"
}

bool catalogue_card(workbench &bench, int index, bool open) {
    const char *name = catalogue_name(index);
    const ImVec2 from = ImGui::GetCursorScreenPos();
    const ImVec2 to = from + ImVec2(THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    const bool clicked = ImGui::InvisibleButton(name, to - from);
    if (!ImGui::IsItemVisible()) {
        return false;
    }
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    canvas->AddRectFilled(from, to, WELL, 4);
    if (const plate *image = thumbnails_get(&bench.gallery, index)) {
        canvas->AddImageRounded(texture_in(image->texture), from, to, {0, 0},
                                {image->right, image->bottom}, IM_COL32_WHITE, 4);
    }
    canvas->AddRectFilled({from.x, to.y - 18}, to, IM_COL32(0, 0, 0, 120), 4,
                          ImDrawFlags_RoundCornersBottom);
    canvas->AddText({from.x + 6, to.y - 17}, open ? ACCENT : BRIGHT, name);
    if (open || ImGui::IsItemHovered()) {
        add_outline(canvas, from, to, open ? ACCENT : DIM, 4, 1.5f);
    }
    if (index < demo_type_count()) {
        tooltip(demo_type_at(index)->summary);
    }
    return clicked;
}

void show_gallery(workbench &bench) {
    int *revealed = ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("revealed"), -1);
    const int open = catalogue_find(bench.work->what);
    const bool reveal = *revealed != open;
    *revealed = open;
    for (int i = 0; i < catalogue_count(); i++) {
        if (i == 0 || i == demo_type_count()) {
            ImGui::AlignTextToFramePadding();
            ImGui::TextDisabled(i == 0 ? "Scenes" : "Presets");
        }
        if (catalogue_card(bench, i, i == open) && i != open) {
            action_open(&bench, catalogue_name(i));
        }
        if (i == open && reveal && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
    }
}
