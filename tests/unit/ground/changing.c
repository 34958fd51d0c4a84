/* Parameters that change while an effect runs. */
#include "rig.h"

#include <stdio.h>

GroundSuite(changing);

static const lofx_vec3 origin = {0, 0, 0};

static any_desc changed(const subject *s, const lofx_param *param, size_t offset) {
    any_desc desc = s->desc;
    change(param, (char *)&desc + offset);
    return desc;
}

static bool is_listed(const char *list, const lofx_param *param) {
    char word[LOFX_NAME_SIZE + 2];
    snprintf(word, sizeof word, " %s ", param->name);
    return strstr(list, word) != NULL;
}

/* Sets the parameter after `frames`, and compares with an effect that had it from the start. */
static void expect_as_if_made_so(const subject *s, const lofx_param *param, size_t offset,
                                 int frames) {
    const lofx_kind *kind = s->kind;
    const any_desc desc = changed(s, param, offset);
    void *set = make(kind, &s->desc);
    void *made = make(kind, &desc);
    run(s, set, 0, frames, origin);
    picture_of(kind, set); /* fills whatever a draw keeps */
    const int allocations = rig.counts.made;
    cr_expect_eq(kind->set(set, &desc), LOFX_OK, "%s", lofx_last_error(rig.ctx));
    cr_expect_arr_eq((const char *)kind->get(set) + offset, (const char *)&desc + offset,
                     lofx_param_get_size(param));
    run(s, set, frames, 12, origin);
    run(s, made, 0, 12, origin);
    cr_expect_eq(picture_of(kind, set), picture_of(kind, made), "%s.%s", kind->name, param->name);
    cr_expect_eq(rig.counts.made, allocations, "%s.%s", kind->name, param->name);
    kind->destroy(set);
    kind->destroy(made);
}

static void set_at_first(const subject *s, const lofx_param *param, size_t offset) {
    if (!param->fixed) {
        expect_as_if_made_so(s, param, offset, 0);
    }
}

Test(changing, an_effect_that_was_set_draws_as_one_that_was_made_so) {
    for_each_param(set_at_first);
}

static void set_at_last(const subject *s, const lofx_param *param, size_t offset) {
    static const char *const shape_its_history[SUBJECTS] = {
        [WATER] =
            (" center up across width length wave_speed damping viscosity edges max_steps "
             "swell_length hit_radius hit_depth drop_radius drop_depth drop_reach foam_life "),
        [MARKS] = " up shape size color turn texture ",
        [HEMISPHERE] = " wavelength speed ",
    };
    const char *skipped = shape_its_history[s - rig.subjects];
    if (!param->fixed && !(skipped && is_listed(skipped, param))) {
        expect_as_if_made_so(s, param, offset, 12);
    }
}

Test(changing, a_new_look_reaches_the_ripples_marks_and_shadows_that_are_there) {
    for_each_param(set_at_last);
}

/* Without this, the tests above would pass for a parameter that their subjects hide. */
static void expect_to_show(const subject *s, const lofx_param *param, size_t offset) {
    static const char *const hidden[SUBJECTS] = {
        [WATER] = " mirror mirror_distance ignores_level ", /* these need a reflection or a level */
        [SNOW_SPRITES] = " buffer_scale ground range clearance ", /* lamps/snow.c has a level */
        [SNOW_BUFFER] = " ground range clearance ",
        [SNOW_BAKED] = " buffer_scale ground range clearance ",
        [MARKS] = " max_gap shapes reach step streaks ", /* tests/unit/decals shows these */
        [PLANAR_SHADOW] = " reach ",
        [HEMISPHERE] = " repeat ", /* screenshots/materials.c turns it on and off */
    };
    const char *skipped = hidden[s - rig.subjects];
    if (param->fixed || (skipped && is_listed(skipped, param))) {
        return;
    }
    const any_desc desc = changed(s, param, offset);
    void *plain = make(s->kind, &s->desc);
    void *other = make(s->kind, &desc);
    run(s, plain, 0, 12, origin);
    run(s, other, 0, 12, origin);
    cr_expect_neq(picture_of(s->kind, plain), picture_of(s->kind, other), "%s.%s", s->kind->name,
                  param->name);
    s->kind->destroy(plain);
    s->kind->destroy(other);
}

Test(changing, the_parameters_show_in_the_picture) { for_each_param(expect_to_show); }

static void expect_refusal(const subject *s, const lofx_param *param, size_t offset) {
    any_desc desc = changed(s, param, offset);
    if (!param->fixed) {
        if (param->type == LOFX_PARAM_BOOL || param->type == LOFX_PARAM_TEXTURE) {
            return;
        }
        memset((char *)&desc + offset, 0xff, 4); /* -1, or not a number */
    }
    void *effect = make(s->kind, &s->desc);
    run(s, effect, 0, 3, origin);
    const uint64_t before = picture_of(s->kind, effect);
    cr_expect_eq(s->kind->set(effect, &desc), LOFX_ERROR_INVALID, "%s", param->name);
    expect_invalid(rig.ctx, param->name);
    cr_expect_eq(picture_of(s->kind, effect), before);
    cr_expect_arr_eq((const char *)s->kind->get(effect) + offset, (const char *)&s->desc + offset,
                     4);
    s->kind->destroy(effect);
}

Test(changing, a_fixed_or_bad_value_is_refused_by_name_and_changes_nothing) {
    for_each_param(expect_refusal);
}

static uint32_t mesh_version(const lofx_kind *kind, const void *effect) {
    int count = 0;
    const lofx_command *commands = draw(kind, effect, rig.lists[1], &count);
    while (!commands[count - 1].as.triangles.mesh) { /* water's foam has none */
        count--;
    }
    return lofx_mesh_get_info(commands[count - 1].as.triangles.mesh)->version;
}

static void expect_mesh_kept(const subject *s, const lofx_param *param, size_t offset) {
    const bool lights_the_mesh = s->kind == lofx_snow_shadows_kind();
    if (param->type == LOFX_PARAM_COLOR && !lights_the_mesh) {
        const any_desc desc = changed(s, param, offset);
        void *effect = make(s->kind, &s->desc);
        run(s, effect, 0, 3, origin);
        const uint32_t before = mesh_version(s->kind, effect);
        s->kind->set(effect, &desc);
        cr_expect_eq(mesh_version(s->kind, effect), before, "%s.%s", s->kind->name, param->name);
    }
}

Test(changing, a_new_colour_uploads_no_mesh) { for_each_param(expect_mesh_kept); }

static float highest_ripple(const lofx_water *water) {
    const lofx_water_desc *desc = lofx_water_get_desc(water);
    float highest = 0;
    for (int i = 0; i < 60 * 60; i++) {
        const int row = i / 60;
        const lofx_vec3 p = {((float)(i % 60) / 60 - 0.5f) * desc->width, 0,
                             ((float)row / 60 - 0.5f) * desc->length};
        const float height = fabsf(lofx_water_at(water, p).height);
        cr_assert(isfinite(height));
        highest = fmaxf(highest, height);
    }
    return highest;
}

Test(changing, ripples_keep_their_height_through_any_new_speed_or_size) {
    static const float changes[][3] = {
        {0.01f, 8, 8}, {6, 8, 8}, {1.2f, 80, 80}, {1.2f, 16, 8}, {1.2f, 3, 4}};
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        lofx_water *water = lofx_water_create(rig.ctx, NULL);
        lofx_water_drop(water, origin, 1, 0.2f);
        lofx_water_update(water, 0.2f);
        const float before = highest_ripple(water);
        lofx_water_desc desc = *lofx_water_get_desc(water);
        desc.wave_speed = changes[i][0];
        desc.width = changes[i][1];
        desc.length = changes[i][2];
        cr_assert_eq(lofx_water_set(water, &desc), LOFX_OK);
        cr_expect_float_eq(highest_ripple(water), before, 0.05f * before);
        for (int frame = 0; frame < 30; frame++) {
            lofx_water_update(water, 0.05f);
            cr_assert_lt(highest_ripple(water), 0.21f, "change %d", (int)i);
        }
    }
}

/* From 0.001 to 100,000, evenly in its logarithm. */
static float wild_number(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return powf(10, (float)(*state >> 8) * 0x1p-24f * 7.99f - 2.995f);
}

Test(changing, no_run_of_changes_throws_the_ripples_up) {
    uint32_t state = 1;
    lofx_water_desc desc = lofx_water_defaults();
    desc.resolution = 24;
    for (int trial = 0; trial < 20; trial++) {
        lofx_water *water = lofx_water_create(rig.ctx, &desc);
        lofx_water_drop(water, origin, 1, 0.001f);
        lofx_water_desc next = desc;
        float *const numbers[] = {&next.width, &next.length, &next.wave_speed, &next.viscosity};
        for (int i = 0; i < 24; i++) {
            const float number = wild_number(&state);
            *numbers[(state >> 14) % 4] = number;
            next.edges = (lofx_water_edges)(state >> 12 & 1);
            cr_assert_eq(lofx_water_set(water, &next), LOFX_OK);
            for (int frame = 0; frame < 10; frame++) {
                lofx_water_update(water, 0.1f);
            }
            cr_assert_lt(highest_ripple(water), 0.002f, "trial %d, change %d", trial, i);
        }
        lofx_water_destroy(water);
    }
}

Test(changing, obstacles_stretch_with_the_water) {
    lofx_water *water = lofx_water_create(rig.ctx, NULL);
    lofx_water_set_obstacles(water, (const uint8_t[]){0, 0, 0, 1}, 4, 1);
    lofx_water_desc desc = *lofx_water_get_desc(water);
    desc.width = 4;
    lofx_water_set(water, &desc);
    cr_expect(lofx_water_at(water, at(0.9f, 0, 3)).wet);
    cr_expect_not(lofx_water_at(water, at(1.1f, 0, 3)).wet);
}

Test(changing, a_river_that_widens_past_its_memory_gets_a_coarser_grid) {
    lofx_water_desc desc = lofx_water_defaults();
    desc.length = 0.5f;
    lofx_water *water = lofx_water_create(rig.ctx, &desc);
    const lofx_water_stats river = lofx_water_get_stats(water);
    lofx_water_drop(water, origin, 0.5f, 0.1f);
    desc.length = 8;
    cr_expect_eq(lofx_water_set(water, &desc), LOFX_OK);
    const lofx_water_stats lake = lofx_water_get_stats(water);
    cr_expect_leq(lake.columns * lake.rows, 2 * river.columns * river.rows);
    cr_expect_gt(lake.columns * lake.rows, river.columns * river.rows);
    lofx_water_update(water, 0.1f);
    cr_expect_gt(highest_ripple(water), 0.005f);
}

Test(changing, marks_keep_their_shapes_through_another_texture) {
    const subject *s = &rig.subjects[MARKS];
    lofx_marks *marks = make(s->kind, &s->desc);
    run(s, marks, 0, 3, origin);
    const uint64_t before = picture_of(s->kind, marks);
    lofx_marks_desc desc = *lofx_marks_get_desc(marks);
    desc.texture = rig.texture;
    desc.shapes = 2;
    lofx_marks_set(marks, &desc);
    lofx_texture_destroy(rig.texture);
    int count = 0;
    const lofx_command *command = draw(s->kind, marks, rig.lists[1], &count);
    cr_expect_eq(lofx_texture_get_info(command->state.texture)->width, 1);
    cr_expect(command->as.triangles.uvs[0].u == 0.5f && command->as.triangles.uvs[1].u == 1);
    desc.texture = NULL;
    lofx_marks_set(marks, &desc);
    cr_expect_eq(picture_of(s->kind, marks), before);
}

Test(changing, a_lit_mesh_takes_a_texture_only_with_uvs) {
    lofx_hemisphere *lit = lofx_hemisphere_create(rig.ctx, NULL);
    lofx_geometry bare = rig.ball;
    bare.uvs.first = NULL;
    cr_expect_eq(lofx_hemisphere_set_texture(lit, rig.texture), LOFX_OK);
    cr_expect_eq(lofx_hemisphere_set_geometry(lit, &bare), LOFX_ERROR_INVALID);
    lofx_hemisphere_set_texture(lit, NULL);
    cr_expect_eq(lofx_hemisphere_set_geometry(lit, &bare), LOFX_OK);
    cr_expect_eq(lofx_hemisphere_set_texture(lit, rig.texture), LOFX_ERROR_INVALID);
    expect_invalid(rig.ctx, "uvs");
}
