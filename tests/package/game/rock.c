/* A game that is all C, and reads a model file. */
#include <lofx/models.h>

int main(void) {
    static const char obj[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    lofx_context *ctx = lofx_context_create(NULL);
    lofx_models_enable(ctx);
    const lofx_model *rock =
        lofx_model_load_memory(ctx, "rock.obj", (lofx_bytes){obj, sizeof obj - 1});
    const bool is_right = rock && lofx_model_get_geometry(rock)->index_count == 6;
    lofx_context_destroy(ctx);
    return !is_right;
}
