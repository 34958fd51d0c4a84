/* `lofx check` on scene files. */
#include "shell.h"

#define SCENE(effects) "{\"lofx_scene\": 1, \"effects\": [" effects "]}"

ShellSuite(check_scene);

Test(check_scene, takes_both_sorts_of_file_and_names_a_fault) {
    write_file("dot.json", DOT_EFFECT(""));
    write_file("good.json", SCENE("{\"kind\": \"particles\", \"effect\": \"dot.json\"},"
                                  "{\"kind\": \"cue\", \"play\": \"particles\"}"));
    write_file("typo.json", SCENE("{\"kind\": \"glow\", \"strenght\": 1}"));
    cr_expect_str_eq(succeeds("lofx check good.json dot.json"), "good.json: ok\ndot.json: ok\n");
    fails("lofx check typo.json", 1, "typo.json: effects[0]: unknown key \"strenght\"");
}

Test(check_scene, warns_of_each_name_that_the_scene_lacks) {
    write_file("dot.json", DOT_EFFECT(""));
    write_file("s.json", SCENE("{\"kind\": \"cue\", \"play\": \"compost\"},"
                               "{\"kind\": \"composite\", \"parts\": [{\"play\": \"a\\u001b\"}]},"
                               "{\"kind\": \"particles\", \"effect\": \"dot.json\","
                               " \"set\": {\"on_death.play\": \"marks\"}}"));
    const outcome result = run("lofx check s.json");
    cr_expect_eq(result.status, 0);
    expect_text(result.err, "s.json: warning: cue.play: the scene has no effect called "
                            "\"compost\"; the nearest is \"composite\"");
    expect_text(result.err, "composite.parts[0].play: the scene has no effect called \"a?\"");
    expect_text(result.err, "particles.emitters[0].on_death.play: ");
}
