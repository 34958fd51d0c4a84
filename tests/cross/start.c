/* Makes a context, and prints the instructions that it chose, or why it cannot be made. */
#include <lofx/context.h>

#include <stdio.h>

static void print(void *user, const char *message) {
    (void)user;
    puts(message);
}

int main(void) {
    lofx_context_desc desc = lofx_context_defaults();
    desc.log = print;
    lofx_context *ctx = lofx_context_create(&desc);
    if (ctx) {
        puts(lofx_simd_name(lofx_context_get_simd(ctx)));
    }
    lofx_context_destroy(ctx);
    return 0;
}
