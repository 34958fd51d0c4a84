#include "particles/write.h"

static void write_in_order(const void *data, lofx_reader *reader, int first) {
    const lofx_write_job *job = data;
    const lofx_output out = output_from(job->out, first);
    job->write(job->item, reader, &out);
}

static inline void scatter(void *to, const void *from, size_t size, const uint32_t *ranks,
                           int count, int room) {
    for (int i = 0; to && i < count; i++) {
        if (ranks[i] < (uint32_t)room) {
            memcpy((char *)to + ranks[i] * size, (const char *)from + (size_t)i * size, size);
        }
    }
}

/* The places are all over the list, so each is asked for well before it is written. */
static inline void fetch_places(const void *to, size_t size, const uint32_t *ranks, int count,
                                int room) {
    for (int i = 0; to && i < count; i++) {
        LOFX_PREFETCH((const char *)to + (size_t)i_min((int)ranks[i], room) * size);
    }
}

/* Writing a finished particle to its place touches a line or two of memory; gathering its state
   in sorted order would touch nine. */
static void write_by_rank(const void *data, lofx_reader *reader, int first) {
    const lofx_write_job *job = data;
    const lofx_output *to = &job->out;
    _Alignas(LOFX_CACHE_LINE) union {
        struct {
            lofx_vertex vertices[4 * LOFX_BLOCK];
            lofx_uv uvs[4 * LOFX_BLOCK];
        } quads;
        struct {
            lofx_sprite sprites[LOFX_BLOCK];
            lofx_sprite_form forms[LOFX_BLOCK];
        } records;
    } made;
    const lofx_output from = {
        to->vertices ? made.quads.vertices : NULL, to->uvs ? made.quads.uvs : NULL,
        to->sprites ? made.records.sprites : NULL, to->forms ? made.records.forms : NULL};
    const uint32_t *ranks = job->ranks + first;
    for (int at = reader->at; reader_advance(reader); at = reader->at, ranks += reader->count) {
        const int count = reader->count;
        lofx_reader one = {.pool = reader->pool, .at = at, .left = count};
        fetch_places(to->vertices, 4 * sizeof(lofx_vertex), ranks, count, job->room);
        fetch_places(to->sprites, sizeof(lofx_sprite), ranks, count, job->room);
        job->write(job->item, &one, &from);
        scatter(to->vertices, from.vertices, 4 * sizeof(lofx_vertex), ranks, count, job->room);
        scatter(to->uvs, from.uvs, 4 * sizeof(lofx_uv), ranks, count, job->room);
        scatter(to->sprites, from.sprites, sizeof(lofx_sprite), ranks, count, job->room);
        scatter(to->forms, from.forms, sizeof(lofx_sprite_form), ranks, count, job->room);
    }
}

void lofx_write_particles(const lofx_world *world, const lofx_write_job *job, lofx_reader *reader) {
    reader->left = job->ranks ? reader->left : job->room;
    parallel_for(&world->desc.parallel, reader, job->ranks ? write_by_rank : write_in_order, job);
}
