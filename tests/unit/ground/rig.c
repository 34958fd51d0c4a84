#include "rig.h"

#include "support/ball.h"

test_rig rig;

/* ---- The subjects ---- */

static lofx_vec3 near_to(lofx_vec3 origin, float x, float y, float z) {
    return at(origin.x + x, origin.y + y, origin.z + z);
}

void play_at(const lofx_kind *kind, void *effect, lofx_vec3 position) {
    lofx_play_desc how = lofx_play_defaults();
    how.position = position;
    kind->play(effect, &how);
}

static void splash(void *water, int frame, lofx_vec3 origin) {
    const lofx_kind *kind = lofx_water_kind();
    if (frame % 8 == 0) {
        play_at(kind, water, near_to(origin, 3.2f, 0, (float)frame / 32));
        play_at(kind, water, near_to(origin, -1, 0.45f, 1));
        kind->hit(water, &(lofx_event){.type = LOFX_EVENT_HIT,
                                       .position = near_to(origin, 0, 0, -2),
                                       .velocity = {0, -8, 0}});
    }
}

static void leave_marks(void *marks, int frame, lofx_vec3 origin) {
    play_at(lofx_marks_kind(), marks, near_to(origin, (float)frame / 8 - 2, 0, 1));
}

static void place_lit_mesh(void *lit, int frame, lofx_vec3 origin) {
    const lofx_vec3 p = near_to(origin, (float)frame / 16, 1, 0);
    if (frame % 8 == 1) {
        lofx_hemisphere_set_model(lit, (float[16]){1, [5] = 1, [10] = 1, [12] = p.x, p.y, p.z, 1});
    }
}

static void place_shadow(void *shadow, int frame, lofx_vec3 origin) {
    const lofx_vec3 p = near_to(origin, 0, 1, (float)frame / 16);
    if (frame % 8 == 1) {
        lofx_planar_shadow_set_model(shadow,
                                     (float[16]){1, [5] = 1, [10] = 1, [12] = p.x, p.y, p.z, 1});
    }
}

any_desc inherited(const lofx_kind *kind) {
    any_desc desc;
    lofx_params_reset(kind->params, &desc);
    kind->inherit(&desc, &rig.environment);
    return desc;
}

static any_desc *add_subject(int index, const lofx_kind *kind,
                             void (*act)(void *, int, lofx_vec3)) {
    rig.subjects[index] = (subject){kind, inherited(kind), act};
    return &rig.subjects[index].desc;
}

static void add_subjects(void) {
    lofx_water_desc *water = &add_subject(WATER, lofx_water_kind(), splash)->water;
    water->resolution = 48;
    water->length = 6;
    water->swell_height = 0.02f;
    water->absorption = water->caustics = water->foam = 0.5f;
    water->drop_depth = 0.3f; /* steep enough to leave foam */
    for (int method = 0; method < 3; method++) {
        lofx_snow_shadows_desc *snow =
            &add_subject(SNOW_SPRITES + method, lofx_snow_shadows_kind(), NULL)->snow_shadows;
        snow->method = (lofx_snow_shadows_method)method;
        snow->count = 50;
        snow->baked_size = 32;
        snow->baked_frames = 4;
        snow->max_lamps = 2;
    }
    lofx_marks_desc *marks = &add_subject(MARKS, lofx_marks_kind(), leave_marks)->marks;
    marks->capacity = 20;
    marks->lifetime = marks->fade = 4;
    add_subject(HEMISPHERE, lofx_hemisphere_kind(), place_lit_mesh)->hemisphere.ripple.amplitude =
        0.1f;
    lofx_planar_shadow_desc *shadow =
        &add_subject(PLANAR_SHADOW, lofx_planar_shadow_kind(), place_shadow)->planar_shadow;
    shadow->source = LOFX_PLANAR_SHADOW_POINT;
    shadow->light = at(1, 6, 2);
}

lofx_camera camera_near(lofx_vec3 origin) {
    lofx_camera camera = lofx_camera_perspective(
        320, 200, &(lofx_look_at){.eye = near_to(origin, 1, 6, 9), .target = origin});
    camera.fog = (lofx_fog){.mode = LOFX_FOG_LINEAR, .start = 5, .end = 60};
    return camera;
}

void rig_open(void) {
    static ball sphere;
    rig.ctx = counted_context(&rig.counts);
    rig.ball = ball_fill(&sphere);
    rig.camera = camera_near(at(0, 0, 0));
    rig.texture = lofx_texture_create(
        rig.ctx, &(lofx_texture_desc){1, 1, .pixels = (const uint8_t[]){9, 99, 199, 255}});
    lofx_caps caps = {.premultiplied = true,
                      .depth = true,
                      .npot = true,
                      .max_texture_size = 1024,
                      .capture = true,
                      .targets = true};
    rig.lists[0] = default_list(rig.ctx, caps);
    caps.shaders = true;
    rig.lists[1] = default_list(rig.ctx, caps);

    rig.environment = lofx_environment_defaults();
    rig.environment.wind = at(2, 0, 1);
    rig.environment.light.sky = (lofx_color){0.1f, 0.2f, 0.3f, 1};
    rig.environment.light.ground = (lofx_color){0.2f, 0.1f, 0.1f, 1};
    rig.environment.lamp_count = 2;
    rig.environment.lamps[1].position = at(2, 3, 0);
    add_subjects();
}

void rig_close(void) { lofx_context_destroy(rig.ctx); }

void *make_bare(const lofx_kind *kind, const any_desc *desc) {
    const lofx_host host = {
        .ctx = rig.ctx, .kind = kind, .environment = &rig.environment, .seed = 7};
    void *effect = kind->create(&host, desc);
    cr_assert_not_null(effect, "%s", lofx_last_error(rig.ctx));
    if (kind->set_environment) {
        kind->set_environment(effect, &rig.environment);
    }
    return effect;
}

void *make(const lofx_kind *kind, const any_desc *desc) {
    void *effect = make_bare(kind, desc);
    if (kind == lofx_hemisphere_kind()) {
        cr_assert_eq(lofx_hemisphere_set_geometry(effect, &rig.ball), LOFX_OK);
    } else if (kind == lofx_planar_shadow_kind()) {
        cr_assert_eq(lofx_planar_shadow_set_geometry(effect, &rig.ball), LOFX_OK);
    }
    return effect;
}

void run(const subject *s, void *effect, int first, int end, lofx_vec3 origin) {
    for (int frame = first; frame < end; frame++) {
        if (s->act) {
            s->act(effect, frame, origin);
        }
        if (s->kind->update) {
            s->kind->update(effect, 0.05f);
        }
    }
}

/* ---- Pictures ---- */

const lofx_command *draw(const lofx_kind *kind, const void *effect, lofx_draw_list *list,
                         int *count) {
    lofx_draw_list_reset(list);
    kind->draw(effect, &rig.camera, list);
    cr_assert_eq(lofx_draw_list_get_dropped(list), 0, "%s", kind->name);
    return lofx_draw_list_get_commands(list, count);
}

/* FNV-1a. NULL adds nothing. */
static void mix(uint64_t *hash, const void *data, size_t size) {
    for (size_t i = 0; data && i < size; i++) {
        *hash = (*hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
    }
}

/* A renderer uploads a mesh or a texture only when its version changes, so its bytes must not
   change without that. */
static void expect_new_version_if_changed(uint32_t id, uint32_t version, const void *data,
                                          size_t size) {
    static struct upload {
        uint32_t id, version;
        uint64_t hash;
    } uploads[256];
    uint64_t hash = 1;
    mix(&hash, data, size);
    struct upload *last = &uploads[id % 256];
    cr_assert(last->id != id || last->version != version || last->hash == hash, "stale upload");
    *last = (struct upload){id, version, hash};
}

static void mix_texture(uint64_t *hash, const lofx_texture *texture) {
    if (texture) {
        const lofx_texture_info *info = lofx_texture_get_info(texture);
        const size_t size = 4 * (size_t)info->width * (size_t)info->height;
        mix(hash, &info->picture, sizeof info->picture);
        mix(hash, info->pixels, size);
        expect_new_version_if_changed(info->id, info->version, info->pixels, size);
    }
}

static void mix_state(uint64_t *hash, const lofx_draw_state *state) {
    *hash += (uint64_t)state->blend << 8 | (uint64_t)state->depth << 4 | (uint64_t)state->cull;
    mix(hash, &state->depth_bias, sizeof state->depth_bias);
    mix(hash, state->transform, sizeof state->transform);
    mix_texture(hash, state->texture);
    mix_texture(hash, state->shading.more_textures[0]);
    if (state->shading.program) {
        const lofx_program_desc *program = &lofx_program_get_info(state->shading.program)->desc;
        size_t floats = 0;
        for (const lofx_uniform *uniform = program->uniforms; uniform->name; uniform++) {
            floats += (size_t)uniform->components * (size_t)uniform->count;
        }
        mix(hash, program->name, strlen(program->name));
        mix(hash, state->shading.uniforms, floats * sizeof(float));
    }
}

static void mix_command(uint64_t *hash, const lofx_command *command) {
    mix_state(hash, &command->state);
    if (command->type == LOFX_COMMAND_TRIANGLES) {
        const lofx_triangles *t = &command->as.triangles;
        const size_t count = (size_t)t->vertex_count;
        if (t->mesh) {
            const lofx_mesh_info *mesh = lofx_mesh_get_info(t->mesh);
            expect_new_version_if_changed(mesh->id, mesh->version, mesh->data, mesh->data_bytes);
        }
        mix(hash, t->indices, (size_t)t->index_count * sizeof *t->indices);
        mix(hash, t->vertices, count * sizeof *t->vertices);
        mix(hash, t->uvs, count * sizeof *t->uvs);
        for (int i = 0; i < LOFX_MAX_STREAMS; i++) {
            mix(hash, t->streams[i].values,
                count * (size_t)t->streams[i].components * sizeof(float));
        }
    } else if (command->type == LOFX_COMMAND_SPRITES) {
        const lofx_sprites *s = &command->as.sprites;
        mix(hash, s->sprites, (size_t)s->count * sizeof *s->sprites);
        mix(hash, s->forms, (size_t)s->count * sizeof *s->forms);
    } else if (command->type == LOFX_COMMAND_CAPTURE) {
        mix(hash, &command->as.capture.needed, sizeof(lofx_area));
    }
}

uint64_t picture_of(const lofx_kind *kind, const void *effect) {
    uint64_t hash = 1;
    for (int path = 0; path < 2; path++) {
        int count = 0;
        const lofx_command *commands = draw(kind, effect, rig.lists[path], &count);
        for (int i = 0; i < count; i++) {
            mix_command(&hash, &commands[i]);
        }
    }
    return hash;
}

/* ---- Parameters ---- */

void change(const lofx_param *param, void *value) {
    float *numbers = value;
    int *whole = value;
    switch (param->type) {
    case LOFX_PARAM_BOOL: *(bool *)value = !*(bool *)value; break;
    case LOFX_PARAM_ENUM: *whole = !*whole; break;
    case LOFX_PARAM_INT:
        *whole = (param->fixed && *whole) || *whole == 1 || *whole > 16 ? *whole * 2 : 1;
        break;
    case LOFX_PARAM_TEXTURE: *(lofx_texture **)value = rig.texture; break;
    case LOFX_PARAM_VEC3:
        numbers[1] += 0.125f;
        numbers[2] += 0.25f;
        break;
    case LOFX_PARAM_FLOAT:
    case LOFX_PARAM_RANGE:
    case LOFX_PARAM_COLOR: numbers[0] = numbers[0] == 0 ? 0.25f : numbers[0] * 0.625f; break;
    default: cr_assert_fail("no way to change %s", param->name);
    }
}

void for_each_param(param_visitor *visit) {
    for (const subject *s = rig.subjects; s < rig.subjects + SUBJECTS; s++) {
        const lofx_param_table *table = s->kind->params;
        for (const lofx_param *p = table->params; p < table->params + table->count; p++) {
            if (p->type != LOFX_PARAM_GROUP) {
                visit(s, p, p->offset);
                continue;
            }
            for (int i = 0; i < p->table->count; i++) {
                visit(s, &p->table->params[i], (size_t)p->offset + p->table->params[i].offset);
            }
        }
    }
}
