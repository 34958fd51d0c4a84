#include "shell.h"

ShellSuite(inline_models);

static void write_rocks(void) {
    succeeds("printf 'v 0 0 0\\nv 2 0 0\\nv 0 1 0\\nf 1 2 3\\n' >rock.obj && echo '{\"lofx\": 1, "
             "\"emitters\": [{\"rate\": 9, \"model\": \"rock.obj\"}]}' >rocks.json");
}

Test(inline_models, the_effect_then_needs_no_model_file) {
    write_rocks();
    expect_text(
        succeeds("lofx inline rocks.json -o whole.json && rm rock.obj && "
                 "lofx check whole.json >/dev/null && grep -o '\"model.*' whole.json"),
        "\"model\": {\"positions\": [0, 0, 0, 2, 0, 0, 0, 1, 0], \"indices\": [0, 1, 2]}\n");
}

Test(inline_models, it_spares_its_inputs) {
    write_rocks();
    fails("lofx inline rocks.json -o rock.obj", 1, "over the input rock.obj");
}
